//! `sand-bingo shaders`

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::{Common, counted};
use crate::base::error::{Error, Result};
use crate::gpu::shaders::compiler::Compiled;
use crate::gpu::shaders::{self, Shader, Sources};
use crate::platform::storage;

#[derive(Args)]
pub(super) struct Shaders {
    /// Write every shader whole, as .wgsl, .spv, .hlsl and .metal
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Give an override this value in the translations, in place of its default
    #[arg(long, value_name = "NAME=VALUE", requires = "out", value_parser = parse_constant)]
    set: Vec<(String, f64)>,
    /// Write the source files, to be edited and used with --shader-dir
    #[arg(long, value_name = "FOLDER", conflicts_with = "out")]
    copy: Option<PathBuf>,
}

impl Shaders {
    pub fn run(self, common: &Common) -> Result<()> {
        let sources = common.shaders.clone();
        if let Some(folder) = &self.copy {
            return copy_sources(&sources, folder, common);
        }
        let source_folder = common.shader_dir.as_deref().unwrap_or(Path::new("shaders"));
        let compile = |shader| Ok((shader, Compiled::new(shader, &sources, source_folder)?));
        let all: Vec<_> = shaders::variants().into_iter().map(compile).collect::<Result<_>>()?;
        let is_known = |name: &str| all.iter().any(|(_, compiled)| compiled.overrides().contains(&name));
        if let Some((name, _)) = self.set.iter().find(|(name, _)| !is_known(name)) {
            return Err(Error::new(format!(
                "no shader has an override called '{name}'; `shaders` lists them"
            )));
        }

        let (mut entries, mut lines, mut outputs) = (Vec::new(), Vec::new(), Vec::new());
        for (shader, compiled) in &all {
            let (name, first_output) = (file_stem(*shader), outputs.len());
            if self.out.is_some() {
                let translations = compiled.translations(&self.set)?;
                outputs.extend(translations.map(|(extension, bytes)| (format!("{name}.{extension}"), bytes)));
            }
            let (entry_points, overrides) = (compiled.entry_points(), compiled.overrides());
            let note = if overrides.is_empty() { "" } else { "; overrides " };
            lines.push(format!("{name}: {}{note}{}", entry_points.join(", "), overrides.join(", ")));
            entries.push(json!({
                "name": name, "entry_points": entry_points, "overrides": overrides,
                "sources": shader.files().map(|file| file.path).collect::<Vec<_>>(),
                "files": outputs[first_output..].iter().map(|(name, _)| name).collect::<Vec<_>>(),
            }));
        }
        let count = counted(all.len() as u64, "shader");
        let summary = match &self.out {
            Some(folder) => {
                write_all(folder, &outputs)?;
                format!("Wrote {count} to {} as WGSL, SPIR-V, HLSL and MSL.", folder.display())
            }
            None => format!("{}\nAll {count} are valid.", lines.join("\n")),
        };
        common.print(json!({ "shaders": entries }), summary)
    }
}

/// Such as `sand_step_serial_texture`.
fn file_stem(shader: Shader) -> String {
    shader.name.split('/').chain(shader.storage()).collect::<Vec<_>>().join("_")
}

fn copy_sources(sources: &Sources, folder: &Path, common: &Common) -> Result<()> {
    let files: Vec<_> = shaders::all_files()
        .into_iter()
        .map(|file| (file.path.to_owned(), sources.file_text(file).as_bytes().to_vec()))
        .collect();
    for (name, bytes) in &files {
        let path = folder.join(name);
        if path.exists() && std::fs::read(&path).ok().as_ref() != Some(bytes) {
            return Err(Error::new(format!(
                "{} has been edited, and a copy would replace it. Choose another folder.",
                path.display()
            )));
        }
    }
    write_all(folder, &files)?;
    common.print(
        json!({ "files": files.iter().map(|(name, _)| name).collect::<Vec<_>>() }),
        format!("Copied {} to {}.", counted(files.len() as u64, "file"), folder.display()),
    )
}

fn write_all(folder: &Path, files: &[(String, Vec<u8>)]) -> Result<()> {
    files.iter().try_for_each(|(name, bytes)| {
        let path = folder.join(name);
        storage::files::make_folder(path.parent().unwrap_or(folder))?;
        storage::files::write(&path, |out| out.write_all(bytes))
    })
}

fn parse_constant(text: &str) -> std::result::Result<(String, f64), &'static str> {
    let parse = |(name, value): (&str, &str)| Some((name.trim().to_owned(), value.trim().parse().ok()?));
    text.split_once('=').and_then(parse).ok_or("it must be a name and a number, as in LANES=64")
}
