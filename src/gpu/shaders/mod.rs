//! Every shader, put together from its WGSL files. The files are embedded in the binary, and
//! `--shader-dir` can replace any of them.

use std::collections::BTreeMap;
use std::sync::Arc;

/// One file under `shaders/`.
#[derive(Clone, Copy)]
pub(crate) struct ShaderFile {
    /// Relative to `shaders/`, such as `sand/row.wgsl`.
    pub path: &'static str,
    pub embedded: &'static str,
}

macro_rules! shader_file {
    ($name:literal) => {
        $crate::gpu::shaders::ShaderFile {
            path: concat!($name, ".wgsl"),
            embedded: include_str!(concat!("../../../shaders/", $name, ".wgsl")),
        }
    };
}

pub(crate) const PLANES_IN_BUFFER: ShaderFile = shader_file!("shared/planes_buffer");
pub(crate) const PLANES_IN_TEXTURE: ShaderFile = shader_file!("shared/planes_texture");

#[derive(Clone, Copy)]
pub(crate) struct Shader {
    pub name: &'static str,
    files: &'static [ShaderFile],
    /// The file that reads and writes the bit planes. It depends on where they are stored.
    planes: Option<ShaderFile>,
}

impl Shader {
    /// Adds one of the two files that reach the bit planes, if the shader uses them.
    pub fn with_planes(self, planes: ShaderFile) -> Self {
        Self { planes: self.uses_planes().then_some(planes), ..self }
    }

    fn uses_planes(self) -> bool {
        self.files.iter().any(|file| file.embedded.contains("load_span("))
    }

    /// Whether its lanes read what others of their workgroup have stored. A driver may serve them stale data
    /// from a buffer that is not `@coherent`, whatever the barriers.
    pub fn trades_through_storage(self) -> bool {
        self.files.iter().any(|file| file.embedded.contains("storageBarrier("))
    }

    /// `buffer` or `texture`, for a shader that uses the bit planes.
    pub fn storage(self) -> Option<&'static str> {
        self.planes?.path.strip_prefix("shared/planes_")?.strip_suffix(".wgsl")
    }

    /// Its files, in the order in which they are joined.
    pub fn files(self) -> impl Iterator<Item = ShaderFile> {
        self.files.iter().copied().chain(self.planes)
    }
}

/// The text of every shader file: the embedded one, unless it has been edited.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Sources {
    /// Indexed by [`ShaderFile::path`]. Each text ends in a line break.
    edited: Option<Arc<BTreeMap<&'static str, String>>>,
}

impl Sources {
    /// The embedded files, with `texts` in place of those at the same paths.
    pub fn with_edits(texts: impl IntoIterator<Item = (ShaderFile, String)>) -> Self {
        let edited: BTreeMap<_, _> = texts
            .into_iter()
            .filter(|(file, text)| !text.trim_end().lines().eq(file.embedded.trim_end().lines()))
            .map(|(file, text)| (file.path, if text.ends_with('\n') { text } else { text + "\n" }))
            .collect();
        Self { edited: (!edited.is_empty()).then(|| Arc::new(edited)) }
    }

    pub fn is_edited(&self) -> bool {
        self.edited.is_some()
    }

    pub fn edited_paths(&self) -> Vec<&'static str> {
        self.edited.iter().flat_map(|edited| edited.keys().copied()).collect()
    }

    pub fn file_text(&self, file: ShaderFile) -> &str {
        self.edited.as_ref().and_then(|edited| edited.get(file.path)).map_or(file.embedded, String::as_str)
    }

    /// The whole shader as one WGSL text.
    pub fn text(&self, shader: Shader) -> String {
        self.joined(shader, shader.trades_through_storage())
    }

    /// Coherence costs speed, and needs a feature. Spaces take its place, so that errors keep their columns.
    fn joined(&self, shader: Shader, is_coherent: bool) -> String {
        let text: String = shader.files().map(|file| self.file_text(file)).collect();
        if is_coherent { text } else { text.replace("@coherent", "         ") }
    }

    pub fn module(&self, shader: Shader, device: &wgpu::Device) -> wgpu::ShaderModule {
        let has_coherence = device.features().contains(wgpu::Features::MEMORY_DECORATION_COHERENT);
        let text = self.joined(shader, has_coherence && shader.trades_through_storage());
        device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(shader.name),
            source: wgpu::ShaderSource::Wgsl(text.into()),
        })
    }
}

/// Each line names a shader's own file and then the files that it builds on.
macro_rules! shaders {
    ($($name:ident = $main:literal $(+ $part:literal)*;)*) => {
        $(pub(crate) const $name: Shader = Shader {
            name: $main,
            files: &[$(shader_file!($part),)* shader_file!($main)],
            planes: None,
        };)*
        pub(super) const ALL: &[Shader] = &[$($name),*];
    };
}

#[cfg(all(not(target_family = "wasm"), any(test, feature = "game")))]
pub(crate) mod compiler;
#[cfg(all(not(target_family = "wasm"), feature = "game"))]
pub(crate) mod folder;
pub(crate) mod materials;
mod render;
mod sand;

pub(crate) use self::render::*;
pub(crate) use self::sand::*;

/// Every shader, once for each storage of the bit planes if it uses them.
pub(crate) fn variants() -> Vec<Shader> {
    let forms = |shader: &Shader| match shader.uses_planes() {
        true => vec![shader.with_planes(PLANES_IN_BUFFER), shader.with_planes(PLANES_IN_TEXTURE)],
        false => vec![*shader],
    };
    [sand::ALL, materials::ALL, render::ALL].into_iter().flatten().flat_map(forms).collect()
}

/// Every file that is part of a shader, sorted by path.
pub(crate) fn all_files() -> Vec<ShaderFile> {
    let files = variants().into_iter().flat_map(Shader::files).map(|file| (file.path, file));
    files.collect::<BTreeMap<_, _>>().into_values().collect()
}

#[cfg(test)]
pub(crate) mod tests {
    use std::path::Path;

    use super::compiler::{Compiled, needs_subgroups};
    use super::*;

    fn compile(shader: Shader) -> Compiled {
        Compiled::new(shader, &Sources::default(), Path::new("shaders"))
            .unwrap_or_else(|error| panic!("{error}"))
    }

    /// The embedded sources, with the first `old` in the file at `path` replaced by `new`.
    pub(crate) fn edited(path: &str, old: &str, new: &str) -> Sources {
        let file = all_files().into_iter().find(|file| file.path == path).unwrap();
        assert!(file.embedded.contains(old), "{path} no longer holds {old}");
        Sources::with_edits([(file, file.embedded.replacen(old, new, 1))])
    }

    #[test]
    fn every_shader_is_valid_and_translates_to_spirv_hlsl_and_msl() {
        for shader in variants() {
            for (extension, bytes) in compile(shader).translations(&[]).unwrap() {
                assert!(bytes.len() > 100, "{}.{extension}", shader.name);
            }
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn spirv_val_accepts_every_shader() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("shader.spv");
        let validate = |bytes: &[u8]| {
            std::fs::write(&path, bytes).unwrap();
            let mut command = std::process::Command::new("spirv-val");
            let output = command.args(["--target-env", "vulkan1.1"]).arg(&path).output();
            output.expect("spirv-val is needed; scripts/test installs it")
        };
        for shader in variants() {
            let [_, (_, spirv), ..] = compile(shader).translations(&[]).unwrap();
            let output = validate(&spirv);
            assert!(output.status.success(), "{}: {}", shader.name, String::from_utf8_lossy(&output.stderr));
            assert!(!validate(&spirv[..spirv.len() - 4]).status.success());
        }
    }

    #[test]
    fn every_portable_entry_point_translates_to_glsl() {
        use naga::back::{glsl, pipeline_constants};
        for shader in variants().into_iter().filter(|&shader| !needs_subgroups(shader)) {
            let whole = compile(shader);
            for naga::EntryPoint { stage, name, .. } in &whole.module.entry_points {
                println!("{}: {name}", shader.name);
                let (entry, constants) = (Some((*stage, name.as_str())), Default::default());
                let (module, info) =
                    pipeline_constants::process_overrides(&whole.module, &whole.info, entry, &constants)
                        .unwrap();
                // OpenGL ES cannot both read and write this kind of texture, so it never gets the planes in one.
                let version = match shader.storage() {
                    Some("texture") => glsl::Version::Desktop(430),
                    _ => glsl::Version::new_gles(310),
                };
                let options = glsl::Options { version, ..Default::default() };
                let pipeline = glsl::PipelineOptions {
                    shader_stage: *stage,
                    entry_point: name.clone(),
                    multiview: None,
                };
                let mut text = String::new();
                let writer =
                    glsl::Writer::new(&mut text, &module, &info, &options, &pipeline, Default::default());
                writer.unwrap().write().unwrap();
            }
        }
    }

    #[test]
    fn the_kernels_that_trade_rows_through_storage_have_coherent_buffers_and_no_other_shader_does() {
        for shader in variants().into_iter().filter(|shader| shader.storage() != Some("texture")) {
            let module = compile(shader).module;
            let coherent = module.global_variables.iter().filter_map(|(_, global)| {
                global
                    .name
                    .as_deref()
                    .filter(|_| global.memory_decorations.contains(naga::MemoryDecorations::COHERENT))
            });
            let trades = [STEP_SERIAL, STEP_FUSED, STEP_SUBGROUP].iter().any(|step| step.name == shader.name);
            let expected: &[_] = if trades { &["bitmaps", "planes"] } else { &[] };
            assert_eq!(coherent.collect::<Vec<_>>(), expected, "{}", shader.name);
            assert_eq!(shader.trades_through_storage(), trades, "{}", shader.name);
        }
    }

    #[test]
    fn no_number_of_a_shader_is_defined_again_in_rust() {
        use crate::base::wgsl::{Constants, number};
        let numbers = |text: &str| -> Vec<_> {
            let numbers =
                Constants::of(text).filter_map(|constant| Some((constant.name, number(constant.value)?)));
            numbers.map(|(name, value)| (String::from_utf8_lossy(name).into_owned(), value)).collect()
        };
        let in_wgsl: Vec<_> = all_files().iter().flat_map(|file| numbers(file.embedded)).collect();
        let (mut paths, mut twins) = (vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("src")], Vec::new());
        while let Some(path) = paths.pop() {
            // The CPU engine of the materials has a layout of its own.
            if path.ends_with("materials/cpu") {
                continue;
            }
            let Ok(text) = std::fs::read_to_string(&path) else {
                paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
                continue;
            };
            let public = |line: &str| line.trim().starts_with("pub").then(|| line.find(" const ")).flatten();
            let lines = text.lines().flat_map(|line| numbers(&line[public(line).unwrap_or(0)..]));
            twins
                .extend(lines.filter(|constant| in_wgsl.contains(constant)).map(|twin| (path.clone(), twin)));
        }
        assert!(in_wgsl.len() > 100 && twins.is_empty(), "read these with `from_wgsl!`: {twins:#?}");
    }

    #[test]
    fn every_wgsl_file_is_part_of_a_shader() {
        for folder in Path::new(env!("CARGO_MANIFEST_DIR")).join("shaders").read_dir().unwrap() {
            for file in folder.unwrap().path().read_dir().unwrap() {
                let path = file.unwrap().path();
                assert!(all_files().iter().any(|file| path.ends_with(file.path)), "{path:?} is unused");
            }
        }
    }

    #[test]
    fn an_error_in_any_file_is_reported_at_its_own_line() {
        // naga's parser refuses the first, and its validator the second.
        for mistake in ["fn broken() { let = 1; }", "fn broken() -> u32 { return; }"] {
            for file in all_files() {
                let sources = Sources::with_edits([(file, format!("{}{mistake}", file.embedded))]);
                let shader =
                    variants().into_iter().find(|shader| shader.files().any(|part| part.path == file.path));
                let error = Compiled::new(shader.unwrap(), &sources, Path::new("mine")).err().unwrap();
                let line = file.embedded.lines().count() + 1;
                let place = format!("{}:{line}:", Path::new("mine").join(file.path).display());
                assert!(error.to_string().contains(&place) && error.to_string().contains(mistake), "{error}");
            }
        }
    }

    #[test]
    fn only_a_file_with_other_lines_counts_as_edited() {
        assert_eq!(edited("shared/quad.wgsl", "\n", " // edited\n").edited_paths(), ["shared/quad.wgsl"]);
        let unchanged = all_files().into_iter().map(|file| (file, file.embedded.replace('\n', "\r\n")));
        assert!(!Sources::with_edits(unchanged).is_edited());
    }

    /// A struct's members with their offsets and sizes, and its own size, as naga lays them out.
    /// A closing array of no fixed length is left out.
    pub(crate) fn wgsl_layout(shader: Shader, name: &str) -> (Vec<(String, usize, usize)>, usize) {
        let module = compile(variants().into_iter().find(|form| form.name == shader.name).unwrap()).module;
        let (_, found) = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name)).unwrap();
        let naga::TypeInner::Struct { members, span } = &found.inner else { panic!("{name} is no struct") };
        let mut size = *span as usize;
        let mut layout = Vec::new();
        for member in members {
            let inner = &module.types[member.ty].inner;
            if inner.is_dynamically_sized(&module.types) {
                size = member.offset as usize;
            } else {
                let bytes = inner.size(module.to_ctx()) as usize;
                layout.push((member.name.clone().unwrap(), member.offset as usize, bytes));
            }
        }
        (layout, size)
    }

    /// Checks a Rust struct against the WGSL struct of the same name.
    macro_rules! assert_mirrors {
        ($shader:expr, $name:ident { $($member:ident),* }) => {
            let value: $name = bytemuck::Zeroable::zeroed();
            let members = vec![$((
                stringify!($member).to_owned(),
                std::mem::offset_of!($name, $member),
                size_of_val(&value.$member),
            )),*];
            assert_eq!(
                $crate::gpu::shaders::tests::wgsl_layout($shader, stringify!($name)),
                (members, size_of::<$name>()),
            );
        };
    }
    pub(crate) use assert_mirrors;
}
