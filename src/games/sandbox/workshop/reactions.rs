//! The tab for how a material breaks, decays and reacts, and the page of one reaction.

use std::rc::Rc;

use toml_edit::{Array, InlineTable, Value};

use super::super::packs::draft::Section;
use super::editor::Editor;
use super::effect::{Effect, Line, Page, Target, button, look_of_name, picker_line};
use super::properties::{NEVER, never};
use crate::sand::materials::{Condition, MaterialProperties, Materials, Recipe};
use crate::ui::form::Control;
use crate::ui::i18n::tr;

/// The place of this tab among a material's.
pub(super) const TAB: usize = 3;
const SAME: &str = "same";
const PRESSURES: [i32; 12] = [200, 500, 1000, 2000, 3000, 4000, 5000, 7000, 10_000, 14_000, 20_000, 30_000];
const USUAL_PRESSURE: i32 = 3000;
/// In steps.
const USUAL_LIFE: i32 = 512;
const CONDITIONS: &[(&str, Condition)] =
    &[("always", Condition::None), ("above", Condition::SecondAbove), ("live", Condition::SecondLive)];

/// A chance as once in so many.
fn rarity(chance: f64) -> i32 {
    chance.recip().round() as i32
}

pub(super) fn list(editor: &Editor, name: &str, material: &MaterialProperties) -> Vec<Line> {
    let target = Target::Material(name.to_owned());
    let mut lines = breaking(editor, &target, material);
    for index in 0..(material.decays.len() + 1).min(2) {
        lines.extend(decay(editor, &target, material, index));
    }
    let own = name.to_owned();
    let add = move |partner: &str| {
        let mut reaction = Section::default();
        reaction.set("between", Array::from_iter([&*own, partner]));
        reaction.set("gives", Array::from_iter([SAME, SAME]));
        reaction.set("chance", "1/8");
        // Of the reactions that fit a pair, the first is tried first.
        Effect::EditAndGo(
            Rc::new(move |draft| draft.reactions.insert(0, reaction.clone())),
            Page::Reaction(own.clone(), 0),
        )
    };
    let pick = Effect::Pick {
        heading: tr!("workshop-partner"),
        extras: groups(),
        now: "water".into(),
        then: Rc::new(add),
    };
    lines.push(button("workshop-new-reaction", Control::Button, pick));
    for (index, (reaction, recipe)) in editor.draft.reactions.iter().zip(own_recipes(editor)).enumerate() {
        let Some(side) = reaction.side_of(name) else { continue };
        let products: Vec<_> =
            [side, 1 - side].into_iter().flat_map(|side| reaction.side("gives", side)).collect();
        let products: Vec<_> = products.into_iter().filter(|product| product != SAME).collect();
        let shown = if products.is_empty() { tr!("workshop-same") } else { labels(editor, &products) };
        let colour = products.first().and_then(|product| look_of_name(editor, product).1);
        let open = Effect::Go(Page::Reaction(name.to_owned(), index));
        lines.push(Line {
            label: format!(
                "+ {}",
                partner(&labels(editor, &reaction.side("between", 1 - side)), recipe.condition, side)
            ),
            ..button("workshop-reaction", Control::Value(shown, colour), open)
        });
    }
    lines
}

/// In the order of the draft's reactions.
fn own_recipes(editor: &Editor) -> impl Iterator<Item = &Recipe> {
    editor.set.reactions().iter().filter(|recipe| recipe.pack.is_some())
}

/// What a material must touch, and how. It stands at `own_side` of `between`, and a condition is about the second.
fn partner(label: &str, condition: Condition, own_side: usize) -> String {
    match (condition, own_side) {
        (Condition::None, _) => label.to_owned(),
        (Condition::SecondAbove, 0) => tr!("workshop-partner-above", partner = label),
        (Condition::SecondAbove, _) => tr!("workshop-partner-below", partner = label),
        (Condition::SecondLive, _) => tr!("workshop-partner-live", partner = label),
    }
}

fn labels(editor: &Editor, names: &[String]) -> String {
    names.iter().map(|name| look_of_name(editor, name).0).collect::<Vec<_>>().join(", ")
}

/// The partners that stand for many materials.
fn groups() -> Vec<(String, String)> {
    let group = |tag| (format!("any_{tag}"), tr!(format!("workshop-any-{tag}")));
    ["powder", "liquid", "gas", "still", "flame"].map(group).into()
}

fn breaking(editor: &Editor, target: &Target, material: &MaterialProperties) -> Vec<Line> {
    let write = |section: &mut Section, at: i32, into: &str| {
        let table = InlineTable::from_iter([("at", Value::from(i64::from(at))), ("into", into.into())]);
        section.set("breaks", if into == NEVER { Value::from(false) } else { table.into() });
    };
    let (at, into) = material.breaks.map_or((USUAL_PRESSURE, NEVER), |(at, into)| (at, editor.name_of(into)));
    let (picked, into) = (target.clone(), into.to_owned());
    let mut lines = vec![picker_line(editor, "workshop-breaks", &into, never(), move |into| {
        let into = into.to_owned();
        picked.edit(move |section| write(section, at, &into))
    })];
    if material.breaks.is_some() {
        let write = move |section: &mut Section, at| write(section, at, &into);
        lines.push(target.slider("workshop-strength", (at, at.to_string()), PRESSURES.into(), write));
    }
    lines
}

fn decay(editor: &Editor, target: &Target, material: &MaterialProperties, index: usize) -> Vec<Line> {
    let written = |&(chance, into): &(f64, _)| (rarity(chance), editor.name_of(into).to_owned());
    let mut decays: Vec<_> = material.decays.iter().map(written).collect();
    decays.resize(2, (USUAL_LIFE, NEVER.to_owned()));
    let (life, into) = decays[index].clone();
    let write = move |section: &mut Section, life: i32, into: &str| {
        let mut decays = decays.clone();
        decays[index] = (life, into.to_owned());
        let table = |(life, into)| InlineTable::from_iter([("chance", format!("1/{life}")), ("into", into)]);
        section.set(
            "decays",
            decays.into_iter().filter(|(_, into)| into != NEVER).map(table).collect::<Array>(),
        );
    };
    let (picked, write_picked) = (target.clone(), write.clone());
    let text = ["workshop-decays", "workshop-decays-too"][index];
    let mut lines = vec![picker_line(editor, text, &into, never(), move |into| {
        let (into, write) = (into.to_owned(), write_picked.clone());
        picked.edit(move |section| write(section, life, &into))
    })];
    if into != NEVER {
        let seconds = life as f32 / Materials::STEPS_PER_SECOND as f32;
        let shown = tr!("workshop-seconds", seconds = format!("{seconds:.*}", usize::from(seconds < 10.0)));
        let write = move |section: &mut Section, life| write(section, life, &into);
        lines.push(target.slider(
            "workshop-life",
            (life, shown),
            (3..=16).map(|power| 1 << power).collect(),
            write,
        ));
    }
    lines
}

/// `None` if the pack no longer has that reaction of that material.
pub(super) fn page(editor: &Editor, name: &str, index: usize) -> Option<Vec<Line>> {
    let reaction = editor.draft.reactions.get(index)?;
    let recipe = own_recipes(editor).nth(index)?;
    let (target, own) = (Target::Reaction(index), reaction.side_of(name)?);
    let side_line = |text, key: &'static str, side: usize, extras| {
        let (target, now) = (target.clone(), reaction.side(key, side));
        let line = picker_line(editor, text, now.first().map_or("", String::as_str), extras, move |name| {
            let written = name.strip_prefix("any_").map_or(name.to_owned(), |tag| format!("any {tag}"));
            target.edit(move |section| section.set_side(key, side, &written))
        });
        if now.len() > 1 {
            Line { control: Control::Value(labels(editor, &now), None), ..line }
        } else {
            line
        }
    };
    let same = || vec![(SAME.to_owned(), tr!("workshop-same"))];
    // The stops are rarities below zero, so that they rise with the chance.
    let once_in = rarity(recipe.chance);
    let write_chance = |section: &mut Section, stop: i32| section.set("chance", format!("1/{}", -stop));
    let write_condition = |section: &mut Section, key: &str, condition: &str| match condition {
        "always" => section.remove(key),
        _ => section.set(key, condition),
    };
    let stops = (0..=14).rev().map(|power| -(1 << power)).collect();
    let mut condition = target.dial("only", CONDITIONS, &recipe.condition, write_condition);
    condition.about = tr!("workshop-only-second", second = labels(editor, &reaction.side("between", 1)));
    let remove = Effect::EditAndGo(
        Rc::new(move |draft| drop(draft.reactions.remove(index))),
        Page::Material(name.to_owned(), TAB),
    );
    Some(vec![
        side_line("workshop-partner", "between", 1 - own, groups()),
        side_line("workshop-own-product", "gives", own, same()),
        side_line("workshop-other-product", "gives", 1 - own, same()),
        target.slider("workshop-chance", (-once_in, format!("1/{once_in}")), stops, write_chance),
        target.number("scatter", recipe.scatter.into(), [0, 8, 16, 24, 32, 48, 64, 80, 96, 127]),
        condition,
        button("workshop-remove-reaction", Control::Button, remove),
    ])
}
