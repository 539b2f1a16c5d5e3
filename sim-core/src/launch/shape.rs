//! The sizes of a grid and a block, as far as a machine and a kernel allow them.

use super::argument::{dimensions, volume};
use super::{DEFAULT_BLOCK, DEFAULT_GRID, Flags};
use crate::machine::{Target, Vendor};
use crate::occupancy::{Demand, occupancy};
use crate::{Message, limits, msg};

/// Direct3D's limit on each axis of a dispatch.
const MOST_SHADER_GROUPS: [u32; 3] = [65_535; 3];

#[derive(Clone, Copy)]
pub struct Shape {
    pub grid: [u32; 3],
    pub block: [u32; 3],
}

fn check_axes(flag: &str, sizes: [u32; 3], limits: &[u32], owner: &str) -> Result<(), Message> {
    let too_long = (0..limits.len().min(3)).find(|axis| sizes[*axis] > limits[*axis]);
    too_long.map_or(Ok(()), |axis| {
        Err(msg!(
            "axis-too-long",
            flag = flag,
            axis = ["x", "y", "z"][axis],
            size = sizes[axis],
            limit = limits[axis],
            owner = owner
        ))
    })
}

impl Shape {
    pub fn of(flags: &Flags, target: &Target, is_shader: bool) -> Result<Shape, Message> {
        let grid = dimensions("--grid", flags.grid.as_deref().unwrap_or(DEFAULT_GRID))?;
        let block = dimensions("--block", flags.block.as_deref().unwrap_or(DEFAULT_BLOCK))?;
        let (shape, machine) = (Shape { grid, block }, &target.machine);
        (if flags.estimate { limits::ESTIMATED_WORKGROUPS } else { limits::WORKGROUPS }).check(volume(grid))?;
        occupancy(target, Demand { threads: shape.threads(), ..Demand::default() })?;
        check_axes("--block", block, &machine.unit.max_block, &machine.name)?;
        check_axes("--grid", grid, &machine.unit.max_grid, &machine.name)?;
        if is_shader {
            check_axes("--grid", grid, &MOST_SHADER_GROUPS, "Direct3D")?;
        } else if machine.vendor == Vendor::Amd {
            // HIP's dispatch packet counts the threads along each axis in 32 bits.
            check_axes("--grid", grid, &block.map(|threads| u32::MAX / threads), "HIP")?;
        }
        Ok(shape)
    }

    pub fn threads(self) -> u32 {
        volume(self.block).try_into().unwrap_or(u32::MAX)
    }
}
