//! Asks for a file to open or to save.

use std::path::{Path, PathBuf};

use egui::{Align2, Event, Rect, Ui, vec2};

use crate::base::store::has_extension;
use crate::platform::storage::files;
use crate::platform::{IS_BROWSER, page};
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

struct Entry {
    name: PathBuf,
    kind: EntryKind,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum EntryKind {
    /// Opens the browser's own picker, the only way to a page's user's files.
    Picker,
    Folder,
    File,
}

pub(crate) struct FileDialog {
    saves: bool,
    heading: String,
    /// The extensions that are listed, or none for files of every kind. A name without one gets the first.
    extensions: Vec<&'static str>,
    folder: PathBuf,
    /// What is in `folder`. Folders come first.
    entries: Vec<Entry>,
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
        let dialog = Self::new(folder, extensions, false);
        if dialog.entries.iter().all(|entry| entry.kind == EntryKind::Picker) {
            page::pick_file(extensions);
        }
        dialog
    }

    fn new(folder: &Path, extensions: &[&'static str], saves: bool) -> Self {
        // One extension stands for each kind of file.
        let kinds: Vec<_> =
            extensions.iter().copied().filter(|kind| !["jpeg", "jfif", "jpe"].contains(kind)).collect();
        let mut dialog = Self {
            saves,
            heading: tr!("open-file", kind = kinds.join(" / ").to_uppercase()),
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
            .find(|name| !files::exists(&folder.join(name)));
        let heading = tr!("save-file", kind = extension.to_uppercase());
        Self { heading, name: free.unwrap_or_default(), ..Self::new(folder, &[extension], true) }
    }

    fn is_wanted(&self, file: &Path) -> bool {
        self.extensions.is_empty() || self.extensions.iter().any(|extension| has_extension(file, extension))
    }

    fn enter(&mut self, folder: &Path) {
        // The parent of a bare file name is the empty path, which means the current folder.
        self.folder = files::canonical(&files::current_folder().join(folder));
        let listing = files::list(&self.folder);
        self.problem = listing.as_ref().err().map(|cause| tr!("cannot-list", cause = cause.to_string()));
        let visible = |path: PathBuf| {
            let name = path.file_name().filter(|name| !name.to_string_lossy().starts_with('.'))?;
            let kind = if files::is_folder(&path) { EntryKind::Folder } else { EntryKind::File };
            Some(Entry { name: name.into(), kind })
        };
        let mut listing: Vec<_> = listing.into_iter().flatten().filter_map(visible).collect();
        listing.retain(|entry| entry.kind == EntryKind::Folder || self.is_wanted(&entry.name));
        listing.sort_by_cached_key(|entry| (entry.kind, entry.name.to_string_lossy().to_lowercase()));
        let ways_out = match self.folder.parent() {
            _ if IS_BROWSER => Vec::from_iter((!self.saves).then(|| tr!("pick-file").into())),
            Some(_) => vec!["..".into()],
            None => files::drives().into_iter().filter(|drive| *drive != self.folder).collect(),
        };
        let kind = if IS_BROWSER { EntryKind::Picker } else { EntryKind::Folder };
        self.entries = ways_out.into_iter().map(|name| Entry { name, kind }).chain(listing).collect();
        self.first_row = 0.0;
        self.cursor = None;
    }

    pub fn show(&mut self, ui: &Ui, behind: Rect) -> Option<Answer> {
        if let Some(path) = page::take_picked_file().filter(|_| !self.saves) {
            return Some(Answer::Open(path));
        }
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
            self.problem = None;
            self.warned_of = None;
        }
        let hint = match (self.saves, IS_BROWSER) {
            (true, false) => tr!("save-file-help"),
            (false, false) => tr!("open-file-help"),
            (true, true) => tr!("download-file-help"),
            (false, true) => tr!("pick-file-help"),
        };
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
        self.first_row += ui::scroll::swiped_rows(ui, list, ROW) as f32;
        // Consumed, or they would also move the cursor in the text field.
        let [down, up] = [egui::Key::ArrowDown, egui::Key::ArrowUp]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(egui::Modifiers::NONE, key)));
        if down + up > 0 && !self.entries.is_empty() {
            let cursor = self
                .cursor
                .map_or(0, |cursor| (cursor + down).saturating_sub(up))
                .min(self.entries.len() - 1);
            self.cursor = Some(cursor);
            self.name = self.entries[cursor].name.display().to_string();
            self.warned_of = None;
            self.first_row = self.first_row.clamp((cursor + 1).saturating_sub(ROWS) as f32, cursor as f32);
        }
        self.first_row = self.first_row.clamp(0.0, self.entries.len().saturating_sub(ROWS) as f32);

        let mut clicked = None;
        for (row, Entry { name, kind }) in
            self.entries.iter().skip(self.first_row as usize).take(ROWS).enumerate()
        {
            let place = Rect::from_min_size(list.min + vec2(0.0, ROW * row as f32), vec2(list.width(), ROW));
            let response = ui::sense(ui, place);
            if response.hovered() || self.cursor == Some(self.first_row as usize + row) {
                painter.rect_filled(place, 6.0, RAISED);
            }
            // Joining nothing ends a folder's name with the system's separator.
            let (label, colour) = match kind {
                EntryKind::Picker => (name.clone(), BRASS),
                EntryKind::Folder => (name.join(""), BRASS),
                EntryKind::File => (name.clone(), CREAM),
            };
            let (room, label) = (place.shrink2(vec2(12.0, 0.0)), label.to_string_lossy());
            paint::fitted_to(&painter, room, Align2::LEFT_CENTER, &label, body(16.0), colour);
            clicked = clicked.or(response.clicked().then(|| (name.clone(), *kind)));
        }
        if self.entries.len() > ROWS {
            let y = |row: f32| list.top() + list.height() * row / self.entries.len() as f32;
            let thumb = Rect::from_x_y_ranges(
                list.right() - 8.0..=list.right() - 3.0,
                y(self.first_row)..=y(self.first_row + ROWS as f32),
            );
            painter.rect_filled(thumb.expand2(vec2(0.0, 2.0)), 3.0, FAINT);
        }

        let (name, kind) = clicked?;
        if kind == EntryKind::Picker {
            page::pick_file(&self.extensions);
        } else if kind == EntryKind::Folder {
            self.enter(&self.folder.join(name));
        } else if self.saves {
            self.name = name.display().to_string();
            self.warned_of = None;
        } else {
            return Some(Answer::Open(self.folder.join(name)));
        }
        None
    }

    fn confirm(&mut self) -> Option<Answer> {
        // Explorer's "Copy as path" puts it in quotes.
        let name = self.name.trim().trim_matches('"');
        if IS_BROWSER && !self.saves && (name.is_empty() || name == tr!("pick-file")) {
            page::pick_file(&self.extensions);
            return None;
        }
        let mut path = match name.strip_prefix("~/").zip(files::home_folder()) {
            Some((rest, home)) => home.join(rest),
            None => self.folder.join(name),
        };
        if files::is_folder(&path) {
            self.enter(&path);
            self.name.clear();
            return None;
        }
        if !self.is_wanted(&path) && (self.saves || !files::exists(&path)) {
            path.as_mut_os_string().push(format!(".{}", self.extensions[0]));
        }
        if !self.saves {
            return Some(Answer::Open(path));
        }
        if files::exists(&path) && self.warned_of.replace(path.clone()).as_ref() != Some(&path) {
            self.problem = Some(tr!("file-exists"));
            return None;
        }
        Some(Answer::Save(path))
    }
}

#[test]
fn the_folder_of_a_bare_file_name_is_the_current_one() {
    let dialog = FileDialog::to_open(Path::new("b.png").parent().unwrap(), "toml");
    assert_eq!(dialog.problem, None);
    assert!(dialog.folder.is_absolute());
    assert!(dialog.entries.iter().any(|entry| entry.name == Path::new("Cargo.toml")));
}
