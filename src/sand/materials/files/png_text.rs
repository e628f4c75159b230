//! A PNG's text chunks. Other programs move them behind the pixels, and change one kind for another.

use std::io::Cursor;

use super::decoding::MAX_PNG_METADATA_BYTES;

pub(super) struct PngText<'a>(png::Reader<Cursor<&'a [u8]>>);

impl<'a> PngText<'a> {
    /// `None` if `bytes` do not begin as a sound PNG. The pixels are skipped, and not inflated.
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        let limits = png::Limits { bytes: MAX_PNG_METADATA_BYTES };
        let mut decoder = png::Decoder::new_with_limits(Cursor::new(bytes), limits);
        decoder.set_ignore_iccp_chunk(true);
        let mut reader = decoder.read_info().ok()?;
        // Damage is reported by whatever reads the pixels.
        let _ = reader.finish();
        Some(Self(reader))
    }

    pub fn picture_size(&self) -> [u32; 2] {
        self.0.info().size().into()
    }

    /// `None` also if the text is damaged, or inflates to more than `limit` bytes.
    pub fn get(&self, keyword: &str, limit: usize) -> Option<String> {
        let info = self.0.info();
        let is_wanted = |found: &str| found.replace('_', " ").eq_ignore_ascii_case(keyword);
        if let Some(chunk) = info.uncompressed_latin1_text.iter().find(|chunk| is_wanted(&chunk.keyword)) {
            return Some(chunk.text.clone());
        }
        if let Some(chunk) = info.compressed_latin1_text.iter().find(|chunk| is_wanted(&chunk.keyword)) {
            let mut chunk = chunk.clone();
            return chunk.decompress_text_with_limit(limit).and_then(|()| chunk.get_text()).ok();
        }
        let mut chunk = info.utf8_text.iter().find(|chunk| is_wanted(&chunk.keyword))?.clone();
        chunk.decompress_text_with_limit(limit).and_then(|()| chunk.get_text()).ok()
    }
}
