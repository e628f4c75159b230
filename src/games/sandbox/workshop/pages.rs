//! The lines of each page of the workshop, below its row of buttons.

use super::super::packs::{Packs, Standing};
use super::editor::Editor;
use super::effect::{Effect, Line, Page, button, line, look_of_name};
use super::{properties, reactions};
use crate::sand::materials::{MaterialSet, Pack};
use crate::ui::form::Control;
use crate::ui::i18n::tr;

const MATERIAL_TABS: [&str; 4] = ["look", "motion", "heat", "reactions"];

/// `None` for a page about something that is no longer in the pack. `held` is the field's set.
pub(super) fn lines(page: &Page, editor: &Editor, packs: &Packs, held: &MaterialSet) -> Option<Vec<Line>> {
    let home = |tab| tabs(&["materials", "packs"], tab, |tab| [Page::Materials, Page::Packs][tab].clone());
    let (tabs, lines) = match page {
        Page::Materials => (home(0), materials(editor)),
        Page::Packs => (home(1), pack_list(packs, held)),
        Page::Material(name, tab) => {
            let material = editor.properties(name)?;
            let lines = match tab {
                0 => properties::look(name, material, look_of_name(editor, name).0),
                1 => properties::motion(name, material),
                2 => properties::heat(editor, name, material),
                _ => reactions::list(editor, name, material),
            };
            let name = name.clone();
            (tabs(&MATERIAL_TABS, *tab, move |tab| Page::Material(name.clone(), tab)), lines)
        }
        Page::Reaction(name, index) => return reactions::page(editor, name, *index),
    };
    Some(std::iter::once(tabs).chain(lines).collect())
}

fn tabs(names: &[&str], now: usize, page: impl Fn(usize) -> Page + 'static) -> Line {
    let (count, text) = (names.len(), format!("workshop-tab-{}", names[now]));
    let labels = names.iter().map(|name| tr!(format!("workshop-tab-{name}"))).collect();
    line(&text, Control::Tabs(labels, now), move |gesture| Effect::Go(page(gesture.around(now, count))))
}

fn materials(editor: &Editor) -> Vec<Line> {
    let mut lines = vec![button("workshop-new", Control::Button, Effect::AskForBase)];
    for (name, _) in &editor.draft.materials {
        let (label, colour) = look_of_name(editor, name);
        let open = Effect::Go(Page::Material(name.clone(), 0));
        lines.push(Line {
            label,
            ..button("workshop-edit", Control::Value(tr!("workshop-edit"), colour), open)
        });
    }
    lines.extend(
        (!editor.draft.is_empty()).then(|| button("workshop-save", Control::Button, Effect::SavePack)),
    );
    lines
}

fn pack_list(packs: &Packs, held: &MaterialSet) -> Vec<Line> {
    let about = |pack: &Pack, text: &str, effect| Line {
        label: pack.name().to_owned(),
        ..button(text, Control::Value(tr!(text), None), effect)
    };
    let mut lines = vec![button("workshop-open-pack", Control::Button, Effect::OpenPack)];
    lines.extend(
        packs.given().map(|pack| about(pack, "workshop-remove-pack", Effect::RemovePack(pack.clone()))),
    );
    for pack in held.packs() {
        match packs.standing(pack) {
            Standing::Theirs => {}
            Standing::Remnant => lines.push(about(pack, "workshop-remnant", Effect::Nothing)),
            Standing::Carried => {
                lines.push(about(pack, "workshop-keep-pack", Effect::KeepPack(pack.clone())));
                let follow = Effect::FollowNamesake(pack.clone());
                lines.extend(packs.has_namesake(pack).then(|| about(pack, "workshop-follow-pack", follow)));
            }
        }
    }
    lines
}
