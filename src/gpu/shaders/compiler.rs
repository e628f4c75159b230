//! Checks a shader with naga, and translates it for offline analysers.

use std::path::Path;

use naga::back::{hlsl, msl, pipeline_constants, spv};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

use super::{Shader, Sources};
use crate::base::error::{Error, Result};

/// Only a shader with `subgroup` in a file's name may use them. All others must run on any adapter.
pub(crate) fn needs_subgroups(shader: Shader) -> bool {
    shader.files().any(|file| file.path.contains("subgroup"))
}

/// A shader that naga has parsed and validated.
pub(crate) struct Compiled {
    shader: Shader,
    text: String,
    pub module: naga::Module,
    pub info: ModuleInfo,
}

impl Compiled {
    /// An error names the file, as a path under `folder`, and the line within that file.
    pub fn new(shader: Shader, sources: &Sources, folder: &Path) -> Result<Self> {
        let text = sources.text(shader);
        let report = |message: String, labels: Vec<(naga::Span, &str)>| {
            let place = |&(span, label): &(naga::Span, &str)| {
                Some((Place::of(span.to_range()?, shader, sources, folder)?, label.to_owned()))
            };
            let places: Vec<_> = labels.iter().filter_map(place).collect();
            let first = places.first().map_or(shader.name, |(place, _)| &place.position);
            let quotes: String = places.iter().map(|(place, label)| place.quote(label, first)).collect();
            Error::new(format!("{first}: {message}{quotes}"))
        };
        let module = naga::front::wgsl::parse_str(&text).map_err(|error| {
            let message = std::iter::once(error.message()).chain(error.notes()).collect::<Vec<_>>();
            report(message.join("; "), error.labels().collect())
        })?;
        let capabilities =
            if needs_subgroups(shader) { Capabilities::SUBGROUP } else { Capabilities::empty() };
        let capabilities = capabilities | Capabilities::MEMORY_DECORATION_COHERENT;
        let info =
            Validator::new(ValidationFlags::all(), capabilities).validate(&module).map_err(|error| {
                let outermost: &dyn std::error::Error = error.as_inner();
                let causes = std::iter::successors(Some(outermost), |&error| error.source());
                // The last span is the narrowest.
                let mut labels: Vec<_> = error.spans().map(|(span, label)| (*span, label.as_str())).collect();
                labels.reverse();
                report(causes.map(ToString::to_string).collect::<Vec<_>>().join(": "), labels)
            })?;
        // naga 30 panics when it resolves overrides in this order.
        let from_first_unnamed = module.overrides.iter().skip_while(|(_, constant)| constant.name.is_some());
        let late = from_first_unnamed
            .filter_map(|(handle, constant)| constant.name.as_ref().and(Some(handle)))
            .min();
        if let Some(handle) = late {
            let message = "declare this override before any array whose size is computed from an override";
            return Err(report(message.to_owned(), vec![(module.overrides.get_span(handle), "")]));
        }
        Ok(Self { shader, text, module, info })
    }

    pub fn entry_points(&self) -> Vec<&str> {
        self.module.entry_points.iter().map(|entry| entry.name.as_str()).collect()
    }

    pub fn overrides(&self) -> Vec<&str> {
        self.module.overrides.iter().filter_map(|(_, constant)| constant.name.as_deref()).collect()
    }

    /// The whole shader in each language, with its file extension. Overrides take the value of the
    /// same name in `constants`, or else their default.
    pub fn translations(&self, constants: &[(String, f64)]) -> Result<[(&'static str, Vec<u8>); 4]> {
        let translate = || -> std::result::Result<_, Box<dyn std::error::Error>> {
            let known = constants.iter().filter(|(name, _)| self.overrides().contains(&name.as_str()));
            let takes_fractions = |name: &String| {
                self.module.overrides.iter().any(|(_, constant)| {
                    let kind = self.module.types[constant.ty].inner.scalar_kind();
                    constant.name.as_ref() == Some(name) && kind == Some(naga::ScalarKind::Float)
                })
            };
            // naga would round it down without a word.
            if let Some((name, _)) =
                known.clone().find(|(name, value)| value.fract() != 0.0 && !takes_fractions(name))
            {
                return Err(format!("{name} must be a whole number").into());
            }
            let constants = known.cloned().collect();
            let (module, info) =
                pipeline_constants::process_overrides(&self.module, &self.info, None, &constants)?;

            // The program's pipelines do not zero workgroup memory either.
            let options = spv::Options {
                lang_version: (1, 3),
                zero_initialize_workgroup_memory: spv::ZeroInitializeWorkgroupMemoryMode::None,
                flags: spv::WriterFlags::LABEL_VARYINGS | spv::WriterFlags::DEBUG,
                ..Default::default()
            };
            let spirv = spv::write_vec(&module, &info, &options, None)?;

            let shader_model =
                if needs_subgroups(self.shader) { hlsl::ShaderModel::V6_0 } else { hlsl::ShaderModel::V5_1 };
            let options =
                hlsl::Options { shader_model, zero_initialize_workgroup_memory: false, ..Default::default() };
            let (mut hlsl, all_entries) = (String::new(), Default::default());
            let written = hlsl::Writer::new(&mut hlsl, &options, &all_entries).write(&module, &info, None)?;
            written.entry_point_names.into_iter().try_for_each(|name| name.map(drop))?;

            let options = msl::Options {
                lang_version: if self.shader.trades_through_storage() { (3, 2) } else { (2, 1) },
                zero_initialize_workgroup_memory: false,
                ..Default::default()
            };
            let (msl, written) = msl::write_string(&module, &info, &options, &Default::default())?;
            written.entry_point_names.into_iter().try_for_each(|name| name.map(drop))?;

            Ok([
                // Only naga knows this attribute.
                ("wgsl", self.text.replace("@coherent ", "").into_bytes()),
                ("spv", spirv.into_iter().flat_map(u32::to_le_bytes).collect()),
                ("hlsl", hlsl.into_bytes()),
                ("metal", msl.into_bytes()),
            ])
        };
        translate().map_err(|cause| Error::new(format!("cannot translate {}: {cause}", self.shader.name)))
    }
}

/// Where a span of a joined shader lies in the file that it came from.
struct Place {
    /// `PATH:LINE:COLUMN`, which editors and terminals can follow.
    position: String,
    line_text: String,
    /// Characters of the line before the span, and within it.
    indent: usize,
    length: usize,
}

impl Place {
    fn of(span: std::ops::Range<usize>, shader: Shader, sources: &Sources, folder: &Path) -> Option<Self> {
        let mut offset = span.start;
        let mut files = shader.files().peekable();
        let (file, text) = loop {
            let file = files.next()?;
            let text = sources.file_text(file);
            // An unexpected end of the shader belongs to its last file.
            if offset < text.len() || files.peek().is_none() {
                break (file, text);
            }
            offset -= text.len();
        };
        let before = text.get(..offset)?;
        let line_start = before.rfind('\n').map_or(0, |index| index + 1);
        let line_text = text[line_start..].lines().next().unwrap_or_default();
        let indent = before[line_start..].chars().count();
        let line = before.matches('\n').count() + 1;
        Some(Self {
            position: format!("{}:{line}:{}", folder.join(file.path).display(), indent + 1),
            line_text: line_text.replace(char::is_control, " "),
            indent,
            length: span.len().min(line_text.chars().count().saturating_sub(indent)).max(1),
        })
    }

    /// The line with the span underlined, under its position unless that is `already_named`.
    fn quote(&self, label: &str, already_named: &str) -> String {
        let heading =
            if self.position == already_named { String::new() } else { format!("\n{}:", self.position) };
        let underline = format!("{}{} {label}", " ".repeat(self.indent), "^".repeat(self.length));
        format!("{heading}\n  | {}\n  | {}", self.line_text, underline.trim_end())
    }
}
