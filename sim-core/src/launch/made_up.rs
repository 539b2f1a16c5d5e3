//! The comment that keeps made-up flags marked after a page has had to write them into a launch line.

use super::{DEFAULT_BLOCK, DEFAULT_GRID, Flags, Plan, split_arg};
use crate::compiler::Source;
use crate::msg;

/// It is followed by those flags of the launch line which the reader never chose.
pub const MADE_UP: &str = "// made up:";

impl Flags {
    /// Those of these flags that a launch still has.
    pub fn still_in(self, launch: &Flags) -> Flags {
        Flags {
            grid: self.grid.filter(|grid| grid == launch.grid.as_deref().unwrap_or(DEFAULT_GRID)),
            block: self.block.filter(|block| block == launch.block.as_deref().unwrap_or(DEFAULT_BLOCK)),
            args: self.args.into_iter().filter(|arg| launch.args.contains(arg)).collect(),
            ..Flags::default()
        }
    }
}

pub fn mark_noted(text: &str, source: &Source, plan: &mut Plan) {
    let Some(noted) = text.lines().find_map(|line| Flags::parse(line.strip_prefix(MADE_UP)?).ok()) else { return };
    // The line stands for one of the host code's launches, which the reader did not choose either.
    if let Some(host) = source.host_launch(plan.flags.kernel.as_deref()) {
        super::host::mark_launch(source, host.span, plan);
    }
    let Flags { grid, block, args, .. } = noted.still_in(&plan.flags);
    let sizes = [("--grid", grid), ("--block", block)].into_iter();
    let sizes = sizes.filter_map(|(flag, value)| Some(msg!("invented-size", flag = flag, value = value?)));
    let args = args
        .iter()
        .map(|arg| split_arg(arg))
        .map(|(name, value)| msg!("invented-argument", name = name, value = value));
    let span = plan.comment.unwrap_or(plan.program.bundles[0].lead().span);
    sizes.chain(args).for_each(|message| plan.mark_invented(span, message));
}
