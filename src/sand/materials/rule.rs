//! The rule for materials, one pixel at a time: the oracle for the GPU and the baseline for its speed.
//! docs/materials.md says it in words.

use std::cmp::Reverse;
use std::mem::{replace, swap};
use std::sync::LazyLock;

use super::cell::Cell;
use super::draws::RowRandom;
use super::field::MaterialField;
use super::table::{BUBBLES, DECAYS, Material, POUR_RARITY, REACTIONS, Set};

impl MaterialField {
    /// Runs step number `step` of the stream `seed` on the CPU.
    ///
    /// Returns whether the field was busy: something changed, or only chance kept it from changing.
    /// After eight steps in a row that were not busy, the field is settled until it is edited.
    ///
    /// Unlike the sand rule, its exact results may change between releases. Saved fields keep opening.
    pub fn step(&mut self, seed: u32, step: u32) -> bool {
        let mut floor = vec![Cell::WALL; self.width() as usize];
        let (mut below, mut busy) = (floor.as_mut_slice(), false);
        for (y, row) in (0..).zip(self.rows_mut()) {
            let draws = RowRandom::new(seed, step, y);
            busy |= meet_sideways(row, below, &draws);
            busy |= meet_vertically(row, below, &draws);
            busy |= flow(row, below, &draws);
            busy |= fall(row, below, &draws);
            below = row;
        }
        busy
    }
}

/// Pairs of neighbours in the row react. If they do not, gas drifts, and what rests on something may
/// slide into a lighter fluid beside it.
fn meet_sideways(row: &mut [Cell], below: &[Cell], draws: &RowRandom) -> bool {
    let (first, mut busy) = (draws.first_pair, false);
    let pairs = row[first..].as_chunks_mut::<2>().0.iter_mut().zip(below[first..].as_chunks::<2>().0);
    for (number, ([left, right], [under_left, under_right])) in (first..).zip(pairs) {
        if left == right || react(left, right, draws.pair_reactions.level(number), false, &mut busy) {
            continue;
        }
        let enters = |mover: Material, under: Material, other: Material, under_other: Material| {
            let rests = under != Material::Empty && !sinks(mover, under);
            (Set::GASES.has(mover) && other == Material::Empty)
                || (rests && sinks(mover, other) && under_other == other)
        };
        let [a, b, under_a, under_b] = [*left, *right, *under_left, *under_right].map(Cell::material);
        if enters(a, under_a, b, under_b) || enters(b, under_b, a, under_a) {
            busy = true;
            if draws.pair_moves.level(number) >= 1 {
                swap(left, right);
            }
        }
    }
    busy
}

/// Each pixel reacts with the one under it, or else sinks in it or lets it rise, or else decays.
fn meet_vertically(row: &mut [Cell], below: &mut [Cell], draws: &RowRandom) -> bool {
    let mut busy = false;
    for (x, (upper, lower)) in row.iter_mut().zip(below).enumerate() {
        if upper != lower {
            if react(lower, upper, draws.reactions.level(x), true, &mut busy) {
                continue;
            }
            let (top, bottom) = (upper.material(), lower.material());
            let rises = top == Material::Empty && Set::GASES.has(bottom);
            if rises || sinks(top, bottom) {
                busy = true;
                if draws.coin(0, x) && (!(rises && bottom.properties().is_slow) || draws.coin(1, x)) {
                    swap(upper, lower);
                    continue;
                }
            }
        }
        let material = upper.material();
        if DECAYING.has(material) {
            busy = true;
            let level = draws.decays.level(x);
            if let Some(decay) = DECAYS.iter().find(|decay| decay.from == material && level >= decay.rarity) {
                *upper = Cell::new(decay.to);
            }
        }
    }
    busy
}

/// In the lower row, a *run* is a stretch of one liquid, and a pixel of it is *pressed* if more of
/// that liquid lies on it. Each open end of a run draws out one pressed pixel: the nearest of
/// those of the highest random rank. The liquid above then falls into the hole, so a heap sinks as its edges spread.
fn flow(row: &[Cell], below: &mut [Cell], draws: &RowRandom) -> bool {
    let gap = Cell::new(draws.flows_into);
    let flows = |cell: &Cell| *cell != gap && Set::LIQUIDS.has(cell.material());
    // A bubble that the liquid above is about to fall into does not cut a run in two.
    let filled_in = |(&upper, &lower): (&Cell, &Cell)| {
        if flows(&upper) && BUBBLES.has(lower.material()) { upper } else { lower }
    };
    let line: Vec<Cell> = row.iter().zip(&*below).map(filled_in).collect();
    let (mut swaps, mut busy, mut end) = (Vec::new(), false, 0);
    for run in line.chunk_by(|a, b| a == b) {
        let start = end;
        end += run.len();
        if !flows(&run[0]) {
            continue;
        }
        let is_open = |place: usize, beyond: usize, has_right_of_way: bool| {
            line.get(place) == Some(&gap) && (has_right_of_way || !line.get(beyond).is_some_and(flows))
        };
        let pressed = || (start..end).filter(|&x| row[x] == run[0] && below[x] == run[0]);
        let may_flow = draws.slow_liquids_flow || !run[0].material().properties().is_slow;
        // Each end has ranks of its own, so the two never draw the same pixel.
        for (place, beyond, is_right_end) in
            [(start.wrapping_sub(1), start.wrapping_sub(2), false), (end, end + 1, true)]
        {
            if is_open(place, beyond, draws.fills_from_left == is_right_end) {
                let rank = |x: usize| draws.flow_rank(x + usize::from(is_right_end));
                let drawn = pressed().max_by_key(|&x| (rank(x), Reverse(x.abs_diff(place))));
                busy |= drawn.is_some();
                swaps.extend(drawn.filter(|&x| may_flow && rank(x) > 0).map(|x| (x, place)));
            }
        }
    }
    swaps.into_iter().for_each(|(from, to)| below.swap(from, to));
    busy
}

/// The sand rule, for every powder and liquid.
fn fall(row: &mut [Cell], below: &mut [Cell], draws: &RowRandom) -> bool {
    let (columns, mut moved) = (0..row.len(), false);
    let mut drop = |x: usize| {
        let material = row[x].material();
        if !Set::FALLING.has(material) || (material.properties().is_slow && !draws.slow_liquids_fall) {
            return;
        }
        let is_free = |x: usize| below.get(x) == Some(&Cell::EMPTY);
        let (left, right) = (x.wrapping_sub(1), x + 1);
        let target = match (is_free(x), is_free(left), is_free(right)) {
            (true, ..) => x,
            (_, false, false) => return,
            (_, true, true) if draws.sand.prefers_right(x as u32) => right,
            (_, true, _) => left,
            (_, false, true) => right,
        };
        below[target] = replace(&mut row[x], Cell::EMPTY);
        moved = true;
    };
    if draws.sand.scans_rightward() {
        columns.for_each(&mut drop);
    } else {
        columns.rev().for_each(&mut drop);
    }
    moved
}

fn sinks(material: Material, fluid: Material) -> bool {
    Set::FALLING.has(material)
        && Set::FLUIDS.has(fluid)
        && material.properties().density > fluid.properties().density
}

/// Returns whether the two reacted, and sets `busy` if they could have. If they are `stacked`, `a`
/// is the lower one.
#[inline]
fn react(a: &mut Cell, b: &mut Cell, level: u32, stacked: bool, busy: &mut bool) -> bool {
    let (first, second) = (a.material(), b.material());
    if first == Material::Source || second == Material::Source {
        return touch_source(a, b, level, busy) || touch_source(b, a, level, busy);
    }
    let mut fitting = REACTIONS_OF_PAIR[first as usize][second as usize];
    while fitting != 0 {
        let reaction = &REACTIONS[fitting.trailing_zeros() as usize];
        fitting &= fitting - 1;
        let is_in_order = reaction.between[0].has(first);
        if reaction.is_upward && !(stacked && is_in_order) {
            continue;
        }
        *busy = true;
        if level >= reaction.rarity {
            let cells = if is_in_order { [a, b] } else { [b, a] };
            for (cell, product) in cells.into_iter().zip(reaction.gives) {
                *cell = product.map_or(*cell, |product| cell.turned_to(product));
            }
            return true;
        }
    }
    false
}

/// A new source learns its material from what touches it, or from another source. Then it pours.
fn touch_source(source: &mut Cell, other: &mut Cell, level: u32, busy: &mut bool) -> bool {
    match (source.material(), source.pours()) {
        (Material::Source, Some(poured)) if *other == Cell::EMPTY => {
            *busy = true;
            if level < POUR_RARITY {
                return false;
            }
            *other = Cell::new(poured);
        }
        (Material::Source, None) if other.pours().is_some() => *source = *other,
        (Material::Source, None) if Set::LOOSE.has(other.material()) => {
            *source = Cell::source_of(other.material());
        }
        _ => return false,
    }
    *busy = true;
    true
}

/// Indexed by the codes of two materials: bit `n` is set if `REACTIONS[n]` is between them.
static REACTIONS_OF_PAIR: LazyLock<[[u64; 32]; 32]> = LazyLock::new(|| {
    let mut table = [[0; 32]; 32];
    for (index, reaction) in REACTIONS.iter().enumerate() {
        for first in reaction.between[0].members() {
            for second in reaction.between[1].members() {
                table[first as usize][second as usize] |= 1 << index;
                table[second as usize][first as usize] |= 1 << index;
            }
        }
    }
    table
});

static DECAYING: LazyLock<Set> =
    LazyLock::new(|| Set::of(&DECAYS.iter().map(|decay| decay.from).collect::<Vec<_>>()));
