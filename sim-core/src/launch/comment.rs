//! The `// launch:` comment, which makes one CUDA file a whole scenario.

use std::ops::Range;

use super::Flags;
use crate::compiler::comments;
use crate::{Result, Span, limits, msg};

struct Comment<'s> {
    flags: &'s str,
    span: Span,
    bytes: Range<usize>,
}

fn launch_comments(source: &str) -> impl Iterator<Item = Comment<'_>> {
    comments(source).filter_map(|(text, span, offset)| {
        let text = text.trim_end();
        let flags = text.strip_prefix("//")?.trim_start().strip_prefix("launch:")?;
        Some(Comment { flags, span, bytes: offset..offset + text.len() })
    })
}

/// The comment's flags, and where it is.
pub fn read_comment(source: &str) -> Result<(Flags, Option<Span>)> {
    limits::SOURCE_BYTES.check(source.len() as u64)?;
    let mut all = launch_comments(source);
    let Some(first) = all.next() else { return Ok((Flags::default(), None)) };
    if let Some(second) = all.next() {
        return Err(msg!("several-launches").at(second.span));
    }
    // A pasted page may have put no-break spaces between the flags.
    let flags = Flags::parse(&first.flags.replace(char::is_whitespace, " "));
    Ok((flags.map_err(|message| message.at(first.span))?, Some(first.span)))
}

/// The source with its comment rewritten, or with one added at the end, where it moves no line.
pub fn write_comment(source: &str, flags: &Flags) -> String {
    let comment = format!("// launch: {}", flags.spell());
    match launch_comments(source).next() {
        Some(Comment { bytes, .. }) => [&source[..bytes.start], &comment, &source[bytes.end..]].concat(),
        None => format!("{}\n{comment}\n", source.trim_end()),
    }
}
