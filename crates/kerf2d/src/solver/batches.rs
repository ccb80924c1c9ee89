//! A list of batches of one kind, on one instruction set, behind one interface.

use fearless_simd::{Level, Simd};

use super::bodies::{BodyColumns, SolverBodies};
use super::constraint::{ConstraintRef, Kind};
use super::kernels::{
    Areas, Candidate, Contacts, Kernel, NodeSprings, Pins, Pulleys, ScalarRows, Skins, Springs, StiffSprings,
    measure,
};
use super::step::{Report, Step};
use crate::math::lanes::{LANES, Quad};
use crate::math::{wide, with_token};
use crate::store::make_room;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pass {
    Solve,
    /// The solve pass after an impact, which has moved bodies since they were measured.
    MeasureAndSolve,
    Relax,
    /// Only skins bounce in a pass.
    Bounce,
}

pub(super) trait Batches: Send + Sync {
    /// Eight for each batch, to be filled before loading.
    fn constraints(&mut self) -> &mut Vec<ConstraintRef>;
    fn load(&mut self, bodies: &mut SolverBodies, step: &Step);
    /// The contacts that may be struck in this step, and have restitution.
    fn bouncy(&self) -> &[Candidate];
    /// Applies the present impulses once more.
    fn repeat_impulses(&self, view: &mut BodyColumns);
    fn unload(&mut self, shares: &[Quad]);
    fn run(&mut self, pass: Pass, bodies: &mut SolverBodies, step: &Step);
    fn store(&self, bodies: &SolverBodies, step: &Step, report: &mut Report);
}

pub(super) fn batches_for(kind: Kind, level: Level) -> Box<dyn Batches> {
    with_token!(level, |simd, _| batches_on(kind, simd))
}

fn batches_on<S: Simd>(kind: Kind, simd: S) -> Box<dyn Batches> {
    match kind {
        Kind::NodeSpring => List::<S, NodeSprings<S>>::boxed(simd),
        Kind::Spring => List::<S, Springs<S>>::boxed(simd),
        Kind::StiffSpring => List::<S, StiffSprings<S>>::boxed(simd),
        Kind::Area => List::<S, Areas<S>>::boxed(simd),
        Kind::SelfContact | Kind::Skin | Kind::GroundedSkin => List::<S, Skins<S>>::boxed(simd),
        Kind::Turn => List::<S, ScalarRows<S, measure::Turn>>::boxed(simd),
        Kind::Gear => List::<S, ScalarRows<S, measure::Gear>>::boxed(simd),
        Kind::Slide => List::<S, ScalarRows<S, measure::Slide>>::boxed(simd),
        Kind::Distance => List::<S, ScalarRows<S, measure::Distance>>::boxed(simd),
        Kind::Pulley => List::<S, Pulleys<S>>::boxed(simd),
        Kind::Pin => List::<S, Pins<S>>::boxed(simd),
        Kind::OnePoint | Kind::GroundedOnePoint => List::<S, Contacts<S, 1>>::boxed(simd),
        Kind::TwoPoints | Kind::GroundedTwoPoints => List::<S, Contacts<S, 2>>::boxed(simd),
    }
}

struct List<S, K> {
    simd: S,
    constraints: Vec<ConstraintRef>,
    batches: Vec<K>,
    /// Those that may bounce, which are few.
    bouncing: Vec<usize>,
    bouncy: Vec<Candidate>,
}

impl<S: Simd, K: Kernel<S>> List<S, K> {
    fn boxed(simd: S) -> Box<dyn Batches> {
        Box::new(Self {
            simd,
            constraints: Vec::new(),
            batches: Vec::new(),
            bouncing: Vec::new(),
            bouncy: Vec::new(),
        })
    }
}

impl<S: Simd, K: Kernel<S>> Batches for List<S, K> {
    fn constraints(&mut self) -> &mut Vec<ConstraintRef> {
        &mut self.constraints
    }

    fn load(&mut self, bodies: &mut SolverBodies, step: &Step) {
        self.batches.clear();
        self.bouncing.clear();
        self.bouncy.clear();
        make_room(&mut self.batches, self.constraints.len() / LANES);
        wide!(self.simd, {
            let all = self.constraints.as_chunks::<LANES>().0;
            for (index, constraints) in all.iter().enumerate() {
                if let Some(later) = all.get(index + 2) {
                    step.prefetch(later);
                }
                // With room assured, the batch is built where it will stay.
                assert!(self.batches.len() < self.batches.capacity());
                self.batches.push(K::load(self.simd, constraints, bodies, step));
                let batch = &mut self.batches[index];
                batch.load_extras(constraints, bodies, step, &mut self.bouncy);
                if batch.may_bounce() {
                    self.bouncing.push(index);
                }
                batch.warm_start(&mut bodies.view());
            }
        });
    }

    fn bouncy(&self) -> &[Candidate] {
        &self.bouncy
    }

    fn repeat_impulses(&self, view: &mut BodyColumns) {
        wide!(self.simd, {
            for batch in &self.batches {
                batch.warm_start(view);
            }
        });
    }

    fn unload(&mut self, shares: &[Quad]) {
        wide!(self.simd, {
            for batch in &mut self.batches {
                batch.unload(shares);
            }
        });
    }

    fn run(&mut self, pass: Pass, bodies: &mut SolverBodies, step: &Step) {
        macro_rules! each_batch {
            ($batch:pat in $batches:expr => $method:ident on $kernel:expr) => {
                wide!(self.simd, {
                    let mut view = bodies.view();
                    for $batch in $batches {
                        $kernel.$method(&mut view, step);
                    }
                })
            };
        }
        match pass {
            Pass::Solve | Pass::MeasureAndSolve => wide!(self.simd, {
                let mut view = bodies.view();
                for batch in &mut self.batches {
                    if pass == Pass::MeasureAndSolve {
                        batch.remeasure(&view);
                    }
                    batch.solve(&mut view, step);
                }
            }),
            Pass::Relax => each_batch!(batch in &mut self.batches => relax on batch),
            Pass::Bounce => each_batch!(&index in &self.bouncing => bounce on self.batches[index]),
        }
    }

    fn store(&self, bodies: &SolverBodies, step: &Step, report: &mut Report) {
        wide!(self.simd, {
            let all = self.constraints.as_chunks::<LANES>().0;
            for (index, (batch, constraints)) in self.batches.iter().zip(all).enumerate() {
                if let Some(later) = all.get(index + 2) {
                    step.prefetch(later);
                }
                batch.store(constraints, bodies, step, report);
            }
        });
    }
}
