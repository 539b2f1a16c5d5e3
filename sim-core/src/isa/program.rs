//! A compiled kernel, with what the views need to tie it back to the source.

use serde::{Deserialize, Serialize};

use super::{Instruction, Operand, Reg, Scalar};

#[derive(Clone, Debug)]
pub struct Program {
    pub kernel: String,
    pub parameters: Vec<Parameter>,
    /// Registers that are filled before a wave starts.
    pub inputs: Vec<(Input, Reg)>,
    /// Assignments in the source that precede the first bundle.
    pub bindings: Vec<Binding>,
    pub bundles: Vec<Bundle>,
    pub vgprs: u32,
    pub sgprs: u32,
    pub lds_bytes: u32,
    pub regions: Vec<Region>,
    pub variables: Vec<Variable>,
    /// The bundle at which most vector registers are live, and what holds them there.
    pub peak: usize,
    pub peak_holders: Vec<(Holder, u32)>,
}

/// The instructions that issue together: one, except on a VLIW machine.
#[derive(Clone, Debug)]
pub struct Bundle {
    pub slots: Vec<Instruction>,
    pub live_vgprs: u32,
    /// Assignments in the source that a wave passes on its way to the next bundle, or to the branch target.
    pub bindings: Vec<Binding>,
    pub bindings_if_taken: Vec<Binding>,
}

impl Bundle {
    /// The instruction that decides where and when the bundle issues.
    pub fn lead(&self) -> &Instruction {
        &self.slots[0]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    pub name: String,
    /// The parameter's type, or what it points to.
    pub element: Scalar,
    pub is_pointer: bool,
}

/// The number is an axis (x, y, z) or a parameter's position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Input {
    ThreadIdx(u8),
    Parameter(u32),
    BlockIdx(u8),
    BlockDim(u8),
    GridDim(u8),
}

/// The bytes that accesses through one `__shared__` or local array may touch.
#[derive(Clone, Debug)]
pub struct Region {
    pub name: String,
    pub start: u32,
    pub bytes: u32,
    pub element_bytes: u32,
}

impl Region {
    /// Whether an access is aligned and lies inside.
    pub fn holds(&self, address: u32, bytes: u32) -> bool {
        let end = address.checked_sub(self.start).and_then(|offset| offset.checked_add(bytes));
        address.is_multiple_of(bytes) && end.is_some_and(|end| end <= self.bytes)
    }
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    /// Such as `[2][0]`, for an element of a local array.
    pub subscript: String,
    /// None where the lanes view leaves it out: pointers, and the later elements of a long array.
    pub shown_as: Option<Scalar>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VariableId(pub u32);

/// From here on, the active lanes' `variable` has this value; none if the optimiser dropped it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Binding {
    pub variable: VariableId,
    pub value: Option<Operand>,
    pub is_mask: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Holder {
    Variable(String),
    Address,
    Temporary,
}
