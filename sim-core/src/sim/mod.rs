//! The chip, cycle by cycle. It skips cycles in which nothing happens, and a clone of it is a checkpoint.

mod access;
mod cache;
mod findings;
mod issue;
mod memory;
mod registers;
mod unit;
mod variables;
mod wave;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

pub use access::Trip;
pub use cache::{Caches, LevelCounts};
pub use findings::{Finding, FindingKind};
pub use unit::{Simd, Unit, Workgroup};
pub use wave::{Issue, Stall, State, Wave};

use self::access::Completion;
use self::findings::Findings;
use self::memory::GlobalMemory;
use crate::isa::{Operation, When};
use crate::launch::Launch;
use crate::{Result, msg};

/// A wave slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Seat {
    pub unit: usize,
    pub simd: usize,
    pub slot: usize,
}

impl Seat {
    fn cu(self, launch: &Launch) -> usize {
        self.simd / launch.target.machine.unit.simds_per_cu as usize
    }
}

/// Sees each instruction just after it issues.
pub trait Observer {
    fn issued(&mut self, seat: Seat, wave: &Wave, issue: &Issue);
}

impl Observer for () {
    fn issued(&mut self, _: Seat, _: &Wave, _: &Issue) {}
}

impl<F: FnMut(Seat, &Wave, &Issue)> Observer for F {
    fn issued(&mut self, seat: Seat, wave: &Wave, issue: &Issue) {
        self(seat, wave, issue);
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Totals {
    pub wave_instructions: u64,
    pub vector_instructions: u64,
    pub active_lanes: u64,
    /// The lifetimes of the waves that have left.
    pub wave_cycles: u64,
    pub lds_accesses: u64,
    pub lds_extra_passes: u64,
}

/// The state after everything that happens in `cycle`.
#[derive(Clone)]
pub struct Chip {
    pub launch: Rc<Launch>,
    pub cycle: u64,
    pub units: Vec<Unit>,
    pub caches: Caches,
    pub totals: Totals,
    /// Workgroups that have left the queue.
    pub dispatched: u64,
    dispatch_at: u64,
    memory: GlobalMemory,
    completions: BinaryHeap<Reverse<Completion>>,
    findings: Findings,
    tracks_variables: bool,
}

impl Chip {
    /// The chip in cycle 0, when the first workgroup arrives.
    pub fn new(launch: Rc<Launch>, tracks_variables: bool) -> Chip {
        let units = vec![Unit::new(&launch)];
        let mut chip = Chip {
            cycle: 0,
            caches: Caches::new(&launch.target, units.len()),
            totals: Totals::default(),
            dispatched: 0,
            dispatch_at: 0,
            memory: GlobalMemory::new(&launch.buffers),
            completions: BinaryHeap::new(),
            findings: Findings::default(),
            tracks_variables,
            units,
            launch,
        };
        chip.run_to(0, &mut ());
        chip
    }

    /// The next cycle in which an instruction may issue or a workgroup arrive.
    pub fn next_activity(&self) -> u64 {
        let simds = self.units.iter().flat_map(|unit| &unit.simds);
        simds.map(|simd| simd.wake_at).fold(self.dispatch_at, u64::min)
    }

    pub fn is_finished(&self) -> bool {
        self.next_activity() == u64::MAX
    }

    fn is_over_limit(&self) -> bool {
        self.totals.wave_instructions > self.launch.max_instructions
    }

    /// Runs through `cycle`, or to the end of the kernel or of its instruction limit.
    pub fn run_to(&mut self, cycle: u64, observer: &mut impl Observer) {
        self.run_while(cycle, u64::MAX, observer);
    }

    /// Runs whole cycles until the count of wave instructions reaches `instructions`.
    pub fn run_to_instruction(&mut self, instructions: u64, observer: &mut impl Observer) {
        self.run_while(u64::MAX, instructions, observer);
    }

    fn run_while(&mut self, last_cycle: u64, instructions: u64, observer: &mut impl Observer) {
        let launch = Rc::clone(&self.launch);
        while self.totals.wave_instructions < instructions && !self.is_over_limit() {
            let next = self.next_activity();
            if next == u64::MAX {
                return;
            }
            self.cycle = next.min(last_cycle).max(self.cycle);
            while let Some(&Reverse(completion)) = self.completions.peek().filter(|first| first.0.cycle <= self.cycle) {
                self.completions.pop();
                self.complete(&launch, completion);
            }
            if next > last_cycle {
                return;
            }
            for unit in 0..self.units.len() {
                for simd in 0..self.units[unit].simds.len() {
                    if self.units[unit].simds[simd].wake_at <= next {
                        self.arbitrate(&launch, unit, simd, observer);
                    }
                }
            }
            if self.dispatch_at <= next {
                self.dispatch(&launch);
            }
        }
    }

    /// Hands out one workgroup a cycle, and then sleeps until a wave leaves.
    fn dispatch(&mut self, launch: &Launch) {
        let admit = |unit: &mut Unit| unit.admit(launch, self.dispatched, self.cycle, self.tracks_variables);
        let is_admitted = self.dispatched < launch.workgroups() && self.units.iter_mut().any(admit);
        self.dispatched += u64::from(is_admitted);
        self.dispatch_at = if is_admitted { self.cycle + 1 } else { u64::MAX };
    }

    pub fn waves(&self) -> impl Iterator<Item = (Seat, &Wave)> {
        self.units.iter().enumerate().flat_map(|(unit, state)| {
            let simds = state.simds.iter().enumerate();
            simds
                .flat_map(move |(simd, state)| state.waves().map(move |(slot, wave)| (Seat { unit, simd, slot }, wave)))
        })
    }

    pub fn find_wave(&self, id: u64) -> Option<(Seat, &Wave)> {
        self.waves().find(|(_, wave)| wave.id == id)
    }

    pub fn has_dispatched(&self, wave: u64) -> bool {
        wave / u64::from(self.launch.occupancy.waves_per_workgroup) < self.dispatched
    }

    /// The size of the memory pages and cache sets that the run has touched.
    pub fn page_bytes(&self) -> u64 {
        (self.memory.page_bytes() + self.caches.page_bytes()) as u64
    }

    pub fn findings(&self) -> &[Finding] {
        &self.findings.0
    }

    /// The bits of each element of a buffer.
    pub fn contents(&self, buffer: usize) -> impl Iterator<Item = u64> {
        self.memory.contents(&self.launch.buffers, buffer)
    }

    /// An error once the run has passed its instruction limit. It points at the loop that the oldest wave is in.
    pub fn within_limit(&self) -> Result<()> {
        if !self.is_over_limit() {
            return Ok(());
        }
        let running = self.waves().map(|(_, wave)| wave).filter(|wave| wave.stall.reason != State::Barrier);
        let pc = running.min_by_key(|wave| wave.id).map_or(0, |wave| wave.pc);
        let ahead = self.launch.program.bundles[pc as usize..].iter().map(|bundle| bundle.lead());
        let mut loop_ends = ahead.filter(|instruction| match instruction.operation {
            Operation::Branch { when: When::Always, target } => target <= pc,
            _ => false,
        });
        let limit = self.launch.max_instructions;
        Err(match loop_ends.next() {
            Some(end) => msg!("limit-instructions-in-loop", limit = limit).at(end.span),
            None => msg!("limit-instructions", limit = limit).into(),
        })
    }
}
