//! What the engine says: ids and values, which [`crate::text`] turns into prose.

use serde::{Deserialize, Serialize};

/// A stretch of one source line. Lines and columns count characters from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Span {
    pub line: u32,
    pub column: u32,
    pub length: u32,
}

impl Span {
    /// From the start of `self` to the end of `end`, or `self` alone when they are on different lines.
    pub fn to(self, end: Span) -> Span {
        if end.line != self.line || end.column < self.column {
            return self;
        }
        Span { length: (end.column + end.length - self.column).max(self.length), ..self }
    }
}

/// A Fluent message id with its arguments.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub id: String,
    pub args: Vec<(String, Arg)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Arg {
    Text(String),
    Number(f64),
    Message(Message),
}

/// `msg!("id", name = value, ...)` builds a [`Message`].
#[macro_export]
macro_rules! msg {
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::Message {
            id: ($id).to_string(),
            args: vec![$((stringify!($name).to_string(), $crate::Arg::from($value))),*],
        }
    };
}

impl Message {
    pub fn at(self, span: Span) -> Error {
        Error { message: self, span: Some(span) }
    }
}

impl From<&str> for Arg {
    fn from(text: &str) -> Self {
        Arg::Text(text.to_owned())
    }
}

impl From<String> for Arg {
    fn from(text: String) -> Self {
        Arg::Text(text)
    }
}

impl From<&String> for Arg {
    fn from(text: &String) -> Self {
        Arg::Text(text.clone())
    }
}

impl From<Message> for Arg {
    fn from(message: Message) -> Self {
        Arg::Message(message)
    }
}

macro_rules! number_args {
    ($($number:ty),*) => {$(
        impl From<$number> for Arg {
            fn from(number: $number) -> Self {
                Arg::Number(number as f64)
            }
        }
    )*};
}
number_args!(u8, i32, u32, i64, u64, usize, f64);

/// Why a kernel did not compile, launch or finish.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Error {
    pub message: Message,
    pub span: Option<Span>,
}

impl From<Message> for Error {
    fn from(message: Message) -> Self {
        Error { message, span: None }
    }
}

pub type Result<T, E = Error> = std::result::Result<T, E>;
