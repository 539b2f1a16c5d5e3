//! The values of `--arg`, `--grid` and `--block`.

use crate::isa::{Number, Parameter, Scalar};
use crate::{Message, limits, msg};

#[derive(Clone, Debug)]
enum Fill {
    Zeros,
    Ones,
    Iota,
    Noise,
    List(Vec<u64>),
}

/// A buffer as it is before the launch.
#[derive(Clone, Debug)]
pub struct Buffer {
    pub name: String,
    pub element: Scalar,
    pub count: u64,
    fill: Fill,
}

impl Buffer {
    pub fn bytes(&self) -> u64 {
        self.count.saturating_mul(self.element.bytes().into())
    }

    /// The bits of one element.
    pub fn initial(&self, index: u64) -> u64 {
        let integer = match &self.fill {
            Fill::Zeros => 0,
            Fill::Ones => 1,
            Fill::Iota => index,
            Fill::Noise => u64::from((index as u32).wrapping_mul(2_654_435_761) >> 28),
            Fill::List(elements) => return elements[index as usize],
        };
        self.element.encode(Number::Integer(integer.into()))
    }
}

pub fn buffer(parameter: &Parameter, text: &str) -> Result<Buffer, Message> {
    let wrong = || msg!("arg-buffer", name = &parameter.name, text = text);
    let (fill, count) = if let Some(list) = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        let items = list.trim_end().split_terminator(',');
        let elements = items.map(|item| number(parameter, item.trim())).collect::<Result<Vec<_>, _>>()?;
        let count = elements.len() as u64;
        (Fill::List(elements), count)
    } else {
        let (fill, count) = text.split_once(':').ok_or_else(wrong)?;
        let fill = match fill.trim() {
            "zeros" => Fill::Zeros,
            "ones" => Fill::Ones,
            "iota" => Fill::Iota,
            "noise" => Fill::Noise,
            _ => return Err(wrong()),
        };
        (fill, whole(count).ok_or_else(wrong)?)
    };
    let buffer = Buffer { name: parameter.name.clone(), element: parameter.element, count, fill };
    limits::BUFFER_BYTES.check(buffer.bytes())?;
    Ok(buffer)
}

/// Digits as a count. One that overflows is left for a limit to refuse.
fn whole(text: &str) -> Option<u64> {
    let digits = text.trim();
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then(|| digits.parse().unwrap_or(u64::MAX))
}

/// The bits of a number of the parameter's type. One that the type cannot hold is refused, not rounded.
pub fn number(parameter: &Parameter, text: &str) -> Result<u64, Message> {
    let ty = parameter.element;
    let integer = match text {
        "true" => Some(1),
        "false" => Some(0),
        _ => text.strip_prefix("0x").map_or_else(|| text.parse().ok(), |hex| i128::from_str_radix(hex, 16).ok()),
    };
    let real = || text.parse().or_else(|_| text.trim_end_matches(['f', 'F']).parse::<f64>()).ok();
    let bits = if ty.is_float() {
        real().map(Number::Real).or(integer.map(Number::Integer)).map(|number| ty.encode(number))
    } else {
        let integer = integer.or_else(|| real().filter(|real| real.fract() == 0.0).map(|real| real as i128));
        let fits = |number: &Number| ty.decode(ty.encode(*number)) == *number;
        integer.map(Number::Integer).filter(fits).map(|number| ty.encode(number))
    };
    bits.ok_or_else(|| msg!("arg-number", name = &parameter.name, ty = ty.name(), text = text))
}

pub fn dimensions(flag: &str, text: &str) -> Result<[u32; 3], Message> {
    let wrong = || msg!("launch-dimensions", flag = flag, text = text);
    let mut sizes = [1; 3];
    for (axis, part) in text.split(',').enumerate() {
        // `1,024` could be a thousand and twenty-four, or 1 by 24.
        let size = whole(part).filter(|_| !part.trim().starts_with('0')).ok_or_else(wrong)?;
        *sizes.get_mut(axis).ok_or_else(wrong)? = size.try_into().unwrap_or(u32::MAX);
    }
    Ok(sizes)
}

pub fn volume(sizes: [u32; 3]) -> u64 {
    sizes.into_iter().fold(1, |product, size| product.saturating_mul(size.into()))
}

/// A value that lets a kernel run before its author has chosen one: every thread gets an element.
pub fn guess(parameter: &Parameter, threads: u64) -> String {
    let threads = threads.min(1 << 20);
    match parameter.element {
        _ if parameter.is_pointer => format!("iota:{threads}"),
        Scalar::Bool | Scalar::Float | Scalar::Double => "1".to_owned(),
        _ => threads.to_string(),
    }
}
