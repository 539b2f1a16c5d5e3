use std::path::PathBuf;

use serde_json::Value;
use sim_core::machine::{Machine, Target};
use sim_core::occupancy::{Demand, occupancy};

use crate::{dumped, run};

pub fn core_kernels() -> Vec<(PathBuf, String)> {
    let entries = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/kernels/core")).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path()).filter(|path| path.extension().unwrap() == "cu");
    let kernels: Vec<_> = paths.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect();
    assert_eq!(kernels.len(), 8);
    kernels
}

#[test]
fn every_core_kernel_gives_its_buffers_in_every_mode() {
    for (path, source) in core_kernels() {
        let expected: Value = serde_json::from_slice(&std::fs::read(path.with_extension("json")).unwrap()).unwrap();
        for flags in ["--wave 32", "--wave 64", "--wave 32 --cu-mode", "--wave 64 --cu-mode --vgprs 256"] {
            let report = run(&source, flags);
            let values: Vec<f64> =
                serde_json::from_value(expected["buffers"][&report.buffers[0].name].clone()).unwrap();
            assert_eq!(dumped(&report), values, "{path:?} {flags}");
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
