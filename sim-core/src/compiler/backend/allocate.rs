//! Gives virtual registers real ones: copies are coalesced, then each group takes the lowest free register.

use std::collections::BTreeMap;

use super::code::{Code, Item};
use super::liveness::{Lifetime, lifetimes, write_point};
use crate::isa::{File, Op, Operand, Operation, Reg, Role};

/// Virtual registers that will share a real one.
#[derive(Clone, Default)]
pub struct Group {
    pub lifetime: Lifetime,
    /// Each write, with the virtual register that it copies, if it is a copy.
    writes: Vec<(u32, Option<u32>)>,
    members: Vec<u32>,
    pub reg: Option<Reg>,
}

pub struct Allocation {
    pub groups: Vec<Group>,
    pub group_of: Vec<usize>,
}

/// The destination and source of a copy within one register file.
pub fn as_copy(operation: &Operation) -> Option<(Reg, Reg)> {
    match *operation {
        Operation::Alu { op: Op::Move | Op::Move64, dst, src: [Operand::Reg(src), ..], .. } if src.file == dst.file => {
            Some((dst, src))
        }
        _ => None,
    }
}

pub fn allocate(code: &Code) -> Allocation {
    let alone = |(index, lifetime)| Group { lifetime, members: vec![index as u32], ..Group::default() };
    let groups: Vec<Group> = lifetimes(code).into_iter().enumerate().map(alone).collect();
    let mut allocation = Allocation { group_of: (0..groups.len()).collect(), groups };
    let mut copies = Vec::new();
    for (at, item) in code.items.iter().enumerate().filter(|(_, item)| !matches!(item, Item::Undefined(_))) {
        let copy = item.operation().and_then(as_copy);
        copies.extend(copy);
        item.for_each_register(|reg, role| {
            let write = (write_point(at), copy.map(|copy| copy.1.index));
            allocation.groups[reg.index as usize].writes.extend((role != Role::Read).then_some(write));
        });
    }
    // Backwards, so that the copies at the end of a loop, which run most often, get the first chance.
    copies.into_iter().rev().for_each(|(dst, src)| allocation.coalesce(dst, src));
    allocation.colour(code);
    allocation
}

impl Allocation {
    /// Whether a write to group `a` would destroy a value of group `b`.
    fn clobbers(&self, a: usize, b: usize) -> bool {
        let copies_b = |source: Option<u32>| source.is_some_and(|source| self.group_of[source as usize] == b);
        self.groups[a]
            .writes
            .iter()
            .any(|(point, source)| self.groups[b].lifetime.contains(*point) && !copies_b(*source))
    }

    fn coalesce(&mut self, dst: Reg, src: Reg) {
        let (a, b) = (self.group_of[dst.index as usize], self.group_of[src.index as usize]);
        if a == b || self.clobbers(a, b) || self.clobbers(b, a) {
            return;
        }
        let (kept, merged) = if self.groups[a].members.len() > self.groups[b].members.len() { (a, b) } else { (b, a) };
        let merged = std::mem::take(&mut self.groups[merged]);
        merged.members.iter().for_each(|member| self.group_of[*member as usize] = kept);
        let kept = &mut self.groups[kept];
        kept.lifetime = kept.lifetime.union(&merged.lifetime);
        kept.writes.extend(merged.writes);
        kept.members.extend(merged.members);
    }

    fn colour(&mut self, code: &Code) {
        let mut order: Vec<&mut Group> = self.groups.iter_mut().filter(|group| !group.members.is_empty()).collect();
        order.sort_by_key(|group| group.lifetime.ranges().first().map(|range| range.start));
        // For each file and register, the ranges in which it is taken, as start to end.
        let mut taken: [Vec<BTreeMap<u32, u32>>; 2] = Default::default();
        for group in order {
            let mut reg = Reg { index: 0, ..code.registers[group.members[0] as usize].0 };
            let file = &mut taken[reg.file as usize];
            let is_free = |busy: &BTreeMap<u32, u32>| {
                let mut ranges = group.lifetime.ranges().iter();
                ranges.all(|range| busy.range(..range.end).next_back().is_none_or(|(_, end)| *end <= range.start))
            };
            // Scalar pairs must start at an even register.
            let alignment = if reg.file == File::Scalar { reg.words.into() } else { 1 };
            while !reg.indices().all(|index| file.get(index).is_none_or(is_free)) {
                reg.index += alignment;
            }
            file.resize(file.len().max(reg.indices().end), BTreeMap::new());
            for index in reg.indices() {
                file[index].extend(group.lifetime.ranges().iter().map(|range| (range.start, range.end)));
            }
            group.reg = Some(reg);
        }
    }

    pub fn group(&self, reg: Reg) -> &Group {
        &self.groups[self.group_of[reg.index as usize]]
    }

    fn real(&self, reg: Reg) -> Reg {
        self.group(reg).reg.unwrap_or(reg)
    }

    pub fn count(&self, file: File) -> u32 {
        let used = self.groups.iter().filter_map(|group| group.reg).filter(|reg| reg.file == file);
        used.map(|reg| reg.indices().end as u32).max().unwrap_or(0)
    }

    /// Whether a virtual register's value is still in its real one at item `at`, even if nothing needs it there.
    fn survives(&self, code: &Code, reg: Reg, at: usize) -> bool {
        for item in code.items[..at].iter().rev().take(256) {
            let (mut is_mentioned, mut is_overwritten) = (false, false);
            item.for_each_register(|other, role| {
                is_mentioned |= other == reg;
                is_overwritten |= other != reg && role != Role::Read && self.real(other).overlaps(self.real(reg));
            });
            if is_overwritten || matches!(item, Item::Label(_)) {
                break;
            }
            if is_mentioned {
                return true;
            }
        }
        self.group(reg).lifetime.contains(write_point(at))
    }

    /// Rewrites the code with real registers.
    pub fn apply(&self, code: &mut Code) {
        for at in (0..code.items.len()).rev() {
            let lost = matches!(code.items[at], Item::Bind(binding)
                if binding.value.and_then(Operand::reg).is_some_and(|reg| !self.survives(code, reg, at)));
            match &mut code.items[at] {
                Item::Instruction(instruction) => {
                    instruction.operation.visit_registers(|reg, _| *reg = self.real(*reg))
                }
                Item::Bind(binding) if lost => binding.value = None,
                Item::Bind(crate::isa::Binding { value: Some(Operand::Reg(reg)), .. }) | Item::Input(_, reg) => {
                    *reg = self.real(*reg);
                }
                _ => {}
            }
        }
    }
}
