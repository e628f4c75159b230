//! A board written into a stage file: as shapes, for people, or as run-length rows, for the editor.

use std::fmt::Write;

use super::board::SIDE;
use crate::base::store::text::folded;
use crate::sand::{Area, Edit, Field, Pixel, Stroke};

const LETTERS: [(char, Pixel); 4] =
    [('.', Pixel::Empty), ('o', Pixel::Oasis), ('#', Pixel::Wall), ('m', Pixel::Mud)];
const MAX_RADIUS: u32 = 60;

/// Reads `MATERIAL rect X Y WIDTH HEIGHT` or `MATERIAL line X Y X Y RADIUS`.
pub(super) fn shape(text: &str) -> Result<Edit, String> {
    let words: Vec<String> = text.split_whitespace().take(8).map(folded).collect();
    let pixel = match words.first().map(String::as_str) {
        Some("wall") => Pixel::Wall,
        Some("oasis") => Pixel::Oasis,
        Some("mud") => Pixel::Mud,
        Some("empty") => Pixel::Empty,
        _ => return Err("must begin with wall, oasis, mud or empty".into()),
    };
    let numbers: Option<Vec<u32>> =
        words.iter().skip(2).map(|word| word.parse().ok().filter(|&number| number <= SIDE)).collect();
    match (words.get(1).map(String::as_str), numbers.as_deref()) {
        (_, None) => Err(format!("must have whole numbers from 0 to {SIDE}")),
        (Some("rect"), Some(&[x, y, width, height])) => {
            // As with a brush, sand goes only where there is room, and the other two replace anything.
            let edit = Edit::fill(Area::new(x, y, width, height), pixel);
            Ok(if pixel.is_grain() { edit } else { Edit { replaces: 0b1111, ..edit } })
        }
        (Some("line"), Some(&[x0, y0, x1, y1, radius @ ..=MAX_RADIUS])) => {
            let [from, to] = [[x0, y0], [x1, y1]].map(|end| end.map(|along| along as i32));
            Ok(Edit::brush(Stroke { from, to, radius }, pixel))
        }
        _ => Err(format!(
            "must go on as `rect X Y WIDTH HEIGHT`, or as `line X Y X Y RADIUS` with a radius up to {MAX_RADIUS}"
        )),
    }
}

/// Reads one row such as `120.3#o176.`, where a count repeats the letter after it. The rest is empty.
pub(super) fn row(text: &str) -> Result<Vec<Pixel>, String> {
    let (mut pixels, mut count) = (Vec::new(), None);
    for letter in text.chars().filter(|letter| !letter.is_whitespace()) {
        if let Some(digit) = letter.to_digit(10) {
            count = Some((10 * count.unwrap_or(0) + digit).min(SIDE + 1));
            continue;
        }
        let known = LETTERS.iter().find(|(known, _)| known.eq_ignore_ascii_case(&letter));
        let &(_, pixel) = known.ok_or("may hold only counts and the letters . o m #")?;
        pixels.extend(std::iter::repeat_n(pixel, count.take().unwrap_or(1) as usize));
        if pixels.len() > SIDE as usize {
            return Err(format!("is over {SIDE} pixels long"));
        }
    }
    pixels.resize(SIDE as usize, Pixel::Empty);
    count.map_or(Ok(pixels), |_| Err("ends in a count with no letter".into()))
}

/// The rows of `field` from its highest used one down to the floor.
pub(super) fn rows_of(field: &Field) -> Vec<String> {
    let encode = |row: &[Pixel]| {
        let used = row.iter().rposition(|&pixel| pixel != Pixel::Empty).map_or(0, |last| last + 1);
        row[..used].chunk_by(Pixel::eq).fold(String::new(), |mut text, run| {
            if run.len() > 1 {
                let _ = write!(text, "{}", run.len());
            }
            text.push(LETTERS[run[0] as usize].0);
            text
        })
    };
    field.rows().rev().map(encode).skip_while(String::is_empty).collect()
}
