//! Converts a photo from its ICC profile to sRGB, in which the game's colours are.

use image::RgbaImage;
use moxcms::{CmsError, ColorProfile, DataColorSpace, Layout};

/// Leaves the picture as it is if the profile is damaged, as viewers do, or is for inks: the JPEG
/// decoder has turned those into RGB already.
pub(super) fn convert_to_srgb(picture: &mut RgbaImage, profile: &[u8]) {
    if let Err(cause) = convert(picture, profile) {
        log::warn!("a picture's colour profile is ignored: {cause}");
    }
}

fn convert(picture: &mut RgbaImage, profile: &[u8]) -> Result<(), CmsError> {
    let profile = ColorProfile::new_from_slice(profile)?;
    let is_grey = profile.color_space == DataColorSpace::Gray;
    let layout = match profile.color_space {
        DataColorSpace::Rgb => Layout::Rgba,
        DataColorSpace::Gray => Layout::GrayAlpha,
        _ => return Ok(()),
    };
    let transform =
        profile.create_transform_8bit(layout, &ColorProfile::new_srgb(), Layout::Rgba, Default::default())?;
    let row_bytes = 4 * picture.width() as usize;
    for row in picture.chunks_exact_mut(row_bytes) {
        let source: Vec<u8> = match is_grey {
            true => row.chunks_exact(4).flat_map(|pixel| [pixel[0], pixel[3]]).collect(),
            false => row.to_vec(),
        };
        transform.transform(&source, row)?;
    }
    Ok(())
}
