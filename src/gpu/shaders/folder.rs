//! `--shader-dir`: a copy of `shaders/` whose files replace the embedded ones.

use std::path::{Path, PathBuf};

use super::compiler::Compiled;
use super::{ShaderFile, Sources, all_files, variants};
use crate::base::error::{Error, Result};
use crate::base::store::has_extension;
use crate::base::wgsl::{Constant, Constants, number};
use crate::platform::storage::files;

const MAX_FILE_BYTES: u64 = 1 << 20;
const REBUILD: &str = "Put it back, or change it in the program's source and rebuild.";

#[derive(Clone)]
pub(crate) struct ShaderFolder(pub PathBuf);

impl ShaderFolder {
    /// A file that the folder lacks stays as it is embedded.
    pub fn read(&self) -> Result<Sources> {
        let present = all_files()
            .into_iter()
            .map(|file| (file, files::find(&self.0, file.path)))
            .filter(|(_, path)| files::exists(path));
        let texts: Vec<_> = present
            .map(|(file, path)| Ok((file, files::read_text(&path, MAX_FILE_BYTES)?)))
            .collect::<Result<_>>()?;
        if texts.is_empty() {
            let cause = if files::is_folder(&self.0) {
                "it has none of the shader files, such as sand/row.wgsl"
            } else {
                "there is no such folder"
            };
            return Err(Error::new(format!(
                "cannot read shaders from {}: {cause}. Make a copy to edit with `shaders --copy FOLDER`.",
                self.0.display()
            )));
        }
        Ok(Sources::with_edits(texts))
    }

    /// The `.wgsl` files in the folder and its sub-folders that are part of no shader.
    pub fn unknown_files(&self) -> Vec<String> {
        let list = |folder: &Path| files::list(folder).unwrap_or_default();
        let known: Vec<PathBuf> = all_files().iter().map(|file| files::find(&self.0, file.path)).collect();
        let mut paths: Vec<PathBuf> = list(&self.0);
        paths.extend(paths.clone().iter().flat_map(|path| list(path)));
        paths.retain(|path| {
            has_extension(path, "wgsl")
                && !known.iter().any(|known| known.as_os_str().eq_ignore_ascii_case(path) || known == path)
        });
        paths.sort();
        paths.iter().map(|path| path.display().to_string()).collect()
    }

    /// Validates each shader that has an edited file, and makes sure that it still has the entry
    /// points and overrides that the program asks for, and the numbers that the program was built with.
    pub fn check(&self, sources: &Sources) -> Result<()> {
        let edited = sources.edited_paths();
        all_files().into_iter().try_for_each(|file| self.check_shared_constants(file, sources))?;
        for shader in variants() {
            if !shader.files().any(|file| edited.contains(&file.path)) {
                continue;
            }
            let new = Compiled::new(shader, sources, &self.0)?;
            let old = Compiled::new(shader, &Sources::default(), &self.0)?;
            let path = self.0.join(format!("{}.wgsl", shader.name));
            for (kind, needed, present) in [
                ("entry point", old.entry_points(), new.entry_points()),
                ("override", old.overrides(), new.overrides()),
            ] {
                if let Some(name) = needed.iter().find(|name| !present.contains(name)) {
                    return Err(Error::new(format!(
                        "{}: the program needs the {kind} `{name}`, which is gone; put it back",
                        path.display()
                    )));
                }
            }
            let size = |entry: &naga::EntryPoint| {
                (
                    entry.workgroup_size,
                    entry.workgroup_size_overrides.map(|sides| sides.map(|side| side.is_some())),
                )
            };
            let is_resized = |entry: &&naga::EntryPoint| {
                new.module
                    .entry_points
                    .iter()
                    .any(|other| other.name == entry.name && size(other) != size(entry))
            };
            if let Some(entry) = old.module.entry_points.iter().find(is_resized) {
                return Err(Error::new(format!(
                    "{}: the program counts its dispatches by the workgroup size of `{}`, which has changed. {REBUILD}",
                    path.display(),
                    entry.name
                )));
            }
        }
        Ok(())
    }

    fn check_shared_constants(&self, file: ShaderFile, sources: &Sources) -> Result<()> {
        let is_kept = |old: &Constant| {
            let is_same = |new: &[u8]| {
                new == old.value || number(new).is_some_and(|new| Some(new) == number(old.value))
            };
            Constants::of(sources.file_text(file)).any(|new| new.name == old.name && is_same(new.value))
        };
        let Some(changed) = Constants::of(file.embedded).find(|old| old.is_shared && !is_kept(old)) else {
            return Ok(());
        };
        let [name, value] = [changed.name, changed.value].map(String::from_utf8_lossy);
        Err(Error::new(format!(
            "{}: the program was built with `const {name} = {value};`, which its Rust side uses too. {REBUILD}",
            self.0.join(file.path).display()
        )))
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::edited;
    use super::*;

    #[test]
    fn a_folder_may_hold_only_some_files_saved_in_any_way() {
        let root = tempfile::tempdir().unwrap();
        let folder = ShaderFolder(root.path().to_owned());
        assert!(folder.read().err().unwrap().to_string().contains("none of the shader files"));

        let file = all_files().into_iter().find(|file| file.path == "shared/quad.wgsl").unwrap();
        let path = root.path().join("Shared/QUAD.wgsl");
        std::fs::create_dir(path.parent().unwrap()).unwrap();
        let windows = format!("\u{feff}{}\r\n", file.embedded.replace('\n', "\r\n"));
        std::fs::write(&path, &windows).unwrap();
        assert!(!folder.read().unwrap().is_edited());

        // With no line break after it, the comment would swallow the next file's first line.
        std::fs::write(&path, windows + "// edited").unwrap();
        let sources = folder.read().unwrap();
        assert_eq!(sources.edited_paths(), [file.path]);
        assert!(sources.file_text(file).ends_with("// edited\n"));
        folder.check(&sources).unwrap();
    }

    #[test]
    fn an_override_that_naga_would_panic_on_is_refused() {
        let late = "override A = 1u; var<workgroup> a: array<u32, A + 1u>; override B = 2u;";
        let sources = edited("shared/quad.wgsl", "\n", &format!("\n{late}\n"));
        let message = ShaderFolder("mine".into()).check(&sources).unwrap_err().to_string();
        assert!(message.contains("quad.wgsl:2:") && message.contains("declare this override"), "{message}");
    }

    #[test]
    fn a_change_to_any_shared_constant_is_explained_and_one_to_another_is_taken() {
        let check = |sources| ShaderFolder("mine".into()).check(&sources).map_err(|error| error.to_string());
        let mut count = 0;
        for file in all_files() {
            for constant in Constants::of(file.embedded).filter(|constant| constant.is_shared) {
                let [name, value] = [constant.name, constant.value].map(String::from_utf8_lossy);
                let line = format!("const {name} = {value};");
                let message = check(edited(file.path, &line, &format!("const {name} = 77;"))).unwrap_err();
                assert!(message.contains(&line) && message.contains("rebuild"), "{message}");
                count += 1;
            }
        }
        assert!(count > 80);
        check(edited("materials/sweep.wgsl", "const PLUNGE = 32;", "const PLUNGE: i32 = 0x20i;")).unwrap();
        check(edited("materials/pressure.wgsl", "const TALLY = 0u;", "const TALLY = 1u;")).unwrap();
    }

    #[test]
    fn another_workgroup_size_is_explained() {
        let sources = edited("materials/shade.wgsl", "workgroup_size(8, 4)", "workgroup_size(8, 8)");
        let message = ShaderFolder("mine".into()).check(&sources).unwrap_err().to_string();
        assert!(message.contains("workgroup size of `gather`"), "{message}");
    }

    #[test]
    fn a_renamed_entry_point_is_refused() {
        let sources = edited("sand/pour.wgsl", "fn main(", "fn other(");
        let message = ShaderFolder("mine".into()).check(&sources).unwrap_err().to_string();
        assert!(message.contains("pour.wgsl") && message.contains("entry point `main`"), "{message}");
    }
}
