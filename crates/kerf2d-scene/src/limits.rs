//! The sizes past which a file is refused. The engine has further limits of its own.

/// The longest scene file, in bytes.
pub(crate) const MAX_FILE_BYTES: u64 = 256 << 20;

/// The most items in any one list: bodies, joints, actions or points.
pub(crate) const MAX_LIST_LENGTH: usize = 1_000_000;

/// The most nodes in all the soft bodies of a scene. A few bytes can ask for 100,000 of them.
pub(crate) const MAX_NODES: usize = 1_000_000;

/// More than any object of the format has, so that a flood of keys is refused before it is stored.
pub(crate) const MAX_KEYS: usize = 100;

/// The most steps that a file may ask for: 19 days at 60 steps a second.
pub(crate) const MAX_STEPS: u32 = 100_000_000;
