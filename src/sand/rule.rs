//! The sand rule, one grain at a time: the oracle for the GPU and the baseline for its speed.

use super::field::{Field, Pixel};
use super::random::RowKey;

impl Field {
    /// Runs step number `step` of the stream `seed` on the CPU, and says whether anything moved.
    pub fn step(&mut self, seed: u32, step: u32) -> bool {
        let width = self.width() as usize;
        let mut moved = false;
        for y in 1..self.height() {
            let two_rows = &mut self.pixels[(y as usize - 1) * width..][..2 * width];
            let (below, row) = two_rows.split_at_mut(width);
            let key = RowKey::new(seed, step, y);
            if key.scans_rightward() {
                (0..width).for_each(|x| moved |= move_grain(row, below, x, key));
            } else {
                (0..width).rev().for_each(|x| moved |= move_grain(row, below, x, key));
            }
        }
        moved
    }

    /// Whether the next step would move nothing.
    pub(crate) fn is_settled(&self) -> bool {
        self.rows().zip(self.rows().skip(1)).all(|(below, row)| {
            let can_move = |x: usize| [x, x + 1, x.wrapping_sub(1)].iter().any(|&x| is_free(below, x));
            !(0..row.len()).any(|x| row[x].is_grain() && can_move(x))
        })
    }
}

#[inline(always)]
fn move_grain(row: &mut [Pixel], below: &mut [Pixel], x: usize, key: RowKey) -> bool {
    if !row[x].is_grain() {
        return false;
    }
    let (left, right) = (x.wrapping_sub(1), x + 1);
    let target = if is_free(below, x) {
        x
    } else {
        match (is_free(below, left), is_free(below, right)) {
            (false, false) => return false,
            (true, false) => left,
            (false, true) => right,
            (true, true) if key.prefers_right(x as u32) => right,
            (true, true) => left,
        }
    };
    below[target] = std::mem::replace(&mut row[x], Pixel::Empty);
    true
}

fn is_free(row: &[Pixel], x: usize) -> bool {
    row.get(x) == Some(&Pixel::Empty)
}
