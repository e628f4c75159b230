//! Every material can be the start of another, and every line of its pages makes a pack that is accepted.

use super::editor::{Base, Editor, free_name};
use super::effect::{Effect, Page};
use super::pages;
use crate::app::context::AppContext;
use crate::games::sandbox::packs::Packs;
use crate::games::sandbox::packs::draft::Draft;
use crate::sand::materials::{Material, MaterialSet, Pack};
use crate::ui::form::Gesture;

fn start_from(base: &Base) -> (Editor, Packs) {
    let (mut editor, mut packs) = (Editor::default(), Packs::open(&mut AppContext::headless().unwrap()));
    editor.change(&mut packs, None, &|draft| base.add_copy(draft, "mine", "Mine")).unwrap();
    (editor, packs)
}

#[test]
fn a_copy_of_any_material_has_all_its_reactions_and_all_its_pages() {
    for &base in &Material::ALL[1..] {
        let (editor, packs) = start_from(&Base::BuiltIn(base));
        let mine = editor.material("mine").unwrap();
        let reactions_of = |material| {
            let recipes =
                editor.set.reactions().iter().filter(|recipe| material == mine || recipe.pack.is_none());
            recipes.filter(|recipe| recipe.between.iter().any(|side| side.contains(&material))).count()
        };
        assert!(reactions_of(mine) >= reactions_of(base), "{base:?}");
        let reactions = (0..editor.draft.reactions.len()).map(|index| Page::Reaction("mine".into(), index));
        for page in (0..4).map(|tab| Page::Material("mine".into(), tab)).chain(reactions) {
            assert!(pages::lines(&page, &editor, &packs, &editor.set).is_some(), "{base:?} {page:?}");
        }
    }
}

#[test]
fn both_ends_of_every_slider_and_every_choice_make_a_sound_pack() {
    let mut edits = 0;
    for base in [Material::Water, Material::Fire, Material::Metal, Material::Ant] {
        let (editor, packs) = start_from(&Base::BuiltIn(base));
        let pages =
            (0..4).map(|tab| Page::Material("mine".into(), tab)).chain([Page::Reaction("mine".into(), 0)]);
        for line in pages.filter_map(|page| pages::lines(&page, &editor, &packs, &editor.set)).flatten() {
            let gestures = [Gesture::Slide(0.0), Gesture::Slide(1.0), Gesture::Step(1), Gesture::Step(-1)];
            let effects = gestures.into_iter().flat_map(|gesture| match (line.id)(gesture) {
                Effect::Pick { extras, then, .. } => {
                    extras.iter().map(|(value, _)| &**value).chain(["mine"]).map(|name| then(name)).collect()
                }
                effect => vec![effect],
            });
            for effect in effects {
                let (Effect::Edit(edit) | Effect::EditAndGo(edit, _)) = effect else { continue };
                let mut draft = editor.draft.clone();
                edit(&mut draft);
                Pack::parse(&line.label, &draft.to_string()).unwrap();
                edits += 1;
            }
        }
    }
    assert!(edits > 400);
}

#[test]
fn a_copy_from_another_pack_brings_what_it_needs() {
    let source = include_str!("../../../../tests/cases/slime.toml");
    let (editor, _) = start_from(&Base::Foreign(Draft::of(source).unwrap(), "slime".into()));
    let [mine, jelly] = ["mine", "jelly"].map(|name| editor.material(name).unwrap());
    let set: &MaterialSet = &editor.set;
    assert_eq!(
        [set.properties(mine).when_cold.unwrap().into, set.properties(jelly).when_hot.unwrap().into],
        [jelly, mine]
    );
    assert_eq!(set.reactions().last().unwrap().between, [vec![mine], vec![Material::Salt]]);
}

#[test]
fn any_label_gives_a_name_that_a_pack_takes() {
    for label in ["Water", "same", "Any thing", "?!", "끈적이 \"2\"", "goo", &"긴".repeat(32)] {
        let mut draft = Draft::default();
        Base::BuiltIn(Material::Oil).add_copy(&mut draft, &free_name(label, &["goo".into()]), label);
        let set = MaterialSet::built_in().with_pack(&Pack::parse("a", &draft.to_string()).unwrap()).unwrap();
        let made = set.properties(set.iter().last().unwrap());
        assert!(made.label.as_deref() == Some(label) && made.name != "goo");
    }
}
