//! The views of a run. Each reads one [`Session`], and so follows its cursor.

mod as_text;
mod chip;
mod code;
mod data;
mod lanes;
mod made_up;
mod memory;
mod plan;
mod progress;
mod prose;
mod roofline;
mod settings;
mod site;
mod staircase;
mod summary;
mod sweep;
mod timeline;
mod transport;

use leptos::prelude::*;
use vocabulary::View;

pub use self::as_text::as_text;
pub use self::made_up::{made_up_list, made_up_note};
pub use self::prose::prose;
pub use self::settings::{LaunchSwitch, Problem, Toolbar, focus_switch, switch};
pub use self::summary::Summary;
pub use self::transport::{Transport, press_key};
use crate::session::Session;

pub fn show(session: Session, view: View) -> AnyView {
    match view {
        View::Site => view! { <site::Site session /> }.into_any(),
        View::Roofline => view! { <roofline::RooflineView session /> }.into_any(),
        View::Sweep => view! { <sweep::SweepView session /> }.into_any(),
        View::Timeline => view! { <timeline::TimelineView session /> }.into_any(),
        View::Source => view! { <code::Code session has_instructions=false /> }.into_any(),
        View::Code => view! { <code::Code session has_instructions=true /> }.into_any(),
        View::Memory => view! { <memory::MemoryView session /> }.into_any(),
        View::Data => view! { <data::DataView session /> }.into_any(),
        View::Lanes => view! { <lanes::LanesView session /> }.into_any(),
        View::Summary => view! { <Summary session /> }.into_any(),
        View::Chip => view! { <chip::ChipView session /> }.into_any(),
        View::Plan => view! { <plan::PlanView session /> }.into_any(),
        View::Staircase => view! { <staircase::Staircase session /> }.into_any(),
    }
}
