//! Removes what changes nothing here, and gives the rest one spelling.

use crate::compiler::lex::{Kind, Token, lex};
use crate::compiler::pragma::UNROLL;

/// Each is followed by arguments in parentheses.
const DROPPED: [&str; 8] = [
    "#pack",
    "#pack_matrix",
    "#contract",
    "__attribute__",
    "__launch_bounds__",
    "__declspec",
    "__maxnreg__",
    "_Pragma",
];

const RESPELLED: [(&str, &str); 8] = [
    ("and", "&&"),
    ("or", "||"),
    ("not", "!"),
    ("xor", "^"),
    ("__align__", "alignas"),
    ("__builtin_align__", "alignas"),
    ("__restrict", "__restrict__"),
    ("__alignof__", "alignof"),
];

/// The length of the bracketed stretch that `tokens` start with.
pub fn bracketed(tokens: &[Token]) -> usize {
    let mut depth = 0;
    let closes = |token: &Token| {
        depth +=
            i32::from(matches!(&*token.text, "(" | "[" | "{")) - i32::from(matches!(&*token.text, ")" | "]" | "}"));
        depth <= 0
    };
    tokens.iter().position(closes).map_or(tokens.len(), |last| last + 1)
}

pub fn tidy(tokens: Vec<Token>) -> Vec<Token> {
    let (mut kept, mut rest) = (Vec::with_capacity(tokens.len()), &tokens[..]);
    // `__cluster_dims__` becomes the first statement of its kernel.
    let mut cluster: Vec<Token> = Vec::new();
    while let [first, after @ ..] = rest {
        let spelled = |kind, text: &str| Token { kind, text: text.into(), ..first.clone() };
        let opens = |bracket| after.first().is_some_and(|next| next.is(bracket));
        if first.is("[") && opens("[") {
            rest = &rest[bracketed(rest)..];
        } else if first.is("__cluster_dims__") && opens("(") {
            let sizes;
            (sizes, rest) = after.split_at(bracketed(after));
            cluster = [sizes, &[spelled(Kind::Punctuation, ";")]].concat();
        } else if !cluster.is_empty()
            && (first.is(";") || first.is("{") && kept.last().is_some_and(|last: &Token| last.is(")")))
        {
            kept.push(first.clone());
            kept.extend(cluster.drain(..).filter(|_| first.is("{")));
            rest = after;
        } else if DROPPED.contains(&&*first.text) && opens("(") {
            let inside;
            (inside, rest) = after.split_at(bracketed(after));
            if let Some(at) = inside.iter().position(|token| token.is("aligned")) {
                kept.push(spelled(Kind::Name, "alignas"));
                kept.extend_from_slice(&inside[at + 1..][..bracketed(&inside[at + 1..])]);
            } else if let Some(count) = inside.get(1).and_then(|text| text.text.strip_prefix("\"unroll")) {
                kept.push(spelled(Kind::Punctuation, UNROLL));
                kept.extend(
                    lex(&format!("({})", count.trim_end_matches('"'))).iter().map(|it| spelled(it.kind, &it.text)),
                );
            }
        } else if let Some((number, parts)) =
            first.text.rsplit_once('.').filter(|it| first.kind == Kind::Number && it.1.starts_with('x'))
        {
            // A shader's `1.0.xxx`.
            kept.extend([spelled(Kind::Number, number), spelled(Kind::Punctuation, "."), spelled(Kind::Name, parts)]);
            rest = after;
        } else {
            // Shaders have functions called `and` and `or`, which follow no operand.
            let is_call = opens("(")
                && kept.last().is_none_or(|last: &Token| {
                    last.is("auto")
                        || last.is("return")
                        || last.kind == Kind::Punctuation && !last.is(")") && !last.is("]")
                });
            kept.push(match RESPELLED.iter().find(|entry| first.is(entry.0)) {
                Some((_, "&&" | "||")) if is_call => first.clone(),
                Some((_, text)) => spelled(if text.len() > 2 { Kind::Name } else { Kind::Punctuation }, text),
                None => first.clone(),
            });
            rest = after;
        }
    }
    kept
}
