//! The addresses and the values that an access takes from its wave when it issues.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::cluster::Peer;
use super::errands::Ticket;
use super::memory;
use super::pattern::Pattern;
use super::registers::{MAX_LANES, Registers, each_lane, lanes};
use super::{Chip, Seat, Trip};
use crate::isa::{Address, Manner, MatrixEdge, Op, Operand, Operation, Reg, Region, Space, Traffic};
use crate::launch::Launch;
use crate::machine::Feature;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verb {
    Load,
    Store,
    Atomic,
}

#[derive(Clone, PartialEq)]
pub struct Request {
    pub trip: Trip,
    pub pattern: Pattern,
    pub(super) space: Space,
    pub(super) matrix_edge: Option<MatrixEdge>,
    /// The first lane whose address is no good.
    pub(super) stray: Option<Stray>,
    /// For each lane, the workgroup whose LDS it reaches, in a kernel that can reach another's.
    pub peers: Option<Box<[Peer; MAX_LANES]>>,
    /// For a copy, its store to LDS.
    pub(super) landing: Option<Box<Request>>,
    pub(super) ticket: Ticket,
    pub(super) dst: Option<Reg>,
    pub(super) atomic: Option<Op>,
    /// What is written, in the order of [`halves`] and then of the valid lanes.
    pub(super) values: Vec<u64>,
    /// In global memory, the lowest address, and one past the highest.
    pub(super) extent: (u64, u64),
}

/// Finished requests, kept so that a new one needs no allocation. A checkpoint goes without.
#[derive(Default)]
pub(super) struct Spare(pub VecDeque<Box<Request>>);

impl Clone for Spare {
    fn clone(&self) -> Spare {
        Spare::default()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stray {
    pub lane: usize,
    /// None if it leads to a workgroup that is not there.
    pub pointer: Option<u64>,
}

/// A register of up to four words as registers of up to two, each with its distance from the address.
pub(super) fn halves(reg: Reg) -> impl Iterator<Item = (Reg, u64)> {
    let half = move |at: u8| Reg { index: reg.index + u32::from(at), words: (reg.words - at).min(2), ..reg };
    (0..reg.words).step_by(2).map(move |at| (half(at), u64::from(at) * 4))
}

/// Each wave slot has its own stretch of the scratch buffer.
fn scratch_address(launch: &Launch, seat: Seat, lane: usize, region: u32, pointer: u64, bytes: u8) -> Option<u64> {
    let (program, target) = (&launch.program, &launch.target);
    let own = u64::from(program.translate(region, pointer as u32, bytes.into())?);
    let slot = (seat.unit * target.simds() as usize + seat.simd) * target.machine.unit.wave_slots as usize + seat.slot;
    let (interleave, size) = (u64::from(program.regions[region as usize].interleave), u64::from(target.wave_size));
    let row = slot as u64 * u64::from(program.scratch_bytes) + own - own % interleave;
    Some(launch.buffers[launch.scratch?].start + row * size + lane as u64 * interleave + own % interleave)
}

impl Request {
    fn blank(trip: Trip) -> Request {
        let pattern = Pattern { bytes: 0, mask: 0, valid: 0, addresses: [0; MAX_LANES] };
        let (stray, peers, landing, ticket, dst, atomic, values, extent) = Default::default();
        Request {
            trip,
            pattern,
            space: Space::Global,
            matrix_edge: None,
            stray,
            peers,
            landing,
            ticket,
            dst,
            atomic,
            values,
            extent,
        }
    }

    /// The bits, from a byte of its access on, that the valid lane at `position` writes.
    pub(super) fn written(&self, position: usize, offset: u64) -> u64 {
        let half = (offset / 8) as usize * self.pattern.valid.count_ones() as usize;
        self.values.get(half + position).map_or(0, |bits| bits >> (offset % 8 * 8))
    }

    /// For LDS, the first of the arrays that it may be in.
    pub(super) fn region(&self) -> Option<u32> {
        if let Space::Shared { region } = self.space { Some(region) } else { None }
    }

    /// Takes away the lanes of a store that are in the first half of their line, unless all or none are.
    pub(super) fn split_off_first_halves(&mut self) -> Option<Box<Request>> {
        let Pattern { valid, addresses, .. } = self.pattern;
        let first = lanes(valid)
            .filter(|lane| addresses[*lane] & (Manner::LINE_BYTES / 2) == 0)
            .map(|lane| 1 << lane)
            .sum::<u64>();
        if first == 0 || first == valid {
            return None;
        }
        let mut early = Box::new(self.clone());
        for (part, mask) in [(&mut *early, first), (self, valid & !first)] {
            let mut owners = (0..).flat_map(|_| lanes(valid));
            part.values.retain(|_| owners.next().is_some_and(|lane| mask >> lane & 1 == 1));
            (part.pattern.mask, part.pattern.valid) = (mask, mask);
        }
        Some(early)
    }

    pub fn loads_into(&self, reg: Reg) -> bool {
        self.dst.is_some_and(|dst| dst.overlaps(reg))
    }

    /// Of two accesses to global memory, whether program order requires this to finish before `later`.
    pub(super) fn precedes(&self, later: &Request) -> bool {
        let overlaps = self.extent.0 < later.extent.1 && later.extent.0 < self.extent.1;
        overlaps && (self.trip.verb, later.trip.verb) != (Verb::Load, Verb::Load)
    }
}

/// The physical address of an access that is aligned and inside its buffer or array.
fn translate(launch: &Launch, seat: Seat, address: Address, lane: usize, pointer: u64) -> Option<u64> {
    match address.space {
        Space::Global => memory::translate(&launch.buffers, pointer, address.bytes),
        Space::Shared { region } => {
            launch.program.translate(region, pointer as u32, address.bytes.into()).map(u64::from)
        }
        Space::Scratch { region } => scratch_address(launch, seat, lane, region, pointer, address.bytes),
    }
}

/// Translates all lanes at once, if they are aligned and inside the same buffer or array as the first.
fn translate_together(launch: &Launch, address: Address, pattern: &mut Pattern) -> Option<()> {
    let Pattern { mask, addresses, .. } = pattern;
    let (base, bytes) = (addresses[lanes(*mask).next()?], u64::from(address.bytes));
    let pointer = base.wrapping_add_signed(address.offset.into());
    let (first, start, size) = match address.space {
        Space::Global => {
            let first = memory::translate(&launch.buffers, pointer, address.bytes)?;
            let buffer = &launch.buffers[memory::locate(pointer).0 as usize];
            (first, buffer.start, buffer.bytes())
        }
        Space::Shared { region } => {
            let (array, first) =
                launch.program.locate(region, pointer as u32).filter(|it| it.0.holds(it.1, bytes as u32))?;
            (first.into(), array.start.into(), array.bytes.into())
        }
        Space::Scratch { .. } => return None,
    };
    // A lane before the start or past the end sets the sign bit of one of the two differences.
    let (shift, last) = (first.wrapping_sub(base), start + size - bytes);
    let (mut signs, mut bits) = (0, 0);
    let mut check = |base: u64| {
        let physical = base.wrapping_add(shift);
        signs |= physical.wrapping_sub(start) | last.wrapping_sub(physical);
        bits |= physical;
    };
    // The host vectorises a loop over a slice.
    let span = &mut addresses[..=mask.ilog2() as usize];
    if span.len() == mask.trailing_ones() as usize {
        span.iter().for_each(|base| check(*base));
    } else {
        lanes(*mask).for_each(|lane| check(span[lane]));
    }
    if signs >> 63 != 0 || bits & (bytes - 1) != 0 {
        return None;
    }
    span.iter_mut().for_each(|base| *base = base.wrapping_add(shift));
    pattern.valid = pattern.mask;
    Some(())
}

/// What an operation asks of memory.
pub(super) struct Access {
    pub verb: Verb,
    pub address: Address,
    pub dst: Option<Reg>,
    pub value: Option<Reg>,
    pub atomic: Option<Op>,
}

impl Access {
    #[inline]
    pub fn of(operation: &Operation) -> Option<Access> {
        let (verb, address, dst, value, atomic) = match *operation {
            Operation::Load { dst, address } => (Verb::Load, address, Some(dst), None, None),
            Operation::Prefetch(address) => (Verb::Load, address, None, None, None),
            Operation::Store { value, address } => (Verb::Store, address, None, Some(value), None),
            Operation::Atomic { op, dst, value, address } => (Verb::Atomic, address, dst, Some(value), Some(op)),
            _ => return None,
        };
        Some(Access { verb, address, dst, value, atomic })
    }
}

impl Chip {
    /// A request for the lanes of `mask`. `bases` gives each a pointer, to which the address adds its offset.
    pub(super) fn locate(
        &mut self,
        launch: &Launch,
        seat: Seat,
        address: Address,
        (traffic, verb): (Traffic, Verb),
        mask: u64,
        bases: impl FnOnce(&Registers, &mut [u64; MAX_LANES]),
    ) -> Box<Request> {
        let wave = self.units[seat.unit].wave(seat);
        let trip = Trip { manner: address.manner, ..Trip::new(wave.pc, traffic, verb, self.cycle) };
        let mut request = self.spare.0.pop_back().unwrap_or_else(|| Request::blank(trip).into());
        let Request { pattern, space, stray, peers, landing, ticket, dst, atomic, values, .. } = &mut *request;
        (pattern.bytes, pattern.mask, pattern.valid, *space) = (address.bytes, mask, 0, address.space);
        (*stray, *landing, *ticket, *dst, *atomic) = Default::default();
        values.clear();
        let has_peers = address.space.is_lds() && launch.program.features.contains(&Feature::RemoteLds);
        *peers = has_peers.then(|| Box::new([Peer::default(); MAX_LANES]));
        bases(&wave.registers, &mut pattern.addresses);
        (request.trip, request.matrix_edge) = (trip, address.matrix_edge);
        if has_peers || translate_together(launch, address, &mut request.pattern).is_none() {
            self.translate_each(launch, seat, address, &mut request);
        }
        let Request { pattern, extent, .. } = &mut *request;
        *extent = (u64::MAX, 0);
        each_lane(if traffic == Traffic::Lds { 0 } else { pattern.valid }, |lane| {
            let at = pattern.addresses[lane];
            *extent = (extent.0.min(at), extent.1.max(at + u64::from(address.bytes)));
        });
        request
    }

    fn translate_each(&self, launch: &Launch, seat: Seat, address: Address, request: &mut Request) {
        let Request { trip, pattern, stray, peers, .. } = request;
        for lane in lanes(pattern.mask) {
            let mut pointer = std::mem::take(&mut pattern.addresses[lane]).wrapping_add_signed(address.offset.into());
            if let Some(peers) = peers {
                let (ranks, own) = Region::split_peer(pointer as u32);
                let Some(peer) = self.peer(launch, seat, ranks) else {
                    stray.get_or_insert(Stray { lane, pointer: None });
                    continue;
                };
                (peers[lane], pointer) = (peer, own.into());
                trip.is_from_peer |= ranks != 0;
            }
            let Some(physical) = translate(launch, seat, address, lane, pointer) else {
                stray.get_or_insert(Stray { lane, pointer: Some(pointer) });
                continue;
            };
            pattern.valid |= 1 << lane;
            pattern.addresses[lane] = physical;
        }
    }

    /// A request for each active lane's own address.
    pub(super) fn locate_lanes(
        &mut self,
        launch: &Launch,
        seat: Seat,
        address: Address,
        kind: (Traffic, Verb),
    ) -> Box<Request> {
        let registers = &self.units[seat.unit].wave(seat).registers;
        let mask = if kind.0 == Traffic::ScalarLoad { 1 << registers.first_lane() } else { registers.exec };
        self.locate(launch, seat, address, kind, mask, |registers, bases| registers.read_lanes(address.base, bases))
    }

    pub(super) fn gather(
        &mut self,
        launch: &Launch,
        seat: Seat,
        operation: &Operation,
        traffic: Traffic,
    ) -> Option<Box<Request>> {
        let Access { verb, address, dst, value, atomic } = Access::of(operation)?;
        let mut request = self.locate_lanes(launch, seat, address, (traffic, verb));
        if let Some(value) = value {
            let (registers, valid) = (&self.units[seat.unit].wave(seat).registers, request.pattern.valid);
            let mut all = [0; MAX_LANES];
            request.values.reserve(valid.count_ones() as usize);
            for (half, _) in halves(value) {
                registers.read_lanes(Operand::Reg(half), &mut all);
                each_lane(valid, |lane| request.values.push(all[lane]));
            }
        }
        (request.dst, request.atomic) = (dst, atomic);
        Some(request)
    }
}
