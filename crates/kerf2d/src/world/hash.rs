//! A fingerprint of the state, for telling whether two simulations have drifted apart.

use super::World;

impl World {
    /// A hash of the bits of every pose and velocity, and of the whole turns by which hinges are wound up.
    /// It is the same on every target, within one release.
    #[must_use]
    pub fn state_hash(&self) -> u64 {
        let bodies = &self.state.bodies;
        let numbers = bodies.slots.live().iter().flat_map(|index| {
            let motion = &bodies.motions[index as usize];
            let (center, rotation, velocity) = (motion.center, motion.rotation, motion.velocity);
            [center.x, center.y, rotation.cos(), rotation.sin(), velocity.x, velocity.y, motion.spin]
        });
        let turns = self.state.joints.hidden_turns(bodies).flat_map(|(joint, turns)| [joint.into(), turns]);
        fnv1a(numbers.flat_map(f32::to_le_bytes).chain(turns.flat_map(i64::to_le_bytes)))
    }
}

pub(super) fn fnv1a(bytes: impl Iterator<Item = u8>) -> u64 {
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
