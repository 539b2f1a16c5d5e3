//! Everything that the views show of one cycle.

use serde::{Deserialize, Serialize};

use super::Stop;
use super::narration::narrate;
use crate::Message;
use crate::isa::{Op, Operation, Program, Traffic, Ty, Variable};
use crate::sim::{Chip, LevelCounts, Simd, State, Wave};

const MOST_VARIABLES: usize = 40;

/// The kind of an instruction, which picks what the workers do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Activity {
    Integer,
    /// Comparisons, selections, copies and conversions.
    Compare,
    Float,
    Load,
    Store,
    /// Scalar arithmetic, masks, branches and waits, in which the lanes take no part.
    Scalar,
}

impl Activity {
    pub(super) fn of(operation: &Operation) -> Activity {
        match operation {
            _ if !operation.is_vector() => Activity::Scalar,
            Operation::Load { .. } => Activity::Load,
            Operation::Store { .. } => Activity::Store,
            Operation::Alu { op: Op::Move | Op::Move64 | Op::Select | Op::Select64, .. } => Activity::Compare,
            Operation::Alu { op, .. } if op.info().mnemonic.starts_with("cvt") => Activity::Compare,
            Operation::Alu { op, .. } if op.info().result.is_float() => Activity::Float,
            Operation::Alu { op, .. } if op.info().result != Ty::Bool => Activity::Integer,
            _ => Activity::Compare,
        }
    }
}

/// A resident wave.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    pub wave: u64,
    pub slot: usize,
    pub workgroup: u64,
    pub state: State,
    /// The wait that it is stalled at, or else the one that it issued last.
    pub pc: u32,
    pub line: u32,
}

/// The wave that a SIMD has served most recently, among those that are not stalled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shift {
    pub wave: u64,
    pub line: u32,
    pub activity: Activity,
    pub mask: u64,
    pub threads: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Squad {
    pub jobs: Vec<Job>,
    pub shift: Option<Shift>,
}

/// An unfinished access.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Truck {
    pub wave: u64,
    pub simd: usize,
    pub traffic: Traffic,
    pub is_load: bool,
    /// A position in the machine's caches, or one past them for DRAM.
    pub level: usize,
    pub issued: u64,
    pub done: u64,
}

/// A resident workgroup.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contract {
    pub workgroup: u64,
    /// Its place among the unit's workgroups, and so in LDS.
    pub place: usize,
    pub running: u32,
    pub at_barrier: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LaneValue {
    Known(String),
    /// A load has yet to deliver it.
    Awaited,
    /// Not assigned in this lane, or optimised away.
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lanes {
    pub mask: u64,
    pub threads: u64,
    /// Lane 0's position in its workgroup.
    pub first_thread: u64,
    pub variables: Vec<(String, Vec<LaneValue>)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub cycle: u64,
    pub followed: u64,
    /// Where a step forward would go, if the followed wave has any left.
    pub next_stop: Option<Stop>,
    /// The next cycle in which any wave does anything.
    pub next_activity: u64,
    pub squads: Vec<Squad>,
    pub trucks: Vec<Truck>,
    pub contracts: Vec<Contract>,
    pub queued: u64,
    pub finished: u64,
    pub levels: Vec<LevelCounts>,

    pub lanes: Option<Lanes>,
    pub narration: Message,
}

pub(super) fn position(wave: &Wave, cycle: u64) -> u32 {
    wave.last.filter(|_| !matches!(wave.state(cycle), State::Memory | State::Lds)).map_or(wave.pc, |last| last.pc)
}

pub(super) fn shift(program: &Program, simd: &Simd, cycle: u64, followed: u64) -> Option<Shift> {
    let awake = simd.waves().filter(|(_, wave)| !wave.state(cycle).is_stalled());
    let issued = awake.filter_map(|(_, wave)| Some((wave, program.bundles[wave.last?.pc as usize].lead())));
    let (wave, instruction) = issued.max_by_key(|(wave, instruction)| {
        (wave.stall.from.min(cycle + 1), wave.id == followed, instruction.operation.is_vector())
    })?;
    let (line, activity) = (instruction.span.line, Activity::of(&instruction.operation));
    let mask = if wave.has_ended { wave.threads } else { wave.registers.exec };
    Some(Shift { wave: wave.id, line, activity, mask, threads: wave.threads })
}

fn lanes(chip: &Chip, wave: &Wave) -> Option<Lanes> {
    let (launch, tracked) = (&chip.launch, wave.variables.as_ref()?);
    let mut variables: Vec<(String, Vec<LaneValue>)> = Vec::new();
    for (position, (variable, shadow)) in launch.program.variables.iter().zip(&tracked.shadows).enumerate() {
        let (Some(scalar), Some(shadow)) = (variable.shown_as, shadow) else { continue };
        let awaited = tracked.awaited_lanes(position);
        let value = |lane: usize| match (shadow.known >> lane & 1, awaited >> lane & 1) {
            (1, _) => LaneValue::Known(scalar.format(shadow.values[lane])),
            (_, 1) => LaneValue::Awaited,
            _ => LaneValue::Unknown,
        };
        let is_namesake = |other: &Variable| other.name == variable.name && other.line != variable.line;
        let line = if launch.program.variables.iter().any(is_namesake) {
            format!(":{}", variable.line)
        } else {
            String::new()
        };
        let name = format!("{}{}{line}", variable.name, variable.subscript);
        let values = (0..launch.target.wave_size as usize).map(value).collect();
        variables.push((name, values));
        if variables.len() == MOST_VARIABLES {
            break;
        }
    }
    let first_thread = wave.id % u64::from(launch.occupancy.waves_per_workgroup) * u64::from(launch.target.wave_size);
    Some(Lanes { mask: wave.registers.exec, threads: wave.threads, first_thread, variables })
}

/// A cache gives a line its tag at once, but the picture shows it only when it has arrived.
fn levels(chip: &Chip) -> Vec<LevelCounts> {
    let mut levels = chip.caches.counts.clone();
    for request in chip.waves().flat_map(|(_, wave)| wave.pending.iter().flatten()) {
        levels.iter_mut().zip(request.new_lines).for_each(|(level, lines)| level.lines_held -= u64::from(lines));
    }
    levels
}

impl Frame {
    pub fn of(chip: &Chip, followed: u64, next_stop: Option<Stop>) -> Frame {
        let (launch, unit, cycle) = (&chip.launch, &chip.units[0], chip.cycle);
        let job = |(slot, wave): (usize, &Wave)| {
            let (pc, workgroup) = (position(wave, cycle), wave.id / u64::from(launch.occupancy.waves_per_workgroup));
            let line = launch.program.bundles[pc as usize].lead().span.line;
            Job { wave: wave.id, slot, workgroup, state: wave.state(cycle), pc, line }
        };
        let squad = |simd: &Simd| Squad {
            jobs: simd.waves().map(job).collect(),
            shift: shift(&launch.program, simd, cycle, followed),
        };
        let trucks = chip.waves().flat_map(|(seat, wave)| {
            wave.pending.iter().flatten().map(|request| request.trip).map(move |trip| Truck {
                wave: wave.id,
                simd: seat.simd,
                traffic: trip.traffic,
                is_load: trip.is_load,
                level: trip.answer.level,
                issued: trip.issued,
                done: trip.answer.done,
            })
        });
        let resident = unit.workgroups.iter().enumerate().filter_map(|(place, group)| Some((place, group.as_ref()?)));
        // Unlike the workgroup's own count, this includes the cycle in which the barrier opens.
        let is_held = |wave: &Wave| wave.stall.reason == State::Barrier && cycle < wave.stall.until;
        let at_barrier = |place| chip.waves().filter(|(_, wave)| wave.group == place && is_held(wave)).count() as u32;
        let contracts: Vec<Contract> = resident
            .map(|(place, it)| Contract { workgroup: it.id, place, running: it.running, at_barrier: at_barrier(place) })
            .collect();
        Frame {
            cycle,
            followed,
            next_stop,
            next_activity: chip.next_activity(),
            squads: unit.simds.iter().map(squad).collect(),
            trucks: trucks.collect(),
            queued: launch.workgroups() - chip.dispatched,
            finished: chip.dispatched - contracts.len() as u64,
            contracts,
            levels: levels(chip),

            lanes: chip.find_wave(followed).and_then(|(_, wave)| lanes(chip, wave)),
            narration: narrate(chip, followed),
        }
    }

    /// The followed wave, with the position of its SIMD.
    pub fn followed_job(&self) -> Option<(usize, &Job)> {
        let mut squads = self.squads.iter().enumerate();
        squads.find_map(|(simd, squad)| Some((simd, squad.jobs.iter().find(|job| job.wave == self.followed)?)))
    }
}
