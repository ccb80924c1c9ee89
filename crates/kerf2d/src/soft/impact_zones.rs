//! Rigid impact zones (Provot, 1997): the fail-safe by which no step turns a triangle inside out.
//!
//! The nodes of a triangle that the solver has inverted become a *zone*, which makes the step as one rigid
//! body with their momentum. Zones grow until no triangle is inverted. That only takes energy away.

use glam::Vec2;

use crate::geometry::area_of;
use crate::math::{max, min};
use crate::pipeline::ContinuousCollision;
use crate::state::{Bodies, BroadPhase, WorldState};
use crate::store::UnionFind;

/// After so many rounds, the whole body is one zone. It bounds the work in a large mesh.
const MOST_ROUNDS: usize = 32;
/// A pinned node outweighs any other by this much, so that its zone follows it.
const PIN_WEIGHT: f32 = 1e4;

/// How a node has made the step.
#[derive(Clone, Copy)]
struct NodePath {
    start: Vec2,
    end: Vec2,
    velocity: Vec2,
    weight: f32,
    is_pinned: bool,
}

/// The weighted sums over a zone's nodes, about one of them.
#[derive(Clone, Copy, Default)]
struct Zone {
    weight: f32,
    start: Vec2,
    end: Vec2,
    velocity: Vec2,
    /// The arms at the end, over those at the start, as complex numbers.
    turn: Vec2,
    angular_momentum: f32,
    /// At the start and at the end.
    inertias: [f32; 2],
}

/// Undoes the inversions of the latest step. Those that it began with are left to the solver.
pub(super) fn apply_impact_zones(world: &mut WorldState, slot: usize) {
    let soft = &world.soft_bodies.data[slot];
    let solved: Vec<_> =
        soft.nodes.iter().map(|&node| node_path(&world.bodies, &world.broad_phase, node)).collect();
    let is_sound = |triangle: &[u32; 3]| area_of(triangle.map(|node| solved[node as usize].start)) >= 0.0;
    let triangles: Vec<_> = soft.mesh.triangles.iter().copied().filter(is_sound).collect();
    let (mut paths, nodes) = (grow_zones(&solved, &triangles), soft.nodes.clone());

    // A zone may have taken a node into a wall.
    let mut times = vec![1.0; nodes.len()];
    for (place, (path, &node)) in paths.iter_mut().zip(&nodes).enumerate() {
        if path.end != solved[place].end {
            let motion = &mut world.bodies.motions[node as usize];
            (motion.center, motion.velocity) = (path.end, path.velocity);
            times[place] = ContinuousCollision::new(world).time_of_static_impact(node);
        }
    }
    stop_together(&paths, &triangles, &mut times);
    for (&node, time) in nodes.iter().zip(times).filter(|&(_, time)| time < 1.0) {
        ContinuousCollision::new(world).clamp_to_time(node, time);
    }
}

fn node_path(bodies: &Bodies, broad_phase: &BroadPhase, node: u32) -> NodePath {
    let motion = &bodies.motions[node as usize];
    let (start, is_pinned) = (broad_phase.proxies[node as usize].start.position, !motion.is_dynamic());
    NodePath {
        start: if bodies.stepped.contains(node) { start } else { motion.center },
        end: motion.center,
        velocity: motion.velocity,
        weight: bodies.node_mass(node) * if is_pinned { PIN_WEIGHT } else { 1.0 },
        is_pinned,
    }
}

fn grow_zones(solved: &[NodePath], triangles: &[[u32; 3]]) -> Vec<NodePath> {
    let (mut sets, mut paths) = (UnionFind::singles(solved.len()), solved.to_vec());
    for round in 1..=MOST_ROUNDS {
        let mut has_grown = false;
        for &triangle @ [a, b, c] in triangles {
            let is_inverted = area_of(triangle.map(|node| paths[node as usize].end)) < 0.0;
            if (is_inverted || round == MOST_ROUNDS)
                && [b, c].iter().any(|&node| sets.root(node) != sets.root(a))
            {
                sets.unite(a, b);
                sets.unite(a, c);
                has_grown = true;
            }
        }
        if !has_grown {
            break;
        }
        paths = move_rigidly(solved, &sets);
    }
    paths
}

/// Gives each zone the rigid motion that best fits its `solved` one.
fn move_rigidly(solved: &[NodePath], sets: &UnionFind) -> Vec<NodePath> {
    let (mut zones, origin) = (vec![Zone::default(); solved.len()], solved[0]);
    let members = || (0..).zip(solved).map(|(node, path)| (sets.root(node) as usize, path));
    for (root, path) in members() {
        let zone = &mut zones[root];
        zone.weight += path.weight;
        zone.start += (path.start - origin.start) * path.weight;
        zone.end += (path.end - origin.end) * path.weight;
        zone.velocity += path.velocity * path.weight;
    }
    for zone in zones.iter_mut().filter(|zone| zone.weight > 0.0) {
        (zone.start, zone.end) =
            (origin.start + zone.start / zone.weight, origin.end + zone.end / zone.weight);
        zone.velocity /= zone.weight;
    }
    for (root, path) in members() {
        let zone = &mut zones[root];
        let (from, to) = (path.start - zone.start, path.end - zone.end);
        zone.turn += Vec2::new(from.dot(to), from.perp_dot(to)) * path.weight;
        zone.angular_momentum += to.perp_dot(path.velocity - zone.velocity) * path.weight;
        zone.inertias[0] += from.length_squared() * path.weight;
        zone.inertias[1] += to.length_squared() * path.weight;
    }
    let moved = |(root, &path): (usize, &NodePath)| {
        let zone = &zones[root];
        if path.is_pinned || zone.weight == path.weight {
            return path;
        }
        // A zone that is drawn in again would gain energy if it kept all its angular momentum.
        let spin = zone.angular_momentum / max(max(zone.inertias[0], zone.inertias[1]), f32::MIN_POSITIVE);
        let arm = zone.turn.normalize_or(Vec2::X).rotate(path.start - zone.start);
        NodePath { end: zone.end + arm, velocity: zone.velocity + arm.perp() * spin, ..path }
    };
    members().map(moved).collect()
}

/// Lowers the `times` at which nodes stop, until that inverts no triangle. None is inverted if all stop at
/// the start.
fn stop_together(paths: &[NodePath], triangles: &[[u32; 3]], times: &mut [f32]) {
    for _ in 0..MOST_ROUNDS {
        let mut has_changed = false;
        for triangle in triangles.iter().map(|triangle| triangle.map(|node| node as usize)) {
            let now = |node: usize| paths[node].start + (paths[node].end - paths[node].start) * times[node];
            if area_of(triangle.map(now)) < 0.0 && triangle.iter().all(|&node| !paths[node].is_pinned) {
                let [a, b, c] = triangle.map(|node| times[node]);
                let first = if a == b && b == c { 0.0 } else { min(min(a, b), c) };
                has_changed |= [a, b, c] != [first; 3];
                triangle.into_iter().for_each(|node| times[node] = first);
            }
        }
        if !has_changed {
            return;
        }
    }
    times.iter_mut().zip(paths).filter(|(_, path)| !path.is_pinned).for_each(|(time, _)| *time = 0.0);
}
