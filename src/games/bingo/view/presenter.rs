//! Shows a table in either view: the scene, the three places for UI, and what lies on the glass.

use std::time::Duration;

use egui::Rect;
use glam::{Vec3, vec3};

use super::{BoardRect, Button, Layout, colours, hud, markers, monitor, places, scene_items, text};
use crate::app::screen::Frame;
use crate::games::bingo::rules::{Game, Mode, Side, week};
use crate::games::bingo::table::Table;
use crate::render::{Camera, Graphics, Quality, RenderScene};
use crate::sky::{DAY_SECONDS, Sky, SunClock};
use crate::ui;
use crate::world::table::{self, Banner, Crt, Label};

const PLAYERS_EYE: Vec3 = vec3(0.0, 4.25, 11.0);
/// The camera behind the menus: from the side, so that the case shows its depth.
const ONLOOKERS_EYE: Vec3 = vec3(-4.6, 4.6, 12.5);
/// The banner hangs just in front of the glass, and behind the arm.
const BANNER_DISTANCE: f32 = PLAYERS_EYE.z - 0.1;
/// In Seven Days the sun goes this many times as fast as at time scale 1, to catch up with the turn.
const CATCHING_UP: f64 = 260.0;

pub(in crate::games::bingo) struct Presenter {
    /// The 3D scene of the latest frame, unless that was flat.
    pub scene: Option<RenderScene>,
    crt: Crt,
    banner: Banner,
    labels: [Label; 2],
    /// The sun of Seven Days.
    own_sun: Option<SunClock>,
    sky_moves: bool,
    /// Whoever watches a replay must not be told that it is their turn.
    is_replay: bool,
}

fn screen_fraction(part: Rect, frame: &Frame<'_>) -> Rect {
    let share = |at: egui::Pos2| (at.to_vec2() / frame.ui.ctx().content_rect().size()).to_pos2();
    Rect::from_min_max(share(part.min), share(part.max))
}

fn show_board(frame: &Frame<'_>, game: &Game, table: &mut Table, board: BoardRect, is_flat: bool) {
    table.glass.show(frame, board);
    table.glass.pass.is_see_through = !is_flat && frame.quality() != Quality::Low;
    table.effects.reduced_motion = frame.app.user_data.settings.reduced_motion;
    table.animator.arm.watching = places::on_board(table.pointer.x as f32, table.pointer.y as f32);
    table.mark_cells(game);
    markers::paint(frame.ui.painter(), game, table, is_flat);
    table.effects.paint(frame.ui.painter(), board, game, table.tick_fraction);
}

impl Presenter {
    pub fn new(graphics: &Graphics) -> Self {
        Self {
            scene: None,
            crt: Crt::new(graphics, places::CRT + Vec3::Y * 1.3, 17.0, monitor::SIZE),
            banner: Banner::new(graphics),
            labels: [(); 2].map(|()| Label::new(graphics)),
            own_sun: None,
            sky_moves: false,
            is_replay: false,
        }
    }

    pub fn for_replay(graphics: &Graphics) -> Self {
        Self { is_replay: true, ..Self::new(graphics) }
    }

    /// Draws a game being played or watched. Returns the index of the button that was clicked.
    pub fn show(
        &mut self,
        frame: &Frame<'_>,
        game: &Game,
        table: &mut Table,
        layout: &Layout,
        buttons: &[Button; 3],
    ) -> Option<usize> {
        show_board(frame, game, table, layout.board, layout.is_flat);
        let ui = frame.ui;
        let sun = self.sun(frame, game);
        hud::paint(ui.painter(), layout, game, &table.effects, sun.weekday(), self.is_replay);
        if layout.is_flat {
            self.sky_moves = false;
            let shown = buttons.iter().zip(layout.buttons).map(|(button, place)| {
                if layout.is_covered(place) {
                    return false;
                }
                let mut ui = ui::fields::child(ui, &button.label, place.expand(4.0));
                ui.set_opacity(if button.is_enabled { 1.0 } else { 0.5 });
                ui::button(&ui, place, &button.label) && button.is_enabled
            });
            return shown.collect::<Vec<_>>().iter().position(|&is_clicked| is_clicked);
        }
        let screen = ui.ctx().content_rect();
        let camera = places::camera(PLAYERS_EYE, screen, layout.board);
        let clicked = self.build_scene(frame, game, table, camera, sun, buttons);
        let board_rect = Rect::from_center_size(layout.board.to_screen(150.0, 176.0), Banner::SIZE);
        let plane = (camera, BANNER_DISTANCE, screen_fraction(board_rect, frame));
        let words = text::banner(game, self.is_replay).filter(|_| table.animator.is_current(game));
        let banner =
            words.and_then(|words| self.banner.sign(frame.graphics, words, table.animator.turn_age, plane));
        if let Some(scene) = &mut self.scene {
            scene.signs.extend(banner);
        }
        clicked
    }

    pub fn show_beside_menu(&mut self, frame: &Frame<'_>, game: &Game, table: &mut Table, board: BoardRect) {
        let is_flat = frame.app.user_data.settings.flat_view;
        show_board(frame, game, table, board, is_flat);
        self.sky_moves = false;
        if !is_flat {
            let camera = places::camera(ONLOOKERS_EYE, frame.ui.ctx().content_rect(), board);
            self.build_scene(frame, game, table, camera, frame.app.sun, &[]);
        }
    }

    fn sun(&mut self, frame: &Frame<'_>, game: &Game) -> SunClock {
        if game.stage.mode != Mode::SevenDays {
            return frame.app.sun;
        }
        let due = week::seconds(game.round, game.turn);
        let sun = self.own_sun.get_or_insert_with(|| SunClock::after(due));
        let gap = due - sun.seconds();
        let jumps = gap.abs() > DAY_SECONDS || frame.app.user_data.settings.reduced_motion;
        let reach = if jumps { f64::INFINITY } else { frame.seconds * CATCHING_UP.max(gap.abs() / 2.0) };
        sun.run_to(due.clamp(sun.seconds() - reach, sun.seconds() + reach), frame.seconds);
        *sun
    }

    fn build_scene(
        &mut self,
        frame: &Frame<'_>,
        game: &Game,
        table: &Table,
        camera: Camera,
        sun: SunClock,
        buttons: &[Button],
    ) -> Option<usize> {
        let graphics = frame.graphics;
        let settings = &frame.app.user_data.settings;
        self.sky_moves = settings.time_scale > 0 || self.own_sun.is_some();
        let mut clicked = None;
        self.crt.has_effects = settings.crt_effects;
        self.crt
            .show(graphics, frame.ui, camera, |ui| clicked = monitor::show(ui, game, sun.weekday(), buttons));

        let things = [scene_items::scenery(graphics, game, table), self.crt.body(graphics).into()].concat();
        let mut scene = table::scene(graphics, camera, Sky::at(&sun, &frame.app.presets), things);
        if !table.glass.pass.is_see_through {
            scene.hidden = screen_fraction(table.glass.rect.rect, frame);
        }
        scene.actors = scene_items::actors(graphics, game, table);
        scene.signs.push(self.crt.sign());
        for (side, label) in Side::BOTH.into_iter().zip(&mut self.labels) {
            let Some(words) = text::score_label(game, side, self.is_replay) else { continue };
            scene.signs.push(label.sign(graphics, (words, colours(side).1), places::label(side)));
        }
        self.scene = Some(scene);
        clicked
    }

    /// A table at rest needs frames only for its sky, and a software adapter is spared most of those.
    pub fn ask_for_frames(&self, frame: &Frame<'_>, is_at_rest: bool) {
        let context = frame.ui.ctx();
        if !is_at_rest || (frame.ticks == 0 && frame.seconds > 0.0 && !self.sky_moves) {
            context.request_repaint();
        } else if self.sky_moves {
            let is_slow = frame.quality() == Quality::Low;
            context.request_repaint_after(Duration::from_millis(if is_slow { 40 } else { 16 }));
        }
    }
}
