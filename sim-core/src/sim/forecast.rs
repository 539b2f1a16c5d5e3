//! Finds an endless loop long before the run reaches its limit of instructions.
//!
//! One wave is run ahead alone, with no timing, which is many times quicker. What it cannot know, such as a value that
//! another wave may yet write, is marked unknown. If no branch depends on such a value, and the wave alone would use up
//! the limit, then so would the run.

use super::memory::{self, GlobalMemory, read_bytes, write_bytes};
use super::registers::{Registers, lanes};
use super::request::{Request, halves};
use super::{Chip, Seat, Verb};
use crate::isa::{Address, File, Operand, Operation, Reg, Role, Space};
use crate::launch::Launch;
use crate::{Error, msg};

/// The run's wave instructions before the first look ahead, and the factor from each look to the next.
const FIRST_LOOK: u64 = 200_000;
const SPACING: u64 = 8;

/// When to look ahead next, and what was found. A checkpoint replays what has already run, and so never looks.
pub(super) struct Forecast {
    pub due: u64,
    pub stop: Option<Error>,
}

impl Forecast {
    pub fn new(launch: &Launch) -> Forecast {
        // A sample's waves jump over laps.
        Forecast { due: if launch.is_estimate { u64::MAX } else { FIRST_LOOK }, stop: None }
    }
}

impl Clone for Forecast {
    fn clone(&self) -> Forecast {
        Forecast { due: u64::MAX, stop: None }
    }
}

enum Outcome {
    Ends,
    Unknown,
    /// The loop that ends with this branch comes back to the same state for ever.
    Repeats(usize),
    /// The loop that ends with this branch outlasts the limit.
    Outlasts(usize),
}

/// Copies of what a wave can read. Each is dropped once it may hold what only the real run knows.
#[derive(Default)]
struct Memories {
    buffers: Option<GlobalMemory>,
    lds: Option<Vec<u8>>,
    has_changed: bool,
}

struct Scout<'l> {
    launch: &'l Launch,
    registers: Registers,
    /// For each vector register, and then each scalar one, the lanes in which its value is not known.
    unknown: Vec<u64>,
    memories: Memories,
}

impl Scout<'_> {
    fn unknown(&mut self, reg: Reg) -> &mut [u64] {
        let base = if reg.file == File::Scalar { self.launch.program.vgprs as usize } else { 0 };
        &mut self.unknown[base..][reg.indices()]
    }

    fn knows(&mut self, reg: Reg) -> bool {
        let active = self.registers.exec;
        self.unknown(reg).iter().all(|lanes| lanes & active == 0)
    }

    fn has_copy(&self, address: Address) -> bool {
        match address.space {
            Space::Global => self.memories.buffers.is_some(),
            Space::Shared { .. } => self.memories.lds.is_some(),
            Space::Scratch { .. } => false,
        }
    }

    fn forget(&mut self, space: Space) {
        match space {
            Space::Global => self.memories.buffers = None,
            Space::Shared { .. } => self.memories.lds = None,
            Space::Scratch { .. } => {}
        }
    }

    fn transfer(&mut self, reg: Reg, address: Address, verb: Verb) {
        let (Scout { launch, registers, memories, .. }, bytes) = (self, address.bytes.min(8));
        for lane in lanes(registers.exec) {
            let pointer = registers.read(address.base, lane).wrapping_add_signed(address.offset.into());
            let place = match address.space {
                Space::Shared { region } => {
                    launch.program.translate(region, pointer as u32, address.bytes.into()).map(u64::from)
                }
                _ => memory::translate(&launch.buffers, pointer, address.bytes),
            };
            for (half, offset) in halves(reg) {
                let new = (verb == Verb::Store)
                    .then(|| registers.read(Operand::Reg(half), lane) & u64::MAX >> (64 - 8 * bytes));
                let old = match (
                    place.map(|place| place + offset),
                    address.space,
                    &mut memories.lds,
                    &mut memories.buffers,
                ) {
                    (Some(at), Space::Shared { .. }, Some(lds), _) => {
                        let old = read_bytes(lds, at as usize, bytes);
                        new.into_iter().for_each(|new| write_bytes(lds, at as usize, bytes, new));
                        old
                    }
                    (Some(at), Space::Global, _, Some(buffers)) => {
                        let old = buffers.read(&launch.buffers, at, bytes);
                        new.filter(|new| *new != old)
                            .into_iter()
                            .for_each(|new| buffers.write(&launch.buffers, at, bytes, new));
                        old
                    }
                    _ => new.unwrap_or(0),
                };
                match new {
                    Some(new) => memories.has_changed |= new != old,
                    None => registers.write(half, lane, old),
                }
            }
        }
    }

    /// Carries out a write that the wave has issued and that has yet to arrive.
    fn land(&mut self, request: &Request) {
        let Request { trip, pattern, space, landing, .. } = request;
        if trip.verb != Verb::Store || pattern.bytes > 8 {
            return self.forget(landing.as_ref().map_or(*space, |landing| landing.space));
        }
        for (position, lane) in lanes(pattern.valid).enumerate() {
            let (at, bits) = (pattern.addresses[lane], request.written(position, 0));
            match (space, &mut self.memories.lds, &mut self.memories.buffers) {
                (Space::Shared { .. }, Some(lds), _) => write_bytes(lds, at as usize, pattern.bytes, bits),
                (Space::Global, _, Some(buffers)) => buffers.write(&self.launch.buffers, at, pattern.bytes, bits),
                _ => {}
            }
        }
    }

    /// Returns the target of a taken branch, or how the look ahead is over.
    fn step(&mut self, operation: &Operation) -> Result<Option<u32>, Outcome> {
        let (mut is_known, mut written) = (true, None);
        operation.for_each_register(|reg, role| match role {
            Role::Read => is_known &= self.knows(reg),
            Role::Write | Role::Update => written = Some(reg),
        });
        let mut target = None;
        match *operation {
            Operation::End => return Err(Outcome::Ends),
            Operation::Split { .. } | Operation::Leave { .. } | Operation::Branch { .. } if !is_known => {
                return Err(Outcome::Unknown);
            }
            Operation::Load { dst, address } if is_known && !address.is_flag && self.has_copy(address) => {
                self.transfer(dst, address, Verb::Load);
            }
            Operation::Store { value, address } if is_known && self.has_copy(address) => {
                self.transfer(value, address, Verb::Store);
            }
            Operation::Store { address, .. }
            | Operation::Atomic { address, .. }
            | Operation::Copy { to: address, .. } => {
                self.forget(address.space);
                is_known = false;
            }
            Operation::Load { .. } | Operation::Clock { .. } | Operation::Matrix { .. } => is_known = false,
            // Other waves' writes are visible from here on.
            Operation::Barrier(_) | Operation::Fence(_) | Operation::Signal(..) => self.memories = Memories::default(),
            _ if is_known => target = self.registers.execute(operation),
            _ => {}
        }
        if let Some(reg) = written {
            // A write by some of the lanes leaves the others as they were.
            let is_whole = reg.file == File::Scalar && !matches!(operation, Operation::Alu { unit: File::Vector, .. });
            let mask = if is_whole { u64::MAX } else { self.registers.exec };
            self.unknown(reg)
                .iter_mut()
                .for_each(|lanes| *lanes = if is_known { *lanes & !mask } else { *lanes | mask });
        }
        Ok(target)
    }

    fn run(mut self, mut pc: usize, budget: u64) -> Outcome {
        let bundles = &self.launch.program.bundles;
        // Brent's method: compare each lap with one that is kept at doubling distances.
        let (mut kept, mut keep_at) = (None, 1);
        // The furthest loop to go round in the second half of the budget is the one that is not left.
        let mut outermost = 0;
        for done in 0..budget {
            let mut target = None;
            for slot in &bundles[pc].slots {
                match self.step(&slot.operation) {
                    Ok(taken) => target = taken.map(|taken| taken as usize),
                    Err(outcome) => return outcome,
                }
            }
            if target.is_some_and(|target| target <= pc) {
                let is_same = |(at, registers, unknown): &(usize, Registers, Vec<u64>)| {
                    *at == pc && *registers == self.registers && *unknown == self.unknown
                };
                outermost = outermost.max(pc);
                if !self.memories.has_changed && kept.as_ref().is_some_and(is_same) {
                    return Outcome::Repeats(outermost);
                }
                if done >= keep_at && done < budget / 2 {
                    kept = Some((pc, self.registers.clone(), self.unknown.clone()));
                    (keep_at, outermost, self.memories.has_changed) = (2 * done + 1, pc, false);
                }
            }
            pc = target.unwrap_or(pc + 1);
        }
        Outcome::Outlasts(outermost)
    }
}

impl Chip {
    /// The wave in this seat has just gone back to the top of a loop.
    #[cold]
    pub(super) fn look_for_endless_loop(&mut self, launch: &Launch, seat: Seat) {
        let done = self.totals.wave_instructions;
        self.forecast.due = done.saturating_mul(SPACING);
        let (wave, workgroup) = self.units[seat.unit].wave_and_workgroup(seat);
        let look = |memories: Memories| {
            let unknown = vec![0; (launch.program.vgprs + launch.program.sgprs) as usize];
            let mut scout = Scout { launch, registers: wave.registers.clone(), unknown, memories };
            for request in wave.pending.iter().flatten() {
                request.dst.into_iter().for_each(|dst| scout.unknown(dst).fill(u64::MAX));
                if request.trip.verb != Verb::Load || request.trip.traffic.is_copy() {
                    scout.land(request);
                }
            }
            scout.run(wave.pc as usize, launch.max_instructions.saturating_sub(done) + 1)
        };
        // Most loops are told apart by registers alone, which is quicker.
        let outcome = match look(Memories::default()) {
            Outcome::Unknown => {
                let lds = launch.cluster_size().eq(&1).then(|| workgroup.lds.clone());
                look(Memories { buffers: Some(self.memory.clone()), lds, has_changed: false })
            }
            other => other,
        };
        let span = |pc: usize| launch.program.bundles[pc].lead().span;
        self.forecast.stop = match outcome {
            Outcome::Repeats(pc) => Some(msg!("endless-loop").at(span(pc))),
            Outcome::Outlasts(pc) => {
                Some(msg!("limit-instructions-in-loop", limit = launch.max_instructions).at(span(pc)))
            }
            Outcome::Ends | Outcome::Unknown => None,
        };
    }
}
