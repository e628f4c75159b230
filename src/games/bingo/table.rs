//! A game on the GPU together with the picture of its board.

use super::rules::board::SIDE;
use super::rules::{Bot, Game, Input, RandomPlayer, Tick};
use super::view::{BoardPass, BoardPlace, Effects, markers};
use crate::error::Result;
use crate::render::{FieldOnScreen, GlassCase, Graphics};
use crate::sand::{Engine, Field, GpuSand};
use crate::screen::Exhibit;

pub(crate) struct Table {
    pub game: Game,
    pub place: BoardPlace,
    /// The last input that the game took.
    pub(super) hand: Input,
    pub(super) effects: Effects,
    sand: GpuSand,
    pass: BoardPass,
}

impl Table {
    /// With no `start`, the board is empty.
    pub fn new(graphics: &Graphics, start: Option<Field>, bot: Bot, seed: u32) -> Result<Self> {
        let start = start.map_or_else(|| Field::new(SIDE, SIDE), Ok)?;
        let mut sand = graphics.new_sand(&start, seed)?;
        let game = Game::on_board(&start, bot, seed, &mut sand)?;
        // Counted now, so that the game's first tick need not hold.
        sand.finish()?;
        let pass = BoardPass::new(graphics);
        let place = BoardPlace::new(egui::Pos2::ZERO, SIDE as f32, 1.0);
        Ok(Self { game, place, hand: Input::default(), effects: Effects::default(), sand, pass })
    }

    /// Runs a frame's ticks, or as many as the reports allow.
    pub fn advance(&mut self, ticks: u32, mut input: impl FnMut(&Game) -> Input) -> Result<()> {
        for _ in 0..ticks {
            self.hand = input(&self.game);
            if self.game.tick(self.hand, &mut self.sand) == Tick::Held {
                break;
            }
            self.effects.tick(&self.game);
        }
        self.sand.flush()
    }

    /// Lets `player` play at full speed, until the game ends or `stop` says so.
    pub fn fast_forward(&mut self, player: RandomPlayer, mut stop: impl FnMut(&Game) -> bool) -> Result<()> {
        player.play(&mut self.game, &mut self.sand, |game| {
            self.effects.tick(game);
            stop(game)
        })?;
        self.hand = player.input(&self.game);
        self.sand.finish()
    }

    /// Paints what lies over the sand.
    pub fn paint(&self, painter: &egui::Painter) {
        markers::paint(painter, self.place, &self.game, self.hand, &self.effects);
        self.effects.paint(painter, self.place, &self.game);
    }
}

impl Exhibit for Table {
    fn glass_case(&self) -> GlassCase {
        self.place.case()
    }

    fn field(&self) -> FieldOnScreen<'_> {
        let glass = self.place.case().glass;
        FieldOnScreen {
            buffers: self.sand.buffers(),
            viewport: glass,
            origin: glass.left_bottom(),
            zoom: glass.width() / SIDE as f32,
        }
    }

    fn prepare(&mut self, graphics: &Graphics, encoder: &mut wgpu::CommandEncoder, screen: [u32; 2]) {
        self.pass.shade(graphics, encoder, self.sand.buffers());
        self.pass.lay_out(&graphics.gpu, screen, self.place, &self.game, &self.effects);
    }

    fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.pass.draw(pass);
    }
}
