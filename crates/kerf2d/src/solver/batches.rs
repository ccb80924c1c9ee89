//! A list of batches of one kind, on one instruction set, behind one interface.

use fearless_simd::{Level, Simd};

use super::bodies::SolverBodies;
use super::colouring::Colouring;
use super::edge::{Edge, Kind};
use super::kernels::{Contacts, Kernel, Pins, Rows, measure};
use super::step::{Report, Step};
use crate::math::lanes::LANES;
use crate::math::with_token;

#[derive(Clone, Copy, Debug)]
pub(super) enum Pass {
    Solve,
    Relax,
    Bounce,
}

pub(super) trait Batches: Send + Sync {
    fn load(&mut self, colouring: &mut Colouring, bodies: &mut SolverBodies, step: &Step);
    fn run(&mut self, pass: Pass, bodies: &mut SolverBodies, step: &Step);
    fn store(&self, step: &Step, report: &mut Report);
}

pub(super) fn batches_for(kind: Kind, level: Level) -> Box<dyn Batches> {
    with_token!(level, |simd, _| batches_on(kind, simd))
}

fn batches_on<S: Simd>(kind: Kind, simd: S) -> Box<dyn Batches> {
    match kind {
        Kind::Spring => List::<S, Rows<S, measure::Spring>>::boxed(simd),
        Kind::Turn => List::<S, Rows<S, measure::Turn>>::boxed(simd),
        Kind::Slide => List::<S, Rows<S, measure::Slide>>::boxed(simd),
        Kind::Distance => List::<S, Rows<S, measure::Distance>>::boxed(simd),
        Kind::Pin => List::<S, Pins<S>>::boxed(simd),
        Kind::OnePoint | Kind::GroundedOnePoint => List::<S, Contacts<S, 1>>::boxed(simd),
        Kind::TwoPoints | Kind::GroundedTwoPoints => List::<S, Contacts<S, 2>>::boxed(simd),
    }
}

struct List<S, K> {
    simd: S,
    /// Eight for each batch.
    edges: Vec<Edge>,
    batches: Vec<K>,
    /// Those that may bounce, which are few.
    bouncing: Vec<usize>,
}

impl<S: Simd, K: Kernel<S>> List<S, K> {
    fn boxed(simd: S) -> Box<dyn Batches> {
        Box::new(Self { simd, edges: Vec::new(), batches: Vec::new(), bouncing: Vec::new() })
    }
}

/// A `for` loop compiled for the instruction set of `$simd`.
macro_rules! wide_for {
    ($simd:expr, $item:pat in $items:expr => $body:expr) => {
        $simd.vectorize(
            #[inline(always)]
            || {
                for $item in $items {
                    $body
                }
            },
        )
    };
}

impl<S: Simd, K: Kernel<S>> Batches for List<S, K> {
    fn load(&mut self, colouring: &mut Colouring, bodies: &mut SolverBodies, step: &Step) {
        colouring.arrange(&mut self.edges, bodies.nobody());
        self.batches.clear();
        self.bouncing.clear();
        wide_for!(self.simd, edges in self.edges.as_chunks::<LANES>().0 => {
            let batch = K::load(self.simd, edges, bodies, step);
            batch.warm_start(&mut bodies.view());
            if batch.may_bounce() {
                self.bouncing.push(self.batches.len());
            }
            self.batches.push(batch);
        });
    }

    fn run(&mut self, pass: Pass, bodies: &mut SolverBodies, step: &Step) {
        let (batches, mut view) = (&mut self.batches[..], bodies.view());
        match pass {
            Pass::Solve => wide_for!(self.simd, batch in batches => batch.solve(&mut view, step)),
            Pass::Relax => wide_for!(self.simd, batch in batches => batch.relax(&mut view, step)),
            Pass::Bounce => {
                wide_for!(self.simd, &index in &self.bouncing => batches[index].bounce(&mut view, step))
            }
        }
    }

    fn store(&self, step: &Step, report: &mut Report) {
        let batches = self.batches.iter().zip(self.edges.as_chunks::<LANES>().0);
        wide_for!(self.simd, (batch, edges) in batches => batch.store(edges, step, report));
    }
}
