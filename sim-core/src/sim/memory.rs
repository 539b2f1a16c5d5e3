//! The contents of global memory. Pages are made on first touch and shared between checkpoints.

use std::rc::Rc;

use crate::launch::Buffer;

const PAGE: usize = 4096;
/// Each buffer has a window of addresses this many bits wide, so a stray pointer still names its buffer.
const WINDOW_BITS: u32 = 40;

pub fn pointer_to(buffer: usize) -> u64 {
    (buffer as u64 + 1) << WINDOW_BITS
}

/// The buffer whose window holds a pointer, and the distance from its start.
pub fn locate(pointer: u64) -> (u64, i64) {
    let window = pointer.wrapping_add(1 << (WINDOW_BITS - 1)) >> WINDOW_BITS;
    (window.wrapping_sub(1), pointer.wrapping_sub(window << WINDOW_BITS) as i64)
}

#[inline]
pub fn read_bytes(memory: &[u8], at: usize, bytes: u8) -> u64 {
    match memory[at..at + usize::from(bytes)] {
        [a, b, c, d] => u32::from_le_bytes([a, b, c, d]).into(),
        ref other => other.iter().rev().fold(0, |bits, byte| bits << 8 | u64::from(*byte)),
    }
}

#[inline]
pub fn write_bytes(memory: &mut [u8], at: usize, bytes: u8, bits: u64) {
    match bytes {
        4 => memory[at..at + 4].copy_from_slice(&(bits as u32).to_le_bytes()),
        _ => memory[at..at + usize::from(bytes)].copy_from_slice(&bits.to_le_bytes()[..usize::from(bytes)]),
    }
}

/// Buffers lie end to end, each from the start of a page.
#[derive(Clone, PartialEq)]
pub struct GlobalMemory {
    starts: Vec<u64>,
    pages: Vec<Option<Rc<[u8; PAGE]>>>,
}

impl GlobalMemory {
    pub fn new(buffers: &[Buffer]) -> GlobalMemory {
        let mut memory = GlobalMemory { starts: Vec::new(), pages: Vec::new() };
        for buffer in buffers {
            memory.starts.push((memory.pages.len() * PAGE) as u64);
            memory.pages.resize(memory.pages.len() + (buffer.bytes() as usize).div_ceil(PAGE), None);
        }
        memory
    }

    /// The physical address of an access that is aligned and inside its buffer.
    #[inline]
    pub fn translate(&self, buffers: &[Buffer], pointer: u64, bytes: u8) -> Option<u32> {
        let (buffer, offset) = locate(pointer);
        let (buffer, offset) = (usize::try_from(buffer).ok()?, u64::try_from(offset).ok()?);
        let fits = offset + u64::from(bytes) <= buffers.get(buffer)?.bytes() && offset & u64::from(bytes - 1) == 0;
        fits.then(|| (self.starts[buffer] + offset) as u32)
    }

    fn page(&mut self, buffers: &[Buffer], address: u32) -> &mut Rc<[u8; PAGE]> {
        let number = address as usize / PAGE;
        self.pages[number].get_or_insert_with(|| {
            let start = (number * PAGE) as u64;
            let owner = self.starts.partition_point(|first| *first <= start) - 1;
            let (buffer, size) = (&buffers[owner], buffers[owner].element.bytes() as usize);
            let first = (start - self.starts[owner]) / size as u64;
            let mut page = [0; PAGE];
            for (at, index) in (0..PAGE).step_by(size).zip(first..buffer.count) {
                write_bytes(&mut page, at, size as u8, buffer.initial(index));
            }
            Rc::new(page)
        })
    }

    pub fn page_bytes(&self) -> usize {
        self.pages.iter().flatten().count() * PAGE
    }

    pub fn read(&mut self, buffers: &[Buffer], address: u32, bytes: u8) -> u64 {
        read_bytes(&self.page(buffers, address)[..], address as usize % PAGE, bytes)
    }

    pub fn write(&mut self, buffers: &[Buffer], address: u32, bytes: u8, bits: u64) {
        write_bytes(&mut Rc::make_mut(self.page(buffers, address))[..], address as usize % PAGE, bytes, bits);
    }

    /// The bits of each element of a buffer.
    pub fn contents<'m>(&'m self, buffers: &'m [Buffer], position: usize) -> impl Iterator<Item = u64> + 'm {
        let (buffer, size) = (&buffers[position], buffers[position].element.bytes());
        (0..buffer.count).map(move |index| {
            let address = (self.starts[position] + index * u64::from(size)) as usize;
            let page = self.pages[address / PAGE].as_ref();
            page.map_or_else(|| buffer.initial(index), |page| read_bytes(&page[..], address % PAGE, size as u8))
        })
    }
}
