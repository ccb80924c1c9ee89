//! A list of SIMD batches of one kind of constraint, behind a trait object that hides the kernel and the
//! instruction set.

use fearless_simd::{Level, Simd};

use super::bodies::{BodyColumns, SolverBodies};
use super::constraint::{ConstraintKind, ConstraintRef};
use super::kernels::{
    AreaBatch, BounceCandidate, ContactBatch, Kernel, Lock, NodeSpringBatch, PinBatch, PulleyBatch,
    ScalarRowBatch, SkinContactBatch, SpringBatch, StiffSpringBatch, Yielding, measure,
};
use super::pass::Pass;
use super::step::{SolverReport, StepContext};
use crate::math::lanes::{LANES, Quad};
use crate::math::{wide, with_token};
use crate::store::make_room;

/// So many batches of any kind fit in the first-level cache together.
const BATCHES_IN_CACHE: usize = 12;

pub(super) trait Batches: Send + Sync {
    /// Eight for each batch, to be filled before loading.
    fn constraints(&mut self) -> &mut Vec<ConstraintRef>;
    fn load(&mut self, bodies: &mut SolverBodies, step: &StepContext);
    /// The contacts that may be struck in this step, and have restitution.
    fn bouncy(&self) -> &[BounceCandidate];
    /// Applies the present impulses once more.
    fn repeat_impulses(&self, columns: &mut BodyColumns);
    /// Scales each contact impulse by its island's share. See [`super::unloading`].
    fn unload(&mut self, shares: &[Quad]);
    fn run(&mut self, pass: Pass, bodies: &mut SolverBodies, step: &StepContext);
    fn store(&self, bodies: &SolverBodies, step: &StepContext, report: &mut SolverReport);
}

pub(super) fn batches_for(kind: ConstraintKind, level: Level) -> Box<dyn Batches> {
    with_token!(level, |simd, _| batches_on(kind, simd))
}

fn batches_on<S: Simd>(kind: ConstraintKind, simd: S) -> Box<dyn Batches> {
    match kind {
        ConstraintKind::NodeSpring => BatchList::<S, NodeSpringBatch<S>>::boxed(simd),
        ConstraintKind::Spring => BatchList::<S, SpringBatch<S>>::boxed(simd),
        ConstraintKind::StiffSpring => BatchList::<S, StiffSpringBatch<S>>::boxed(simd),
        ConstraintKind::Area => BatchList::<S, AreaBatch<S>>::boxed(simd),
        ConstraintKind::SelfContact | ConstraintKind::Skin | ConstraintKind::GroundedSkin => {
            BatchList::<S, SkinContactBatch<S>>::boxed(simd)
        }
        ConstraintKind::Turn => BatchList::<S, ScalarRowBatch<S, measure::TurnMeasure>>::boxed(simd),
        ConstraintKind::Gear => BatchList::<S, ScalarRowBatch<S, measure::GearMeasure>>::boxed(simd),
        ConstraintKind::Slide => BatchList::<S, ScalarRowBatch<S, measure::SlideMeasure>>::boxed(simd),
        ConstraintKind::Distance => BatchList::<S, ScalarRowBatch<S, measure::DistanceMeasure>>::boxed(simd),
        ConstraintKind::Pulley => BatchList::<S, PulleyBatch<S>>::boxed(simd),
        ConstraintKind::YieldingPin => BatchList::<S, PinBatch<S, Yielding<S>>>::boxed(simd),
        ConstraintKind::Pin => BatchList::<S, PinBatch<S, Lock>>::boxed(simd),
        ConstraintKind::OnePoint | ConstraintKind::GroundedOnePoint => {
            BatchList::<S, ContactBatch<S, 1>>::boxed(simd)
        }
        ConstraintKind::TwoPoints | ConstraintKind::GroundedTwoPoints => {
            BatchList::<S, ContactBatch<S, 2>>::boxed(simd)
        }
    }
}

struct BatchList<S, K> {
    simd: S,
    constraints: Vec<ConstraintRef>,
    batches: Vec<K>,
    /// The indices of the batches that may bounce, which are few.
    bouncing: Vec<usize>,
    bouncy: Vec<BounceCandidate>,
}

impl<S: Simd, K: Kernel<S>> BatchList<S, K> {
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

impl<S: Simd, K: Kernel<S>> Batches for BatchList<S, K> {
    fn constraints(&mut self) -> &mut Vec<ConstraintRef> {
        &mut self.constraints
    }

    fn load(&mut self, bodies: &mut SolverBodies, step: &StepContext) {
        self.batches.clear();
        self.bouncing.clear();
        self.bouncy.clear();
        make_room(&mut self.batches, self.constraints.len() / LANES);
        wide!(self.simd, {
            let all = self.constraints.as_chunks::<LANES>().0;
            for (index, constraints) in all.iter().enumerate() {
                step.prefetch_for_load(all.get(index + 2..).unwrap_or_default());
                // With room assured, the batch is built where it will stay.
                assert!(self.batches.len() < self.batches.capacity());
                self.batches.push(K::load(self.simd, constraints, bodies, step));
                let batch = &mut self.batches[index];
                batch.load_extras(constraints, bodies, step, &mut self.bouncy);
                if batch.may_bounce() {
                    self.bouncing.push(index);
                }
                batch.warm_start(&mut bodies.columns());
            }
        });
    }

    fn bouncy(&self) -> &[BounceCandidate] {
        &self.bouncy
    }

    fn repeat_impulses(&self, columns: &mut BodyColumns) {
        wide!(self.simd, {
            for batch in &self.batches {
                batch.warm_start(columns);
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

    fn run(&mut self, pass: Pass, bodies: &mut SolverBodies, step: &StepContext) {
        match pass {
            Pass::Solve | Pass::MeasureAndSolve => wide!(self.simd, {
                let mut columns = bodies.columns();
                for batch in &mut self.batches {
                    if pass == Pass::MeasureAndSolve {
                        batch.remeasure(&columns);
                    }
                    batch.solve(&mut columns, step);
                }
            }),
            Pass::Relax => wide!(self.simd, {
                let mut columns = bodies.columns();
                for batches in self.batches.chunks_mut(BATCHES_IN_CACHE) {
                    for batch in &mut *batches {
                        batch.follow_move(&columns);
                    }
                    for batch in batches {
                        batch.relax(&mut columns, step);
                    }
                }
            }),
            Pass::Bounce => wide!(self.simd, {
                let mut columns = bodies.columns();
                for &index in &self.bouncing {
                    self.batches[index].bounce(&mut columns, step);
                }
            }),
        }
    }

    fn store(&self, bodies: &SolverBodies, step: &StepContext, report: &mut SolverReport) {
        wide!(self.simd, {
            let all = self.constraints.as_chunks::<LANES>().0;
            for (index, (batch, constraints)) in self.batches.iter().zip(all).enumerate() {
                step.prefetch_for_store(all.get(index + 3..).unwrap_or_default());
                batch.store(constraints, bodies, step, report);
            }
        });
    }
}
