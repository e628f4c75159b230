//! Finds where a kernel first leaves the scalar rule, and draws the place.

use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::simulation::{Kernel, Run, State, Task};
use crate::base::error::Result;
use crate::platform::storage;
use crate::sand::Area;

/// The side of the part of the field that a picture shows, and how far it is enlarged.
const PICTURE_SIDE: u32 = 64;
const ZOOM: u32 = 6;
const WRONG: [u8; 3] = [255, 0, 160];
const BORDER: [u8; 3] = [255, 244, 224];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Difference {
    pub scene: String,
    /// Counted from 1.
    pub step: u32,
    /// False if the same run was right the next time, as happens with a data race.
    pub repeatable: bool,
    pub wrong_pixels: usize,
    /// The first from the bottom left. `None` if only the engine's counts are wrong.
    pub pixel: Option<WrongPixel>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct WrongPixel {
    pub x: u32,
    pub y: u32,
    pub expected: String,
    pub found: String,
}

/// The right state and the wrong one, after the step in which they part.
pub(super) struct Mismatch<'a> {
    task: &'a Task,
    step: u32,
    repeatable: bool,
    expected: State,
    found: State,
}

impl<'a> Mismatch<'a> {
    /// Given the two states at the end of `task`, runs shorter tasks to find the first wrong step.
    pub fn locate(
        kernel: &Kernel,
        task: &'a Task,
        batch: u32,
        expected: State,
        found: State,
    ) -> Result<Self> {
        let mut shorter = task.clone();
        let mut states_if_wrong = |steps| -> Result<_> {
            shorter.steps = steps;
            let expected = Run::of(&Kernel::Scalar(kernel.schedule()), &shorter, steps)?.state;
            let found = Run::of(kernel, &shorter, batch)?.state;
            Ok((found != expected).then_some((expected, found)))
        };
        let (mut first, mut last_right) =
            (Self { task, step: task.steps, repeatable: false, expected, found }, 0);
        // Most faults show early, so the steps double until one is wrong. The gap is then halved.
        while last_right + 1 < first.step {
            let step = (2 * last_right).max(1).min(last_right.midpoint(first.step));
            match states_if_wrong(step)? {
                Some((expected, found)) => first = Self { task, step, repeatable: false, expected, found },
                None => last_right = step,
            }
        }
        first.repeatable = states_if_wrong(first.step)?.is_some();
        Ok(first)
    }

    /// From the bottom left, row by row.
    fn wrong_places(&self) -> impl Iterator<Item = (u32, u32)> {
        let [width, height] = self.task.size();
        let places = Area::new(0, 0, width, height).points();
        places.filter(|&(x, y)| self.expected.field.get(x, y) != self.found.field.get(x, y))
    }

    pub fn difference(&self) -> Difference {
        let pixel = |(x, y)| {
            let [expected, found] =
                [&self.expected, &self.found].map(|state| format!("{:?}", state.field.get(x, y)));
            WrongPixel { x, y, expected, found }
        };
        Difference {
            scene: self.task.name.clone(),
            step: self.step,
            repeatable: self.repeatable,
            wrong_pixels: self.wrong_places().count(),
            pixel: self.wrong_places().next().map(pixel),
        }
    }

    /// Three panels around the first wrong pixel: the right field, the wrong one, and where they differ.
    pub fn write_picture(&self, path: &Path) -> Result<()> {
        let [width, height] = self.task.size();
        let first = self.wrong_places().next().unwrap_or_default();
        let (across, up) = (width.min(PICTURE_SIDE), height.min(PICTURE_SIDE));
        let left = first.0.saturating_sub(across / 2).min(width - across);
        let bottom = first.1.saturating_sub(up / 2).min(height - up);
        // Each panel has a border one field pixel wide.
        let size = [(3 * (across + 1) + 1) * ZOOM, (up + 2) * ZOOM];
        let colour_at = |column: u32, row: u32| {
            let (panel, x, y) = (column / (across + 1), column % (across + 1), up + 1 - row);
            if x == 0 || !(1..=up).contains(&y) {
                return BORDER;
            }
            let [expected, found] =
                [&self.expected, &self.found].map(|state| state.field.get(left + x - 1, bottom + y - 1));
            let colour =
                if panel == 1 { found } else { expected }.screen_colour(self.expected.field.materials());
            match panel {
                2 if expected != found => WRONG,
                2 => colour.map(|channel| channel / 3),
                _ => colour,
            }
        };
        let rows = (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| (x / ZOOM, y / ZOOM)));
        let bytes: Vec<u8> = rows.flat_map(|(column, row)| colour_at(column, row)).collect();
        storage::files::write(path, |out| {
            let mut encoder = png::Encoder::new(out, size[0], size[1]);
            encoder.set_color(png::ColorType::Rgb);
            let mut writer = encoder.write_header()?;
            writer.write_image_data(&bytes)?;
            Ok(writer.finish()?)
        })
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "after step {}, ", self.step)?;
        match &self.pixel {
            Some(WrongPixel { x, y, expected, found }) => write!(
                f,
                "{} from the scalar engine's, the first at x = {x}, y = {y}, which is {found} and should be {expected}",
                if self.wrong_pixels == 1 {
                    "1 pixel differs".into()
                } else {
                    format!("{} pixels differ", self.wrong_pixels)
                },
            )?,
            None => f.write_str("the field is right but the engine's counts are not")?,
        }
        f.write_str(if self.repeatable { "" } else { " (a second run was right, so it may be a data race)" })
    }
}

#[test]
fn the_first_wrong_step_and_pixel_are_found() {
    use crate::gpu::shaders::tests::edited;
    use crate::gpu::tuning::{StepKernel, Storage, Tuning};
    use crate::sand::{Field, Pixel};
    // This kernel loses whatever lands in row 20. A grain that starts in row 33 gets there in step 13.
    let sources = edited(
        "shared/planes_buffer.wgsl",
        "fn store_span(",
        "fn store_span(span: u32, y: u32, words: vec4<u32>) {
        real_store_span(span, y, select(words, vec4(0u), y == 20u));
    }
    fn real_store_span(",
    );
    let gpu = crate::gpu::for_tests();
    let kernel = Kernel::on_gpu(
        &gpu.with_sources(sources),
        Tuning { kernel: StepKernel::Serial, storage: Storage::Buffer },
    );
    let mut field = Field::new(50, 40).unwrap();
    field.set(7, 33, Pixel::Mud);
    let field = crate::sand::materials::files::AnyField::Sand(field);
    let task = Task { name: "one grain".into(), field, seed: 1, steps: 30, lead_in: 0, has_edits: false };
    let state = |kernel: &Kernel| Run::of(kernel, &task, 6).unwrap().state;
    let expected = state(&Kernel::Scalar(kernel.schedule()));
    assert!(state(&kernel.built_in().unwrap()) == expected);
    assert_eq!(
        Mismatch::locate(&kernel, &task, 6, expected, state(&kernel)).unwrap().difference().to_string(),
        "after step 13, 1 pixel differs from the scalar engine's, the first at x = 7, y = 20, which is Empty and should be Mud"
    );
}
