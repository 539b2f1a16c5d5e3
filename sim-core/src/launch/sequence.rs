//! A file's launches, which share one chip and their buffers.

use super::flags::split_arg;
use super::{Flags, Launch, Plan, read_comments};
use crate::compiler::Source;
use crate::{Error, Result, Span, msg};

/// The flags of each launch that is to run, with the comment to blame for them.
pub struct Sequence {
    pub steps: Vec<(Flags, Option<Span>)>,
    /// Those in the file, some of which `--launch` may leave out.
    pub count: usize,
    /// A comment gives a grid, a block or an argument, so none comes from host code.
    is_shaped: bool,
    overrides: Flags,
}

fn parse(text: &str, (flags, comment): &(Flags, Option<Span>)) -> Result<Source> {
    let target = super::target(flags, None).map_err(|message| Error { message, span: *comment })?;
    Source::parse(text, &flags.defines, &target)
}

impl Sequence {
    pub fn read(source: &str, overrides: &Flags) -> Result<Sequence> {
        let mut steps = read_comments(source)?;
        let count = steps.len();
        let is_shaped = steps.iter().any(|(flags, _)| flags.is_shaped());
        let mut chip = Flags::default();
        for (flags, comment) in &steps {
            let disagree = |flag| Error { message: msg!("launches-disagree", flag = flag), span: *comment };
            chip.take_chip_flags(flags).map_err(disagree)?;
        }
        match overrides.launch {
            Some(last) if !(1..=count).contains(&last) => return Err(msg!("launch-number", count = count).into()),
            last => steps.truncate(last.unwrap_or(count)),
        }
        for (flags, comment) in &mut steps {
            _ = flags.take_chip_flags(&chip);
            let merged = flags.overridden_by(overrides);
            *comment = comment.filter(|_| Flags { launch: None, ..merged.clone() } == *flags);
            *flags = merged;
        }
        Ok(Sequence { steps, count, is_shaped, overrides: overrides.clone() })
    }

    /// The source as the last launch's machine reads it.
    pub fn parse(&self, text: &str) -> Result<Source> {
        parse(text, self.steps.last().unwrap_or(&Default::default()))
    }

    /// Compiles each launch's kernel. A parameter with no `--arg` takes the value that its name last had.
    pub fn plan(self, text: &str, parsed: &Source) -> Result<Vec<Plan>> {
        let mut plans: Vec<Plan> = Vec::new();
        let parsed_wave = self.steps.last().and_then(|step| step.0.wave);
        for step in self.steps {
            // A macro holds the wave's size.
            let own = (step.0.wave != parsed_wave).then(|| parse(text, &step)).transpose()?;
            let (source, (flags, comment)) = (own.as_ref().unwrap_or(parsed), step);
            let mut plan = match self.is_shaped {
                true => Plan::new(source, flags, comment)?,
                false => super::host::plan(source, flags, comment)?,
            };
            for name in plan.program.parameters.iter().map(|parameter| &parameter.name) {
                let earlier = plans.iter().rev().find_map(|earlier| earlier.flags.arg(name));
                if let (None, Some(value)) = (plan.flags.arg(name), earlier) {
                    plan.flags.set_arg(format!("{name}={value}"));
                }
            }
            super::host::mark_defaults(source, &mut plan, self.is_shaped);
            super::made_up::mark_noted(text, source, &mut plan);
            plans.push(plan);
        }
        // An `--arg` on the command line is for the kernels that have such a parameter.
        for name in self.overrides.args.iter().map(|arg| split_arg(arg).0) {
            if plans.iter().any(|plan| plan.has_parameter(name)) {
                let others = plans.iter_mut().filter(|plan| !plan.has_parameter(name));
                others.for_each(|plan| plan.flags.args.retain(|arg| split_arg(arg).0 != name));
            }
        }
        Ok(plans)
    }
}

/// Binds each launch's arguments. The last returns every buffer that any of them dumps.
pub fn bind(mut plans: Vec<Plan>) -> Result<Vec<Launch>> {
    if let [earlier @ .., last] = &mut plans[..] {
        last.flags.dump.extend(earlier.iter_mut().flat_map(|plan| std::mem::take(&mut plan.flags.dump)));
    }
    let mut launches: Vec<Launch> = Vec::new();
    for plan in plans {
        launches.push(plan.launch(launches.last().map_or(&[], |earlier| &earlier.buffers))?);
    }
    Ok(launches)
}

/// Everything from a file's text to its launches. `overrides` replace the flags of its comments.
pub fn prepare(source: &str, overrides: &Flags) -> Result<Vec<Launch>> {
    let sequence = Sequence::read(source, overrides)?;
    let parsed = sequence.parse(source)?;
    bind(sequence.plan(source, &parsed)?)
}
