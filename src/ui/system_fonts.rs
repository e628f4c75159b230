//! Finds a system font for a character that the game's own fonts lack, as in a player's or a file's name.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use egui::{FallbackRequest, FontData, FontInsert};
use skrifa::MetadataProvider;

struct SystemFonts {
    database: fontdb::Database,
    /// Every face, those most like the game's own first.
    faces: Vec<fontdb::ID>,
    /// The faces that have been read, so that a large one is read only once.
    loaded: Vec<FontInsert>,
}

/// Listing the fonts takes a while, so it waits until a character is missing.
static FONTS: LazyLock<Mutex<SystemFonts>> = LazyLock::new(|| {
    let mut database = fontdb::Database::new();
    database.load_system_fonts();
    Mutex::new(SystemFonts::new(database))
});

/// The font provider for egui.
pub(super) fn find(request: &FallbackRequest<'_>) -> Option<FontInsert> {
    FONTS.lock().unwrap_or_else(PoisonError::into_inner).font_with(request.cluster.chars().next()?)
}

impl SystemFonts {
    fn new(database: fontdb::Database) -> Self {
        let mut faces: Vec<_> = database.faces().collect();
        faces.sort_by_key(|face| {
            let is_slanted = face.style != fontdb::Style::Normal;
            (is_slanted, face.monospaced, face.weight.0.abs_diff(500), &face.post_script_name)
        });
        let faces = faces.into_iter().map(|face| face.id).collect();
        Self { database, faces, loaded: Vec::new() }
    }

    fn font_with(&mut self, character: char) -> Option<FontInsert> {
        if let Some(font) =
            self.loaded.iter().find(|font| can_draw(font.data.bytes(), font.data.index, character))
        {
            return Some(font.clone());
        }
        let font = self.faces.iter().find_map(|&id| {
            let read = |bytes: &[u8], index| {
                can_draw(bytes, index, character)
                    .then(|| FontData::from_blob(Arc::new(bytes.to_vec()), index))
            };
            let data = self.database.with_face_data(id, read)??;
            Some(FontInsert::new(&format!("system {id}"), data, Vec::new()))
        })?;
        self.loaded.push(font.clone());
        Some(font)
    }
}

/// A font of bitmaps alone, as some emoji fonts are, does not count.
fn can_draw(font: &[u8], index: u32, character: char) -> bool {
    skrifa::FontRef::from_index(font, index).is_ok_and(|font| {
        font.charmap().map(character).is_some_and(|glyph| font.outline_glyphs().get(glyph).is_some())
    })
}

#[test]
fn the_font_that_has_the_character_is_found_and_read_once() {
    let mut database = fontdb::Database::new();
    database.load_fonts_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/fonts"));
    let mut fonts = SystemFonts::new(database);
    let hangul = include_bytes!("../../assets/fonts/Pretendard-SemiBold.otf");
    assert!(['모', '래'].iter().all(|&letter| fonts.font_with(letter).unwrap().data.bytes() == hangul));
    assert!(fonts.font_with('\u{13000}').is_none() && fonts.loaded.len() == 1);
}
