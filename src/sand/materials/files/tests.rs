//! Saved fields, painted scenes and photos, whole and damaged.

use image::codecs::jpeg::JpegEncoder;
use image::{ExtendedColorType, ImageEncoder, Rgb, RgbImage, Rgba, RgbaImage};
use moxcms::ColorProfile;
use png::text_metadata::{ITXtChunk, TEXtChunk, ZTXtChunk};

use super::*;
use crate::base::store::mutation::mutants;
use crate::sand::materials::{CpuMaterials, Facing, Material, MaterialField, MaterialScene};
use crate::sand::tests::case_path;

/// Every material, every source, and every colour of sand and of photo.
fn every_cell() -> MaterialField {
    let colour = |index: u32| [100, 10, 1].map(|place| (index / place % 10 * 255 / 9) as u8);
    let mut cells = (Material::ALL.iter().copied().map(Cell::new))
        .chain(Material::ALL.iter().copied().map(Cell::source_of))
        .chain((0..1000).flat_map(|index| [Cell::sand(colour(index)), Cell::photo(colour(index))]));
    MaterialField::from_fn(62, 35, |_, _| cells.next().unwrap_or(Cell::EMPTY)).unwrap()
}

fn encoded(field: &MaterialField) -> Vec<u8> {
    let mut bytes = Vec::new();
    marked::encode(field, &mut bytes).unwrap();
    bytes
}

fn png_of(picture: &RgbImage) -> Vec<u8> {
    saved_as(picture, ImageFormat::Png)
}

fn saved_as(picture: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn pixels_of(field: &MaterialField) -> RgbImage {
    RgbImage::from_fn(field.width(), field.height(), |x, y| {
        Rgb(field.get(x, field.height() - 1 - y).picture_colour(field.materials()))
    })
}

/// A PNG with the chunks that `before` and `after` write on either side of its pixels.
fn png_with(
    picture: &RgbImage,
    before: impl Fn(&mut png::Writer<&mut Vec<u8>>),
    after: impl Fn(&mut png::Writer<&mut Vec<u8>>),
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header().unwrap();
    before(&mut writer);
    writer.write_image_data(picture).unwrap();
    after(&mut writer);
    writer.finish().unwrap();
    bytes
}

fn with_text(picture: &RgbImage, version: &str, sources: &str) -> Vec<u8> {
    let text = |png: &mut png::Writer<&mut Vec<u8>>| {
        png.write_text_chunk(&TEXtChunk::new("Sand Bingo", version)).unwrap();
        png.write_text_chunk(&ZTXtChunk::new("Sand Bingo sources", sources)).unwrap();
    };
    png_with(picture, text, |_| {})
}

fn flat_jpeg(colour: &[u8], profile: Vec<u8>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut bytes, 100);
    encoder.set_icc_profile(profile).unwrap();
    let kind = if colour.len() == 1 { ExtendedColorType::L8 } else { ExtendedColorType::Rgb8 };
    encoder.write_image(&colour.repeat(64), 8, 8, kind).unwrap();
    bytes
}

/// 32 x 16, red on the left and blue on the right, with an Exif orientation.
fn jpeg(orientation: u8) -> Vec<u8> {
    let picture = RgbImage::from_fn(32, 16, |x, _| Rgb(if x < 16 { [255, 0, 0] } else { [0, 0, 255] }));
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut bytes, 95);
    // The Exif data end as a thumbnail would.
    let tag = [0x12, 0x01, 3, 0, 1, 0, 0, 0, orientation, 0, 0, 0];
    encoder
        .set_exif_metadata([b"II*\0\x08\0\0\0\x01\0".as_slice(), &tag, &[0, 0, 0, 0, 0xFF, 0xD9]].concat())
        .unwrap();
    encoder.write_image(&picture, 32, 16, ExtendedColorType::Rgb8).unwrap();
    bytes
}

fn refusal(bytes: &[u8], read_as: Option<ReadAs>) -> String {
    decode(bytes, read_as).err().expect("it was read").to_string()
}

#[test]
fn a_saved_field_opens_whole_with_no_flag() {
    let field = AnyField::Materials(every_cell());
    let opened = decode(&encoded(&every_cell()), None).unwrap();
    assert_eq!((&opened.field, opened.recoloured), (&field, 0));
    let sample = case_path("formats/field-materials-v1.png");
    let stored = read(&sample, None).unwrap().field;
    assert_eq!(
        (stored.get(6, 0), stored.get(37, 0)),
        (Material::Water.into(), Cell::source_of(Material::Water))
    );
    assert_eq!([0, 1].map(|x| stored.get(x + 14, 33)), [Cell::sand([255; 3]), Cell::photo([255; 3])]);
}

#[test]
fn a_field_of_the_four_kinds_keeps_its_rule() {
    let classic = picture::read(&case_path("sand/noise.png")).unwrap().field;
    for field in [AnyField::Materials((&classic).try_into().unwrap()), AnyField::Sand(classic)] {
        let mut bytes = Vec::new();
        encode(&field, &mut bytes).unwrap();
        assert_eq!(decode(&bytes, None).unwrap().field, field);
    }
}

/// Hot, windy and full of sparks, 40 steps into the stream 9.
fn in_full_swing() -> CpuMaterials {
    let mut field = "cauldron:48x40".parse::<MaterialScene>().unwrap().build(1).unwrap();
    for (x, material) in
        (0..).zip([Material::Battery, Material::Metal, Material::Metal, Material::Pump, Material::Fan])
    {
        field.set(x, 0, Cell::new(material).pointing(Facing::Up));
    }
    let mut engine = CpuMaterials::new(&field, 9);
    engine.step(40);
    engine
}

#[test]
fn a_saved_run_goes_on_as_if_it_had_never_stopped() {
    let mut unbroken = in_full_swing();
    let opened = decode(&encoded(&unbroken.read_field().unwrap()), None).unwrap();
    assert_eq!((opened.state, opened.field.saved_clock()), (SavedState::Whole, Some((9, 40))));
    let mut resumed = opened.field.as_materials().unwrap().into_owned();
    for step in 40..70 {
        resumed.step(9, step);
    }
    unbroken.step(30);
    assert_eq!(resumed, unbroken.read_field().unwrap());
}

#[test]
fn the_samples_of_both_versions_open() {
    assert_eq!(
        read(&case_path("formats/field-materials-v1.png"), None).unwrap().state,
        SavedState::BeforePhysics
    );
    let opened = read(&case_path("formats/field-materials-v2.png"), None).unwrap();
    assert_eq!((opened.state, opened.field.saved_clock()), (SavedState::Whole, Some((1, 60))));
    let field = opened.field.as_materials().unwrap();
    assert!(field.air.iter().any(|air| air.pressure != 0) && field.heat.iter().any(|&heat| heat % 8 != 0));
}

#[test]
fn state_that_does_not_fit_the_pixels_is_dropped_with_a_notice() {
    let field = in_full_swing().read_field().unwrap();
    let bytes = encoded(&field);
    let text = png_text::PngText::read(&bytes).unwrap();
    let reopened = |picture: &RgbImage| {
        let chunks = |png: &mut png::Writer<&mut Vec<u8>>| {
            for keyword in ["Sand Bingo", "Sand Bingo sources", "Sand Bingo state"] {
                png.write_text_chunk(&ZTXtChunk::new(keyword, text.get(keyword, 1 << 20).unwrap())).unwrap();
            }
        };
        decode(&png_with(picture, |_| {}, chunks), None).unwrap()
    };
    let mut picture = pixels_of(&field);
    assert_eq!(reopened(&picture).field, AnyField::Materials(field.clone()));
    picture.put_pixel(0, 39, Rgb(Cell::new(Material::Wood).picture_colour(&Default::default())));
    let painted = reopened(&picture);
    assert!(
        painted.notice("a.png").unwrap().contains("starts at rest") && painted.field.saved_clock().is_none()
    );
    assert_eq!([0, 1].map(|x| painted.field.get(x, 0).material()), [Material::Wood, Material::Metal]);
}

#[test]
fn an_unmarked_picture_is_classic_unless_asked() {
    let colours = [[0x3C, 0x82, 0xE6], [0xFF, 0x40, 0x05], [0xFF; 3]];
    let bytes = png_of(&RgbImage::from_fn(3, 1, |x, _| Rgb(colours[x as usize])));
    let row = |read_as| {
        let opened = decode(&bytes, read_as).unwrap();
        ([0, 1, 2].map(|x| opened.field.get(x, 0).material()), opened.recoloured)
    };
    use Material::*;
    assert_eq!(row(None), ([Oasis, Wall, Empty], 2));
    assert_eq!(row(Some(ReadAs::Materials)), ([Water, Lava, Empty], 1));
    assert_eq!(row(Some(ReadAs::Photo)), ([Sand; 3], 0));
}

#[test]
fn a_photo_is_turned_by_its_tag_and_keeps_its_average_colour() {
    for (orientation, size, red_corner) in
        [(1, [32, 16], [2, 2]), (3, [32, 16], [29, 2]), (6, [16, 32], [2, 29])]
    {
        let field = decode(&jpeg(orientation), Some(ReadAs::Photo)).unwrap().field;
        let [red, _, blue] = field.get(red_corner[0], red_corner[1]).colour().unwrap();
        assert!(field.size() == size && red > 220 && blue < 40, "orientation {orientation}");
    }
    let flat = Import::decode(&png_of(&RgbImage::from_pixel(300, 100, Rgb([70, 130, 15])))).unwrap();
    let field = flat.averaged_to_fit([48, 48]).to_grains(Cell::photo).unwrap();
    assert_eq!(field.size(), [48, 16]);
    for (channel, wanted) in [70, 130, 15].into_iter().enumerate() {
        let sum: u32 = field.cells().map(|cell| u32::from(cell.colour().unwrap()[channel])).sum();
        assert!((sum / (48 * 16)).abs_diff(wanted) <= 2);
    }
}

#[test]
fn cut_oversized_unknown_and_newer_files_each_get_their_message() {
    let (photo, field) = (jpeg(1), encoded(&every_cell()));
    for length in (4..photo.len()).step_by(7) {
        assert!(refusal(&photo[..length], Some(ReadAs::Photo)).contains("JPEG is cut short"), "{length}");
    }
    for length in (1..field.len() - 16).step_by(13) {
        assert!(refusal(&field[..length], None).contains("PNG is cut short"), "{length}");
    }
    let mut vast = photo.clone();
    let frame = vast.windows(2).position(|pair| pair == [0xFF, 0xC0]).unwrap();
    vast[frame + 5..frame + 9].fill(0xF0);
    assert!(refusal(&vast, Some(ReadAs::Photo)).contains("61680 x 61680 pixels is over the limit of 128"));
    assert!(refusal(b"II*\0 and so on", Some(ReadAs::Photo)).contains("not a PNG, JPEG, WebP, GIF or BMP"));
    assert!(refusal(&photo, None).contains("--read-as photo"));
    assert!(refusal(&png_of(&RgbImage::new(8193, 1)), Some(ReadAs::Materials)).contains("1 to 8192"));

    assert!(refusal(&with_text(&RgbImage::new(1, 1), "materials 4", ""), None).contains("newer version"));
    for (marker, bits, reason) in [(0xC1, 12, "12 bits"), (0xC3, 8, "lossless"), (0xC9, 8, "arithmetic")] {
        let mut rare = photo.clone();
        rare[frame + 1] = marker;
        rare[frame + 4] = bits;
        let message = refusal(&rare, Some(ReadAs::Photo));
        assert!(message.contains(reason) && !message.contains("damaged"), "{message}");
    }
}

#[test]
fn the_mark_and_the_sources_are_found_in_any_kind_of_text_on_either_side_of_the_pixels() {
    let field = every_cell();
    let sources = png_text::PngText::read(&encoded(&field)).unwrap().get("Sand Bingo sources", 1000).unwrap();
    for kind in 0..4 {
        let text = |png: &mut png::Writer<&mut Vec<u8>>| {
            for (keyword, text) in [("Sand Bingo", "materials 1"), ("Sand Bingo sources", &sources)] {
                let mut international = ITXtChunk::new(keyword, text);
                international.compressed = kind == 3;
                match kind {
                    0 => png.write_text_chunk(&TEXtChunk::new(keyword, text)).unwrap(),
                    1 => png.write_text_chunk(&ZTXtChunk::new(keyword, text)).unwrap(),
                    _ => png.write_text_chunk(&international).unwrap(),
                }
            }
        };
        for bytes in [png_with(&pixels_of(&field), text, |_| {}), png_with(&pixels_of(&field), |_| {}, text)]
        {
            let opened = decode(&bytes, None).unwrap();
            assert_eq!(
                (opened.notice("it"), opened.field),
                (None, AnyField::Materials(field.clone())),
                "{kind}"
            );
        }
    }
}

#[test]
fn with_its_text_gone_a_field_comes_back_from_its_pixels_in_any_lossless_format() {
    let untouched = |cell: Cell| if cell.pours().is_some() { Material::Source.into() } else { cell };
    // A GIF has room for only 256 colours.
    for (format, rows) in
        [(ImageFormat::Png, 35), (ImageFormat::WebP, 35), (ImageFormat::Bmp, 35), (ImageFormat::Gif, 3)]
    {
        let all = every_cell();
        let field = MaterialField::from_fn(all.width(), rows, |x, y| untouched(all.get(x, y))).unwrap();
        for read_as in [None, Some(ReadAs::Materials)] {
            let opened = decode(&saved_as(&pixels_of(&field), format), read_as).unwrap();
            assert_eq!(
                (&opened.field, opened.recoloured),
                (&AnyField::Materials(field.clone()), 0),
                "{format:?}"
            );
            assert!(opened.notice("it").unwrap().starts_with("the sources in it no longer know"));
        }
        let scene = picture::read(&case_path("sand/hourglass.png")).unwrap().field;
        let opened = decode(&saved_as(&pixels_of(&(&scene).try_into().unwrap()), format), None).unwrap();
        assert_eq!((opened.notice("it"), opened.field), (None, AnyField::Sand(scene)), "{format:?}");
    }

    let mut retouched = pixels_of(&every_cell());
    retouched.put_pixel(61, 0, Rgb([0x3C, 0x82, 0xE0]));
    let opened = decode(&png_of(&retouched), None).unwrap();
    assert_eq!((opened.field.get(61, 34), opened.recoloured), (Material::Water.into(), 1));
    assert_eq!(opened.field.count(Material::Sand), every_cell().count(Material::Sand));
}

#[test]
fn a_drawing_in_black_ink_is_still_a_classic_scene() {
    let drawing = RgbImage::from_fn(4, 1, |x, _| Rgb([if x < 3 { 0 } else { 255 }; 3]));
    assert_eq!(decode(&png_of(&drawing), None).unwrap().field.count(Material::Mud), 3);
}

#[test]
fn a_list_that_does_not_fit_the_sources_is_dropped_with_a_notice() {
    let two_sources = pixels_of(&MaterialField::from_fn(2, 1, |_, _| Material::Source.into()).unwrap());
    let open = |sources: &str| {
        let opened = decode(&with_text(&two_sources, "materials 1", sources), None).unwrap();
        ([0, 1].map(|x| opened.field.get(x, 0).pours()), opened.notice("it").is_some())
    };
    assert_eq!(open("water*1 oil*1"), ([Some(Material::Water), Some(Material::Oil)], false));
    let overflowing = format!("water*{} oil*3", usize::MAX);
    for sources in ["", "water*1", "water*2 oil*1", "tea*2", "water", "water*-1", &overflowing] {
        assert_eq!(open(sources), ([None; 2], true), "{sources}");
    }
}

#[test]
fn a_photo_obeys_its_colour_profile_and_a_field_does_not() {
    let cases: [(&[u8], _, [u8; 3]); 4] = [
        (&[87, 175, 84], ColorProfile::new_display_p3(), [40, 180, 70]),
        (&[108, 179, 81], ColorProfile::new_adobe_rgb(), [40, 180, 70]),
        (&[40, 180, 70], ColorProfile::new_srgb(), [40, 180, 70]),
        (&[128], ColorProfile::new_gray_with_gamma(1.0), [188; 3]),
    ];
    for (stored, profile, wanted) in cases {
        let photo = Import::decode(&flat_jpeg(stored, profile.encode().unwrap())).unwrap();
        let shown = photo.sampled_to_fit([6, 6]).averaged_to_fit([4, 4]).colour_at(1, 1).unwrap();
        // Near the edge of sRGB, a stored step of 1 is a step of 5 in red.
        assert!((0..3).all(|channel| shown[channel].abs_diff(wanted[channel]) <= 6), "{stored:?}: {shown:?}");
    }

    let mut bytes = Vec::new();
    let mut encoder = image::codecs::png::PngEncoder::new(&mut bytes);
    encoder.set_icc_profile(ColorProfile::new_display_p3().encode().unwrap()).unwrap();
    encoder.write_image(&pixels_of(&every_cell()), 62, 35, ExtendedColorType::Rgb8).unwrap();
    assert_eq!(decode(&bytes, None).unwrap().recoloured, 0);
}

#[test]
fn a_damaged_profile_does_not_keep_a_photo_from_opening() {
    for profile in mutants(&ColorProfile::new_display_p3().encode().unwrap(), 60) {
        assert_eq!(
            decode(&flat_jpeg(&[1, 2, 3], profile), Some(ReadAs::Photo)).unwrap().field.size(),
            [8, 8]
        );
    }
}

#[test]
fn scaling_leaves_no_dark_edge_round_a_shape_on_clear_black() {
    const YELLOW: [u8; 3] = [250, 220, 30];
    let disc =
        RgbaImage::from_fn(200, 200, |x, y| match x.abs_diff(100).pow(2) + y.abs_diff(100).pow(2) < 6000 {
            true => Rgba([YELLOW[0], YELLOW[1], YELLOW[2], 255]),
            false => Rgba([0; 4]),
        });
    let mut bytes = Cursor::new(Vec::new());
    disc.write_to(&mut bytes, ImageFormat::Png).unwrap();
    let small = Import::decode(bytes.get_ref()).unwrap().averaged_to_fit([23, 23]);
    assert!((220..280).contains(&small.colours().count()));
    for colour in small.colours() {
        assert!((0..3).all(|channel| colour[channel].abs_diff(YELLOW[channel]) <= 2), "{colour:?}");
    }
}

#[test]
fn a_profile_or_a_text_that_inflates_past_the_limit_is_left_out() {
    let mut zeros = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    zeros.write_all(&vec![0; decoding::MAX_PNG_METADATA_BYTES + 1]).unwrap();
    let zeros = zeros.finish().unwrap();
    let chunks = |png: &mut png::Writer<&mut Vec<u8>>| {
        png.write_chunk(png::chunk::iCCP, &[b"vast\0\0", &zeros[..]].concat()).unwrap();
        png.write_chunk(png::chunk::zTXt, &[b"vast\0\0", &zeros[..]].concat()).unwrap();
    };
    let bytes = png_with(&RgbImage::new(8, 8), chunks, |_| {});
    let (pixels, profile) = decoding::decode(&bytes).unwrap();
    assert!(pixels.dimensions() == (8, 8) && profile.is_none());
    assert!(png_text::PngText::read(&bytes).unwrap().get("vast", 1 << 20).is_none());
}

#[test]
fn webp_gif_and_bmp_are_photos_and_are_refused_when_cut() {
    let picture = RgbImage::from_fn(40, 30, |x, y| Rgb([x as u8 / 8 * 50, y as u8 * 8, 200]));
    let wanted = decode(&png_of(&picture), Some(ReadAs::Photo)).unwrap().field;
    for format in [ImageFormat::WebP, ImageFormat::Gif, ImageFormat::Bmp] {
        let bytes = saved_as(&picture, format);
        assert_eq!(decode(&bytes, Some(ReadAs::Photo)).unwrap().field, wanted, "{format:?}");
        assert!(refusal(&bytes, None).contains("--read-as photo"));
        let message = refusal(&bytes[..bytes.len() * 2 / 3], Some(ReadAs::Photo));
        assert!(message.contains("cut short"), "{format:?}: {message}");
    }
}

#[test]
fn a_damaged_file_opens_or_gets_one_line() {
    let others = [ImageFormat::WebP, ImageFormat::Gif, ImageFormat::Bmp].map(|format| {
        (saved_as(&RgbImage::from_fn(9, 7, |x, y| Rgb([x as u8, y as u8, 9])), format), Some(ReadAs::Photo))
    });
    for (original, read_as) in
        [(jpeg(6), Some(ReadAs::Photo)), (encoded(&every_cell()), None)].into_iter().chain(others)
    {
        let mut refused = 0;
        for bytes in mutants(&original, 150) {
            if let Err(error) = decode(&bytes, read_as) {
                assert_eq!(error.to_string().lines().count(), 1, "{error}");
                refused += 1;
            }
        }
        assert!(refused > 20);
    }
}
