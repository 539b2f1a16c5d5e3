//! From a file and its flags to everything that a run needs.

mod argument;
mod comment;
mod flags;

pub use argument::Buffer;
pub use comment::{read_comment, write_comment};
pub use flags::Flags;

use crate::compiler::Source;
use crate::isa::{Parameter, Program};
use crate::machine::{Machine, Target};
use crate::occupancy::{Demand, Occupancy, occupancy, vgpr_budget};
use crate::{Error, Message, Result, Span, limits, msg};

pub const DEFAULT_GRID: &str = "1";
pub const DEFAULT_BLOCK: &str = "64";

/// A compiled kernel whose arguments are not yet bound.
pub struct Plan {
    pub flags: Flags,
    pub program: Program,
    /// Where to point when the comment's flags are at fault.
    comment: Option<Span>,
    target: Target,
    grid: [u32; 3],
    block: [u32; 3],
}

pub struct Launch {
    pub target: Target,
    pub program: Program,
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub arguments: Vec<Argument>,
    pub buffers: Vec<Buffer>,
    pub demand: Demand,
    pub occupancy: Occupancy,
    pub max_instructions: u64,
    pub checks: bool,
    /// Positions in `buffers`.
    pub dumps: Vec<usize>,
}

#[derive(Clone, Copy)]
pub enum Argument {
    Bits(u64),
    Buffer(usize),
}

impl Plan {
    pub fn new(source: &Source, flags: Flags, comment: Option<Span>) -> Result<Plan> {
        let shape = || -> Result<_, Message> {
            let machine = Machine::changed(flags.machine.as_deref().unwrap_or(Machine::DEFAULT), &flags.set)?;
            let target = Target::new(machine, flags.wave, flags.cu_mode)?;
            let grid = argument::dimensions("--grid", flags.grid.as_deref().unwrap_or(DEFAULT_GRID))?;
            let block = argument::dimensions("--block", flags.block.as_deref().unwrap_or(DEFAULT_BLOCK))?;
            limits::WORKGROUPS.check(argument::volume(grid))?;
            let threads = argument::volume(block).try_into().unwrap_or(u32::MAX);
            occupancy(&target, Demand { threads, ..Demand::default() })?;
            Ok((target, grid, block, threads))
        };
        let (target, grid, block, threads) = shape().map_err(|message| Error { message, span: comment })?;
        let program = source.compile(flags.kernel.as_deref(), &target, vgpr_budget(&target, threads))?;
        Ok(Plan { flags, program, comment, target, grid, block })
    }

    /// Fits the arguments to a kernel that is still being typed, and returns the names that it had to guess.
    pub fn guess_arguments(&mut self) -> Vec<String> {
        let threads = argument::volume(self.grid) * argument::volume(self.block);
        let parameters = &self.program.parameters;
        let is_missing = |parameter: &&Parameter| self.flags.arg(&parameter.name).is_none();
        let guessed = parameters.iter().filter(is_missing).map(|parameter| parameter.name.clone()).collect();
        let spell = |parameter: &Parameter| {
            let given = self.flags.arg(&parameter.name).map(str::to_owned);
            format!("{}={}", parameter.name, given.unwrap_or_else(|| argument::guess(parameter, threads)))
        };
        self.flags.args = parameters.iter().map(spell).collect();
        self.flags.dump.retain(|name| parameters.iter().any(|parameter| parameter.name == *name));
        guessed
    }

    pub fn launch(self) -> Result<Launch> {
        let span = self.comment;
        self.bind().map_err(|message| Error { message, span })
    }

    fn bind(self) -> Result<Launch, Message> {
        let Plan { flags, program, mut target, grid, block, .. } = self;
        let names: Vec<&str> = program.parameters.iter().map(|parameter| parameter.name.as_str()).collect();
        if let Some((name, _)) = flags.args.iter().map(|arg| flags::split_arg(arg)).find(|arg| !names.contains(&arg.0))
        {
            return Err(msg!("arg-unknown", name = name, kernel = &program.kernel, known = names.join(", ")));
        }
        let (mut arguments, mut buffers) = (Vec::new(), Vec::new());
        for parameter in &program.parameters {
            let example = if parameter.is_pointer { "zeros:1024" } else { "1" };
            let missing = || msg!("arg-missing", name = &parameter.name, example = example);
            let text = flags.arg(&parameter.name).filter(|text| !text.is_empty()).ok_or_else(missing)?;
            arguments.push(if parameter.is_pointer {
                buffers.push(argument::buffer(parameter, text)?);
                Argument::Buffer(buffers.len() - 1)
            } else {
                Argument::Bits(argument::number(parameter, text)?)
            });
        }
        limits::BUFFER_BYTES.check(buffers.iter().map(Buffer::bytes).sum())?;
        let find = |name: &String| {
            buffers.iter().position(|buffer| buffer.name == *name).ok_or_else(|| msg!("dump-unknown", name = name))
        };
        let dumps = flags.dump.iter().map(find).collect::<Result<_, _>>()?;
        let demand = Demand {
            threads: argument::volume(block) as u32,
            vgprs: flags.assume_vgprs.unwrap_or(program.vgprs).max(flags.vgprs.unwrap_or(1)),
            agprs: flags.agprs.unwrap_or(0),
            sgprs: flags.assume_sgprs.unwrap_or(program.sgprs),
            lds_bytes: program.lds_bytes.saturating_add(flags.dynamic_lds.unwrap_or(0)),
        };
        let occupancy = occupancy(&target, demand)?;
        target.carve_out(occupancy.workgroups_per_unit * occupancy.allocated_lds_bytes);
        Ok(Launch {
            occupancy,
            max_instructions: flags.max_instructions.unwrap_or(limits::DEFAULT_MAX_INSTRUCTIONS),
            checks: !flags.no_checks,
            target,
            program,
            grid,
            block,
            arguments,
            buffers,
            demand,
            dumps,
        })
    }
}

impl Launch {
    pub fn prepare(source: &str, overrides: &Flags) -> Result<Launch> {
        let (flags, comment) = read_comment(source)?;
        let merged = flags.overridden_by(overrides);
        let comment = comment.filter(|_| merged == flags);
        Plan::new(&Source::parse(source)?, merged, comment)?.launch()
    }

    pub fn workgroups(&self) -> u64 {
        argument::volume(self.grid)
    }

    pub fn waves(&self) -> u64 {
        self.workgroups() * u64::from(self.occupancy.waves_per_workgroup)
    }
}
