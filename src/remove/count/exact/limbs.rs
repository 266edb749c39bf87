//! Long numbers as 48-bit limbs, cut into planes of one vector register each.
//!
//! ```text
//! plane 1            plane 0
//! … [16 | 48 bits]   [16 | 48 bits] … [16 | 48 bits]     one lane a limb; 16 spare bits
//! ```

use crate::remove::Count;

pub(super) const LIMB_BITS: usize = 48;

/// One register's worth of limbs of each number in a list.
pub(super) struct Plane {
    /// Its place among the planes, from the lowest.
    pub index: usize,
    /// At most 8.
    pub lanes: usize,
    /// So many numbers come first whose limbs are zero here, and are not stored.
    pub zeros: usize,
    /// `lanes` for each other number. They may use their spare bits, but leave room for a carry.
    pub limbs: Vec<u64>,
}

/// The number at this place in the list, from all of its planes in order.
pub(super) fn number(planes: &[Plane], place: usize) -> Count {
    const BYTES: usize = LIMB_BITS / 8;
    let (mut bytes, mut carry) = (vec![0; planes.len() * planes[0].lanes * BYTES + 8], 0);
    let mut done = 0;
    for plane in planes {
        let limbs =
            place.checked_sub(plane.zeros).map_or(&[0; 8][..], |place| &plane.limbs[place * plane.lanes..]);
        for limb in &limbs[..plane.lanes] {
            carry = (carry >> LIMB_BITS) + limb;
            // The next limb writes over the spare bits.
            bytes[done..done + 8].copy_from_slice(&u64::to_le_bytes(carry));
            done += BYTES;
        }
    }
    Count::from_le_bytes(&bytes)
}
