//! What a game can tell of a field beyond its cells: which machines are on, and what could still be made.

use super::field::MaterialField;
use super::material::Material;
use super::table::{MAX_HEAT, Table, traits};

const EMPTY: u8 = 0;

impl MaterialField {
    /// Whether the lamp, gate or pump at a place is on.
    pub(crate) fn is_powered(&self, x: u32, y: u32) -> bool {
        let particle = self.particle(x as i32, y as i32);
        particle.is_solid() && particle.power() > 0
    }

    /// Whether a spark has just been at a place.
    pub(crate) fn is_sparked(&self, x: u32, y: u32) -> bool {
        let particle = self.particle(x as i32, y as i32);
        particle.is_solid() && particle.spark() > 0
    }

    /// No later step has more pixels of `material` than this. `None` if it may be made out of nothing.
    pub(crate) fn most_possible(&self, material: Material) -> Option<u32> {
        let table = self.set.table();
        let mut counts = [0; 256];
        let mut poured = Vec::new();
        for &particle in &self.particles {
            counts[usize::from(table.code(particle))] += 1;
            if particle.is_solid() && table.of(particle).has(traits::SOURCE) {
                poured.push(particle.carried());
            } else if particle.is_solid() && table.of(particle).has(traits::COPIES) {
                poured.extend([EMPTY, particle.carried()]);
            } else if particle.is_solid() && table.of(particle).has(traits::PUMP) {
                counts[usize::from(particle.carried())] += 1;
            }
        }
        poured.sort_unstable();
        poured.dedup();
        let present = (0..=u8::MAX).filter(|&code| code == EMPTY || counts[usize::from(code)] > 0);
        let changes = possible_changes(table, present.collect(), &poured);

        let mut ancestors = vec![material.code()];
        while let Some(&[from, _]) =
            changes.iter().find(|[from, into]| ancestors.contains(into) && !ancestors.contains(from))
        {
            ancestors.push(from);
        }
        (!ancestors.contains(&EMPTY)).then(|| ancestors.iter().map(|&code| counts[usize::from(code)]).sum())
    }
}

/// Each `[from, into]` that could happen to a pixel, starting with the materials in `possible`. A source that
/// pours nothing yet, or a machine that copies, may learn any loose one.
fn possible_changes(table: &Table, mut possible: Vec<u8>, poured: &[u8]) -> Vec<[u8; 2]> {
    let mut changes: Vec<_> = poured.iter().map(|&code| [EMPTY, code]).collect();
    let (mut visited, mut followed) = (0, 0);
    while let Some(&code) = possible.get(visited) {
        visited += 1;
        let row = table.row(code);
        let by_heat =
            [row.when_cold, row.when_hot].into_iter().filter(|change| change.limit.abs() <= MAX_HEAT);
        let by_age = row.decays.into_iter().filter(|decay| decay.chance > 0);
        let by_itself = (by_heat.flat_map(|change| [change.into, change.residue]))
            .chain(by_age.map(|decay| decay.into))
            .chain((row.strength > 0).then_some(row.shards));
        changes.extend(by_itself.map(|into| [code, into as u8]));
        if poured.contains(&EMPTY) && row.fresh.is_loose() {
            changes.push([EMPTY, code]);
        }
        for pair in possible[..visited].iter().flat_map(|&other| [[code, other], [other, code]]) {
            for outcome in table.outcomes(pair) {
                changes.extend([0, 1].map(|side| [pair[side], outcome.gives[side] as u8]));
            }
        }
        for &[_, into] in &changes[followed..] {
            if !possible.contains(&into) {
                possible.push(into);
            }
        }
        followed = changes.len();
    }
    changes
}

#[test]
fn what_could_still_be_made_counts_its_ancestors_and_has_no_bound_beside_a_source() {
    use super::Cell;
    use Material::{Glass, Ice, Oil, Sand, Water};
    let mut field = MaterialField::new(8, 1).unwrap();
    for (x, material) in (0..).zip([Water, Water, Ice, Sand, Oil]) {
        field.set(x, 0, material);
    }
    assert_eq!([Water, Glass, Oil].map(|material| field.most_possible(material)), [3, 1, 1].map(Some));
    field.set(7, 0, Cell::source_of(Water));
    assert_eq!([Ice, Oil].map(|material| field.most_possible(material)), [None, Some(1)]);
}
