//! Waveyard's engine: a kernel compiler and a cycle-level GPU simulator. It has no DOM, no clock and no I/O.

pub mod calculator;
pub mod compare;
pub mod compiler;
pub mod inspect;
pub mod isa;
pub mod launch;
pub mod limits;
pub mod machine;
mod message;
pub mod occupancy;
pub mod report;
pub mod resources;
pub mod sim;
pub mod text;

pub use message::{Arg, Error, Message, Result, Span};

/// Compiles `source` and runs it to its end. `overrides` replace the flags of its `// launch:` comment.
pub fn run(source: &str, overrides: &launch::Flags) -> Result<report::Report> {
    let mut chip = sim::Chip::new(launch::Launch::prepare(source, overrides)?.into(), false);
    chip.run_to(u64::MAX, &mut ());
    chip.within_limit()?;
    Ok(report::Report::of(&chip))
}
