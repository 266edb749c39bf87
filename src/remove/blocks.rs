//! Text read 64 bytes at a time, as bit masks.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x16};

/// Up to 64 bytes. Each mask has a bit for each, with the first byte lowest.
pub(super) struct Block {
    pub len: usize,
    pub os: u64,
    pub holes: u64,
    pub xs: u64,
}

/// The blocks of `text`, in order.
#[inline(always)]
pub(super) fn blocks(text: &[u8]) -> impl Iterator<Item = Block> {
    // Most text is so short that detecting wider registers would cost more than they save.
    text.chunks(u64::BITS as usize).map(
        #[inline(always)]
        |bytes| dispatch!(Level::baseline(), simd => block(simd, bytes)),
    )
}

#[inline(always)]
fn block<S: Simd>(simd: S, bytes: &[u8]) -> Block {
    let len = bytes.len();
    let mut padded = [0; 16];
    let bytes = if len < 16 {
        padded[..len].copy_from_slice(bytes);
        &padded
    } else {
        bytes
    };
    let mut block = Block { len, os: 0, holes: 0, xs: 0 };
    // Loads that overlap at the end save a branch on the length.
    let last_start = bytes.len() - 16;
    for start in [0, 16, 32, 48] {
        let start = last_start.min(start);
        let vector = u8x16::from_slice(simd, &bytes[start..start + 16]);
        block.os |= vector.simd_eq(b'o').to_bitmask() << start;
        block.holes |= vector.simd_eq(b'?').to_bitmask() << start;
        block.xs |= vector.simd_eq(b'x').to_bitmask() << start;
    }
    block
}
