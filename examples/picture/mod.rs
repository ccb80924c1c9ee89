//! How the examples take a picture.

use std::error::Error;
use std::path::PathBuf;

use kerf2d::World;
use kerf2d_render::{Camera, DrawList, Fit, Painter, View, Viewport, palette};

pub(crate) type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// What `painter` makes of the part of `world` that is in `view`.
pub(crate) fn take(world: &World, view: View, mut painter: Painter) -> Result<DrawList> {
    let camera = Camera::new(Viewport::new(880.0, 330.0)?, view, Fit::KeepAspect)?;
    let mut list = DrawList::new(&camera, palette::PAPER);
    painter.paint(world, &mut list);
    Ok(list)
}

/// Writes `name.png` to the folder given on the command line, or else to `target`, and says so.
pub(crate) fn save(list: &DrawList, name: &str) -> Result {
    let folder = PathBuf::from(std::env::args_os().nth(1).unwrap_or_else(|| "target".into()));
    let path = folder.join(name).with_extension("png");
    std::fs::create_dir_all(&folder)
        .and_then(|()| std::fs::write(&path, list.to_image().to_png()))
        .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    println!("Wrote {}", path.display());
    Ok(())
}
