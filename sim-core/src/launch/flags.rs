//! The flags of a launch, which a terminal and a `// launch:` comment spell alike.

use clap::Args;
use clap::error::{ContextKind, ErrorKind};
use serde::{Deserialize, Serialize};

use crate::machine::Machine;
use crate::{Message, msg};

#[derive(Args, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Flags {
    /// The GPU, by id, target or card, or a custom machine's file [default: rdna3]
    #[arg(long, value_name = "ID")]
    pub machine: Option<String>,
    /// Change one figure of the machine
    #[arg(long, value_name = "FIELD=VALUE")]
    pub set: Vec<String>,
    /// Threads in a wave [default: the machine's smallest]
    #[arg(long, value_name = "32|64")]
    pub wave: Option<u32>,
    /// Keep each workgroup on one CU, and simulate that CU
    #[arg(long)]
    pub cu_mode: bool,
    /// Run the grid on N units, which get their share of the shared bandwidth [default: a cluster's size]
    #[arg(long, value_name = "N|all")]
    pub units: Option<String>,
    /// Estimate the time on the whole chip from a sample, for a grid too large to run whole
    #[arg(long)]
    pub estimate: bool,
    /// Stop after the Nth `// launch:` comment, and report that launch alone
    #[arg(long, value_name = "N")]
    pub launch: Option<usize>,
    /// The kernel to run, if the file has several, with any template arguments: 'scan<float, 256>'
    #[arg(long, value_name = "NAME")]
    pub kernel: Option<String>,
    /// Define a macro, as a compiler's -D does
    #[arg(short = 'D', long = "define", value_name = "NAME[=VALUE]")]
    pub defines: Vec<String>,
    /// Workgroups [default: 1]
    #[arg(long, value_name = "X[,Y[,Z]]")]
    pub grid: Option<String>,
    /// Threads in each workgroup [default: 64]
    #[arg(long, value_name = "X[,Y[,Z]]")]
    pub block: Option<String>,
    /// Workgroups in each cluster [default: the kernel's `__cluster_dims__`, or 1]
    #[arg(long, value_name = "X[,Y[,Z]]")]
    pub cluster: Option<String>,
    /// A number, a list such as [1,2,3], or a buffer zeros|ones|iota|noise|chase:COUNT
    #[arg(long = "arg", value_name = "NAME=VALUE")]
    pub args: Vec<String>,
    /// The size of `extern __shared__`. It is reserved even if the kernel declares none
    #[arg(long, value_name = "BYTES")]
    pub dynamic_lds: Option<u32>,
    /// Where LDS and the first cache are one array, make this much of it LDS [default: what the most waves need]
    #[arg(long, value_name = "BYTES")]
    pub lds_split: Option<u32>,
    /// Let each wave take registers as it needs them, and give them back
    #[arg(long)]
    pub dynamic_vgprs: bool,
    /// Reserve at least N registers for each thread
    #[arg(long, value_name = "N")]
    pub vgprs: Option<u32>,
    /// Give the compiler at most N registers for each thread. The rest spills to scratch memory
    #[arg(long, value_name = "N")]
    pub max_vgprs: Option<u32>,
    /// Take N registers for occupancy, above or below the kernel's own count
    #[arg(long, value_name = "N")]
    pub assume_vgprs: Option<u32>,
    /// Reserve N AGPRs for each thread
    #[arg(long, value_name = "N")]
    pub agprs: Option<u32>,
    /// Take N SGPRs for occupancy
    #[arg(long, value_name = "N")]
    pub assume_sgprs: Option<u32>,
    /// Skip the search for findings
    #[arg(long)]
    pub no_checks: bool,
    /// Stop with an error after N wave instructions [default: 50000000]
    #[arg(long, value_name = "N")]
    pub max_instructions: Option<u64>,
    /// Return this buffer's final contents
    #[arg(long, value_name = "NAME")]
    pub dump: Vec<String>,
}

/// Splits text as a shell does.
pub fn split_words(text: &str) -> Result<Vec<String>, Message> {
    shlex::split(text).ok_or_else(|| msg!("launch-quotes"))
}

/// Reads a command's flags from its words.
pub fn read_words<T: Args>(words: Vec<String>) -> Result<T, Message> {
    let command = T::augment_args(clap::Command::new("launch")).no_binary_name(true).args_override_self(true);
    let matches = command.disable_help_flag(true).try_get_matches_from(words);
    matches.and_then(|matches| T::from_arg_matches(&matches)).map_err(|error| {
        let flag = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
        match error.kind() {
            ErrorKind::UnknownArgument => msg!("launch-unknown-flag", flag = flag),
            _ => msg!("launch-flag-value", flag = flag),
        }
    })
}

impl Flags {
    pub fn parse(text: &str) -> Result<Flags, Message> {
        read_words(split_words(text)?)
    }

    /// The text that [`Flags::parse`] reads back.
    pub fn spell(&self) -> String {
        let spell =
            |(flag, value): (&str, Option<String>)| value.map_or(format!("--{flag}"), |it| spell_flag(flag, &it));
        self.pairs().map(spell).collect::<Vec<_>>().join(" ")
    }

    /// Each flag that is given, with its value unless it is a switch.
    pub fn pairs(&self) -> impl Iterator<Item = (&'static str, Option<String>)> + use<> {
        let number = |value: Option<u32>| value.map(|value| value.to_string());
        let mut values = vec![
            ("machine", self.machine.clone()),
            ("wave", number(self.wave)),
            ("units", self.units.clone()),
            ("launch", self.launch.map(|number| number.to_string())),
            ("kernel", self.kernel.clone()),
            ("grid", self.grid.clone()),
            ("block", self.block.clone()),
            ("cluster", self.cluster.clone()),
            ("lds-split", number(self.lds_split)),
            ("dynamic-lds", number(self.dynamic_lds)),
            ("vgprs", number(self.vgprs)),
            ("max-vgprs", number(self.max_vgprs)),
            ("assume-vgprs", number(self.assume_vgprs)),
            ("agprs", number(self.agprs)),
            ("assume-sgprs", number(self.assume_sgprs)),
            ("max-instructions", self.max_instructions.map(|most| most.to_string())),
        ];
        values.extend(self.set.iter().map(|change| ("set", Some(change.clone()))));
        values.extend(self.defines.iter().map(|define| ("define", Some(define.clone()))));
        values.extend(self.args.iter().map(|arg| ("arg", Some(arg.clone()))));
        values.extend(self.dump.iter().map(|name| ("dump", Some(name.clone()))));
        let switches = [
            ("cu-mode", self.cu_mode),
            ("estimate", self.estimate),
            ("dynamic-vgprs", self.dynamic_vgprs),
            ("no-checks", self.no_checks),
        ];
        let switches = switches.into_iter().filter(|switch| switch.1).map(|switch| (switch.0, None));
        values.into_iter().filter(|(_, value)| value.is_some()).chain(switches)
    }

    pub fn overridden_by(&self, other: &Flags) -> Flags {
        let (mine, other) = (self.clone(), other.clone());
        let id =
            |flags: &Flags| Machine::named(flags.machine.as_deref().unwrap_or(Machine::DEFAULT)).map(|it| it.id).ok();
        let is_moved = other.machine.is_some() && !mine.set.is_empty() && id(&other) != id(&mine);
        let mut merged = Flags {
            // Changes to one machine may not fit another.
            set: if is_moved { other.set } else { [mine.set, other.set].concat() },
            machine: other.machine.or(mine.machine),
            wave: other.wave.or(mine.wave),
            cu_mode: other.cu_mode || mine.cu_mode,
            units: other.units.or(mine.units),
            estimate: other.estimate || mine.estimate,
            launch: other.launch.or(mine.launch),
            kernel: other.kernel.or(mine.kernel),
            defines: {
                let is_kept = |own: &String| other.defines.iter().all(|new| split_arg(new).0 != split_arg(own).0);
                mine.defines.into_iter().filter(is_kept).chain(other.defines.iter().cloned()).collect()
            },
            grid: other.grid.or(mine.grid),
            block: other.block.or(mine.block),
            cluster: other.cluster.or(mine.cluster),
            lds_split: other.lds_split.or(mine.lds_split),
            dynamic_vgprs: other.dynamic_vgprs || mine.dynamic_vgprs,
            args: mine.args,
            dynamic_lds: other.dynamic_lds.or(mine.dynamic_lds),
            vgprs: other.vgprs.or(mine.vgprs),
            max_vgprs: other.max_vgprs.or(mine.max_vgprs),
            assume_vgprs: other.assume_vgprs.or(mine.assume_vgprs),
            agprs: other.agprs.or(mine.agprs),
            assume_sgprs: other.assume_sgprs.or(mine.assume_sgprs),
            no_checks: other.no_checks || mine.no_checks,
            max_instructions: other.max_instructions.or(mine.max_instructions),
            dump: if other.dump.is_empty() { mine.dump } else { other.dump },
        };
        other.args.into_iter().for_each(|arg| merged.set_arg(arg));
        merged
    }

    /// Whether they take the place of the host code's `<<<…>>>`.
    pub fn is_shaped(&self) -> bool {
        self.grid.is_some() || self.block.is_some() || !self.args.is_empty()
    }

    /// Changes the machine, and drops the flags that were chosen for the old one.
    pub fn move_to(&mut self, machine: String) {
        (self.machine, self.wave, self.cu_mode, self.agprs) = (Some(machine), None, false, None);
        (self.lds_split, self.dynamic_vgprs) = (None, false);
        self.set.clear();
        self.units.take_if(|units| !units.eq_ignore_ascii_case("all"));
    }

    /// Takes the flags that all launches of a sequence share. The error is a flag that the two give differently.
    pub(super) fn take_chip_flags(&mut self, other: &Flags) -> Result<(), &'static str> {
        fn take<T: Clone + Default + PartialEq>(mine: &mut T, other: &T) -> bool {
            if *mine == T::default() {
                *mine = other.clone();
            }
            *other == T::default() || mine == other
        }
        let agreed = [
            ("--machine", take(&mut self.machine, &other.machine)),
            ("--set", take(&mut self.set, &other.set)),
            ("-D", take(&mut self.defines, &other.defines)),
            ("--cu-mode", take(&mut self.cu_mode, &other.cu_mode)),
            ("--units", take(&mut self.units, &other.units)),
            ("--estimate", take(&mut self.estimate, &other.estimate)),
        ];
        agreed.into_iter().find(|flag| !flag.1).map_or(Ok(()), |flag| Err(flag.0))
    }

    /// The value last given for a parameter.
    pub fn arg(&self, name: &str) -> Option<&str> {
        self.args.iter().rev().map(|arg| split_arg(arg)).find(|arg| arg.0 == name).map(|arg| arg.1)
    }

    /// Adds `NAME=VALUE`, or replaces the value of that name.
    pub fn set_arg(&mut self, arg: String) {
        match self.args.iter_mut().rev().find(|old| split_arg(old).0 == split_arg(&arg).0) {
            Some(old) => *old = arg,
            None => self.args.push(arg),
        }
    }
}

pub(crate) fn split_arg(arg: &str) -> (&str, &str) {
    let (name, value) = arg.split_once('=').unwrap_or((arg, ""));
    (name.trim(), value.trim())
}

pub(crate) fn spell_flag(flag: &str, value: &str) -> String {
    // shlex would quote `=` and `,`, which nearly every value has and no shell minds.
    let is_plain = !value.is_empty() && value.chars().all(|c| c.is_ascii_alphanumeric() || "=,:._-+".contains(c));
    let value = value.replace(char::is_control, " ");
    let quoted = if is_plain { value.as_str().into() } else { shlex::try_quote(&value).unwrap_or_default() };
    format!("--{flag}{}{quoted}", if value.starts_with('-') { '=' } else { ' ' })
}
