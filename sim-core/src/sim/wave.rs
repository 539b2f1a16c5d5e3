//! A resident wave: where it is in the program, and what it waits for.

use std::collections::VecDeque;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::access::{Seen, Trip};
use super::decoded::Decoded;
use super::errands::Errands;
use super::memory::pointer_to;
use super::registers::{MAX_LANES, Registers, lanes};
use super::request::Request;
use super::shortcut::Shortcuts;
use super::variables::Variables;
use crate::isa::{Binding, Bound, File, Input, Operation, Signal, Traffic};
use crate::launch::{Argument, Launch};
use crate::machine::Dependencies;

/// What a wave does in a cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum State {
    /// It issues an instruction, or a later pass of one.
    Working,
    /// It could issue, but an older wave has the port.
    Ready,
    /// An operand is still in an ALU pipeline.
    Dependency,
    Memory,
    Lds,
    Barrier,
    /// At the barrier of its cluster.
    Cluster,
    /// It has asked for more registers than the rack has free.
    Registers,
    Asleep,
}

impl State {
    pub const ALL: [State; 9] = {
        use State::*;
        [Working, Ready, Dependency, Memory, Lds, Barrier, Cluster, Registers, Asleep]
    };

    /// Whether it waits for something outside its SIMD.
    pub fn is_stalled(self) -> bool {
        matches!(self, State::Memory | State::Lds) || self.is_held()
    }

    /// Whether the instruction that it issued last holds it, and not the next.
    pub fn is_held(self) -> bool {
        matches!(self, State::Barrier | State::Cluster | State::Registers | State::Asleep)
    }
}

/// A SIMD starts at most one instruction a cycle on each port but the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Port {
    Vector,
    Integer,
    Scalar,
    Memory,
    Matrix,
    Internal,
}

impl Port {
    pub const COUNT: usize = Port::Internal as usize + 1;
}

/// How many accesses of a kind a wave may have unfinished, where no wait counter sets a limit.
const UNCOUNTED_QUEUE: usize = 64;

/// The stretch from one instruction's last pass until the next could issue.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stall {
    pub from: u64,
    pub until: u64,
    pub reason: State,
    /// The access whose completion ends it.
    pub awaited: Option<Trip>,
}

/// One issued instruction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Issue {
    pub cycle: u64,
    pub pc: u32,
    /// The execution mask that it ran under.
    pub mask: u64,
    /// How long it held the wave, and its port.
    pub cycles: u32,
    pub port_cycles: u32,
    /// Cycles until its result can be used.
    pub latency: u32,
    pub jumped: bool,
    pub trip: Option<Trip>,
    pub after: Stall,
    /// The cycles since `after.from` in which the SIMD issued for other waves.
    pub hidden: u64,
}

#[derive(Clone, PartialEq)]
pub struct Wave {
    /// Counts up through the grid, so a smaller id is an older wave.
    pub id: u64,
    /// A position in the unit's workgroups.
    pub group: usize,
    pub arrived: u64,
    pub pc: u32,
    /// The lanes that have a thread.
    pub threads: u64,
    pub registers: Registers,
    pub variables: Option<Variables>,
    pub seen: Option<Rc<Seen>>,
    pub(super) shortcuts: Option<Box<Shortcuts>>,
    /// When each vector register's value, and then each scalar one's, leaves the pipeline.
    ready: Vec<u64>,
    /// Unfinished accesses by [`Traffic`], oldest first.
    pub pending: [VecDeque<Box<Request>>; Traffic::COUNT],
    pub errands: Errands,
    pub port: Port,
    pub stall: Stall,
    pub last: Option<Issue>,
    /// The SIMD's count of busy cycles at `stall.from`.
    pub simd_busy_before: u64,
    pub has_ended: bool,
}

/// The x, y and z of a position counted along x first.
pub fn coordinates(position: u64, sizes: [u32; 3]) -> [u64; 3] {
    let [x, y, _] = sizes.map(u64::from);
    [position % x, position / x % y, position / (x * y)]
}

impl Wave {
    pub fn new(launch: &Launch, id: u64, group: usize, now: u64, is_watched: bool) -> Wave {
        let (program, size) = (&launch.program, launch.target.wave_size);
        let (first_thread, in_grid) = (launch.first_thread_of(id), launch.in_grid(launch.workgroup_of(id)));
        let threads = u64::MAX >> (64 - (u64::from(launch.demand.threads) - first_thread).min(size.into()));
        let mut registers = Registers::new(program.vgprs, program.sgprs, size, threads);
        // Counting up saves three divisions for each lane.
        let (mut in_block, mut next) = ([[0; 3]; MAX_LANES], coordinates(first_thread, launch.block));
        for place in &mut in_block[..size as usize] {
            *place = next;
            for (along, size) in next.iter_mut().zip(launch.block) {
                *along = if *along + 1 == u64::from(size) { 0 } else { *along + 1 };
                if *along > 0 {
                    break;
                }
            }
        }
        for &(input, reg) in &program.inputs {
            let value = |lane: usize| match input {
                Input::ThreadIdx(axis) => in_block[lane][usize::from(axis)],
                Input::BlockIdx(axis) => coordinates(in_grid, launch.grid)[usize::from(axis)],
                Input::BlockDim(axis) => launch.block[usize::from(axis)].into(),
                Input::GridDim(axis) => launch.grid[usize::from(axis)].into(),
                Input::ClusterDim(axis) => launch.cluster[usize::from(axis)].into(),
                Input::ClusterRank => launch.rank_of(launch.workgroup_of(id)).into(),
                Input::Lane => lane as u64,
                Input::Extent(position, axis) => match launch.arguments[position as usize] {
                    Argument::Buffer(buffer) => launch.buffers[buffer].extents()[usize::from(axis)],
                    Argument::Bits(_) => 0,
                },
                Input::Parameter(position) => match launch.arguments[position as usize] {
                    Argument::Bits(bits) => bits,
                    Argument::Buffer(buffer) => pointer_to(buffer),
                },
            };
            let filled = if reg.file == File::Vector { threads } else { 1 };
            lanes(filled).for_each(|lane| registers.write(reg, lane, value(lane)));
        }
        let mut wave = Wave {
            id,
            group,
            arrived: now,
            pc: 0,
            threads,
            registers,
            variables: is_watched.then(|| Variables::new(program.variables.len())),
            seen: None,
            shortcuts: launch.sample.as_ref().filter(|sample| !sample.loops.is_empty()).map(|_| Box::default()),
            ready: vec![0; (program.vgprs + program.sgprs) as usize],
            pending: Default::default(),
            errands: Errands::new(launch),
            port: Port::Internal,
            stall: Stall { from: now, until: now, reason: State::Ready, awaited: None },
            last: None,
            simd_busy_before: 0,
            has_ended: false,
        };
        wave.bind(&program.bindings);
        wave.look_ahead(launch, now, now + 1);
        wave.stall.reason = State::Ready;
        wave
    }

    pub fn state(&self, cycle: u64) -> State {
        match cycle {
            _ if cycle < self.stall.from => State::Working,
            _ if cycle < self.stall.until => self.stall.reason,
            _ => State::Ready,
        }
    }

    pub fn bind(&mut self, bindings: &[Binding]) {
        let Some(variables) = &mut self.variables else { return };
        let is_loading = |reg| self.pending.iter().flatten().any(|request| request.loads_into(reg));
        for binding in bindings.iter().filter(|binding| binding.bound != Bound::Unset) {
            variables.bind(binding, &self.registers, is_loading);
        }
    }

    pub(super) fn set_ready(&mut self, slots: &[usize], cycle: u64) {
        slots.iter().for_each(|slot| self.ready[*slot] = cycle);
    }

    /// The access that must finish for at most `outstanding` of these kinds to remain.
    fn holding_up(&self, kinds: &[Traffic], outstanding: usize) -> Option<Trip> {
        let length = |kind: &Traffic| self.pending[*kind as usize].len();
        let all: usize = kinds.iter().map(length).sum();
        let last_to_finish = all.checked_sub(outstanding + 1)?;
        if let Some(only) = kinds.iter().find(|kind| length(kind) == all) {
            return Some(self.pending[*only as usize][last_to_finish].trip);
        }
        let mut left = [0; Traffic::COUNT];
        kinds.iter().for_each(|kind| left[*kind as usize] = length(kind));
        // Each kind finishes in order, so the latest to finish are at the backs of the queues.
        let latest = || {
            let back = |kind: usize| Some((kind, self.pending[kind].get(left[kind].checked_sub(1)?)?.trip));
            let (kind, trip) = (0..left.len()).filter_map(back).max_by_key(|(_, trip)| trip.answer.done)?;
            left[kind] -= 1;
            Some(trip)
        };
        std::iter::from_fn(latest).nth(outstanding)
    }

    /// The last to finish of the unfinished accesses that matter.
    fn latest(&self, matters: impl Fn(&Request) -> bool) -> Option<Trip> {
        let trips = self.pending.iter().flatten().filter(|request| matters(request)).map(|request| request.trip);
        trips.max_by_key(|trip| trip.answer.done)
    }

    /// The access that a bundle must wait for, by the machine's way of tracking them.
    fn awaited_by(&self, launch: &Launch, decoded: &Decoded) -> Option<Trip> {
        let bundle = &launch.program.bundles[self.pc as usize];
        let (machine, operation) = (&launch.target.machine, &bundle.lead().operation);
        let copies = |wait, outstanding| {
            self.latest(|it| it.trip.traffic.is_copy() && self.errands.covers(wait, outstanding, it.ticket))
        };
        let queue_full = |traffic: Traffic| match decoded.counter.map(|counter| &machine.counters[counter]) {
            _ if traffic == Traffic::Prefetch => None,
            // A tile is many requests, and counts as one.
            counter if traffic.is_copy() => {
                copies(Signal::Await(traffic), counter.map_or(UNCOUNTED_QUEUE as u64, |it| it.most.into()) - 1)
            }
            Some(counter) => self.holding_up(&counter.counts, counter.most as usize - 1),
            None => self.holding_up(&[traffic], UNCOUNTED_QUEUE - 1),
        };
        let operand = match (operation, machine.issue.dependencies) {
            (Operation::End, _) => self.latest(|request| request.trip.traffic != Traffic::Prefetch),
            _ if operation.drains() => self.latest(|request| Traffic::ORDINARY.contains(&request.trip.traffic)),
            (Operation::Wait { counter, outstanding }, _) => {
                self.holding_up(&machine.counters[usize::from(*counter)].counts, usize::from(*outstanding))
            }
            (_, Dependencies::StallCounts) if bundle.control.waits != 0 => self.latest(|request| {
                launch.program.bundles[request.trip.pc as usize].control.signals & bundle.control.waits != 0
            }),
            (_, Dependencies::Scoreboard) => self.latest(|request| {
                let mut is_touched = false;
                bundle.for_each_register(|reg, _| is_touched |= request.loads_into(reg));
                is_touched
            }),
            _ => None,
        };
        let own = match *operation {
            Operation::Signal(wait, [count, ..]) => {
                copies(wait, self.registers.read(count, self.registers.first_lane()))
            }
            _ => decoded.traffic.and_then(queue_full),
        };
        own.filter(|own| operand.is_none_or(|operand| own.answer.done >= operand.answer.done)).or(operand)
    }

    /// Keeps it behind the instruction that it has just issued, at least until a cycle.
    pub(super) fn hold(&mut self, reason: State, until: u64) {
        if until > self.stall.until {
            self.stall = Stall { from: self.stall.from, until, reason, awaited: None };
        }
    }

    /// Lets it go on from a cycle, if it is held for that reason until later.
    pub(super) fn release(&mut self, launch: &Launch, reason: State, cycle: u64) {
        if self.stall.reason == reason && self.stall.until > cycle {
            self.look_ahead(launch, self.stall.from, cycle);
            self.stall.reason = reason;
        }
    }

    /// Works out when the instruction at `pc` can issue. The wave is free from `from`, and has fetched it by `fetched`.
    pub fn look_ahead(&mut self, launch: &Launch, from: u64, fetched: u64) {
        let decoded = &launch.decoded[self.pc as usize];
        let until = decoded.awaited.iter().fold(fetched.max(from), |until, slot| until.max(self.ready[*slot]));
        let awaited = if decoded.can_wait { self.awaited_by(launch, decoded) } else { None };
        self.stall = match awaited.filter(|trip| trip.answer.done > until) {
            Some(trip) => {
                let reason = if trip.traffic == Traffic::Lds { State::Lds } else { State::Memory };
                Stall { from, until: trip.answer.done, reason, awaited: Some(trip) }
            }
            None => Stall { from, until, reason: State::Dependency, awaited: None },
        };
        self.port = decoded.port;
    }
}
