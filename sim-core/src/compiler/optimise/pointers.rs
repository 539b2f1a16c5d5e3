//! Finds what each pointer points into.
//!
//! A pointer into a buffer stays a 64-bit address. One into LDS or a local array becomes a 32-bit offset, and an
//! access to a local array at a run-time index becomes a choice among the registers that hold its elements.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use crate::compiler::builder::Builder;
use crate::compiler::ir::{Access, Block, Def, End, Kernel, Kind, LocalId, Place, Value};
use crate::isa::{Input, Op, Region, Ty};
use crate::{Result, limits, msg};

/// Locals lie above any LDS, so that pointers to different things never compare equal.
const FIRST_LOCAL: u32 = 1 << 20;

/// What the pointers that flow into one another may point to.
#[derive(Clone, Default)]
struct Targets {
    parameters: BTreeSet<u32>,
    /// With the address of each, once they are laid out.
    shared: BTreeMap<u32, u32>,
    locals: BTreeMap<LocalId, u32>,
    region: u32,
}

impl Targets {
    fn uses_offsets(&self) -> bool {
        !self.shared.is_empty() || !self.locals.is_empty()
    }
}

/// Union-find over pointer values.
#[derive(Default)]
struct Groups {
    parents: BTreeMap<Value, Value>,
}

impl Groups {
    fn find(&mut self, value: Value) -> Value {
        let mut root = *self.parents.entry(value).or_insert(value);
        while self.parents[&root] != root {
            root = self.parents[&root];
        }
        self.parents.insert(value, root);
        root
    }

    fn join(&mut self, a: Value, b: Value) {
        let (a, b) = (self.find(a), self.find(b));
        self.parents.insert(a.max(b), a.min(b));
    }
}

struct Resolver {
    builder: Builder,
    group_of: FxHashMap<Value, Value>,
    targets: BTreeMap<Value, Targets>,
    operations: u64,
}

pub fn resolve(mut kernel: Kernel, mut body: Block) -> Result<(Kernel, Block)> {
    let group_of = group(&kernel, &body);
    let mut targets: BTreeMap<Value, Targets> = BTreeMap::new();
    for (pointer, group) in &group_of {
        let targets = targets.entry(*group).or_default();
        match kernel.def(*pointer) {
            Def::Input(Input::Parameter(position)) => _ = targets.parameters.insert(position),
            Def::Shared(array) => _ = targets.shared.insert(array, 0),
            Def::Local(local) => _ = targets.locals.insert(local, 0),
            _ => {}
        }
    }
    let mut next_local = FIRST_LOCAL;
    targets.values_mut().try_for_each(|targets| lay_out(&mut kernel, targets, &mut next_local))?;
    for (pointer, group) in &group_of {
        retype(&mut kernel, *pointer, &targets[group]);
    }
    let mut resolver = Resolver { builder: Builder::new(kernel), group_of, targets, operations: 0 };
    resolver.block(&mut body)?;
    Ok((resolver.builder.finish(End::default()).0, body))
}

fn group(kernel: &Kernel, body: &Block) -> FxHashMap<Value, Value> {
    let is_pointer = |value: &Value| kernel.ty(*value) == Ty::Pointer;
    let mut groups = Groups::default();
    body.flows().into_iter().filter(|flow| is_pointer(&flow.0)).for_each(|(from, to)| groups.join(from, to));
    body.walk(&mut |inst| {
        for operand in inst.kind.operands(kernel).into_iter().filter(is_pointer) {
            match inst.kind {
                Kind::Compute(result) if is_pointer(&result) => groups.join(operand, result),
                _ => groups.join(operand, operand),
            }
        }
    });
    let pointers: Vec<Value> = groups.parents.keys().copied().collect();
    pointers.into_iter().map(|pointer| (pointer, groups.find(pointer))).collect()
}

/// Gives each of a group's arrays an address and a region. `next_local` is the first address that no local has.
fn lay_out(kernel: &mut Kernel, targets: &mut Targets, next_local: &mut u32) -> Result<()> {
    let choices = (targets.shared.len() + targets.locals.len()) as u32;
    limits::POINTER_TARGETS.check(choices.into())?;
    targets.region = kernel.regions.len() as u32;
    let mut add = |region: Region| {
        let choice = kernel.regions.len() as u32 - targets.region;
        let address = Region::tagged(region.start, choice);
        kernel.regions.push(Region { choices, ..region });
        address
    };
    for (array, address) in &mut targets.shared {
        let array = kernel.shared[*array as usize].clone();
        let start = kernel.lds_bytes.checked_next_multiple_of(array.element_bytes.max(4)).unwrap_or(u32::MAX);
        kernel.lds_bytes = start.saturating_add(array.bytes);
        *address = add(Region { start, ..array });
    }
    for (local, address) in &mut targets.locals {
        let local = &kernel.locals[*local];
        let bytes = local.cells * local.cell_bytes;
        *address = add(Region { start: *next_local, ..Region::new(&local.name, bytes, local.cell_bytes) });
        *next_local += bytes.next_multiple_of(8);
    }
    Ok(())
}

fn retype(kernel: &mut Kernel, pointer: Value, targets: &Targets) {
    if !targets.uses_offsets() {
        return;
    }
    let def = match kernel.def(pointer) {
        Def::Shared(array) => Def::Const(targets.shared[&array].into()),
        Def::Local(local) => Def::Const(targets.locals[&local].into()),
        Def::Null => Def::Const(Region::NULL.into()),
        other => other,
    };
    kernel.values[pointer].ty = Ty::I32;
    kernel.values[pointer].def = def;
}

impl Resolver {
    fn targets(&self, pointer: Value) -> Option<&Targets> {
        self.targets.get(self.group_of.get(&pointer)?)
    }

    fn block(&mut self, block: &mut Block) -> Result<()> {
        let outer = self.builder.open();
        for mut inst in std::mem::take(&mut block.insts) {
            inst.kind.blocks_mut().try_for_each(|inner| self.block(inner))?;
            self.builder.span = inst.span;
            match inst.kind {
                Kind::Compute(value) => self.compute(value),
                Kind::Load(value, access) => self.access(value, access, true)?,
                Kind::Store(value, access) => self.access(value, access, false)?,
                other => self.builder.push(other),
            }
        }
        block.insts = self.builder.close(outer, End::default()).insts;
        Ok(())
    }

    /// Makes `result` a copy of `value`, for the simplifier to remove.
    fn replace(&mut self, result: Value, value: Value) {
        let data = &mut self.builder.kernel.values[result];
        data.def = Def::Alu(Op::mover(data.ty.words()), [value, Value::ZERO, Value::ZERO]);
        self.builder.push(Kind::Compute(result));
    }

    fn compute(&mut self, result: Value) {
        let on_offsets =
            |operands: &[Value; 3]| operands.iter().any(|v| self.targets(*v).is_some_and(Targets::uses_offsets));
        let Some((op, [a, b, c])) = self.builder.kernel.alu(result).filter(|alu| on_offsets(&alu.1)) else {
            return self.builder.push(Kind::Compute(result));
        };
        let builder = &mut self.builder;
        let value = match op {
            Op::Index | Op::Index64 => {
                let index = if op == Op::Index64 { builder.op(Op::Narrow, &[b]) } else { b };
                let bytes = builder.op(Op::Mul, &[index, c]);
                builder.op(Op::Add, &[a, bytes])
            }
            Op::Select64 => builder.select(a, b, c),
            // The pointer as an integer, for a comparison or a difference.
            _ => {
                let biased = builder.with_int(Op::Xor, a, Region::NULL as i32);
                builder.op(Op::ExtendU, &[biased])
            }
        };
        self.replace(result, value);
    }

    fn access(&mut self, value: Value, access: Access, is_load: bool) -> Result<()> {
        let span = self.builder.span;
        if self.builder.kernel.ty(value) == Ty::Pointer || self.group_of.contains_key(&value) {
            return Err(msg!("pointer-in-memory").at(span));
        }
        let targets = self.targets(access.address).cloned().unwrap_or_default();
        let place = match (targets.parameters.len(), targets.shared.len(), targets.locals.len()) {
            (count, 0, 0) => Place::Global(targets.parameters.first().copied().filter(|_| count == 1)),
            (0, _, 0) => Place::Shared(targets.region),
            (0, 0, _) => return self.choose_element(value, access, is_load, &targets),
            _ => return Err(msg!("mixed-pointer").at(span)),
        };
        let access = Access { place, ..access };
        self.builder.push(if is_load { Kind::Load(value, access) } else { Kind::Store(value, access) });
        Ok(())
    }

    fn choose_element(&mut self, value: Value, access: Access, is_load: bool, targets: &Targets) -> Result<()> {
        let builder = &mut self.builder;
        let ty = builder.kernel.ty(value);
        let copied = builder.kernel.alu(access.address).filter(|alu| alu.0 == Op::Move).map(|alu| alu.1[0]);
        let known = builder.kernel.constant(copied.unwrap_or(access.address)).map(|address| address as u32);
        let holder = targets.locals.iter().find_map(|(local, start)| {
            let (offset, data) = (known?.wrapping_sub(*start), &builder.kernel.locals[*local]);
            (offset < data.cells * data.cell_bytes).then_some((*local, offset))
        });
        if let Some((local, offset)) = holder {
            let array = builder.kernel.fresh(Ty::Pointer, Def::Local(local));
            let cell = Access { address: builder.displace(array, offset as i32), ..access };
            builder.push(if is_load { Kind::Load(value, cell) } else { Kind::Store(value, cell) });
            return Ok(());
        }
        builder.push(Kind::CheckIndex(access.address, targets.region));
        let mut chosen = builder.kernel.intern(ty, Def::Const(0));
        for (&local, &start) in &targets.locals {
            let (cells, cell_bytes) = (builder.kernel.locals[local].cells, builder.kernel.locals[local].cell_bytes);
            self.operations += 4 * u64::from(cells);
            limits::OPERATIONS.check(self.operations).map_err(|limit| limit.at(builder.span))?;
            let array = builder.kernel.fresh(Ty::Pointer, Def::Local(local));
            for offset in (0..cells).map(|cell| cell * cell_bytes) {
                let cell = Access { address: builder.displace(array, offset as i32), ..access };
                let here = builder.with_int(Op::Eq, access.address, (start + offset) as i32);
                let old = builder.load(ty, cell);
                if is_load {
                    chosen = builder.select(here, old, chosen);
                } else {
                    let new = builder.select(here, value, old);
                    builder.push(Kind::Store(new, cell));
                }
            }
        }
        if is_load {
            self.replace(value, chosen);
        }
        Ok(())
    }
}
