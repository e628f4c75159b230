//! Every shader, put together from its WGSL files and embedded in the binary.

#[derive(Clone, Copy)]
pub(crate) struct Shader {
    pub name: &'static str,
    source: &'static str,
    /// A part that is chosen at run time.
    pub(super) extra: &'static str,
}

pub(crate) const PLANES_IN_BUFFER: &str = include_str!("../../../shaders/shared/planes_buffer.wgsl");
pub(crate) const PLANES_IN_TEXTURE: &str = include_str!("../../../shaders/shared/planes_texture.wgsl");

impl Shader {
    /// Adds one of the two ways to reach the planes, if the shader uses them.
    pub fn with_planes(self, extra: &'static str) -> Self {
        if self.source.contains("load_span(") { Self { extra, ..self } } else { self }
    }

    fn text(self) -> String {
        [self.source, self.extra].concat()
    }

    pub fn module(self, device: &wgpu::Device) -> wgpu::ShaderModule {
        device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(self.name),
            source: wgpu::ShaderSource::Wgsl(self.text().into()),
        })
    }
}

/// Each line names a shader's own file and then the files that it builds on.
macro_rules! shaders {
    ($($name:ident = $main:literal $(+ $part:literal)*;)*) => {
        $(pub(crate) const $name: Shader = Shader {
            name: $main,
            source: concat!(
                $(include_str!(concat!("../../../shaders/", $part, ".wgsl")),)*
                include_str!(concat!("../../../shaders/", $main, ".wgsl")),
            ),
            extra: "",
        };)*
        #[cfg(test)]
        pub(super) const ALL: &[Shader] = &[$($name),*];
    };
}

pub(crate) mod materials;
mod render;
mod sand;

pub(crate) use self::render::*;
pub(crate) use self::sand::*;

#[cfg(test)]
pub(crate) mod tests {
    use std::path::Path;

    use super::*;

    /// Each shader in each form that can be built.
    fn variants() -> Vec<Shader> {
        [sand::ALL, materials::ALL, render::ALL]
            .into_iter()
            .flatten()
            .flat_map(|shader| [PLANES_IN_BUFFER, PLANES_IN_TEXTURE].map(|part| shader.with_planes(part)))
            .collect()
    }

    fn parse(shader: Shader) -> naga::Module {
        naga::front::wgsl::parse_str(&shader.text())
            .unwrap_or_else(|error| panic!("{}: {}", shader.name, error.emit_to_string(&shader.text())))
    }

    #[test]
    fn every_shader_is_valid_without_optional_capabilities() {
        use naga::valid::{Capabilities, ValidationFlags, Validator};
        for shader in variants() {
            if let Err(error) =
                Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&parse(shader))
            {
                panic!("{}: {}", shader.name, error.emit_to_string(&shader.text()));
            }
        }
    }

    #[test]
    fn every_entry_point_translates_to_spirv_hlsl_msl_and_glsl() {
        use naga::back::{glsl, hlsl, msl, pipeline_constants, spv};
        use naga::valid::{Capabilities, ValidationFlags, Validator};
        for shader in variants() {
            let whole = parse(shader);
            let info =
                Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&whole).unwrap();
            for naga::EntryPoint { stage, name, .. } in &whole.entry_points {
                println!("{}: {name}", shader.name);
                let entry = Some((*stage, name.as_str()));
                let (module, info) =
                    pipeline_constants::process_overrides(&whole, &info, entry, &Default::default()).unwrap();
                assert!(!spv::write_vec(&module, &info, &Default::default(), None).unwrap().is_empty());

                let (mut text, options, pipeline) = (String::new(), Default::default(), Default::default());
                let written = hlsl::Writer::new(&mut text, &options, &pipeline).write(&module, &info, None);
                assert!(written.unwrap().entry_point_names.iter().all(Result::is_ok));

                let options = msl::Options { lang_version: (2, 0), ..Default::default() };
                let (_, written) = msl::write_string(&module, &info, &options, &Default::default()).unwrap();
                assert!(written.entry_point_names.iter().all(Result::is_ok));

                // OpenGL ES cannot both read and write this kind of texture, so it never gets the planes in one.
                let version = match shader.extra {
                    PLANES_IN_TEXTURE => glsl::Version::Desktop(430),
                    _ => glsl::Version::new_gles(310),
                };
                let options = glsl::Options { version, ..Default::default() };
                let pipeline = glsl::PipelineOptions {
                    shader_stage: *stage,
                    entry_point: name.clone(),
                    multiview: None,
                };
                let writer =
                    glsl::Writer::new(&mut text, &module, &info, &options, &pipeline, Default::default());
                writer.unwrap().write().unwrap();
            }
        }
    }

    #[test]
    fn every_wgsl_file_is_part_of_a_shader() {
        for folder in Path::new(env!("CARGO_MANIFEST_DIR")).join("shaders").read_dir().unwrap() {
            for file in folder.unwrap().path().read_dir().unwrap() {
                let path = file.unwrap().path();
                let text = std::fs::read_to_string(&path).unwrap();
                assert!(variants().iter().any(|shader| shader.text().contains(&text)), "{path:?} is unused");
            }
        }
    }

    /// A struct's members with their offsets and sizes, and its own size, as naga lays them out.
    /// A closing array of no fixed length is left out.
    pub(crate) fn wgsl_layout(shader: Shader, name: &str) -> (Vec<(String, usize, usize)>, usize) {
        let module = parse(variants().into_iter().find(|form| form.name == shader.name).unwrap());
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
