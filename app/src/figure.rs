//! The card that shows a run: a lesson's figure, or the right-hand side of the playground.

use leptos::prelude::*;

use vocabulary::View;

use crate::session::Session;
use crate::views::{self, Problem, Toolbar, Transport};

/// One that stands alone has its own messages and playback controls.
#[component]
pub fn Figure(session: Session, stands_alone: bool) -> impl IntoView {
    let views = session.options.with_value(|options| options.views.clone());
    let is_stale = move || session.error.with(Option::is_some);
    let transport = move |after| (stands_alone && after == View::Site).then(|| view! { <Transport session /> });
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
            {stands_alone.then(|| view! { <Problem session /> })}
            <p class="placeholder">{move || session.t(if is_stale() { "nothing-to-show" } else { "loading" })}</p>
            {views.into_iter().map(|view| (views::show(session, view), transport(view))).collect_view()}
        </div>
    }
}
