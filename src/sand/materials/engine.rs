//! The rule for materials, as the drivers see it.

use std::convert::Infallible;
use std::sync::Arc;

use super::Materials;
use super::cell::Cell;
use super::cpu::CpuMaterials;
use super::edit::MaterialEdit;
use super::field::{MAX_SIDE, MaterialField};
use super::gpu::{GpuMaterials, MaterialBuffers, MaterialKernels};
use super::material::Material;
use super::pack::Pack;
use super::packing::{self, State};
use super::particle::Particle;
use super::renderer::MaterialShading;
use super::report::{MaterialReport, check_region_count};
use super::rule::RULE_VERSION;
use super::scene::MaterialScene;
use super::set::MaterialSet;
use crate::base::error::Result;
use crate::gpu::Context;
use crate::sand::Area;
use crate::sand::engine::{Clock, Engine, GpuRule, Packed, Progress, Rule, Sealed};

impl Sealed for Materials {}

impl Rule for Materials {
    type Cell = Cell;
    type Kind = Material;
    type Field = MaterialField;
    type Edit = MaterialEdit;
    type Pour = Infallible;
    type Report = MaterialReport;
    type Table = MaterialSet;

    const TAG: [u8; 4] = *b"mats";
    const VERSION: u32 = RULE_VERSION;
    const MAX_SIDE: u32 = MAX_SIDE;

    fn kind_code(kind: Material) -> u8 {
        kind.code()
    }

    fn cell_bits(cell: Cell) -> u32 {
        cell.bits()
    }

    fn cell_from_bits(bits: u32) -> Option<Cell> {
        Cell::from_bits(bits)
    }

    fn pour_words(pour: Infallible) -> [u32; 8] {
        match pour {}
    }

    fn pour_from_words(_: [u32; 8]) -> Option<Infallible> {
        None
    }

    /// The name and then the text of each pack: a count of bytes, and those, filled up to a whole word.
    fn table_words(set: &MaterialSet) -> Vec<u32> {
        let words_of = |text: &str| {
            let word = |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte));
            [text.len() as u32].into_iter().chain(text.as_bytes().chunks(4).map(word)).collect::<Vec<_>>()
        };
        set.packs().iter().flat_map(|pack| [pack.name(), pack.text()]).flat_map(words_of).collect()
    }

    fn table_from_words(mut words: &[u32]) -> Option<MaterialSet> {
        let text = |words: &mut &[u32]| {
            let length = *words.split_off_first()? as usize;
            let bytes = words.split_off(..length.div_ceil(4))?.iter().flat_map(|word| word.to_le_bytes());
            String::from_utf8(bytes.take(length).collect()).ok()
        };
        let mut set = MaterialSet::default();
        while !words.is_empty() {
            set = set.with_pack(&Pack::parse(&text(&mut words)?, &text(&mut words)?).ok()?).ok()?;
        }
        Some(set)
    }

    fn windows(_: [u32; 2], area: Area) -> Vec<Area> {
        packing::windows(area).into()
    }

    fn tally_count(_: [u32; 2]) -> u32 {
        2
    }

    fn pack(field: &MaterialField, seed: u32) -> Packed<MaterialSet> {
        let grids = field.export(field.area());
        Packed {
            size: field.size(),
            clock: Clock::at(seed, 0),
            grids,
            tallies: vec![0; 2],
            table: field.set.clone(),
        }
    }

    fn unpack(packed: &Packed<MaterialSet>) -> MaterialField {
        let mut field = MaterialField::from_grids(packed.size, &packed.grids, &packed.table);
        field.clock = Some(Clock::at(packed.clock.seed, packed.clock.steps));
        field
    }

    fn unpack_cells(_: [u32; 2], _: Area, windows: &[Vec<u32>]) -> Vec<Cell> {
        windows[0].iter().map(|&word| Cell::of(Particle(word))).collect()
    }

    fn is_sound(packed: &Packed<MaterialSet>) -> bool {
        let field = Self::unpack(packed);
        field.is_sound() && Self::pack(&field, 0).grids == packed.grids
    }

    fn check_regions(regions: &[Area], _: [u32; 2]) -> Result<()> {
        check_region_count(regions)
    }

    fn progress(&MaterialReport { steps, busy_until, settled, edited, .. }: &MaterialReport) -> Progress {
        Progress { steps, busy_until, settled, edited }
    }

    fn set_steps(report: &mut MaterialReport, steps: u32) {
        report.steps = steps;
    }
}

impl GpuRule for Materials {
    type Kernels = MaterialKernels;
    type State = MaterialBuffers;
    type Shading = MaterialShading;

    const MAX_BATCH_STEPS: u32 = 128;

    fn kernels(context: Context) -> Arc<MaterialKernels> {
        MaterialKernels::new(context)
    }

    /// The same kernels run at every size.
    fn trial_runs(_: [u32; 2]) -> Result<Vec<CpuMaterials>> {
        Ok(vec![CpuMaterials::new(&"cauldron:100x70".parse::<MaterialScene>()?.build(1)?, 1)])
    }
}

/// Rust has no aliases of traits, and importing a trait does not bring the methods of its supertrait into
/// scope. So each method is also the engines' own, and a function of the trait's.
macro_rules! material_engine {
    ($(fn $name:ident(&$($is_mutable:ident)? $(, $argument:ident: $type:ty)*) $(-> $result:ty)?;)*) => {
        /// Another name for [`Engine<Materials>`], which has the methods.
        pub trait MaterialEngine: Engine<Materials> {
            $(#[doc(hidden)]
            fn $name(engine: &$($is_mutable)? Self $(, $argument: $type)*) $(-> $result)? where Self: Sized {
                Engine::$name(engine $(, $argument)*)
            })*
        }

        #[doc(hidden)]
        impl GpuMaterials {
            $(pub fn $name(&$($is_mutable)? self $(, $argument: $type)*) $(-> $result)? {
                Engine::$name(self $(, $argument)*)
            })*
        }

        #[doc(hidden)]
        impl CpuMaterials {
            $(pub fn $name(&$($is_mutable)? self $(, $argument: $type)*) $(-> $result)? {
                Engine::$name(self $(, $argument)*)
            })*
        }
    };
}

material_engine! {
    fn load(&mut, field: &MaterialField, regions: &[Area], seed: u32) -> Result<()>;
    fn size(&) -> [u32; 2];
    fn restart(&mut, seed: u32);
    fn watch(&mut, regions: &[Area]) -> Result<()>;
    fn edit(&mut, edit: MaterialEdit);
    fn step(&mut, steps: u32);
    fn flush(&mut) -> Result<()>;
    fn wait(&mut) -> Result<&MaterialReport>;
    fn report(&) -> Option<&MaterialReport>;
    fn is_settled(&) -> bool;
    fn read_field(&mut) -> Result<MaterialField>;
}

impl<E: Engine<Materials> + ?Sized> MaterialEngine for E {}
