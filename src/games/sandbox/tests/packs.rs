//! Packs that are dropped on the window, reloaded, kept and carried by fields.

use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::Key;

use super::harness::TestHarness;
use crate::app::toolbox::Tool;
use crate::games::sandbox::action::Action;
use crate::games::sandbox::packs::draft::Draft;
use crate::platform::clock;
use crate::sand::materials::files::{self, AnyField};
use crate::sand::materials::{Material, MaterialField, MaterialSet, Pack, Phase};

const SLIME: &str = include_str!("../../../../tests/cases/slime.toml");

fn write(folder: &Path, text: &str) -> PathBuf {
    let path = folder.join("slime.toml");
    std::fs::write(&path, text).unwrap();
    path
}

/// Saves the pack again, and returns the first notice that comes of it.
fn save_again(harness: &mut TestHarness, folder: &Path, text: &str) -> String {
    harness.app.notices.clear();
    write(folder, text);
    while harness.app.notices.is_empty() {
        clock::sleep(Duration::from_millis(30));
        harness.send(Vec::new());
    }
    harness.app.notices[0].clone()
}

/// The pixels and the friction of a material.
fn held(harness: &mut TestHarness, name: &str) -> (usize, i32) {
    let field = harness.cells();
    let material = field.materials().named(name).unwrap();
    (field.count(material), field.materials().properties(material).friction)
}

fn draw_block(harness: &mut TestHarness, left: f32) {
    harness.perform(Action::Tool(Tool::Rectangle));
    harness.drag([left, 20.0], [left + 4.0, 23.0]);
}

#[test]
fn a_reload_changes_the_pixels_and_outlasts_undo_rewind_and_a_lost_device() {
    let (mut harness, folder) = (TestHarness::new("empty:60x40"), tempfile::tempdir().unwrap());
    harness.drop_file(write(folder.path(), SLIME));
    draw_block(&mut harness, 5.0);
    draw_block(&mut harness, 30.0);
    assert_eq!(held(&mut harness, "slime"), (40, 30));

    let wrong = save_again(&mut harness, folder.path(), &SLIME.replace("= 30", "= 3000"));
    assert!(wrong.contains("slime.toml, line 8, key `friction`"), "{wrong}");
    assert_eq!(held(&mut harness, "slime"), (40, 30));
    harness.press(Key::N);
    save_again(&mut harness, folder.path(), &SLIME.replace("= 30", "= 5"));
    harness.press(Key::N);
    assert_eq!(held(&mut harness, "slime"), (40, 5));

    let present = harness.cells();
    for (ticks_back, friction) in [(100, 30), (0, 5)] {
        harness.perform(Action::RewindTo(ticks_back));
        while harness.screen.simulation.timeline.is_seeking() {
            harness.send(Vec::new());
        }
        assert_eq!(held(&mut harness, "slime").1, friction);
    }
    harness.lose_device();
    assert_eq!(harness.cells(), present);
    harness.command(Key::Z);
    assert_eq!(held(&mut harness, "slime"), (20, 5));
    assert_eq!(harness.cells().materials().packs().len(), 1);
}

#[test]
fn pixels_outlast_the_removal_of_their_material_and_follow_it_when_it_is_back() {
    let (mut harness, folder) = (TestHarness::new("empty:60x40"), tempfile::tempdir().unwrap());
    harness.drop_file(write(folder.path(), SLIME));
    draw_block(&mut harness, 5.0);
    save_again(&mut harness, folder.path(), "[materials.goo]\nlike = 'oil'");
    assert!(harness.app.notices.iter().any(|notice| notice.contains("No longer in a pack: slime")));
    assert_eq!([held(&mut harness, "slime"), held(&mut harness, "goo")], [(20, 30), (0, 1)]);
    save_again(&mut harness, folder.path(), "[materials.slime]\nlike = 'water'\nfriction = 7");
    assert_eq!(held(&mut harness, "slime"), (20, 7));
    assert_eq!(harness.cells().materials().packs().len(), 1);
}

#[test]
fn a_pack_stays_for_the_next_visit_follows_its_file_and_can_be_removed() {
    let root = tempfile::tempdir().unwrap();
    let mut harness = TestHarness::with_data(Some("empty:60x40"), Some(root.path()));
    harness.drop_file(write(root.path(), SLIME));
    draw_block(&mut harness, 5.0);
    harness.close();
    drop(harness);

    let mut harness = TestHarness::with_data(None, Some(root.path()));
    save_again(&mut harness, root.path(), &SLIME.replace("= 30", "= 5"));
    assert_eq!(held(&mut harness, "slime"), (20, 5));
    let pack = harness.screen.packs.given().next().unwrap().clone();
    harness.screen.packs.remove(&pack);
    harness.send(Vec::new());
    assert_eq!(held(&mut harness, "slime"), (20, 5));
    harness.perform(Action::BuildWithPhysics("empty:30x30".into()));
    assert!(harness.cells().materials().packs().is_empty());
}

#[test]
fn a_friends_field_and_a_copy_from_it_keep_their_own_slime_beside_the_players() {
    let (mut harness, folder) = (TestHarness::new("empty:60x40"), tempfile::tempdir().unwrap());
    let theirs = Pack::parse("slime.toml", "[materials.slime]\nlike = 'wood'").unwrap();
    let set = MaterialSet::built_in().with_pack(&theirs).unwrap();
    let cell_at = |_, y| if y < 2 { set.named("slime").unwrap() } else { Material::Empty }.into();
    let picture = folder.path().join("theirs.png");
    files::write(&AnyField::Materials(MaterialField::from_fn_in(&set, 60, 40, cell_at).unwrap()), &picture)
        .unwrap();
    let phases = |harness: &mut TestHarness| {
        let field = harness.cells();
        let custom = field.materials().iter().filter(|&material| matches!(material, Material::Custom(_)));
        let present =
            custom.map(|material| (field.materials().properties(material).phase, field.count(material)));
        present.filter(|&(_, count)| count > 0).collect::<Vec<_>>()
    };

    harness.drop_file(picture);
    harness.press(Key::Space);
    harness.drop_file(write(folder.path(), SLIME));
    draw_block(&mut harness, 5.0);
    save_again(&mut harness, folder.path(), &SLIME.replace("= 30", "= 5"));
    assert_eq!(phases(&mut harness), [(Phase::Still, 120), (Phase::Liquid, 20)]);

    harness.perform(Action::Tool(Tool::Copy));
    harness.drag([0.0, 0.0], [9.0, 3.0]);
    harness.perform(Action::BuildWithPhysics("empty:60x40".into()));
    harness.drag([30.0, 20.0], [30.0, 20.0]);
    assert_eq!(phases(&mut harness), [(Phase::Still, 20)]);

    let saved = folder.path().join("saved.png");
    harness.perform(Action::Save(saved.clone()));
    assert_eq!(files::read(&saved, None).unwrap().field.materials().packs(), [theirs]);
}

#[test]
fn a_pack_that_is_taken_apart_and_put_together_means_the_same_and_keeps_its_comments() {
    assert_eq!(Draft::of(SLIME).unwrap().to_string(), SLIME);
    let odd = "Reactions = [{ Between = ['A b', 'any flame'], gives = ['슬라임', 'same'] }]\n\
               [Materials.'A b']\nLIKE = 'oil'\nbreaks.at = 9\nbreaks.into = 'ash'\n\
               [Materials.'A b'.when_hot]\nat = 5\nInto = '슬라임'\n[Materials.'슬라임']\nlike = 'a-b'";
    let set_of = |text: &str| MaterialSet::built_in().with_pack(&Pack::parse("a", text).unwrap()).unwrap();
    let [before, after] = [odd, &Draft::of(odd).unwrap().to_string()].map(set_of);
    assert!(before.iter().eq(after.iter()) && before.reactions() == after.reactions());
    assert!(before.iter().all(|material| before.properties(material) == after.properties(material)));
}

#[test]
fn the_sample_of_the_list_of_packs_opens() {
    let mut app = crate::app::context::AppContext::headless().unwrap();
    app.storage
        .write("sandbox/packs.json", include_bytes!("../../../../tests/cases/formats/packs-v1.json"))
        .unwrap();
    let files = include_bytes!("../../../../tests/cases/formats/pack-files-v1.json");
    app.storage.write("sandbox/pack-files.json", files).unwrap();
    let packs = crate::games::sandbox::packs::Packs::open(&mut app);
    assert_eq!(packs.given().map(Pack::text).collect::<Vec<_>>(), [SLIME]);
    assert!(app.notices.is_empty() && packs.is_watching());
}
