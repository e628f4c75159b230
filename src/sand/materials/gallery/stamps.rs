//! The sandbox's built-in stamps.

use super::canvas::{Canvas, PAGE};
use crate::base::error::Result;
use crate::base::random::Rng;
use crate::sand::materials::Material::*;
use crate::sand::materials::{Cell, MaterialField};

type Draw = fn(&mut Canvas);

const STAMPS: [(&str, Draw); 7] = [
    ("pine", |page| page.pine([100.0, 10.0], 90.0)),
    ("oak", |page| page.oak([100.0, 10.0], 100.0)),
    ("house", |page| page.house([100.0, 10.0], 56.0)),
    ("bowl", |page| page.bowl([100.0, 60.0], [50.0, 40.0], Glass, Empty)),
    ("bomb", |page| {
        page.disc([100.0, 40.0], 24.0, Stone);
        page.path(&[[100.0, 50.0], [102.0, 72.0], [112.0, 80.0], [122.0, 76.0]], 1.6, Fuse);
        page.disc([100.0, 40.0], 22.4, Gunpowder);
        page.disc([122.0, 76.0], 2.5, Ember);
    }),
    ("cloud", |page| {
        for (centre, radius) in [([76.0, 40.0], 11.0), ([95.0, 47.0], 17.0), ([118.0, 42.0], 13.0)] {
            page.disc(centre, radius, Wall);
        }
        page.path(&[[76.0, 35.0], [118.0, 35.0]], 7.0, Wall);
        page.sprinkle([74.0, 27.0, 120.0, 28.0], Cell::source_of(Water), 6);
    }),
    ("torch", |page| page.torch([100.0, 10.0], 48.0)),
];

pub(crate) fn stamp_names() -> impl Iterator<Item = &'static str> {
    STAMPS.iter().map(|&(name, _)| name)
}

/// Stamp number `index` of [`stamp_names`], cropped to what is drawn.
pub(crate) fn stamp(index: usize) -> Result<MaterialField> {
    let mut page = Canvas { field: MaterialField::new(PAGE[0] as u32, PAGE[1] as u32)?, rng: Rng::new(1) };
    STAMPS[index].1(&mut page);
    let drawn: Vec<_> =
        page.field.area().points().filter(|&(x, y)| page.field.get(x, y) != Cell::EMPTY).collect();
    let (left, bottom) =
        drawn.iter().fold((u32::MAX, u32::MAX), |low, at| (low.0.min(at.0), low.1.min(at.1)));
    let (right, top) = drawn.iter().fold((0, 0), |high, at| (high.0.max(at.0), high.1.max(at.1)));
    MaterialField::from_fn(right + 1 - left, top + 1 - bottom, |x, y| page.field.get(left + x, bottom + y))
}
