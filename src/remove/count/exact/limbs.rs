//! Long numbers as 48-bit limbs, cut into planes of one vector register each.
//!
//! ```text
//! plane 1            plane 0
//! … [16 | 48 bits]   [16 | 48 bits] … [16 | 48 bits]     one lane a limb; 16 spare bits
//! ```

use crate::remove::Count;

pub(super) const LIMB_BITS: usize = 48;
/// A lane without its spare bits.
pub(super) const LIMB_MASK: u64 = (1 << LIMB_BITS) - 1;
/// The limbs in the widest register.
const MAX_LANES: usize = 8;

/// One register's worth of limbs of each number in a list.
pub(super) struct Plane {
    /// Its place among the planes, from the lowest.
    pub index: usize,
    /// The limbs in a register, at most [`MAX_LANES`].
    pub lanes: usize,
    /// So many numbers come first whose limbs are zero here, and are not stored.
    pub zeros: usize,
    /// `lanes` limbs for each other number. They may use their spare bits, but leave room for a carry.
    pub limbs: Vec<u64>,
}

impl Plane {
    /// This plane's limbs of the number at `place` in the list.
    fn limbs_of(&self, place: usize) -> &[u64] {
        match place.checked_sub(self.zeros) {
            Some(stored) => &self.limbs[stored * self.lanes..][..self.lanes],
            None => &[0; MAX_LANES][..self.lanes],
        }
    }
}

/// The number at this place in the list, from all of its planes in order.
pub(super) fn number(planes: &[Plane], place: usize) -> Count {
    const LIMB_BYTES: usize = LIMB_BITS / 8;
    let mut bytes = vec![0; planes.len() * planes[0].lanes * LIMB_BYTES + size_of::<u64>()];
    let mut written = 0;
    let mut carry = 0;
    for plane in planes {
        for limb in plane.limbs_of(place) {
            let sum: u64 = limb + carry;
            // The next limb writes over the spare bits. Those of the last limb stay.
            bytes[written..written + size_of::<u64>()].copy_from_slice(&sum.to_le_bytes());
            written += LIMB_BYTES;
            carry = sum >> LIMB_BITS;
        }
    }
    Count::from_le_bytes(&bytes)
}
