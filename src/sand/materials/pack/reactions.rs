//! Reads one `[[reactions]]` of a pack.

use super::super::material::Material;
use super::super::particle::Phase;
use super::super::properties::MaterialProperties;
use super::super::table::Condition;
use super::names::{ANY, Names, SAME, read_chance, texts};
use crate::base::error::Result;
use crate::base::store::document::{Keys, shortened};
use crate::base::store::text::folded;

const MAX_LISTED: usize = 64;

/// Stands for some materials. Which have a tag is known only once all the packs of a set are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in super::super) enum Selector {
    One(Material),
    Phase(Phase),
    Loose,
    Tagged(String),
}

impl Selector {
    /// Only its own name stands for emptiness.
    pub fn selects(&self, material: Material, properties: &MaterialProperties) -> bool {
        match self {
            Self::One(one) => *one == material,
            _ if material == Material::Empty => false,
            Self::Phase(phase) => properties.phase == *phase,
            Self::Loose => properties.is_loose(),
            Self::Tagged(tag) => properties.tags.contains(tag),
        }
    }
}

#[derive(Clone, Debug)]
pub(in super::super) struct WrittenReaction {
    pub between: [Vec<Selector>; 2],
    /// What a phase or a tag does not stand for.
    pub except: Vec<Material>,
    /// `None` leaves that pixel as it is.
    pub gives: [Option<Material>; 2],
    pub chance: f64,
    pub condition: Condition,
    pub scatter: u8,
    /// How a message about it begins: with its file, line and key.
    pub place: String,
}

impl WrittenReaction {
    /// `known` are the materials whose tags it may name.
    pub(super) fn read(keys: &Keys<'_>, names: &Names, known: &[&MaterialProperties]) -> Result<Self> {
        let expected =
            format!("two materials, or two lists of up to {MAX_LISTED}, as in [\"slime\", \"salt\"]");
        let between = keys.value("between", expected, |item| {
            let sides =
                item.as_array()?.iter().map(|side| texts(side, MAX_LISTED).filter(|side| !side.is_empty()));
            <[_; 2]>::try_from(sides.collect::<Option<Vec<_>>>()?).ok()
        })?;
        let gives =
            keys.value("gives", "what each of the two becomes, as in [\"stone\", \"same\"]", |item| {
                <[_; 2]>::try_from(texts(item.as_value()?, 2)?).ok()
            })?;
        let except =
            keys.value("except", "a list of materials", |item| texts(item.as_value()?, MAX_LISTED))?;
        let chance = read_chance(keys)?.unwrap_or(1.0);
        let only =
            keys.choice("only", &[("above", Condition::SecondAbove), ("live", Condition::SecondLive)])?;
        let scatter = keys.integer("scatter", 0..=127)?.unwrap_or(0) as u8;
        keys.refuse_the_rest()?;

        let selector = |written: &&str| match folded(written).strip_prefix(ANY) {
            None => names.find(keys, "between", written).map(Selector::One),
            Some("still") => Ok(Selector::Phase(Phase::Still)),
            Some("powder") => Ok(Selector::Phase(Phase::Powder)),
            Some("liquid") => Ok(Selector::Phase(Phase::Liquid)),
            Some("gas") => Ok(Selector::Phase(Phase::Gas)),
            Some("loose") => Ok(Selector::Loose),
            Some(tag) if known.iter().flat_map(|known| &known.tags).any(|known| known == tag) => {
                Ok(Selector::Tagged(tag.to_owned()))
            }
            Some(tag) => {
                Err(keys.wrong("between", format!("no material has the tag \"{}\"", shortened(tag))))
            }
        };
        let [first, second] = keys
            .required("between", between)?
            .map(|side| side.iter().map(selector).collect::<Result<Vec<_>>>());
        let between = [first?, second?];
        if between.iter().all(|side| side.contains(&Selector::One(Material::Empty))) {
            return Err(keys.wrong("between", "emptiness cannot react with itself"));
        }
        let [first, second] = keys
            .required("gives", gives)?
            .map(|written| (folded(written) != SAME).then(|| names.find(keys, "gives", written)).transpose());
        let except = except.iter().flatten().map(|written| names.find(keys, "except", written));
        Ok(Self {
            between,
            except: except.collect::<Result<_>>()?,
            gives: [first?, second?],
            chance,
            condition: only.unwrap_or(Condition::None),
            scatter,
            place: keys.wrong("between", "").to_string(),
        })
    }
}
