//! Waveyard's front end. It draws what the engine, in a worker, tells it, and simulates nothing itself.

mod actions;
mod amount;
mod browser;
mod canvas;
mod challenge;
mod chart;
mod figure;
mod host;
mod ink;
mod place;
mod playback;
mod playground;
mod session;
mod storage;
mod tools;
mod triangle;
mod views;
mod widgets;
mod words;
mod worker;
mod yard;

pub use widgets::{Widget, concept_colours};
