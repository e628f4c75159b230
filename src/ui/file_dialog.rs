//! Asks for a file to open or to save.

use std::path::{Path, PathBuf};

use egui::{Align2, Event, Rect, Ui, vec2};

use crate::base::store::has_extension;
use crate::ui::i18n::tr;
use crate::ui::theme::{ALARM, BRASS, CREAM, FAINT, INK, RAISED, body};
use crate::ui::{self, fields, paint};

const ROWS: usize = 9;
const ROW: f32 = 28.0;

pub(crate) enum Answer {
    Open(PathBuf),
    Save(PathBuf),
    Cancel,
}

pub(crate) struct FileDialog {
    saves: bool,
    heading: String,
    /// The extensions that are listed, or none for files of every kind. A name without one gets the first.
    extensions: Vec<&'static str>,
    folder: PathBuf,
    /// The names in `folder`, each with whether it is a folder. Folders come first.
    entries: Vec<(PathBuf, bool)>,
    first_row: f32,
    /// The entry that the arrows have reached.
    cursor: Option<usize>,
    /// A name in `folder`, or a whole path.
    name: String,
    /// The file that the user has been warned will be replaced.
    warned_of: Option<PathBuf>,
    pub problem: Option<String>,
}

impl FileDialog {
    pub fn to_open(folder: &Path, extension: &'static str) -> Self {
        Self::to_open_any(folder, &[extension])
    }

    pub fn to_open_any(folder: &Path, extensions: &[&'static str]) -> Self {
        let mut dialog = Self {
            saves: false,
            heading: tr!("open-file", kind = extensions.join(" / ").to_uppercase()),
            extensions: extensions.to_vec(),
            cursor: None,
            folder: PathBuf::new(),
            entries: Vec::new(),
            first_row: 0.0,
            name: String::new(),
            warned_of: None,
            problem: None,
        };
        dialog.enter(folder);
        dialog
    }

    /// Lists files of every kind.
    pub fn to_choose(folder: &Path, heading: String) -> Self {
        Self { heading, ..Self::to_open_any(folder, &[]) }
    }

    pub fn to_save(folder: &Path, extension: &'static str) -> Self {
        Self::to_save_as(folder, "sand", extension)
    }

    /// Suggests a name that begins with `stem` and is not taken.
    pub fn to_save_as(folder: &Path, stem: &str, extension: &'static str) -> Self {
        let free = (1..10_000)
            .map(|number| format!("{stem}-{number}.{extension}"))
            .find(|name| !folder.join(name).exists());
        let heading = tr!("save-file", kind = extension.to_uppercase());
        Self { saves: true, heading, name: free.unwrap_or_default(), ..Self::to_open(folder, extension) }
    }

    fn is_wanted(&self, file: &Path) -> bool {
        self.extensions.is_empty() || self.extensions.iter().any(|extension| has_extension(file, extension))
    }

    fn enter(&mut self, folder: &Path) {
        self.folder = dunce::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
        let listing = self.folder.read_dir();
        self.problem = listing.as_ref().err().map(|cause| tr!("cannot-list", cause = cause.to_string()));
        let visible = listing
            .into_iter()
            .flatten()
            .flatten()
            .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
        let wanted = visible.map(|entry| (PathBuf::from(entry.file_name()), entry.path().is_dir()));
        self.entries = wanted.filter(|(name, is_folder)| *is_folder || self.is_wanted(name)).collect();
        self.entries
            .sort_by_cached_key(|(name, is_folder)| (!is_folder, name.to_string_lossy().to_lowercase()));
        if self.folder.parent().is_some() {
            self.entries.insert(0, ("..".into(), true));
        } else {
            let others = drives().into_iter().filter(|drive| *drive != self.folder);
            self.entries.splice(0..0, others.map(|drive| (drive, true)));
        }
        (self.first_row, self.cursor) = (0.0, None);
    }

    pub fn show(&mut self, ui: &Ui, behind: Rect) -> Option<Answer> {
        let painter = ui.painter();
        let room = fields::dialog_box(painter, behind, vec2(540.0, 552.0), &self.heading);
        // The end of a long path says most, so it is the start that gets cut.
        let path = painter.layout_no_wrap(self.folder.display().to_string(), body(15.0), FAINT);
        let overflow = (path.size().x - room.width()).max(0.0);
        painter.with_clip_rect(room).galley(room.min - vec2(overflow, 0.0), path, FAINT);

        let list = Rect::from_min_size(room.min + vec2(0.0, 26.0), vec2(room.width(), ROW * ROWS as f32));
        let picked = self.list(ui, list);
        let field = Rect::from_min_size(list.left_bottom() + vec2(0.0, 12.0), vec2(room.width(), 40.0));
        if fields::text_field(ui, "file name", field, &mut self.name, true) {
            (self.problem, self.warned_of) = (None, None);
        }
        let hint = if self.saves { tr!("save-file-help") } else { tr!("open-file-help") };
        let (note, colour) = self.problem.as_deref().map_or((&*hint, FAINT), |problem| (problem, ALARM));
        paint::paragraph(
            &painter.with_clip_rect(room),
            field.center_bottom() + vec2(0.0, 8.0),
            room.width(),
            note,
            body(14.0),
            colour,
        );

        let verb = match (self.saves, &self.warned_of) {
            (false, _) => tr!("open"),
            (true, None) => tr!("save"),
            (true, Some(_)) => tr!("replace"),
        };
        match fields::confirm_or_cancel(ui, room, &verb) {
            Some(true) => self.confirm(),
            Some(false) => Some(Answer::Cancel),
            None => picked,
        }
    }

    fn list(&mut self, ui: &Ui, list: Rect) -> Option<Answer> {
        let painter = ui.painter().with_clip_rect(list);
        painter.rect_filled(list, 8.0, INK);
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::MouseWheel { unit: egui::MouseWheelUnit::Point, delta, .. } => {
                    self.first_row -= delta.y / ROW
                }
                Event::MouseWheel { delta, .. } => self.first_row -= 3.0 * delta.y,
                Event::Key { key: egui::Key::PageDown, pressed: true, .. } => self.first_row += ROWS as f32,
                Event::Key { key: egui::Key::PageUp, pressed: true, .. } => self.first_row -= ROWS as f32,
                _ => {}
            }
        }
        // Consumed, or they would also move the cursor in the text field.
        let [down, up] = [egui::Key::ArrowDown, egui::Key::ArrowUp]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(egui::Modifiers::NONE, key)));
        if down + up > 0 && !self.entries.is_empty() {
            let cursor = self
                .cursor
                .map_or(0, |cursor| (cursor + down).saturating_sub(up))
                .min(self.entries.len() - 1);
            (self.cursor, self.name, self.warned_of) =
                (Some(cursor), self.entries[cursor].0.display().to_string(), None);
            self.first_row = self.first_row.clamp((cursor + 1).saturating_sub(ROWS) as f32, cursor as f32);
        }
        self.first_row = self.first_row.clamp(0.0, self.entries.len().saturating_sub(ROWS) as f32);

        let mut clicked = None;
        for (row, (name, is_folder)) in
            self.entries.iter().skip(self.first_row as usize).take(ROWS).enumerate()
        {
            let place = Rect::from_min_size(list.min + vec2(0.0, ROW * row as f32), vec2(list.width(), ROW));
            let response = ui::sense(ui, place);
            if response.hovered() || self.cursor == Some(self.first_row as usize + row) {
                painter.rect_filled(place, 6.0, RAISED);
            }
            // Joining nothing ends a folder's name with the system's separator.
            let (label, colour) = if *is_folder { (name.join(""), BRASS) } else { (name.clone(), CREAM) };
            let (room, label) = (place.shrink2(vec2(12.0, 0.0)), label.to_string_lossy());
            paint::fitted_to(&painter, room, Align2::LEFT_CENTER, &label, body(16.0), colour);
            clicked = clicked.or(response.clicked().then(|| (name.clone(), *is_folder)));
        }
        if self.entries.len() > ROWS {
            let y = |row: f32| list.top() + list.height() * row / self.entries.len() as f32;
            let thumb = Rect::from_x_y_ranges(
                list.right() - 8.0..=list.right() - 3.0,
                y(self.first_row)..=y(self.first_row + ROWS as f32),
            );
            painter.rect_filled(thumb.expand2(vec2(0.0, 2.0)), 3.0, FAINT);
        }

        let (name, is_folder) = clicked?;
        if is_folder {
            self.enter(&self.folder.join(name));
        } else if self.saves {
            (self.name, self.warned_of) = (name.display().to_string(), None);
        } else {
            return Some(Answer::Open(self.folder.join(name)));
        }
        None
    }

    fn confirm(&mut self) -> Option<Answer> {
        // Explorer's "Copy as path" puts it in quotes.
        let name = self.name.trim().trim_matches('"');
        let mut path = match name.strip_prefix("~/").zip(std::env::home_dir()) {
            Some((rest, home)) => home.join(rest),
            None => self.folder.join(name),
        };
        if path.is_dir() {
            self.enter(&path);
            self.name.clear();
            return None;
        }
        if !self.is_wanted(&path) && (self.saves || !path.exists()) {
            path.as_mut_os_string().push(format!(".{}", self.extensions[0]));
        }
        if !self.saves {
            return Some(Answer::Open(path));
        }
        if path.exists() && self.warned_of.replace(path.clone()).as_ref() != Some(&path) {
            self.problem = Some(tr!("file-exists"));
            return None;
        }
        Some(Answer::Save(path))
    }
}

/// The roots of the drives, which on Windows have no common parent.
#[cfg(windows)]
fn drives() -> Vec<PathBuf> {
    // SAFETY: the call takes no arguments and only returns a bit mask.
    let mask = unsafe { windows_sys::Win32::Storage::FileSystem::GetLogicalDrives() };
    let present = ('A'..='Z').enumerate().filter(|(bit, _)| mask >> bit & 1 == 1);
    present.map(|(_, letter)| format!("{letter}:\\").into()).collect()
}

#[cfg(not(windows))]
fn drives() -> Vec<PathBuf> {
    Vec::new()
}
