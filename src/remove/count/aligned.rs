//! Buffers for vector code.

use std::ops::{Deref, DerefMut};

/// Numbers that start on a cache line, so that no register's worth lies across two.
///
/// A `Vec` of registers would be aligned too, but glibc seldom reuses such blocks: a batch's thousands
/// of counts would take many times the memory that they hold.
pub(super) struct Aligned<T> {
    buffer: Vec<T>,
    start: usize,
}

impl<T: Copy + Default> Aligned<T> {
    pub(super) fn zeros(count: usize) -> Self {
        const CACHE_LINE: usize = 64;
        let mut buffer = vec![T::default(); count + CACHE_LINE / size_of::<T>()];
        let bytes_to_next_line = buffer.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        let start = bytes_to_next_line / size_of::<T>();
        buffer.truncate(start + count);
        Self { buffer, start }
    }
}

impl<T> Deref for Aligned<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.buffer[self.start..]
    }
}

impl<T> DerefMut for Aligned<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.buffer[self.start..]
    }
}
