//! The conversation between a page and its engine. Each request gets one response, and none takes long.

use serde::{Deserialize, Serialize};

use super::cursor::{Query, frame};
use super::stops::Stops;
use super::{BufferInfo, DataWindow, Export, Frame, Listing, Recorder, Recording, Timeline, Window};
use crate::isa::Parameter;
use crate::launch::{Flags, Launch, Sequence, bind, read_comments};
use crate::machine::Target;
use crate::occupancy::staircase;
use crate::report::Report;
use crate::runner::{Finished, Progress, Runner};
use crate::sim::Moment;
use crate::{Error, Message, Result, limits};

/// Wave instructions between two reports of progress.
const SLICE: u64 = 5_000;
/// The part of an estimate's progress that goes to running its sample once more, for the views.
const RECORDING_SHARE: f64 = 0.3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// A draft may lack arguments, or keep some that its kernel no longer has.
    Load {
        source: String,
        overrides: Box<Flags>,
        is_draft: bool,
    },
    /// Runs for the report alone, and leaves what is loaded as it is.
    Measure {
        source: String,
        overrides: Box<Flags>,
        is_draft: bool,
    },
    /// Answers [`Response::Progress`].
    Continue,
    /// Asks for the form of the load that is under way.
    Form,
    Frame(Query),
    Timeline {
        start: u64,
        end: u64,
        columns: usize,
        followed: u64,
        unit: usize,
    },
    Data {
        cycle: u64,
        followed: u64,
        window: Window,
    },
    Export(Export),
    /// Asks for the last store to an element of a buffer.
    Writer {
        buffer: String,
        index: u64,
    },
}

/// What a launch form needs, as far as the file could be understood.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Form {
    /// The `// launch:` comments in the file.
    pub launches: usize,
    /// Those of the launch on show; none if a comment cannot be read.
    pub flags: Option<Flags>,
    pub kernels: Vec<String>,
    /// Where there is a choice, those that have a `<<<…>>>` to take their launch from.
    pub launched_by_host: Vec<String>,
    /// The chosen kernel's template parameters.
    pub template: Vec<String>,
    /// It is a shader, whose `numthreads` gives the block.
    pub has_fixed_block: bool,
    /// None until the kernel compiles.
    pub parameters: Option<Vec<Parameter>>,
    pub guessed: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    pub target: Target,
    /// Of the run on show, which for an estimate is its sample.
    pub report: Report,
    pub estimate: Option<Report>,
    pub listing: Listing,
    /// Waves per SIMD at each register count from 1.
    pub staircase: Vec<u32>,
    pub buffers: Vec<BufferInfo>,
    pub grid: [u32; 3],
    pub block: [u32; 3],
}

impl Form {
    /// Whether `--estimate` might get past an error of this launch.
    pub fn could_estimate(&self, error: &Error) -> bool {
        let lifted = ["limit-instructions", "limit-instructions-in-loop", "limit-buffers", "limit-grid"];
        lifted.contains(&error.message.id.as_str()) && self.flags.as_ref().is_some_and(|flags| !flags.estimate)
    }
}

impl Overview {
    /// The report of the whole launch, which is the estimate if there is one.
    pub fn result(&self) -> &Report {
        self.estimate.as_ref().unwrap_or(&self.report)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Response {
    Progress(Progress),
    Form(Box<Form>),
    Measured(Result<Box<Report>, Error>),
    Loaded { form: Box<Form>, outcome: Result<Box<Overview>, Error> },
    Frame(Box<Frame>),
    Timeline(Timeline),
    Data(DataWindow),
    Exported(Result<String, Message>),
    Writer(Option<Moment>),
    NothingLoaded,
}

/// A load or a measurement that is under way.
enum Work {
    /// The launches before the one to show, or the estimate whose sample is to be shown.
    Leading {
        runner: Box<Runner>,
        last: Option<Box<Launch>>,
        form: Form,
        source: String,
    },
    Recording {
        recorder: Box<Recorder>,
        /// With the wave instructions of its sample.
        estimate: Option<(Box<Report>, u64)>,
        earlier: u64,
        form: Form,
        source: String,
    },
    Measuring {
        runner: Box<Runner>,
        overrides: Box<Flags>,
    },
}

/// Keeps the last run that finished, so that a failed edit leaves the page working.
#[derive(Default)]
pub struct Engine {
    work: Option<Work>,
    loaded: Option<(Recording, Stops)>,
}

fn prepare(source: &str, overrides: &Flags, is_draft: bool, form: &mut Form) -> Result<Vec<Launch>> {
    let mut sequence = Sequence::read(source, overrides)?;
    form.launches = sequence.count;
    form.flags = sequence.steps.last().map(|step| step.0.clone());
    let parsed = sequence.parse(source)?;
    form.kernels = parsed.kernel_names();
    let is_launched = |name: &&String| form.kernels.len() > 1 && parsed.host_launch(Some(name)).is_some();
    form.launched_by_host = form.kernels.iter().filter(is_launched).cloned().collect();
    form.template = parsed.template_parameters(form.flags.as_ref().and_then(|flags| flags.kernel.as_deref()));
    if is_draft && let [only] = &form.kernels[..] {
        form.flags
            .iter_mut()
            .chain(sequence.steps.iter_mut().map(|step| &mut step.0))
            .for_each(|it| _ = it.kernel.take_if(|name| !name.starts_with(&format!("{only}<"))));
    }
    let mut plans = sequence.plan(source, &parsed)?;
    if let Some(shown) = plans.last_mut() {
        if is_draft {
            form.guessed = shown.guess_arguments();
        }
        form.flags = Some(shown.flags.clone());
        form.template = parsed.template_parameters(shown.flags.kernel.as_deref());
        form.has_fixed_block = parsed.block(shown.flags.kernel.as_deref())?.is_some();
        form.parameters = Some(shown.parameters().cloned().collect());
    }
    for flags in plans.iter_mut().map(|plan| &mut plan.flags) {
        flags.max_instructions.get_or_insert(limits::PAGE_MAX_INSTRUCTIONS);
        flags.dump.clone_from(&overrides.dump);
    }
    bind(plans)
}

impl Engine {
    pub fn handle(&mut self, mut request: Request) -> Response {
        if let Request::Load { source, overrides, is_draft: true }
        | Request::Measure { source, overrides, is_draft: true } = &mut request
        {
            // The launch on show may have been deleted.
            overrides.launch.take_if(|number| read_comments(source).is_ok_and(|all| all.len() < *number));
        }
        match (request, &mut self.loaded) {
            (Request::Load { source, overrides, is_draft }, _) => {
                let mut form = Form::default();
                self.work = None;
                match prepare(&source, &overrides, is_draft, &mut form) {
                    Ok(mut launches) => {
                        let last = launches.pop_if(|last| !last.is_estimate).map(Box::new);
                        self.advance(Work::Leading { runner: Runner::new(launches).into(), last, form, source })
                    }
                    Err(error) => Response::Loaded { form: form.into(), outcome: Err(error) },
                }
            }
            (Request::Measure { source, overrides, is_draft }, _) => {
                self.work = None;
                match prepare(&source, &overrides, is_draft, &mut Form::default()) {
                    Ok(launches) => self.advance(Work::Measuring { runner: Runner::new(launches).into(), overrides }),
                    Err(error) => Response::Measured(Err(error)),
                }
            }
            (Request::Continue, _) => self.work.take().map_or(Response::NothingLoaded, |work| self.advance(work)),
            (Request::Form, _) => match &self.work {
                Some(Work::Leading { form, .. } | Work::Recording { form, .. }) => Response::Form(form.clone().into()),
                _ => Response::NothingLoaded,
            },
            (Request::Frame(query), Some((recording, stops))) => Response::Frame(frame(recording, stops, query).into()),
            (Request::Timeline { start, end, columns, followed, unit }, Some((recording, _))) => {
                Response::Timeline(recording.timeline(start, end, columns, followed, unit))
            }
            (Request::Data { cycle, followed, window }, Some((recording, _))) => {
                Response::Data(DataWindow::of(recording.seek(cycle), followed, window))
            }
            (Request::Export(export), Some((recording, _))) => Response::Exported(recording.export(export)),
            (Request::Writer { buffer, index }, Some((recording, _))) => {
                Response::Writer(recording.writer(&buffer, index))
            }
            (_, None) => Response::NothingLoaded,
        }
    }

    fn advance(&mut self, mut work: Work) -> Response {
        let failed = |form: &Form, error| Response::Loaded { form: form.clone().into(), outcome: Err(error) };
        let progress = match &mut work {
            Work::Measuring { runner, overrides } => match runner.advance(SLICE) {
                Ok(None) => runner.progress(),
                Ok(Some(finished)) => return Response::Measured(Ok(finished.report(overrides).into())),
                Err(error) => return Response::Measured(Err(error)),
            },
            Work::Leading { runner, last, form, source } => match runner.advance(SLICE) {
                Ok(None) => {
                    let progress = runner.progress();
                    // Between the estimate's end and the recording's start, the runner has no share to give.
                    let share = progress.share.or(last.is_none().then_some(1.0));
                    Progress { share: share.map(|share| share * (1.0 - RECORDING_SHARE)), ..progress }
                }
                Ok(Some(Finished { mut reports, chip })) => {
                    let (recorder, estimate) = match (last.take(), chip) {
                        (Some(last), chip) => (Recorder::new(*last, chip), None),
                        (None, Some(chip)) => (
                            Recorder::new(Launch::clone(&chip.launch), None),
                            reports.pop().map(|report| (report.into(), chip.totals.wave_instructions)),
                        ),
                        (None, None) => return Response::NothingLoaded,
                    };
                    return self.advance(Work::Recording {
                        recorder: recorder.into(),
                        estimate,
                        earlier: runner.progress().instructions,
                        form: std::mem::take(form),
                        source: std::mem::take(source),
                    });
                }
                Err(error) => return failed(form, error),
            },
            Work::Recording { recorder, estimate, earlier, form, .. } => match recorder.advance(SLICE) {
                Ok(false) => {
                    let done = recorder.chip().totals.wave_instructions;
                    let left = estimate.as_ref().map(|(_, all)| all.saturating_sub(done) as f64 / *all as f64);
                    Progress { instructions: *earlier + done, share: left.map(|left| 1.0 - left * RECORDING_SHARE) }
                }
                Ok(true) => return self.open(work),
                Err(error) => return failed(form, error),
            },
        };
        self.work = Some(work);
        Response::Progress(progress)
    }

    fn open(&mut self, work: Work) -> Response {
        let Work::Recording { recorder, estimate, form, source, .. } = work else { return Response::NothingLoaded };
        let (recording, _) = self.loaded.insert((recorder.finish(), Stops::default()));
        let launch = recording.launch();
        let overview = Overview {
            target: launch.target.clone(),
            report: recording.report.clone(),
            estimate: estimate.map(|(report, _)| *report),
            listing: recording.listing(&source),
            staircase: staircase(&launch.target, launch.demand),
            buffers: launch.buffers.iter().map(BufferInfo::of).collect(),
            block: launch.block,
            grid: launch.grid,
        };
        Response::Loaded { form: form.into(), outcome: Ok(overview.into()) }
    }
}
