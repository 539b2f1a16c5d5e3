//! The conversation between a page and its engine. Each request gets one response, and none takes long.

use serde::{Deserialize, Serialize};

use super::stops::Stops;
use super::{Direction, Frame, Listing, Recorder, Recording, StopKind, Timeline};
use crate::compiler::Source;
use crate::isa::Parameter;
use crate::launch::{Flags, Launch, Plan, read_comment};
use crate::machine::Target;
use crate::occupancy::staircase;
use crate::report::Report;
use crate::{Error, Result, limits};

/// Wave instructions between two reports of progress.
const SLICE: u64 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Motion {
    Stay,
    Cycle(Direction),
    /// To the followed wave's next instruction or stall.
    Step(Direction),
    /// To its next load, stall, split, barrier or end.
    Event(Direction),
    /// To its first event of a kind.
    First(StopKind),
    /// Stays, but if the followed wave is not resident, follows the oldest that is, on this SIMD if possible.
    Land {
        simd: usize,
    },
    /// Follows the wave in a slot instead.
    Follow {
        simd: usize,
        slot: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Query {
    pub cycle: u64,
    pub followed: u64,
    pub motion: Motion,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// A draft may lack arguments, or keep some that its kernel no longer has.
    Load {
        source: String,
        overrides: Box<Flags>,
        is_draft: bool,
    },
    /// Answers [`Response::Progress`].
    Continue,
    Frame(Query),
    Timeline {
        start: u64,
        end: u64,
        columns: usize,
        followed: u64,
    },
}

/// What a launch form needs, as far as the file could be understood.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Form {
    /// None if the `// launch:` comment cannot be read.
    pub flags: Option<Flags>,
    pub kernels: Vec<String>,
    /// None until the kernel compiles.
    pub parameters: Option<Vec<Parameter>>,
    pub guessed: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    pub target: Target,
    pub report: Report,
    pub listing: Listing,
    /// Waves per SIMD at each register count from 1.
    pub staircase: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Response {
    Progress { instructions: u64 },
    Loaded { form: Box<Form>, outcome: Result<Box<Overview>, Error> },
    Frame(Box<Frame>),
    Timeline(Timeline),
    NothingLoaded,
}

/// Keeps the last run that finished, so that a failed edit leaves the page working.
#[derive(Default)]
pub struct Engine {
    loading: Option<(Recorder, Form, String)>,
    loaded: Option<(Recording, Stops)>,
}

fn prepare(source: &str, overrides: &Flags, is_draft: bool, form: &mut Form) -> Result<Launch> {
    let (flags, comment) = read_comment(source)?;
    let comment = comment.filter(|_| *overrides == Flags::default());
    let flags = form.flags.insert(flags.overridden_by(overrides));
    let parsed = Source::parse(source)?;
    form.kernels = parsed.kernel_names();
    if is_draft && let [_] = &form.kernels[..] {
        flags.kernel = None;
    }
    let mut plan = Plan::new(&parsed, flags.clone(), comment)?;
    if is_draft {
        form.guessed = plan.guess_arguments();
    }
    form.flags = Some(plan.flags.clone());
    form.parameters = Some(plan.program.parameters.clone());
    plan.flags.max_instructions.get_or_insert(limits::PAGE_MAX_INSTRUCTIONS);
    let mut launch = plan.launch()?;
    launch.dumps.clear();
    Ok(launch)
}

impl Engine {
    pub fn handle(&mut self, request: Request) -> Response {
        match (request, &mut self.loaded) {
            (Request::Load { source, overrides, is_draft }, _) => {
                let mut form = Form::default();
                self.loading = None;
                match prepare(&source, &overrides, is_draft, &mut form) {
                    Ok(launch) => self.loading = Some((Recorder::new(launch), form, source)),
                    Err(error) => return Response::Loaded { form: form.into(), outcome: Err(error) },
                }
                self.advance()
            }
            (Request::Continue, _) => self.advance(),
            (Request::Frame(query), Some((recording, stops))) => Response::Frame(frame(recording, stops, query).into()),
            (Request::Timeline { start, end, columns, followed }, Some((recording, _))) => {
                Response::Timeline(recording.timeline(start, end, columns, followed))
            }
            (_, None) => Response::NothingLoaded,
        }
    }

    fn advance(&mut self) -> Response {
        let Some((mut recorder, form, source)) = self.loading.take() else { return Response::NothingLoaded };
        let outcome = match recorder.advance(SLICE) {
            Ok(false) => {
                let instructions = recorder.chip().totals.wave_instructions;
                self.loading = Some((recorder, form, source));
                return Response::Progress { instructions };
            }
            Ok(true) => {
                let (recording, _) = self.loaded.insert((recorder.finish(), Stops::default()));
                let launch = recording.launch();
                Ok(Box::new(Overview {
                    target: launch.target.clone(),
                    report: recording.report.clone(),
                    listing: recording.listing(&source),
                    staircase: staircase(&launch.target, launch.demand),
                }))
            }
            Err(error) => Err(error),
        };
        Response::Loaded { form: form.into(), outcome }
    }
}

fn frame(recording: &mut Recording, stops: &mut Stops, query: Query) -> Frame {
    let cycle = query.cycle.min(recording.report.cycles);
    let followed = query.followed.min(recording.report.waves - 1);
    let (cycle, followed) = match query.motion {
        Motion::Stay => (cycle, followed),
        Motion::Cycle(Direction::Forward) => (cycle + 1, followed),
        Motion::Cycle(Direction::Back) => (cycle.saturating_sub(1), followed),
        Motion::Step(direction) => travel(recording, stops, cycle, followed, direction, |_| true),
        Motion::Event(direction) => {
            travel(recording, stops, cycle, followed, direction, |kind| kind != StopKind::Instruction)
        }
        Motion::First(wanted) => {
            let first = stops.find(recording, followed, 0, Direction::Forward, |kind| kind == wanted);
            (first.map_or(0, |stop| stop.cycle), followed)
        }
        Motion::Land { simd } => {
            let resident =
                recording.seek(cycle).waves().map(|(seat, wave)| (wave.id != followed, seat.simd != simd, wave.id));
            (cycle, resident.min().map_or(followed, |best| best.2))
        }
        Motion::Follow { simd, slot } => {
            let seated = recording.seek(cycle).waves().find(|(seat, _)| (seat.simd, seat.slot) == (simd, slot));
            (cycle, seated.map_or(followed, |(_, wave)| wave.id))
        }
    };
    let next_stop = stops.find(recording, followed, cycle, Direction::Forward, |_| true);
    Frame::of(recording.seek(cycle), followed, next_stop)
}

/// The next stop of the followed wave. When it has none, another wave takes over, from the same SIMD if possible.
fn travel(
    recording: &mut Recording,
    stops: &mut Stops,
    cycle: u64,
    followed: u64,
    direction: Direction,
    is_wanted: impl Fn(StopKind) -> bool,
) -> (u64, u64) {
    if let Some(stop) = stops.find(recording, followed, cycle, direction, &is_wanted) {
        return (stop.cycle, followed);
    }
    let home = recording.seek(cycle).find_wave(followed).map(|(seat, _)| seat.simd);
    let (beside, edge) = match direction {
        Direction::Forward => (cycle + 1, recording.report.cycles),
        Direction::Back => (cycle.saturating_sub(1), 0),
    };
    let others = recording.seek(beside).waves().filter(|(_, wave)| wave.id != followed);
    // The youngest has the most left to show.
    let heir = others.max_by_key(|(seat, wave)| (Some(seat.simd) == home, wave.id)).map(|(_, wave)| wave.id);
    let stop = heir.and_then(|heir| Some((stops.find(recording, heir, cycle, direction, is_wanted)?.cycle, heir)));
    stop.unwrap_or((edge, followed))
}
