//! The home of the benchmarks and examples. It also compiles the code in the README and the manual.

macro_rules! compile_the_code_in {
    ($($module:ident: $file:literal,)*) => {
        $(
            #[cfg(doctest)]
            #[doc = include_str!(concat!("../", $file))]
            mod $module {}
        )*
    };
}

compile_the_code_in! {
    readme: "README.md",
    bodies: "docs/bodies.md",
    breaking: "docs/breaking.md",
    character: "docs/character.md",
    cutting: "docs/cutting.md",
    determinism: "docs/determinism.md",
    drawing: "docs/drawing.md",
    fluids: "docs/fluids.md",
    game_loop: "docs/game-loop.md",
    getting_started: "docs/getting-started.md",
    joints: "docs/joints.md",
    queries_and_events: "docs/queries-and-events.md",
    rendering: "docs/rendering.md",
    reshaping: "docs/reshaping.md",
    scene_files: "docs/scene-files.md",
    soft_bodies: "docs/soft-bodies.md",
}
