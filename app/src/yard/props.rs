//! Things that know nothing of the run: glyphs, vehicles and scenery.

use sim_core::sim::State;

use super::palette::{CHARCOAL, CRATE, Palette, STEEL, WOOD};
use crate::canvas::{Pen, Point, Rect, rect};

/// The sign of a state, about 8 units across, so that colour is never its only mark.
pub fn glyph(pen: &Pen, (x, y): Point, state: State, colour: &str) {
    match state {
        State::Working => pen.polygon(&[(x - 2.8, y - 3.8), (x + 4.0, y), (x - 2.8, y + 3.8)], colour),
        State::Ready | State::Dependency => pen.disc((x, y), 2.0, colour),
        State::Memory => {
            pen.outline(rect(x - 3.7, y - 3.7, 7.4, 7.4), 3.7, colour, 1.2);
            pen.line(&[(x, y - 2.0), (x, y + 0.2), (x + 1.7, y + 0.2)], colour, 1.0);
        }
        State::Lds => pen.polygon(
            &[(x - 3.8, y + 3.3), (x - 3.8, y - 0.8), (x, y - 3.8), (x + 3.8, y - 0.8), (x + 3.8, y + 3.3)],
            colour,
        ),
        State::Barrier => {
            pen.line(&[(x - 2.8, y + 3.8), (x - 2.8, y - 3.5)], colour, 1.2);
            pen.polygon(&[(x - 2.8, y - 4.0), (x + 4.0, y - 1.6), (x - 2.8, y + 0.8)], colour);
        }
    }
}

/// Centred on the origin and facing right.
pub fn truck(pen: &Pen, cab: &str, is_loaded: bool) {
    pen.block(rect(-15.0, 0.5, 29.0, 2.8), 1.0, CHARCOAL);
    pen.block(rect(-15.0, -2.2, 19.0, 3.0), 0.6, "#d5d9de");
    if is_loaded {
        for x in [-14.5, -8.4, -2.3] {
            pen.block(rect(x, -8.6, 5.7, 6.4), 0.7, CRATE);
            pen.line(&[(x + 1.0, -5.4), (x + 4.7, -5.4)], WOOD, 0.6);
        }
    }
    pen.polygon(&[(5.0, 1.5), (5.0, -8.5), (11.0, -8.5), (15.0, -3.0), (15.0, 1.5)], cab);
    pen.polygon(&[(7.5, -3.5), (7.5, -7.0), (10.4, -7.0), (13.0, -3.5)], "#dff0fb");
    for x in [-9.5, 9.0] {
        pen.disc((x, 3.6), 2.9, CHARCOAL);
        pen.disc((x, 3.6), 1.1, "#d5d9de");
    }
}

pub fn forklift(pen: &Pen, body: &str, is_loaded: bool) {
    pen.block(rect(-8.0, -3.0, 11.0, 6.0), 1.5, body);
    pen.line(&[(-5.5, -3.0), (-5.5, -8.5), (0.0, -8.5), (2.0, -3.0)], body, 1.2);
    pen.line(&[(4.0, -9.0), (4.0, 2.5), (10.5, 2.5)], CHARCOAL, 1.2);
    if is_loaded {
        pen.block(rect(5.0, -4.2, 6.0, 6.0), 0.7, CRATE);
    }
    for x in [-5.0, 1.0] {
        pen.disc((x, 3.8), 2.3, CHARCOAL);
    }
}

pub fn tree(pen: &Pen, palette: &Palette, (x, y): Point, size: f64) {
    pen.line(&[(x, y), (x, y - size)], WOOD, size * 0.2);
    pen.disc((x, y - size * 1.35), size * 0.72, palette.foliage);
    pen.disc((x - size * 0.45, y - size * 0.95), size * 0.48, palette.foliage);
    pen.disc((x + size * 0.45, y - size * 1.0), size * 0.5, palette.foliage);
}

pub fn quarry(pen: &Pen, palette: &Palette, area: Rect) {
    let [near, far, shade] =
        if palette.is_dark { ["#77705f", "#5c5649", "#655e4f"] } else { ["#b0a490", "#c2b8a6", "#968a76"] };
    let peak = |middle: f64, half: f64, height: f64, colour| {
        let x = area.x + area.w * middle;
        let top = (x, area.bottom() - area.h * height);
        pen.polygon(&[(x - area.w * half, area.bottom()), top, (x + area.w * half, area.bottom())], colour);
        top
    };
    peak(0.25, 0.25, 0.66, far);
    peak(0.8, 0.2, 0.52, far);
    let top = peak(0.52, 0.32, 1.0, near);
    pen.polygon(&[top, (area.x + area.w * 0.84, area.bottom()), (area.x + area.w * 0.6, area.bottom())], shade);
    pen.dome((area.x + area.w * 0.45, area.bottom()), area.h * 0.15, area.h * 0.26, CHARCOAL);
}

/// A dockside crane whose mast stands on a point.
pub fn crane(pen: &Pen, (x, y): Point, height: f64) {
    let top = y - height;
    pen.line(&[(x, y), (x, top)], "#d99a00", 2.6);
    pen.line(
        &[(x - height * 0.5, top + 5.0), (x + height * 0.2, top + 5.0), (x, top), (x - height * 0.5, top + 5.0)],
        "#d99a00",
        1.4,
    );
    pen.line(&[(x - height * 0.16, top + 5.0), (x - height * 0.16, top + 16.0)], STEEL, 0.8);
    pen.block(rect(x - height * 0.16 - 3.0, top + 16.0, 6.0, 5.0), 0.6, CRATE);
}

/// A rolled-up contract, centred on a point.
pub fn scroll(pen: &Pen, palette: &Palette, (x, y): Point) {
    let (sheet, colour) = (rect(x - 6.0, y - 8.0, 12.0, 16.0), palette.of("contract"));
    pen.block(sheet, 2.0, palette.paper);
    pen.outline(sheet, 2.0, colour, 1.2);
    for line in [-4.0, -1.0] {
        pen.line(&[(x - 3.0, y + line), (x + 3.0, y + line)], colour, 0.9);
    }
    pen.disc((x + 1.8, y + 3.8), 1.9, colour);
}

/// Closes a spot whose worker still has another to serve.
pub fn cone(pen: &Pen, (x, y): Point) {
    pen.polygon(&[(x - 3.8, y), (x - 0.8, y - 13.0), (x + 0.8, y - 13.0), (x + 3.8, y)], "#e8452c");
    pen.line(&[(x - 1.5, y - 6.5), (x + 1.5, y - 6.5)], "#ffffff", 2.0);
    pen.line(&[(x - 4.0, y), (x + 4.0, y)], "#e8452c", 1.6);
}
