//! Cuts the text of a drawing into statements, and reads their words.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::shape::Point;
use crate::base::error::{Error, Result};
use crate::base::store::text::single_spaced;

const MAX_COORDINATE: f32 = 10_000.0;
/// Messages quote at most this much of a word.
const MAX_QUOTED_CHARS: usize = 40;

/// What a word means, or else what is wrong with it.
pub(super) type Reading<T> = std::result::Result<T, String>;

/// In lower case, and with the number of its line.
pub(super) struct Word(pub String, usize);

/// A verb, and the words after it that have not been read yet.
pub(super) struct Statement<'a> {
    file: &'a str,
    pub verb: Word,
    words: Vec<Word>,
}

fn begins_as_number(word: &str) -> bool {
    word.starts_with(|letter: char| letter.is_ascii_digit() || letter == '-')
}

/// A word that begins with `#` begins a comment. A line that begins with a point goes on with the one before.
pub(super) fn statements<'a>(file: &'a str, text: &str) -> Vec<Statement<'a>> {
    let mut statements: Vec<Statement> = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        // People put blanks round these signs.
        let line = single_spaced(line.to_lowercase());
        let line = line.replace(", ", ",").replace(" =", "=").replace("= ", "=");
        let words = line.split_whitespace().take_while(|word| !word.starts_with('#'));
        let mut words = words.map(|word| Word(word.to_owned(), number));
        match statements.last_mut() {
            Some(last) if begins_as_number(&line) => last.words.extend(words),
            _ => statements.extend(words.next().map(|verb| Statement { file, verb, words: words.collect() })),
        }
    }
    statements
}

fn point(text: &str) -> Option<Point> {
    let (x, y) = text.split_once(',')?;
    let point: Point = [x.parse().ok()?, y.parse().ok()?];
    point.iter().all(|coordinate| coordinate.abs() <= MAX_COORDINATE).then_some(point)
}

impl Statement<'_> {
    pub fn wrong_at(&self, Word(word, line): &Word, problem: impl Display) -> Error {
        let word: String =
            word.chars().take(MAX_QUOTED_CHARS).filter(|letter| !letter.is_control()).collect();
        Error::new(format!("{}, line {line}, at `{word}`: {problem}", self.file))
    }

    pub fn wrong(&self, problem: impl Display) -> Error {
        self.wrong_at(&self.verb, problem)
    }

    /// Reads the next word, which is `what`.
    pub fn next<T>(&mut self, what: &str, read: impl FnOnce(&str) -> Reading<T>) -> Result<T> {
        if self.words.is_empty() {
            return Err(self.wrong(format!("{what} must follow")));
        }
        let word = self.words.remove(0);
        read(&word.0).map_err(|problem| self.wrong_at(&word, problem))
    }

    pub fn points(&mut self, counts: RangeInclusive<usize>) -> Result<Vec<Point>> {
        let words: Vec<_> = self.words.extract_if(.., |word| begins_as_number(&word.0)).collect();
        let problem = format!("a point is two numbers within {MAX_COORDINATE} of 0, as in 12,34.5");
        let read = |word: &Word| point(&word.0).ok_or_else(|| self.wrong_at(word, &problem));
        let points = words.iter().map(read).collect::<Result<Vec<_>>>()?;
        let (least, most, found) = (counts.start(), counts.end(), points.len());
        match counts.contains(&found) {
            true => Ok(points),
            false if least == most => Err(self.wrong(format!("it takes {least} points, not {found}"))),
            false => Err(self.wrong(format!("it takes {least} to {most} points, not {found}"))),
        }
    }

    pub fn flag(&mut self, name: &str) -> bool {
        self.words.extract_if(.., |word| word.0 == name).count() > 0
    }

    /// Reads what follows `name=`, if that is there.
    pub fn option<T>(&mut self, name: &str, read: impl FnOnce(&str) -> Reading<T>) -> Result<Option<T>> {
        let is_named = |word: &mut Word| word.0.split_once('=').is_some_and(|(key, _)| key == name);
        let found: Vec<_> = self.words.extract_if(.., is_named).collect();
        match &found[..] {
            [] => Ok(None),
            [word] => {
                read(&word.0[name.len() + 1..]).map(Some).map_err(|problem| self.wrong_at(word, problem))
            }
            [_, again, ..] => Err(self.wrong_at(again, "it is given twice")),
        }
    }

    pub fn number(&mut self, name: &str, range: RangeInclusive<f32>) -> Result<Option<f32>> {
        self.option(name, |text| {
            let number = text.parse().ok().filter(|number| range.contains(number));
            number.ok_or_else(|| format!("it must be a number from {} to {}", range.start(), range.end()))
        })
    }

    /// Two numbers, neither of them under `least`.
    pub fn pair(&mut self, name: &str, least: f32) -> Result<Option<Point>> {
        self.option(name, |text| {
            let pair = point(text).filter(|pair| pair.iter().all(|&number| number >= least));
            pair.ok_or_else(|| format!("it must be two numbers from {least} to {MAX_COORDINATE}, as in 12,8"))
        })
    }

    /// Call once everything has been read.
    pub fn refuse_the_rest(&self) -> Result<()> {
        let refuse = |word| Err(self.wrong_at(word, format!("`{}` takes no such word", self.verb.0)));
        self.words.first().map_or(Ok(()), refuse)
    }
}
