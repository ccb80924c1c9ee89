//! What the sandbox asks of the web page. `web/src/page.ts` is the other side.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    pub(crate) fn milliseconds() -> f64;

    /// How many pixels of the canvas make a CSS pixel.
    #[wasm_bindgen(js_name = pixelRatio)]
    pub(crate) fn pixel_ratio() -> f32;

    pub(crate) fn download(name: &str, bytes: &[u8]);

    /// Downloads the frame that is being drawn, as a PNG file.
    #[wasm_bindgen(js_name = downloadFrame)]
    pub(crate) fn download_frame(name: &str);

    /// Opens the browser's file chooser.
    #[wasm_bindgen(js_name = chooseFile)]
    pub(crate) fn choose_file();

    /// Names the level in the page's title, and its gallery scene in the address.
    #[wasm_bindgen(js_name = showLevel)]
    pub(crate) fn show_level(title: &str, exhibit: Option<&str>);

    /// Gives a message to screen readers, which cannot read the canvas.
    pub(crate) fn announce(message: &str);
}
