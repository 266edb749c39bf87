//! Lists every text of one length.

use std::iter::successors;

/// Every text of `length` symbols, in the order of `symbols`.
pub(crate) fn texts(symbols: &'static [u8], length: usize) -> impl Iterator<Item = String> {
    let numbers = successors(Some(vec![0; length]), |digits| increment(digits, symbols.len()));
    numbers.map(|digits| digits.into_iter().map(|digit| char::from(symbols[digit])).collect())
}

/// The next number with as many digits in this base, if there is one.
fn increment(digits: &[usize], base: usize) -> Option<Vec<usize>> {
    let at = digits.iter().rposition(|&digit| digit + 1 < base)?;
    let mut next = digits.to_vec();
    next[at] += 1;
    next[at + 1..].fill(0);
    Some(next)
}
