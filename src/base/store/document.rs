//! TOML files that people edit. Every error names the file, the line and the key.

use std::cell::RefCell;
use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use toml_edit::{Item, TableLike};

use super::text::{composed, folded};
use crate::base::error::{Error, Result};

pub(crate) const MAX_FILE_BYTES: u64 = 256 << 10;
/// Messages quote at most this much of a value.
const MAX_QUOTED_CHARS: usize = 40;

pub(crate) struct Document {
    name: String,
    parsed: toml_edit::Document<String>,
}

impl Document {
    pub fn parse(name: impl Display, text: String) -> Result<Self> {
        let name = name.to_string();
        if let Some(at) = text.find(['\u{fffd}', '\0']) {
            let line = line_at(&text, at);
            return Err(Error::new(format!(
                "{name}, line {line}: this is not UTF-8 text; save the file as UTF-8"
            )));
        }
        // Text from a web page or an input method has blanks that look like TOML's own, and are not.
        let plain = text.replace(['\u{a0}', '\u{202f}', '\u{3000}'], " ");
        let with_plain_blanks = |_| toml_edit::Document::parse(plain.clone());
        let parsed =
            toml_edit::Document::parse(text.clone()).or_else(with_plain_blanks).map_err(|cause| {
                let line = line_at(&plain, cause.span().map_or(0, |span| span.start));
                let key = text.lines().nth(line - 1).and_then(|line| line.split_once('='));
                let key =
                    key.map(|(key, _)| format!(", key `{}`", shortened(key.trim()))).unwrap_or_default();
                Error::new(format!(
                    "{name}, line {line}{key}: {}",
                    cause.message().trim().replace('\n', "; ")
                ))
            })?;
        Ok(Self { name, parsed })
    }

    /// The top-level keys of a file whose `version`, if it gives one, is at most `newest`.
    pub fn keys(&self, newest: u32) -> Result<Keys<'_>> {
        let keys =
            Keys { document: self, table: self.parsed.as_table(), start: None, asked: RefCell::default() };
        match keys.integer("version", 1..=u32::MAX)? {
            Some(version) if version > newest => Err(keys.wrong(
                "version",
                format!(
                    "the file is of version {version}, and this program reads up to {newest}; use a newer one"
                ),
            )),
            _ => Ok(keys),
        }
    }

    /// For changing a few values and keeping the rest, comments too.
    pub fn into_editable(self) -> toml_edit::DocumentMut {
        self.parsed.into_mut()
    }
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

pub(crate) fn shortened(text: &str) -> String {
    let start: String =
        text.chars().take(MAX_QUOTED_CHARS).take_while(|letter| !letter.is_control()).collect();
    if start.len() < text.len() { start + "..." } else { start }
}

/// One table. Keys match in any letter case, and each getter gives `None` for one that is absent.
pub(crate) struct Keys<'a> {
    document: &'a Document,
    table: &'a dyn TableLike,
    start: Option<Range<usize>>,
    asked: RefCell<Vec<&'static str>>,
}

impl<'a> Keys<'a> {
    fn spellings(&self, key: &str) -> impl Iterator<Item = (&'a str, &'a Item)> {
        let key = folded(key);
        self.table.iter().filter(move |(written, _)| folded(written) == key)
    }

    fn item(&self, key: &'static str) -> Result<Option<&'a Item>> {
        if !self.asked.borrow().contains(&key) {
            self.asked.borrow_mut().push(key);
        }
        let mut found = self.spellings(key);
        match (found.next(), found.next()) {
            (_, Some((again, _))) => Err(self.wrong_at(again, "it is given twice")),
            (first, None) => Ok(first.map(|(_, item)| item)),
        }
    }

    fn wrong_at(&self, written: &str, problem: impl Display) -> Error {
        self.wrong_in(written, None, problem)
    }

    /// Names the line of `span` if there is one, and otherwise that of the key.
    fn wrong_in(&self, written: &str, span: Option<Range<usize>>, problem: impl Display) -> Error {
        let Document { name, parsed } = self.document;
        let span = span.or_else(|| self.table.key(written)?.span()).or(self.start.clone());
        let line = line_at(parsed.raw(), span.map_or(0, |span| span.start));
        Error::new(format!("{name}, line {line}, key `{}`: {problem}", shortened(written)))
    }

    pub fn wrong(&self, key: &str, problem: impl Display) -> Error {
        self.wrong_entry(key, None, problem)
    }

    /// For an entry of a list, which may stand on a line of its own at `span`.
    pub fn wrong_entry(&self, key: &str, span: Option<Range<usize>>, problem: impl Display) -> Error {
        self.wrong_in(self.spellings(key).next().map_or(key, |(written, _)| written), span, problem)
    }

    /// `expected` finishes the sentence "it must be".
    pub fn value<T>(
        &self,
        key: &'static str,
        expected: impl Display,
        read: impl FnOnce(&'a Item) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(item) = self.item(key)? else { return Ok(None) };
        read(item).map(Some).ok_or_else(|| {
            let found = item.span().and_then(|span| self.document.parsed.raw().get(span));
            self.wrong(
                key,
                format!("it must be {expected}, not {}", shortened(found.unwrap_or(item.type_name()))),
            )
        })
    }

    pub fn number(&self, key: &'static str, range: RangeInclusive<f64>) -> Result<Option<f64>> {
        let expected = format!("a number from {} to {}", range.start(), range.end());
        self.value(key, expected, |item| as_number(item).filter(|number| range.contains(number)))
    }

    pub fn integer(&self, key: &'static str, range: RangeInclusive<u32>) -> Result<Option<u32>> {
        let expected = format!("a whole number from {} to {}", range.start(), range.end());
        self.value(key, expected, |item| {
            as_number(item)
                .filter(|&number| f64::from(number as u32) == number)
                .map(|number| number as u32)
                .filter(|number| range.contains(number))
        })
    }

    pub fn signed(&self, key: &'static str, range: RangeInclusive<i32>) -> Result<Option<i32>> {
        let expected = format_args!("a whole number from {} to {}", range.start(), range.end());
        self.value(key, expected, |item| {
            let number = as_number(item).filter(|&number| f64::from(number as i32) == number)?;
            Some(number as i32).filter(|number| range.contains(number))
        })
    }

    /// Red, green and blue.
    pub fn colour(&self, key: &'static str) -> Result<Option<[u8; 3]>> {
        self.value(key, "a colour such as \"#12AB34\"", |item| {
            let digits = item.as_str()?.trim().trim_start_matches('#');
            let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
            let [_, colour @ ..] = u32::from_str_radix(digits, 16).ok().filter(|_| is_hex)?.to_be_bytes();
            Some(colour)
        })
    }

    pub fn has(&self, key: &str) -> bool {
        self.spellings(key).next().is_some()
    }

    pub fn flag(&self, key: &'static str) -> Result<Option<bool>> {
        self.value(key, "true or false", |item| {
            item.as_bool().or_else(|| folded(item.as_str()?).parse().ok())
        })
    }

    /// One line of at most `max_chars` characters.
    pub fn text(&self, key: &'static str, max_chars: usize) -> Result<Option<String>> {
        self.value(key, format!("one line of text in quotes, of at most {max_chars} characters"), |item| {
            item.as_str()
                .map(composed)
                .filter(|text| text.chars().count() <= max_chars && !text.contains(char::is_control))
        })
    }

    pub fn choice<T: Copy>(&self, key: &'static str, choices: &[(&str, T)]) -> Result<Option<T>> {
        let names: Vec<_> = choices.iter().map(|(name, _)| format!("\"{name}\"")).collect();
        self.value(key, format!("one of {}", names.join(", ")), |item| {
            let given = folded(item.as_str()?);
            choices.iter().find(|(name, _)| folded(name) == given).map(|&(_, choice)| choice)
        })
    }

    fn inner(&self, table: &'a dyn TableLike, start: Option<Range<usize>>) -> Self {
        Self { document: self.document, table, start, asked: RefCell::default() }
    }

    /// The table written as `[key]` or `key = { ... }`.
    pub fn table(&self, key: &'static str) -> Result<Option<Self>> {
        self.value(key, "a table", |item| Some(self.inner(item.as_table_like()?, item.span())))
    }

    /// Every key as it is written, with its table.
    pub fn named_tables(&self) -> Result<Vec<(&'a str, Self)>> {
        let named = |(written, item): (&'a str, &'a Item)| match item.as_table_like() {
            Some(table) => Ok((written, self.inner(table, item.span()))),
            None => Err(self
                .wrong_at(written, "it must be a table, with a name of its own in brackets above its keys")),
        };
        self.table.iter().map(named).collect()
    }

    /// The tables written as `[[key]]` or `key = [{ ... }]`.
    pub fn tables(&self, key: &'static str) -> Result<Vec<Self>> {
        self.asked.borrow_mut().push(key);
        let mut tables = Vec::new();
        for (written, item) in self.spellings(key) {
            let inline =
                |value: &'a toml_edit::Value| Some(self.inner(value.as_inline_table()?, value.span()));
            let list: Option<Vec<_>> = match item.as_array_of_tables() {
                Some(list) => Some(list.iter().map(|table| self.inner(table, table.span())).collect()),
                None => item.as_array().and_then(|list| list.iter().map(inline).collect()),
            };
            tables.extend(list.ok_or_else(|| self.wrong_at(written, format!("write it as [[{key}]]")))?);
        }
        tables.sort_by_key(|keys| keys.start.as_ref().map(|span| span.start));
        Ok(tables)
    }

    /// Call once every key has been asked for, and before reporting missing ones.
    pub fn refuse_the_rest(&self) -> Result<()> {
        let asked = self.asked.borrow();
        let Some((unknown, _)) = self.table.iter().find(|(written, _)| !asked.contains(&&*folded(written)))
        else {
            return Ok(());
        };
        let nearest = asked
            .iter()
            .map(|key| (strsim::damerau_levenshtein(key, &folded(&shortened(unknown))), key))
            .min();
        let help = match nearest {
            Some((..=2, key)) => format!("did you mean `{key}`?"),
            _ => format!("the keys are {}", asked.join(", ")),
        };
        Err(self.wrong_at(unknown, format!("there is no such key; {help}")))
    }

    pub fn required<T>(&self, key: &str, value: Option<T>) -> Result<T> {
        value.ok_or_else(|| self.wrong(key, "it is missing"))
    }
}

/// A number in quotes means the same.
pub(crate) fn as_number(item: &Item) -> Option<f64> {
    item.as_float()
        .or(item.as_integer().map(|whole| whole as f64))
        .or_else(|| item.as_str()?.trim().parse().ok())
}

/// `text` as different editors and systems would save it.
#[cfg(test)]
pub(crate) fn as_people_save(text: &str) -> Vec<Vec<u8>> {
    use unicode_normalization::UnicodeNormalization;
    let windows = format!("\u{feff}\r\n{}\r\n", text.replace('\n', "\r\n\r\n"));
    let shout = |line: &str| {
        line.split_once('=').map_or(line.to_owned(), |(key, value)| format!("{}={value}", key.to_uppercase()))
    };
    vec![
        text.into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
        text.replace('\n', "\r").into(),
        text.replace(" = ", "\u{a0}=\u{3000}").into(),
        text.nfd().collect::<String>().into(),
        text.lines().map(shout).collect::<Vec<_>>().join("  \n").into(),
    ]
}
