//! Shapes for the gallery's scenes. They are given on a page of 672 x 432, and stretched to the field.

use std::ops::Range;

use crate::base::random::{Rng, draw};
use crate::sand::materials::Material::{self, Flower, Fuse, Glass, Plant, Seed, Wall, Wood};
use crate::sand::materials::{Cell, MaterialField};

pub(super) const PAGE: [f32; 2] = [672.0, 432.0];
pub(super) const WIDTH: f32 = PAGE[0];

pub(crate) struct Canvas {
    pub field: MaterialField,
    pub rng: Rng,
}

pub(super) fn source(material: Material) -> Cell {
    Cell::source_of(material)
}

/// Smooth noise from 0 to 1, with about one feature to a unit of `at`.
pub(super) fn noise(at: f32, stream: u32) -> f32 {
    let corner = |offset: u32| {
        (draw(stream, (at.floor() as i32 as u32).wrapping_add(offset)) >> 8) as f32 / 16_777_216.0
    };
    let along = at - at.floor();
    corner(0) + (corner(1) - corner(0)) * along * along * (3.0 - 2.0 * along)
}

/// The height at `x` of the line through `points`, which go from left to right.
pub(super) fn profile(points: &[[f32; 2]], x: f32) -> f32 {
    let [[left, from], [right, to]] =
        points.array_windows().copied().find(|[_, next]| x <= next[0]).unwrap_or([[0.0; 2], [1.0, 0.0]]);
    from + (to - from) * (x - left) / (right - left)
}

impl Canvas {
    /// Asks `cell_at` about the middle of each pixel that touches the box `[left, bottom, right, top]`.
    pub fn paint(&mut self, bounds: [f32; 4], mut cell_at: impl FnMut(f32, f32, Cell) -> Option<Cell>) {
        let size = self.field.size();
        let scale = [0, 1].map(|axis| size[axis] as f32 / PAGE[axis]);
        let pixels = |axis: usize| -> Range<u32> {
            (bounds[axis] * scale[axis]) as u32
                ..((bounds[axis + 2] * scale[axis]).ceil() as u32).min(size[axis])
        };
        for y in pixels(1) {
            for x in pixels(0) {
                let old = self.field.get(x, y);
                self.field.set(
                    x,
                    y,
                    cell_at((x as f32 + 0.5) / scale[0], (y as f32 + 0.5) / scale[1], old).unwrap_or(old),
                );
            }
        }
    }

    pub fn block(&mut self, bounds: [f32; 4], cell: impl Into<Cell>) {
        let cell = cell.into();
        self.paint(bounds, |_, _, _| Some(cell));
    }

    /// One pixel, whatever the size of the field.
    pub fn dot(&mut self, at: [f32; 2], cell: impl Into<Cell>) {
        let [x, y] = [0, 1].map(|axis| (at[axis] * self.field.size()[axis] as f32 / PAGE[axis]) as u32);
        self.field.set(x, y, cell);
    }

    /// Fills only what is empty.
    pub fn flood(&mut self, bounds: [f32; 4], cell: impl Into<Cell>) {
        let cell = cell.into();
        self.paint(bounds, |_, _, old| (old == Cell::EMPTY).then_some(cell));
    }

    /// Fills one in `rarity` of the empty pixels.
    pub fn sprinkle(&mut self, bounds: [f32; 4], cell: impl Into<Cell>, rarity: u32) {
        let (cell, mut rng) = (cell.into(), Rng::new(self.rng.roll(u32::MAX)));
        self.paint(bounds, |_, _, old| (old == Cell::EMPTY && rng.roll(rarity) == 0).then_some(cell));
    }

    /// Everything under `height(x)`.
    pub fn ground(&mut self, height: impl Fn(f32) -> f32, cell: impl Into<Cell>) {
        let cell = cell.into();
        self.paint([0.0, 0.0, PAGE[0], PAGE[1]], |x, y, _| (y < height(x)).then_some(cell));
    }

    pub fn disc(&mut self, centre: [f32; 2], radius: f32, cell: impl Into<Cell>) {
        self.path(&[centre, centre], radius, cell);
    }

    /// A line through `points`, with round ends.
    pub fn path(&mut self, points: &[[f32; 2]], radius: f32, cell: impl Into<Cell>) {
        let cell = cell.into();
        for &[[x0, y0], [x1, y1]] in points.array_windows() {
            let (dx, dy) = (x1 - x0, y1 - y0);
            self.paint(
                [x0.min(x1) - radius, y0.min(y1) - radius, x0.max(x1) + radius, y0.max(y1) + radius],
                |x, y, _| {
                    let along =
                        (((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy).max(1e-6)).clamp(0.0, 1.0);
                    let (across, up) = (x - x0 - along * dx, y - y0 - along * dy);
                    (across * across + up * up <= radius * radius).then_some(cell)
                },
            );
        }
    }

    /// The lower half of an ellipse, as a shell 5 thick that is full of `contents`.
    pub fn bowl(
        &mut self,
        [x0, rim]: [f32; 2],
        [wide, deep]: [f32; 2],
        shell: impl Into<Cell>,
        contents: impl Into<Cell>,
    ) {
        let (shell, contents) = (shell.into(), contents.into());
        self.paint([x0 - wide, rim - deep, x0 + wide, rim], |x, y, _| {
            let is_within = |inset: f32| {
                let (across, down) = ((x - x0) / (wide - inset), (y - rim) / (deep - inset));
                across * across + down * down < 1.0
            };
            is_within(0.0).then(|| if is_within(5.0) { contents } else { shell })
        });
    }

    /// A tap whose mouth is `width` wide. Each unit of that pours about 15 pixels a second.
    pub fn tap(&mut self, [x, mouth]: [f32; 2], width: f32, material: Material) {
        self.block([x - 4.0, mouth, x + width + 4.0, mouth + 9.0], Wall);
        self.block([x, mouth, x + width, mouth + 7.0], source(material));
    }

    /// A flame that never goes out, on a post.
    pub fn torch(&mut self, [x, foot]: [f32; 2], height: f32) {
        self.path(&[[x, foot], [x, foot + height - 12.0]], 2.5, Material::Stone);
        self.bowl([x, foot + height], [13.0, 13.0], Material::Stone, source(Material::Fire));
        // Rain and ash would smother a flat flame.
        self.path(&[[x, foot + height], [x, foot + height + 8.0]], 1.0, source(Material::Fire));
    }

    /// Hides seeds among the leaves. A fire lets them fall, and they sprout on its ash.
    pub fn cones(&mut self, bounds: [f32; 4]) {
        let (leaves, mut rng) = (self.field.clone(), Rng::new(self.rng.roll(u32::MAX)));
        let scale = [0, 1].map(|axis| leaves.size()[axis] as f32 / PAGE[axis]);
        self.paint(bounds, |x, y, _| {
            let is_leaf = |[across, up]: [f32; 2]| {
                leaves.get((x * scale[0] + across) as u32, (y * scale[1] + up) as u32) == Plant.into()
            };
            let is_held = [[0.0, 0.0], [-1.0, -1.0], [0.0, -1.0], [1.0, -1.0]].into_iter().all(is_leaf);
            (is_held && rng.roll(40) == 0).then_some(Seed.into())
        });
    }

    /// Lays bands of coloured sand inside the stone that lies well under `height(x)`.
    pub fn strata(&mut self, height: impl Fn(f32) -> f32) {
        const COLOURS: [[u8; 3]; 4] = [[85, 57, 85], [113, 85, 85], [57, 57, 85], [142, 85, 85]];
        self.paint([0.0, 0.0, PAGE[0], PAGE[1]], |x, y, old| {
            let is_deep = || [-8.0, 0.0, 8.0].iter().all(|aside| y < height(x + aside) - 9.0);
            (old.material() == Material::Stone && is_deep()).then(|| {
                let band = (y - 0.3 * height(x).min(200.0) + 14.0 * noise(x / 60.0, 30) + 200.0) / 13.0;
                (band.fract() < 0.55).then(|| Cell::sand(COLOURS[band as usize % COLOURS.len()]))
            })?
        });
    }

    pub fn pine(&mut self, [x0, foot]: [f32; 2], height: f32) {
        self.paint([x0 - height / 3.0, foot + height * 0.18, x0 + height / 3.0, foot + height], |x, y, _| {
            let from_top = (foot + height - y) / height;
            ((x - x0).abs() < height * (0.2 * from_top + 0.1 * (from_top * 6.0).fract()))
                .then_some(Plant.into())
        });
        self.path(&[[x0, foot - 3.0], [x0, foot + height * 0.4]], height / 36.0 + 0.6, Wood);
    }

    pub fn oak(&mut self, [x, foot]: [f32; 2], height: f32) {
        let fork = [x, foot + height * 0.38];
        let tips: Vec<_> = (0..9)
            .map(|_| {
                [x + height * self.rng.between(-0.26, 0.26), foot + height * self.rng.between(0.55, 0.88)]
            })
            .collect();
        tips.iter().for_each(|&tip| self.disc(tip, height * 0.15, Plant));
        tips.iter().take(5).for_each(|&tip| self.path(&[fork, tip], height / 110.0 + 0.5, Wood));
        tips.iter().skip(5).for_each(|&tip| self.disc(tip, 2.0, Flower));
        self.path(&[[x, foot - 3.0], fork], height / 30.0 + 0.6, Wood);
    }

    /// A wooden house with a window, `size` wide.
    pub fn house(&mut self, [x, foot]: [f32; 2], size: f32) {
        let (half, eaves) = (size / 2.0, foot + size * 0.6);
        self.block([x - half, foot - 4.0, x + half, eaves], Wood);
        self.paint([x - half - 5.0, eaves, x + half + 5.0, eaves + half], |at, y, _| {
            ((at - x).abs() + 1.4 * (y - eaves) < half + 5.0).then_some(Fuse.into())
        });
        self.block([x + size * 0.08, foot + size * 0.22, x + size * 0.34, foot + size * 0.46], Glass);
        self.block([x - size * 0.32, foot, x - size * 0.1, foot + size * 0.42], Cell::EMPTY);
    }
}
