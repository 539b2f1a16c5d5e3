//! Findings and warnings, each told once however often it happens.

use serde::{Deserialize, Serialize};

use crate::launch::Launch;
use crate::sim::wave::coordinates;
use crate::{Message, Span, msg};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FindingKind {
    OutOfBounds,
    Race,
    Uninitialized,
    DivergentBarrier,
    Assertion,
    SyncMask,
}

/// When, and for whom, an instruction issued.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Moment {
    pub cycle: u64,
    pub wave: u64,
    pub lane: u32,
    pub pc: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub kind: FindingKind,
    pub span: Span,
    /// The other access of a race, or the other barrier.
    pub other: Option<Span>,
    /// It describes the first time.
    pub message: Message,
    pub first: Moment,
    /// The wave instructions in which it happened.
    pub count: u64,
}

impl Finding {
    pub fn is_repeat_of(&self, other: &Finding) -> bool {
        self.is(other.kind, other.span, other.other)
    }

    /// A race is the same whichever of its two lines comes first.
    fn is(&self, kind: FindingKind, span: Span, other: Option<Span>) -> bool {
        let lines = |span: Span, other: Option<Span>| [span.line, other.unwrap_or(span).line];
        let ([a, b], own) = (lines(span, other), lines(self.span, self.other));
        self.kind == kind && (own == [a, b] || own == [b, a])
    }
}

/// Not a fault in this run, but perhaps on another GPU or at another size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WarningKind {
    SmallGrid,
    Lockstep,
    ReturnBeforeBarrier,
    PartlyChecked,
    #[serde(rename = "assumes_32_lanes")]
    Assumes32Lanes,
    BallotCut,
    NotUnrolled,
    OutputCut,
    NoTextures,
    NotChecked,
    UnsetVariable,
    MissingReturn,
    InactiveLane,
    LostToRounding,
    OtherVendor,
    InventedInput,
}

impl WarningKind {
    /// The others are about the whole run.
    pub fn is_of_a_line(self) -> bool {
        use WarningKind::*;
        !matches!(self, SmallGrid | InventedInput | NotChecked | PartlyChecked | OutputCut | NoTextures)
    }

    /// Whether the values that the run gave are probably not those that its author meant.
    pub fn casts_doubt(self) -> bool {
        use WarningKind::*;
        matches!(self, UnsetVariable | MissingReturn | InactiveLane | LostToRounding | OtherVendor)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Warning {
    pub kind: WarningKind,
    pub span: Span,
    pub message: Message,
}

/// A generated kernel could have a race between each two of its lines.
const MOST_FINDINGS: usize = 100;

#[derive(Default)]
pub struct Notes {
    pub findings: Vec<Finding>,
    pub warnings: Vec<Warning>,
    /// For each finding, the cycle and the wave that last counted.
    counted: Vec<(u64, u64)>,
}

pub fn span_at(launch: &Launch, pc: u32) -> Span {
    launch.program.bundles[pc as usize].lead().span
}

impl Notes {
    pub fn find(
        &mut self,
        kind: FindingKind,
        (span, other): (Span, Option<Span>),
        at: Moment,
        message: impl FnOnce() -> Message,
    ) {
        if let Some(known) = self.findings.iter().position(|finding| finding.is(kind, span, other)) {
            let is_new = std::mem::replace(&mut self.counted[known], (at.cycle, at.wave)) != (at.cycle, at.wave);
            self.findings[known].count += u64::from(is_new);
        } else if self.findings.len() < MOST_FINDINGS {
            self.findings.push(Finding { kind, span, other, message: message(), first: at, count: 1 });
            self.counted.push((at.cycle, at.wave));
        } else {
            self.warn(WarningKind::PartlyChecked, span, || msg!("warn-many-findings", limit = MOST_FINDINGS));
        }
    }

    pub fn has(&self, kind: FindingKind, line: u32) -> bool {
        self.findings.iter().any(|finding| finding.kind == kind && finding.span.line == line)
    }

    pub fn withdraw(&mut self, kind: FindingKind, line: u32) {
        if let Some(at) = self.findings.iter().position(|finding| finding.kind == kind && finding.span.line == line) {
            self.findings.remove(at);
            self.counted.remove(at);
        }
    }

    /// Each kind is given once, where it is first seen.
    pub fn warn(&mut self, kind: WarningKind, span: Span, message: impl FnOnce() -> Message) {
        if self.warnings.iter().all(|warning| warning.kind != kind) {
            self.warnings.push(Warning { kind, span, message: message() });
        }
    }

    /// For a kind whose every line is a mistake of its own.
    pub fn warn_at_line(&mut self, kind: WarningKind, span: Span, message: impl FnOnce() -> Message) {
        let is_new = self.warnings.iter().all(|warning| (warning.kind, warning.span.line) != (kind, span.line));
        if is_new && self.warnings.len() < MOST_FINDINGS {
            self.warnings.push(Warning { kind, span, message: message() });
        }
    }
}

fn position_text(position: u64, sizes: [u32; 3]) -> String {
    match (coordinates(position, sizes), sizes) {
        ([x, ..], [_, 1, 1]) => x.to_string(),
        ([x, y, _], [_, _, 1]) => format!("({x}, {y})"),
        ([x, y, z], _) => format!("({x}, {y}, {z})"),
    }
}

/// A thread, as the kernel itself would number it. `id` gives the words around the numbers.
pub fn who(id: &str, launch: &Launch, wave: u64, lane: u32) -> Message {
    msg!(
        id,
        thread = position_text(launch.first_thread_of(wave) + u64::from(lane), launch.block),
        workgroup = position_text(launch.in_grid(launch.workgroup_of(wave)), launch.grid)
    )
}
