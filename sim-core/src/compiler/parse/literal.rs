//! Number and character literals, with the types that C gives them.

use crate::compiler::ast::ExprKind;
use crate::compiler::unsupported::unsupported;
use crate::isa::{Number, Scalar};
use crate::{Message, msg};

pub fn number(text: &str) -> Result<ExprKind, Message> {
    let digits = text.replace('\'', "").to_ascii_lowercase();
    if digits.starts_with("0x") && digits.contains('p') {
        return Err(unsupported(text, "advice-decimal"));
    }
    let is_real = !digits.starts_with("0x") && digits.contains(['.', 'e']);
    let literal = if is_real { real(&digits) } else { integer(&digits) };
    literal.ok_or_else(|| msg!("invalid-number", text = text))
}

fn real(text: &str) -> Option<ExprKind> {
    Some(match text.strip_suffix('f') {
        Some(digits) => ExprKind::Literal(Scalar::Float, Number::Real(digits.parse::<f32>().ok()?.into())),
        None => ExprKind::Literal(Scalar::Double, Number::Real(text.parse().ok()?)),
    })
}

fn integer(text: &str) -> Option<ExprKind> {
    let digits = text.trim_end_matches(['u', 'l']);
    let (unsigned, long) = match &text[digits.len()..] {
        "" => (false, false),
        "u" => (true, false),
        "l" | "ll" => (false, true),
        "ul" | "lu" | "ull" | "llu" => (true, true),
        _ => return None,
    };
    let (radix, digits) = match digits.as_bytes() {
        [b'0', b'x', ..] => (16, &digits[2..]),
        [b'0', b'b', ..] => (2, &digits[2..]),
        [b'0', _, ..] => (8, &digits[1..]),
        _ => (10, digits),
    };
    let value = u64::from_str_radix(digits, radix).ok()?;
    let candidates = [
        (Scalar::Int, !unsigned && !long && value <= i32::MAX as u64),
        (Scalar::Unsigned, (unsigned || radix != 10) && !long && value <= u32::MAX.into()),
        (Scalar::Long, !unsigned && value <= i64::MAX as u64),
    ];
    let ty = candidates.iter().find(|candidate| candidate.1).map_or(Scalar::UnsignedLong, |candidate| candidate.0);
    Some(ExprKind::Literal(ty, Number::Integer(value.into())))
}

pub fn character(text: &str) -> Result<ExprKind, Message> {
    let value = match &text.as_bytes()[1..text.len() - 1] {
        [plain] | [b'\\', plain @ (b'\\' | b'\'' | b'"')] => *plain,
        b"\\n" => b'\n',
        b"\\t" => b'\t',
        b"\\0" => 0,
        _ => return Err(unsupported(text, "advice-decimal")),
    };
    Ok(ExprKind::Literal(Scalar::Int, Number::Integer(value.into())))
}
