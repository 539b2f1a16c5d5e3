//! Waveyard's engine: a kernel compiler and a cycle-level GPU simulator. It has no DOM, no clock and no I/O.

pub mod compiler;
pub mod isa;
pub mod limits;
pub mod machine;
mod message;
pub mod occupancy;
pub mod text;

pub use message::{Arg, Error, Message, Result, Span};
