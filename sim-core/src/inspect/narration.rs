//! What just happened to the followed wave, and why.

use super::frame::{Activity, shift};
use crate::isa::{Manner, Operation, Signal, Traffic, When};
use crate::machine::Pairing;
use crate::sim::{Chip, Issue, Seat, State, Trip, Verb, Wave};
use crate::{Message, msg};

pub fn narrate(chip: &Chip, followed: u64) -> Message {
    let launch = &chip.launch;
    let job = msg!("say-job", wave = followed);
    let workgroup = launch.workgroup_of(followed);
    let Some((seat, wave)) = chip.find_wave(followed) else {
        return match chip.has_dispatched(followed) {
            _ if chip.is_finished() => msg!("say-all-done", contracts = launch.workgroups()),
            true => msg!("say-gone", job = job, running = chip.waves().count()),
            false if workgroup == chip.dispatched && chip.units.iter().any(|it| it.turning_over(chip.cycle) > 0) => {
                msg!("say-turnover", job = job, contract = workgroup, cycles = launch.target.machine.unit.turnover)
            }
            false => msg!("say-queued", job = job, contract = workgroup, ahead = workgroup - chip.dispatched),
        };
    };
    let scene = Scene { chip, seat, wave, job };
    match (wave.state(chip.cycle), wave.stall.awaited, &wave.last) {
        (State::Barrier, ..) => scene.at_barrier(),
        (State::Cluster | State::Registers | State::Asleep, ..) => scene.held(),
        (State::Memory | State::Lds, Some(trip), _) => scene.stalled(&trip),
        (state, _, Some(issue)) => match scene.served() {
            Some(other) if other != followed => {
                let id = if state == State::Ready { "say-waits-turn" } else { "say-needs-result" };
                msg!(id, line = scene.line(issue.pc), job = scene.job, wave = other)
            }
            _ => scene.issued(issue),
        },
        (_, _, None)
            if chip.cycle > wave.arrived
                && let Some(other) = scene.served() =>
        {
            msg!("say-waits-turn", line = scene.line(0), job = scene.job, wave = other)
        }
        (_, _, None) => msg!(
            "say-arrives",
            job = scene.job,
            contract = workgroup,
            squad = seat.simd,
            spots = wave.threads.count_ones(),
            tools = launch.occupancy.allocated_vgprs,
        ),
    }
}

struct Scene<'c> {
    chip: &'c Chip,
    seat: Seat,
    wave: &'c Wave,
    job: Message,
}

impl Scene<'_> {
    fn line(&self, pc: u32) -> u32 {
        self.chip.launch.program.bundles[pc as usize].lead().span.line
    }

    fn place(&self, trip: &Trip) -> Message {
        let level = self.chip.launch.target.machine.caches.get(usize::from(trip.answer.level));
        match level {
            _ if trip.traffic == Traffic::Lds && trip.is_from_peer => msg!("place-peer"),
            _ if trip.traffic == Traffic::Lds => {
                msg!("place-warehouse", vendor = format!("{:?}", self.chip.launch.target.machine.vendor))
            }
            Some(level) => msg!(format!("place-{}", level.building), name = &level.name),
            None => msg!("place-quarry"),
        }
    }

    /// The wave that the picture shows in the squad's hands.
    fn served(&self) -> Option<u64> {
        let simd = &self.chip.units[self.seat.unit].simds[self.seat.simd];
        Some(shift(&self.chip.launch.program, simd, self.chip.cycle, self.wave.id)?.wave)
    }

    /// What the squad does while the followed wave cannot go on.
    fn meanwhile(&self) -> Message {
        let simd = &self.chip.units[self.seat.unit].simds[self.seat.simd];
        match self.served() {
            Some(wave) => msg!("say-takes-other", wave = wave),
            None if simd.by_age.len() == 1 => msg!("say-idle-alone"),
            None => msg!("say-idle", jobs = simd.by_age.len()),
        }
    }

    fn at_barrier(self) -> Message {
        let workgroup = self.chip.units[self.seat.unit].workgroups[self.wave.group].as_ref();
        match workgroup.filter(|_| self.wave.stall.until == u64::MAX) {
            Some(group) => {
                let meanwhile = self.meanwhile();
                msg!("say-at-barrier", job = self.job, here = group.at_barrier, all = group.running, then = meanwhile)
            }
            None => msg!("say-barrier-opens", job = self.job),
        }
    }

    fn held(self) -> Message {
        let (launch, Wave { stall, errands, .. }) = (&self.chip.launch, self.wave);
        let is_over = stall.until == self.chip.cycle + 1;
        let cluster = self.chip.clusters.get(&launch.cluster_of(launch.workgroup_of(self.wave.id)));
        let mut message = match (stall.reason, cluster) {
            (State::Registers, _) if is_over => msg!("say-rack-frees", held = errands.held_vgprs),
            (State::Registers, _) => msg!("say-rack-full", held = errands.held_vgprs, wanted = errands.wanted_vgprs),
            (State::Asleep, _) => msg!(if is_over { "say-wakes" } else { "say-asleep" }),
            (_, Some(it)) if stall.until == u64::MAX => msg!("say-at-cluster", here = it.arrived, all = it.running),
            _ => msg!("say-cluster-opens", left = stall.until - self.chip.cycle),
        };
        message.args.extend(msg!("", then = self.meanwhile(), job = self.job).args);
        message
    }

    fn signalled(&self, signal: Signal, issue: &Issue) -> Message {
        let errands = &self.wave.errands;
        match signal {
            Signal::Await(_) | Signal::AwaitBatches => self.waited(issue),
            Signal::Resize if errands.held_vgprs == errands.wanted_vgprs => {
                msg!("say-resize", held = errands.held_vgprs)
            }
            Signal::Resize => msg!("say-asks-rack", wanted = errands.wanted_vgprs),
            Signal::ClusterArrive => msg!("say-cluster-arrive"),
            Signal::ClusterWait => msg!("say-cluster-wait"),
            Signal::Sleep => {
                msg!(if self.wave.stall.reason == State::Asleep { "say-sleeps" } else { "say-stays-awake" })
            }
            Signal::HighBits => msg!("say-high-bits"),
            Signal::Tile | Signal::Sharers | Signal::Commit => msg!("say-paperwork"),
        }
    }

    fn waited(&self, issue: &Issue) -> Message {
        match issue.after.awaited {
            Some(trip) => msg!("say-delivered", place = self.place(&trip), waited = issue.cycle - issue.after.from),
            None => msg!("say-already-here"),
        }
    }

    fn stalled(self, trip: &Trip) -> Message {
        let (place, meanwhile, left) = (self.place(trip), self.meanwhile(), trip.answer.done - self.chip.cycle);
        let id = match trip.verb {
            Verb::Store => "say-waits-store",
            _ if trip.answer.was_on_its_way => "say-waits-shared",
            _ => "say-waits-load",
        };
        msg!(id, job = self.job, place = place, left = left, then = meanwhile)
    }

    fn issued(self, issue: &Issue) -> Message {
        let launch = &self.chip.launch;
        let (operation, line) = (&launch.program.bundles[issue.pc as usize].lead().operation, self.line(issue.pc));
        let (before, after) = (issue.mask.count_ones(), self.wave.registers.exec.count_ones());
        let mut message = match (operation, issue.trip) {
            (_, Some(trip)) => self.access(&trip),
            (Operation::Split { .. }, _) if after == 0 => msg!("say-split-none"),
            (Operation::Split { .. }, _) if after == before => msg!("say-split-all"),
            (Operation::Split { .. }, _) => msg!("say-split", stay = after, sit = before - after),
            (Operation::Swap { .. }, _) if after == 0 => msg!("say-swap-none"),
            (Operation::Swap { .. }, _) if before == 0 => msg!("say-swap-all"),
            (Operation::Swap { .. }, _) => msg!("say-swap", stand = after, sit = before),
            (Operation::Leave { .. }, _) if after == before => msg!("say-leave-none"),
            (Operation::Leave { .. }, _) if after == 0 => msg!("say-leave-all"),
            (Operation::Leave { .. }, _) => msg!("say-leave", sit = before - after, stay = after),
            (Operation::Rejoin { .. }, _) if after == before => msg!("say-rejoin-none"),
            (Operation::Rejoin { .. }, _) => msg!("say-rejoin", back = after - before, all = after),
            (Operation::Branch { target, .. }, _) if issue.jumped && *target <= issue.pc => msg!("say-repeat"),
            (Operation::Branch { when: When::NoLanes, .. }, _) if issue.jumped => msg!("say-skip"),
            (Operation::Branch { when: When::NoLanes, .. }, _) => msg!("say-no-skip"),
            (Operation::Branch { .. }, _) => msg!("say-branch"),
            (Operation::Wait { .. }, _) => self.waited(issue),
            (Operation::Signal(signal, _), _) => self.signalled(*signal, issue),
            (Operation::Matrix { product, .. }, _) if let Some(tiling) = launch.target.tiling(product) => {
                let id = if launch.target.is_beside_alus(operation) { "say-matrix" } else { "say-matrix-on-alus" };
                let [m, n, k] = product.shape.map(u32::from);
                msg!(id, m = m, n = n, k = k, products = product.flops() / 2, cycles = tiling.cycles)
            }
            (Operation::Barrier(_), _) if self.wave.stall.until == u64::MAX => msg!("say-reaches-barrier"),
            (Operation::Barrier(_), _) => msg!("say-last-at-barrier"),
            (Operation::Across { .. }, _) => msg!("say-across"),
            (Operation::Print { .. }, _) => msg!("say-print"),
            (Operation::End, _) => msg!("say-ends"),
            _ => self.computes(operation, issue),
        };
        message.args.extend(msg!("", job = self.job, line = line).args);
        message
    }

    fn access(&self, trip: &Trip) -> Message {
        let id = match (trip.traffic, trip.verb) {
            (_, Verb::Atomic) => "say-atomic",
            (Traffic::Lds, Verb::Load) => "say-lds-load",
            (Traffic::Lds, _) => "say-lds-store",
            (_, verb) if trip.manner == Manner::WholeLine => {
                if verb == Verb::Load {
                    "say-line-load"
                } else {
                    "say-line-store"
                }
            }
            (Traffic::GlobalStore, _) => "say-store",
            _ if trip.manner == Manner::Multicast => {
                if trip.is_from_peer {
                    "say-multicast-joins"
                } else {
                    "say-multicast"
                }
            }
            _ if trip.manner == Manner::Monitor => "say-monitor",
            (Traffic::Async, _) => "say-async",
            (Traffic::Tensor, _) => "say-tensor",
            (Traffic::Prefetch, _) => "say-prefetch",
            _ if trip.answer.was_on_its_way => "say-load-shared",
            (Traffic::ScalarLoad, _) => "say-scalar-load",
            (Traffic::GlobalLoad, _) => "say-load",
        };
        let (place, cycles) = (self.place(trip), trip.answer.done - trip.issued);
        msg!(id, place = place, cycles = cycles, pieces = u32::from(trip.pieces), remark = self.remark(trip))
    }

    /// What made an access dear, if anything did.
    fn remark(&self, trip: &Trip) -> Message {
        let [passes, extra, used, moved] = [trip.passes, trip.extra_passes, trip.used, trip.moved].map(u32::from);
        let machine = &self.chip.launch.target.machine;
        match trip.traffic {
            Traffic::Lds if extra > 0 => msg!("remark-conflict", passes = passes, fewest = passes - extra),
            Traffic::GlobalLoad | Traffic::GlobalStore if used * 2 <= moved && trip.pieces > 1 => {
                msg!("remark-waste", used = used, moved = moved)
            }
            Traffic::Lds => msg!("remark-none"),
            _ if trip.answer.queued * 4 > machine.latency(trip.answer.level.into()) => {
                msg!(
                    "remark-queue",
                    cycles = trip.answer.queued,
                    name = machine.level_name(trip.answer.queued_at.into())
                )
            }
            _ => msg!("remark-none"),
        }
    }

    fn computes(&self, operation: &Operation, issue: &Issue) -> Message {
        let work = match Activity::of(operation) {
            Activity::Scalar => return msg!("say-scalar"),
            Activity::Integer => msg!("work-integer"),
            Activity::Float => msg!("work-float"),
            _ => msg!("work-compare"),
        };
        let (target, ops) = (&self.chip.launch.target, self.chip.launch.program.bundles[issue.pc as usize].slots.len());
        match operation {
            _ if target.machine.features.vliw.is_some() && matches!(operation, Operation::Alu { .. }) => {
                return msg!("say-bundle", ops = ops, slots = target.machine.slots());
            }
            _ if ops > 1 => {
                return msg!(if target.pairing() == Some(Pairing::Packed) { "say-packed" } else { "say-pair" });
            }
            Operation::Alu { op, .. } if target.is_single_pass(*op) && self.wave.registers.active_rows() > 1 => {
                return msg!("say-single-pass", work = work);
            }
            _ => {}
        }
        let (active, size) = (issue.mask.count_ones(), self.chip.launch.target.wave_size);
        let id = match self.chip.launch.target.passes() {
            1 if active == size => "say-work-all",
            1 => "say-work-some",
            _ if self.chip.launch.target.issues_by_halves() && self.wave.registers.active_rows() == 1 => {
                "say-work-one-pass"
            }
            _ => "say-work-passes",
        };
        msg!(
            id,
            passes = self.chip.launch.target.passes(),
            work = work,
            active = active,
            size = size,
            idle = size - active
        )
    }
}
