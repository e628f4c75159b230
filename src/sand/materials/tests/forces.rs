//! The edits that heat, blow, throw and pull, and what a region tells of them.

use super::{after, engines, field_with};
use crate::gpu;
use crate::sand::materials::Material::{self, *};
use crate::sand::materials::{MaterialEdit, MaterialField, MaterialSet};
use crate::sand::{Area, Shape, Stroke};

fn disc(at: [i32; 2], radius: u32) -> Shape {
    Shape::Round(Stroke { from: at, to: at, radius })
}

fn middle_of(field: &MaterialField, material: Material) -> [f32; 2] {
    let places: Vec<_> =
        field.area().points().filter(|&(x, y)| field.get(x, y).material() == material).collect();
    let (x, y) = places.iter().fold((0, 0), |sum, place| (sum.0 + place.0, sum.1 + place.1));
    [x, y].map(|sum| sum as f32 / places.len() as f32)
}

#[test]
fn heat_boils_and_freezes_within_its_limits_and_leaves_wall_and_heaters_alone() {
    let row = [Water, Brick, Wall, Heater, Empty];
    let start =
        MaterialField::from_fn(10, 1, |x, _| if x % 2 == 0 { row[x as usize / 2] } else { Wall }.into())
            .unwrap();
    for (degrees, water, expected) in [
        (50, Water, 70.0),
        (700, Steam, 720.0),
        (-100, Ice, -80.0),
        (i32::MAX, Steam, 4000.0),
        (i32::MIN, Ice, -273.0),
    ] {
        let mut field = start.clone();
        field.edit(&MaterialEdit::heat(Shape::Rectangle(field.area()), degrees));
        assert_eq!([2, 4, 6, 8].map(|x| field.temperature(x, 0)), [expected, 20.0, 2000.0, 20.0]);
        assert_eq!(after(&field, 1, 3).0.get(0, 0).material(), water);
    }
}

#[test]
fn what_is_pulled_hangs_from_the_point_and_a_throw_sends_it_flying() {
    let mut field = field_with(160, 90, &[([10, 0, 12, 12], Sand), ([24, 0, 2, 6], Stone)]);
    for turn in 0..40 {
        let at = [16, 6 + turn.min(20) * 2];
        field.edit(&MaterialEdit::pull(disc(at, 24), at));
        field = after(&field, turn as u32, 2).0;
    }
    let [x, y] = middle_of(&field, Sand);
    // Grains do not pass each other, so it is the top of the block that reaches the point.
    assert!((x - 16.0).abs() < 3.0 && (34.0..=46.0).contains(&y), "it hangs at {x}, {y}");
    assert_eq!(field.counts(Area::new(0, 0, 160, 25)).of(Sand), 0);
    field.edit(&MaterialEdit::throw(Shape::Rectangle(field.area()), [64, 20]));
    let landed = after(&field, 1, 50).0;
    assert!(middle_of(&landed, Sand)[0] > 90.0);
    assert_eq!((landed.count(Sand), middle_of(&landed, Stone)), (144, [24.5, 2.5]));
}

#[test]
fn every_engine_tells_the_heat_and_the_air_of_a_region() {
    let gpu = gpu::for_tests();
    let field = field_with(70, 40, &[([31, 5, 3, 3], Water), ([40, 16, 8, 8], Wall)]);
    for (name, mut engine) in engines(&gpu) {
        engine.load(&field, &[], 1).unwrap();
        engine.edit(MaterialEdit::heat(disc([33, 6], 0), 300));
        engine.edit(MaterialEdit::blow(Shape::Rectangle(Area::new(32, 16, 16, 8)), [500, -20]));
        let area = Area::new(31, 3, 20, 22);
        let region = engine.request_region(area).wait().unwrap();
        let temperatures = [32, 33, 30].map(|x| region.temperature(x, 6, MaterialSet::built_in()));
        assert_eq!(temperatures, [Some(20.0), Some(100.0), None], "{name}");
        let winds = [31, 39, 41].map(|x| region.wind(x, 23).unwrap());
        assert_eq!(winds, [[0.0; 2], [127.0, -20.0], [0.0; 2]], "{name}");
        engine.step(1);
        let region = engine.request_region(area).wait().unwrap();
        assert!(region.pressure(33, 18).unwrap() < -100, "{name}: air has left that cell");
    }
}
