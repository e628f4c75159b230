//! All that looks ahead during a game: the ghost, the hint and the oracle's move. None of it runs
//! on the frame's thread.

use std::sync::Arc;

use super::rules::ghost::{self, Ghost};
use super::rules::lookahead::{Advice, Lookahead};
use super::rules::{Aim, Hold, MudDrop, Phase, Position};
use super::table::Table;
use super::worker::{LookaheadWorker, Pending};
use crate::app::context::AppContext;
use crate::base::error::Result;
use crate::gpu::Gpu;
use crate::sand::Area;

pub(super) struct Foresight {
    pub ghost: Option<Ghost>,
    pub hint: Option<Advice>,
    /// The turn that all this is for.
    turn: usize,
    /// The board when its sand was last at rest, and the tick of the pour at which that was.
    at_rest: Option<(Arc<Position>, u32)>,
    /// The pour since then, and the pointer, that the latest ghost was asked for with.
    asked: Option<(Vec<Hold>, [u32; 2])>,
    coming_ghost: Option<Pending<Ghost>>,
    coming_hint: Option<Pending<Advice>>,
    coming_drop: Option<Pending<Vec<Area>>>,
    worker: LookaheadWorker,
}

impl Foresight {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            ghost: None,
            hint: None,
            turn: 0,
            at_rest: None,
            asked: None,
            coming_ghost: None,
            coming_hint: None,
            coming_drop: None,
            worker: LookaheadWorker::new(gpu),
        }
    }

    /// Forgets everything, as when a turn has ended or been taken back.
    pub fn clear(&mut self) {
        (self.ghost, self.hint, self.at_rest, self.asked) = (None, None, None, None);
        (self.coming_ghost, self.coming_hint, self.coming_drop) = (None, None, None);
    }

    pub fn is_busy(&self) -> bool {
        self.coming_ghost.is_some() || self.coming_hint.is_some()
    }

    /// Whether a hint has come, if one was asked for.
    pub fn hint_state(&self) -> Option<bool> {
        (self.hint.is_some() || self.coming_hint.is_some()).then_some(self.hint.is_some())
    }

    pub fn ask_for_hint(&mut self, table: &mut Table) -> Result<()> {
        self.coming_hint =
            Some(self.worker.ask(Position::of(&table.game, &mut table.sand)?, Lookahead::advise));
        Ok(())
    }

    /// Takes in the answers that have come, and asks whatever is due.
    pub fn update(&mut self, table: &mut Table, shows_ghost: bool, app: &mut AppContext) -> Result<()> {
        if std::mem::replace(&mut self.turn, table.game.turns) != table.game.turns {
            self.clear();
        }
        if !table.game.can_pour() {
            (self.hint, self.coming_hint) = (None, None);
        }
        if let Some(answer) = Pending::poll(&mut self.coming_hint) {
            self.hint = answer.inspect_err(|problem| app.report(problem)).ok();
        }
        self.update_oracle(table, app)?;
        if shows_ghost && matches!(table.game.phase, Phase::Aiming | Phase::Pouring) {
            return self.update_ghost(table, app);
        }
        (self.ghost, self.asked, self.coming_ghost) = (None, None, None);
        Ok(())
    }

    fn update_oracle(&mut self, Table { game, sand, .. }: &mut Table, app: &mut AppContext) -> Result<()> {
        if game.awaits_drop() && game.stage.bot.aim == Aim::Oracle && self.coming_drop.is_none() {
            self.coming_drop = Some(self.worker.ask(Position::of(game, sand)?, Lookahead::best_drop));
        }
        if let Some(answer) = Pending::poll(&mut self.coming_drop) {
            // An oracle that has lost its device goes by statistics, and the game goes on.
            let fallback = game.statistical_drop();
            let blocks = answer.inspect_err(|problem| app.report(problem));
            game.plan(blocks.map_or(fallback.clone(), |blocks| MudDrop { blocks, ..fallback }));
        }
        Ok(())
    }

    fn update_ghost(
        &mut self,
        Table { game, sand, pointer, .. }: &mut Table,
        app: &mut AppContext,
    ) -> Result<()> {
        let now = if game.phase == Phase::Aiming { 0 } else { game.event_ticks };
        if (game.phase == Phase::Aiming || game.is_resting)
            && self.at_rest.as_ref().is_none_or(|rest| rest.1 != now)
        {
            (self.at_rest, self.asked) = (Some((Arc::new(Position::of(game, sand)?), now)), None);
        }
        if let Some(answer) = Pending::poll(&mut self.coming_ghost) {
            self.ghost = answer.inspect_err(|problem| app.report(problem)).ok();
        }
        let Some((position, since)) = self.at_rest.clone().filter(|_| self.coming_ghost.is_none()) else {
            return Ok(());
        };
        let mut holds = game.holds_since(since);
        // Time with the button up adds no grains, so it needs no new ghost.
        holds.pop_if(|hold| hold.at.is_none());
        let question = (holds, pointer.place());
        if self.asked.as_ref() != Some(&question) && game.can_pour() {
            self.asked = Some(question.clone());
            self.coming_ghost =
                Some(Pending::spawn(move |_| ghost::forecast(&position, &question.0, question.1)));
        }
        Ok(())
    }
}
