//! Saved fields, painted scenes and photos, whole and damaged.

use image::codecs::jpeg::JpegEncoder;
use image::{ExtendedColorType, ImageEncoder, ImageFormat, Rgb, RgbImage};

use super::*;
use crate::base::store::mutation::mutants;
use crate::sand::materials::{Material, MaterialField, Set};
use crate::sand::tests::case_path;

/// Every material, every source, and every colour of sand and of photo.
fn every_cell() -> MaterialField {
    let colour = |index: u32| [100, 10, 1].map(|place| (index / place % 10 * 255 / 9) as u8);
    let mut cells = (Set::ALL.members().map(Cell::new))
        .chain(Set::ALL.members().map(Cell::source_of))
        .chain((0..1000).flat_map(|index| [Cell::sand(colour(index)), Cell::photo(colour(index))]));
    MaterialField::from_fn(62, 34, |_, _| cells.next().unwrap_or(Cell::EMPTY)).unwrap()
}

fn saved(field: &MaterialField) -> Vec<u8> {
    let mut bytes = Vec::new();
    marked::encode(field, &mut bytes).unwrap();
    bytes
}

fn png_of(picture: &RgbImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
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
    let opened = decode(&saved(&every_cell()), None).unwrap();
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
fn a_field_of_the_four_kinds_is_written_as_before() {
    let folder = tempfile::tempdir().unwrap();
    let [old, new] = ["old.png", "new.png"].map(|name| folder.path().join(name));
    let field = picture::read(&case_path("sand/noise.png")).unwrap().field;
    picture::write(&field, &old).unwrap();
    write(&AnyField::Materials((&field).try_into().unwrap()), &new).unwrap();
    assert_eq!(std::fs::read(old).unwrap(), std::fs::read(&new).unwrap());
    assert_eq!(read(&new, Some(ReadAs::Materials)).unwrap().field, AnyField::Sand(field));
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
        let sum: u32 = field.rows().flatten().map(|cell| u32::from(cell.colour().unwrap()[channel])).sum();
        assert!((sum / (48 * 16)).abs_diff(wanted) <= 2);
    }
}

#[test]
fn cut_oversized_unknown_and_newer_files_each_get_their_message() {
    let (photo, field) = (jpeg(1), saved(&every_cell()));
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
    assert!(refusal(b"GIF89a and so on", Some(ReadAs::Photo)).contains("not a PNG or a JPEG"));
    assert!(refusal(&photo, None).contains("--read-as photo"));
    assert!(refusal(&png_of(&RgbImage::new(8193, 1)), Some(ReadAs::Materials)).contains("1 to 8192"));

    let with_text = |version: &str, sources: &str| {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 1, 1);
        encoder.add_text_chunk("Sand Bingo".into(), version.into()).unwrap();
        encoder.add_ztxt_chunk("Sand Bingo sources".into(), sources.into()).unwrap();
        encoder.write_header().unwrap().write_image_data(&[0]).unwrap();
        bytes
    };
    assert!(refusal(&with_text("materials 2", ""), None).contains("newer version"));
    for sources in ["tea*1", "water", "water*-1"] {
        assert!(refusal(&with_text("materials 1", sources), None).contains("list of sources"));
    }
}

#[test]
fn a_damaged_file_opens_or_gets_one_line() {
    for (original, read_as) in [(jpeg(6), Some(ReadAs::Photo)), (saved(&every_cell()), None)] {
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
