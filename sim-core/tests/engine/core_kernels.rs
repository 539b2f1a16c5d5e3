use std::path::{Path, PathBuf};

use serde_json::Value;
use sim_core::machine::{Machine, Target};
use sim_core::occupancy::{Demand, occupancy};

use crate::{dumped, run};

fn kernels(folder: &str, count: usize) -> Vec<(PathBuf, String)> {
    let entries = std::fs::read_dir(format!("{}/../tests/kernels/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path()).filter(|path| path.extension().unwrap() == "cu");
    let kernels: Vec<_> = paths.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect();
    assert_eq!(kernels.len(), count);
    kernels
}

pub fn core_kernels() -> Vec<(PathBuf, String)> {
    kernels("core", 8)
}

fn expected(path: &Path, buffer: &str) -> Vec<f64> {
    let json: Value = serde_json::from_slice(&std::fs::read(path.with_extension("json")).unwrap()).unwrap();
    serde_json::from_value(json["buffers"][buffer].clone()).unwrap()
}

#[test]
fn the_language_means_what_it_means_to_a_cpu_compiler() {
    for (path, source) in kernels("language", 5) {
        for wave in ["--wave 32", "--wave 64"] {
            let (report, expected) = (run(&source, wave), expected(&path, "out"));
            // A fused multiply-add rounds once where the CPU rounded twice.
            let tolerance = if report.buffers[0].element.is_float() { 1e-4 } else { 0.0 };
            assert_eq!((dumped(&report).len(), &report.findings[..]), (expected.len(), &[][..]));
            for (at, (found, wanted)) in dumped(&report).into_iter().zip(expected).enumerate() {
                assert!(
                    (found - wanted).abs() <= tolerance * wanted.abs().max(1.0),
                    "{path:?}[{at}]: {found} for {wanted}"
                );
            }
        }
    }
}

#[test]
fn every_core_kernel_gives_its_buffers_in_every_mode() {
    for (path, source) in core_kernels() {
        for flags in ["--wave 32", "--wave 64", "--wave 32 --cu-mode", "--wave 64 --cu-mode --vgprs 256"] {
            let report = run(&source, flags);
            assert_eq!(dumped(&report), expected(&path, &report.buffers[0].name), "{path:?} {flags}");
            assert_eq!(report.findings, []);
        }
    }
}

#[test]
fn occupancy_matches_the_reference_table() {
    let rows: Vec<&str> = include_str!("../../../tests/occupancy/rdna3.csv").lines().skip(1).collect();
    assert_eq!(rows.len(), 160);
    for row in rows {
        let cells: Vec<u32> = row.split(',').skip(1).map(|cell| cell.parse().unwrap()).collect();
        let [wave, cu_mode, threads, vgprs, _, lds_bytes, workgroups] = cells[..] else { panic!("{row}") };
        let target = Target::new(Machine::named("rdna3").unwrap(), Some(wave), cu_mode == 1).unwrap();
        let fit = occupancy(&target, Demand { threads, vgprs, lds_bytes });
        assert_eq!(fit.map_or(0, |fit| fit.workgroups_per_unit), workgroups, "{row}");
    }
}
