//! Waves per SIMD against registers per thread, and the slider that reserves more.

use leptos::html::{Canvas, Div};
use leptos::prelude::*;
use plotters::prelude::*;
use plotters_canvas::CanvasBackend;
use sim_core::inspect::Overview;
use sim_core::msg;
use vocabulary::Control;
use web_sys::HtmlCanvasElement;

use crate::browser::width_of;
use crate::session::Session;
use crate::yard::Palette;

const HEIGHT: f64 = 120.0;

fn rgb(colour: &str) -> RGBColor {
    let [_, red, green, blue] = u32::from_str_radix(&colour[1..], 16).unwrap_or(0).to_be_bytes();
    RGBColor(red, green, blue)
}

/// plotters works in device pixels, so every length is scaled by hand.
fn plot(canvas: HtmlCanvasElement, width: f64, overview: &Overview, palette: Palette) -> Option<()> {
    let ratio = window().device_pixel_ratio();
    let pixels = |length: f64| (length * ratio).round() as u32;
    canvas.set_width(pixels(width));
    canvas.set_height(pixels(HEIGHT));
    let area = CanvasBackend::with_canvas_object(canvas)?.into_drawing_area();
    let (steps, slots) = (&overview.staircase, overview.target.machine.unit.wave_slots);
    let most = steps.len() as u32;
    let mut chart = ChartBuilder::on(&area)
        .margin_top(pixels(8.0))
        .margin_right(pixels(12.0))
        .x_label_area_size(pixels(20.0))
        .y_label_area_size(pixels(26.0))
        .build_cartesian_2d(
            (0..most).with_key_points((0..=most).step_by(most as usize / 4).collect()),
            (0..slots).with_key_points((0..=slots).step_by(slots as usize / 4).collect()),
        )
        .ok()?;
    let (blue, muted) = (rgb(palette.of("toolbox")), rgb(palette.muted));
    chart
        .configure_mesh()
        .disable_x_mesh()
        .bold_line_style(muted.mix(0.2).stroke_width(pixels(1.0)))
        .light_line_style(TRANSPARENT)
        .axis_style(TRANSPARENT)
        .set_all_tick_mark_size(pixels(3.0))
        .label_style(("Inter Variable, sans-serif", 11.0 * ratio).into_font().color(&muted))
        .draw()
        .ok()?;
    let corners = || steps.iter().zip(0..).flat_map(|(waves, before)| [(before, *waves), (before + 1, *waves)]);
    chart.draw_series(AreaSeries::new(corners(), 0, blue.mix(0.1))).ok()?;
    chart.draw_series(LineSeries::new(corners(), blue.stroke_width(pixels(2.0)))).ok()?;
    let here = (overview.report.reserved_vgprs, overview.report.occupancy.waves_per_simd);
    chart.draw_series([Circle::new(here, pixels(5.0), blue.filled())]).ok()?;
    area.present().ok()
}

#[component]
pub fn Staircase(session: Session) -> impl IntoView {
    let (frame, canvas) = (NodeRef::<Div>::new(), NodeRef::<Canvas>::new());
    let width = width_of(frame);
    Effect::new(move |_| {
        let width = Some(width.get()).filter(|width| *width > 60.0)?;
        plot(canvas.get()?, width, &*session.overview.get()?, Palette::new(session.is_dark.get(), false))
    });
    let reading = move || {
        let overview = session.overview.get()?;
        let (report, slots) = (&overview.report, overview.target.machine.unit.wave_slots);
        Some(session.say(&msg!(
            "staircase-reading",
            vgprs = report.reserved_vgprs,
            waves = report.occupancy.waves_per_simd,
            slots = slots
        )))
    };
    let needed = move || session.overview.get().map_or(1, |overview| overview.report.vgprs);
    let most = move || session.overview.get().map_or(1, |overview| overview.staircase.len());
    let chosen = move || session.form.with(|form| form.flags.as_ref()?.vgprs).unwrap_or(0).max(needed());
    let reserve = move |slider: web_sys::HtmlInputElement| {
        let fitting =
            session.overview.get().map_or(1, |it| it.staircase.iter().filter(|waves| **waves > 0).count() as u32);
        let vgprs = (slider.value_as_number() as u32).min(fitting).max(needed());
        slider.set_value_as_number(vgprs.into());
        session.change_flags(|flags| flags.vgprs = (vgprs > needed()).then_some(vgprs));
    };
    let note = move || {
        let report = &session.overview.get()?.report;
        Some(session.say(&msg!("staircase-note", needed = report.vgprs, allocated = report.occupancy.allocated_vgprs)))
    };
    let slider = session.options.with_value(|options| options.controls.contains(&Control::Vgprs)).then(|| {
        view! {
            <input
                type="range"
                aria-label=session.t("reserve-vgprs")
                min="0"
                prop:max=move || most().to_string()
                prop:value=move || chosen().to_string()
                on:input:target=move |event| untrack(|| reserve(event.target()))
            />
        }
    });
    view! {
        <section class="view staircase">
            <header>
                <h2>{session.t("view-staircase")}</h2>
                <b class="aside" data-term="toolbox" data-shows="staircase">
                    {reading}
                </b>
            </header>
            <div node_ref=frame>
                <canvas
                    node_ref=canvas
                    role="img"
                    aria-label=session.t("staircase-picture")
                    style:height=format!("{HEIGHT}px")
                />
            </div>
            {slider}
            <p class="footnote">{note}</p>
        </section>
    }
}
