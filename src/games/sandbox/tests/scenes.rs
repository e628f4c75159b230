//! The built-in scenes and stamps.

use crate::games::sandbox::thumbnails::thumbnail;
use crate::sand::materials::files::AnyField;
use crate::sand::materials::tests::field_with;
use crate::sand::materials::{Cell, Material, MaterialScene};

#[test]
fn every_scene_of_the_gallery_moves_at_once_and_every_stamp_has_something() {
    assert!(MaterialScene::gallery().count() >= 16);
    for name in MaterialScene::gallery() {
        let build = |size: &str| format!("{name}:{size}").parse::<MaterialScene>().unwrap().build(1).unwrap();
        assert!(build("336x216").step(1, 0), "{name}");
        assert_eq!(build("1x3").size(), [1, 3]);
        assert!(crate::ui::i18n::find(&format!("scene-{name}-about"), None).is_some());
    }
    for (index, name) in crate::sand::materials::stamp_names().enumerate() {
        assert!(
            crate::sand::materials::stamp(index).unwrap().cells().filter(|&cell| cell != Cell::EMPTY).count()
                > 200
        );
        assert!(crate::ui::i18n::find(&format!("stamp-{name}-about"), None).is_some());
    }
}

#[test]
fn a_thumbnail_shows_a_source_as_what_it_pours() {
    let picture = |cell: Cell| thumbnail(&AnyField::Materials(field_with(4, 4, &[([0, 0, 4, 4], cell)])));
    assert!(picture(Cell::source_of(Material::Fire)) == picture(Material::Fire.into()));
}
