//! How many workgroups fit on one unit. The dispatcher admits exactly this many.

use serde::{Deserialize, Serialize};

use crate::machine::Target;
use crate::{Message, msg};

/// What one workgroup asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Demand {
    pub threads: u32,
    pub vgprs: u32,
    pub lds_bytes: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Limiter {
    Slots,
    Vgprs,
    Lds,
    Barriers,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Occupancy {
    pub workgroups_per_unit: u32,
    pub waves_per_unit: u32,
    /// On the fullest SIMD, where the waves do not divide evenly.
    pub waves_per_simd: u32,
    pub fraction: f64,
    pub limiters: Vec<Limiter>,
    pub waves_per_workgroup: u32,
    /// Registers and LDS as handed out, in whole granules.
    pub allocated_vgprs: u32,
    pub allocated_lds_bytes: u32,
    /// The waves that one SIMD's slots and registers can hold.
    pub simd_capacity: u32,
    /// The workgroups that the unit's LDS and barriers can hold.
    pub workgroup_capacity: u32,
}

/// The occupancy of a launch, or why not even one workgroup fits.
pub fn occupancy(target: &Target, demand: Demand) -> Result<Occupancy, Message> {
    let machine = &target.machine;
    if demand.threads > machine.unit.max_workgroup_threads {
        return Err(msg!("too-many-threads", threads = demand.threads, limit = machine.unit.max_workgroup_threads));
    }
    if demand.lds_bytes > machine.lds.max_workgroup_bytes {
        return Err(msg!("too-much-lds", bytes = demand.lds_bytes, limit = machine.lds.max_workgroup_bytes));
    }
    let budget = vgpr_budget(target, demand.threads);
    if demand.vgprs > budget {
        return Err(msg!("too-many-vgprs-reserved", vgprs = demand.vgprs, threads = demand.threads, limit = budget));
    }

    let waves = demand.threads.div_ceil(target.wave_size).max(1);
    let allocated_vgprs = demand.vgprs.max(1).next_multiple_of(target.vgpr_granule());
    let allocated_lds_bytes = demand.lds_bytes.next_multiple_of(machine.lds.granule);
    let slots = machine.unit.wave_slots * target.simds();
    let by_registers = target.vgprs_per_simd() / allocated_vgprs;
    let by_lds = target.lds_bytes().checked_div(allocated_lds_bytes).unwrap_or(u32::MAX);
    // A workgroup of one wave takes no barrier.
    let by_barriers = if waves > 1 { target.barriers() } else { u32::MAX };
    let fits = [
        (Limiter::Slots, slots / waves),
        (Limiter::Vgprs, by_registers * target.simds() / waves),
        (Limiter::Lds, by_lds),
        (Limiter::Barriers, by_barriers),
    ];
    let workgroups = fits.iter().map(|fit| fit.1).min().unwrap_or(0);
    Ok(Occupancy {
        workgroups_per_unit: workgroups,
        waves_per_unit: workgroups * waves,
        waves_per_simd: (workgroups * waves).div_ceil(target.simds()),
        fraction: f64::from(workgroups * waves) / f64::from(slots),
        limiters: fits.iter().filter(|fit| fit.1 == workgroups).map(|fit| fit.0).collect(),
        waves_per_workgroup: waves,
        allocated_vgprs,
        allocated_lds_bytes,
        simd_capacity: by_registers.min(machine.unit.wave_slots),
        workgroup_capacity: by_lds.min(by_barriers).min(slots),
    })
}

/// The most registers a thread may have if one workgroup of `threads` is to fit.
pub fn vgpr_budget(target: &Target, threads: u32) -> u32 {
    let waves_per_simd = threads.div_ceil(target.wave_size).div_ceil(target.simds()).max(1);
    let granule = target.vgpr_granule();
    (target.vgprs_per_simd() / waves_per_simd / granule * granule).min(target.machine.registers.max_vgprs)
}

/// Waves per SIMD at each register count from 1 to the most that a wave can address; 0 where nothing fits.
pub fn staircase(target: &Target, demand: Demand) -> Vec<u32> {
    (1..=target.machine.registers.max_vgprs)
        .map(|vgprs| occupancy(target, Demand { vgprs, ..demand }).map_or(0, |fit| fit.waves_per_simd))
        .collect()
}
