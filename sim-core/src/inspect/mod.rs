//! What the views ask of a run: any cycle's frame, steps either way, the timeline and the profile.

mod engine;
mod frame;
mod listing;
mod narration;
mod recording;
mod stops;
mod timeline;

pub use engine::{Engine, Form, Motion, Overview, Query, Request, Response};
pub use frame::{Activity, Contract, Frame, Job, LaneValue, Lanes, Shift, Squad, Truck};
pub use listing::{Line, ListedInstruction, Listing, Time};
pub use recording::{Recorder, Recording};
pub use stops::{Direction, Stop, StopKind};
pub use timeline::{Arrow, Cell, Timeline, TimelineRow};
