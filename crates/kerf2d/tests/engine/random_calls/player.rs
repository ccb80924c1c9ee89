//! Makes one random call at a time, and checks all that must hold after it. The fuzzer uses it too.

use kerf2d::{
    Aabb, Body, BodyId, Carving, Entity, Event, FixtureId, JointId, Party, Result, Shape, StepHooks, World,
    vec2,
};

use super::dice::Dice;
use super::game::{edit_contact, ignore_pair, move_character, opt_in};
use super::matter::{edit_matter, use_blade};
use super::soft::{edit_soft_body, soften};

/// More would only make each call slower.
const MOST_BODIES: usize = 40;

type Meeting = [(Entity, FixtureId); 2];

#[derive(Clone)]
pub(crate) struct Player {
    pub(crate) world: World,
    /// Every handle that there has been, stale or not.
    bodies: Vec<BodyId>,
    entities: Vec<Entity>,
    joints: Vec<JointId>,
    has_pair_filter: bool,
    contacts: Vec<Meeting>,
    fixture_contacts: Vec<Meeting>,
    visits: Vec<Meeting>,
}

/// Makes calls until the bytes run out. A twin, which now and then starts again from a clone or from a
/// saved world, makes the same calls, and must get the same bits.
pub(crate) fn play(bytes: &[u8]) -> Player {
    let (mut dice, mut world) = (Dice(bytes), World::default());
    world.add_body(Body::fixed().at(vec2(0.0, -5.0)).with(Shape::rect(60.0, 2.0))).unwrap();
    let mut player = Player::new(world);
    let mut twin = player.clone();
    while !dice.0.is_empty() {
        match dice.below(32) {
            0 => twin.world.clone_from(&player.world),
            #[cfg(feature = "serde")]
            1 => {
                twin.world = World::load(&player.world.save()).unwrap();
                twin.set_pair_filter(twin.has_pair_filter);
            }
            _ => {}
        }
        assert_eq!(twin.turn(&mut { dice }), player.turn(&mut dice));
        assert_eq!(twin.world.state_hash(), player.world.state_hash());
        assert_eq!(twin.world.events(), player.world.events());
    }
    player
}

impl Player {
    fn new(world: World) -> Self {
        let (bodies, joints, has_pair_filter, contacts, fixture_contacts, visits) = Default::default();
        Self {
            world,
            bodies,
            entities: vec![Entity::Ground],
            joints,
            has_pair_filter,
            contacts,
            fixture_contacts,
            visits,
        }
    }

    /// Removes everything, and checks that every begin has had its end.
    pub(crate) fn finish(mut self) {
        self.entities.clone().into_iter().for_each(|entity| _ = self.world.remove_body(entity));
        self.step(1.0 / 60.0).unwrap();
        assert_eq!(
            (self.contacts, self.fixture_contacts, self.visits, self.world.joints().count()),
            Default::default()
        );
    }

    /// Returns the call's answer, in words.
    fn turn(&mut self, dice: &mut Dice) -> String {
        self.note_handles();
        let hash = self.world.state_hash();
        let answer = self.call(dice);
        assert!(answer.is_ok() || self.world.state_hash() == hash, "{answer:?} changed the world");
        self.note_handles();
        assert_eq!(self.world.validate(), Ok(()));
        for body in self.world.bodies() {
            assert!(
                body.interpolated_pose(0.5).position.is_finite()
                    && body.mass().is_finite()
                    && body.inertia().is_finite()
            );
        }
        assert!(self.world.joints().all(|joint| joint.force().is_finite() && joint.torque().is_finite()));
        assert!(
            self.world
                .joints()
                .all(|joint| joint.coordinate().is_finite() && joint.unwrapped_angle().is_finite())
        );
        assert!(self.world.contacts().all(|contact| contact.impulse().is_finite()));
        format!("{answer:?}")
    }

    fn note_handles(&mut self) {
        fn note<T: PartialEq>(known: &mut Vec<T>, handle: T) {
            if !known.iter().rev().any(|other| *other == handle) {
                known.push(handle);
            }
        }
        for body in self.world.bodies() {
            note(&mut self.bodies, body.id());
            note(&mut self.entities, body.id().into());
        }
        self.world.soft_bodies().for_each(|soft| note(&mut self.entities, soft.id().into()));
        self.world.joints().for_each(|joint| note(&mut self.joints, joint.id()));
    }

    fn call(&mut self, dice: &mut Dice) -> Result<String> {
        let is_full = self.world.bodies().count() + 4 * self.world.soft_bodies().count() > MOST_BODIES;
        let [a, b] = [(); 2].map(|()| dice.pick(&self.entities).unwrap_or(Entity::Ground));
        let (world, body) = (&mut self.world, dice.pick(&self.bodies).expect("there has been a floor"));
        match dice.below(42) {
            0..12 if is_full => self.remove_oldest()?,
            0..6 => _ = world.add_body(dice.body())?,
            6 => _ = world.add_soft_body(dice.soft_body())?,
            7 | 8 => return world.slice(&dice.path()).map(|cuts| format!("{cuts:?}")),
            9 => {
                let carving = Carving::new(dice.shape().at(dice.point())).soft(dice.one_in(2));
                return world.carve(carving).map(|cuts| format!("{cuts:?}"));
            }
            10 => _ = world.shatter(body, dice.point(), dice.below(5), 1)?,
            11 => self.draw(dice)?,
            12 | 13 => world.remove_body(a)?,
            14..17 => _ = world.add_joint(a, b, dice.joint())?,
            17 => dice.pick(&self.joints).map_or(Ok(()), |joint| edit_joint(world, joint, dice))?,
            18..22 => edit_body(world, body, dice)?,
            22 => edit_fixture(world, body, dice)?,
            23 => return ask(world, dice),
            24 | 38 => return move_character(world, body, dice),
            37 => return ignore_pair(world, [a, b], dice),
            25 => match dice.below(4) {
                0 => world.blast(dice.point(), 2.0 * dice.size(), dice.number())?,
                1 => world.shift_origin(0.25 * dice.point())?,
                2 => world.set_gravity(vec2(0.0, -4.0) + dice.point())?,
                _ => self.set_pair_filter(!self.has_pair_filter),
            },
            26 => self.step(0.25 * dice.size())?,
            27 if !is_full && dice.one_in(3) => soften(world, body, dice)?,
            27 => edit_soft_body(world, dice)?,
            32..35 => edit_matter(world, [body, dice.pick(&self.bodies).unwrap_or(body)], dice)?,
            35 | 36 => use_blade(world, dice)?,
            _ => (0..=dice.below(4)).try_for_each(|_| self.step(1.0 / 60.0))?,
        }
        Ok(String::new())
    }

    fn step(&mut self, dt: f32) -> Result<()> {
        self.world.step_with_hooks(dt, StepHooks::default().edit_contacts(&mut edit_contact))?;
        for &event in self.world.events() {
            let is_in_turn = match event {
                Event::ContactBegan(parties) => begin(&mut self.contacts, parties),
                Event::ContactEnded(parties) => end(&mut self.contacts, parties),
                Event::FixtureContactBegan(parties) => begin(&mut self.fixture_contacts, parties),
                Event::FixtureContactEnded(parties) => end(&mut self.fixture_contacts, parties),
                Event::SensorEntered(parties) => begin(&mut self.visits, parties),
                Event::SensorExited(parties) => end(&mut self.visits, parties),
                Event::Impact(impact) => {
                    impact.point.is_finite() && (impact.speed + impact.impulse).is_finite()
                }
                _ => true,
            };
            assert!(is_in_turn, "{event:?}");
        }
        Ok(())
    }

    /// It spares the floor.
    fn remove_oldest(&mut self) -> Result<()> {
        _ = self.entities.clone().into_iter().skip(2).any(|entity| self.world.remove_body(entity).is_ok());
        Ok(())
    }

    /// The body stays even if a later call is refused.
    fn draw(&mut self, dice: &mut Dice) -> Result<()> {
        let mut drawing = self.world.begin_drawing(Body::dynamic().with(dice.stroke()))?;
        for point in dice.path() {
            _ = drawing.line_to(&mut self.world, point);
            self.step(1.0 / 60.0)?;
        }
        _ = drawing.release(&mut self.world);
        Ok(())
    }

    fn set_pair_filter(&mut self, is_on: bool) {
        self.has_pair_filter = is_on;
        if is_on { self.world.set_pair_filter(|a, b| a + b != 3) } else { self.world.remove_pair_filter() }
    }
}

fn meeting(parties: [Party; 2]) -> Meeting {
    parties.map(|party| (party.entity, party.fixture))
}

/// Returns whether it could begin. Each node of a soft body with no skin has contacts of its own.
fn begin(open: &mut Vec<Meeting>, parties: [Party; 2]) -> bool {
    let is_new = !open.contains(&meeting(parties));
    open.push(meeting(parties));
    is_new || parties.iter().any(|party| matches!(party.entity, Entity::SoftBody(_)))
}

/// Returns whether it had begun.
fn end(open: &mut Vec<Meeting>, parties: [Party; 2]) -> bool {
    open.iter().position(|begun| *begun == meeting(parties)).map(|place| open.swap_remove(place)).is_some()
}

fn edit_body(world: &mut World, id: BodyId, dice: &mut Dice) -> Result<()> {
    let mut body = world.body_mut(id)?;
    match dice.below(14) {
        0 => body.set_kind(dice.kind()),
        1 => body.set_pose(dice.pose())?,
        2 => body.move_to(dice.pose(), dice.size())?,
        3 => body.set_velocity(5.0 * dice.point())?,
        4 => body.apply_impulse_at(dice.point(), dice.point())?,
        5 => body.apply_force_at(dice.point(), dice.point())?,
        6 => body.set_mass(dice.maybe(Dice::size))?,
        7 => body.set_rotation_locked(dice.one_in(2)),
        8 | 9 => body.set_enabled(!body.as_ref().is_enabled()),
        10 => body.set_gravity_scale(dice.number())?,
        11 => body.set_linear_damping(dice.size())?,
        12 => body.set_user_data(dice.below(4) as u64),
        _ => _ = body.add_fixture(dice.fixture())?,
    }
    Ok(())
}

fn edit_fixture(world: &mut World, id: BodyId, dice: &mut Dice) -> Result<()> {
    let fixtures: Vec<_> = world.body(id)?.fixtures().map(|fixture| fixture.id()).collect();
    let (Some(chosen), mut body) = (dice.pick(&fixtures), world.body_mut(id)?) else { return Ok(()) };
    let mut fixture = body.fixture_mut(chosen)?;
    match dice.below(7) {
        0 => fixture.set_shape(dice.shape())?,
        1 => fixture.set_density(dice.size())?,
        2 => fixture.set_sensor(dice.one_in(2)),
        3 => fixture.set_filter(dice.filter()),
        4 => fixture.set_one_way(dice.maybe(Dice::point))?,
        _ if dice.one_in(2) => fixture.set_fluid(dice.maybe(Dice::fluid))?,
        5 => opt_in(&mut fixture, dice),
        _ => body.remove_fixture(chosen)?,
    }
    Ok(())
}

fn edit_joint(world: &mut World, id: JointId, dice: &mut Dice) -> Result<()> {
    let mut joint = world.joint_mut(id)?;
    match dice.below(7) {
        0 => joint.set_target(dice.point()),
        1 => joint.set_rest(dice.number()),
        2 => joint.set_spring(dice.maybe(Dice::spring)),
        3 => joint.set_motor(dice.maybe(Dice::motor)),
        4 => joint.set_limits(dice.maybe(|dice| dice.point().into())),
        5 => joint.set_breaking_torque(dice.maybe(Dice::size)),
        _ if dice.one_in(3) => {
            joint.set_cuttable(dice.one_in(2));
            Ok(())
        }
        _ => world.remove_joint(id),
    }
}

fn ask(world: &World, dice: &mut Dice) -> Result<String> {
    let (query, from, to) = (world.query().sensors(dice.one_in(2)), dice.pose(), dice.point());
    let (probe, mut hits, mut found) = (world.probe(dice.shape())?, Vec::new(), [Vec::new(), Vec::new()]);
    query.ray_all(from.position, to, &mut hits)?;
    assert_eq!(query.ray(from.position, to)?.as_ref(), hits.first());
    hits.extend(query.cast(&probe, from, to)?.into_iter().chain(query.closest(to, f32::MAX)?));
    assert!(
        hits.iter().all(|hit| hit.point.is_finite() && hit.normal.is_finite() && hit.distance >= 0.0),
        "{hits:?}"
    );
    let area = Aabb::new(from.position, to);
    query.in_box(area, &mut found[0])?;
    assert!(world.bodies().all(|body| body.parts_in(area).count() <= body.part_count()));
    query.overlapping(&probe, from, &mut found[1])?;
    Ok(format!("{hits:?} {found:?}"))
}
