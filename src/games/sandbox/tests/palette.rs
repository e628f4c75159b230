//! The palette: its groups, search, favourites and cards.

use egui::{Event, Key, Pos2, Rect, vec2};

use super::harness::TestHarness;
use crate::games::sandbox::action::Action;
use crate::games::sandbox::catalogue;
use crate::games::sandbox::facts::{self, Cause, Fact};
use crate::games::sandbox::palette::{Palette, Tab};
use crate::games::sandbox::world::snapshot_of;
use crate::sand::materials::Material::{self, *};
use crate::sand::materials::files::AnyField;
use crate::sand::materials::{Group, MaterialField, MaterialSet, Pack};

fn shown(harness: &mut TestHarness) -> Vec<Material> {
    let buttons = harness.screen.lay_out(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0))).buttons;
    let chips = buttons.into_iter().filter(|button| button.message.is_empty());
    chips
        .filter_map(|chip| if let Action::Material(material) = chip.action { Some(material) } else { None })
        .collect()
}

#[test]
fn a_search_finds_names_in_either_language_and_its_letters_are_no_shortcuts() {
    let mut harness = TestHarness::new("lake:40x40");
    for (query, expected) in
        [(" IRON ", Iron), ("용암", Lava), ("molten me", MoltenMetal), ("crucible", Brick)]
    {
        harness.press(Key::Slash);
        harness.retype(query);
        harness.press(Key::Space);
        harness.press(Key::Num3);
        assert!(harness.screen.simulation.is_paused && harness.screen.toolbox.material != Wall);
        harness.press(Key::Enter);
        assert_eq!(harness.screen.toolbox.material, expected);
    }
    harness.command(Key::F);
    harness.retype("xyzzy");
    assert_eq!(shown(&mut harness), []);
    harness.press(Key::Escape);
    harness.send(vec![Event::Text("3".to_owned())]);
    harness.press(Key::Num3);
    assert_eq!((harness.screen.toolbox.material, &harness.screen.palette.query[..]), (Wall, ""));
}

#[test]
fn favourites_are_kept_for_the_next_visit() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = TestHarness::with_data(Some("lake:40x40"), Some(folder.path()));
    for material in [Mercury, Mud] {
        harness.perform(Action::Material(material));
        harness.command(Key::D);
    }
    drop(harness);
    let mut harness = TestHarness::with_data(Some("lake:40x40"), Some(folder.path()));
    assert_eq!(shown(&mut harness), [Oasis, Wall, Empty, Sand, Water, Fire, Wood, Plant, Lava, Mercury]);
}

#[test]
fn a_full_set_of_custom_materials_has_pages_and_cards_and_draws() {
    let text: String = (0..100).map(|index| format!("[materials.goo_{index}]\nlike = 'water'\n")).collect();
    let set = MaterialSet::built_in().with_pack(&Pack::parse("goo.toml", &text).unwrap()).unwrap();
    let field =
        MaterialField::from_fn_in(&set, 40, 40, |x, _| if x < 20 { Wall } else { Empty }.into()).unwrap();
    let mut harness = TestHarness::new("empty:40x40");
    harness.screen.simulation.load(snapshot_of(&AnyField::Materials(field), 1)).unwrap();
    harness.perform(Action::Tab(Tab::Group(Group::Earth)));
    let mut seen = Vec::new();
    for _ in set.iter() {
        harness.screen.perform(Action::NextMaterial(1), &mut harness.app);
        harness.send(Vec::new());
        let material = harness.screen.toolbox.material;
        assert!(material == Empty || shown(&mut harness).contains(&material), "{material:?} is out of sight");
        seen.push(material);
    }
    assert!(set.iter().all(|material| seen.contains(&material)));

    let goo = set.named("goo_99").unwrap();
    assert_eq!(catalogue::label(&set, goo), "Goo 99");
    harness.perform(Action::Material(goo));
    harness.drag([10.0, 20.0], [30.0, 20.0]);
    let drawn = harness.cells();
    assert_eq!([10, 30].map(|x| drawn.get(x, 20).material()), [Wall, goo], "a liquid replaces nothing");

    let mut palette = Palette::new("");
    assert!(set.iter().any(|material| palette.toggle_favourite(&set, material).is_none()));
}

#[test]
fn a_card_tells_what_the_packs_say() {
    let text = "[materials.goo]\nphase = 'liquid'\nwhen_hot = { at = 70, into = 'steam' }\n\
        breaks = { at = 900, into = 'foam' }\n\
        [[reactions]]\nbetween = ['wood', 'goo']\ngives = ['coal', 'same']\n\
        [[reactions]]\nbetween = ['goo', 'gold']\ngives = ['stone', 'empty']";
    let set = MaterialSet::built_in().with_pack(&Pack::parse("goo.toml", text).unwrap()).unwrap();
    let (goo, fact) = (set.named("goo").unwrap(), |cause, product| Fact { cause, products: vec![product] });
    let expected = [
        fact(Cause::Temperature("fact-boils", 70), Steam),
        fact(Cause::Pressure(900), Foam),
        fact(Cause::Touch(vec![Gold]), Stone),
        fact(Cause::Changes(vec![Wood]), Coal),
    ];
    assert_eq!(facts::of(&set, goo), expected);
    assert!(facts::of(&set, Metal).contains(&fact(Cause::SparksChange(vec![Fuse]), Ember)));
    assert!(facts::of(&set, Wood).contains(&fact(Cause::Touch(vec![goo]), Coal)));
}
