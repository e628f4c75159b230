//! Reads one `[materials.NAME]` of a pack.

use std::ops::RangeInclusive;

use super::super::material::Material;
use super::super::particle::Phase;
use super::super::properties::{
    Gait, Group, Holding, Machine, MaterialProperties, Spark, StateChange, Style,
};
use super::names::{Names, read_chance, texts, word};
use crate::base::error::Result;
use crate::base::store::document::Keys;

const CELSIUS: RangeInclusive<i32> = -273..=3000;
const PRESSURES: RangeInclusive<i32> = 1..=30_000;
const MAX_TAGS: usize = 8;

/// The ranges are those over which the engines are tested to agree. `earlier` gives the materials read so far.
pub(super) fn read_material<'a>(
    name: String,
    keys: &Keys<'_>,
    names: &Names,
    earlier: impl Fn(Material) -> Option<&'a MaterialProperties>,
) -> Result<MaterialProperties> {
    let like = match names.read(keys, "like")? {
        Some(like) => earlier(like)
            .cloned()
            .ok_or_else(|| keys.wrong("like", "that material must come before this one"))?,
        None => MaterialProperties::plain(),
    };
    let phase = keys.choice("phase", Phase::NAMED)?.unwrap_or(like.phase);
    let like = like.in_phase(phase);
    let number = |key, range, usual: i32| keys.signed(key, range).map(|given| given.unwrap_or(usual));
    let colour = keys.colour("colour")?.unwrap_or(like.colour);
    let tags = keys.value("tags", format!("a list of at most {MAX_TAGS} words in quotes"), |item| {
        texts(item.as_value()?, MAX_TAGS)?.into_iter().map(word).collect()
    })?;
    let least_gravity = if matches!(phase, Phase::Powder | Phase::Liquid) { 1 } else { -64 };
    let setting = |key, range, usual| removable(keys, key, usual, || keys.signed(key, range));
    let change = |key, usual| removable(keys, key, usual, || read_change(keys, key, names));
    let properties = MaterialProperties {
        name,
        label: keys.text("label", 32)?,
        about: keys.text("about", 160)?,
        group: keys.choice("group", Group::NAMED)?.unwrap_or(Group::Custom),
        tags: tags.unwrap_or(like.tags),
        phase,
        colour,
        picture_colour: keys.colour("picture_colour")?.unwrap_or(colour),
        style: keys.choice("style", Style::NAMED)?.unwrap_or(like.style),
        grain: number("grain", 0..=40, like.grain)?,
        density: number("density", 0..=255, like.density)?,
        gravity: number("gravity", least_gravity..=64, like.gravity)?,
        drag: number("drag", 0..=512, like.drag)?,
        friction: number("friction", 0..=64, like.friction)?,
        jitter: number("jitter", 0..=32, like.jitter)?,
        temperature: number("temperature", CELSIUS, like.temperature)?,
        holds_temperature: keys
            .choice("holds_temperature", Holding::NAMED)?
            .unwrap_or(like.holds_temperature),
        conductivity: number("conductivity", 0..=128, like.conductivity)?,
        cooling: number("cooling", 0..=2048, like.cooling)?,
        when_hot: change("when_hot", like.when_hot)?,
        when_cold: change("when_cold", like.when_cold)?,
        breaks: removable(keys, "breaks", like.breaks, || read_breaking(keys, names))?,
        decays: read_decays(keys, names)?.unwrap_or(like.decays),
        puff: number("puff", -1000..=1000, like.puff)?,
        lift: number("lift", -30..=30, like.lift)?,
        blow: number("blow", -60..=60, like.blow)?,
        spark: keys.choice("spark", Spark::NAMED)?.unwrap_or(like.spark),
        delay: number("delay", 0..=127, like.delay)?,
        sparks_above: setting("sparks_above", CELSIUS, like.sparks_above)?,
        sparks_at_pressure: setting("sparks_at_pressure", PRESSURES, like.sparks_at_pressure)?,
        powered_temperature: setting("powered_temperature", CELSIUS, like.powered_temperature)?,
        machine: keys.choice("machine", Machine::NAMED)?.unwrap_or(like.machine),
        moves: keys.choice("moves", Gait::NAMED)?.unwrap_or(like.moves),
        pace: number("pace", 1..=127, like.pace)?,
    };
    keys.refuse_the_rest()?;
    if let Some((cold, hot)) =
        properties.when_cold.zip(properties.when_hot).filter(|(cold, hot)| cold.at >= hot.at)
    {
        let key = if keys.has("when_cold") { "when_cold" } else { "when_hot" };
        return Err(keys.wrong(
            key,
            format!("when_cold is at {} °C, which must be below when_hot at {}", cold.at, hot.at),
        ));
    }
    Ok(properties)
}

/// `key = false` removes what the material would have from `like`.
fn removable<T>(
    keys: &Keys<'_>,
    key: &'static str,
    usual: Option<T>,
    read: impl FnOnce() -> Result<Option<T>>,
) -> Result<Option<T>> {
    match keys.flag(key) {
        Ok(Some(false)) => Ok(None),
        _ => Ok(read()?.or(usual)),
    }
}

fn read_change(keys: &Keys<'_>, key: &'static str, names: &Names) -> Result<Option<StateChange>> {
    let Some(keys) = keys.table(key)? else { return Ok(None) };
    let (at, latent) = (keys.signed("at", CELSIUS)?, keys.signed("latent", 0..=1000)?.unwrap_or(0));
    let (into, leaves) = (names.read(&keys, "into")?, names.read(&keys, "leaves")?);
    keys.refuse_the_rest()?;
    Ok(Some(StateChange { at: keys.required("at", at)?, latent, into: keys.required("into", into)?, leaves }))
}

fn read_breaking(keys: &Keys<'_>, names: &Names) -> Result<Option<(i32, Material)>> {
    let Some(keys) = keys.table("breaks")? else { return Ok(None) };
    let (at, into) = (keys.signed("at", PRESSURES)?, names.read(&keys, "into")?);
    keys.refuse_the_rest()?;
    Ok(Some((keys.required("at", at)?, keys.required("into", into)?)))
}

fn read_decays(keys: &Keys<'_>, names: &Names) -> Result<Option<Vec<(f64, Material)>>> {
    let tables = keys.tables("decays")?;
    if tables.len() > 2 {
        return Err(keys.wrong("decays", "a material decays in at most two ways"));
    }
    let read = |keys: &Keys<'_>| {
        let (chance, into) = (read_chance(keys)?, names.read(keys, "into")?);
        keys.refuse_the_rest()?;
        Ok((keys.required("chance", chance)?, keys.required("into", into)?))
    };
    keys.has("decays").then(|| tables.iter().map(read).collect()).transpose()
}
