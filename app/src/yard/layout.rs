//! Where everything stands. The site and the hardware diagram share it, and its shape follows the machine.

use sim_core::machine::{Scope, Target};
use vocabulary::{FigureOptions, Layer};

use crate::canvas::{Point, Rect, rect};

/// A squad is drawn in units of its own, this many across, and scaled to its place.
pub const CARD_WIDTH: f64 = 400.0;
pub const WORKERS_BOTTOM: f64 = 98.0;
pub const BOARD_HEIGHT: f64 = 29.0;
const RACK_HEIGHT: f64 = 24.0;
const STRIP_HEIGHT: f64 = 44.0;

#[derive(Clone, Copy, Debug)]
pub struct Card {
    pub simd: usize,
    pub area: Rect,
}

impl Card {
    pub fn scale(&self) -> f64 {
        self.area.w / CARD_WIDTH
    }
}

pub struct Crew {
    pub index: usize,
    pub area: Rect,
    /// The crew's own ground beside the road, with its shed.
    pub plot: Option<Rect>,
}

/// It runs left along the yard, down through the fence, and right to the quarry.
pub struct Road {
    pub corner: f64,
    pub yard_y: f64,
    pub main_y: f64,
    /// The middle of each building outside the fence, with its memory level.
    pub buildings: Vec<(usize, f64)>,
}

impl Road {
    /// Distances are measured from the yard's corner, and are negative inside the yard.
    pub fn in_yard(&self, x: f64) -> f64 {
        self.corner - x
    }

    pub fn outside(&self, x: f64) -> f64 {
        self.main_y - self.yard_y + x - self.corner
    }

    /// A point, and the direction in which distance grows there.
    pub fn at(&self, distance: f64) -> (Point, Point) {
        let drop = self.main_y - self.yard_y;
        match distance {
            ..0.0 => ((self.corner - distance, self.yard_y), (-1.0, 0.0)),
            _ if distance < drop => ((self.corner, self.yard_y + distance), (0.0, 1.0)),
            _ => ((self.corner + distance - drop, self.main_y), (1.0, 0.0)),
        }
    }
}

#[derive(Default)]
pub struct Layout {
    pub width: f64,
    pub height: f64,
    pub is_narrow: bool,
    pub fence: Option<Rect>,
    pub crews: Vec<Crew>,
    pub cards: Vec<Card>,
    pub shelf: Option<Rect>,
    pub warehouse: Option<Rect>,
    pub meeting_point: Option<Rect>,
    pub road: Option<Road>,
}

impl Layout {
    pub fn new(target: &Target, options: &FigureOptions, followed_simd: usize, is_narrow: bool) -> Layout {
        let has = |layer| options.layers.contains(&layer);
        let tall = |layer, height| if has(layer) { height } else { 0.0 };
        let card_height = WORKERS_BOTTOM + tall(Layer::Board, BOARD_HEIGHT) + tall(Layer::Rack, RACK_HEIGHT).max(3.0);
        let card = |simd, x, y, w| Card { simd, area: rect(x, y, w, w / CARD_WIDTH * card_height) };
        let (width, gap) = if is_narrow { (420.0, 4.0) } else { (860.0, 8.0) };
        let mut layout = Layout { width, is_narrow, ..Layout::default() };
        let has_strip = has(Layer::Warehouse) || has(Layer::Roads);
        if options.is_close_up && !has_strip && !has(Layer::Gate) {
            layout.cards.push(card(followed_simd, 2.0 * gap, 2.0 * gap, width - 4.0 * gap));
            layout.height = layout.cards[0].area.bottom() + 2.0 * gap;
            return layout;
        }

        let top = if has(Layer::Gate) { 40.0 } else { 20.0 };
        let inside = rect(2.5 * gap, top + 16.0, width - 5.0 * gap, 0.0);
        let mut y = inside.y;
        // A phone shows the whole company small, under one squad at full size.
        if is_narrow && !options.is_close_up && target.simds() > 1 {
            layout.cards.push(card(followed_simd, inside.x, y, inside.w));
            y = layout.cards[0].area.bottom() + 2.0 * gap;
        }
        let per_crew = target.machine.unit.simds_per_cu as usize;
        let crews: Vec<(usize, Vec<usize>)> = match options.is_close_up {
            true => vec![(followed_simd / per_crew, vec![followed_simd])],
            false => {
                (0..target.cus() as usize).map(|cu| (cu, (cu * per_crew..(cu + 1) * per_crew).collect())).collect()
            }
        };
        let crew_width = (inside.w + gap) / crews.len() as f64 - gap;
        let columns = if crews.len() == 1 { crews[0].1.len().min(2) } else { 1 };
        let heading = if target.machine.unit.cus > 1 { 21.0 } else { gap };
        let pad = gap * 0.75;
        for (position, (index, simds)) in crews.into_iter().enumerate() {
            let x = inside.x + position as f64 * (crew_width + gap);
            let w = (crew_width - pad) / columns as f64 - pad;
            // A lone squad leaves its margins bare, so that the roads fit under it.
            let inset = if simds.len() == 1 && w > 600.0 { 60.0 } else { 0.0 };
            let step = card(0, 0.0, 0.0, w - 2.0 * inset).area.h + pad;
            let place = |at: usize| {
                (x + pad + inset + (at % columns) as f64 * (w + pad), y + heading + (at / columns) as f64 * step)
            };
            let cards =
                simds.iter().enumerate().map(|(at, simd)| card(*simd, place(at).0, place(at).1, w - 2.0 * inset));
            layout.cards.extend(cards);
            let area = rect(x, y, crew_width, heading + simds.len().div_ceil(columns) as f64 * step);
            layout.crews.push(Crew { index, area, plot: None });
        }
        y = layout.crews[0].area.bottom();
        let has_shelf = target.machine.caches.iter().any(|cache| cache.scope == Scope::Unit);
        if has_strip {
            layout.fill_strip(
                rect(inside.x, y, inside.w, STRIP_HEIGHT),
                has(Layer::Warehouse),
                has(Layer::Roads),
                has_shelf,
            );
            y += STRIP_HEIGHT + tall(Layer::Roads, if options.is_close_up { 38.0 } else { 27.0 });
        }
        let fence = rect(1.25 * gap, top, width - 2.5 * gap, y + gap - top);
        layout.fence = Some(fence);
        layout.height = fence.bottom() + 1.5 * gap;
        if has(Layer::Roads) {
            layout.lay_road(target, y - 9.0, fence.bottom() + 72.0);
        }
        layout
    }

    /// The ground between the crews and the road.
    fn fill_strip(&mut self, strip: Rect, has_warehouse: bool, has_roads: bool, has_shelf: bool) {
        let [plot, shelf, meeting, gap] =
            if self.is_narrow { [66.0, 26.0, 58.0, 6.0] } else { [152.0, 92.0, 190.0, 8.0] };
        let (mut left, mut right) = (strip.x, strip.right());
        let ground = |x, w| rect(x, strip.y + 5.0, w, strip.h - 5.0);
        if has_roads {
            self.crews[0].plot = Some(rect(left, strip.y, plot, strip.h));
            if let [_, .., last] = &mut self.crews[..] {
                last.plot = Some(rect(right - plot, strip.y, plot, strip.h));
                right -= plot + gap;
            }
            left += plot + gap;
            self.shelf = has_shelf.then(|| ground(left, shelf));
            left += if has_shelf { shelf + gap } else { 0.0 };
        }
        if has_warehouse {
            self.meeting_point = Some(ground(right - meeting, meeting));
            self.warehouse = Some(ground(left, right - meeting - gap - left));
        }
    }

    fn lay_road(&mut self, target: &Target, yard_y: f64, main_y: f64) {
        let caches = &target.machine.caches;
        let levels: Vec<usize> = (0..=caches.len())
            .filter(|level| caches.get(*level).is_none_or(|cache| cache.scope == Scope::Shared))
            .collect();
        let (first, last) = (self.width * 0.19, self.width * 0.885);
        let step = (last - first) / (levels.len().max(3) - 1) as f64;
        let buildings = levels
            .iter()
            .enumerate()
            .map(|(at, level)| (*level, last - (levels.len() - 1 - at) as f64 * step))
            .collect();
        self.road = Some(Road { corner: self.crews[0].area.x + 10.0, yard_y, main_y, buildings });
        self.height = main_y + 50.0;
    }
}
