//! Faults that falling-sand programs are known for.

use super::*;
use crate::sand::{Edit, Pour, Scene};

fn scene(name: &str) -> Field {
    name.parse::<Scene>().unwrap().build(1).unwrap()
}

fn counts(field: &Field) -> [usize; 4] {
    Pixel::ALL.map(|pixel| field.count(pixel))
}

#[test]
fn a_centred_pour_favours_neither_side() {
    let gpu = gpu::for_tests();
    let (_, mut sand) = gpu_engines(&gpu).swap_remove(0);
    let halves = [Area::new(0, 0, 64, 40), Area::new(65, 0, 64, 40)];
    let mut leans = Vec::new();
    for seed in 0..64 {
        sand.load(&Field::new(129, 40).unwrap(), &halves, seed).unwrap();
        for _ in 0..134 {
            sand.pour(Pour { places: [[63, 35], [64, 35], [65, 35]], pixel: Pixel::Oasis, limit: 402 });
            sand.step(3);
        }
        settle(&mut sand);
        let report = sand.wait().unwrap();
        assert_eq!(report.poured, 402);
        leans.push(f64::from(report.regions[0].oasis) - f64::from(report.regions[1].oasis));
    }
    let mean = leans.iter().sum::<f64>() / 64.0;
    let standard_error = (leans.iter().map(|lean| (lean - mean).powi(2)).sum::<f64>() / 63.0 / 64.0).sqrt();
    assert!(standard_error > 0.0 && mean.abs() < 3.0 * standard_error, "{mean} ± {standard_error}");
}

#[test]
fn each_colour_keeps_its_count_after_every_step_at_awkward_widths() {
    on_every_engine(|sand| {
        for width in [1, 31, 33, 300] {
            let field = scene(&format!("churn:{width}x70"));
            sand.load(&field, &[], 1).unwrap();
            for _ in 0..40 {
                sand.step(1);
                assert_eq!(counts(&sand.read_field().unwrap()), counts(&field), "width {width}");
            }
        }
    });
}

#[test]
fn sand_does_not_wrap_round_the_edges() {
    on_every_engine(|sand| {
        for width in [31, 32, 33, 64, 300] {
            for (x, far_side) in [(0, width - 1), (width - 1, 0)] {
                sand.load(&field_with(width, 70, &[(Area::new(x, 0, 1, 70), Pixel::Mud)]), &[], 1).unwrap();
                let field = settle(sand);
                assert_eq!((field.count(Pixel::Mud), field.get(far_side, 0)), (70, Pixel::Empty));
            }
        }
    });
}

#[test]
fn a_solid_block_falls_whole_across_every_band_border() {
    let block_at = |y| field_with(200, 170, &[(Area::new(20, y, 150, 40), Pixel::Oasis)]);
    on_every_engine(|sand| {
        sand.load(&block_at(130), &[], 1).unwrap();
        for y in (0..130).rev() {
            sand.step(1);
            assert_eq!(sand.read_field().unwrap(), block_at(y));
        }
    });
}

#[test]
fn clearing_a_pixel_at_any_tile_edge_or_corner_wakes_the_neighbours() {
    let full = field_with(160, 130, &[(Area::new(0, 0, 160, 130), Pixel::Mud)]);
    let edges = [31, 32, 48, 63, 64];
    on_every_engine(|sand| {
        for (x, y) in edges.into_iter().flat_map(|x| edges.map(|y| (x, y))) {
            sand.load(&full, &[], 1).unwrap();
            sand.step(1);
            assert!(sand.wait().unwrap().settled);
            sand.edit(Edit::erase(Area::new(x, y, 1, 1)));
            sand.step(1);
            // The hole climbs the whole pile within the step.
            let mut expected = full.clone();
            expected.set(x, y, Pixel::Empty);
            expected.step(1, 1);
            assert!(expected.rows().last().unwrap().contains(&Pixel::Empty));
            assert_eq!(sand.read_field().unwrap(), expected, "hole at {x}, {y}");
        }
    });
}

#[test]
fn a_clearing_changes_only_the_grains_of_its_area() {
    let field = scene("churn:300x300");
    let area = Area::new(60, 20, 100, 20);
    let mut expected = field.clone();
    area.points()
        .filter(|&(x, y)| field.get(x, y).is_grain())
        .for_each(|(x, y)| expected.set(x, y, Pixel::Empty));
    on_every_engine(|sand| {
        sand.load(&field, &[], 1).unwrap();
        sand.edit(Edit::erase(area));
        assert_eq!(sand.read_field().unwrap(), expected);
    });
}

#[test]
fn the_thinnest_wall_at_any_slant_lets_no_grain_through() {
    for rise in [0, 7, 40, 59, 61, 150] {
        let mut sand = reference_engine();
        sand.load(&field_with(61, 200, &[(Area::new(0, 190, 61, 10), Pixel::Mud)]), &[], 1).unwrap();
        let stroke = crate::sand::Stroke { from: [0, 20], to: [60, 20 + rise], radius: 0 };
        sand.edit(Edit::brush(stroke, Pixel::Wall));
        assert!(!settle(&mut sand).rows().next().unwrap().contains(&Pixel::Mud), "rise {rise}");
    }
}
