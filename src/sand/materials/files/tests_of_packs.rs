//! Saved fields with custom materials.

use super::*;
use crate::sand::materials::{Material, MaterialField, Pack};

const SLIME: &str = include_str!("../../../../tests/cases/slime.toml");
/// It has the name and the colour of the other, and is a powder.
const OTHER_SLIME: &str = "[materials.slime]\nlike = 'salt'\ncolour = '#12AB34'";

fn set_of(texts: &[&str]) -> MaterialSet {
    MaterialSet::of_packs(texts.iter().map(|text| Pack::parse("slime.toml", text).unwrap()).collect())
        .unwrap()
}

/// A source and a block of `material`, after some steps.
fn pouring(set: &MaterialSet, material: Material) -> MaterialField {
    let mut field = MaterialField::from_fn_in(set, 24, 40, |x, y| match (x, y) {
        (12, 38) => Cell::source_of(material),
        (4..9, 20..30) => material.into(),
        _ => Cell::EMPTY,
    })
    .unwrap();
    for step in 0..12 {
        field.step(3, step);
    }
    field
}

fn saved(field: &MaterialField) -> Vec<u8> {
    let mut png = Vec::new();
    encode(&AnyField::Materials(field.clone()), &mut png).unwrap();
    png
}

fn reopened(png: &[u8], given: &MaterialSet) -> MaterialField {
    let opened = decode_with(png, None, given).unwrap().with_packs(given).unwrap();
    assert_eq!(opened.notice("it"), None);
    opened.field.as_materials().unwrap().into_owned()
}

#[test]
fn a_field_carries_only_the_packs_that_it_needs_and_goes_on_exactly() {
    let unused = "[materials.unused]\nlike = 'oil'\n[[reactions]]\nbetween = ['lava', 'wood']\ngives = ['same', 'unused']";
    let set = set_of(&[unused, OTHER_SLIME, SLIME]);
    let mut field = pouring(&set, set.named("slime_2").unwrap());
    let mut again = reopened(&saved(&field), MaterialSet::built_in());
    assert_eq!(again.materials(), &set_of(&[SLIME]));
    for step in 12..40 {
        field.step(3, step);
        again.step(3, step);
    }
    assert_eq!(again.with_materials(&set).unwrap(), field);

    // A pack's reaction between built-in materials, one of which the field can only come to hold.
    let field =
        MaterialField::from_fn_in(&set, 2, 1, |x, _| [Material::Stone, Material::Wood][x as usize].into());
    assert_eq!(reopened(&saved(&field.unwrap()), MaterialSet::built_in()).materials(), &set_of(&[unused]));
}

#[test]
fn another_pack_of_the_same_names_and_colour_changes_nothing_in_a_field() {
    let set = set_of(&[SLIME]);
    let field = pouring(&set, set.named("slime").unwrap());
    let again = reopened(&saved(&field), &set_of(&[OTHER_SLIME]));
    assert_eq!(again.materials(), &set_of(&[SLIME, OTHER_SLIME]));
    assert_eq!(again.with_materials(&set).unwrap(), field);
    assert_eq!(reopened(&saved(&field), &set), field);
}

#[test]
fn a_carried_material_keeps_its_pixels_when_its_name_and_colour_have_become_built_in() {
    let pack = Pack::parse_stored("old.toml", "[materials.oil]\nlike = 'salt'").unwrap();
    let json = serde_json::json!([{ "name": pack.name(), "text": pack.text(), "colours": { "oil": [0x5A, 0x4A, 0x1E] } }]);
    let palette = carried::decode(&json.to_string(), MaterialSet::built_in()).unwrap();
    let colour = MaterialSet::built_in().properties(Material::Oil).picture_colour;
    assert_eq!(palette.exactly(colour), Some(palette.set.named("oil_2").unwrap()));
}

#[test]
fn damaged_packs_are_refused_with_their_cause() {
    let wrong = r#"[{"name": "a.toml", "text": "[materials.a]\ndensity = 999", "colours": {}}]"#;
    for (json, cause) in [("[{", "damaged"), (wrong, "a.toml, line 2, key `density`")] {
        let refusal = carried::decode(json, MaterialSet::built_in()).err().unwrap().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn the_sample_of_version_3_opens_whole() {
    let field = reopened(
        include_bytes!("../../../../tests/cases/formats/field-materials-v3.png"),
        MaterialSet::built_in(),
    );
    let slime = field.materials().named("slime").unwrap();
    assert_eq!((field.count(slime), field.materials().properties(slime).friction), (200, 30));
    assert_eq!(field.saved_clock(), Some((0, 20)));
}
