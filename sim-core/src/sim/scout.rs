//! Runs waves ahead with no timing, which is many times quicker, to see whether they ever leave a loop.
//!
//! What a scout cannot know, such as a value that a wave outside it may yet write, is marked unknown. Its verdict
//! stands only if no branch depends on such a value.

use super::memory::{self, GlobalMemory, read_bytes, write_bytes};
use super::registers::{Registers, lanes};
use super::request::{Access, halves};
use super::{Verb, Wave};
use crate::isa::{Address, File, Operand, Operation, Reg, Role, Space};
use crate::launch::Launch;

/// How far waves are followed when only a repeat proves anything, as when timing decides how long they wait for a flag.
pub const SHORT_BUDGET: u64 = 1_000_000;

pub(super) enum Outcome {
    /// A wave ends, after this many instructions of them all.
    Ends(u64),
    Unknown,
    /// The loop that ends with this branch comes back to the same state for ever.
    Repeats(usize),
    /// The loop that ends with this branch outlasts the budget.
    Outlasts(usize),
}

/// Copies of what the waves can read. Each is dropped once it may hold what only the real run knows.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Memories {
    pub buffers: Option<GlobalMemory>,
    /// By [`Runner::workgroup`].
    pub lds: Option<Vec<Vec<u8>>>,
}

/// What a scout keeps of a wave.
#[derive(Clone, PartialEq)]
pub(super) struct Runner {
    pc: usize,
    workgroup: usize,
    is_at_barrier: bool,
    registers: Registers,
    /// For each vector register, and then each scalar one, the lanes in which its value is not known.
    unknown: Vec<u64>,
    vgprs: usize,
}

impl Runner {
    /// The wave must have no access under way.
    pub fn new(launch: &Launch, wave: &Wave, workgroup: usize, is_at_barrier: bool) -> Runner {
        let (vgprs, registers) = (launch.program.vgprs as usize, wave.registers.clone());
        let unknown = vec![0; vgprs + launch.program.sgprs as usize];
        Runner { pc: wave.pc as usize, workgroup, is_at_barrier, registers, unknown, vgprs }
    }

    fn unknown(&mut self, reg: Reg) -> &mut [u64] {
        &mut self.unknown[if reg.file == File::Scalar { self.vgprs } else { 0 }..][reg.indices()]
    }

    fn knows(&mut self, reg: Reg) -> bool {
        let active = self.registers.exec;
        self.unknown(reg).iter().all(|lanes| lanes & active == 0)
    }

    /// Gives up on each register that has changed since `before`, such as a count of laps.
    fn widen(&mut self, before: &Runner) {
        for (file, count) in [(File::Vector, self.vgprs), (File::Scalar, self.unknown.len() - self.vgprs)] {
            for reg in (0..count as u32).map(|index| Reg { file, index, words: 1 }) {
                let value = |wave: &Runner, lane| wave.registers.read(Operand::Reg(reg), lane);
                if lanes(self.registers.exec).any(|lane| value(self, lane) != value(before, lane)) {
                    self.unknown(reg).fill(u64::MAX);
                }
            }
        }
    }
}

pub(super) struct Scout<'l> {
    launch: &'l Launch,
    memories: Memories,
    /// It has every wave that is running, so barriers and flags can be followed.
    has_all_waves: bool,
    /// It follows only what stays the same from lap to lap, which often is all that the loop tests.
    pub widens: bool,
    pub has_polled: bool,
}

impl Scout<'_> {
    pub fn new(launch: &Launch, memories: Memories, has_all_waves: bool) -> Scout<'_> {
        Scout { launch, memories, has_all_waves, widens: false, has_polled: false }
    }

    fn can_follow(&self, address: Address) -> bool {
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

    fn transfer(&mut self, wave: &mut Runner, Access { verb, address, dst, value, atomic }: Access) {
        let (Scout { launch, memories, .. }, registers, bytes) =
            (&mut *self, &mut wave.registers, address.bytes.min(8));
        for lane in lanes(registers.exec) {
            let pointer = registers.read(address.base, lane).wrapping_add_signed(address.offset.into());
            let place = match address.space {
                Space::Shared { region } => {
                    launch.program.translate(region, pointer as u32, address.bytes.into()).map(u64::from)
                }
                _ => memory::translate(&launch.buffers, pointer, address.bytes),
            };
            let (mut values, mut targets) = (value.into_iter().flat_map(halves), dst.into_iter().flat_map(halves));
            for offset in (0..u64::from(address.bytes)).step_by(8) {
                let mut operand = || values.next().map(|(half, _)| registers.read(Operand::Reg(half), lane));
                let mut change = |old: u64| {
                    let given = operand().filter(|_| verb != Verb::Load)?;
                    let new = atomic.map_or(given, |op| op.apply([given, old, operand().unwrap_or(0)]));
                    Some(new & u64::MAX >> (64 - 8 * bytes)).filter(|new| *new != old)
                };
                let old = match (place.map(|at| at + offset), address.space, &mut memories.lds, &mut memories.buffers) {
                    (Some(at), Space::Shared { .. }, Some(all), _) => {
                        let (lds, at) = (&mut all[wave.workgroup], at as usize);
                        let old = read_bytes(lds, at, bytes);
                        change(old).into_iter().for_each(|new| write_bytes(lds, at, bytes, new));
                        old
                    }
                    (Some(at), Space::Global, _, Some(buffers)) => {
                        let old = buffers.read(&launch.buffers, at, bytes);
                        change(old).into_iter().for_each(|new| buffers.write(&launch.buffers, at, bytes, new));
                        old
                    }
                    _ => 0,
                };
                targets.next().into_iter().for_each(|(half, _)| registers.write(half, lane, old));
            }
        }
    }

    /// Says whether the access could be carried out.
    fn access(&mut self, wave: &mut Runner, access: Access, is_known: bool) -> bool {
        let polls = access.dst.is_some() && (access.address.is_flag || access.verb == Verb::Atomic);
        let is_followed = is_known && self.can_follow(access.address) && (self.has_all_waves || !polls);
        if is_followed {
            self.has_polled |= polls;
            self.transfer(wave, access);
        } else if access.verb != Verb::Load {
            self.forget(access.address.space);
        }
        is_followed
    }

    /// Returns the target of a taken branch, or None at a branch that cannot be followed.
    fn step(&mut self, wave: &mut Runner, operation: &Operation) -> Option<Option<u32>> {
        let (mut is_known, mut written, mut target) = (true, None, None);
        operation.for_each_register(|reg, role| match role {
            Role::Read => is_known &= wave.knows(reg),
            Role::Write | Role::Update => written = Some(reg),
        });
        match *operation {
            Operation::Split { .. }
            | Operation::Swap { .. }
            | Operation::Leave { .. }
            | Operation::Rejoin { .. }
            | Operation::Branch { .. }
                if !is_known =>
            {
                return None;
            }
            Operation::Prefetch(_) => {}
            _ if let Some(access) = Access::of(operation) => is_known = self.access(wave, access, is_known),
            Operation::Copy { to, .. } => self.forget(to.space),
            Operation::Clock { .. } | Operation::Matrix { .. } => is_known = false,
            Operation::Barrier(_) if self.has_all_waves => wave.is_at_barrier = true,
            Operation::Fence(_) if self.has_all_waves => {}
            // Other waves' writes are visible from here on.
            Operation::Barrier(_) | Operation::Fence(_) | Operation::Signal(..) => self.memories = Memories::default(),
            _ if is_known => target = wave.registers.execute(operation),
            _ => {}
        }
        if let Some(reg) = written {
            // A write by some of the lanes leaves the others as they were.
            let is_whole = reg.file == File::Scalar && !matches!(operation, Operation::Alu { unit: File::Vector, .. });
            let mask = if is_whole { u64::MAX } else { wave.registers.exec };
            wave.unknown(reg)
                .iter_mut()
                .for_each(|lanes| *lanes = if is_known { *lanes & !mask } else { *lanes | mask });
        }
        Some(target)
    }

    /// Runs a wave to a barrier, or to the end of a lap. For a lap, it returns the branch that went back.
    fn take_turn(&mut self, wave: &mut Runner, done: &mut u64) -> Result<Option<usize>, Outcome> {
        while !wave.is_at_barrier {
            let (pc, mut target) = (wave.pc, None);
            for slot in &self.launch.program.bundles[pc].slots {
                if slot.operation == Operation::End {
                    return Err(Outcome::Ends(*done));
                }
                target = self.step(wave, &slot.operation).ok_or(Outcome::Unknown)?;
            }
            (wave.pc, *done) = (target.map_or(pc + 1, |target| target as usize), *done + 1);
            if wave.pc <= pc {
                return Ok(Some(pc));
            }
        }
        Ok(None)
    }

    /// The waves of one workgroup must stand together.
    pub fn run(&mut self, mut waves: Vec<Runner>, budget: u64) -> Outcome {
        // Brent's method: compare each round with one that is kept at doubling distances.
        let (mut kept, mut keep_at, mut done) = (None::<(Vec<Runner>, Memories)>, 1, 0);
        // The furthest loop to go round in the second half of the budget is the one that is not left.
        let mut outermost = 0;
        while done < budget {
            if self.has_polled && done > SHORT_BUDGET {
                return Outcome::Unknown;
            }
            for workgroup in waves.chunk_by_mut(|a, b| a.workgroup == b.workgroup) {
                if workgroup.iter().all(|wave| wave.is_at_barrier) {
                    workgroup.iter_mut().for_each(|wave| wave.is_at_barrier = false);
                }
                for wave in workgroup {
                    match self.take_turn(wave, &mut done) {
                        Ok(branch) => outermost = outermost.max(branch.unwrap_or(0)),
                        Err(outcome) => return outcome,
                    }
                }
            }
            if let Some((before, memories)) = &kept {
                if *before == waves && *memories == self.memories {
                    return Outcome::Repeats(outermost);
                }
                if self.widens && waves.iter().zip(before).all(|(now, before)| now.pc == before.pc) {
                    waves.iter_mut().zip(before).for_each(|(now, before)| now.widen(before));
                    self.memories.buffers.take_if(|now| memories.buffers.as_ref() != Some(now));
                }
            }
            if done >= keep_at && done < budget / 2 {
                (kept, keep_at, outermost) = (Some((waves.clone(), self.memories.clone())), 2 * done + 1, 0);
            }
        }
        if self.has_polled { Outcome::Unknown } else { Outcome::Outlasts(outermost) }
    }
}
