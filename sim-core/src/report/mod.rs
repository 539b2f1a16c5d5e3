//! The totals of a finished run.

mod diagnosis;
mod json;
mod load;
mod mechanisms;
mod profile;
mod warnings;

use serde::{Deserialize, Serialize};

pub use self::diagnosis::{Diagnosis, Limit};
use self::load::Load;
pub use self::mechanisms::Mechanisms;
pub use self::profile::Profile;
use crate::isa::{Item, Operation, Scalar};
use crate::launch::{Buffer, Launch};
use crate::machine::Scope;
use crate::occupancy::Occupancy;
use crate::sim::{Chip, Finding, LevelCounts, Vacancy, Warning};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub machine: String,
    pub kernel: String,
    pub wave_size: u32,
    pub block: [u32; 3],
    pub units: u32,
    /// What was really run, if the figures are an estimate.
    pub sample: Option<SampleReport>,
    pub workgroups: u64,
    pub waves: u64,
    pub cycles: u64,
    pub seconds: f64,
    pub wave_instructions: u64,
    /// The kernel's own count, and the count that occupancy was worked out from.
    pub vgprs: u32,
    pub reserved_vgprs: u32,
    pub spilled_vgprs: u32,
    /// For each thread.
    pub scratch_bytes: u32,
    pub sgprs: u32,
    pub lds_bytes: u32,
    pub occupancy: Occupancy,
    /// Filled wave slots over all slots, averaged over the run, and the causes of the rest of `occupancy.fraction`.
    pub achieved_occupancy: f64,
    pub occupancy_gap: Vacancy<f64>,
    pub lane_utilization: f64,
    /// The share of cycles in which a SIMD issued, over the SIMDs that had a wave.
    pub simd_busy: f64,
    pub used_simds: u32,
    pub simd_lanes: u32,
    pub lds_accesses: u64,
    pub lds_extra_passes: u64,
    pub lds_busy: f64,
    pub levels: Vec<LevelReport>,
    pub dram_bytes: u64,
    pub dram_busy: f64,
    /// The distinct bytes that each vector access asked for, and the bytes of the lines or sectors that hold them.
    pub bytes_used: u64,
    pub bytes_moved: u64,
    /// The mean time of a load from global memory, queues included.
    pub load_cycles: Option<f64>,
    pub roofline: Roofline,
    pub mechanisms: Mechanisms,
    pub diagnosis: Diagnosis,
    pub findings: Vec<Finding>,
    pub warnings: Vec<Warning>,
    /// What the kernel printed.
    pub output: String,
    pub buffers: Vec<Dump>,
    /// Every buffer, as it was before the first launch.
    pub inputs: Vec<Buffer>,
    /// The parts of a sequence's report.
    pub launches: Vec<Report>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LevelReport {
    pub name: String,
    pub counts: LevelCounts,
    /// What it delivered or took in, and the share of its bandwidth that this used.
    pub bytes: u64,
    pub busy: f64,
}

/// The peaks are those of the units that ran, with their share of DRAM. A kernel that uses matrix units gets theirs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roofline {
    pub flops: u64,
    pub peak_flops_per_second: f64,
    pub peak_bytes_per_second: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SampleReport {
    pub units: u32,
    pub workgroups: u64,
    /// The share of those workgroups' instructions that was not jumped over.
    pub loop_share: f64,
    /// All that the estimate simulated.
    #[serde(rename = "wave_instructions")]
    pub instructions: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dump {
    pub name: String,
    pub item: Item,
    pub bits: Vec<u64>,
}

impl Dump {
    pub fn numbers(&self) -> impl Iterator<Item = (Scalar, u64)> {
        (0..).zip(&self.bits).map(|(index, bits)| (self.item.scalar(index), *bits))
    }
}

fn ratio(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

fn hertz(launch: &Launch) -> f64 {
    f64::from(launch.target.machine.clock_mhz) * 1e6
}

impl Roofline {
    fn of(launch: &Launch, flops: u64) -> Roofline {
        let (target, machine) = (&launch.target, &launch.target.machine);
        let lanes = f64::from(launch.units * target.simds() * machine.unit.wave_sizes[0]);
        let in_alus = lanes * f64::from(machine.slots()) / f64::from(machine.timing.simple.interval);
        let rates = launch.program.operations().filter_map(|operation| match operation {
            Operation::Matrix { product, .. } => Some(machine.features.matrix.as_ref()?.rate(product)),
            _ => None,
        });
        let in_matrix_units = rates.reduce(f64::max).map(|rate| rate * f64::from(launch.units * target.simds()));
        Roofline {
            flops,
            peak_flops_per_second: 2.0 * in_matrix_units.unwrap_or(in_alus) * hertz(launch),
            peak_bytes_per_second: machine.dram_bytes_per_cycle() * launch.bandwidth_share() * hertz(launch),
        }
    }
}

impl Report {
    pub fn of(chip: &Chip, profile: &Profile) -> Report {
        let (launch, totals, load) = (&chip.launch, &chip.totals, Load::of(chip));
        let (target, machine) = (&launch.target, &launch.target.machine);
        let simds = || chip.units.iter().flat_map(|unit| &unit.simds);
        let of_slots =
            |cycles| ratio(cycles, chip.cycle * simds().map(|it| it.slots.len() as u64).sum::<u64>()).unwrap_or(0.0);
        let used_simds = simds().filter(|simd| simd.busy_cycles > 0).count() as u64;
        let dump = |&position: &usize| {
            let buffer = &launch.buffers[position];
            Dump { name: buffer.name.clone(), item: buffer.item.clone(), bits: chip.contents(position).collect() }
        };
        let levels = machine.caches.iter().zip(&chip.supply.levels).zip(&load.levels).map(|((spec, level), &busy)| {
            let carried = level.copies.iter().map(|copy| copy.channel.bytes).sum::<f64>() as u64;
            let bytes = if spec.scope == Scope::Cu && spec.bytes > 0 { totals.bytes_used } else { carried };
            LevelReport { name: spec.name.clone(), counts: level.counts, bytes, busy }
        });
        Report {
            machine: machine.id.clone(),
            kernel: launch.program.kernel.clone(),
            wave_size: target.wave_size,
            block: launch.block,
            units: launch.units,
            sample: None,
            workgroups: launch.workgroups(),
            waves: launch.waves(),
            cycles: chip.cycle,
            seconds: chip.cycle as f64 / hertz(launch),
            wave_instructions: totals.wave_instructions,
            vgprs: launch.program.vgprs,
            reserved_vgprs: launch.demand.vgprs,
            spilled_vgprs: launch.program.spilled_vgprs,
            scratch_bytes: launch.program.scratch_bytes,
            sgprs: if machine.issue.has_scalar_unit { launch.program.sgprs } else { 0 },
            lds_bytes: launch.demand.lds_bytes,
            occupancy: launch.occupancy.clone(),
            achieved_occupancy: of_slots(totals.wave_cycles),
            occupancy_gap: totals.vacancy.map(of_slots),
            lane_utilization: ratio(totals.active_lanes, totals.vector_instructions * u64::from(target.wave_size))
                .unwrap_or(1.0),
            simd_busy: ratio(simds().map(|simd| simd.busy_cycles).sum(), chip.cycle * used_simds).unwrap_or(0.0),
            used_simds: used_simds as u32,
            simd_lanes: machine.unit.lanes,
            lds_accesses: totals.lds_accesses,
            lds_extra_passes: totals.lds_extra_passes,
            lds_busy: load.lds,
            levels: levels.collect(),
            dram_bytes: chip.supply.dram.bytes as u64,
            dram_busy: load.levels[machine.caches.len()],
            bytes_used: totals.bytes_used,
            bytes_moved: totals.bytes_moved,
            load_cycles: ratio(totals.load_cycles, totals.loads),
            roofline: Roofline::of(launch, totals.flops),
            mechanisms: Mechanisms::of(chip),
            diagnosis: Diagnosis::of(chip, profile, &load),
            findings: chip.checks.findings().to_vec(),
            warnings: warnings::warnings(chip),
            output: chip.output.text().to_owned(),
            buffers: launch.dumps.iter().map(dump).collect(),
            inputs: launch.buffers.clone(),
            launches: Vec::new(),
        }
    }

    /// The figures that add up over launches, and grow with the work.
    fn counts(&mut self) -> impl Iterator<Item = &mut u64> {
        let levels = self.levels.iter_mut().flat_map(|LevelReport { counts, bytes, .. }| {
            [&mut counts.hits, &mut counts.misses, &mut counts.merged, bytes]
        });
        levels.chain(self.mechanisms.uses.counts()).chain([
            &mut self.workgroups,
            &mut self.waves,
            &mut self.cycles,
            &mut self.wave_instructions,
            &mut self.lds_accesses,
            &mut self.lds_extra_passes,
            &mut self.dram_bytes,
            &mut self.bytes_used,
            &mut self.bytes_moved,
            &mut self.roofline.flops,
        ])
    }

    /// A sample's report as an estimate for the `whole` launch, which does `factor` times the work.
    pub(crate) fn extrapolated(mut self, whole: &Launch, sample: SampleReport, cycles: u64, factor: f64) -> Report {
        self.counts().for_each(|count| *count = (*count as f64 * factor).round() as u64);
        // Units that the grid does not reach were not in the sample.
        let reached = whole.grid_size().min(whole.units.into()) as f64;
        let filled = if sample.units < whole.units { reached / f64::from(whole.units) } else { 1.0 };
        let mut occupancy_gap = self.occupancy_gap.map(|share| share * filled);
        occupancy_gap.too_few_workgroups += self.occupancy.fraction * (1.0 - filled);
        Report {
            units: whole.units,
            sample: Some(sample),
            workgroups: whole.workgroups(),
            waves: whole.waves(),
            cycles,
            seconds: cycles as f64 / hertz(whole),
            achieved_occupancy: self.achieved_occupancy * filled,
            occupancy_gap,
            used_simds: (f64::from(self.used_simds * whole.units) / f64::from(sample.units) * filled).round() as u32,
            roofline: Roofline::of(whole, self.roofline.flops),
            ..self
        }
    }

    /// Counts and times are the sums over the launches. The rest describes the last.
    pub fn of_sequence(mut launches: Vec<Report>) -> Report {
        let mut whole = launches.pop().expect("a file has a launch");
        if launches.is_empty() {
            return whole;
        }
        let last = Report { buffers: Vec::new(), ..whole.clone() };
        for earlier in launches.iter_mut().rev() {
            whole.counts().zip(earlier.counts()).for_each(|(sum, count)| *sum += *count);
            whole.seconds += earlier.seconds;
            let is_new = |finding: &&Finding| !whole.findings.iter().any(|later| later.is_repeat_of(finding));
            whole.findings = [earlier.findings.iter().filter(is_new).cloned().collect(), whole.findings].concat();
            whole.output.insert_str(0, &earlier.output);
            let new: Vec<_> = earlier.warnings.iter().filter(|it| !whole.warnings.contains(it)).cloned().collect();
            whole.warnings.splice(..0, new);
        }
        launches.push(last);
        Report { launches, ..whole }
    }

    /// None if nothing went to DRAM.
    pub fn flops_per_byte(&self) -> Option<f64> {
        ratio(self.roofline.flops, self.dram_bytes)
    }

    pub fn flops_per_second(&self) -> f64 {
        self.roofline.flops as f64 / self.seconds
    }
}
