//! What there is to discover: each reaction and each change of the built-in materials.

use std::sync::LazyLock;

use crate::sand::materials::events::{self, Change};
use crate::sand::materials::{Condition, Material, MaterialSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Touch(Condition),
    /// At so many degrees Celsius.
    Heat(i32),
    Cold(i32),
    Pressure,
    Time,
}

#[derive(Debug)]
pub(in super::super) struct Entry {
    /// What stands for it in the player's progress, such as `lava+water>rubble+steam`.
    pub key: String,
    /// The engines' numbers for it.
    pub(super) events: Vec<usize>,
    pub(super) cause: Cause,
    /// Each is any of several materials. A reaction has two, and a change one.
    pub(super) inputs: Vec<Vec<Material>>,
    pub(super) products: Vec<Material>,
}

pub(in super::super) static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let mut entries: Vec<Entry> = Vec::new();
    for entry in reactions().chain(Material::ALL.iter().flat_map(|&material| changes(material))) {
        match entries.iter_mut().find(|known| known.key == entry.key) {
            Some(known) => known.events.extend(entry.events),
            None => entries.push(entry),
        }
    }
    entries
});

impl Entry {
    /// A list goes by its first material, which stays first when materials are added.
    fn new(event: usize, cause: Cause, inputs: Vec<Vec<Material>>, products: Vec<Material>) -> Self {
        let agent = match cause {
            Cause::Touch(Condition::None) => None,
            Cause::Touch(Condition::SecondAbove) => Some("above"),
            Cause::Touch(Condition::SecondLive) => Some("spark"),
            Cause::Heat(_) => Some("heat"),
            Cause::Cold(_) => Some("cold"),
            Cause::Pressure => Some("pressure"),
            Cause::Time => Some("time"),
        };
        let before: Vec<_> = inputs.iter().map(|any| any[0].name()).chain(agent).collect();
        let after: Vec<_> = products.iter().map(|product| product.name()).collect();
        Self {
            key: format!("{}>{}", before.join("+"), after.join("+")),
            events: vec![event],
            cause,
            inputs,
            products,
        }
    }

    pub(super) fn ingredients(&self) -> impl Iterator<Item = Material> {
        self.inputs.iter().flatten().copied().filter(|&material| material != Material::Empty)
    }
}

fn reactions() -> impl Iterator<Item = Entry> {
    let recipes = MaterialSet::built_in().reactions().iter().enumerate();
    recipes.filter(|(_, recipe)| recipe.between.iter().all(|side| !side.is_empty())).map(|(index, recipe)| {
        let mut products: Vec<_> = recipe.gives.into_iter().flatten().collect();
        products.dedup();
        if products.len() > 1 {
            products.retain(|&product| product != Material::Empty);
        }
        Entry::new(
            events::of_reaction(index),
            Cause::Touch(recipe.condition),
            recipe.between.to_vec(),
            products,
        )
    })
}

fn changes(material: Material) -> impl Iterator<Item = Entry> {
    let properties = MaterialSet::built_in().properties(material);
    let decay = |index: usize| properties.decays.get(index).map(|&(_, into)| (Cause::Time, into, None));
    [
        (Change::Hot, properties.when_hot.map(|change| (Cause::Heat(change.at), change.into, change.leaves))),
        (
            Change::Cold,
            properties.when_cold.map(|change| (Cause::Cold(change.at), change.into, change.leaves)),
        ),
        (Change::Break, properties.breaks.map(|(_, into)| (Cause::Pressure, into, None))),
        (Change::FirstDecay, decay(0)),
        (Change::SecondDecay, decay(1)),
    ]
    .into_iter()
    .filter_map(move |(change, outcome)| {
        let (cause, into, leaves) = outcome?;
        let products = std::iter::once(into).chain(leaves).collect();
        Some(Entry::new(events::of_change(material.code(), change), cause, vec![vec![material]], products))
    })
}
