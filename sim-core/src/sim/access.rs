//! Loads and stores: their addresses and timing when they issue, and their effect when they complete.

use std::cmp::Reverse;

use super::cache::{Answer, Caches, Path};
use super::memory::{read_bytes, write_bytes};
use super::registers::{MAX_LANES, lanes};
use super::{Chip, Seat};
use crate::isa::{Address, Operand, Operation, Reg, Space, Traffic};
use crate::launch::Launch;
use crate::machine::{Lds, Serves};

const MAX_CACHE_LEVELS: usize = 8;

/// An access as the views see it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trip {
    pub pc: u32,
    pub traffic: Traffic,
    pub is_load: bool,
    pub issued: u64,
    pub answer: Answer,
    /// Cache lines, or passes through the LDS banks.
    pub pieces: u32,
}

#[derive(Clone, PartialEq)]
pub struct Request {
    pub trip: Trip,
    /// None for a store.
    dst: Option<Reg>,
    bytes: u8,
    mask: u64,
    /// The lanes of `mask` whose address is good. The others load 0 and store nothing.
    valid: u64,
    addresses: [u32; MAX_LANES],
    values: [u64; MAX_LANES],
    /// The lowest address, and one past the highest.
    extent: (u32, u32),
    /// By cache level, the lines that it is bringing to ways that were empty.
    pub new_lines: [u16; MAX_CACHE_LEVELS],
}

impl Request {
    pub fn loads_into(&self, reg: Reg) -> bool {
        self.dst.is_some_and(|dst| dst.overlaps(reg))
    }

    /// Whether program order requires this to finish before `later`.
    fn precedes(&self, later: &Request) -> bool {
        let both_global = self.trip.traffic != Traffic::Lds && later.trip.traffic != Traffic::Lds;
        let overlaps = self.extent.0 < later.extent.1 && later.extent.0 < self.extent.1;
        both_global && overlaps && self.dst.is_some() != later.dst.is_some()
    }

    /// The distinct blocks of `size` bytes that some lanes touch, in a scratch array, with their count.
    fn blocks(&self, mask: u64, size: u32) -> ([u32; MAX_LANES], usize) {
        let (mut blocks, mut count, mut highest) = ([0; MAX_LANES], 0, None);
        for block in lanes(self.valid & mask).map(|lane| self.addresses[lane] / size) {
            if Some(block) > highest || !blocks[..count].iter().rev().any(|seen| *seen == block) {
                blocks[count] = block;
                count += 1;
                highest = highest.max(Some(block));
            }
        }
        (blocks, count)
    }

    /// The passes that an LDS access needs, and those that it would need without bank conflicts.
    fn lds_passes(&self, &Lds { banks, lanes_per_pass, .. }: &Lds) -> (u32, u32) {
        // A bank is one word wide, so wider accesses serve fewer lanes at once.
        let words = u32::from(self.bytes).div_ceil(4);
        let together = (lanes_per_pass / words) as usize;
        let masks = (0..MAX_LANES).step_by(together).map(|first| (u64::MAX >> (64 - together)) << first);
        masks.filter(|mask| self.mask & mask != 0).fold((0, 0), |(passes, fewest), mask| {
            let (blocks, count) = self.blocks(mask, 4 * words);
            let mut queues = [0; MAX_LANES];
            blocks[..count].iter().for_each(|block| queues[(block % (banks / words)) as usize] += 1);
            (passes + queues.into_iter().fold(1, u32::max), fewest + 1)
        })
    }
}

/// Ordered by time, and then by issue.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Completion {
    pub cycle: u64,
    order: u64,
    seat: Seat,
    queue: usize,
}

impl Chip {
    pub(super) fn start_access(&mut self, launch: &Launch, seat: Seat, operation: &Operation) -> Option<Trip> {
        let traffic = operation.traffic()?;
        let mut request = match *operation {
            Operation::Load { dst, address } => self.gather(launch, seat, traffic, address, Some(dst), None),
            Operation::Store { value, address } => self.gather(launch, seat, traffic, address, None, Some(value)),
            _ => return None,
        };
        let held =
            |chip: &Chip| std::array::from_fn(|level| chip.caches.counts.get(level).map_or(0, |it| it.lines_held));
        let held_before: [u64; MAX_CACHE_LEVELS] = held(self);
        (request.trip.answer, request.trip.pieces) = match traffic {
            Traffic::Lds => self.time_lds(launch, seat, &request),
            _ => self.time_global(launch, seat, &request),
        };
        let held_after = held(self);
        request.new_lines = std::array::from_fn(|level| (held_after[level] - held_before[level]) as u16);
        let wave = self.units[seat.unit].wave_mut(seat);
        // A wait counter means something only if what it counts finishes in order. Scalar loads are the exception.
        let counter = |kind| launch.target.machine.counter_of(kind).filter(|_| kind != Traffic::ScalarLoad);
        let in_order =
            |kind: &Traffic| *kind == traffic || counter(traffic).is_some() && counter(*kind) == counter(traffic);
        let same_kind = Traffic::ALL.into_iter().filter(in_order).filter_map(|kind| wave.pending[kind as usize].back());
        let others = Traffic::ALL.into_iter().filter(|other| *other != traffic);
        let earlier =
            others.flat_map(|other| &wave.pending[other as usize]).filter(|earlier| earlier.precedes(&request));
        let done = earlier.chain(same_kind).map(|earlier| earlier.trip.answer.done).max().unwrap_or(0);
        request.trip.answer.done = request.trip.answer.done.max(done);
        let trip = request.trip;
        wave.pending[traffic as usize].push_back(request);
        let order = self.totals.wave_instructions;
        self.completions.push(Reverse(Completion { cycle: trip.answer.done, order, seat, queue: traffic as usize }));
        Some(trip)
    }

    fn gather(
        &mut self,
        launch: &Launch,
        seat: Seat,
        traffic: Traffic,
        address: Address,
        dst: Option<Reg>,
        value: Option<Reg>,
    ) -> Request {
        let wave = self.units[seat.unit].wave(seat);
        let registers = &wave.registers;
        let mut request = Request {
            trip: Trip {
                pc: wave.pc,
                traffic,
                is_load: dst.is_some(),
                issued: self.cycle,
                answer: Answer::default(),
                pieces: 0,
            },
            dst,
            bytes: address.bytes,
            mask: if traffic == Traffic::ScalarLoad { 1 << registers.first_lane() } else { registers.exec },
            valid: 0,
            addresses: [0; MAX_LANES],
            values: [0; MAX_LANES],
            extent: (u32::MAX, 0),
            new_lines: [0; MAX_CACHE_LEVELS],
        };
        let pointer = |lane| registers.read(address.base, lane).wrapping_add_signed(address.offset.into());
        for lane in lanes(request.mask) {
            let physical = match address.space {
                Space::Global => self.memory.translate(&launch.buffers, pointer(lane), address.bytes),
                Space::Shared { region } => {
                    launch.program.translate(region, pointer(lane) as u32, address.bytes.into())
                }
            };
            let Some(physical) = physical else { continue };
            request.valid |= 1 << lane;
            request.addresses[lane] = physical;
            request.values[lane] = value.map_or(0, |value| registers.read(Operand::Reg(value), lane));
            request.extent =
                (request.extent.0.min(physical), request.extent.1.max(physical + u32::from(address.bytes)));
        }
        if let Some(lane) = lanes(request.mask & !request.valid).next() {
            self.findings.stray_access(launch, wave, lane, address, pointer(lane));
        }
        request
    }

    fn time_lds(&mut self, launch: &Launch, seat: Seat, request: &Request) -> (Answer, u32) {
        let lds = &launch.target.machine.lds;
        let (passes, fewest) = request.lds_passes(lds);
        self.totals.lds_accesses += 1;
        self.totals.lds_extra_passes += u64::from(passes - fewest);
        let free_at = &mut self.units[seat.unit].cus[seat.cu(launch)].lds_free_at;
        *free_at = self.cycle.max(*free_at) + u64::from(passes * lds.pass_cycles);
        (Answer { done: *free_at - u64::from(lds.pass_cycles) + u64::from(lds.latency), ..Answer::default() }, passes)
    }

    /// A CU looks up one line a cycle.
    fn time_global(&mut self, launch: &Launch, seat: Seat, request: &Request) -> (Answer, u32) {
        let machine = &launch.target.machine;
        let is_scalar = request.trip.traffic == Traffic::ScalarLoad;
        let path = Path {
            unit: seat.unit,
            cu: seat.unit * launch.target.cus() as usize + seat.cu(launch),
            serves: if is_scalar { Serves::Scalar } else { Serves::Vector },
        };
        let level = Caches::next_level(machine, path, 0).unwrap_or(machine.caches.len());
        let uncached = (machine.dram.line.unwrap_or(64), machine.dram.latency);
        let (size, latency) = machine.caches.get(level).map_or(uncached, |nearest| (nearest.line, nearest.latency));
        let (lines, count) = request.blocks(u64::MAX, size);
        let mut start = self.cycle;
        if !is_scalar {
            let free_at = &mut self.units[seat.unit].cus[seat.cu(launch)].lookup_free_at;
            start = start.max(*free_at);
            *free_at = start + count as u64;
        }
        let access = if request.dst.is_some() { Caches::load } else { Caches::store };
        let answers = (lines[..count].iter().zip(start..))
            .map(|(line, now)| access(&mut self.caches, machine, path, 0, (line * size, size), now));
        let unanswered = Answer { done: start + u64::from(latency), level, was_on_its_way: false };
        (answers.max().unwrap_or(unanswered), count as u32)
    }

    pub(super) fn complete(&mut self, launch: &Launch, Completion { seat, queue, .. }: Completion) {
        let (wave, workgroup) = self.units[seat.unit].wave_and_workgroup(seat);
        let request = &wave.pending[queue][0];
        let (is_lds, bytes) = (request.trip.traffic == Traffic::Lds, request.bytes);
        if let Some(dst) = request.dst {
            for lane in lanes(request.mask) {
                let bits = match request.addresses[lane] {
                    _ if request.valid >> lane & 1 == 0 => 0,
                    address if is_lds => read_bytes(&workgroup.lds, address as usize, bytes),
                    address => self.memory.read(&launch.buffers, address, bytes),
                };
                wave.registers.write(dst, lane, bits);
            }
            wave.variables.iter_mut().for_each(|variables| variables.deliver(dst, &wave.registers));
        } else {
            for (address, bits) in lanes(request.valid).map(|lane| (request.addresses[lane], request.values[lane])) {
                match is_lds {
                    true => write_bytes(&mut workgroup.lds, address as usize, bytes, bits),
                    false => self.memory.write(&launch.buffers, address, bytes, bits),
                }
            }
        }
        wave.pending[queue].pop_front();
    }
}
