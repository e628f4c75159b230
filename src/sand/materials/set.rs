//! The materials that a field can hold: the built-in ones, and those of some packs.

use std::fmt;
use std::sync::{Arc, LazyLock};

use super::events;
use super::material::Material;
use super::pack::{
    BUILT_IN, MAX_CUSTOM_MATERIALS, Pack, Selector, WrittenReaction, past_limit, too_many_materials,
};
use super::particle::Particle;
use super::properties::{MaterialProperties, in_certain};
use super::table::{Condition, Reaction, Table};
use crate::base::error::{Error, ErrorKind, Result};

pub(crate) const MAX_PACKS: usize = 32;
/// Pairs of materials that react, summed over the reactions. The table then fits the smallest texture.
const MAX_PAIRS: usize = 32_768;
/// It bounds the work of one meeting.
const MAX_REACTIONS_OF_A_PAIR: u8 = 16;

/// The built-in materials and those of some [`Pack`]s, with their reactions. Each
/// [`MaterialField`](super::MaterialField) has one, and engines and snapshots take it from there.
///
/// Clones share their memory. Two sets are equal if they have the same packs in the same order.
///
/// ```
/// use sand_bingo::{MaterialField, MaterialSet, Pack, Phase};
///
/// let pack = Pack::parse("slime.toml", "[materials.slime]\nlike = 'water'\nfriction = 30")?;
/// let set = MaterialSet::built_in().with_pack(&pack)?;
/// let slime = set.named("slime").unwrap();
/// assert_eq!(set.properties(slime).phase, Phase::Liquid);
///
/// let mut field = MaterialField::new(64, 64)?.with_materials(&set)?;
/// field.set(30, 50, slime);
/// # Ok::<(), sand_bingo::Error>(())
/// ```
#[derive(Clone)]
pub struct MaterialSet(Arc<Contents>);

struct Contents {
    packs: Vec<Pack>,
    custom: Vec<MaterialProperties>,
    /// For each custom material, its pack and its place in that.
    origins: Vec<(usize, usize)>,
    recipes: Vec<Recipe>,
    table: Table,
}

/// A reaction between any of some materials and any of some others.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Recipe {
    /// One of the first touches one of the second.
    pub between: [Vec<Material>; 2],
    /// What each becomes. `None` leaves that pixel as it is.
    pub gives: [Option<Material>; 2],
    /// In each meeting.
    pub chance: f64,
    pub(crate) condition: Condition,
    /// The greatest speed at which it throws what it makes.
    pub(crate) scatter: u8,
    /// Its place among the set's packs, unless it is built in.
    pub pack: Option<usize>,
    /// Its place in the engines' record of events.
    pub(crate) event: u16,
}

impl MaterialSet {
    /// The materials of [`Material::ALL`].
    pub fn built_in() -> &'static Self {
        static SET: LazyLock<MaterialSet> = LazyLock::new(|| {
            MaterialSet::of_packs(Vec::new())
                .unwrap_or_else(|error| panic!("the built-in materials are wrong: {error}"))
        });
        &SET
    }

    /// This set and one more pack, unless it has that very pack already. The materials so far stay as they are.
    /// A new one whose name is taken gets a number after it, and one whose colour in a picture is taken gets a
    /// colour next to that.
    ///
    /// # Errors
    /// If the packs together are past a limit.
    pub fn with_pack(&self, pack: &Pack) -> Result<Self> {
        if self.packs().contains(pack) {
            return Ok(self.clone());
        }
        Self::of_packs([self.packs(), std::slice::from_ref(pack)].concat())
    }

    /// The built-in materials and those of these packs.
    pub(crate) fn of_packs(packs: Vec<Pack>) -> Result<Self> {
        if let Some(extra) = packs.get(MAX_PACKS) {
            let message = format!("{} is past the limit of {MAX_PACKS} packs at once", extra.name());
            return Err(Error::of_kind(ErrorKind::OverLimit, message));
        }
        let (mut custom, mut origins) = (Vec::new(), Vec::new());
        let mut written = vec![(None, BUILT_IN.reactions.clone())];
        for (index, pack) in packs.iter().map(Pack::definitions).enumerate() {
            let before = custom.len();
            if let Some(place) = pack.places.get(MAX_CUSTOM_MATERIALS - before) {
                return Err(too_many_materials(place));
            }
            let moved = |material: Material| {
                material.custom_index().map_or(material, |own| Material::custom(before + own))
            };
            for (own, properties) in pack.materials.iter().enumerate() {
                let mut properties = made_unique(properties, &custom, &pack.materials[own + 1..]);
                properties.map_products(moved);
                custom.push(properties);
                origins.push((index, own));
            }
            written.push((
                Some(index),
                pack.reactions.iter().map(|reaction| renumbered(reaction, moved)).collect(),
            ));
        }

        let customs =
            custom.iter().enumerate().map(|(index, properties)| (Material::custom(index), properties));
        let all: Vec<_> = Material::ALL.iter().copied().zip(&BUILT_IN.materials).chain(customs).collect();
        let recipes = resolved(&written, &all)?;
        let rows: Vec<_> =
            all.iter().map(|&(material, properties)| (material.code(), properties.row(material))).collect();
        // A later pack's reaction comes first, so that it can stand in for an earlier one.
        let by_pack = recipes.chunk_by(|first, second| first.pack == second.pack);
        let reactions: Vec<_> = by_pack.rev().flatten().flat_map(Recipe::reactions).collect();
        let table = Table::new(&rows, [Material::Photo.code(), Material::Sand.code()], &reactions);
        Ok(Self(Arc::new(Contents { packs, custom, origins, recipes, table })))
    }

    /// A set whose table has nothing to do with its names.
    #[cfg(test)]
    pub(super) fn of_table(table: Table) -> Self {
        let (packs, custom, origins, recipes) = Default::default();
        Self(Arc::new(Contents { packs, custom, origins, recipes, table }))
    }

    /// In the order in which they were added.
    pub fn packs(&self) -> &[Pack] {
        &self.0.packs
    }

    /// The built-in materials, and then those of each pack.
    pub fn iter(&self) -> impl Iterator<Item = Material> + Clone + use<> {
        Material::ALL.iter().copied().chain((0..self.0.custom.len()).map(Material::custom))
    }

    /// Whether it has a material of this code.
    pub fn contains(&self, material: Material) -> bool {
        material.custom_index().is_none_or(|index| index < self.0.custom.len())
    }

    /// The material whose [properties](Self::properties) have this name.
    pub fn named(&self, name: &str) -> Option<Material> {
        self.iter().find(|&material| self.properties(material).name == name)
    }

    /// What a material is like. One that the set lacks counts as emptiness, here and when it is drawn in a field.
    pub fn properties(&self, material: Material) -> &MaterialProperties {
        match material.custom_index() {
            Some(index) => self.0.custom.get(index).unwrap_or(&BUILT_IN.materials[0]),
            None => &BUILT_IN.materials[usize::from(material.code())],
        }
    }

    /// The place of a custom material's pack among [`packs`](Self::packs), and the name that it has there.
    pub(crate) fn origin(&self, material: Material) -> Option<(usize, &str)> {
        let &(pack, own) = self.0.origins.get(material.custom_index()?)?;
        Some((pack, &self.packs()[pack].definitions().materials[own].name))
    }

    /// The same material in `other`: that of the same pack, or else that of its name in a pack of the same name.
    pub(crate) fn counterpart(&self, material: Material, other: &Self) -> Option<Material> {
        let Material::Custom(_) = material else { return Some(material) };
        let (pack, name) = self.origin(material)?;
        let find = |is_its_pack: &dyn Fn(&Pack) -> bool| {
            other.iter().find(|&candidate| {
                other
                    .origin(candidate)
                    .is_some_and(|(pack, own)| own == name && is_its_pack(&other.packs()[pack]))
            })
        };
        let pack = &self.packs()[pack];
        find(&|candidate| candidate == pack).or_else(|| {
            find(&|candidate| candidate.name() == pack.name() && !self.packs().contains(candidate))
        })
    }

    /// One for each `[[reactions]]`: the built-in ones, and then those of each pack.
    pub fn reactions(&self) -> &[Recipe] {
        &self.0.recipes
    }

    pub(super) fn table(&self) -> &Table {
        &self.0.table
    }

    /// Quicker than `==`, and true only of clones.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Default for MaterialSet {
    fn default() -> Self {
        Self::built_in().clone()
    }
}

impl PartialEq for MaterialSet {
    fn eq(&self, other: &Self) -> bool {
        self.is_same(other) || self.packs() == other.packs()
    }
}

impl Eq for MaterialSet {}

impl fmt::Debug for MaterialSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MaterialSet").field("packs", &self.packs()).finish()
    }
}

/// With a name and a colour in pictures that neither the built-in materials nor `earlier` have. A changed one
/// also keeps clear of `later`, which then need no change.
fn made_unique(
    properties: &MaterialProperties,
    earlier: &[MaterialProperties],
    later: &[MaterialProperties],
) -> MaterialProperties {
    let others =
        |turn: u8| BUILT_IN.materials.iter().chain(earlier).chain(later.iter().filter(move |_| turn > 0));
    let name = |turn: u8| match turn {
        0 => properties.name.clone(),
        _ => format!("{}_{}", properties.name, u32::from(turn) + 1),
    };
    // The turn's bits flip the lowest of each channel.
    let colour = |turn: u8| {
        let [red, green, blue] = properties.picture_colour;
        [red ^ turn >> 6, green ^ turn >> 3 & 7, blue ^ turn & 7]
    };
    let is_free = |turn: u8| {
        Particle::of_picture_colour(colour(turn)).is_none()
            && others(turn).all(|other| other.picture_colour != colour(turn))
    };
    MaterialProperties {
        name: name(
            (0..=u8::MAX).find(|&turn| others(turn).all(|other| other.name != name(turn))).unwrap_or(0),
        ),
        picture_colour: colour((0..=u8::MAX).find(|&turn| is_free(turn)).unwrap_or(0)),
        ..properties.clone()
    }
}

fn renumbered(reaction: &WrittenReaction, moved: impl Fn(Material) -> Material) -> WrittenReaction {
    let mut reaction = reaction.clone();
    let selected = reaction.between.iter_mut().flatten().filter_map(|selector| match selector {
        Selector::One(material) => Some(material),
        _ => None,
    });
    for material in selected.chain(&mut reaction.except).chain(reaction.gives.iter_mut().flatten()) {
        *material = moved(*material);
    }
    reaction
}

/// Lists the materials that each reaction stands for.
fn resolved(
    written: &[(Option<usize>, Vec<WrittenReaction>)],
    all: &[(Material, &MaterialProperties)],
) -> Result<Vec<Recipe>> {
    let (mut recipes, mut pairs, mut of_pair) = (Vec::new(), 0, vec![0u8; 1 << 16]);
    for (pack, reaction) in
        written.iter().flat_map(|(pack, list)| list.iter().map(|reaction| (*pack, reaction)))
    {
        let WrittenReaction { gives, chance, condition, scatter, ref place, .. } = *reaction;
        let between = reaction.between.each_ref().map(|side| {
            let is_selected = |&&(material, properties): &&(Material, &MaterialProperties)| {
                side.contains(&Selector::One(material))
                    || side.iter().any(|selector| selector.selects(material, properties))
                        && !reaction.except.contains(&material)
            };
            all.iter().filter(is_selected).map(|&(material, _)| material).collect::<Vec<_>>()
        });
        pairs += between[0].len() * between[1].len();
        if pairs > MAX_PAIRS {
            return Err(past_limit(place, format_args!("{MAX_PAIRS} pairs of materials that react")));
        }
        let event = events::of_reaction(recipes.len()) as u16;
        let recipe = Recipe { between, gives, chance, condition, scatter, pack, event };
        for Reaction { between: [first, second], .. } in recipe.reactions() {
            let count = &mut of_pair[usize::from(first.min(second)) << 8 | usize::from(first.max(second))];
            *count += 1;
            if *count > MAX_REACTIONS_OF_A_PAIR {
                return Err(past_limit(
                    place,
                    format_args!("{MAX_REACTIONS_OF_A_PAIR} reactions of one pair"),
                ));
            }
        }
        recipes.push(recipe);
    }
    Ok(recipes)
}

impl Recipe {
    fn reactions(&self) -> impl Iterator<Item = Reaction> {
        let [firsts, seconds] = &self.between;
        let pairs = firsts.iter().flat_map(move |&first| seconds.iter().map(move |&second| [first, second]));
        pairs.map(|pair| Reaction {
            between: pair.map(Material::code),
            gives: [0, 1].map(|side| self.gives[side].unwrap_or(pair[side]).code()),
            chance: in_certain(self.chance),
            condition: self.condition,
            scatter: self.scatter,
            event: self.event,
        })
    }
}
