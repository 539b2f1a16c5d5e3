#![cfg(test)]

use sim_core::launch::Flags;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

#[wasm_bindgen_test]
fn webassembly_gives_the_native_bits_and_cycles() {
    let cases: Vec<(String, String, u32, String)> =
        serde_json::from_str(include_str!(concat!(env!("OUT_DIR"), "/native.json"))).unwrap();
    assert!(cases.len() >= 32);
    for (path, source, wave, native) in cases {
        let report = sim_core::run(&source, &Flags { wave: Some(wave), ..Flags::default() }).unwrap();
        assert!(format!("{report:?}") == native, "{path} in wave{wave}");
    }
}
