//! The names that players show one another.

use super::text;

pub(crate) const MAX_NAME_CHARS: usize = 16;

/// Cleans a name into one short line, with no characters that control a terminal or hide or reorder text.
/// A name that would show nothing becomes empty, and is then shown as the default.
pub(crate) fn clean_name(given: &str) -> String {
    let is_invisible = |letter: char| {
        matches!(letter, '\u{AD}' | '\u{61C}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}' | '\u{FEFF}')
            // Hangul's fillers, the blank Braille pattern, Mongolian's vowel separator, and musical and language tags.
            || matches!(letter, '\u{115F}' | '\u{1160}' | '\u{3164}' | '\u{FFA0}' | '\u{2800}' | '\u{180E}' | '\u{1D173}'..='\u{1D17A}' | '\u{E0000}'..='\u{E007F}')
            || (letter.is_control() && !letter.is_whitespace())
    };
    let seen = text::composed(&given.replace(is_invisible, ""));
    let words = text::single_spaced(seen);
    // An accent or a variation selector shows nothing without a letter before it.
    let words = words
        .trim_start_matches(|letter| letter == ' ' || unicode_normalization::char::is_combining_mark(letter));
    words.chars().take(MAX_NAME_CHARS).collect::<String>().trim_end().to_owned()
}
