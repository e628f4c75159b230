//! Columns of the table of materials, read for a vector of pixels with byte shuffles.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32};

use super::super::particle::COLOURED;
use super::super::table::Table;
use super::lanes::{Kinds, Lanes, Mask, bits_of, has, only, splat};

/// [`Table::code`], a vector at a time.
#[inline(always)]
pub(super) fn codes<S: Simd>(simd: S, table: &Table, kinds: Kinds<S>) -> Lanes<S> {
    let [still, powder] = [i32::from(table.coloured[0]), i32::from(table.coloured[1])];
    let coloured = splat(simd, still) ^ only(kinds.is_loose(), splat(simd, still ^ powder));
    has(kinds.0, COLOURED).select(coloured, kinds.0 & 0xff)
}

/// `N` bytes for each code. A shuffle reads a page of 16 codes, so a vector costs as much as it has pages in it.
#[derive(Clone)]
pub(super) struct Lookup<const N: usize>(Box<[[[u8; 16]; N]; 16]>);

impl<const N: usize> Lookup<N> {
    pub fn new(bytes_of: impl Fn(u8) -> [u8; N]) -> Self {
        use std::array::from_fn;
        Self(Box::new(from_fn(|page| from_fn(|byte| from_fn(|row| bytes_of((16 * page + row) as u8)[byte])))))
    }

    /// Each byte of each code. Lanes that are not `wanted` may get zeros.
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S, codes: Lanes<S>, wanted: Mask<S>) -> [Lanes<S>; N] {
        let (rows, pages) = ((codes & 15).to_bytes(), codes >> 4);
        // The first page has the commonest materials.
        let (mut found, mut wanted, mut page) = ([splat(simd, 0); N], wanted, 0);
        loop {
            let is_on_page = pages.simd_eq(page);
            let low_bytes = only(is_on_page, splat(simd, 0xff));
            for (found, column) in found.iter_mut().zip(&self.0[page as usize % 16]) {
                let column = u8x32::block_splat(u8x16::from_slice(simd, column));
                *found |= Lanes::from_bytes(column.swizzle_dyn_within_blocks(rows)) & low_bytes;
            }
            wanted &= !is_on_page;
            if !wanted.any_true() {
                return found;
            }
            page = pages.as_slice()[bits_of(wanted).trailing_zeros() as usize % 16];
        }
    }
}
