//! Compiles and runs the code in the README and the manual, as doctests.

macro_rules! compile_the_code_in {
    ($($module:ident: $file:literal,)*) => {
        $(
            #[cfg(doctest)]
            #[doc = include_str!($file)]
            mod $module {}
        )*
    };
}

compile_the_code_in! {
    readme: "../README.md",
    bodies: "bodies.md",
    breaking: "breaking.md",
    character: "character.md",
    cutting: "cutting.md",
    determinism: "determinism.md",
    drawing: "drawing.md",
    fluids: "fluids.md",
    game_loop: "game-loop.md",
    getting_started: "getting-started.md",
    joints: "joints.md",
    queries_and_events: "queries-and-events.md",
    rendering: "rendering.md",
    reshaping: "reshaping.md",
    scene_files: "scene-files.md",
    soft_bodies: "soft-bodies.md",
}
