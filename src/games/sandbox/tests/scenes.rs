//! The built-in scenes and stamps.

use crate::sand::materials::{Cell, Material, MaterialField, MaterialScene};

#[test]
fn every_scene_of_the_gallery_moves_at_once_and_every_stamp_has_something() {
    assert!(MaterialScene::gallery().count() >= 8);
    for name in MaterialScene::gallery() {
        let build = |size: &str| format!("{name}:{size}").parse::<MaterialScene>().unwrap().build(1).unwrap();
        assert!(build("336x216").step(1, 0), "{name}");
        assert_eq!(build("1x3").size(), [1, 3]);
        assert!(crate::ui::i18n::find(&format!("scene-{name}-about"), None).is_some());
    }
    for (index, name) in crate::sand::materials::stamp_names().enumerate() {
        assert!(
            crate::sand::materials::stamp(index)
                .unwrap()
                .rows()
                .flatten()
                .filter(|&&cell| cell != Cell::EMPTY)
                .count()
                > 200
        );
        assert!(crate::ui::i18n::find(&format!("stamp-{name}-about"), None).is_some());
    }
}

#[test]
fn a_small_dam_holds_until_its_long_fuse_has_burnt_and_then_bursts() {
    let mut field = "dam:336x216".parse::<MaterialScene>().unwrap().build(1).unwrap();
    let count_in = |field: &MaterialField, columns: std::ops::Range<usize>, material| {
        field.rows().flat_map(|row| &row[columns.clone()]).filter(|cell| cell.material() == material).count()
    };
    let powder = field.count(Material::Gunpowder);
    let mut step = 0;
    while step < 3000 && count_in(&field, 120..138, Material::Gunpowder) == powder {
        field.step(1, step);
        step += 1;
    }
    println!("the powder held for {step} steps");
    assert!((400..3000).contains(&step), "{step}");
    (step..step + 400).for_each(|step| _ = field.step(1, step));
    assert!(count_in(&field, 145..336, Material::Water) > 100);
}
