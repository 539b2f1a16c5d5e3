//! The company's ground: its fence, gate and crews, its warehouse and its meeting point.

use sim_core::msg;
use vocabulary::{Concept, Layer, grouped};

use super::motion::Part;
use super::palette::{CHARCOAL, WOOD, YELLOW};
use super::{Scene, props};
use crate::canvas::{Rect, bold, plain, rect};

impl Scene<'_> {
    pub(super) fn grounds(&self) {
        let Scene { pen, palette, layout, .. } = self;
        let Some(fence) = layout.fence else { return };
        pen.block(fence, 12.0, palette.yard);
        self.mark(fence, "company");
        if self.is_hardware {
            pen.outline(fence, 12.0, palette.fence, 1.5);
        } else {
            pen.dashed(7.0, 6.0, || pen.outline(fence, 12.0, palette.fence, 2.4));
        }
        for crew in &layout.crews {
            pen.block(crew.area, 10.0, palette.crew);
            self.mark(crew.area, "crew");
            if let Some(plot) = crew.plot {
                pen.block(rect(plot.x, plot.y - 20.0, plot.w, plot.h + 20.0), 8.0, palette.crew);
            }
            if self.overview.target.machine.unit.cus == 1 {
                continue;
            }
            let (name, second) = self.names("crew", Some(crew.index));
            let baseline = (crew.area.x + 9.0, crew.area.y + 15.0);
            pen.pair(baseline, (&name, bold(11.5, palette.ink)), (second, plain(11.5, palette.muted)));
        }
        if self.layers.contains(&Layer::Gate) {
            self.gate(fence);
        }
        layout.warehouse.into_iter().for_each(|area| self.warehouse(area));
    }

    pub(super) fn sign(&self, fence: Rect) {
        let target = &self.overview.target;
        let (name, second) = self.names("company", None);
        let id = if target.cu_mode { "unit-half" } else { "unit-count" };
        let note = self.session.say(&msg!(id, name = second, count = target.machine.units));
        let (first, second) = ((&*name, bold(12.5, CHARCOAL)), (note.trim(), plain(12.0, CHARCOAL)));
        let width = self.pen.measure(first.0, first.1) + self.pen.measure(second.0, second.1) + 24.0;
        let sign = rect(fence.x + 14.0, fence.y - 11.0, width, 22.0);
        self.pen.block(sign, 5.0, if self.is_hardware { "#c3cfde" } else { YELLOW });
        self.pen.pair((sign.x + 10.0, sign.y + 15.5), first, second);
    }

    /// The queue runs left from the gate, and shuffles up as contracts go in.
    fn gate(&self, fence: Rect) {
        let Scene { pen, palette, frame, .. } = self;
        let gate = rect(fence.right() - 62.0, fence.y - 3.0, 40.0, 6.0);
        let queued = frame.queued as f64;
        let behind = (self.motion.ease(Part::Queue, queued, queued) - queued).clamp(0.0, 1.0);
        pen.block(gate, 0.0, palette.yard);
        if !self.is_hardware {
            pen.placed((gate.right(), fence.y), behind.sqrt() * 1.1, (1.0, 1.0), || {
                pen.line(&[(0.0, 0.0), (-gate.w, 0.0)], "#ffffff", 3.6);
                pen.dashed(3.0, 9.0, || pen.line(&[(-4.0, 0.0), (-gate.w, 0.0)], "#d23c2a", 3.6));
            });
        }
        for x in [gate.x, gate.right()] {
            pen.block(
                rect(x - 2.5, fence.y - 7.0, 5.0, 13.0),
                1.5,
                if self.is_hardware { palette.fence } else { WOOD },
            );
        }
        let shown = frame.queued.min(if self.layout.is_narrow { 2 } else { 12 });
        if behind > 0.0 {
            pen.faded(behind, || props::scroll(pen, palette, (gate.middle(), fence.y - 19.0 + 34.0 * (1.0 - behind))));
        }
        for place in 0..shown {
            props::scroll(pen, palette, (gate.middle() - (place as f64 + behind) * 15.0, fence.y - 19.0));
        }
        let left = gate.middle() - shown as f64 * 15.0;
        let id = if self.layout.is_narrow { "gate-short".to_owned() } else { self.phrase("gate") };
        let (queued, resident, finished) = (grouped(frame.queued), frame.contracts.len(), grouped(frame.finished));
        let text = self.session.say(&msg!(
            id,
            noun = Concept::known("contract").hardware(&self.overview.target.machine),
            queued = queued,
            resident = resident,
            finished = finished
        ));
        let width = pen.text((left, fence.y - 16.0), &text, bold(11.0, palette.of("contract")).right());
        self.mark(rect(left - width - 3.0, fence.y - 30.0, gate.right() - left + width + 3.0, 22.0), "contract");
    }

    /// Each contract's share of LDS is a bay of its own.
    fn warehouse(&self, area: Rect) {
        let Scene { pen, palette, frame, overview, .. } = self;
        let colour = palette.of("warehouse");
        let walls = if self.is_hardware { area } else { rect(area.x + 3.0, area.y + 6.0, area.w - 6.0, area.h - 6.0) };
        pen.block(walls, 2.0, palette.paper);
        pen.faded(0.12, || pen.block(walls, 2.0, colour));
        pen.outline(walls, 2.0, colour, 1.1);
        if !self.is_hardware {
            let eaves = area.y + 7.0;
            pen.polygon(
                &[(area.x, eaves), (area.x + 8.0, area.y), (area.right() - 8.0, area.y), (area.right(), eaves)],
                colour,
            );
        }
        let (each, all) = (
            overview.report.occupancy.allocated_lds_bytes,
            overview.target.carved_bytes.unwrap_or(overview.target.lds_bytes()).max(1),
        );
        let taken = each * frame.contracts.len() as u32;
        let (name, second) = self.names("warehouse", None);
        let note = self.session.say(&msg!("lds-use", taken = taken / 1024, all = all / 1024));
        let note = if self.layout.is_narrow || second.len() > 3 { note } else { format!("{second} · {note}") };
        let name = (&*name, bold(10.5, palette.ink));
        pen.pair((walls.x + 6.0, area.y + 20.5), name, (note.trim_start_matches(" ·"), plain(10.0, palette.muted)));
        let bays = rect(walls.x + 6.0, area.y + 26.0, walls.w - 12.0, 9.5);
        pen.faded(0.18, || pen.block(bays, 1.5, colour));
        let width = bays.w * f64::from(each) / f64::from(all);
        for contract in frame.contracts.iter().filter(|_| each > 0) {
            pen.block(
                rect(bays.x + contract.place as f64 * width, bays.y, (width - 0.8).max(0.6), bays.h),
                1.0,
                colour,
            );
        }
        self.mark(area, "warehouse");
    }
}
