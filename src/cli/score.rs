//! `sand-bingo score`

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::engines::EngineChoice;
use super::{Common, load};
use crate::base::error::{Error, Result};
use crate::games::bingo::rules::board::{CELLS, SIDE};
use crate::games::bingo::rules::{Board, Cell, Line, Side, score};
use crate::sand::Source;

#[derive(Args)]
pub(super) struct Score {
    /// A PNG of 300 x 300 pixels
    board: PathBuf,
    #[arg(long, value_enum, ignore_case = true, default_value_t = EngineChoice::Auto)]
    engine: EngineChoice,
}

impl Score {
    pub fn run(self, common: &Common) -> Result<()> {
        let field = load(&Source::File(self.board.clone()), 0)?;
        if (field.width(), field.height()) != (SIDE, SIDE) {
            return Err(Error::new(format!(
                "{} is {} x {} pixels, and a board must be {SIDE} x {SIDE}",
                self.board.display(),
                field.width(),
                field.height()
            )));
        }
        let mut engine = self.engine.open(common, &field, 0)?;
        engine.sand.load(&field, &Board::regions(), 0)?;
        let board = Board::from_report(engine.sand.wait()?);
        engine.check()?;

        let lines = score::lines(&board);
        let cells = board.owners_as_text();
        let [oasis, mud] = [Side::Oasis, Side::Mud].map(|side| score::points(&lines, side));
        let mut text = cells.clone();
        text.extend(lines.iter().map(|line| {
            let [from, to] = line.ends().map(place);
            format!(
                "{} line of {} from {from:?} to {to:?}: {} points",
                owner(line),
                line.cells.len(),
                line.points()
            )
        }));
        text.push(format!("Oasis {oasis}, Mud {mud}"));
        let lines = lines.iter().map(|line| {
            let cells: Vec<_> = line.cells.iter().copied().map(place).collect();
            json!({ "owner": owner(line), "points": line.points(), "cells": cells })
        });
        let json = json!({
            "oasis": oasis, "mud": mud, "cells": cells, "lines": lines.collect::<Vec<_>>(),
            "engine": engine.name(), "adapter": engine.adapter(),
        });
        common.print(json, text.join("\n"))
    }
}

/// Column and row from the top left, as in the printed cells.
fn place(cell: Cell) -> [u32; 2] {
    [cell.column, CELLS - 1 - cell.row]
}

fn owner(line: &Line) -> &'static str {
    match line.owner {
        Side::Oasis => "oasis",
        Side::Mud => "mud",
    }
}
