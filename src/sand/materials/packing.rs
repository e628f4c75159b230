//! A field as three grids of words, which is how engines load it, store it and keep it on the GPU: a word for
//! each particle, a word for the heat of two, and two words for each cell of air.

use std::ops::Range;

use super::cell::Cell;
use super::field::MaterialField;
use super::particle::{EXPOSED, GROUNDED, HELD, MAX_SPEED, Particle};
use super::rule::air::{AIR_CELL, Air};
use super::set::MaterialSet;
use super::table::{MAX_HEAT, Table, traits};
use crate::sand::Area;

/// The columns of words and the rows that hold `area`, in each grid.
pub(super) fn windows(area: Area) -> [Area; 3] {
    let cells = area.in_blocks([AIR_CELL as u32; 2]);
    [area, area.in_blocks([2, 1]), Area { left: 2 * cells.left, right: 2 * cells.right, ..cells }]
}

/// A field's state, however it lies in memory. Places are in the field.
pub(super) trait State {
    fn particles(&self, y: u32, columns: Range<u32>) -> impl Iterator<Item = Particle>;
    /// The whole of a row.
    fn heat(&self, y: u32) -> &[i16];
    fn air(&self, column: u32, row: u32) -> Air;

    /// The words of the [`windows`] of an area in the field.
    fn export(&self, area: Area) -> Vec<Vec<u32>> {
        let windows @ [_, pairs, air_words] = windows(area);
        let [mut particles, mut heat, mut air] = windows.map(|window| {
            Vec::with_capacity((window.right - window.left) as usize * (window.top - window.bottom) as usize)
        });
        for y in area.bottom..area.top {
            particles.extend(self.particles(y, area.left..area.right).map(|particle| particle.0));
            let row = self.heat(y);
            let (pairs, odd) =
                row[2 * pairs.left as usize..row.len().min(2 * pairs.right as usize)].as_chunks();
            heat.extend(pairs.iter().map(|&pair| joined(pair)));
            heat.extend(odd.iter().map(|&last| joined([last, 0])));
        }
        for row in air_words.bottom..air_words.top {
            let cells = (air_words.left / 2..air_words.right / 2).map(|column| self.air(column, row));
            air.extend(cells.flat_map(|cell| [joined(cell.wind), joined([cell.pressure, 0])]));
        }
        vec![particles, heat, air]
    }
}

impl State for MaterialField {
    fn particles(&self, y: u32, columns: Range<u32>) -> impl Iterator<Item = Particle> {
        self.particles[(y * self.width()) as usize..][columns.start as usize..columns.end as usize]
            .iter()
            .copied()
    }

    fn heat(&self, y: u32) -> &[i16] {
        &self.heat[(y * self.width()) as usize..][..self.width() as usize]
    }

    fn air(&self, column: u32, row: u32) -> Air {
        self.air_at(column as i32, row as i32)
    }
}

fn joined([low, high]: [i16; 2]) -> u32 {
    u32::from(low as u16) | u32::from(high as u16) << 16
}

pub(super) fn halves(word: u32) -> [i16; 2] {
    [word as i16, (word >> 16) as i16]
}

/// The heat of each row of a whole field's grids.
pub(super) fn heat_rows(width: u32, grids: &[Vec<u32>]) -> impl Iterator<Item = impl Iterator<Item = i16>> {
    let rows = grids[1].chunks(width.div_ceil(2) as usize);
    rows.map(move |row| row.iter().flat_map(|&pair| halves(pair)).take(width as usize))
}

pub(super) fn air_cells(grids: &[Vec<u32>]) -> impl Iterator<Item = Air> {
    grids[2].as_chunks().0.iter().copied().map(air_of)
}

pub(super) fn air_of([wind, pressure]: [u32; 2]) -> Air {
    Air { wind: halves(wind), pressure: pressure as i16 }
}

impl MaterialField {
    /// `grids` are those of a whole field of this size.
    pub(super) fn from_grids(size: [u32; 2], grids: &[Vec<u32>], set: &MaterialSet) -> Self {
        let mut heat = Vec::with_capacity(grids[0].len());
        for row in heat_rows(size[0], grids) {
            heat.extend(row);
        }
        Self::from_planes(
            size,
            bytemuck::cast_slice(&grids[0]).to_vec(),
            heat,
            air_cells(grids).collect(),
            set.clone(),
        )
    }

    /// Whether edits and steps could have left every pixel and cell as it is.
    pub(super) fn is_sound(&self) -> bool {
        let is_heat_sound = |(particle, &heat): (&Particle, &i16)| {
            i32::from(heat) >= -MAX_HEAT && (heat == 0 || !particle.is_empty())
        };
        self.particles.iter().all(|&particle| is_sound(self.set.table(), particle))
            && self.particles.iter().zip(&self.heat).all(is_heat_sound)
            && self.air.iter().all(|air| air.is_sound())
    }
}

fn is_sound(table: &Table, particle: Particle) -> bool {
    let cell = Cell::of(particle);
    let has_flags = |flags: u32| particle.0 & flags != 0;
    let is_state_sound = if particle.is_loose() {
        (0..2).all(|axis| particle.speed(axis) >= -MAX_SPEED) && !(particle.is_gas() && has_flags(GROUNDED))
    } else {
        let row = table.of(particle);
        let is_load_sound = particle.carried() == 0
            || row.delay > 0
            || row.has(traits::SOURCE | traits::PUMP) && table.row(particle.carried()).fresh.is_loose();
        is_load_sound && !has_flags(GROUNDED | HELD | EXPOSED) && (cell != Cell::EMPTY || particle.is_empty())
    };
    cell.is_sound() && cell.particle(table).identity() == particle.identity() && is_state_sound
}
