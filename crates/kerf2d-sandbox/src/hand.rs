//! What the pointer is doing. A gesture that fails or is cancelled leaves the level as it was.

use crate::Result;
use crate::history::History;
use crate::level::Level;
use crate::tools::{Gesture, Outcome, Pointer, Tool};

#[derive(Default)]
pub(crate) enum Hand {
    #[default]
    Idle,
    Panning,
    Using {
        gesture: Box<dyn Gesture>,
        before: Box<Level>,
    },
}

impl Hand {
    pub(crate) fn press(&mut self, tool: Tool, level: &mut Level, pointer: Pointer) -> Result {
        let before = Box::new(level.clone());
        match tool.press(&mut level.playback, pointer) {
            Ok(gesture) => *self = Self::Using { gesture, before },
            Err(error) => {
                *level = *before;
                return Err(error);
            }
        }
        Ok(())
    }

    /// Ends the gesture, if there is one. If it changed nothing, this says why.
    pub(crate) fn release(
        &mut self,
        level: &mut Level,
        history: &mut History,
        pointer: Pointer,
    ) -> Result<Option<&'static str>> {
        let Self::Using { gesture, before } = std::mem::take(self) else { return Ok(None) };
        match gesture.release(level.playback.world_mut(), pointer) {
            Ok(Outcome::Changed) => {
                history.push(*before);
                Ok(None)
            }
            Ok(Outcome::Missed(why)) => Ok(Some(why)),
            Err(error) => {
                *level = *before;
                Err(error)
            }
        }
    }

    /// Takes the gesture back, if there is one.
    pub(crate) fn cancel(&mut self, level: &mut Level) {
        if let Self::Using { before, .. } = std::mem::take(self) {
            *level = *before;
        }
    }
}
