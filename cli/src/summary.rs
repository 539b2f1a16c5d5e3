//! A run's totals for a reader.

use sim_core::report::Report;
use sim_core::text::Translator;

fn percent(fraction: f64) -> String {
    format!("{}%", (fraction * 100.0).round())
}

pub fn summary(report: &Report, translator: &Translator) -> String {
    let fit = &report.occupancy;
    let limiters =
        fit.limiters.iter().map(|limiter| translator.format(&limiter.name())).collect::<Vec<_>>().join(" and ");
    let mut rows = vec![
        ("Launch", format!("{} workgroups, {} waves of {}", report.workgroups, report.waves, report.wave_size)),
        ("Time", format!("{} cycles ({:.2} µs) on one unit", report.cycles, report.seconds * 1e6)),
        ("Instructions", format!("{}; SIMDs busy {}", report.wave_instructions, percent(report.simd_busy))),
        ("Registers", format!("{} VGPRs ({} allocated), {} SGPRs", report.vgprs, fit.allocated_vgprs, report.sgprs)),
        (
            "Occupancy",
            format!("{} waves per SIMD ({}), limited by {limiters}", fit.waves_per_simd, percent(fit.fraction)),
        ),
        ("Achieved", percent(report.achieved_occupancy)),
        ("Lane use", percent(report.lane_utilization)),
    ];
    if report.lds_bytes > 0 {
        let Report { lds_bytes, lds_accesses, lds_extra_passes, .. } = report;
        rows.push(("LDS", format!("{lds_bytes} bytes, {lds_accesses} accesses, {lds_extra_passes} extra passes")));
    }
    for (name, counts) in &report.levels {
        let rate = counts.hit_rate().map(percent);
        rows.extend(rate.map(|rate| (&**name, format!("{} hits, {} misses ({rate} hit)", counts.hits, counts.misses))));
    }
    rows.push(("DRAM", format!("{} bytes", report.dram_bytes)));
    for dump in &report.buffers {
        rows.push((&dump.name, dump.bits.iter().map(|bits| dump.element.format(*bits)).collect::<Vec<_>>().join(" ")));
    }
    let rows: String = rows.iter().map(|(name, value)| format!("  {name:<15} {value}\n")).collect();
    format!("{} on {}\n{rows}", report.kernel, report.machine)
}
