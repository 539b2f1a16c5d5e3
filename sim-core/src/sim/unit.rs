//! What hosts workgroups: a WGP, or a CU in CU mode. It admits them, holds their barriers and lets them go.

use super::Seat;
use super::wave::{Port, Wave};
use crate::launch::Launch;

#[derive(Clone, PartialEq)]
pub struct Simd {
    pub slots: Vec<Option<Wave>>,
    /// The filled slots, oldest wave first.
    pub by_age: Vec<usize>,
    pub(super) port_free_at: [u64; 4],
    /// No wave can issue before this cycle.
    pub(super) wake_at: u64,
    busy_until: u64,
    /// Cycles in which some instruction issued, counted up to `busy_until`.
    pub busy_cycles: u64,
}

impl Simd {
    pub fn waves(&self) -> impl Iterator<Item = (usize, &Wave)> {
        self.by_age.iter().filter_map(|slot| Some((*slot, self.slots[*slot].as_ref()?)))
    }

    pub(super) fn can_issue_at(&self, wave: &Wave) -> u64 {
        wave.stall.until.max(self.port_free_at[wave.port as usize])
    }

    pub(super) fn set_alarm(&mut self) {
        self.wake_at = self.waves().map(|(_, wave)| self.can_issue_at(wave)).min().unwrap_or(u64::MAX);
    }

    pub(super) fn occupy(&mut self, port: Port, from: u64, until: u64) {
        if port != Port::Internal {
            self.port_free_at[port as usize] = until;
        }
        self.busy_cycles += until.saturating_sub(from.max(self.busy_until));
        self.busy_until = self.busy_until.max(until);
    }

    /// Busy cycles before `cycle`, which is not in the past.
    pub(super) fn busy_before(&self, cycle: u64) -> u64 {
        self.busy_cycles - self.busy_until.saturating_sub(cycle)
    }
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Cu {
    pub lds_free_at: u64,
    pub lookup_free_at: u64,
}

#[derive(Clone, PartialEq)]
pub struct Workgroup {
    pub id: u64,
    /// Waves that still hold a slot.
    pub resident: u32,
    /// Waves that have not ended, and so count at a barrier.
    pub running: u32,
    pub at_barrier: u32,
    pub(super) lds: Vec<u8>,
}

#[derive(Clone, PartialEq)]
pub struct Unit {
    pub simds: Vec<Simd>,
    pub workgroups: Vec<Option<Workgroup>>,
    pub(super) cus: Vec<Cu>,
}

impl Unit {
    pub(super) fn new(launch: &Launch) -> Unit {
        let simd = Simd {
            slots: vec![None; launch.target.machine.unit.wave_slots as usize],
            by_age: Vec::new(),
            port_free_at: [0; 4],
            wake_at: u64::MAX,
            busy_until: 0,
            busy_cycles: 0,
        };
        Unit {
            simds: vec![simd; launch.target.simds() as usize],
            workgroups: vec![None; launch.occupancy.workgroup_capacity as usize],
            cus: vec![Cu::default(); launch.target.cus() as usize],
        }
    }

    pub fn wave(&self, seat: Seat) -> &Wave {
        self.simds[seat.simd].slots[seat.slot].as_ref().expect("a wave in the seat")
    }

    pub(super) fn wave_mut(&mut self, seat: Seat) -> &mut Wave {
        self.wave_and_workgroup(seat).0
    }

    pub(super) fn wave_and_workgroup(&mut self, seat: Seat) -> (&mut Wave, &mut Workgroup) {
        let wave = self.simds[seat.simd].slots[seat.slot].as_mut().expect("a wave in the seat");
        let workgroup = self.workgroups[wave.group].as_mut().expect("a wave's workgroup");
        (wave, workgroup)
    }

    /// Takes in a whole workgroup, each wave on the emptiest SIMD, if there is room.
    pub(super) fn admit(&mut self, launch: &Launch, id: u64, now: u64, tracks_variables: bool) -> bool {
        let waves = launch.occupancy.waves_per_workgroup;
        let room: u32 = self.simds.iter().map(|simd| launch.occupancy.simd_capacity - simd.by_age.len() as u32).sum();
        let Some(group) = self.workgroups.iter().position(Option::is_none).filter(|_| room >= waves) else {
            return false;
        };
        let lds = vec![0; launch.program.lds_bytes as usize];
        self.workgroups[group] = Some(Workgroup { id, resident: waves, running: waves, at_barrier: 0, lds });
        for wave_id in id * u64::from(waves)..(id + 1) * u64::from(waves) {
            let simd = self.simds.iter_mut().min_by_key(|simd| simd.by_age.len()).expect("a SIMD");
            let slot = simd.slots.iter().position(Option::is_none).expect("a free slot");
            let mut wave = Wave::new(launch, wave_id, group, now, tracks_variables);
            wave.simd_busy_before = simd.busy_before(now);
            simd.slots[slot] = Some(wave);
            simd.by_age.push(slot);
            simd.set_alarm();
        }
        true
    }

    /// Lets a workgroup's waves go on in the next cycle, if all that still run have reached the barrier.
    pub(super) fn open_barrier(&mut self, launch: &Launch, group: usize, now: u64) {
        let is_complete = |workgroup: &&mut Workgroup| workgroup.at_barrier == workgroup.running;
        let Some(workgroup) = self.workgroups[group].as_mut().filter(is_complete) else { return };
        workgroup.at_barrier = 0;
        for simd in &mut self.simds {
            for wave in simd.slots.iter_mut().flatten().filter(|wave| wave.group == group && !wave.has_ended) {
                let waited = wave.stall;
                wave.look_ahead(launch, waited.from, now + 1);
                wave.stall.reason = waited.reason;
            }
            simd.set_alarm();
        }
    }

    /// Frees an ended wave's slot and registers, and its workgroup's LDS if it was the last.
    pub(super) fn retire(&mut self, seat: Seat) {
        let (wave, workgroup) = self.wave_and_workgroup(seat);
        workgroup.resident -= 1;
        if workgroup.resident == 0 {
            let group = wave.group;
            self.workgroups[group] = None;
        }
        let simd = &mut self.simds[seat.simd];
        simd.slots[seat.slot] = None;
        simd.by_age.retain(|slot| *slot != seat.slot);
    }
}
