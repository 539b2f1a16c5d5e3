//! A translated message as text nodes, with `code` and [[concept|terms]] picked out. Nothing is parsed as HTML.

use leptos::prelude::*;
use vocabulary::Concept;

#[derive(Debug, PartialEq)]
enum Piece<'t> {
    Text(&'t str),
    Code(&'t str),
    Term(&'static Concept, &'t str),
}

fn pieces(text: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    for (position, mut part) in text.split('`').enumerate() {
        if position % 2 == 1 {
            pieces.push(Piece::Code(part));
            continue;
        }
        while let Some((before, rest)) = part.split_once("[[")
            && let Some((term, after)) = rest.split_once("]]")
            && let Some((id, words)) = term.split_once('|')
            && let Some(concept) = Concept::find(id)
        {
            pieces.extend([Piece::Text(before), Piece::Term(concept, words)]);
            part = after;
        }
        pieces.push(Piece::Text(part));
    }
    pieces
}

pub fn prose(text: &str) -> impl IntoView + use<> {
    let show = |piece| match piece {
        Piece::Text(text) => text.to_owned().into_any(),
        Piece::Code(code) => view! { <code>{code.to_owned()}</code> }.into_any(),
        Piece::Term(concept, words) => view! {
            <span class="term" data-term=concept.id title=concept.amd>
                {words.to_owned()}
            </span>
        }
        .into_any(),
    };
    pieces(text).into_iter().map(show).collect_view()
}

#[cfg(test)]
mod tests {
    use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

    use super::*;

    wasm_bindgen_test_configure!(run_in_browser);

    #[wasm_bindgen_test]
    fn a_users_text_stays_text() {
        let parent = gloo::utils::document().create_element("p").unwrap();
        let text = "<b>a</b> `[[job|x]]<i>` [[job|w0]] [[nothing|y]]";
        let _mounted =
            leptos::mount::mount_to(wasm_bindgen::JsCast::unchecked_into(parent.clone()), move || prose(text));
        assert_eq!(parent.text_content().unwrap(), "<b>a</b> [[job|x]]<i> w0 [[nothing|y]]");
        assert_eq!(parent.query_selector_all("*").unwrap().length(), 2);
        assert!(parent.query_selector("[data-term=job]").unwrap().is_some());
    }
}
