//! The table behind the menus: a game that plays itself, or the board of a stage to look at.

use std::sync::Arc;

use egui::{Color32, ColorImage, Pos2, Rect, TextureHandle, TextureOptions, pos2, vec2};

use super::rules::board::SIDE;
use super::rules::{Bot, Match, Playback, RandomPlayer, Stage};
use super::table::{BoardRect, Table};
use super::view::Presenter;
use crate::app::screen::{CustomPass, Frame};
use crate::base::error::Result;
use crate::base::random::Rng;
use crate::base::random::seed_or_new;
use crate::render::{Graphics, RenderScene};
use crate::sand::{Field, Pixel};
use crate::ui;

const MENU_WIDTH: f32 = 400.0;

pub(crate) struct Showcase {
    game_match: Match,
    table: Table,
    presenter: Presenter,
    /// Who plays the demo game, or `None` while a stage's board is previewed.
    player: Option<RandomPlayer>,
    /// What hangs over the glass in place of a board, with its name.
    picture: Option<(String, TextureHandle)>,
    is_shown: bool,
}

impl Showcase {
    pub fn new(graphics: &Graphics) -> Result<Self> {
        let (mut game_match, player) = demo_game()?;
        let table = Table::new(graphics, &mut game_match)?;
        Ok(Self {
            game_match,
            table,
            presenter: Presenter::new(graphics),
            player: Some(player),
            picture: None,
            is_shown: false,
        })
    }

    pub(super) fn preview(&mut self, stage: &Stage) -> Result<()> {
        self.picture = None;
        if self.player.take().is_some() || self.game_match.game().stage != *stage {
            self.game_match = Match::new(stage.clone(), 0)?;
        }
        Ok(())
    }

    /// Shows a picture in the case. `draw` is called only if `name` is not the one that is shown.
    pub(super) fn preview_picture(
        &mut self,
        context: &egui::Context,
        name: &str,
        draw: impl FnOnce() -> ColorImage,
    ) -> Result<()> {
        if self.picture.as_ref().is_none_or(|(shown, _)| shown != name) {
            self.preview(&Stage::against(Bot::EASY))?;
            self.picture =
                Some((name.to_owned(), context.load_texture(name, draw(), TextureOptions::LINEAR)));
        }
        Ok(())
    }

    /// Runs and draws one frame. Returns the room that is left for a menu.
    pub fn update(&mut self, frame: &mut Frame<'_>) -> Result<Rect> {
        let screen = frame.ui.ctx().content_rect();
        self.is_shown = ui::is_wide(screen);
        if !self.is_shown {
            return Ok(Rect::from_center_size(
                screen.center(),
                vec2(1.15 * MENU_WIDTH, screen.height() - 32.0),
            ));
        }
        frame.app.pass_time(frame.seconds);
        let settings = &frame.app.user_data.settings;
        let is_over =
            self.game_match.game().outcome().is_some() && self.table.is_at_rest(self.game_match.game());
        if self.player.is_some() && is_over {
            let (game_match, player) = demo_game()?;
            self.game_match = game_match;
            self.player = Some(player);
        }
        match self.player.filter(|_| !settings.reduced_motion) {
            Some(mut player) => self.table.advance(
                &mut self.game_match,
                frame.ticks,
                settings.animation_speed(),
                &mut player,
            )?,
            None => self.table.advance(&mut self.game_match, frame.ticks, 1.0, &mut Playback(&[]))?,
        }
        self.table.tick_fraction = frame.tick_fraction();
        self.table.make_sound(&mut Default::default());

        // The table, from the CRT to the arm, is a little over twice as wide as the board.
        let both = Rect::from_center_size(
            screen.center(),
            vec2(screen.width().min(1.95 * screen.height()), screen.height()),
        );
        let beside = both.with_min_x(both.left() + MENU_WIDTH + 40.0);
        let side = (beside.width() / 2.1).min(0.62 * screen.height());
        let board =
            BoardRect::new(beside.center() + vec2(0.0, 0.03 * side), side, frame.ui.pixels_per_point());
        let game = self.game_match.game();
        self.presenter.show_beside_menu(frame, game, &mut self.table, board);
        if let Some((_, picture)) = &self.picture {
            let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
            frame.ui.painter().image(picture.id(), board.rect, whole, Color32::WHITE);
        }
        self.presenter.ask_for_frames(frame, self.table.is_at_rest(game));
        Ok(both
            .with_min_x(both.left() + 28.0)
            .with_max_x(both.left() + 28.0 + MENU_WIDTH)
            .shrink2(vec2(0.0, 16.0)))
    }

    pub fn take_scene(&mut self) -> Option<RenderScene> {
        self.presenter.scene.take()
    }

    pub fn custom_pass(&mut self) -> Option<&mut dyn CustomPass> {
        self.is_shown.then_some(&mut self.table.glass)
    }
}

fn demo_game() -> Result<(Match, RandomPlayer)> {
    let seed = seed_or_new(None);
    let stage = Stage { board: Arc::new(dunes(seed)), ..Stage::against(Bot::EASY) };
    Ok((Match::new(stage, seed)?, RandomPlayer { seed }))
}

/// A board in mid-game: layers that follow two hills, no steeper than sand can lie.
fn dunes(seed: u32) -> Field {
    let mut field = Field::filled(SIDE, SIDE, Pixel::Empty);
    let mut rng = Rng::new(seed);
    let hills = [(50 + rng.roll(60), 100 + rng.roll(25)), (190 + rng.roll(60), 70 + rng.roll(35))];
    for x in 0..SIDE {
        let height = hills
            .map(|(centre, top)| top.saturating_sub(x.abs_diff(centre) * 9 / 10))
            .into_iter()
            .fold(24, u32::max);
        for y in 0..height {
            field.set(x, y, [Pixel::Oasis, Pixel::Mud][((height - y + rng.roll(3)) / 13 % 2) as usize]);
        }
    }
    field
}
