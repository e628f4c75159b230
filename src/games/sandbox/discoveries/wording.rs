//! How an entry of the book is put in words, before and after it is found.

use egui::Color32;

use super::super::workshop::look_of;
use super::entries::{Cause, Entry};
use crate::sand::materials::{Condition, Material, MaterialSet, Phase};
use crate::ui::i18n::tr;

/// A material with its colour, or other words.
pub(super) type Piece = (String, Option<Color32>);

const MAX_LISTED: usize = 6;

fn words(text: impl Into<String>) -> Piece {
    (text.into(), None)
}

fn named(material: Material) -> Piece {
    look_of(MaterialSet::built_in(), material)
}

/// A reaction with emptiness is one with the open air.
fn ingredient(material: Material) -> Piece {
    if material == Material::Empty { words(tr!("book-air")) } else { named(material) }
}

fn agent(cause: Cause) -> Option<Piece> {
    Some(words(match cause {
        Cause::Touch(Condition::None) => return None,
        Cause::Touch(Condition::SecondAbove) => tr!("book-on-top"),
        Cause::Touch(Condition::SecondLive) => tr!("book-spark"),
        Cause::Heat(degrees) => tr!("book-heat", degrees = degrees.to_string()),
        Cause::Cold(degrees) => tr!("book-cold", degrees = degrees.to_string()),
        Cause::Pressure => tr!("book-pressure"),
        Cause::Time => tr!("book-time"),
    }))
}

fn are_flames(any: &[Material]) -> bool {
    let is_flame = |&material: &Material| {
        MaterialSet::built_in().properties(material).tags.iter().any(|tag| tag == "flame")
    };
    any.len() > 4 && any.iter().all(is_flame)
}

/// The engines do not say which material of a list took part, so this claims none.
fn any_of(any: &[Material]) -> Piece {
    let (first, colour) = ingredient(any[0]);
    match any {
        [_] => (first, colour),
        &[_, second] => (tr!("book-either", first = first, second = ingredient(second).0), colour),
        _ if are_flames(any) => (tr!("workshop-any-flame"), named(Material::Fire).1),
        _ => (tr!("book-or-others", first = first), colour),
    }
}

pub(super) fn formula(entry: &Entry) -> Vec<Piece> {
    let sum = |pieces: Vec<Piece>| pieces.into_iter().flat_map(|piece| [words("+"), piece]).skip(1);
    let mut before: Vec<_> = sum(entry.inputs.iter().map(|any| any_of(any)).collect()).collect();
    before.extend(agent(entry.cause));
    before.push(words("→"));
    before.extend(sum(entry.products.iter().copied().map(named).collect()));
    before
}

pub(super) fn sentence(entry: &Entry) -> String {
    formula(entry).into_iter().map(|(text, _)| text).collect::<Vec<_>>().join(" ")
}

/// The material that a hint gives away, which is the one of the shorter list, and the other list.
pub(super) fn clue(entry: &Entry) -> (Material, Option<&[Material]>) {
    let mut inputs: Vec<_> = entry.inputs.iter().collect();
    inputs.sort_by_key(|any| (any[0] == Material::Empty, any.len()));
    (inputs[0][0], inputs.get(1).map(|any| &any[..]))
}

/// It names one ingredient and the kind of the other, and never what comes of them.
pub(super) fn hint(entry: &Entry) -> Vec<Piece> {
    let (known, partners) = clue(entry);
    let kind_of = |any: &[Material]| match MaterialSet::built_in().properties(any[0]).phase {
        _ if any[0] == Material::Empty => "book-air",
        _ if are_flames(any) => "book-some-flame",
        Phase::Still => "book-some-solid",
        Phase::Powder => "book-some-powder",
        Phase::Liquid => "book-some-liquid",
        Phase::Gas => "book-some-gas",
    };
    let mut pieces = vec![named(known)];
    pieces.extend(partners.into_iter().flat_map(|any| [words("+"), words(tr!(kind_of(any)))]));
    pieces.extend(match entry.cause {
        Cause::Heat(_) => Some(words(tr!("book-heated"))),
        Cause::Cold(_) => Some(words(tr!("book-cooled"))),
        cause => agent(cause),
    });
    pieces.push(words("→ ?"));
    pieces
}

/// The other materials that a found reaction works with, if there are any.
pub(super) fn alternatives(entry: &Entry) -> String {
    let line = |any: &Vec<Material>| {
        let mut others: Vec<_> = any[1..].iter().take(MAX_LISTED).map(|&other| ingredient(other).0).collect();
        others.extend((any.len() > MAX_LISTED + 1).then(|| "…".to_owned()));
        tr!("book-instead", material = ingredient(any[0]).0, others = others.join(", "))
    };
    entry.inputs.iter().filter(|any| any.len() > 1).map(line).collect::<Vec<_>>().join("  ")
}
