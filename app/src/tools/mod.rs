//! The pages that work on machines: their figures, the occupancy calculator and comparison.

mod answer;
mod compare;
mod figures;
mod inquiry;
mod machines;
mod occupancy;
mod reports;
mod what_if;

use leptos::prelude::*;
use sim_core::limits::{self, Limit};
use sim_core::machine::{Custom, Machine};
use sim_core::{Message, msg};

pub use self::compare::Compare;
pub use self::figures::figure_label;
pub use self::machines::Machines;
pub use self::occupancy::Calculator;
use crate::words::Words;

/// The kernel that shows a machine, or an occupancy, at work.
const SAMPLE_KERNEL: &str = include_str!("../../examples/fetch_and_pour.cu");

/// The id for any name of a machine.
pub fn machine_id(name: &str) -> String {
    Machine::named(name).map_or(name.to_owned(), |machine| machine.id)
}

pub fn machine_label(words: Words, machine: &Machine) -> String {
    if machine.is_fictional {
        format!("{} · {}", machine.name, words.t("machine-simplified"))
    } else if machine.is_variant {
        machine.name.clone()
    } else if machine.card.contains(&machine.name) {
        machine.card.clone()
    } else {
        format!("{} · {}", machine.name, machine.card)
    }
}

/// A menu of the built-in machines. `chosen` may be any name of one; with none, `blank` shows.
pub fn machine_menu(
    words: Words,
    blank: Option<String>,
    chosen: impl Fn() -> Option<String> + Send + Sync + 'static,
    choose: impl Fn(String) + 'static,
) -> impl IntoView {
    let id = Memo::new(move |_| chosen().and_then(|name| Machine::named(&name).ok()).map(|machine| machine.id));
    let label = blank.clone().unwrap_or(words.t("machine"));
    let option = move |machine: &'static Machine| {
        let is_chosen = move || id.get().as_ref() == Some(&machine.id);
        view! {
            <option value=&*machine.id prop:selected=is_chosen>
                {machine_label(words, machine)}
            </option>
        }
    };
    view! {
        <select class="machines" aria-label=label on:change:target=move |event| choose(event.target().value())>
            <option value="" hidden=blank.is_none() prop:selected=move || id.get().is_none()>
                {blank.clone()}
            </option>
            {Machine::all().iter().map(option).collect_view()}
        </select>
    }
}

/// Reads the first of some chosen or dropped files.
pub fn read_file(files: Option<web_sys::FileList>, limit: Limit, then: impl FnOnce(Result<String, Message>) + 'static) {
    let Some(file) = files.and_then(|files| files.item(0)).map(gloo::file::File::from) else { return };
    leptos::task::spawn_local(async move {
        then(match limit.check(file.size()) {
            Ok(()) => gloo::file::futures::read_as_text(&file)
                .await
                .map_err(|error| msg!("unreadable", path = file.name(), why = error.to_string())),
            Err(refusal) => Err(refusal),
        });
    });
}

fn machine_file_button(words: Words, open: impl Fn(Result<Custom, Message>) + Copy + 'static) -> impl IntoView {
    let load = move |files| {
        read_file(files, limits::SOURCE_BYTES, move |text| open(text.and_then(|text| Custom::read(&text))))
    };
    file_button(words.t("machine-load"), load)
}

pub fn file_button(label: String, open: impl Fn(Option<web_sys::FileList>) + 'static) -> impl IntoView {
    view! {
        <label class="button">
            {label}
            <input
                type="file"
                on:change:target=move |event| {
                    open(event.target().files());
                    event.target().set_value("");
                }
            />
        </label>
    }
}
