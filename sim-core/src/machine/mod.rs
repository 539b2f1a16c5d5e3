//! A GPU as data. Code asks what a machine has, never which one it is.

mod file;

use serde::{Deserialize, Serialize};

pub use file::{Figure, Grade};

use crate::isa::{Class, Traffic};
use crate::{Message, msg};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Machine {
    pub id: String,
    pub name: String,
    pub card: String,
    pub targets: Vec<String>,
    pub clock_mhz: u32,
    pub units: u32,
    pub unit: Unit,
    pub registers: Registers,
    pub lds: Lds,
    pub timing: Timing,
    pub counters: Vec<Counter>,
    pub caches: Vec<CacheLevel>,
    pub dram: Dram,
    /// Where each figure above comes from.
    #[serde(default)]
    pub figures: Vec<Figure>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unit {
    pub cus: u32,
    pub simds_per_cu: u32,
    pub lanes: u32,
    pub wave_sizes: Vec<u32>,
    pub wave_slots: u32,
    pub barriers: u32,
    pub max_workgroup_threads: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Registers {
    pub vgprs: u32,
    pub vgpr_granule: u32,
    pub max_vgprs: u32,
    pub max_sgprs: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lds {
    pub bytes: u32,
    pub max_workgroup_bytes: u32,
    pub granule: u32,
    pub banks: u32,
    pub latency: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pipe {
    pub interval: u32,
    pub latency: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Timing {
    pub simple: Pipe,
    pub multiply: Pipe,
    pub transcendental: Pipe,
    pub double: Pipe,
    pub scalar: Pipe,
    pub taken_branch: u32,
}

impl Timing {
    pub fn vector(&self, class: Class) -> Pipe {
        match class {
            Class::Simple => self.simple,
            Class::Multiply => self.multiply,
            Class::Transcendental => self.transcendental,
            Class::Double => self.double,
        }
    }
}

/// Counts one wave's unfinished memory instructions of some kinds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Counter {
    pub name: String,
    pub counts: Vec<Traffic>,
    pub most: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CacheLevel {
    pub name: String,
    /// The concept that stands for this level on the construction site.
    pub building: String,
    pub serves: Serves,
    pub scope: Scope,
    pub write_back: bool,
    pub bytes: u64,
    pub line: u32,
    pub ways: u32,
    pub latency: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Serves {
    Scalar,
    Vector,
    Both,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scope {
    Cu,
    Unit,
    Shared,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dram {
    pub latency: u32,
}

impl Machine {
    pub const DEFAULT: &str = "rdna3";

    /// Finds a built-in machine by id or target name, in any letter case.
    pub fn named(name: &str) -> Result<Machine, Message> {
        let all = file::built_in();
        let answers =
            |machine: &&Machine| machine.targets.iter().chain([&machine.id]).any(|id| id.eq_ignore_ascii_case(name));
        all.iter().find(answers).cloned().ok_or_else(|| {
            let known: Vec<&str> = all.iter().map(|machine| machine.id.as_str()).collect();
            msg!("unknown-machine", name = name, known = known.join(", "))
        })
    }

    pub fn counter_of(&self, traffic: Traffic) -> usize {
        let counts = |counter: &Counter| counter.counts.contains(&traffic);
        self.counters.iter().position(counts).expect("a machine counts every kind of traffic")
    }

    pub fn is_estimate(&self, field: &str) -> bool {
        self.figures.iter().any(|figure| figure.field == field && figure.grade == Grade::Estimate)
    }
}

/// A machine in one of its modes: what the compiler aims at and the simulator runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Target {
    pub machine: Machine,
    pub wave_size: u32,
    /// A workgroup stays on one CU, which is then the unit.
    pub cu_mode: bool,
}

impl Target {
    pub fn new(machine: Machine, wave_size: Option<u32>, cu_mode: bool) -> Result<Target, Message> {
        let sizes = &machine.unit.wave_sizes;
        let wave_size = wave_size.unwrap_or(sizes[0]);
        if !sizes.contains(&wave_size) {
            let known = sizes.iter().map(u32::to_string).collect::<Vec<_>>().join(", ");
            return Err(msg!("unknown-wave-size", size = wave_size, machine = &machine.name, known = known));
        }
        Ok(Target { machine, wave_size, cu_mode })
    }

    pub fn cus(&self) -> u32 {
        if self.cu_mode { 1 } else { self.machine.unit.cus }
    }

    pub fn simds(&self) -> u32 {
        self.cus() * self.machine.unit.simds_per_cu
    }

    /// The unit's share of something that the machine file counts for all of its CUs.
    fn share(&self, whole: u32) -> u32 {
        whole * self.cus() / self.machine.unit.cus
    }

    pub fn lds_bytes(&self) -> u32 {
        self.share(self.machine.lds.bytes)
    }

    pub fn barriers(&self) -> u32 {
        self.share(self.machine.unit.barriers)
    }

    /// How many turns of the SIMD's lanes one wave needs.
    pub fn passes(&self) -> u32 {
        self.wave_size / self.machine.unit.lanes
    }

    pub fn vgprs_per_simd(&self) -> u32 {
        self.machine.registers.vgprs / self.passes()
    }

    pub fn vgpr_granule(&self) -> u32 {
        self.machine.registers.vgpr_granule / self.passes()
    }

    /// The scalar registers that hold one bit for each lane.
    pub fn mask_words(&self) -> u8 {
        self.wave_size.div_ceil(32) as u8
    }
}
