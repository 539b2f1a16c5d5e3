//! Where each virtual register holds a value that is still needed.

use std::ops::Range;

use super::code::{BasicBlock, Code};
use crate::isa::{File, Role};

/// Item `n` reads its operands at point `2n` and writes its result at point `2n + 1`.
pub fn read_point(item: usize) -> u32 {
    2 * item as u32
}

pub fn write_point(item: usize) -> u32 {
    read_point(item) + 1
}

/// Sorted ranges of points that neither touch nor overlap.
#[derive(Clone, Debug, Default)]
pub struct Lifetime(Vec<Range<u32>>);

impl Lifetime {
    pub fn new(mut ranges: Vec<Range<u32>>) -> Lifetime {
        ranges.sort_by_key(|range| range.start);
        ranges.dedup_by(|later, earlier| {
            let joins = later.start <= earlier.end;
            if joins {
                earlier.end = earlier.end.max(later.end);
            }
            joins
        });
        Lifetime(ranges)
    }

    pub fn ranges(&self) -> &[Range<u32>] {
        &self.0
    }

    /// The range that holds `point`, or else the last one before it.
    pub fn latest(&self, point: u32) -> Option<&Range<u32>> {
        self.0[..self.0.partition_point(|range| range.start <= point)].last()
    }

    pub fn contains(&self, point: u32) -> bool {
        self.latest(point).is_some_and(|range| point < range.end)
    }

    pub fn union(&self, other: &Lifetime) -> Lifetime {
        Lifetime::new([&self.0[..], &other.0].concat())
    }
}

#[derive(Clone, Default)]
struct Mentions {
    reads: Vec<usize>,
    writes: Vec<usize>,
}

pub fn lifetimes(code: &Code) -> Vec<Lifetime> {
    let mut mentions = vec![Mentions::default(); code.registers.len()];
    for (at, item) in code.items.iter().enumerate() {
        item.for_each_register(|reg, role| {
            let mentions = &mut mentions[reg.index as usize];
            mentions.reads.extend((role != Role::Write).then_some(at));
            mentions.writes.extend((role != Role::Read).then_some(at));
        });
    }
    let graphs = [File::Vector, File::Scalar].map(|file| code.graph(file));
    let mut visited_for = graphs.each_ref().map(|graph| vec![usize::MAX; graph.len()]);
    let trace_register = |(index, mentions): (usize, _)| {
        let file = code.registers[index].0.file as usize;
        trace(&graphs[file], mentions, |block| std::mem::replace(&mut visited_for[file][block], index) != index)
    };
    mentions.iter().enumerate().map(trace_register).collect()
}

/// Walks back from each read until it meets a write.
fn trace(graph: &[BasicBlock], mentions: &Mentions, mut first_visit: impl FnMut(usize) -> bool) -> Lifetime {
    let mut ranges: Vec<Range<u32>> = mentions.writes.iter().map(|at| write_point(*at)..write_point(*at) + 1).collect();
    let block_of = |item: usize| graph.partition_point(|block| block.items.end <= item);
    // A block, the item before which to look, and the end of the range.
    let mut pending: Vec<_> = mentions.reads.iter().map(|at| (block_of(*at), *at, write_point(*at))).collect();
    while let Some((block, before, end)) = pending.pop() {
        let block = &graph[block];
        let earlier = &mentions.writes[..mentions.writes.partition_point(|write| *write < before)];
        if let Some(write) = earlier.last().filter(|write| **write >= block.items.start) {
            ranges.push(write_point(*write)..end);
            continue;
        }
        ranges.push(read_point(block.items.start)..end);
        for &predecessor in block.predecessors.iter().filter(|predecessor| first_visit(**predecessor)) {
            let after = graph[predecessor].items.end;
            pending.push((predecessor, after, read_point(after)));
        }
    }
    Lifetime::new(ranges)
}
