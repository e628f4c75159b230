//! Puts a frame together: the scene, the CRT, the labels, the banner and a line of help.

use std::f32::consts::FRAC_PI_2;
use std::time::Duration;

use cozy_chess::{Color, File, Rank};
use egui::{Color32, Rect, pos2, vec2};
use glam::{Mat4, Quat, Vec3, vec3};

use super::monitor::Monitor;
use super::{ViewState, scene_items};
use crate::app::screen::Frame;
use crate::games::chess::geometry::{self, BOARD, BORDER, SLOT, SQUARE};
use crate::games::chess::layout::{CameraMode, Layout, MONITOR_SIZE};
use crate::games::chess::menus::MenuAction;
use crate::games::chess::rules::{Ending, Refusal, material};
use crate::games::chess::session::Session;
use crate::render::{Graphics, Panel, Quality, RenderScene, WorldPanel};
use crate::sky::Sky;
use crate::ui::i18n::tr;
use crate::ui::paint;
use crate::ui::theme::{self, ALARM, BRASS, CREAM, MUD_LIGHT, OASIS_LIGHT, body};
use crate::world::table::{self, Banner, Crt, Label};

/// The banner's distance from the camera. The arm never comes this near.
const BANNER_DISTANCE: f32 = 6.0;
/// Points per world unit for the coordinates on the board's frame.
const COORDINATE_SCALE: f32 = 80.0;

pub(crate) struct Presenter {
    /// The latest frame's scene.
    pub scene: Option<RenderScene>,
    crt: Crt,
    monitor: Monitor,
    banner: Banner,
    labels: [Label; 2],
    /// The file letters and the rank numbers, and the side whose view they were drawn for.
    coordinates: ([Panel; 2], Option<Color>),
}

impl Presenter {
    pub fn new(graphics: &Graphics) -> Self {
        let strip = |size: egui::Vec2| {
            Panel::new(graphics, theme::new_context(), (size * COORDINATE_SCALE).round(), 2.0)
        };
        Self {
            scene: None,
            crt: Crt::placed(graphics, geometry::crt(), MONITOR_SIZE),
            monitor: Monitor::default(),
            banner: Banner::new(graphics),
            labels: [(); 2].map(|()| Label::new(graphics)),
            coordinates: ([vec2(8.0 * SQUARE, BORDER), vec2(BORDER, 8.0 * SQUARE)].map(strip), None),
        }
    }

    /// Builds the frame's scene and paints its overlay. Returns the CRT button that was clicked.
    pub fn show(&mut self, frame: &Frame<'_>, layout: &Layout, state: &ViewState<'_>) -> Option<MenuAction> {
        let (graphics, ui, settings, session) =
            (frame.graphics, frame.ui, &frame.app.user_data.settings, state.session);
        let mut clicked = None;
        match layout.flat_monitor {
            Some(transform) if state.is_playing || !transform.intersects(layout.middle_menu) => {
                ui.painter().rect(transform, 14.0, Crt::DARK, (3.0, Crt::DIM), egui::StrokeKind::Outside);
                clicked = self.monitor.show(ui, transform.min, state);
            }
            Some(_) => {}
            None => {
                self.crt.has_effects = settings.crt_effects;
                self.crt.show(graphics, ui, layout.camera, |ui| {
                    clicked = self.monitor.show(ui, pos2(0.0, 0.0), state)
                });
            }
        }

        let sky = Sky::at(&frame.app.sun, &frame.app.presets);
        let mut things = scene_items::scenery(graphics, session);
        if layout.mode != CameraMode::Overhead {
            things.push(scene_items::crt_stand(graphics));
            things.extend(self.crt.body(graphics));
        }
        let mut scene = table::scene(graphics, layout.camera, sky, things);
        scene.lamp.at = BOARD + vec3(-0.5, 5.0, 3.5);
        scene.lamp.colour = vec3(1.2, 0.92, 0.66) * (0.4 + 0.9 * sky.darkness());
        scene.actors =
            scene_items::actors(graphics, state, layout.mode, settings.animation_speed().is_infinite());
        scene.signs = self.signs(graphics, session, layout.mode);
        scene.signs.extend(layout.flat_monitor.is_none().then(|| self.crt.sign()));
        if let Some(words) = banner(session).filter(|_| state.is_playing) {
            let transform = Rect::from_center_size(layout.banner, Banner::SIZE);
            let [low, high] =
                [transform.min, transform.max].map(|at| (at.to_vec2() / layout.screen.size()).to_pos2());
            let plane = (layout.camera, BANNER_DISTANCE, Rect::from_min_max(low, high));
            scene.signs.extend(self.banner.sign(graphics, words, session.animator.turn_age, plane));
        }
        if let Some((text, colour)) = help(state).filter(|_| state.is_playing) {
            paint::pill(ui.painter(), layout.help, layout.screen.width() - 80.0, &text, body(17.0), colour);
        }
        self.scene = Some(scene);
        Self::request_frames(frame, state);
        clicked
    }

    fn signs(
        &mut self,
        graphics: &Graphics,
        session @ Session { animator, .. }: &Session,
        mode: CameraMode,
    ) -> Vec<WorldPanel> {
        let game = session.game();
        let (strips, written_for) = &mut self.coordinates;
        if written_for.replace(animator.near) != Some(animator.near) {
            let names = [File::ALL.map(char::from), Rank::ALL.map(|rank| char::from(rank.flip()))];
            for (axis, (strip, mut names)) in strips.iter_mut().zip(names).enumerate() {
                if animator.near == Color::Black {
                    names.reverse();
                }
                strip.show(graphics, wgpu::Color::TRANSPARENT, Vec::new(), |ui| {
                    for (index, name) in names.into_iter().enumerate() {
                        let mut at = ui.ctx().content_rect().center() - vec2(0.0, 1.0);
                        at[axis] += (index as f32 - 3.5) * SQUARE * COORDINATE_SCALE;
                        paint::centred(ui.painter(), at, name, body(21.0), BRASS);
                    }
                });
            }
        }
        let out = 4.0 * SQUARE + BORDER / 2.0;
        let poses = [
            (vec3(8.0 * SQUARE, BORDER, 1.0), Vec3::Z * out),
            (vec3(BORDER, 8.0 * SQUARE, 1.0), Vec3::X * -out),
        ];
        let lie = |(strip, (size, at)): (&Panel, (Vec3, Vec3))| {
            strip.sign(Mat4::from_scale_rotation_translation(
                size,
                Quat::from_rotation_x(-FRAC_PI_2),
                BOARD + at,
            ))
        };
        let mut signs: Vec<WorldPanel> = strips.iter().zip(poses).map(lie).collect();

        let takers = [(game.player, tr!("you"), OASIS_LIGHT), (!game.player, tr!("chess-arm"), MUD_LIGHT)];
        for (label, (side, name, colour)) in self.labels.iter_mut().zip(takers) {
            let lead = (material(game.board(), side) - material(game.board(), !side) + 49) / 100;
            let text = if lead > 0 { format!("{name}  +{lead}") } else { name };
            let base = geometry::graveyard(side != game.player) + vec3(2.0 * SLOT, 0.0, 4.2 * SLOT);
            let mut sign = label.sign(graphics, (text, colour), base);
            if mode == CameraMode::Overhead {
                let (size, _, centre) = sign.transform.to_scale_rotation_translation();
                sign.transform =
                    Mat4::from_scale_rotation_translation(size, Quat::from_rotation_x(-FRAC_PI_2), centre);
            }
            signs.push(sign);
        }
        signs
    }

    /// Asks for the next frame. A table at rest needs frames only for the sky and the computer's
    /// move.
    fn request_frames(frame: &Frame<'_>, &ViewState { session, is_playing, .. }: &ViewState<'_>) {
        let (context, animator, is_slow) =
            (frame.ui.ctx(), &session.animator, frame.quality() == Quality::Low);
        // An unfocused window does not animate the sky, since a game may be left open for hours.
        let is_sky_watched =
            frame.app.user_data.settings.time_scale > 0 && context.input(|input| input.focused);
        let is_moving = !animator.is_idle() || animator.arm.speed > 0.0 || animator.turn_age <= Banner::TICKS;
        if is_playing && is_moving {
            context.request_repaint();
        } else if is_playing && (session.is_thinking() || is_sky_watched) {
            context.request_repaint_after(Duration::from_millis(if is_slow { 60 } else { 25 }));
        }
    }
}

fn banner(session @ Session { animator, .. }: &Session) -> Option<(String, Color32)> {
    let game = session.game();
    let words = match game.ending() {
        Some(Ending::Checkmate) => (tr!("chess-checkmate"), BRASS),
        Some(Ending::Stalemate) => (tr!("chess-stalemate"), CREAM),
        Some(Ending::Resignation) => (tr!("chess-resigned"), CREAM),
        Some(_) => (tr!("draw"), CREAM),
        None if game.mover() != Some(game.player) => return None,
        None if !game.board().checkers().is_empty() => (tr!("chess-check"), ALARM),
        None => (tr!("your-turn"), OASIS_LIGHT),
    };
    animator.is_idle().then_some(words)
}

fn help(&ViewState { session, controls, refusal, .. }: &ViewState<'_>) -> Option<(String, Color32)> {
    let game = session.game();
    let is_stuck = controls.selected.is_some() && controls.moves(game).is_empty();
    Some(match refusal {
        Some(Refusal::NotYourTurn) => (tr!("chess-refused-wait"), ALARM),
        Some(Refusal::GameOver | Refusal::Illegal | Refusal::NoRemovalsLeft) => (tr!("chess-refused"), ALARM),
        Some(Refusal::NotTheComputers) => (tr!("chess-refused-not-its"), ALARM),
        Some(Refusal::King) => (tr!("chess-refused-king"), ALARM),
        Some(Refusal::ExposesKing) => (tr!("chess-refused-exposes"), ALARM),
        Some(Refusal::Unplayable) => (tr!("chess-refused-unplayable"), ALARM),
        None if controls.is_removing => (tr!("chess-help-remove"), CREAM),
        None if is_stuck && !game.board().checkers().is_empty() => (tr!("chess-help-check"), ALARM),
        None if is_stuck => (tr!("chess-help-stuck"), CREAM),
        None if session.is_players_move() && !game.can_take_back() => (tr!("chess-help-first"), CREAM),
        None => return None,
    })
}
