//! A puzzle from a blank draft to its file.

use super::*;
use crate::games::arcade::test_harness::TestHarness;
use crate::sand::materials::Cell;

fn drag(editor: &mut Editor, from: [i32; 2], to: [i32; 2]) {
    editor.press_field(from, false).unwrap();
    editor.drag_to(to).unwrap();
    editor.release().unwrap();
}

#[test]
fn a_puzzle_is_drawn_proven_and_saved_and_a_change_ends_its_proof() {
    let mut harness = TestHarness::with(|graphics, app| Editor::new(graphics, Papers::open(app)));
    let TestHarness { screen: editor, app, .. } = &mut harness;
    let perform = |editor: &mut Editor, commands: &[Command]| {
        for &command in commands {
            editor.perform(command, app).unwrap();
        }
    };
    perform(editor, &[Command::Tool(Tool::Rectangle), Command::AddSupply, Command::Material(Material::Sand)]);
    drag(editor, [60, 40], [79, 59]);
    perform(editor, &[Command::AddGoal]);
    drag(editor, [65, 25], [75, 25]);
    perform(editor, &[Command::Target(Target::Closed)]);
    drag(editor, [5, 5], [5, 5]);
    let draft = editor.papers.draft();
    assert_eq!(
        (draft.scene.count(Material::Sand), draft.goals[0].cells.count(), draft.closed.count()),
        (400, 2, 1)
    );
    assert!(draft.is_complete() && !draft.is_proven());

    let shelf =
        |y| Drawing { marks: vec![Mark { cell: Cell::new(Material::Wall), points: vec![[42, y], [98, y]] }] };
    editor.papers.prove(shelf(100));
    assert_eq!(objection(editor.papers.draft(), || true).unwrap(), Some("build-editor-proof-fails"));
    editor.papers.prove(shelf(18));
    assert_eq!(objection(editor.papers.draft(), || true).unwrap(), None);
    perform(editor, &[Command::Target(Target::Goal(0))]);
    drag(editor, [65, 25], [75, 25]);
    drag(editor, [65, 5], [75, 5]);
    assert!(!editor.papers.draft().is_proven());
    assert_eq!(objection(editor.papers.draft(), || true).unwrap(), Some("build-editor-idle-wins"));
    perform(editor, &[Command::Undo, Command::Undo]);
    assert!(editor.papers.draft().is_proven());

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Shelf.toml");
    editor.save_file(&path, app).unwrap();
    let read = Puzzle::read(&path).unwrap().unwrap();
    assert!(read.id.starts_with("own-build-") && read.name == "Shelf");
    assert_eq!(Puzzle { id: String::new(), ..read }, *editor.papers.draft());
    harness.frame(0, vec![]);
    harness.app.finish_saves();
    assert_eq!(Papers::open(&mut harness.app).draft(), harness.screen.papers.draft());
}

#[test]
fn a_new_draft_puts_the_old_one_aside_and_a_source_pours_the_last_loose_material() {
    let mut harness = TestHarness::with(|graphics, app| Editor::new(graphics, Papers::open(app)));
    for material in [Material::Oil, Material::Source] {
        harness.screen.perform(Command::Material(material), &harness.app).unwrap();
    }
    drag(&mut harness.screen, [9, 9], [9, 9]);
    let drawn = harness.screen.papers.draft().clone();
    assert_eq!(drawn.scene.get(9, 9).pours(), Some(Material::Oil));
    harness.screen.perform(Command::New, &harness.app).unwrap();
    harness.app.wait_for_saves();
    harness.frame(0, vec![]);
    assert_eq!(*harness.screen.papers.draft(), Puzzle::blank());
    let aside = harness.app.storage.newest_first("stages/drafts", "toml").unwrap();
    let bytes = harness.app.storage.read(&aside[0].name, 1 << 20).unwrap().unwrap();
    assert_eq!(bytes, drawn.to_toml().into_bytes());
}

#[test]
fn the_pages_of_the_palette_offer_every_material_but_the_photo_once() {
    let mut harness = TestHarness::with(|graphics, app| Editor::new(graphics, Papers::open(app)));
    let mut offered = Vec::new();
    for _ in panels::groups() {
        harness.frame(0, vec![]);
        offered.extend(harness.screen.buttons.iter().filter_map(|&(_, command)| match command {
            Command::Material(material) => Some(material),
            _ => None,
        }));
        harness.screen.perform(Command::Group(ui::StepDirection::Next), &harness.app).unwrap();
    }
    for &material in Material::ALL.iter() {
        let expected = match material {
            Material::Photo => 0,
            Material::Empty => panels::groups().len(),
            _ => 1,
        };
        assert_eq!(offered.iter().filter(|&&own| own == material).count(), expected, "{material:?}");
    }
}
