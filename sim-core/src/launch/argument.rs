//! The values of `--arg`, `--grid`, `--block` and `--units`.

use serde::{Deserialize, Serialize};

use crate::isa::{Item, Number, Parameter, Passing, Scalar};
use crate::{Message, msg};

const CHASE_LINE: u64 = 128;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Fill {
    Zeros,
    Ones,
    Iota,
    Noise,
    Chase,
    Random { low: i64, high: i64, seed: u64 },
    List(Vec<u64>),
}

/// A buffer as it is before the launch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Buffer {
    pub name: String,
    pub item: Item,
    /// Its numbers, and how many of them the fill gives. The rest are zero.
    pub count: u64,
    filled: u64,
    /// The items in a row, if it is a texture.
    pub width: Option<u64>,
    /// Buffers lie end to end in physical memory, each from a multiple of [`Buffer::ALIGNMENT`].
    pub start: u64,
    fill: Fill,
}

impl Buffer {
    pub const ALIGNMENT: u64 = 4096;

    /// The one that holds a physical address.
    pub fn at(buffers: &[Buffer], address: u64) -> &Buffer {
        &buffers[Buffer::position_at(buffers, address)]
    }

    pub fn position_at(buffers: &[Buffer], address: u64) -> usize {
        buffers.partition_point(|buffer| buffer.start <= address) - 1
    }

    pub(super) fn end(&self) -> u64 {
        self.start.saturating_add(self.bytes())
    }

    pub fn bytes(&self) -> u64 {
        self.item.offset(self.count)
    }

    pub fn extents(&self) -> [u64; 2] {
        let items = self.count / self.item.components();
        self.width.map_or([items, 1], |width| [width, items / width])
    }

    /// Where every wave slot keeps what does not fit in its registers.
    pub(super) fn scratch(words: u64, start: u64) -> Buffer {
        let (name, item) = ("(scratch)".to_owned(), Scalar::Unsigned.into());
        Buffer { name, item, count: words, filled: 0, width: None, start, fill: Fill::Zeros }
    }

    /// The elements from this one on start as zero.
    pub fn first_zero(&self) -> u64 {
        if matches!(self.fill, Fill::Zeros) { 0 } else { self.filled.min(self.count) }
    }

    /// The bits of one element.
    pub fn initial(&self, index: u64) -> u64 {
        let integer = match &self.fill {
            _ if index >= self.filled => 0,
            Fill::Zeros => 0,
            Fill::Ones => 1,
            Fill::Iota => index,
            Fill::Noise => u64::from((index as u32).wrapping_mul(2_654_435_761) >> 28),
            Fill::Chase => {
                let per_line = CHASE_LINE / u64::from(self.item.scalar(0).bytes());
                let next = || super::chase::next_line(index / per_line, self.count.div_ceil(per_line));
                if index.is_multiple_of(per_line) { next() * per_line / self.item.components() } else { 0 }
            }
            Fill::Random { low, high, seed } => {
                let drawn = super::draw(*seed, index, *low..=*high);
                return self.item.scalar(index).encode(Number::Integer(drawn.into()));
            }
            Fill::List(elements) => return elements[index as usize],
        };
        self.item.scalar(index).encode(Number::Integer(integer.into()))
    }
}

/// A fill and its numbers, with the width if it gives one.
fn filling(parameter: &Parameter, text: &str) -> Result<(Fill, u64, Option<u64>), Message> {
    let id = if parameter.passing == Passing::Texture { "arg-texture" } else { "arg-buffer" };
    let wrong = || msg!(id, name = &parameter.name, text = text);
    let (source, size) = text.split_once(':').map_or((text, None), |(source, size)| (source.trim(), Some(size)));
    let (width, items) = match (parameter.passing, size.map(|size| size.split_once(['x', '×']).ok_or(size))) {
        (Passing::Texture, Some(Ok((width, height)))) => {
            let (width, height) = whole(width).filter(|width| *width > 0).zip(whole(height)).ok_or_else(wrong)?;
            (Some(width), Some(width.saturating_mul(height)))
        }
        (Passing::Texture, _) | (_, Some(Ok(_))) => return Err(wrong()),
        (_, Some(Err(count))) => (None, Some(whole(count).ok_or_else(wrong)?)),
        (_, None) => (None, None),
    };
    let count = items.map(|items| items.saturating_mul(parameter.item.components()));
    let is_one_number = parameter.passing == Passing::Fixed(1) && parameter.item.components() == 1 && size.is_none();
    let list = source.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    if let Some(list) = list.or(is_one_number.then_some(source)) {
        let items = (0..).zip(list.trim_end().split_terminator(','));
        let numbers =
            items.map(|(index, item)| number(parameter, index, item.trim())).collect::<Result<Vec<_>, _>>()?;
        let listed = numbers.len() as u64;
        return if count.is_none_or(|count| count == listed) {
            Ok((Fill::List(numbers), listed, width))
        } else {
            Err(wrong())
        };
    }
    let fill = match source {
        "zeros" => Fill::Zeros,
        "ones" => Fill::Ones,
        "iota" => Fill::Iota,
        "noise" => Fill::Noise,
        "chase" => Fill::Chase,
        _ => random(source).ok_or_else(wrong)?,
    };
    Ok((fill, count.ok_or_else(wrong)?, width))
}

/// `random/LOW/HIGH/SEED`
fn random(text: &str) -> Option<Fill> {
    let ["random", low, high, seed] = text.split('/').collect::<Vec<_>>()[..] else { return None };
    let (low, high, seed) = (low.parse().ok()?, high.parse().ok()?, seed.parse().ok()?);
    (low <= high).then_some(Fill::Random { low, high, seed })
}

/// Without `text`, it has what the source gives it.
pub fn buffer(parameter: &Parameter, text: Option<&str>, start: u64) -> Result<Buffer, Message> {
    let initial = parameter.initial.clone().unwrap_or_default();
    let (listed, components) = (initial.len() as u64, parameter.item.components());
    let (fill, filled, width) =
        text.map_or(Ok((Fill::List(initial), listed, None)), |text| filling(parameter, text))?;
    let count = if let Passing::Fixed(items) = parameter.passing { u64::from(items) * components } else { filled };
    if filled > count || text.is_some() && count == components && filled < count {
        return Err(msg!("arg-length", name = &parameter.name, count = count, found = filled));
    }
    Ok(Buffer { name: parameter.name.clone(), item: parameter.item.clone(), count, filled, width, start, fill })
}

/// `p=[1,2]` for a struct, as `p.x=1` and `p.y=2`. Any other argument stays as it is.
pub fn by_field(arg: &str, parameters: &[Parameter]) -> Vec<String> {
    let (name, value) = super::flags::split_arg(arg);
    let spread = || {
        let mut numbers = value.strip_prefix('[')?.strip_suffix(']')?.split(',');
        let field = |field: &Parameter| {
            let list = match field.passing {
                Passing::Value => numbers.next()?.trim().to_owned(),
                Passing::Fixed(items) => {
                    let count = u64::from(items) * field.item.components();
                    format!("[{}]", (0..count).map(|_| numbers.next()).collect::<Option<Vec<_>>>()?.join(","))
                }
                _ => return None,
            };
            Some(format!("{}={list}", field.name))
        };
        let fields =
            parameters.iter().filter(|it| it.name.strip_prefix(name).is_some_and(|rest| rest.starts_with('.')));
        let args: Vec<String> = fields.map(field).collect::<Option<_>>()?;
        (numbers.next().is_none() && parameters.iter().all(|it| it.name != name)).then_some(args)
    };
    spread().unwrap_or(vec![arg.to_owned()])
}

/// Digits as a count. One that overflows is left for a limit to refuse.
fn whole(text: &str) -> Option<u64> {
    let digits = text.trim();
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then(|| digits.parse().unwrap_or(u64::MAX))
}

/// The bits of a parameter's number at `index`. One that its type cannot hold is refused, not rounded.
pub fn number(parameter: &Parameter, index: u64, text: &str) -> Result<u64, Message> {
    let ty = parameter.item.scalar(index);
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

pub fn spell_dimensions(sizes: [u32; 3]) -> String {
    let used = sizes.iter().rposition(|size| *size != 1).unwrap_or(0) + 1;
    sizes[..used].iter().map(u32::to_string).collect::<Vec<_>>().join(",")
}

pub fn units(text: &str, on_chip: u32) -> Result<u32, Message> {
    let count = if text.eq_ignore_ascii_case("all") { Some(on_chip.into()) } else { whole(text) };
    let count = count.filter(|count| (1..=on_chip.into()).contains(count));
    count.map(|count| count as u32).ok_or_else(|| msg!("launch-units", text = text, most = on_chip))
}

pub fn volume(sizes: [u32; 3]) -> u64 {
    sizes.into_iter().fold(1, |product, size| product.saturating_mul(size.into()))
}

/// A value that lets a kernel run before its author has chosen one: every thread gets an element.
pub fn guess(parameter: &Parameter, threads: u64) -> String {
    let threads = threads.min(1 << 20);
    let scalar = parameter.item.scalar(0);
    match parameter.passing {
        Passing::Buffer => format!("iota:{threads}"),
        Passing::Texture => format!("noise:{0}x{0}", threads.isqrt()),
        Passing::Fixed(items) => format!("ones:{items}"),
        Passing::Value if scalar.is_float() || scalar.bytes() < 4 => "1".to_owned(),
        Passing::Value => threads.to_string(),
    }
}
