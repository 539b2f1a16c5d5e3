//! What `public/waveyard.js` and the editor's bundle provide.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Host;

    #[wasm_bindgen(method, js_name = startWorker)]
    pub fn start_worker(this: &Host) -> web_sys::Worker;

    /// Resolves to an [`Editor`].
    #[wasm_bindgen(method, js_name = openEditor)]
    pub fn open_editor(
        this: &Host,
        parent: &web_sys::Element,
        label: &str,
        on_change: &Closure<dyn Fn(String)>,
    ) -> js_sys::Promise;

    #[derive(Clone)]
    pub type Editor;

    /// Shows another file, with a fresh undo history.
    #[wasm_bindgen(method)]
    pub fn open(this: &Editor, source: &str);

    /// Changes the text as one edit that can be undone.
    #[wasm_bindgen(method)]
    pub fn replace(this: &Editor, source: &str);

    /// Takes a JSON array of `{line, column, length, message, severity}`.
    #[wasm_bindgen(method)]
    pub fn mark(this: &Editor, marks: &str);

    #[wasm_bindgen(method, js_name = highlightLine)]
    pub fn highlight_line(this: &Editor, line: Option<u32>);

    #[wasm_bindgen(method, js_name = goTo)]
    pub fn go_to(this: &Editor, line: u32, column: u32);
}
