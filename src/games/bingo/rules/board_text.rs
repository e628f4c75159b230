//! A board written into a stage file: as shapes, for people, or as run-length rows, for the editor.

use std::fmt::Write;

use super::board::SIDE;
use crate::base::store::text::folded;
use crate::sand::{Area, Edit, Field, Pixel, Stroke};

const LETTERS: [(char, Pixel); 4] =
    [('.', Pixel::Empty), ('o', Pixel::Oasis), ('#', Pixel::Wall), ('m', Pixel::Mud)];
const MAX_RADIUS: u32 = 60;
const MAX_CORNERS: usize = 16;

/// Reads a material, and then `rect X Y WIDTH HEIGHT`, `line X Y X Y RADIUS` or `polygon X Y X Y X Y ...`.
pub(super) fn shape(text: &str) -> Result<Vec<Edit>, String> {
    let words: Vec<String> = text.split_whitespace().take(4 + 2 * MAX_CORNERS).map(folded).collect();
    let pixel = match words.first().map(String::as_str) {
        Some("wall") => Pixel::Wall,
        Some("oasis") => Pixel::Oasis,
        Some("mud") => Pixel::Mud,
        Some("empty") => Pixel::Empty,
        _ => return Err("must begin with wall, oasis, mud or empty".into()),
    };
    let numbers: Option<Vec<u32>> =
        words.iter().skip(2).map(|word| word.parse().ok().filter(|&number| number <= SIDE)).collect();
    let paint = |area| Edit::paint(area, pixel);
    match (words.get(1).map(String::as_str), numbers.as_deref()) {
        (_, None) => Err(format!("must have whole numbers from 0 to {SIDE}")),
        (Some("rect"), Some(&[x, y, width, height])) => Ok(vec![paint(Area::new(x, y, width, height))]),
        (Some("line"), Some(&[x0, y0, x1, y1, radius @ ..=MAX_RADIUS])) => {
            let [from, to] = [[x0, y0], [x1, y1]].map(|end| end.map(|along| along as i32));
            Ok(vec![Edit::brush(Stroke { from, to, radius }, pixel)])
        }
        (Some("polygon"), Some(numbers)) => match numbers.as_chunks() {
            (corners, []) if (3..=MAX_CORNERS).contains(&corners.len()) => {
                Ok((0..SIDE).flat_map(|y| polygon_row(corners, y)).map(paint).collect())
            }
            _ => Err(format!("must give its polygon 3 to {MAX_CORNERS} corners, each as `X Y`")),
        },
        _ => Err(format!(
            "must go on as `rect X Y WIDTH HEIGHT`, `polygon X Y X Y X Y`, or `line X Y X Y RADIUS` \
             with a radius up to {MAX_RADIUS}"
        )),
    }
}

/// The runs of row `y` whose pixels have their centres inside the polygon.
pub(crate) fn polygon_row(corners: &[[u32; 2]], y: u32) -> Vec<Area> {
    let crossing = |(&from, &to): (&[u32; 2], &[u32; 2])| {
        let [[low_x, low_y], [high_x, high_y]] = if from[1] < to[1] { [from, to] } else { [to, from] };
        (low_y..high_y).contains(&y).then(|| {
            // In half pixels, so that whole numbers reach the row's centre.
            let height = 2 * (high_y - low_y);
            let climbed = 2 * (y - low_y) + 1;
            (low_x * (height - climbed) + high_x * climbed + height / 2) / height
        })
    };
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    let mut crossings: Vec<u32> = edges.filter_map(crossing).collect();
    crossings.sort_unstable();
    crossings.as_chunks().0.iter().map(|&[left, right]| Area::new(left, y, right - left, 1)).collect()
}

/// Reads one row such as `120.3#o176.`, where a count repeats the letter after it. The rest is empty.
pub(super) fn row(text: &str) -> Result<Vec<Pixel>, String> {
    let mut pixels = Vec::new();
    let mut count = None;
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
