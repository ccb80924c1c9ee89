//! Gives any payload a true header, so that it gets past the checksum. The fuzzer uses it too.

use kerf2d::{Vec2, World, vec2};

pub(crate) const HEADER_LENGTH: usize = 28;

pub(crate) fn sealed(payload: &[u8]) -> Vec<u8> {
    let hash = payload
        .iter()
        .fold(0xcbf2_9ce4_8422_2325, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    [&b"kerf2d\0w\x02\0\0\0"[..], &(payload.len() as u64).to_le_bytes(), &u64::to_le_bytes(hash), payload]
        .concat()
}

/// Whatever was accepted must be safe to step, to ask, to cut and to take apart.
pub(crate) fn load_and_use(payload: &[u8]) -> kerf2d::Result<()> {
    let mut world = World::load(&sealed(payload))?;
    for _ in 0..2 {
        world.step(1.0 / 60.0).unwrap();
        assert!(world.contacts().all(|contact| contact.points().len() > 0));
        _ = world.query().ray(vec2(-9.0, 0.5), vec2(9.0, 0.0));
        _ = world.slice(&[vec2(0.2, 9.0), vec2(0.0, -9.0)]);
        _ = world.blast(Vec2::ZERO, 3.0, 1.0);
    }
    let soft: Vec<_> = world.soft_bodies().map(|soft| soft.id()).collect();
    soft.into_iter().for_each(|id| world.remove_body(id).unwrap());
    let rigid: Vec<_> = world.bodies().map(|body| body.id()).collect();
    rigid.into_iter().for_each(|id| world.remove_body(id).unwrap());
    world.step(1.0 / 60.0).unwrap();
    Ok(())
}
