//! Where saved worlds and screenshots go. Each write gives a message for the user.

#[cfg(target_family = "wasm")]
mod downloads;
#[cfg(not(target_family = "wasm"))]
mod folder;

#[cfg(target_family = "wasm")]
pub(crate) use downloads::Files;
#[cfg(not(target_family = "wasm"))]
pub(crate) use folder::Files;

const SAVED_WORLD: &str = "sandbox.kerf";

fn screenshot_name(number: u32) -> String {
    format!("sandbox-{number}.png")
}
