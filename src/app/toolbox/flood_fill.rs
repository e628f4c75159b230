//! Flood fill, a row at a time.

use crate::sand::Area;

/// The pixels of one kind that are joined to `at` by their sides: their bounds, and a flag for each pixel
/// of the field. `at` lies in the field.
pub(super) fn connected<Kind: PartialEq>(
    [width, height]: [u32; 2],
    at: [u32; 2],
    kind_at: impl Fn(u32, u32) -> Kind,
) -> (Area, Vec<bool>) {
    let kind = kind_at(at[0], at[1]);
    let index = |x: u32, y: u32| y as usize * width as usize + x as usize;
    let mut inside = vec![false; index(0, height)];
    let mut bounds = Area::new(at[0], at[1], 1, 1);
    let mut seeds = vec![at];
    while let Some([x, y]) = seeds.pop() {
        if inside[index(x, y)] {
            continue;
        }
        let left = (0..x).rev().take_while(|&x| kind_at(x, y) == kind).last().unwrap_or(x);
        let right = (x..width).find(|&x| kind_at(x, y) != kind).unwrap_or(width);
        inside[index(left, y)..index(right, y)].fill(true);
        bounds = Area {
            left: bounds.left.min(left),
            bottom: bounds.bottom.min(y),
            right: bounds.right.max(right),
            top: bounds.top.max(y + 1),
        };
        for y in [y.wrapping_sub(1), y + 1].into_iter().filter(|&y| y < height) {
            let is_open = |x: u32| !inside[index(x, y)] && kind_at(x, y) == kind;
            let starts = (left..right).filter(|&x| is_open(x) && (x == left || !is_open(x - 1)));
            seeds.extend(starts.map(|x| [x, y]));
        }
    }
    (bounds, inside)
}

#[test]
fn a_fill_goes_round_corners_and_not_through_diagonals() {
    let rows = [b"x#x#.", b"x#xx#", b"xxx#."];
    let (bounds, inside) = connected([5, 3], [0, 0], |x, y| rows[y as usize][x as usize] == b'#');
    assert_eq!(bounds, Area::new(0, 0, 4, 3));
    assert_eq!(inside, rows.iter().flat_map(|row| row.map(|pixel| pixel == b'x')).collect::<Vec<_>>());
}
