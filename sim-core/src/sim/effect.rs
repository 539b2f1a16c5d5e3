//! What an access does to memory and to registers when it completes.

use super::checks::{Step, Unchanged};
use super::memory::{read_bytes, write_bytes};
use super::pattern::Pattern;
use super::registers::{MAX_LANES, lanes};
use super::request::{Request, Verb, halves};
use super::{Chip, Seat};
use crate::isa::{File, Manner, Reg, Traffic};
use crate::launch::Launch;

impl Chip {
    /// A load from the workgroup's own LDS, which is the commonest access.
    fn load_from_lds(&mut self, seat: Seat, pattern: &Pattern, dst: Reg) {
        let (wave, workgroup) = self.units[seat.unit].wave_and_workgroup(seat);
        let words = workgroup.lds.as_chunks::<4>().0;
        for (word, index) in dst.indices().enumerate() {
            let read = |lane: usize| u32::from_le_bytes(words[pattern.addresses[lane] as usize / 4 + word]);
            wave.registers.fill(index, pattern.mask, read);
        }
    }

    /// Reads a word of the LDS or the buffer that one lane of a request reaches, and then writes what `change` gives.
    #[inline]
    fn exchange(
        &mut self,
        launch: &Launch,
        seat: Seat,
        request: &Request,
        (lane, offset): (usize, u64),
        change: impl FnOnce(u64) -> Option<u64>,
    ) -> u64 {
        let (address, bytes) = (request.pattern.addresses[lane] + offset, request.pattern.bytes.min(8));
        if request.trip.traffic != Traffic::Lds {
            let old =
                if request.trip.verb == Verb::Store { 0 } else { self.memory.read(&launch.buffers, address, bytes) };
            change(old).into_iter().for_each(|new| self.memory.write(&launch.buffers, address, bytes, new));
            return old;
        }
        let workgroup = match &request.peers {
            Some(peers) => {
                let cluster = self.cluster_number(launch, seat);
                let place = &mut self.units[usize::from(peers[lane].unit)].workgroups[usize::from(peers[lane].group)];
                place.as_mut().filter(|workgroup| launch.cluster_of(workgroup.id) == cluster)
            }
            None => Some(self.units[seat.unit].wave_and_workgroup(seat).1),
        };
        let old = workgroup.as_ref().map_or(0, |workgroup| read_bytes(&workgroup.lds, address as usize, bytes));
        change(old)
            .zip(workgroup)
            .into_iter()
            .for_each(|(new, it)| write_bytes(&mut it.lds, address as usize, bytes, new));
        old
    }

    /// Moves the data of any access, and says whether an atomic changed memory.
    fn transfer(&mut self, launch: &Launch, seat: Seat, request: &Request) -> bool {
        let Request { trip, pattern, dst, atomic, values, .. } = request;
        let (mut values, mut targets) = (values.iter(), dst.iter().copied().flat_map(halves));
        let mut has_changed = false;
        for offset in (0..u64::from(pattern.bytes)).step_by(8) {
            let mut words = [0; MAX_LANES];
            if trip.verb == Verb::Load && trip.traffic != Traffic::Lds {
                let mut read = |at: u64| self.memory.read(&launch.buffers, at + offset, pattern.bytes.min(8));
                lanes(pattern.valid).for_each(|lane| words[lane] = read(pattern.addresses[lane]));
            } else if (trip.traffic, trip.verb) == (Traffic::Lds, Verb::Store) && request.peers.is_none() {
                let lds = &mut self.units[seat.unit].wave_and_workgroup(seat).1.lds;
                for (lane, value) in lanes(pattern.valid).zip(&mut values) {
                    write_bytes(lds, (pattern.addresses[lane] + offset) as usize, pattern.bytes.min(8), *value);
                }
            } else {
                for lane in lanes(pattern.valid) {
                    let mut ignored = None;
                    words[lane] = self.exchange(launch, seat, request, (lane, offset), |old| {
                        let value = *values.next()?;
                        let expected = || values.as_slice().get(pattern.valid.count_ones() as usize - 1).copied();
                        let new = atomic.map_or(value, |op| op.apply([value, old, expected().unwrap_or(0)]));
                        has_changed |= new != old;
                        ignored = (new == old).then_some(value);
                        Some(new)
                    });
                    if let Some((op, operand)) = atomic.zip(ignored) {
                        let address = pattern.addresses[lane];
                        self.checks
                            .unchanged(launch, Unchanged { op, pc: trip.pc, address, total: words[lane], operand });
                    }
                }
            }
            if let Some((target, _)) = targets.next() {
                self.units[seat.unit].wave_mut(seat).registers.write_lanes(target, pattern.mask, &words);
            }
            if let Some(landing) = &request.landing {
                for lane in lanes(landing.pattern.valid) {
                    self.exchange(launch, seat, landing, (lane, offset), |_| Some(words[lane]));
                }
            }
        }
        has_changed
    }

    /// Carries out the oldest access in one of a wave's queues.
    pub(super) fn complete(&mut self, launch: &Launch, seat: Seat, queue: usize) {
        let request = self.units[seat.unit].wave_mut(seat).pending[queue].pop_front().expect("an unfinished access");
        let Request { trip, pattern, dst, peers, .. } = &*request;
        let is_plain = (trip.traffic, trip.verb) == (Traffic::Lds, Verb::Load)
            && peers.is_none()
            && pattern.bytes >= 4
            && pattern.valid == pattern.mask;
        let has_changed = match dst.filter(|dst| is_plain && dst.file == File::Vector) {
            Some(dst) => {
                self.load_from_lds(seat, pattern, dst);
                false
            }
            None => self.transfer(launch, seat, &request),
        };
        let is_flag = launch.decoded[trip.pc as usize].is_flag;
        if is_flag {
            let (wave, order) = (self.units[seat.unit].wave(seat), self.totals.wave_instructions);
            self.checks.flag(Step { launch, seat, wave, cycle: self.cycle, order }, &request);
        }
        let is_futile = trip.verb != Verb::Store && !has_changed && is_flag;
        let wave = self.units[seat.unit].wave_mut(seat);
        if let (Some(variables), Some(dst)) = (&mut wave.variables, dst) {
            variables.deliver(*dst, &wave.registers);
        }
        if trip.traffic != Traffic::Lds {
            self.heat.iter_mut().for_each(|heat| heat.add(pattern, trip.verb));
            match trip.verb {
                Verb::Load if trip.manner == Manner::Monitor => self.watch(seat, pattern),
                Verb::Load => {}
                _ => self.tell_of_write(launch, pattern),
            }
        }
        if is_futile || trip.verb != Verb::Load {
            self.futile_polls = if is_futile { self.futile_polls.wrapping_add(1) } else { 0 };
        }
        if is_futile && self.futile_polls.is_multiple_of(super::spin::FUTILE_POLLS) {
            self.is_stuck = self.is_spinning();
        }
        self.spare.0.push_back(request);
    }
}
