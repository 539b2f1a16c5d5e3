//! The page's language.

use leptos::prelude::*;
use sim_core::text::{Language, Translator};
use sim_core::{Message, msg};

#[derive(Clone, Copy)]
pub struct Words {
    pub language: Language,
    translator: StoredValue<Translator, LocalStorage>,
}

impl Words {
    pub fn of_page() -> Words {
        let language = Language::from_tag(&gloo::utils::document_element().get_attribute("lang").unwrap_or_default());
        Words { language, translator: StoredValue::new_local(vocabulary::translator(language)) }
    }

    pub fn say(&self, message: &Message) -> String {
        self.translator.with_value(|translator| translator.format(message))
    }

    pub fn t(&self, id: &str) -> String {
        self.say(&msg!(id))
    }
}
