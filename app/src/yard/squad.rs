//! One SIMD: its lanes, its scalar unit, its wave slots and its registers.

use sim_core::inspect::{Activity, Job, Squad};
use sim_core::msg;
use sim_core::sim::State;
use vocabulary::{Layer, grouped};

use super::layout::{BOARD_HEIGHT, CARD_WIDTH, Card, WORKERS_BOTTOM};
use super::motion::Part;
use super::palette::{CHARCOAL, WOOD};
use super::people::{Person, Task};
use super::{Pick, Region, Scene, props};
use crate::canvas::{Point, Rect, bold, mix, plain, rect};

/// Lanes, slots and registers all span this part of the card.
const LEFT: f64 = 58.0;
const SPAN: f64 = 336.0;
const LANES_PER_ROW: usize = 16;
/// Where the job in hand hangs, above the foreman.
const LECTERN: Point = (29.0, 39.0);

struct SquadPainter<'p> {
    scene: &'p Scene<'p>,
    card: &'p Card,
    squad: &'p Squad,
    /// A card too small for lettering.
    is_miniature: bool,
}

impl Scene<'_> {
    pub(super) fn squad(&self, card: &Card) {
        let Some(squad) = self.frame.squads.get(card.simd) else { return };
        let painter = SquadPainter { scene: self, card, squad, is_miniature: card.scale() < 0.7 };
        self.pen.block(card.area, 8.0 * card.scale().min(1.2), self.palette.card);
        self.mark(card.area, "squad");
        let is_followed = self.frame.followed_job().is_some_and(|(simd, _)| simd == card.simd);
        if is_followed && self.layout.cards.len() > 1 {
            self.pen.outline(card.area, 8.0 * card.scale(), self.palette.ink, 1.3);
        }
        self.pen.at((card.area.x, card.area.y), card.scale(), || painter.paint());
    }
}

impl SquadPainter<'_> {
    fn paint(&self) {
        self.heading();
        self.lanes();
        self.foreman();
        let mut y = WORKERS_BOTTOM;
        let has_board = self.scene.layers.contains(&Layer::Board);
        if has_board {
            self.board(y);
            y += BOARD_HEIGHT;
        }
        if self.scene.layers.contains(&Layer::Rack) {
            self.rack(y);
        }
        self.squad.jobs.iter().for_each(|job| self.job(job, has_board));
    }

    fn mark(&self, area: Rect, concept: &'static str, pick: Pick) {
        let (origin, scale) = (self.card.area, self.card.scale());
        let area = rect(origin.x + area.x * scale, origin.y + area.y * scale, area.w * scale, area.h * scale);
        self.scene.regions.borrow_mut().push(Region { area, concept, pick });
    }

    /// Lettering grows more slowly than a close-up does.
    fn type_size(&self, size: f64) -> f64 {
        size / self.card.scale().max(1.0).sqrt()
    }

    /// Why an idle squad is idle: the state of its jobs, or the commonest if they differ.
    fn stall(&self) -> Option<(State, bool)> {
        let count = |state: &State| self.squad.jobs.iter().filter(|job| job.state == *state).count();
        let commonest = State::ALL.into_iter().filter(|state| state.is_stalled()).max_by_key(count)?;
        let is_idle = self.squad.shift.is_none() && count(&commonest) > 0;
        is_idle.then(|| (commonest, count(&commonest) == self.squad.jobs.len()))
    }

    fn status(&self) -> (String, &'static str) {
        let Scene { session, palette, overview, .. } = self.scene;
        let phrase = |id: &str| self.scene.phrase(id);
        let (message, colour) = match (&self.squad.shift, self.stall()) {
            (Some(shift), _) => {
                let (active, size) = (shift.mask.count_ones(), overview.target.wave_size);
                let doing = msg!(phrase(&format!("{:?}", shift.activity).to_lowercase()), active = active, size = size);
                (msg!(phrase("shift"), wave = shift.wave, line = shift.line, doing = doing), palette.of("job"))
            }
            (None, Some((state, is_all))) => {
                let reason = if is_all { format!("idle-{state:?}").to_lowercase() } else { "idle".to_owned() };
                (msg!(phrase(&reason)), palette.of_state(state))
            }
            (None, None) if self.squad.jobs.is_empty() => (msg!(phrase("empty")), palette.muted),
            (None, None) => (msg!(phrase("starting")), palette.of("ready")),
        };
        (session.say(&message), colour)
    }

    fn heading(&self) {
        let Scene { pen, palette, .. } = self.scene;
        let (name, second) = self.scene.names("squad", Some(self.card.simd));
        if self.is_miniature {
            pen.text((8.0, 19.0), &name, bold(20.0, palette.ink));
            return;
        }
        let is_repeated = self.scene.layout.cards.iter().filter(|card| card.simd == self.card.simd).count() > 1;
        let second = &if is_repeated { self.scene.session.t("close-up") } else { second.to_owned() };
        let size = self.type_size(11.5);
        pen.pair((9.0, 15.5), (&name, bold(size, palette.ink)), (second, plain(size, palette.muted)));
        let (status, colour) = self.status();
        pen.text((CARD_WIDTH - 8.0, 15.5), &status, bold(size * 0.96, colour).right());
    }

    fn lanes(&self) {
        let Scene { pen, palette, motion, overview, .. } = self.scene;
        let (lanes, passes) = (overview.target.machine.unit.lanes as usize, overview.target.passes() as usize);
        let (shift, simd, pitch) = (self.squad.shift.as_ref(), self.card.simd, SPAN / LANES_PER_ROW as f64);
        let at_work = motion.switch(Part::Working { simd }, shift.is_some());
        let idle_colour = self.stall().map(|(state, _)| palette.of_state(state));
        // A wave of several passes has a spot for each at every worker, and they serve them in turn.
        let rows_with_work: Vec<usize> =
            (0..passes).filter(|pass| shift.is_none_or(|shift| (shift.mask >> (pass * lanes)) as u32 != 0)).collect();
        let pass =
            rows_with_work.get((motion.strokes.fract() * rows_with_work.len() as f64) as usize).copied().unwrap_or(0);
        for lane in 0..lanes {
            let cell = rect(
                LEFT + (lane % LANES_PER_ROW) as f64 * pitch,
                22.0 + (lane / LANES_PER_ROW) as f64 * 37.0,
                pitch,
                36.0,
            );
            let is_active = |pass: usize| shift.is_none_or(|shift| shift.mask >> (pass * lanes + lane) & 1 == 1);
            let sitting = motion.switch(Part::Sitting { simd, lane }, !(0..passes).any(is_active));
            for spot in 0..passes {
                let w = (pitch - 2.0) / passes as f64;
                let area = match self.scene.is_hardware {
                    true => rect(
                        cell.x + 1.0,
                        cell.y + 2.0 + spot as f64 * 32.0 / passes as f64,
                        pitch - 2.5,
                        32.0 / passes as f64 - 1.5,
                    ),
                    false => rect(cell.x + 1.0 + spot as f64 * w, cell.bottom() - 4.5, w - 1.0, 4.0),
                };
                self.spot(area, spot * lanes + lane, is_active(spot), at_work);
            }
            let concept = if sitting > 0.5 { "masked" } else { "worker" };
            let pick = shift.map_or(Pick::Nothing, |shift| Pick::Lane { wave: shift.wave, lane });
            self.mark(rect(cell.x, cell.y, cell.w, cell.h - 5.0), concept, pick);
            if self.scene.is_hardware {
                continue;
            }
            let task = match shift {
                Some(shift) if is_active(pass) => Task::Doing(shift.activity),
                None if idle_colour.is_some() => Task::Waiting,
                _ => Task::Doing(Activity::Scalar),
            };
            let vest = if shift.is_some() { palette.of("worker") } else { idle_colour.unwrap_or(palette.of("ready")) };
            let phase = (motion.strokes * rows_with_work.len() as f64).fract();
            let stride = if passes > 1 && shift.is_some() { (pass as f64 * 8.0 - 2.5) * (1.0 - sitting) } else { 0.0 };
            let person = Person { task, phase, sitting, vest, number: simd * lanes + lane };
            let opacity = if self.squad.jobs.is_empty() { 0.3 } else { 1.0 };
            pen.faded(opacity, || {
                pen.at((cell.x + 7.5 + stride, cell.bottom() - 4.5), 1.04, || person.draw(pen, palette))
            });
            for spot in (0..passes).filter(|spot| sitting < 0.5 && !is_active(*spot)) {
                props::cone(pen, (cell.x + (spot as f64 + 0.5) * pitch / passes as f64, cell.bottom() - 3.0));
            }
        }
    }

    /// A thread of the wave in hand: a tile under its worker, or a box in the diagram.
    fn spot(&self, area: Rect, lane: usize, is_active: bool, at_work: f64) {
        let Scene { pen, palette, frame, .. } = self.scene;
        pen.faded(0.45, || pen.block(area, 1.5, palette.faint));
        self.mark(area, "spot", Pick::Nothing);
        let Some(shift) = &self.squad.shift else { return };
        let is_scalar = self.scene.is_hardware && shift.activity == Activity::Scalar;
        if is_active {
            pen.faded(at_work * if is_scalar { 0.35 } else { 1.0 }, || pen.block(area, 1.5, palette.of("spot")));
        }
        if self.scene.is_hardware {
            let sign = match shift.activity {
                _ if !is_active => "–",
                Activity::Integer => "+",
                Activity::Compare => "=",
                Activity::Float => "×",
                Activity::Load => "↓",
                Activity::Store => "↑",
                Activity::Scalar => "",
            };
            let colour = if is_active { palette.on_colour } else { palette.muted };
            pen.text((area.middle(), area.y + area.h / 2.0 + 3.8), sign, bold(11.0, colour).centred());
        }
        if shift.wave == frame.followed && self.scene.selected_lane == Some(lane) {
            let above = if self.scene.is_hardware { 0.0 } else { 31.0 };
            pen.outline(rect(area.x, area.y - above, area.w, area.h + above).grown(0.8), 2.5, palette.ink, 1.2);
        }
    }

    fn foreman(&self) {
        let Scene { pen, palette, motion, .. } = self.scene;
        let is_busy = self.squad.shift.as_ref().is_some_and(|shift| shift.activity == Activity::Scalar);
        let area = rect(11.0, 61.0, 36.0, 32.0);
        pen.dashed(2.0, 2.5, || {
            pen.outline(rect(LECTERN.0 - 11.5, LECTERN.1 - 15.0, 23.0, 30.0), 3.0, palette.faint, 0.9)
        });
        if self.scene.is_hardware {
            pen.faded(if is_busy { 1.0 } else { 0.2 }, || pen.block(area, 3.0, palette.of("foreman")));
            let colour = if is_busy { palette.on_colour } else { palette.ink };
            pen.text((area.middle(), area.y + 14.0), "SALU", bold(9.0, colour).centred());
            pen.text((area.middle(), area.y + 25.0), "SGPRs", plain(8.5, colour).centred());
        } else {
            if is_busy {
                pen.faded(0.2, || pen.disc((area.middle(), 76.0), 18.0, palette.of("foreman")));
            }
            let (task, phase, vest) = (Task::Reading(is_busy), motion.strokes.fract(), palette.of("foreman"));
            let person = Person { task, phase, sitting: 0.0, vest, number: self.card.simd + 3 };
            pen.at((area.middle() - 2.0, 91.0), 1.1, || person.draw(pen, palette));
        }
        self.mark(area, "foreman", Pick::Nothing);
        self.mark(rect(28.0, 71.0, 13.0, 13.0), "handbook", Pick::Nothing);
    }

    fn label(&self, concept: &str, y: f64) {
        if !self.is_miniature {
            let style = plain(self.type_size(9.6), self.scene.palette.muted);
            self.scene.pen.text((LEFT - 4.0, y), &self.scene.names(concept, None).0, style.right());
        }
    }

    fn hook(&self, slot: usize) -> Point {
        let pitch = SPAN / f64::from(self.scene.overview.target.machine.unit.wave_slots);
        (LEFT + (slot as f64 + 0.5) * pitch, WORKERS_BOTTOM + 15.0)
    }

    fn board(&self, y: f64) {
        let Scene { pen, palette, overview, .. } = self.scene;
        self.label("board", y + 18.0);
        self.mark(rect(LEFT, y + 1.0, SPAN, BOARD_HEIGHT - 2.0), "board", Pick::Nothing);
        if !self.scene.is_hardware {
            pen.faded(0.55, || pen.line(&[(LEFT + 1.0, y + 3.0), (LEFT + SPAN - 1.0, y + 3.0)], WOOD, 1.6));
        }
        pen.dashed(2.0, 2.5, || {
            for (x, y) in (0..overview.target.machine.unit.wave_slots as usize).map(|slot| self.hook(slot)) {
                pen.outline(rect(x - 8.5, y - 10.0, 17.0, 21.0), 2.5, palette.faint, 0.9);
            }
        });
    }

    /// A clipboard, which flies between its hook and the lectern.
    fn job(&self, job: &Job, has_board: bool) {
        let Scene { pen, palette, motion, frame, .. } = self.scene;
        let is_in_hand = self.squad.shift.as_ref().is_some_and(|shift| shift.wave == job.wave);
        let lifted = motion.switch(Part::Lifted { wave: job.wave }, is_in_hand);
        let arrived = motion.switch(Part::Arrived { wave: job.wave }, true);
        let hook = if has_board { self.hook(job.slot) } else { (LECTERN.0, LECTERN.1 + 12.0) };
        let (x, y) = (mix(hook.0, LECTERN.0, lifted), mix(hook.1, LECTERN.1, lifted.sqrt()) - 14.0 * (1.0 - arrived));
        let opacity = arrived * if has_board { 1.0 } else { lifted };
        if opacity < 0.01 {
            return;
        }
        let state = if is_in_hand { State::Working } else { job.state };
        let (sheet, colour) = (rect(-9.5, -11.0, 19.0, 23.0), palette.of_state(state));
        if has_board && lifted > 0.5 {
            pen.outline(rect(hook.0 - 8.5, hook.1 - 10.0, 17.0, 21.0), 2.5, colour, 1.2);
        }
        pen.faded(opacity, || {
            pen.at((x, y), 1.0 + 0.25 * lifted, || {
                if job.wave == frame.followed {
                    pen.outline(sheet.grown(1.3), 3.8, palette.ink, 1.5);
                }
                // A job that only awaits its turn is pale, so that those at work or held up stand out.
                let is_pale = matches!(state, State::Ready | State::Dependency);
                let ink = if is_pale { colour } else { palette.on_colour };
                pen.block(sheet, 2.8, palette.paper);
                pen.faded(if is_pale { 0.16 } else { 1.0 }, || pen.block(sheet, 2.8, colour));
                pen.outline(sheet.grown(-0.4), 2.5, colour, 0.8);
                if !self.scene.is_hardware {
                    pen.block(rect(-4.0, -12.8, 8.0, 3.6), 1.2, if palette.is_dark { "#c9ccd1" } else { CHARCOAL });
                }
                props::glyph(pen, (0.0, if self.is_miniature { 1.0 } else { -3.2 }), state, ink);
                if !self.is_miniature {
                    let name = if job.wave < 100 { format!("w{}", job.wave) } else { job.wave.to_string() };
                    let size = 23.0 / name.len().max(3) as f64;
                    pen.text((0.0, 9.2), &name, bold(size, ink).centred());
                }
            });
        });
        let area = rect(x + sheet.x, y + sheet.y, sheet.w, sheet.h);
        self.mark(area, vocabulary::Concept::of_state(state).id, Pick::Wave(job.wave));
        self.mark(area, "job", Pick::Wave(job.wave));
    }

    fn rack(&self, y: f64) {
        let Scene { pen, palette, motion, overview, session, .. } = self.scene;
        let (each, all) = (overview.report.occupancy.allocated_vgprs, overview.target.vgprs_per_simd());
        let (rack, width) = (rect(LEFT, y + 5.0, SPAN, 14.0), SPAN * f64::from(each) / f64::from(all));
        self.label("rack", y + 15.5);
        self.mark(rack, "rack", Pick::Nothing);
        pen.faded(0.13, || pen.block(rack, 2.5, palette.of("toolbox")));
        for job in &self.squad.jobs {
            let arrived = motion.switch(Part::Arrived { wave: job.wave }, true);
            let toolbox =
                rect(LEFT + job.slot as f64 * width + 0.5, rack.y - 10.0 * (1.0 - arrived), width - 1.0, rack.h);
            self.mark(toolbox, "toolbox", Pick::Wave(job.wave));
            pen.faded(arrived, || {
                if !self.scene.is_hardware && width > 9.0 {
                    let handle = (width * 0.4).min(14.0);
                    let handle = rect(toolbox.middle() - handle / 2.0, toolbox.y - 3.0, handle, 6.0);
                    pen.outline(handle, 1.2, palette.of("toolbox"), 1.1);
                }
                pen.block(toolbox, 2.0, palette.of("toolbox"));
                let (name, style) = (format!("w{}", job.wave), bold(8.5, palette.on_colour).centred());
                if !self.is_miniature && pen.measure(&name, style) < toolbox.w {
                    pen.text((toolbox.middle(), toolbox.y + 10.2), &name, style);
                }
            });
        }
        let filled = self.squad.jobs.iter().map(|job| job.slot + 1).max().unwrap_or(0) as f64 * width;
        let taken = u64::from(each) * self.squad.jobs.len() as u64;
        let note = session.say(&msg!("rack-use", taken = grouped(taken), all = grouped(all.into())));
        let style = plain(self.type_size(9.6), palette.of("toolbox")).right();
        if !self.is_miniature && pen.measure(&note, style) + 10.0 < SPAN - filled {
            pen.text((rack.right() - 4.0, rack.y + 10.3), &note, style);
        }
    }
}
