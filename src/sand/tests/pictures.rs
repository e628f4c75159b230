//! Scenes as paint programs save them.

use std::io::Cursor;

use png::{BitDepth, ColorType};

use super::*;
use crate::base::random::Rng;
use crate::sand::picture::{self, Picture};

const COLOURS: [[u8; 3]; 4] = [[255; 3], [0x85, 0xBE, 0xC9], [0x80; 3], [0x3C, 0x25, 0x16]];

fn encode(
    width: u32,
    colour: ColorType,
    depth: BitDepth,
    data: &[u8],
    set_up: impl FnOnce(&mut png::Encoder<&mut Vec<u8>>),
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, 1);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    set_up(&mut encoder);
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

fn decode(bytes: &[u8]) -> Result<Picture, String> {
    picture::decode(Cursor::new(bytes), None).map_err(|error| error.to_string())
}

fn pixels(bytes: &[u8]) -> (Vec<Pixel>, u64) {
    let picture = decode(bytes).unwrap();
    (picture.field.rows().flatten().copied().collect(), picture.recoloured)
}

#[test]
fn colour_pictures_of_every_kind_read_alike() {
    let rgb = COLOURS.as_flattened();
    let rgba: Vec<u8> = COLOURS.iter().flat_map(|&[r, g, b]| [r, g, b, 255]).collect();
    let deepen = |samples: &[u8]| -> Vec<u8> { samples.iter().flat_map(|&sample| [sample; 2]).collect() };
    for bytes in [
        encode(4, ColorType::Rgb, BitDepth::Eight, rgb, |_| {}),
        encode(4, ColorType::Rgba, BitDepth::Eight, &rgba, |_| {}),
        encode(4, ColorType::Rgb, BitDepth::Sixteen, &deepen(rgb), |_| {}),
        encode(4, ColorType::Rgba, BitDepth::Sixteen, &deepen(&rgba), |_| {}),
        encode(4, ColorType::Indexed, BitDepth::Four, &[0x01, 0x23], |png| png.set_palette(rgb.to_vec())),
    ] {
        assert_eq!(pixels(&bytes), (Pixel::ALL.to_vec(), 0));
    }
}

#[test]
fn an_interlaced_picture_reads_like_a_plain_one() {
    assert_eq!(case_field(&"pictures/pegs-interlaced.png".into()), case_field(&"sand/pegs.png".into()));
}

#[test]
fn other_colours_become_the_nearest_and_are_counted() {
    use Pixel::{Empty, Mud, Oasis, Wall};
    let grey = encode(4, ColorType::Grayscale, BitDepth::Eight, &[255, 128, 0, 250], |_| {});
    assert_eq!(pixels(&grey), (vec![Empty, Wall, Mud, Empty], 2));
    let one_bit = encode(2, ColorType::Grayscale, BitDepth::One, &[0x80], |_| {});
    assert_eq!(pixels(&one_bit), (vec![Empty, Mud], 1));
    let sky_blue = encode(1, ColorType::Rgb, BitDepth::Eight, &[100, 200, 255], |_| {});
    assert_eq!(pixels(&sky_blue), (vec![Oasis], 1));
}

#[test]
fn alpha_under_one_half_is_empty() {
    let expected = (vec![Pixel::Empty, Pixel::Wall], 0);
    assert_eq!(
        pixels(&encode(2, ColorType::GrayscaleAlpha, BitDepth::Eight, &[128, 127, 128, 128], |_| {})),
        expected
    );
    let keyed = encode(2, ColorType::Indexed, BitDepth::Eight, &[0, 1], |png| {
        png.set_palette(vec![0, 0, 0, 128, 128, 128]);
        png.set_trns(vec![0]);
    });
    assert_eq!(pixels(&keyed), expected);
}

#[test]
fn a_written_field_reads_back_exactly() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("field.png");
    let field = case_field(&"sand/noise.png".into());
    picture::write(&field, &path).unwrap();
    let read = picture::read(&path).unwrap();
    assert_eq!((read.field, read.recoloured), (field, 0));
}

#[test]
fn a_picture_cut_at_any_length_is_refused_as_cut() {
    let bytes = std::fs::read(case_path("sand/hourglass.png")).unwrap();
    for length in 1..bytes.len() {
        let message = decode(&bytes[..length]).err().unwrap_or_else(|| panic!("read {length} bytes"));
        assert!(message.contains("cut short"), "{length}: {message}");
    }
}

#[test]
fn a_damaged_picture_is_refused_or_reads_unchanged() {
    let bytes = std::fs::read(case_path("sand/hourglass.png")).unwrap();
    let original = decode(&bytes).unwrap().field;
    let mut rng = Rng::new(1);
    for _ in 0..300 {
        let mut damaged = bytes.clone();
        damaged[rng.roll(bytes.len() as u32) as usize] ^= 1 << rng.roll(8);
        assert!(decode(&damaged).map_or(true, |picture| picture.field == original));
    }
}
