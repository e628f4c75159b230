//! Tells scenes a line at a time, beside the table.

use std::sync::Arc;

use egui::{Galley, Key, Painter, Rect, Ui, pos2, vec2};

use super::portraits;
use super::scenes::{SCENES, Scene, Speaker};
use crate::app::context::AppContext;
use crate::app::screen::{CustomPass, Frame, Screen, Transition};
use crate::base::error::{Error, Result};
use crate::games::bingo::rules::Stage;
use crate::games::bingo::showcase::Showcase;
use crate::games::bingo::{LobbyPage, Route};
use crate::render::{Graphics, RenderScene};
use crate::ui::i18n::tr;
use crate::ui::theme::{BRASS, CREAM, INK, body, display};
use crate::ui::{self, Menu, Row, paint};
use crate::world::table::Crt;

const MARGIN: f32 = 18.0;
const HEADING: f32 = 58.0;
const PADDING: f32 = 9.0;
const GAP: f32 = 8.0;

#[derive(Clone, Copy)]
enum StoryAction {
    Next,
    Skip,
}

pub(in crate::games::bingo) struct StoryScreen {
    /// The first is being told.
    scenes: Vec<&'static Scene>,
    /// How many of its lines are shown.
    lines: usize,
    stage: Stage,
    next: Route,
    menu: Menu,
    showcase: Showcase,
}

impl StoryScreen {
    /// The scenes that have been reached and not yet told, if there are any and the player wants them.
    pub fn of_due_scenes(graphics: &Graphics, app: &AppContext, next: &Route) -> Result<Option<Self>> {
        let progress = &app.user_data.progress;
        let is_due = |scene: &&Scene| scene.is_reached(progress) && !progress.scenes_seen.contains(scene.id);
        let scenes: Vec<_> = SCENES.iter().filter(is_due).collect();
        let is_wanted = app.user_data.settings.story && !scenes.is_empty();
        is_wanted.then(|| Self::new(graphics, scenes, next.clone())).transpose()
    }

    pub fn retelling(graphics: &Graphics, id: &str) -> Result<Self> {
        let scene = SCENES.iter().find(|scene| scene.id == id);
        let scene = scene.ok_or_else(|| Error::new(format!("the story has no scene called '{id}'")))?;
        Self::new(graphics, vec![scene], Route::Lobby(LobbyPage::Story, id.to_owned()))
    }

    fn new(graphics: &Graphics, scenes: Vec<&'static Scene>, next: Route) -> Result<Self> {
        let stage = scenes[0].stage()?;
        Ok(Self { scenes, lines: 1, stage, next, menu: Menu::default(), showcase: Showcase::new(graphics)? })
    }

    fn show(&mut self, ui: &Ui, area: Rect) -> Option<StoryAction> {
        let painter = ui.painter();
        let scene = self.scenes[0];
        let (speeches, height) = lay_out(painter, scene, area.width());
        // It has room for the whole scene from the start, so that the buttons stay under the pointer.
        let panel = Rect::from_center_size(area.center(), vec2(area.width(), height.min(area.height())));
        let inner = panel.shrink(MARGIN);
        paint::panel(painter, panel, 20.0);
        let heading = inner.with_min_y(panel.top()).with_max_y(panel.top() + HEADING);
        paint::fitted(painter, heading, &scene.title(), display(32.0), CREAM);
        let mut top = heading.bottom();
        for (&speaker, words) in scene.speakers.iter().zip(speeches).take(self.lines) {
            let row = inner.with_min_y(top).with_max_y(top + row_height(&words));
            paint_speech(painter, row, speaker, words);
            top = row.bottom() + GAP;
        }
        let rows =
            [Row::new(tr!("story-next"), StoryAction::Next), Row::new(tr!("story-skip"), StoryAction::Skip)];
        let chosen = self.menu.show(ui, inner.with_min_y(inner.bottom() - Menu::height(2)), &rows);
        chosen.map(|(action, _)| action).or(ui::pressed(ui, &[Key::Escape]).then_some(StoryAction::Skip))
    }

    fn follow(&mut self, action: StoryAction, app: &mut AppContext) -> Result<Transition> {
        let finished = match action {
            StoryAction::Next if self.lines < self.scenes[0].speakers.len() => {
                self.lines += 1;
                return Ok(Transition::Stay);
            }
            StoryAction::Next => 1,
            StoryAction::Skip => self.scenes.len(),
        };
        let seen = self.scenes[..finished].iter().map(|scene| scene.id.to_owned());
        app.user_data.progress.scenes_seen.extend(seen);
        app.save();
        if finished == self.scenes.len() {
            return Ok(self.next.clone().open());
        }
        self.scenes.remove(0);
        self.lines = 1;
        self.stage = self.scenes[0].stage()?;
        Ok(Transition::Stay)
    }
}

/// The lines of `scene` for a panel of this width, and the panel's height.
fn lay_out(painter: &Painter, scene: &Scene, width: f32) -> (Vec<Arc<Galley>>, f32) {
    let room = width - 2.0 * (MARGIN + PADDING) - portraits::SIDE - GAP;
    let set = |(index, &speaker)| {
        let colour = if speaker == Speaker::Crt { Crt::PHOSPHOR } else { BRASS };
        painter.layout(scene.line(index), body(16.0), colour, room)
    };
    let speeches: Vec<_> = scene.speakers.iter().enumerate().map(set).collect();
    let height: f32 = speeches.iter().map(|words| row_height(words) + GAP).sum();
    (speeches, HEADING + height + GAP + Menu::height(2) + MARGIN)
}

fn row_height(words: &Galley) -> f32 {
    (words.size().y + 2.0 * PADDING).max(portraits::SIDE)
}

/// Each speaks from the side of the table on which it stands.
fn paint_speech(painter: &Painter, row: Rect, speaker: Speaker, words: Arc<Galley>) {
    let size = words.size() + vec2(2.0, 2.0) * PADDING;
    let beside = portraits::SIDE + GAP;
    let (face_x, left, fill) = match speaker {
        Speaker::Crt => (row.left() + portraits::SIDE / 2.0, row.left() + beside, Crt::DARK),
        Speaker::Arm => (row.right() - portraits::SIDE / 2.0, row.right() - beside - size.x, INK),
    };
    portraits::paint(painter, pos2(face_x, row.center().y), speaker);
    let bubble = Rect::from_min_size(pos2(left, row.center().y - size.y / 2.0), size);
    painter.rect_filled(bubble, 10.0, fill);
    painter.galley(bubble.shrink(PADDING).min, words, CREAM);
}

impl Screen for StoryScreen {
    fn update(&mut self, frame: &mut Frame<'_>) -> Result<Transition> {
        self.showcase.preview(&self.stage)?;
        let area = self.showcase.update(frame)?;
        self.show(frame.ui, area).map_or(Ok(Transition::Stay), |action| self.follow(action, frame.app))
    }

    fn renew(&mut self, graphics: &Graphics, _: &mut AppContext) -> Result<()> {
        self.showcase = Showcase::new(graphics)?;
        Ok(())
    }

    fn take_scene(&mut self) -> Option<RenderScene> {
        self.showcase.take_scene()
    }

    fn custom_pass(&mut self) -> Option<&mut dyn CustomPass> {
        self.showcase.custom_pass()
    }
}

#[test]
fn every_scene_has_its_board_and_all_its_lines_and_fits_the_window_in_both_languages() {
    use crate::ui::i18n::{self, Language};
    let mut output = ui::theme::new_context().run_ui(Default::default(), |ui| {
        for language in [Language::English, Language::Korean] {
            language.choose();
            for scene in SCENES {
                assert!(lay_out(ui.painter(), scene, 400.0).1 <= ui::WIDE.y - 32.0, "{}", scene.id);
                let one_more = format!("story-{}-{}", scene.id, scene.speakers.len() + 1);
                assert_eq!(i18n::find(&one_more, None), None);
                assert!(scene.stage().is_ok() && !scene.title().is_empty());
            }
        }
    });
    output.textures_delta.clear();
}
