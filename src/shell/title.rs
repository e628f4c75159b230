//! The title screen, with a game that plays itself beside the menu.

use egui::{Align2, Key, Painter, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2, vec2};

use crate::error::Result;
use crate::games::bingo::rules::board::SIDE;
use crate::games::bingo::rules::{Bot, RandomPlayer};
use crate::games::bingo::{BoardPlace, Table};
use crate::games::{self, Launch};
use crate::render::Graphics;
use crate::sand::random::Dice;
use crate::sand::{Field, Pixel};
use crate::screen::{Exhibit, Flow, Frame, Screen};
use crate::ui::theme::{BRASS, CREAM, FAINT, INK, OASIS, OASIS_LIGHT, body, display};
use crate::ui::{self, Menu, paint};

const RULES: [(&str, &str); 5] = [
    (
        "Pour",
        "Hold the mouse button or Space to pour 800 grains. Move as you pour, stop and start as you like.",
    ),
    (
        "Own cells",
        "Fill half of a cell and it is yours. Two bars show the race. An owned cell has a token: round for you, a diamond for Mud.",
    ),
    (
        "Make lines",
        "Five cells across, down or diagonally score 100, and 50 for each one more. They burst, and what falls in may score again.",
    ),
    (
        "Bait the bot",
        "It drops Mud on both sides of where you poured, as wide as you spread. Its lines count against you.",
    ),
    ("Win", "Get far enough ahead, or be in the lead when the board is full."),
];

#[derive(Clone, Copy)]
enum Choice {
    Game(&'static games::Entry),
    Rules,
    Quit,
}

pub(super) struct Title {
    launch: Launch,
    menu: Menu,
    shows_rules: bool,
    table: Table,
    player: RandomPlayer,
    shows_board: bool,
}

impl Title {
    pub fn new(graphics: &Graphics, launch: &Launch) -> Result<Self> {
        let (table, player) = new_exhibition(graphics)?;
        let launch = Launch { at_once: false, ..launch.clone() };
        Ok(Self { launch, menu: Menu::default(), shows_rules: false, table, player, shows_board: false })
    }

    fn main_menu(&mut self, frame: &Frame<'_>, centre: Pos2) -> Result<Flow> {
        let ui = frame.ui;
        logo(ui.painter(), centre - vec2(0.0, 150.0));
        let mut items: Vec<_> = games::ALL.iter().map(|game| (game.label, Choice::Game(game))).collect();
        items.extend([("How to play", Choice::Rules), ("Quit", Choice::Quit)]);
        let credit = centre + vec2(0.0, 322.0);
        paint::outlined(
            ui.painter(),
            credit,
            "Game design after SandBingo by yangchang-n",
            body(15.0),
            CREAM,
        );
        Ok(match self.menu.column(ui, centre + vec2(0.0, 22.0), &items) {
            Some(Choice::Game(game)) => Flow::Open((game.open)(frame.graphics, &self.launch)?),
            Some(Choice::Quit) => Flow::Quit,
            Some(Choice::Rules) => {
                self.shows_rules = true;
                ui.ctx().request_repaint();
                Flow::Stay
            }
            None => Flow::Stay,
        })
    }
}

fn new_exhibition(graphics: &Graphics) -> Result<(Table, RandomPlayer)> {
    let seed = Launch::default().next_seed();
    Ok((Table::new(graphics, Some(dunes(seed)?), Bot::EASY, seed)?, RandomPlayer { seed }))
}

/// A board in mid-game: layers that follow two hills, no steeper than sand can lie.
fn dunes(seed: u32) -> Result<Field> {
    let mut field = Field::new(SIDE, SIDE)?;
    let mut dice = Dice::new(seed);
    let hills = [(50 + dice.roll(60), 100 + dice.roll(25)), (190 + dice.roll(60), 70 + dice.roll(35))];
    for x in 0..SIDE {
        let height = hills
            .map(|(centre, top)| top.saturating_sub(x.abs_diff(centre) * 9 / 10))
            .into_iter()
            .fold(24, u32::max);
        for y in 0..height {
            field.set(x, y, [Pixel::Oasis, Pixel::Mud][((height - y + dice.roll(3)) / 13 % 2) as usize]);
        }
    }
    Ok(field)
}

/// The five letters of BINGO are five cells in a line.
fn logo(painter: &Painter, centre: Pos2) {
    paint::shadowed(painter, centre - vec2(0.0, 58.0), "SAND", display(138.0), BRASS);
    for (index, letter) in (-2..).zip("BINGO".chars()) {
        let cell = Rect::from_center_size(centre + vec2(index as f32 * 82.0, 56.0), Vec2::splat(76.0));
        painter.rect_filled(cell.translate(vec2(0.0, 6.0)), 12.0, INK.gamma_multiply(0.75));
        painter.rect(cell, 12.0, OASIS, Stroke::new(2.0, OASIS_LIGHT), StrokeKind::Inside);
        paint::speckle(painter, cell.shrink(5.0), OASIS_LIGHT);
        paint::centred(painter, cell.center(), letter, display(62.0), INK);
    }
    paint::shadowed(
        painter,
        centre + vec2(0.0, 134.0),
        "Pour five in a line. Mind the bot.",
        body(21.0),
        CREAM,
    );
}

/// Returns whether the reader is done.
fn rules_page(ui: &Ui, centre: Pos2) -> bool {
    let (painter, page) = (ui.painter(), Rect::from_center_size(centre, vec2(500.0, 626.0)));
    paint::panel(painter, page, 20.0);
    paint::centred(painter, page.center_top() + vec2(0.0, 44.0), "How to play", display(40.0), CREAM);
    let mut at = page.min + vec2(34.0, 84.0);
    for (heading, text) in RULES {
        at.y = painter.text(at, Align2::LEFT_TOP, heading, display(21.0), BRASS).bottom() + 2.0;
        let words = painter.layout(text.to_owned(), body(17.0), FAINT, page.width() - 68.0);
        let height = words.size().y;
        painter.galley(at, words, FAINT);
        at.y += height + 18.0;
    }
    let back = Menu::default().column(ui, page.center_bottom() - vec2(0.0, 76.0), &[("Back", ())]);
    back.is_some() || ui::pressed(ui, &[Key::Escape])
}

impl Screen for Title {
    fn update(&mut self, frame: &Frame<'_>) -> Result<Flow> {
        let ui = frame.ui;
        let screen = ui.ctx().content_rect();
        let wide = ui::is_wide(screen);
        self.shows_board = wide;
        if wide {
            if self.table.game.outcome().is_some() {
                (self.table, self.player) = new_exhibition(frame.graphics)?;
            }
            self.table.advance(frame.ticks, |game| self.player.input(game))?;
            self.table.place =
                BoardPlace::new(screen.center() + vec2(270.0, 0.0), 540.0, ui.pixels_per_point());
            self.table.paint(ui.painter());
            ui.ctx().request_repaint();
        }
        let centre = screen.center() - vec2(if wide { 310.0 } else { 0.0 }, 0.0);
        if !self.shows_rules {
            return self.main_menu(frame, centre);
        }
        if rules_page(ui, centre) {
            self.shows_rules = false;
            ui.ctx().request_repaint();
        }
        Ok(Flow::Stay)
    }

    fn exhibit(&mut self) -> Option<&mut dyn Exhibit> {
        self.shows_board.then_some(&mut self.table)
    }
}
