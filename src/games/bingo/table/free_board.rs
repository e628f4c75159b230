//! A board with no game on it, to draw on or to look at. Nothing here waits for the GPU.

use super::board_rect::BoardRect;
use super::glass::Glass;
use crate::app::screen::{CustomPass, Frame};
use crate::base::error::Result;
use crate::games::bingo::rules::{Board, STEPS_PER_TICK, SandCall, cpu_sand};
use crate::render::Graphics;
use crate::sand::{CpuSand, Engine, Field, FieldEdit, Sand};

pub(crate) struct FreeBoard {
    sand: CpuSand,
    glass: Glass,
    counts: Board,
}

impl FreeBoard {
    pub fn new(graphics: &Graphics, field: &Field) -> Result<Self> {
        let mut sand = cpu_sand();
        sand.load(field, &Board::regions(), 0)?;
        let mut board = Self { glass: Glass::new(graphics, &sand.snapshot())?, sand, counts: Board::blank() };
        board.count(false)?;
        Ok(board)
    }

    /// Goes on as it was, on another device.
    pub fn renew(&mut self, graphics: &Graphics) -> Result<()> {
        self.glass = Glass::new(graphics, &self.sand.snapshot())?;
        self.count(false)
    }

    pub fn load(&mut self, field: &Field) -> Result<()> {
        self.sand.load(field, &Board::regions(), 0)?;
        self.glass.sand.restore(&self.sand.snapshot())?;
        self.count(false)
    }

    /// It shows after the next [`Self::run`].
    pub fn edit(&mut self, edit: &FieldEdit<Sand>) {
        self.call(&SandCall::Edit(edit.clone()));
    }

    /// Lets the sand fall for `ticks`, twice as fast as in a game. Returns whether it is at rest.
    pub fn run(&mut self, ticks: u32) -> Result<bool> {
        self.call(&SandCall::Step(2 * STEPS_PER_TICK * ticks));
        let is_settled = self.sand.is_settled();
        self.count(!is_settled)?;
        Ok(is_settled)
    }

    pub fn field(&mut self) -> Result<Field> {
        self.sand.read_field()
    }

    /// For reading. A change that is made through it is not shown.
    pub fn engine(&mut self) -> &mut dyn Engine {
        &mut self.sand
    }

    pub fn counts(&self) -> &Board {
        &self.counts
    }

    pub fn show(&mut self, frame: &Frame<'_>, rect: BoardRect) {
        self.glass.show(frame, rect);
    }

    pub fn custom_pass(&mut self) -> Option<&mut dyn CustomPass> {
        Some(&mut self.glass)
    }

    fn call(&mut self, call: &SandCall) {
        call.run(&mut self.sand);
        call.run(&mut self.glass.sand);
    }

    fn count(&mut self, is_moving: bool) -> Result<()> {
        self.counts = Board::from_report(self.sand.wait()?);
        self.glass.pass.set_marks(&self.counts, is_moving, |_| 0.0);
        self.glass.sand.flush()
    }
}
