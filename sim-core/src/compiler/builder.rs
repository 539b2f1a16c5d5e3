//! Appends instructions to a block, folding constants and sharing subexpressions on the way.

use rustc_hash::FxHashMap;

use super::ir::{Access, Block, Def, End, If, Inst, Kernel, Kind, Value};
use crate::Span;
use crate::isa::{Op, Ty};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Alu(Ty, Op, [Value; 3]),
    /// A load, and how many times memory may have changed before it.
    Load(Ty, Access, u32),
}

pub struct Builder {
    pub kernel: Kernel,
    /// Given to each new instruction.
    pub span: Span,
    insts: Vec<Inst>,
    available: FxHashMap<Key, Value>,
    added: Vec<Key>,
    memory_epoch: u32,
}

/// The block that was being built when an inner one was opened.
#[must_use]
pub struct Outer {
    insts: Vec<Inst>,
    added: usize,
    span: Span,
}

impl Builder {
    pub fn new(kernel: Kernel) -> Builder {
        let (insts, available, added) = Default::default();
        Builder { kernel, span: Span::default(), insts, available, added, memory_epoch: 0 }
    }

    pub fn open(&mut self) -> Outer {
        Outer { insts: std::mem::take(&mut self.insts), added: self.added.len(), span: self.span }
    }

    pub fn close(&mut self, outer: Outer, end: End) -> Block {
        for key in self.added.drain(outer.added..) {
            self.available.remove(&key);
        }
        self.span = outer.span;
        Block { insts: std::mem::replace(&mut self.insts, outer.insts), end }
    }

    pub fn finish(self, end: End) -> (Kernel, Block) {
        (self.kernel, Block { insts: self.insts, end })
    }

    pub fn push(&mut self, kind: Kind) {
        if matches!(kind, Kind::Store(..) | Kind::Barrier | Kind::Declare(_)) {
            self.forget_loads();
        }
        self.insts.push(Inst { kind, span: self.span });
    }

    pub fn splice(&mut self, insts: Vec<Inst>) {
        self.insts.extend(insts);
    }

    pub fn forget_loads(&mut self) {
        self.memory_epoch += 1;
    }

    pub fn branch(&mut self, condition: Value, then: Block, otherwise: Block, results: Vec<Value>) {
        self.push(Kind::If(Box::new(If { condition, then, otherwise, results })));
    }

    pub fn op(&mut self, op: Op, operands: &[Value]) -> Value {
        self.typed(op.info().result, op, operands)
    }

    /// For the operations that move bits without regard to their type.
    pub fn typed(&mut self, ty: Ty, op: Op, operands: &[Value]) -> Value {
        let operands = std::array::from_fn(|at| operands.get(at).copied().unwrap_or(Value::ZERO));
        if let Some(simpler) = self.fold(ty, op, operands) {
            return simpler;
        }
        let place = |builder: &mut Builder| {
            let value = builder.kernel.fresh(ty, Def::Alu(op, operands));
            builder.push(Kind::Compute(value));
            value
        };
        // Comparing again is cheaper than holding a mask, of which few fit in the scalar registers.
        if op.is_comparison() { place(self) } else { self.shared(Key::Alu(ty, op, operands), place) }
    }

    pub fn with_int(&mut self, op: Op, left: Value, right: i32) -> Value {
        let right = self.kernel.int(right);
        self.op(op, &[left, right])
    }

    pub fn select(&mut self, condition: Value, then: Value, otherwise: Value) -> Value {
        let ty = self.kernel.ty(then);
        self.typed(ty, Op::selector(ty), &[condition, then, otherwise])
    }

    pub fn index(&mut self, pointer: Value, index: Value, element_bytes: u32) -> Value {
        let op = if self.kernel.ty(index) == Ty::I64 { Op::Index64 } else { Op::Index };
        let size = self.kernel.int(element_bytes as i32);
        self.typed(Ty::Pointer, op, &[pointer, index, size])
    }

    pub fn displace(&mut self, pointer: Value, bytes: i32) -> Value {
        let bytes = self.kernel.int(bytes);
        self.index(pointer, bytes, 1)
    }

    pub fn load(&mut self, ty: Ty, access: Access) -> Value {
        let place = |builder: &mut Builder| {
            let value = builder.kernel.fresh(ty, Def::Loaded);
            builder.push(Kind::Load(value, access));
            value
        };
        if access.is_volatile { place(self) } else { self.shared(Key::Load(ty, access, self.memory_epoch), place) }
    }

    fn shared(&mut self, key: Key, place: impl FnOnce(&mut Builder) -> Value) -> Value {
        if let Some(known) = self.available.get(&key) {
            return *known;
        }
        let value = place(self);
        self.available.insert(key, value);
        self.added.push(key);
        value
    }
}
