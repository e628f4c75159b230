//! The names of `--kernel`, which are those that `bench` and `doctor` print.

use std::fmt;
use std::sync::LazyLock;

use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::gpu::tuning::StepKernel;
use crate::sand::instruction_sets;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum KernelName {
    Sand(StepKernel),
    Materials,
    /// With no instruction set, the engine chooses the widest.
    Cpu(Option<&'static str>),
}

impl KernelName {
    pub fn parser() -> impl TypedValueParser<Value = Self> {
        static ALL: LazyLock<Vec<(KernelName, String)>> = LazyLock::new(|| {
            let sand = StepKernel::value_variants().iter().copied().map(KernelName::Sand);
            let cpu =
                std::iter::once(None).chain(instruction_sets().into_iter().map(Some)).map(KernelName::Cpu);
            sand.chain([KernelName::Materials]).chain(cpu).map(|name| (name, name.to_string())).collect()
        });
        let value = |(name, text): &'static (Self, String)| match name {
            Self::Sand(kernel) => kernel.to_possible_value().unwrap_or(text.as_str().into()),
            // Materials once had two kernels.
            Self::Materials => PossibleValue::new(text.as_str())
                .alias("materials-serial")
                .help("The shader of the materials"),
            Self::Cpu(None) => {
                PossibleValue::new(text.as_str()).help("The vectorised CPU engine, which needs no adapter")
            }
            Self::Cpu(Some(_)) => PossibleValue::new(text.as_str()),
        };
        PossibleValuesParser::new(ALL.iter().map(value)).try_map(move |text| {
            ALL.iter()
                .find(|entry| value(entry).matches(&text, true))
                .map(|&(name, _)| name)
                .ok_or("no such kernel")
        })
    }

    /// Whether they leave an adapter nothing to do. No name at all stands for the usual shaders.
    pub fn are_all_cpu(names: &[Self]) -> bool {
        !names.is_empty() && names.iter().all(|name| name.is_cpu())
    }

    pub fn is_cpu(self) -> bool {
        matches!(self, Self::Cpu(_))
    }
}

impl fmt::Display for KernelName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sand(kernel) => f.write_str(kernel.name()),
            Self::Materials => f.write_str("materials-wide"),
            Self::Cpu(None) => f.write_str("cpu"),
            Self::Cpu(Some(instruction_set)) => write!(f, "cpu-{instruction_set}"),
        }
    }
}
