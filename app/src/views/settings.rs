//! The switches above the picture, and what stands between a reader and a run.

use leptos::prelude::*;
use sim_core::inspect::Motion;
use sim_core::machine::Machine;
use sim_core::sim::Finding;
use sim_core::{Span, msg};
use vocabulary::{Control, FigureOptions, Layer, grouped};

use super::progress::RunProgress;
use super::prose;
use crate::session::Session;
use crate::tools::{machine_label, machine_menu};
use crate::worker::Failure;

/// The editor marks the rest.
const MOST_FINDINGS: usize = 5;

pub fn switch<T: Copy + PartialEq + Send + Sync + 'static>(
    label: String,
    choices: Vec<(T, String)>,
    current: impl Fn() -> T + Copy + Send + 'static,
    choose: impl Fn(T) + Copy + 'static,
) -> impl IntoView {
    let choice = |(value, name): (T, String)| {
        view! {
            <button aria-pressed=move || (current() == value).to_string() on:click=move |_| choose(value)>
                {name}
            </button>
        }
    };
    view! {
        <div class="switch" role="group" aria-label=label>
            {choices.into_iter().map(choice).collect_view()}
        </div>
    }
}

pub fn focus_switch(session: Session) -> impl IntoView {
    let is_on = session.is_close_up;
    view! {
        <button aria-pressed=move || is_on.get().to_string() on:click=move |_| is_on.update(|it| *it = !*it)>
            {session.t("focus-squad")}
        </button>
    }
}

#[component]
pub fn Toolbar(session: Session) -> impl IntoView {
    let (controls, caption) = session.options.with_value(|options| (options.controls.clone(), options.caption.clone()));
    let machine = Memo::new(move |_| {
        let machine = &session.overview.get()?.target.machine;
        let note = machine.is_custom().then(|| format!(" · {}", session.t("machine-changed")));
        Some((machine_label(session.words, machine) + &note.unwrap_or_default(), machine.unit.wave_sizes.clone()))
    });
    let skins = vec![(false, session.t("skin-site")), (true, session.t("skin-hardware"))];
    let skin =
        switch(session.t("skin"), skins, move || session.is_hardware.get(), move |it| session.is_hardware.set(it));
    let wave = move || {
        let sizes = machine.get()?.1;
        let smallest = sizes[0];
        Some(switch(
            session.t("wave-size"),
            sizes.into_iter().map(|size| (size, format!("Wave{size}"))).collect(),
            move || session.form.with(|form| form.flags.as_ref()?.wave).unwrap_or(smallest),
            move |size| session.change_flags(|flags| flags.wave = Some(size)),
        ))
    };
    let named = move || {
        Some(session.form.with(|form| form.flags.as_ref()?.machine.clone()).unwrap_or(Machine::DEFAULT.to_owned()))
    };
    let menu = controls
        .contains(&Control::Machine)
        .then(|| machine_menu(session.words, None, named, move |id| session.move_to(id)));
    let has_menu = menu.is_some();
    let switches = [Control::Skin, Control::Focus, Control::Machine, Control::Wave];
    let is_shown = caption.is_some() || controls.iter().any(|control| switches.contains(control));
    // A link from a lesson's figure may bring only some layers to the playground.
    let is_partial = session.place.is_page && session.options.read_value().layers.len() < Layer::ALL.len();
    let show_all = move |_| {
        session.reshape(FigureOptions { layers: Layer::ALL.to_vec(), ..session.options.get_value() });
    };
    is_shown.then(|| {
        view! {
            <div class="toolbar">
                {caption.map(|caption| view! { <strong>{caption}</strong> })}
                {controls.contains(&Control::Skin).then_some(skin)}
                {controls.contains(&Control::Focus).then(|| focus_switch(session))}
                {is_partial.then(|| view! { <button on:click=show_all>{session.t("all-layers")}</button> })}
                {menu}
                {controls.contains(&Control::Wave).then_some(wave)} <span class="machine" hidden=has_menu>
                    {move || machine.get().map(|machine| machine.0)}
                </span>
            </div>
        }
    })
}

/// Chooses the launch on show, if the file has several.
#[component]
pub fn LaunchSwitch(session: Session) -> impl IntoView {
    let count = Memo::new(move |_| session.form.with(|form| form.launches));
    let shown = move || session.form.with(|form| form.flags.as_ref()?.launch).unwrap_or(count.get());
    move || {
        let numbers = (1..=count.get()).map(|number| (number, number.to_string())).collect();
        (count.get() > 1).then(|| {
            view! {
                <div class="launches">
                    <span aria-hidden="true">{session.t("launch-shown")}</span>
                    {switch(session.t("launch-shown"), numbers, shown, move |number| session.show_launch(number))}
                </div>
            }
        })
    }
}

/// The error or the findings of the latest run, or its progress. `locate` is told of a click on a position.
#[component]
pub fn Problem(session: Session, #[prop(optional)] locate: Option<Callback<Span>>) -> impl IntoView {
    let place = move |span: Span| {
        let place = session.say(&msg!("line-column", line = span.line, column = span.column));
        view! {
            <button class="link" on:click=move |_| _ = locate.map(|locate| locate.run(span))>
                {place}
            </button>
            " "
        }
    };
    let finding = move |&Finding { span, ref message, first, count, .. }: &Finding| {
        let visit = move |_| {
            session.selected_lane.set(Some(first.lane as usize));
            session.go(Some(first.cycle), Some(first.wave), Motion::Stay);
        };
        let repeats = (count > 1).then(|| session.say(&msg!("finding-repeats", count = grouped(count))));
        view! {
            <p class="notice finding">
                {place(span)} {prose(&session.say(message))} " " {repeats} " "
                <button class="link" on:click=visit>{session.t("finding-show")}</button>
            </p>
        }
    };
    let notices = move || match (session.error.get(), session.overview.get()) {
        (Some(error), _) => {
            view! { <p class="notice error">{error.span.map(place)}{prose(&session.say(&error.message))}</p> }
                .into_any()
        }
        (None, overview) => {
            let findings = overview.iter().flat_map(|overview| &overview.report.findings);
            let warnings = overview.iter().flat_map(|overview| &overview.result().warnings);
            let doubts = warnings.filter(|it| it.kind.casts_doubt()).take(MOST_FINDINGS).map(|it| {
                view! { <p class="notice finding">{place(it.span)} {prose(&session.say(&it.message))}</p> }
            });
            (findings.take(MOST_FINDINGS).map(finding).collect_view(), doubts.collect_view()).into_any()
        }
    };
    let could_estimate = move || session.error.get().is_some_and(|error| session.form.read().could_estimate(&error));
    view! {
        <div class="problems" role="alert">
            {notices}
            <Show when=move || session.error.get().is_some_and(|error| Failure::is_told_by(&error.message))>
                <button class="primary" on:click=move |_| session.run_again()>{session.t("try-again")}</button>
            </Show>
            <Show when=could_estimate>
                <button
                    class="primary"
                    title=session.t("form-estimate-hint")
                    on:click=move |_| session.change_flags(|flags| flags.estimate = true)
                >
                    {session.t("estimate-instead")}
                </button>
            </Show>
        </div>
        <RunProgress session />
    }
}
