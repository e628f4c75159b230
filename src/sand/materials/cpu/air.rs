//! The rule's [air](super::super::rule::air), for a tile's row of cells at a time.

use fearless_simd::prelude::*;
use fearless_simd::{i16x8, mask32x8};

use super::super::particle::Phase;
use super::super::rule::air::{
    AIR_CELL, Air, CELL_A_STEP, CLUTTER_SHIFT, Contents, DOWN, LEFT, MAX_PRESSURE, MAX_WIND, RIGHT, UP, WAYS,
};
use super::super::rule::draws::Draws;
use super::super::table::Table;
use super::grid::{CELLS_A_TILE, Grid, TILE};
use super::lanes::{
    Kinds, LANES, Lanes, Speeds, Wide, bits_of, is_zero, load, ones, only, splat, wide_numbers,
};
use super::lookup::{Lookup, codes};
use super::pixels::{Band, particle_of};

/// A row of cells has its winds across and up, and then its pressures, each as a run of numbers.
pub(super) const AIR_PLANES: usize = 3;
pub(super) const PRESSURE: usize = 2;
/// A row of forecasts has those, and then these.
pub(super) const FORECAST_PLANES: usize = 5;
const DRIVE: usize = 3;
const WAYS_AND_CLUTTER: usize = 4;

/// Where one number of a cell lies among `planes`. There is a cell of calm air all round the tiles.
#[inline(always)]
pub(super) fn air_index(grid: Grid, planes: usize, plane: usize, column: i32, row: i32) -> usize {
    ((row + 1) as usize * planes + plane) * grid.air_stride + (column + 1) as usize
}

pub(super) fn air_at(grid: Grid, air: &[i16], column: i32, row: i32) -> Air {
    let [right, up, pressure] =
        [0, 1, PRESSURE].map(|plane| air[air_index(grid, AIR_PLANES, plane, column, row)]);
    Air { wind: [right, up], pressure }
}

pub(super) fn set_air(grid: Grid, air: &mut [i16], column: i32, row: i32, cell: Air) {
    for (plane, value) in [cell.wind[0], cell.wind[1], cell.pressure].into_iter().enumerate() {
        air[air_index(grid, AIR_PLANES, plane, column, row)] = value;
    }
}

#[inline(always)]
fn load_cells<S: Simd>(simd: S, numbers: &[i16], at: usize) -> Wide<S> {
    let (low, high) = i16x8::from_slice(simd, &numbers[at..at + CELLS_A_TILE]).widen();
    low.combine(high)
}

#[inline(always)]
fn store_cells<S: Simd>(cells: Wide<S>, numbers: &mut [i16], at: usize) {
    let (low, high) = cells.split();
    low.saturating_narrow(high).store_slice(&mut numbers[at..at + CELLS_A_TILE]);
}

/// Division by a power of two, which rounds toward zero.
#[inline(always)]
pub(super) fn divided<S: Simd>(value: Wide<S>, divisor: i32) -> Wide<S> {
    (value + ((value >> 31) & (divisor - 1))) >> divisor.ilog2()
}

#[inline(always)]
fn nearer_zero<S: Simd>(value: Wide<S>, by_sign_of: Wide<S>) -> Wide<S> {
    value - by_sign_of.clamp(-1, 1)
}

/// The sum of each four lanes of a tile's row, as unsigned numbers.
#[inline(always)]
fn by_cell<S: Simd>([left, right]: [Lanes<S>; 2]) -> Wide<S> {
    let (even, odd) = left.bitcast::<Wide<S>>().deinterleave(right.bitcast::<Wide<S>>());
    let pairs = (even.bitcast::<Lanes<S>>() + odd.bitcast::<Lanes<S>>()).bitcast::<Wide<S>>();
    (pairs + (pairs >> 16)) & 0xffff
}

/// What the pixels of a tile's row of cells do to their air. See [`Contents`].
struct RowContents<S: Simd> {
    puff: Wide<S>,
    push: [Wide<S>; 2],
    clutter: Wide<S>,
    solids: Wide<S>,
    is_gusty: bool,
}

/// The first half of the air's pass.
#[derive(Clone, Copy)]
pub(super) struct Forecaster<'a> {
    pub table: &'a Table,
    /// 1 for each material that puffs, lifts or blows.
    pub stirs: &'a Lookup<1>,
    pub air: &'a [i16],
    pub grid: Grid,
    pub draws: Draws,
}

impl Forecaster<'_> {
    pub fn stirs(table: &Table) -> Lookup<1> {
        Lookup::new(|code| {
            let row = table.row(code);
            [u8::from(code != 0 && row.puff | row.lift | row.blow != 0)]
        })
    }

    /// Writes one tile's share of the row of `forecasts`, and returns whether it is gusty. `first` is the
    /// tile's first pixel in that row of cells.
    #[inline(always)]
    pub fn forecast<S: Simd>(
        &self,
        simd: S,
        [left, row]: [i32; 2],
        pixels: &Band<'_>,
        first: usize,
        forecasts: &mut [i16],
    ) -> bool {
        let (grid, zero) = (self.grid, Wide::splat(simd, 0));
        let contents = self.contents(simd, [left, row], pixels, first);
        let around = Around { simd, air: self.air, grid, left, row };
        let mut ways = zero;
        for (way, pixels) in WAYS {
            ways |= (contents.solids & i32::from(pixels)).simd_eq(0).to_vector() & i32::from(way);
        }
        let ([air_width, air_height], columns) = (grid.air_size(), wide_numbers(simd) + left);
        let is_vent = columns.simd_eq(0)
            | columns.simd_eq(air_width as i32 - 1)
            | mask32x8::splat(simd, row == air_height as i32 - 1);

        let (before, own) = (around.get(PRESSURE, 0, 0), [around.get(0, 0, 0), around.get(1, 0, 0)]);
        let entering = [around.get(0, -1, 0), around.get(1, 0, -1)];
        let pressure = before + contents.puff - divided(own[0] - entering[0] + own[1] - entering[1], 2);
        let leak = is_vent.select(divided(pressure, 2), divided(pressure, 512));
        let pressure = nearer_zero(pressure - leak, pressure).clamp(-MAX_PRESSURE, MAX_PRESSURE);
        let pressure = ways.simd_eq(0).select(zero, pressure);
        let drive = (pressure + divided(pressure - before, 8)).clamp(-MAX_PRESSURE, MAX_PRESSURE);

        let up_at_right = divided(own[1] + around.get(1, 1, 0) + entering[1] + around.get(1, 1, -1), 4);
        let right_at_top = divided(own[0] + around.get(0, 0, 1) + entering[0] + around.get(0, -1, 1), 4);
        let right = around.carried(0, [own[0], up_at_right]) + contents.push[0];
        let up = around.carried(1, [right_at_top, own[1]]) + contents.push[1];

        let is_inside = columns.simd_lt(air_width as i32).to_vector();
        let planes = [
            right.clamp(-MAX_WIND, MAX_WIND),
            up.clamp(-MAX_WIND, MAX_WIND),
            pressure,
            drive,
            ways | contents.clutter << u32::from(CLUTTER_SHIFT),
        ];
        for (plane, &values) in planes.iter().enumerate() {
            store_cells(values & is_inside, forecasts, air_index(grid, FORECAST_PLANES, plane, left, -1));
        }
        contents.is_gusty
    }

    #[inline(always)]
    fn contents<S: Simd>(
        &self,
        simd: S,
        [left, row]: [i32; 2],
        pixels: &Band<'_>,
        first: usize,
    ) -> RowContents<S> {
        const COLUMN_BITS: [i16; LANES] = [1, 2, 4, 8, 1, 2, 4, 8, 1, 2, 4, 8, 1, 2, 4, 8];
        const PUFF_SHIFT: u32 = 5;
        let (stride, zero) = (self.grid.stride, splat(simd, 0));
        // For each column of pixels: the powder and liquid in it, and above them their plunges' puff.
        let (mut sums, mut solids, mut stirring) = ([zero; 2], [zero; 2], 0);
        for half in 0..TILE / LANES {
            let mut stirs = zero;
            for y in 0..AIR_CELL as usize {
                let at = first + y * stride + half * LANES;
                let here = Kinds::load(simd, pixels.kinds, at);
                if is_zero(here.0) {
                    continue;
                }
                let plunge = only(
                    here.is_grounded(),
                    (-Speeds::load(simd, pixels.speeds_from(at), 0).along(1)).max(0),
                );
                let puff = (only(!here.is(Phase::Liquid), plunge) + plunge + plunge) >> 2;
                sums[half] += (puff << PUFF_SHIFT) - here.is_heavy().to_vector();
                solids[half] |= only(here.is_solid(), load(simd, &COLUMN_BITS, 0) << (4 * y as u32));
                stirs |= self.stirs.get(simd, codes(simd, self.table, here), !here.is_empty())[0];
            }
            stirring |= bits_of(stirs.simd_gt(0)) << (half * LANES);
        }
        let sums = by_cell(sums);
        let mut contents = RowContents {
            puff: sums >> PUFF_SHIFT,
            push: [Wide::splat(simd, 0); 2],
            clutter: sums & ((1 << PUFF_SHIFT) - 1),
            solids: by_cell(solids),
            is_gusty: false,
        };
        stirring |= stirring >> 1;
        for offset in ones((stirring | stirring >> 2) & 0x1111_1111) {
            let cell = offset / AIR_CELL as usize;
            let own = Contents::of(self.table, |x, y| {
                let at = first + offset + y as usize * stride + x as usize;
                particle_of(pixels.kinds[at], pixels.speeds_from(at)[0])
            });
            let [right, up] = own.push(self.draws.gust(left + cell as i32, row));
            contents.puff.as_mut_slice()[cell] = own.puff;
            contents.push[0].as_mut_slice()[cell] = right;
            contents.push[1].as_mut_slice()[cell] = up;
            contents.solids.as_mut_slice()[cell] = own.solids.into();
            contents.is_gusty |= own.is_gusty();
        }
        contents
    }
}

/// The air round a tile's row of cells.
struct Around<'a, S> {
    simd: S,
    air: &'a [i16],
    grid: Grid,
    left: i32,
    row: i32,
}

impl<S: Simd> Around<'_, S> {
    #[inline(always)]
    fn get(&self, plane: usize, right: i32, up: i32) -> Wide<S> {
        load_cells(
            self.simd,
            self.air,
            air_index(self.grid, AIR_PLANES, plane, self.left + right, self.row + up),
        )
    }

    /// The wind along `axis`, with its share from the faces upwind.
    #[inline(always)]
    fn carried(&self, axis: usize, flow: [Wide<S>; 2]) -> Wide<S> {
        let own = self.get(axis, 0, 0);
        let mut carried = own;
        for (flow, [right, up]) in [(flow[0], [1, 0]), (flow[1], [0, 1])] {
            let upwind = flow.simd_gt(0).select(self.get(axis, -right, -up), self.get(axis, right, up));
            carried += divided((upwind - own) * flow.abs().min(CELL_A_STEP / 4), CELL_A_STEP);
        }
        carried
    }
}

/// The second half, for one tile's share of the row `air`. Returns whether it changed.
#[inline(always)]
pub(super) fn blow<S: Simd>(
    simd: S,
    grid: Grid,
    forecasts: &[i16],
    [left, row]: [i32; 2],
    air: &mut [i16],
) -> bool {
    let at =
        |plane: usize, right: i32, up: i32| air_index(grid, FORECAST_PLANES, plane, left + right, row + up);
    let (ways, drive) = (
        load_cells(simd, forecasts, at(WAYS_AND_CLUTTER, 0, 0)),
        load_cells(simd, forecasts, at(DRIVE, 0, 0)),
    );
    let mut new = [load_cells(simd, forecasts, at(PRESSURE, 0, 0)); AIR_PLANES];
    for (axis, [right, up], [leaving, entering]) in [(0, [1, 0], [RIGHT, LEFT]), (1, [0, 1], [UP, DOWN])] {
        let other_ways = load_cells(simd, forecasts, at(WAYS_AND_CLUTTER, right, up));
        let is_open = (ways & i32::from(leaving)).simd_gt(0) & (other_ways & i32::from(entering)).simd_gt(0);
        let fall = drive - load_cells(simd, forecasts, at(DRIVE, right, up));
        let speed = load_cells(simd, forecasts, at(axis, 0, 0)) + divided(fall * 3, 8);
        let clutter = (ways >> u32::from(CLUTTER_SHIFT)) + (other_ways >> u32::from(CLUTTER_SHIFT));
        let slowed = nearer_zero(speed - divided(speed * (clutter + 2), 512), speed);
        new[axis] = is_open.to_vector() & slowed.clamp(-MAX_WIND, MAX_WIND);
    }
    let mut changes = Wide::splat(simd, 0);
    for (plane, &new) in new.iter().enumerate() {
        let at = air_index(grid, AIR_PLANES, plane, left, -1);
        changes |= new ^ load_cells(simd, air, at);
        store_cells(new, air, at);
    }
    !is_zero::<S>(changes.bitcast())
}

/// The highest pressure forecast for a tile and the two cells all round it.
#[inline(always)]
pub(super) fn highest_pressure<S: Simd>(
    simd: S,
    grid: Grid,
    forecasts: &[i16],
    [left, bottom]: [i32; 2],
) -> i32 {
    let mut highest = i16x8::splat(simd, 0);
    for row in (bottom - 2).max(-1)..=bottom + CELLS_A_TILE as i32 {
        for column in [(left - 2).max(-1), left + 1] {
            let at = air_index(grid, FORECAST_PLANES, PRESSURE, column, row);
            highest = highest.max(i16x8::from_slice(simd, &forecasts[at..at + CELLS_A_TILE]));
        }
    }
    highest.reduce_max().into()
}
