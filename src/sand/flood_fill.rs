//! Flood fill, for the sandbox and the puzzle editor.

use std::collections::VecDeque;

use super::field::Area;

/// The pixels of one kind that are joined to `at` by their sides: their bounds, and a flag for
/// each pixel of the field.
pub(crate) fn connected<Kind: PartialEq>(
    [width, height]: [u32; 2],
    at: [i32; 2],
    kind_at: impl Fn(u32, u32) -> Kind,
) -> Option<(Area, Vec<bool>)> {
    let [x, y] = at.map(|along| along as u32);
    let (kind, mut inside) = (kind_at(x, y), vec![false; width as usize * height as usize]);
    let (mut bounds, mut queue) = (None, VecDeque::from([[x, y]]));
    while let Some([x, y]) = queue.pop_front() {
        if x >= width || y >= height || kind_at(x, y) != kind {
            continue;
        }
        if !std::mem::replace(&mut inside[y as usize * width as usize + x as usize], true) {
            let Area { left, bottom, right, top } = bounds.unwrap_or(Area::new(x, y, 1, 1));
            bounds = Some(Area {
                left: left.min(x),
                bottom: bottom.min(y),
                right: right.max(x + 1),
                top: top.max(y + 1),
            });
            queue.extend([[x.wrapping_sub(1), y], [x + 1, y], [x, y.wrapping_sub(1)], [x, y + 1]]);
        }
    }
    Some((bounds?, inside))
}
