//! What a renderer reads in each frame, gathered into flat arrays that are kept from call to call.

mod mesh;
mod meshes;
mod poses;
mod roster;

pub(crate) use mesh::model_mesh;
pub(crate) use meshes::Meshes;
pub(crate) use poses::Poses;
