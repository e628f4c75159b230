//! What a material turns into and what it does to others, read from its set.

use crate::sand::materials::{Condition, Material, MaterialSet, Phase, StateChange, Style};

/// A reaction with more materials on one side is about the other side: a drain swallows nearly everything.
pub(super) const MANY: usize = 24;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Cause {
    /// The id of a message, and the degrees Celsius in it.
    Temperature(&'static str, i32),
    Pressure(i32),
    Time,
    /// It changes where it touches one of these, or emptiness.
    Touch(Vec<Material>),
    Sparks,
    /// It stays as it is, and changes these, or fills emptiness.
    Changes(Vec<Material>),
    /// The same, but only while it carries a spark.
    SparksChange(Vec<Material>),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Fact {
    pub cause: Cause,
    /// It is empty if nothing is left.
    pub products: Vec<Material>,
}

/// Its own changes come first, and then what it does to others.
pub(super) fn of(set: &MaterialSet, material: Material) -> Vec<Fact> {
    let (properties, mut facts) = (set.properties(material), Vec::new());
    if material == Material::Empty {
        return facts;
    }
    for (change, is_hot) in [(properties.when_hot, true), (properties.when_cold, false)] {
        if let Some(change) = change {
            let cause = Cause::Temperature(name_of(set, properties.phase, change, is_hot), change.at);
            add(&mut facts, cause, [Some(change.into), change.leaves]);
        }
    }
    if let Some((pressure, into)) = properties.breaks {
        add(&mut facts, Cause::Pressure(pressure), [Some(into)]);
    }
    for &(_, into) in &properties.decays {
        add(&mut facts, Cause::Time, [Some(into)]);
    }
    for recipe in set.reactions() {
        let is_about_it =
            |&side: &usize| recipe.between[side].len() <= MANY && recipe.between[side].contains(&material);
        let Some(side) = (0..2).find(is_about_it) else { continue };
        let own = recipe.gives[side].filter(|&product| product != material);
        let partners = recipe.between[1 - side].clone();
        let other = recipe.gives[1 - side].filter(|&product| partners != [product]);
        let cause = match (own, other) {
            _ if partners.is_empty() => continue,
            (None, None) => continue,
            (Some(_), _) if side == 0 && recipe.condition == Condition::SecondLive => Cause::Sparks,
            (Some(_), _) => Cause::Touch(partners),
            (None, Some(_)) if side == 1 && recipe.condition == Condition::SecondLive => {
                Cause::SparksChange(partners)
            }
            (None, Some(_)) => Cause::Changes(partners),
        };
        add(&mut facts, cause, [own, other]);
    }
    facts.sort_by_key(|fact| matches!(fact.cause, Cause::Changes(_) | Cause::SparksChange(_)));
    facts
}

/// What has one cause is one fact.
fn add(facts: &mut Vec<Fact>, cause: Cause, products: impl IntoIterator<Item = Option<Material>>) {
    let index = facts.iter().position(|fact| fact.cause == cause).unwrap_or_else(|| {
        facts.push(Fact { cause, products: Vec::new() });
        facts.len() - 1
    });
    for product in products.into_iter().flatten() {
        if product != Material::Empty && !facts[index].products.contains(&product) {
            facts[index].products.push(product);
        }
    }
}

fn name_of(set: &MaterialSet, phase: Phase, change: StateChange, is_hot: bool) -> &'static str {
    let product = set.properties(change.into);
    match (is_hot, phase, product.phase) {
        (true, ..) if matches!(product.style, Style::Flame | Style::Flash | Style::Embers) => "fact-ignites",
        (true, Phase::Still | Phase::Powder, Phase::Liquid) => "fact-melts",
        (true, Phase::Liquid, Phase::Gas) => "fact-boils",
        (true, ..) => "fact-above",
        (false, Phase::Gas, Phase::Liquid) => "fact-condenses",
        (false, Phase::Liquid, Phase::Still | Phase::Powder) if change.at <= 0 => "fact-freezes",
        (false, Phase::Liquid, Phase::Still) => "fact-sets",
        (false, ..) => "fact-below",
    }
}
