//! Set-associative caches with least-recently-used replacement. They hold tags, not data.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::machine::{CacheLevel, Machine, Scope, Serves, Target};

/// Sets are made on first touch, and shared between checkpoints, this many at a time.
const SETS_PER_PAGE: usize = 32;

#[derive(Clone, Copy, Default, PartialEq)]
struct Way {
    line: u32,
    is_valid: bool,
    is_dirty: bool,
    /// When the line's data arrives, for a load that finds it still on its way.
    filled_at: u64,
}

#[derive(Clone, PartialEq)]
struct Tags {
    sets: usize,
    ways: usize,
    pages: Vec<Option<Rc<Vec<Way>>>>,
}

impl Tags {
    fn new(level: &CacheLevel) -> Tags {
        let sets = (level.bytes / u64::from(level.line * level.ways)) as usize;
        Tags { sets, ways: level.ways as usize, pages: vec![None; sets.div_ceil(SETS_PER_PAGE)] }
    }

    /// Makes `line` its set's most recent entry. On a miss, it also returns the entry that made room.
    fn touch(&mut self, line: u32) -> (&mut Way, Option<Way>) {
        let (set, ways) = (line as usize % self.sets, self.ways);
        let page =
            self.pages[set / SETS_PER_PAGE].get_or_insert_with(|| vec![Way::default(); SETS_PER_PAGE * ways].into());
        let set = &mut Rc::make_mut(page)[set % SETS_PER_PAGE * ways..][..ways];
        let found = set.iter().position(|way| way.is_valid && way.line == line);
        set[..=found.unwrap_or(ways - 1)].rotate_right(1);
        let fresh = Way { line, is_valid: true, ..Way::default() };
        let evicted = found.is_none().then(|| std::mem::replace(&mut set[0], fresh));
        (&mut set[0], evicted)
    }
}

/// Lines that loads looked up, and lines held, over all copies of a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LevelCounts {
    pub hits: u64,
    pub misses: u64,
    pub lines_held: u64,
}

/// Who asks: a CU's vector memory path, or the scalar unit's.
#[derive(Clone, Copy)]
pub struct Path {
    pub unit: usize,
    /// Counted over the whole chip.
    pub cu: usize,
    pub serves: Serves,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Answer {
    pub done: u64,
    /// A position in the machine's caches, or one past them for DRAM.
    pub level: usize,
    /// An earlier miss was still fetching the line.
    pub was_on_its_way: bool,
}

#[derive(Clone, PartialEq)]
pub struct Caches {
    /// By level, then by copy.
    tags: Vec<Vec<Tags>>,
    pub counts: Vec<LevelCounts>,
    pub dram_bytes: u64,
}

impl Caches {
    pub fn new(target: &Target, units: usize) -> Caches {
        let copies = |level: &CacheLevel| match level.scope {
            Scope::Cu => units * target.cus() as usize,
            Scope::Unit => units,
            Scope::Shared => 1,
        };
        let levels = &target.machine.caches;
        let tags = levels.iter().map(|level| vec![Tags::new(level); copies(level)]).collect();
        Caches { tags, counts: vec![LevelCounts::default(); levels.len()], dram_bytes: 0 }
    }

    pub(super) fn page_bytes(&self) -> usize {
        let pages = self.tags.iter().flatten().flat_map(|tags| &tags.pages).flatten();
        pages.map(|page| size_of_val(&page[..])).sum()
    }

    /// The first level on a path, at or after `from`.
    pub fn next_level(machine: &Machine, path: Path, from: usize) -> Option<usize> {
        (from..machine.caches.len()).find(|at| [path.serves, Serves::Both].contains(&machine.caches[*at].serves))
    }

    fn copy(&mut self, machine: &Machine, path: Path, level: usize) -> &mut Tags {
        &mut self.tags[level][match machine.caches[level].scope {
            Scope::Cu => path.cu,
            Scope::Unit => path.unit,
            Scope::Shared => 0,
        }]
    }

    fn make_room(&mut self, machine: &Machine, path: Path, level: usize, evicted: Way) {
        let size = machine.caches[level].line;
        self.counts[level].lines_held += u64::from(!evicted.is_valid);
        if evicted.is_dirty {
            self.store(machine, path, level + 1, (evicted.line * size, size), 0);
        }
    }

    /// Fetches `(address, bytes)` through the levels from `from` on, and answers for the slowest line.
    pub fn load(&mut self, machine: &Machine, path: Path, from: usize, range: (u32, u32), now: u64) -> Answer {
        let Some(level) = Caches::next_level(machine, path, from) else {
            self.dram_bytes += u64::from(range.1);
            return self.dram(machine, now);
        };
        let CacheLevel { line: size, latency, .. } = machine.caches[level];
        let look_up = |line: u32| match self.copy(machine, path, level).touch(line) {
            (&mut Way { filled_at, .. }, None) => {
                self.counts[level].hits += 1;
                let done = now + u64::from(latency);
                Answer { done: done.max(filled_at), level, was_on_its_way: filled_at > done }
            }
            (_, Some(evicted)) => {
                self.counts[level].misses += 1;
                self.make_room(machine, path, level, evicted);
                let answer = self.load(machine, path, level + 1, (line * size, size), now);
                self.copy(machine, path, level).touch(line).0.filled_at = answer.done;
                answer
            }
        };
        lines(range, size).map(look_up).max().unwrap_or_default()
    }

    /// Writes through to the first write-back level, which takes the line without fetching it.
    pub fn store(&mut self, machine: &Machine, path: Path, from: usize, range: (u32, u32), now: u64) -> Answer {
        let Some(level) = (from..machine.caches.len()).find(|at| machine.caches[*at].write_back) else {
            self.dram_bytes += u64::from(range.1);
            return self.dram(machine, now);
        };
        for line in lines(range, machine.caches[level].line) {
            let (way, evicted) = self.copy(machine, path, level).touch(line);
            way.is_dirty = true;
            if let Some(evicted) = evicted {
                self.make_room(machine, path, level, evicted);
            }
        }
        Answer { done: now + u64::from(machine.caches[level].latency), level, was_on_its_way: false }
    }

    fn dram(&self, machine: &Machine, now: u64) -> Answer {
        Answer { done: now + u64::from(machine.dram.latency), level: self.counts.len(), was_on_its_way: false }
    }
}

fn lines((address, bytes): (u32, u32), size: u32) -> impl Iterator<Item = u32> {
    address / size..=(address + bytes - 1) / size
}
