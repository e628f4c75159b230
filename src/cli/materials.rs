//! `sand-bingo materials`, and the `--pack` flag.

use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};

use super::Common;
use crate::base::colour::hex;
use crate::base::console;
use crate::base::error::Result;
use crate::sand::Rule;
use crate::sand::materials::files::{AnyField, PackFile};
use crate::sand::materials::{Material, MaterialSet, Materials, Phase, StateChange};
use crate::ui::i18n;

// A doc comment here would replace the description of each command that takes it.
#[derive(Args)]
pub(super) struct PackFlag {
    /// A TOML file of your own materials and reactions. May be repeated
    #[arg(long = "pack", value_name = "FILE")]
    paths: Vec<PathBuf>,
}

impl PackFlag {
    pub fn is_given(&self) -> bool {
        !self.paths.is_empty()
    }

    /// Fails unless they can all be used together.
    pub fn files(&self) -> Result<Vec<PackFile>> {
        let files: Vec<_> = self.paths.iter().map(|path| PackFile::read(path)).collect::<Result<_>>()?;
        PackFile::set_of(&files).map(|_| files)
    }

    pub fn set(&self) -> Result<MaterialSet> {
        PackFile::set_of(&self.files()?)
    }

    /// Says where the packs do less to `field` than their user may expect.
    pub fn note_effect_on(&self, field: &AnyField) {
        match field {
            AnyField::Sand(_) if self.is_given() => console::notice(
                "note: --pack is for fields of materials, so it is ignored; read a picture as one with --read-as materials",
            ),
            AnyField::Sand(_) => {}
            AnyField::Materials(field) => note_renamed(field.materials()),
        }
    }
}

fn note_renamed(set: &MaterialSet) {
    for material in set.iter() {
        let shown = &set.properties(material).name;
        if let Some((pack, name)) = set.origin(material).filter(|&(_, name)| name != shown) {
            let pack = set.packs()[pack].name();
            console::notice(format_args!(
                "note: another material is called {name}, so that of {pack} is {shown}"
            ));
        }
    }
}

pub(super) fn run(packs: &PackFlag, common: &Common) -> Result<()> {
    let set = packs.set()?;
    note_renamed(&set);
    let width = set.iter().map(|material| set.properties(material).name.chars().count()).max().unwrap_or(0);
    let line = |material| {
        let properties = set.properties(material);
        let (name, colour, phase) =
            (&properties.name, hex(properties.picture_colour), phase_name(properties.phase));
        format!("{name:<width$}  {colour}  {phase:<6}  {}", about(&set, material))
    };
    let json = json!({
        "materials": set.iter().map(|material| describe(&set, material)).collect::<Vec<_>>(),
        "steps_per_second": Materials::STEPS_PER_SECOND,
        "rule_version": Materials::VERSION,
    });
    common.print(json, set.iter().map(line).collect::<Vec<_>>().join("\n"))
}

fn phase_name(phase: Phase) -> String {
    format!("{phase:?}").to_lowercase()
}

fn about(set: &MaterialSet, material: Material) -> String {
    match set.origin(material) {
        Some((pack, _)) => set
            .properties(material)
            .about
            .clone()
            .unwrap_or_else(|| format!("From {}.", set.packs()[pack].name())),
        None => {
            let text = i18n::find(&format!("material-{}-about", material.name()), None).unwrap_or_default();
            // The sandbox's keys mean nothing here.
            text.split(" Key ").next().unwrap_or_default().to_owned()
        }
    }
}

fn describe(set: &MaterialSet, material: Material) -> Value {
    let properties = set.properties(material);
    let change = |change: StateChange| json!({ "at": change.at, "into": set.properties(change.into).name });
    json!({
        "name": properties.name,
        "colour": hex(properties.picture_colour),
        "phase": phase_name(properties.phase),
        "density": properties.density,
        "temperature": properties.temperature,
        "when_hot": properties.when_hot.map(change),
        "when_cold": properties.when_cold.map(change),
        "tags": properties.tags,
        "about": about(set, material),
        "pack": set.origin(material).map(|(pack, _)| set.packs()[pack].name()),
    })
}
