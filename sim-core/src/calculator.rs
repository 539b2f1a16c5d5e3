//! The occupancy calculator: a question from flags, a form or a report, and its answer with the working shown.

use clap::Args;
use serde_json::{Value, json};

use crate::machine::{Machine, Target};
use crate::occupancy::{Demand, Limiter, Occupancy, most, workgroup_registers};
use crate::resources::Resources;
use crate::text::Translator;
use crate::{Message, msg};

#[derive(Args, Clone, Debug, Default, PartialEq)]
pub struct Question {
    /// The GPU, by id, target or card, or a custom machine's file [default: rdna3]
    #[arg(long, value_name = "ID")]
    pub machine: Option<String>,
    /// Change one figure of the machine
    #[arg(long, value_name = "FIELD=VALUE")]
    pub set: Vec<String>,
    /// Threads in a wave [default: the machine's smallest]
    #[arg(long, value_name = "32|64")]
    pub wave: Option<u32>,
    /// Keep each workgroup on one CU
    #[arg(long)]
    pub cu_mode: bool,
    /// Threads in a workgroup
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub block: Option<u32>,
    /// Registers for each thread, without AGPRs
    #[arg(long, value_name = "N")]
    pub vgprs: Option<u32>,
    #[arg(long, value_name = "N")]
    pub agprs: Option<u32>,
    #[arg(long, value_name = "N")]
    pub sgprs: Option<u32>,
    /// LDS or shared memory for each workgroup, without what the driver reserves
    #[arg(long, value_name = "BYTES")]
    pub lds: Option<u32>,
    /// More LDS, given at launch
    #[arg(long, value_name = "BYTES")]
    pub dynamic_lds: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub target: Target,
    pub demand: Demand,
    pub fit: Occupancy,
}

impl Question {
    /// What a report says, with this question filling in the rest.
    pub fn with_report(&self, report: &Resources) -> Question {
        let is_usable = |name: &String| Machine::named(name).is_ok() || self.machine.is_none();
        let target = report.target.clone().filter(is_usable);
        let id = |name: &Option<String>| Some(Machine::named(name.as_ref()?).ok()?.id);
        let is_mine = target.is_none() || self.machine.is_none() || id(&target) == id(&self.machine);
        Question {
            machine: target.or(self.machine.clone()),
            set: if is_mine { self.set.clone() } else { Vec::new() },
            wave: report.wave_size.or(self.wave),
            cu_mode: report.cu_mode.unwrap_or(self.cu_mode),
            block: report.threads.or(self.block),
            vgprs: report.vgprs.or(self.vgprs),
            agprs: report.agprs.or(self.agprs),
            sgprs: report.sgprs.or(self.sgprs),
            lds: report.lds_bytes.or(self.lds),
            dynamic_lds: self.dynamic_lds,
        }
    }

    /// What holds for other kernels too, among the values that a report did not give.
    pub fn beyond(&self, report: &Resources) -> Question {
        let machine = self.machine.clone().filter(|_| report.target != self.machine);
        let set = if machine.is_some() { self.set.clone() } else { Vec::new() };
        let wave = self.wave.filter(|_| machine.is_some() && report.wave_size.is_none());
        Question { machine, set, wave, block: self.block.filter(|_| report.threads.is_none()), ..Question::default() }
    }

    /// The flags that must be supplied before an answer would be more than a guess.
    pub fn missing(&self) -> Vec<&'static str> {
        let machine = self.machine.as_ref().and_then(|name| Machine::named(name).ok());
        let has_agprs = machine.as_ref().is_some_and(|machine| machine.registers.agprs.is_some());
        let needs = [
            ("machine", machine.is_none()),
            ("block", self.block.is_none()),
            ("vgprs", self.vgprs.is_none()),
            ("agprs", has_agprs && self.agprs.is_none()),
            ("lds", self.lds.is_none()),
        ];
        needs.into_iter().filter(|need| need.1).map(|need| need.0).collect()
    }

    /// Takes what is not given as 0.
    pub fn answer(&self) -> Result<Answer, Message> {
        let machine = Machine::changed(self.machine.as_deref().unwrap_or(Machine::DEFAULT), &self.set)?;
        let [threads, vgprs, agprs, sgprs, fixed, dynamic] =
            [self.block, self.vgprs, self.agprs, self.sgprs, self.lds, self.dynamic_lds].map(Option::unwrap_or_default);
        let demand = Demand { threads, vgprs, agprs, sgprs, lds_bytes: fixed.saturating_add(dynamic) };
        Ok(Answer::new(Target::new(machine, self.wave, self.cu_mode)?, demand))
    }
}

impl Answer {
    fn new(target: Target, demand: Demand) -> Answer {
        Answer { fit: Occupancy::of(&target, demand), target, demand }
    }

    pub fn refusal(&self) -> Option<Message> {
        self.fit.refusal(&self.target, self.demand)
    }

    /// The arithmetic behind one of the bounds.
    pub fn working(&self, limiter: Limiter) -> Message {
        let Answer { target, demand, fit } = self;
        let (machine, registers, waves) = (&target.machine, &target.machine.registers, fit.waves_per_workgroup);
        let by_wave = |used: Message, granule: u32, each: u32, all: u32| {
            let (fitting, simds) = (all / each, target.simds());
            msg!(
                "work-registers",
                used = used,
                granule = granule,
                each = each,
                all = all,
                fitting = fitting,
                simds = simds,
                waves = waves
            )
        };
        match limiter {
            _ if fit.bound(limiter) == Some(0)
                && fit.limiters[0] == limiter
                && let Some(refusal) = self.refusal() =>
            {
                refusal
            }
            Limiter::Slots => {
                let (slots, simds) = (machine.unit.wave_slots, target.simds());
                msg!(
                    "work-slots",
                    threads = demand.threads,
                    size = target.wave_size,
                    waves = waves,
                    slots = slots,
                    simds = simds
                )
            }
            Limiter::Vgprs if let Some(each) = workgroup_registers(target, waves, fit.allocated_vgprs) => {
                let all = target.vgprs_per_simd() * target.wave_size * target.simds();
                msg!("work-workgroup-registers", vgprs = demand.vgprs, waves = waves, each = each, all = all)
            }
            Limiter::Vgprs => {
                let used = match registers.agprs.as_ref().filter(|_| demand.agprs > 0) {
                    Some(it) => {
                        msg!("work-with-agprs", vgprs = demand.vgprs, alignment = it.alignment, agprs = demand.agprs)
                    }
                    None => msg!("work-count", count = demand.vgprs),
                };
                by_wave(used, target.vgpr_granule(), fit.allocated_vgprs, target.vgprs_per_simd())
            }
            Limiter::Sgprs => {
                let (granule, all) = registers.sgpr_file.as_ref().map_or((1, 0), |file| (file.granule, file.sgprs));
                by_wave(msg!("work-count", count = demand.sgprs), granule, fit.allocated_sgprs, all)
            }
            Limiter::Lds => {
                let (reserved, granule, each) =
                    (machine.lds.reserved_bytes, machine.lds.granule, fit.allocated_lds_bytes);
                msg!(
                    "work-lds",
                    bytes = demand.lds_bytes,
                    reserved = reserved,
                    granule = granule,
                    each = each,
                    all = target.lds_bytes()
                )
            }
            Limiter::Barriers => msg!("work-barriers"),
            Limiter::Workgroups => msg!("work-workgroups"),
        }
    }

    /// What each limiter must come down to for one more workgroup; none if cutting cannot gain one.
    pub fn cuts(&self) -> Option<Vec<(Limiter, u32)>> {
        let cut = |limiter: &Limiter| {
            let amount = most(&self.target, self.demand, *limiter, self.fit.workgroups_per_unit + 1)?;
            (amount > 0 || *limiter == Limiter::Lds).then_some((*limiter, amount))
        };
        self.fit.limiters.iter().map(cut).collect()
    }

    /// The least cut that gains a workgroup, and what rounding wastes.
    pub fn advice(&self) -> Vec<Message> {
        let Answer { target, demand, fit } = self;
        let cut = |(limiter, to): (Limiter, u32)| {
            let by = self.demand.clone().amount_mut(limiter).map_or(0, |now| now.saturating_sub(to));
            msg!(format!("cut-{limiter:?}").to_lowercase(), to = to, by = by)
        };
        let cuts = self
            .cuts()
            .and_then(|cuts| cuts.into_iter().map(cut).reduce(|a, b| msg!("cut-both", first = a, second = b)));
        let mut advice = vec![match cuts {
            Some(cuts) => msg!("cut", cuts = cuts, workgroups = fit.workgroups_per_unit + 1),
            None if fit.fraction == 1.0 => msg!("cut-full"),
            None => msg!("cut-none"),
        }];
        let wasted = [
            ("waste-lanes", (fit.waves_per_workgroup.saturating_mul(target.wave_size)).saturating_sub(demand.threads)),
            ("waste-vgprs", fit.allocated_vgprs.saturating_sub(demand.vgprs.saturating_add(demand.agprs))),
            ("waste-lds", fit.allocated_lds_bytes.saturating_sub(demand.lds_bytes)),
        ];
        let wasted = wasted.into_iter().filter(|waste| waste.1 > 0 && fit.workgroups_per_unit > 0);
        advice.extend(wasted.map(|(id, count)| msg!(id, count = count)));
        advice
    }

    /// Why the compiler's own occupancy is not ours, if it is not.
    pub fn disagreement(&self, report: &Resources) -> Option<Message> {
        let (theirs, ours) = (report.stated_waves_per_simd?, self.fit.waves_per_simd);
        let with = |demand| Occupancy::of(&self.target, demand).waves_per_simd;
        let why = match report.lds_bytes {
            _ if theirs == ours => return None,
            Some(lds_bytes)
                if lds_bytes < self.demand.lds_bytes && with(Demand { lds_bytes, ..self.demand }) == theirs =>
            {
                "differs-dynamic"
            }
            _ if theirs == self.fit.simd_capacity => "differs-whole",
            _ if (1..=32)
                .any(|waves| with(Demand { threads: waves * self.target.wave_size, ..self.demand }) == theirs) =>
            {
                "differs-block"
            }
            _ => "differs-unknown",
        };
        Some(msg!("differs", theirs = theirs, ours = ours, why = msg!(why)))
    }

    /// Waves per SIMD as one amount goes up from 0 in steps.
    pub fn curve(&self, step: u32, last: u32, amount: fn(&mut Demand) -> &mut u32) -> Vec<(u32, u32)> {
        let point = |value| {
            let mut demand = self.demand;
            *amount(&mut demand) = value;
            (value, Occupancy::of(&self.target, demand).waves_per_simd)
        };
        (1..=last / step).map(|count| point(count * step)).collect()
    }

    /// The same demand on every built-in machine. Where there are no AGPRs, they count as VGPRs.
    pub fn elsewhere(&self) -> Vec<Answer> {
        let on = |machine: &Machine| {
            let wave = machine.unit.wave_sizes.iter().copied().find(|size| *size == self.target.wave_size);
            let merged = Demand { vgprs: self.demand.vgprs.saturating_add(self.demand.agprs), agprs: 0, ..self.demand };
            let demand = if machine.registers.agprs.is_some() { self.demand } else { merged };
            Some(Answer::new(Target::new(machine.clone(), wave, false).ok()?, demand))
        };
        Machine::all().iter().filter_map(on).collect()
    }

    pub fn to_json(&self, translator: &Translator) -> Value {
        let mut json = self.fit.to_json();
        json["machine"] = json!(self.target.machine.id);
        json["advice"] = self.advice().iter().map(|message| translator.format(message)).collect();
        if let Some(refusal) = self.refusal() {
            json["reason"] = json!(translator.format(&refusal));
        }
        json
    }
}
