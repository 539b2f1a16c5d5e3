//! Reads the resource reports that compilers and profilers print.

mod amdgpu;
mod amdgpu_metadata;
mod cuobjdump;
mod field;
mod lines;
mod mesa;
mod name;
mod ptxas;
mod remarks;
mod rga;
mod table;
mod triton;

use lines::Line;

/// What a report says of one kernel on one target. None is "the report does not say".
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Resources {
    /// The demangled base name.
    pub kernel: Option<String>,
    /// Such as `gfx1100` or `sm_90a`.
    pub target: Option<String>,
    /// Without AGPRs.
    pub vgprs: Option<u32>,
    pub agprs: Option<u32>,
    pub sgprs: Option<u32>,
    pub lds_bytes: Option<u32>,
    /// Only the launch's real size, never a maximum.
    pub threads: Option<u32>,
    pub wave_size: Option<u32>,
    pub cu_mode: Option<bool>,
    /// The whole allocation, AGPRs included, where it is padded or the report does not say how much is used.
    pub reserved_vgprs: Option<u32>,
    /// The compiler's own occupancy.
    pub stated_waves_per_simd: Option<u32>,
    /// Whether `lds_bytes` already includes dynamic LDS.
    pub lds_is_complete: bool,
}

pub const FORMATS: &[&str] =
    &["ptxas -v", "cuobjdump -res-usage", "clang remarks", "AMDGPU assembly", "RGA", "RADV/Mesa", "Triton", "rocprof"];

/// Kernels, each with the number of the line on which it starts.
type Found = Vec<(usize, Resources)>;

const READERS: [fn(&[Line]) -> Found; 8] =
    [ptxas::read, cuobjdump::read, remarks::read, amdgpu::read, rga::read, mesa::read, triton::read, table::read];

/// In file order; empty if the text holds no report.
pub fn read(text: &str) -> Vec<Resources> {
    let mut found = Found::new();
    for lines in lines::by_build_job(text) {
        found.extend(READERS.iter().flat_map(|read| read(&lines)));
    }
    found.sort_by_key(|(line, _)| *line);
    found.into_iter().map(|(_, resources)| resources).filter(|resources| *resources != Resources::default()).collect()
}
