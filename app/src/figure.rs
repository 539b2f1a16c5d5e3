//! The card that shows a run: a lesson's figure, or the right-hand side of the playground.

use leptos::prelude::*;

use crate::session::Session;
use crate::views::{self, Problem, Toolbar};

#[component]
pub fn Figure(session: Session, shows_problems: bool) -> impl IntoView {
    let views = session.options.with_value(|options| options.views.clone());
    let is_stale = move || session.error.with(Option::is_some);
    let is_empty = move || session.overview.with(Option::is_none);
    view! {
        <div
            class="card figure"
            class:stale=is_stale
            class:empty=is_empty
            tabindex="0"
            role="group"
            aria-label=session.t("figure")
            aria-busy=move || session.progress.with(Option::is_some).to_string()
        >
            <Toolbar session />
            {shows_problems.then(|| view! { <Problem session /> })}
            <p class="placeholder">{move || session.t(if is_stale() { "nothing-to-show" } else { "loading" })}</p>
            {views.into_iter().map(|view| views::show(session, view)).collect_view()}
        </div>
    }
}
