//! Signals for what the browser knows: theme, size and visibility. Each lasts as long as its reactive owner.

use futures::channel::oneshot;
use gloo::events::EventListener;
use gloo::utils::{document, document_element, window};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Element, IntersectionObserver, IntersectionObserverEntry, ResizeObserver};

/// Keeps a listener or a closure alive until the current owner is cleaned up.
pub fn keep<T: 'static>(value: T) {
    StoredValue::new_local(value);
}

pub struct OnDrop<F: FnMut()>(pub F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}

fn matches(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|list| list.matches())
}

pub fn prefers_reduced_motion() -> bool {
    matches("(prefers-reduced-motion: reduce)")
}

/// `public/theme.js` keeps `data-theme` true to the reader's choice or their system's.
pub fn is_dark() -> ReadSignal<bool> {
    let read = || document_element().get_attribute("data-theme").is_some_and(|theme| theme == "dark");
    let (is_dark, set_dark) = signal(read());
    keep(EventListener::new(&window(), "themechange", move |_| set_dark.set(read())));
    is_dark
}

/// Whether any of an element is in the window, in a tab that is showing.
pub fn is_on_screen(element: &Element) -> Memo<bool> {
    let (intersects, is_hidden) = (RwSignal::new(false), RwSignal::new(document().hidden()));
    let callback =
        Closure::<dyn Fn(Vec<IntersectionObserverEntry>)>::new(move |entries: Vec<IntersectionObserverEntry>| {
            entries.iter().for_each(|entry| intersects.set(entry.is_intersecting()));
        });
    let observer = IntersectionObserver::new(callback.as_ref().unchecked_ref()).expect("a function");
    observer.observe(element);
    keep((OnDrop(move || observer.disconnect()), callback));
    keep(EventListener::new(&document(), "visibilitychange", move |_| is_hidden.set(document().hidden())));
    Memo::new(move |_| intersects.get() && !is_hidden.get())
}

/// An element's width in CSS pixels, or 0 before layout. It also notifies when fonts arrive, so canvases redraw.
pub fn width_of(node: NodeRef<leptos::html::Div>) -> ReadSignal<f64> {
    let (width, set_width) = signal(0.0);
    Effect::new(move || {
        let Some(element) = node.get() else { return };
        let measured = element.clone();
        let measure = move || {
            let now = f64::from(measured.client_width());
            set_width.maybe_update(|width| std::mem::replace(width, now) != now);
        };
        let callback = Closure::<dyn Fn()>::new(measure);
        let observer = ResizeObserver::new(callback.as_ref().unchecked_ref()).expect("a function");
        observer.observe(&element);
        keep((OnDrop(move || observer.disconnect()), callback));
    });
    keep(EventListener::new(&document().fonts(), "loadingdone", move |_| set_width.update(|_| ())));
    width
}

/// Waits for the next repaint, and returns its time in seconds.
pub async fn next_repaint() -> f64 {
    let (sender, receiver) = oneshot::channel();
    let _request = gloo::render::request_animation_frame(move |time| _ = sender.send(time));
    receiver.await.unwrap_or_default() / 1000.0
}
