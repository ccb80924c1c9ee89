//! A kinematic character controller, by collide and slide.
//!
//! A move is worked out before the step, in this order:
//!
//! 1. The character leaves whatever it overlaps, and finds its ground (`depenetration`).
//! 2. Platforms go to where the step will take them, and carry and push it on the way (`platforms`).
//! 3. It walks or flies among them as they will stand then (`walk`).
//! 4. It pushes and loads the dynamic bodies that it has met (`forces`).
//!
//! Every distance is to the true surface, so how a level is divided into parts makes no difference.

mod body;
mod contact;
mod depenetration;
mod footing;
mod forces;
mod one_way;
mod platforms;
mod queries;
mod settings;
mod steps;
mod stride;
mod walk;

pub(crate) use body::CharacterBody;
pub(crate) use forces::{load_ground, push_impulses, wake_ground};
pub use settings::Character;
pub use stride::Stride;
pub(crate) use walk::Walk;
