//! IR to a program: schedule, select, allocate registers, insert waits and assemble.

mod allocate;
mod assemble;
mod code;
mod control;
mod liveness;
mod pressure;
mod schedule;
mod select;
mod uniformity;
mod waits;

use super::ir::{Block, Kernel};
use super::optimise::hoist_invariants;
use crate::isa::Program;
use crate::machine::{Dependencies, Target};
use crate::{Result, msg};

/// How much speed to buy with registers.
#[derive(Clone, Copy)]
struct Effort {
    /// How many registers loads may fill before the first wait.
    load_window: u32,
    hoists: bool,
    /// Whether computed values may live in scalar registers.
    scalarises: bool,
}

/// Tried in order. Like LLVM, we give up overlap among a wave's loads when that lets more waves fit.
const EFFORTS: [Effort; 5] = [
    Effort { load_window: 32, hoists: true, scalarises: true },
    Effort { load_window: 8, hoists: true, scalarises: true },
    Effort { load_window: 1, hoists: false, scalarises: true },
    Effort { load_window: 8, hoists: true, scalarises: false },
    Effort { load_window: 1, hoists: false, scalarises: false },
];

pub fn generate(kernel: &Kernel, body: &Block, target: &Target, vgpr_budget: u32) -> Result<Program> {
    let machine = &target.machine;
    let waves = |program: &Program| {
        let allocated = program.vgprs.next_multiple_of(target.vgpr_granule());
        (target.vgprs_per_simd() / allocated).min(machine.unit.wave_slots)
    };
    let mut best: Option<Program> = None;
    let mut fewest_vgprs = None;
    for (position, effort) in EFFORTS.into_iter().enumerate() {
        // The later efforts are only for a kernel that would not fit otherwise.
        if best.as_ref().is_some_and(|best| position >= 2 || waves(best) == machine.unit.wave_slots) {
            break;
        }
        let program = attempt(kernel, body.clone(), target, effort);
        if machine.registers.max_sgprs.is_some_and(|most| program.sgprs > most) {
            continue;
        }
        if program.vgprs <= vgpr_budget {
            best = best.filter(|best| waves(best) >= waves(&program)).or(Some(program));
        } else if fewest_vgprs.is_none_or(|(fewest, _)| program.vgprs < fewest) {
            fewest_vgprs = Some((program.vgprs, program.bundles[program.peak].lead().span));
        }
    }
    best.ok_or_else(|| match fewest_vgprs {
        Some((vgprs, peak)) => msg!("too-many-vgprs", vgprs = vgprs, limit = vgpr_budget).at(peak),
        None => msg!("too-many-sgprs", limit = machine.registers.max_sgprs.unwrap_or(0)).into(),
    })
}

fn attempt(kernel: &Kernel, mut body: Block, target: &Target, effort: Effort) -> Program {
    if effort.hoists {
        hoist_invariants(kernel, &mut body);
    }
    schedule::cluster_loads(kernel, &mut body, effort.load_window);
    let mut code = select::select(kernel, &body, target, effort.scalarises);
    let allocation = allocate::allocate(&code);
    let pressure = pressure::measure(kernel, &code, &allocation);
    allocation.apply(&mut code);
    let waits = waits::find(&code, &target.machine);
    let mut program = assemble::assemble(kernel, &code, &waits, pressure, &allocation);
    if target.machine.issue.dependencies == Dependencies::StallCounts {
        control::assign_counters(&mut program.bundles, target.machine.issue.dependence_counters.unwrap_or(1));
        control::set_stalls(&mut program.bundles, target);
    }
    program
}
