//! The totals of a finished run, and the JSON that `waveyard run` prints.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Error;
use crate::isa::{Number, Scalar};
use crate::occupancy::Occupancy;
use crate::sim::{Chip, Finding, LevelCounts};
use crate::text::Translator;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub machine: String,
    pub kernel: String,
    pub wave_size: u32,
    pub workgroups: u64,
    pub waves: u64,
    pub cycles: u64,
    pub seconds: f64,
    pub wave_instructions: u64,
    /// The kernel's own count, and the count that occupancy was worked out from.
    pub vgprs: u32,
    pub reserved_vgprs: u32,
    pub sgprs: u32,
    pub lds_bytes: u32,
    pub occupancy: Occupancy,
    /// Filled wave slots over all slots, averaged over the run.
    pub achieved_occupancy: f64,
    pub lane_utilization: f64,
    /// The share of cycles in which a SIMD issued, over the SIMDs that had a wave.
    pub simd_busy: f64,
    pub used_simds: u32,
    pub simd_lanes: u32,
    pub lds_accesses: u64,
    pub lds_extra_passes: u64,
    pub levels: Vec<(String, LevelCounts)>,
    pub dram_bytes: u64,
    pub findings: Vec<Finding>,
    pub buffers: Vec<Dump>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dump {
    pub name: String,
    pub element: Scalar,
    pub bits: Vec<u64>,
}

fn ratio(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

impl LevelCounts {
    pub fn hit_rate(&self) -> Option<f64> {
        ratio(self.hits, self.hits + self.misses)
    }
}

impl Report {
    pub fn of(chip: &Chip) -> Report {
        let (launch, totals) = (&chip.launch, &chip.totals);
        let (target, machine) = (&launch.target, &launch.target.machine);
        let simds = || chip.units.iter().flat_map(|unit| &unit.simds);
        let slots = simds().map(|simd| simd.slots.len() as u64).sum::<u64>();
        let used_simds = simds().filter(|simd| simd.busy_cycles > 0).count() as u64;
        let dump = |&position: &usize| {
            let buffer = &launch.buffers[position];
            Dump { name: buffer.name.clone(), element: buffer.element, bits: chip.contents(position).collect() }
        };
        Report {
            machine: machine.id.clone(),
            kernel: launch.program.kernel.clone(),
            wave_size: target.wave_size,
            workgroups: launch.workgroups(),
            waves: launch.waves(),
            cycles: chip.cycle,
            seconds: chip.cycle as f64 / (f64::from(machine.clock_mhz) * 1e6),
            wave_instructions: totals.wave_instructions,
            vgprs: launch.program.vgprs,
            reserved_vgprs: launch.demand.vgprs,
            sgprs: if machine.issue.has_scalar_unit { launch.program.sgprs } else { 0 },
            lds_bytes: launch.demand.lds_bytes,
            occupancy: launch.occupancy.clone(),
            achieved_occupancy: ratio(totals.wave_cycles, chip.cycle * slots).unwrap_or(0.0),
            lane_utilization: ratio(totals.active_lanes, totals.vector_instructions * u64::from(target.wave_size))
                .unwrap_or(1.0),
            simd_busy: ratio(simds().map(|simd| simd.busy_cycles).sum(), chip.cycle * used_simds).unwrap_or(0.0),
            used_simds: used_simds as u32,
            simd_lanes: machine.unit.lanes,
            lds_accesses: totals.lds_accesses,
            lds_extra_passes: totals.lds_extra_passes,
            levels: machine.caches.iter().map(|level| level.name.clone()).zip(chip.caches.counts.clone()).collect(),
            dram_bytes: chip.caches.dram_bytes,
            findings: chip.findings().to_vec(),
            buffers: launch.dumps.iter().map(dump).collect(),
        }
    }

    pub fn to_json(&self, translator: &Translator) -> Value {
        let fit = &self.occupancy;
        let level = |(name, it): &(String, LevelCounts)| json!({"name": name, "hits": it.hits, "misses": it.misses});
        let finding = |finding: &Finding| {
            let Finding { kind, span, message } = finding;
            json!({"kind": kind, "line": span.line, "column": span.column, "message": translator.format(message)})
        };
        let buffer =
            |dump: &Dump| (dump.name.clone(), dump.bits.iter().map(|bits| number(dump.element, *bits)).collect());
        json!({
            "machine": self.machine,
            "kernel": self.kernel,
            "wave_size": self.wave_size,
            "workgroups": self.workgroups,
            "waves": self.waves,
            "cycles": self.cycles,
            "seconds": self.seconds,
            "wave_instructions": self.wave_instructions,
            "vgprs": self.vgprs,
            "allocated_vgprs": fit.allocated_vgprs,
            "sgprs": self.sgprs,
            "lds_bytes": self.lds_bytes,
            "occupancy": fit.to_json(),
            "achieved_occupancy": self.achieved_occupancy,
            "lane_utilization": self.lane_utilization,
            "simd_busy": self.simd_busy,
            "lds": {"accesses": self.lds_accesses, "extra_passes": self.lds_extra_passes},
            "memory": {"levels": self.levels.iter().map(level).collect::<Value>(), "dram_bytes": self.dram_bytes},
            "findings": self.findings.iter().map(finding).collect::<Value>(),
            "warnings": [],
            "buffers": self.buffers.iter().map(buffer).collect::<serde_json::Map<String, Value>>(),
        })
    }
}

/// JSON has no infinity or NaN, so those become the strings `inf`, `-inf` and `NaN`.
fn number(element: Scalar, bits: u64) -> Value {
    match element.decode(bits) {
        Number::Integer(integer) => i64::try_from(integer).map_or_else(|_| bits.into(), Value::from),
        Number::Real(real) if real.is_finite() => real.into(),
        Number::Real(_) => element.format(bits).into(),
    }
}

impl Error {
    pub fn to_json(&self, translator: &Translator) -> Value {
        let message = translator.format(&self.message);
        match self.span {
            Some(span) => json!({"errors": [{"message": message, "line": span.line, "column": span.column}]}),
            None => json!({"errors": [{"message": message}]}),
        }
    }
}
