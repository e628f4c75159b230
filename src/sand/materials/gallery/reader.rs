//! Reads the statements of a drawing. Every error names the file, the line and the word.

use std::collections::HashMap;
use std::rc::Rc;

use super::super::field::MAX_SIDE;
use super::drawing::{Drawing, Mark};
use super::paint::{Paint, Pattern, cell_named, material_named};
use super::shape::{Bounds, Piece, Placement, Point, bounds_of, half_ellipse, roughened, smoothed, widened};
use super::statement::{Reading, Statement, statements};
use crate::base::error::{Error, Result};

const VERSION: u32 = 1;
const USUAL_PAGE: Bounds = [[0.0, 0.0], [672.0, 432.0]];
const SHAPES: [&str; 9] = ["box", "dot", "disc", "line", "pipe", "polygon", "ground", "oval", "bowl"];
/// Of one statement.
const MAX_GIVEN_POINTS: usize = 256;
/// These two bound the work of a drawing: its points, with curves and copies counted, and the area of the boxes
/// round its shapes, in pages.
const MAX_POINTS: usize = 100_000;
const MAX_COATS: f32 = 64.0;

/// `stamps` are the names and texts of the drawings that it may place besides its own parts.
pub(super) fn read(file: &str, text: &str, stamps: &[(&str, &str)]) -> Result<Drawing> {
    let drawing = Drawing { page: USUAL_PAGE, marks: Vec::new() };
    let mut reader =
        Reader { drawing, stamps, parts: HashMap::new(), open_part: None, points: 0, coats: 0.0 };
    for mut statement in statements(file, text) {
        reader.read(&mut statement)?;
        statement.refuse_the_rest()?;
    }
    match reader.open_part {
        Some((name, _)) => Err(Error::new(format!("{file}: the part `{name}` has no `end`"))),
        None if reader.drawing.marks.is_empty() => Err(Error::new(format!("{file} draws nothing"))),
        None => Ok(reader.drawing),
    }
}

struct Reader<'a> {
    drawing: Drawing,
    stamps: &'a [(&'a str, &'a str)],
    parts: HashMap<String, Vec<Mark>>,
    open_part: Option<(String, Vec<Mark>)>,
    points: usize,
    coats: f32,
}

impl Reader<'_> {
    fn read(&mut self, statement: &mut Statement) -> Result<()> {
        let name = |word: &str| Ok(word.to_owned());
        match statement.verb.0.as_str() {
            "version" => statement.next("a number", |word| match word.parse() {
                Ok(1..=VERSION) => Ok(()),
                _ => Err(format!("this program reads versions up to {VERSION}; use a newer one")),
            })?,
            "page" if self.points > 0 => return Err(statement.wrong("it must come before the shapes")),
            "page" => {
                self.drawing.page = bounds_of(statement.points(2..=2)?);
                if !self.drawing.size().iter().all(|side| (1..=MAX_SIDE).contains(side)) {
                    return Err(statement.wrong(format!("each side must be 1 to {MAX_SIDE}")));
                }
            }
            "part" if self.open_part.is_some() => {
                return Err(statement.wrong("the part before it has no `end`"));
            }
            "part" => self.open_part = Some((statement.next("a name", name)?, Vec::new())),
            "end" => {
                let (name, marks) =
                    self.open_part.take().ok_or_else(|| statement.wrong("no part is open"))?;
                self.parts.insert(name, marks);
            }
            "place" => {
                let marks = statement.next("a name", |name| self.part(name))?;
                let scale = statement.number("scale", 0.05..=20.0)?.unwrap_or(1.0);
                let scale = [if statement.flag("flip") { -scale } else { scale }, scale];
                let places = statement.points(1..=MAX_GIVEN_POINTS)?;
                self.add(statement, &marks, places.iter().map(|&offset| Placement { scale, offset }))?;
            }
            verb if SHAPES.contains(&verb) => {
                let paint = Rc::new(read_paint(statement)?);
                let pieces = read_shape(statement, self.drawing.page[0][1])?.into();
                let placement = Placement::UNMOVED;
                self.add(statement, &[Mark { pieces, paint, placement }], [placement].into_iter())?;
            }
            _ => {
                let verbs = format!("version, page, part, end, place, {}", SHAPES.join(", "));
                return Err(statement.wrong(format!("a line begins with one of {verbs}")));
            }
        }
        Ok(())
    }

    fn part(&mut self, name: &str) -> Reading<Vec<Mark>> {
        if !self.parts.contains_key(name) {
            let stamp = self.stamps.iter().find(|(stamp, _)| *stamp == name);
            let (_, text) = stamp.ok_or("no part above it, and no built-in stamp, has this name")?;
            let marks = read(name, text, self.stamps).map_err(|problem| problem.to_string())?.marks;
            self.parts.insert(name.to_owned(), marks);
        }
        let marks = Some(self.parts[name].clone()).filter(|marks| !marks.is_empty());
        marks.ok_or_else(|| "that part draws nothing".to_owned())
    }

    /// Adds `marks` at each of `places`, and the copies of all that which the statement asks for.
    fn add(
        &mut self,
        statement: &mut Statement,
        marks: &[Mark],
        places: impl Iterator<Item = Placement>,
    ) -> Result<()> {
        let copies = read_copies(statement)?;
        for placement in places.flat_map(|place| copies.iter().map(move |&copy| place.then(copy))) {
            for mark in marks {
                let mark = Mark { placement: mark.placement.then(placement), ..mark.clone() };
                self.count(&mark).map_err(|problem| statement.wrong(problem))?;
                self.open_part.as_mut().map_or(&mut self.drawing.marks, |(_, marks)| marks).push(mark);
            }
        }
        Ok(())
    }

    fn count(&mut self, mark: &Mark) -> Reading<()> {
        if !(0.001..=1000.0).contains(&mark.placement.scale[1]) {
            return Err("parts within parts may be scaled by at most 1000 in all".to_owned());
        }
        for piece in &*mark.pieces {
            let ([low, high], page) = (mark.placement.apply_to_bounds(piece.bounds()), self.drawing.size());
            let [across, up] = [0, 1].map(|axis| ((high[axis] - low[axis]) / page[axis] as f32).min(1.0));
            self.coats += if self.open_part.is_none() { across * up } else { 0.0 };
            self.points += piece.points();
        }
        match (self.points > MAX_POINTS, self.coats > MAX_COATS) {
            (true, _) => Err(format!("a drawing may have {MAX_POINTS} points, with its curves and copies")),
            (_, true) => Err(format!("the shapes of a drawing may cover its page {MAX_COATS} times")),
            _ => Ok(()),
        }
    }
}

fn read_copies(statement: &mut Statement) -> Result<Vec<Placement>> {
    let count = statement.number("repeat", 1.0..=1000.0)?;
    let step = statement.pair("step", -10_000.0)?;
    if count.is_some() != step.is_some() {
        return Err(statement.wrong("`repeat` and `step` go together"));
    }
    let moved = |times: u32| Placement {
        offset: step.unwrap_or_default().map(|step| step * times as f32),
        ..Placement::UNMOVED
    };
    let mut copies: Vec<_> = (0..count.unwrap_or(1.0) as u32).map(moved).collect();
    if let Some(axis) = statement.number("mirror", -10_000.0..=10_000.0)? {
        let mirror = Placement { scale: [-1.0, 1.0], offset: [2.0 * axis, 0.0] };
        copies.extend(copies.clone().into_iter().map(|copy| copy.then(mirror)));
    }
    Ok(copies)
}

fn read_paint(statement: &mut Statement) -> Result<Paint> {
    let cells = statement.next("a material", |word| word.split('/').map(cell_named).collect())?;
    let wave = statement.number("wave", 0.0..=1000.0)?.unwrap_or(0.0);
    let patterns = [
        statement.number("bands", 0.5..=10_000.0)?.map(|height| Pattern::Bands { height, wave }),
        statement.pair("bricks", 2.0)?.map(Pattern::Bricks),
        statement.flag("fade").then_some(Pattern::Fade),
    ];
    if patterns.iter().flatten().count() > 1 {
        return Err(statement.wrong("it may have only one of `bands`, `bricks` and `fade`"));
    }
    let on = statement.option("on", |names| names.split('/').map(material_named).collect())?;
    let mut on: Vec<_> = on.unwrap_or_default();
    // Each pixel is looked up in this list, so repeats must not make it long.
    on.sort_by_key(|material| material.name());
    on.dedup();
    let inside = statement.number("inside", 0.0..=1000.0)?;
    if inside.is_some() && on.is_empty() {
        return Err(statement.wrong("`inside` needs `on`"));
    }
    Ok(Paint {
        cells,
        pattern: patterns.into_iter().flatten().next().unwrap_or(Pattern::Mix),
        on,
        inside: inside.unwrap_or(0.0),
        share: statement.number("share", 0.0..=1.0)?.unwrap_or(1.0),
        celsius: statement.number("celsius", -200.0..=2000.0)?.map(|celsius| celsius as i32),
    })
}

/// `floor` is the bottom of the page.
fn read_shape(statement: &mut Statement, floor: f32) -> Result<Vec<Piece>> {
    let verb = statement.verb.0.clone();
    let points = statement.points(match verb.as_str() {
        "box" | "oval" | "bowl" => 2..=2,
        "dot" | "disc" => 1..=MAX_GIVEN_POINTS,
        "polygon" => 3..=MAX_GIVEN_POINTS,
        _ => 2..=MAX_GIVEN_POINTS,
    })?;
    let half_width = |statement: &mut Statement| {
        statement.number("width", 0.0..=10_000.0).map(|width| width.unwrap_or(2.0) / 2.0)
    };
    Ok(match verb.as_str() {
        "box" => vec![Piece::Box(bounds_of(points))],
        "dot" => points.iter().map(|&point| Piece::Box([point; 2])).collect(),
        "disc" => {
            let radius = half_width(statement)?;
            points.iter().map(|&point| Piece::Stroke([point; 2], radius)).collect()
        }
        "pipe" => {
            let margin = half_width(statement)?;
            let legs = points.array_windows().flat_map(|&[from, to]| {
                let bend = [to[0], from[1]];
                [[from, bend], [bend, to]]
            });
            legs.map(|leg| Piece::Box(widened(bounds_of(leg), margin))).collect()
        }
        "line" => {
            let radius = half_width(statement)?;
            let path = read_outline(statement, points, false)?;
            path.array_windows().map(|&ends| Piece::Stroke(ends, radius)).collect()
        }
        "ground" => {
            let feet = [points[points.len() - 1], points[0]].map(|[x, _]| [x, floor]);
            vec![Piece::Polygon([&read_outline(statement, points, false)?[..], &feet[..]].concat())]
        }
        "bowl" => {
            let corners = half_ellipse(points[0], points[1]).collect();
            vec![Piece::Polygon(read_outline(statement, corners, false)?)]
        }
        "oval" => {
            let [[left, bottom], [right, top]] = bounds_of(points);
            let middle = (bottom + top) / 2.0;
            let halves = half_ellipse([left, middle], [right, top])
                .chain(half_ellipse([right, middle], [left, bottom]));
            vec![Piece::Polygon(read_outline(statement, halves.collect(), true)?)]
        }
        _ => vec![Piece::Polygon(read_outline(statement, points, true)?)],
    })
}

fn read_outline(statement: &mut Statement, mut points: Vec<Point>, is_closed: bool) -> Result<Vec<Point>> {
    if statement.flag("smooth") {
        points = smoothed(&points, is_closed);
    } else if is_closed {
        points.push(points[0]);
    }
    let amount = statement.number("rough", 0.0..=100.0)?;
    Ok(amount.map(|amount| roughened(&points, amount)).unwrap_or(points))
}
