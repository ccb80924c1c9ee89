//! The user's code that runs within a step.

use std::fmt;

use crate::pipeline::ContactEdit;

/// A part of a step, as [`World::step_with`](crate::World::step_with) reports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// Finding the bodies whose bounds have met.
    Pairs,
    /// Finding where they touch.
    Collide,
    /// Sorting contacts and joints into islands and lanes.
    Plan,
    /// Taking the substeps.
    Solve,
    /// Moving the bodies, and stopping those that would tunnel.
    Advance,
    /// Breaking bodies and joints, cutting, tearing, putting islands to sleep, checking sensors and listing
    /// events.
    Finish,
}

/// What [`World::step_with_hooks`](crate::World::step_with_hooks) calls during one step. The world keeps none
/// of it.
///
/// A hook is called from one thread at a time, in the same order on every run and on any number of threads.
///
/// ```
/// use kerf2d::{Body, Fixture, Shape, StepHooks, World};
///
/// let mut world = World::default();
/// world.add_body(Body::fixed().with(Fixture::new(Shape::rect(9.0, 1.0)).editable_contacts(true)))?;
/// let is_frozen = true;
/// world.step_with_hooks(1.0 / 60.0, StepHooks::default().edit_contacts(&mut |contact| {
///     if is_frozen {
///         contact.set_friction(0.02).unwrap();
///     }
/// }))?;
/// # Ok::<(), kerf2d::Error>(())
/// ```
#[derive(Default)]
#[must_use]
pub struct StepHooks<'a> {
    pub(super) after_stage: Option<&'a mut (dyn FnMut(Stage) + Send)>,
    pub(super) edit_contacts: Option<&'a mut (dyn FnMut(&mut ContactEdit) + Send)>,
}

impl<'a> StepHooks<'a> {
    /// Is called as each stage ends, as by [`World::step_with`](crate::World::step_with).
    pub fn after_stage(self, hook: &'a mut (dyn FnMut(Stage) + Send)) -> Self {
        Self { after_stage: Some(hook), ..self }
    }

    /// Is given each contact of a fixture with [editable contacts](crate::Fixture::editable_contacts), before
    /// it is solved. Bodies that sleep have none solved, so wake them if you would now answer otherwise.
    #[doc(alias = "pre_solve")]
    pub fn edit_contacts(self, hook: &'a mut (dyn FnMut(&mut ContactEdit) + Send)) -> Self {
        Self { edit_contacts: Some(hook), ..self }
    }
}

impl fmt::Debug for StepHooks<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StepHooks")
            .field("after_stage", &self.after_stage.is_some())
            .field("edit_contacts", &self.edit_contacts.is_some())
            .finish()
    }
}
