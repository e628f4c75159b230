//! The sand rule, as the drivers see it.

use std::sync::Arc;

use super::bit_planes::{self, SPAN, pack_rows, unpack_rows};
use super::edit::Edit;
use super::engine::{Clock, CpuEngine, GpuRule, Packed, Progress, Rule, Sand};
use super::field::{Area, Field, MAX_SIDE, Pixel};
use super::gpu::{FieldBuffers, Kernels};
use super::report::{Pour, Report, check_region_count};
use super::view::SandTexture;
use crate::base::error::Result;
use crate::gpu::Context;

impl Rule for Sand {
    type Cell = Pixel;
    type Kind = Pixel;
    type Field = Field;
    type Edit = Edit;
    type Pour = Pour;
    type Report = Report;
    type Table = ();

    const TAG: [u8; 4] = *b"sand";
    const VERSION: u32 = 1;
    const MAX_SIDE: u32 = MAX_SIDE;

    fn kind_code(kind: Pixel) -> u8 {
        kind as u8
    }

    fn cell_bits(cell: Pixel) -> u32 {
        cell as u32
    }

    fn cell_from_bits(bits: u32) -> Option<Pixel> {
        Pixel::ALL.get(bits as usize).copied()
    }

    fn pour_words(Pour { places: [first, second, third], pixel, limit }: Pour) -> [u32; 8] {
        [first[0], first[1], second[0], second[1], third[0], third[1], pixel as u32, limit]
    }

    fn pour_from_words([places @ .., pixel, limit]: [u32; 8]) -> Option<Pour> {
        let pixel = Self::cell_from_bits(pixel).filter(|pixel| pixel.is_grain() || limit == 0)?;
        Some(Pour { places: bytemuck::cast(places), pixel, limit })
    }

    fn table_words((): &()) -> Vec<u32> {
        Vec::new()
    }

    fn table_from_words(words: &[u32]) -> Option<()> {
        words.is_empty().then_some(())
    }

    fn windows(_: [u32; 2], area: Area) -> Vec<Area> {
        let spans = bit_planes::spans_of(area);
        vec![Area { left: 4 * spans.start as u32, right: 4 * spans.end as u32, ..area }]
    }

    fn tally_count([width, _]: [u32; 2]) -> u32 {
        Report::FIXED_TALLIES as u32 + width
    }

    fn pack(field: &Field, seed: u32) -> Packed {
        let size = field.size();
        let grids = vec![pack_rows(field, Area::whole(size))];
        Packed {
            size,
            clock: Clock::at(seed, 0),
            grids,
            tallies: vec![0; Self::tally_count(size) as usize],
            table: (),
        }
    }

    fn unpack(packed: &Packed) -> Field {
        Field::of_pixels(packed.size, unpack_rows(Area::whole(packed.size), &packed.grids[0]))
    }

    fn unpack_cells(_: [u32; 2], area: Area, windows: &[Vec<u32>]) -> Vec<Pixel> {
        unpack_rows(area, &windows[0])
    }

    /// Any bits make pixels, but each row must end in wall.
    fn is_sound(packed: &Packed) -> bool {
        let (width, spans) = (packed.size[0], packed.grids[0].as_chunks().0);
        let past_the_edge = u64::MAX.unbounded_shl((width - 1) % SPAN + 1);
        let last_spans = spans.chunks(width.div_ceil(SPAN) as usize).filter_map(<[_]>::last);
        last_spans.map(bit_planes::planes_of).all(|[grain, tint]| (grain | !tint) & past_the_edge == 0)
    }

    fn check_regions(regions: &[Area], size: [u32; 2]) -> Result<()> {
        check_region_count(regions, size)
    }

    fn progress(&Report { steps, busy_until, settled, edited, .. }: &Report) -> Progress {
        Progress { steps, busy_until, settled, edited }
    }

    fn set_steps(report: &mut Report, steps: u32) {
        report.steps = steps;
    }
}

impl GpuRule for Sand {
    type Kernels = Kernels;
    type State = FieldBuffers;
    type Shading = SandTexture;

    /// Long enough that filling and draining the waves costs little on any field.
    const MAX_BATCH_STEPS: u32 = 4096;

    fn kernels(context: Context) -> Arc<Kernels> {
        Kernels::new(context)
    }

    fn trial_runs([width, _]: [u32; 2]) -> Result<Vec<CpuEngine<Self>>> {
        super::check::trial_runs(width)
    }
}
