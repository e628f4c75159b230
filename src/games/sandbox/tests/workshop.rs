//! The workshop, by the keys that a gamepad has too.

use egui::{Event, Key};

use super::harness::TestHarness;
use crate::games::sandbox::action::Action;
use crate::sand::materials::{Material, MaterialProperties, Phase};

fn press(harness: &mut TestHarness, keys: &[Key]) {
    for &key in keys {
        harness.press(key);
    }
}

fn pick(harness: &mut TestHarness, label: &str) {
    harness.press(Key::Enter);
    harness.send(vec![Event::Text(label.to_owned())]);
    harness.press(Key::Enter);
}

fn in_hand(harness: &TestHarness) -> MaterialProperties {
    harness.screen.simulation.materials().properties(harness.screen.toolbox.material).clone()
}

/// It ends on the tabs of the new material.
fn make_goo_from_acid(harness: &mut TestHarness) {
    harness.command(Key::E);
    pick(harness, "acid");
    harness.retype("Green goo");
    harness.press(Key::Enter);
}

#[test]
fn a_new_material_is_changed_while_it_lies_in_the_field_and_is_there_at_the_next_visit() {
    use Key::*;
    let root = tempfile::tempdir().unwrap();
    let mut harness = TestHarness::with_data(Some("empty:60x40"), Some(root.path()));
    make_goo_from_acid(&mut harness);
    assert_eq!((in_hand(&harness).name, in_hand(&harness).density), ("green_goo".to_owned(), 120));

    // Pour some, and make it a gas.
    press(&mut harness, &[ArrowUp, ArrowRight, Enter, ArrowDown, ArrowRight, ArrowDown, ArrowRight]);
    let pixels = harness.cells().count(harness.screen.toolbox.material);
    assert!(pixels > 10 && in_hand(&harness).phase == Phase::Gas);
    press(&mut harness, &[Home, ArrowRight, Enter]);
    assert_eq!(in_hand(&harness).phase, Phase::Liquid);

    // A reaction with snow, which makes gold of it.
    press(&mut harness, &[ArrowDown, ArrowLeft, ArrowLeft, ArrowDown, ArrowDown, ArrowDown]);
    pick(&mut harness, "snow");
    pick(&mut harness, "gold");
    let (set, goo) = (harness.screen.simulation.materials().clone(), harness.screen.toolbox.material);
    let own: Vec<_> = set.reactions().iter().filter(|recipe| recipe.pack.is_some()).collect();
    assert_eq!(
        (&own[0].between, own[0].gives),
        (&[vec![goo], vec![Material::Snow]], [Some(Material::Gold), None])
    );
    assert!(
        own[1..]
            .iter()
            .any(|recipe| recipe.between[0] == [goo] && recipe.between[1].contains(&Material::Stone))
    );
    harness.close();
    drop(harness);

    let mut harness = TestHarness::with_data(None, Some(root.path()));
    let field = harness.cells();
    assert_eq!((field.materials(), field.count(goo)), (&set, pixels));
}

#[test]
fn the_saved_pack_is_plain_text_and_a_removed_material_comes_back() {
    use Key::*;
    let (mut harness, folder) = (TestHarness::new("empty:60x40"), tempfile::tempdir().unwrap());
    make_goo_from_acid(&mut harness);
    let path = folder.path().join("goo.toml");
    harness.perform(Action::Save(path.clone()));
    let text = std::fs::read_to_string(&path).unwrap();
    assert!(text.contains("[materials.green_goo]\nlike = \"acid\"\nlabel = \"Green goo\"\n"), "{text}");
    assert!(harness.app.user_data.progress.has_saved_material);

    press(&mut harness, &[End, Enter]);
    assert!(harness.screen.simulation.materials().packs().is_empty());
    press(&mut harness, &[Home, ArrowRight, Enter]);
    assert_eq!(harness.screen.simulation.materials().packs()[0].text(), text);
}
