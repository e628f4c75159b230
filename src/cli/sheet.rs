//! The sheet of pictures that `match --pictures` writes.

use std::path::Path;

use egui::ColorImage;

use crate::base::error::Result;
use crate::platform::storage::files;
use crate::ui::theme::CREAM;

const COLUMNS: usize = 3;
const GAP: usize = 4;

/// Writes square pictures of one size as a PNG, in rows from the top left. There is at least one.
pub(super) fn write(path: &Path, pictures: &[ColorImage]) -> Result<()> {
    let side = pictures[0].width();
    let pitch = side + GAP;
    let size =
        [pictures.len().min(COLUMNS), pictures.len().div_ceil(COLUMNS)].map(|count| count * pitch - GAP);
    let mut sheet = ColorImage::filled(size, CREAM);
    for (index, picture) in pictures.iter().enumerate() {
        let (left, top) = (index % COLUMNS * pitch, index / COLUMNS * pitch);
        for (row, pixels) in picture.pixels().chunks(side).enumerate() {
            sheet.pixels_mut()[(top + row) * size[0] + left..][..side].copy_from_slice(pixels);
        }
    }
    files::write(path, |out| {
        let mut encoder = png::Encoder::new(out, sheet.width() as u32, sheet.height() as u32);
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(sheet.as_raw())?;
        Ok(writer.finish()?)
    })
}
