//! The names of the player's scenes and stamps. A name is its file's name, with `%XX` for each character
//! that Windows, macOS or Linux would refuse or read as part of a path.

use std::path::Path;

use crate::base::error::{Error, Result};
use crate::base::store::text;
use crate::ui::i18n::tr;

/// At up to four bytes a character, this keeps a file's name under every system's 255.
const MAX_CHARACTERS: usize = 40;

/// Fails if `name` is blank or too long.
pub(super) fn file_name(name: &str) -> Result<String> {
    let name = text::composed(name);
    if !(1..=MAX_CHARACTERS).contains(&name.chars().count()) {
        return Err(Error::new(tr!("sandbox-name-length", most = MAX_CHARACTERS)));
    }
    let is_special = name.starts_with('.') || is_windows_device(&name);
    let escape = |(place, character): (usize, char)| match character.is_ascii_control()
        || r#"<>:"/\|?*%"#.contains(character)
        || (place == 0 && is_special)
    {
        true => format!("%{:02X}", u32::from(character)),
        false => character.to_string(),
    };
    Ok(name.char_indices().map(escape).collect::<String>() + ".png")
}

/// Windows takes these for devices, whatever follows a dot.
fn is_windows_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&stem.as_str())
        || port.is_some_and(|number| number.parse().is_ok_and(|digit: char| "0123456789¹²³".contains(digit)))
}

/// The name to show for a file. One that the player has not named shows its date and time.
pub(super) fn of_file(path: &Path) -> String {
    let stem = text::composed(&path.file_stem().unwrap_or_default().to_string_lossy());
    let parts: Vec<_> = stem.split('-').collect();
    if let [year, month, day, time, _] = parts[..]
        && parts.iter().map(|part| part.len()).eq([4, 2, 2, 6, 8])
        && parts.concat().bytes().all(|byte| byte.is_ascii_hexdigit())
    {
        return format!("{year}-{month}-{day} {}:{}", &time[..2], &time[2..4]);
    }
    let mut pieces = stem.split('%');
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |name, piece| {
        let code = piece.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok());
        match code.filter(|code| code.is_ascii() && !piece.starts_with('+')) {
            Some(code) => format!("{name}{}{}", char::from(code), &piece[2..]),
            None => format!("{name}%{piece}"),
        }
    })
}

#[test]
fn any_name_makes_a_file_name_that_every_system_takes_and_comes_back_as_it_was() {
    for (name, file) in [
        ("화산 섬", "화산 섬.png"),
        ("../up\\down", "%2E.%2Fup%5Cdown.png"),
        ("C:<a|b>?*\"", "C%3A%3Ca%7Cb%3E%3F%2A%22.png"),
        ("100%41", "100%2541.png"),
        ("nul", "%6Eul.png"),
        ("Com² .old", "%43om² .old.png"),
        ("Comet...", "Comet....png"),
        ("a-b-c-123456-d", "a-b-c-123456-d.png"),
    ] {
        assert_eq!(file_name(name).unwrap(), file);
        assert_eq!(of_file(Path::new(file)), name);
    }
    assert_eq!(file_name(" e\u{301} ").unwrap(), "é.png");
    assert!(file_name("  ").is_err() && file_name(&"x".repeat(41)).is_err());
    let shown = ["2026-12-25-180412-9c41e07a.png", "50% 할인%.png"].map(|file| of_file(Path::new(file)));
    assert_eq!(shown, ["2026-12-25 18:04", "50% 할인%"]);
}
