//! All that looks ahead during a game: the ghost, the hint and the oracle's move. It runs beside the frames.

use std::sync::Arc;

use super::rules::ghost::{self, Ghost};
use super::rules::lookahead::{Advice, Lookahead};
use super::rules::{Aim, Game, Hold, Match, MudDrop, Phase, Position};
use crate::app::context::AppContext;
use crate::base::error::Result;
use crate::gpu::Gpu;
use crate::platform::tasks::{Task, Worker};
use crate::sand::{Area, CpuSand, Field, GpuSand, Kernels};

/// The look-ahead on whichever engine is faster here.
pub(super) struct FastestLookahead {
    lookahead: Lookahead,
    /// A device of its own, so that no frame queues behind its work.
    gpu: Option<Gpu>,
}

impl FastestLookahead {
    pub fn open(beside: &Gpu) -> Result<Self> {
        let field = Field::new(1, 1)?;
        if beside.is_faster_than_cpu() != Some(true) {
            return Ok(Self { lookahead: Lookahead::new(Box::new(CpuSand::new(&field, 0))), gpu: None });
        }
        let gpu = beside.open_another()?;
        let sand = GpuSand::start(&Kernels::new(gpu.context.clone()), &field, 0)?;
        Ok(Self { lookahead: Lookahead::new(Box::new(sand)), gpu: Some(gpu) })
    }

    pub fn answer<Answer>(&mut self, question: Question<Answer>, position: &Position) -> Result<Answer> {
        let answer = question(&mut self.lookahead, position);
        self.gpu.as_ref().map_or(Ok(()), Gpu::check).and(answer)
    }
}

type Question<Answer> = fn(&mut Lookahead, &Position) -> Result<Answer>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum HintState {
    NotAsked,
    Coming,
    Given,
}

/// The board when its sand was last at rest.
struct Rest {
    position: Arc<Position>,
    /// The tick of the pour at which that was.
    tick: u32,
}

/// What a ghost depends on, besides the board at rest.
#[derive(Clone, PartialEq)]
struct GhostQuestion {
    poured_since: Vec<Hold>,
    pointer: [u32; 2],
}

pub(super) struct Foresight {
    pub ghost: Option<Ghost>,
    pub hint: Option<Advice>,
    /// The oracle's move, until a tick takes it.
    pub drop: Option<MudDrop>,
    /// The turn that all this is for.
    turn: usize,
    rest: Option<Rest>,
    asked: Option<GhostQuestion>,
    coming_ghost: Option<Task<Ghost>>,
    coming_hint: Option<Task<Advice>>,
    coming_drop: Option<Task<Vec<Area>>>,
    gpu: Gpu,
    worker: Worker<Option<FastestLookahead>>,
}

impl Foresight {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            ghost: None,
            hint: None,
            drop: None,
            turn: 0,
            rest: None,
            asked: None,
            coming_ghost: None,
            coming_hint: None,
            coming_drop: None,
            gpu: gpu.clone(),
            worker: Worker::new("look-ahead"),
        }
    }

    /// Forgets everything, as when a turn has ended or been taken back.
    pub fn clear(&mut self) {
        self.forget_ghost();
        self.forget_hint();
        self.rest = None;
        self.drop = None;
        self.coming_drop = None;
    }

    fn forget_ghost(&mut self) {
        self.ghost = None;
        self.asked = None;
        self.coming_ghost = None;
    }

    fn forget_hint(&mut self) {
        self.hint = None;
        self.coming_hint = None;
    }

    pub fn is_busy(&self) -> bool {
        self.coming_ghost.is_some() || self.coming_hint.is_some()
    }

    pub fn hint_state(&self) -> HintState {
        match (&self.hint, &self.coming_hint) {
            (Some(_), _) => HintState::Given,
            (None, Some(_)) => HintState::Coming,
            (None, None) => HintState::NotAsked,
        }
    }

    pub fn ask_for_hint(&mut self, game_match: &mut Match) -> Result<()> {
        self.coming_hint = Some(self.ask(Lookahead::advise, game_match.position()?));
        Ok(())
    }

    /// Works the ghost out at once, so that a screen has it in its first frame.
    pub fn prepare_ghost(&mut self, game_match: &mut Match, pointer: [u32; 2]) -> Result<()> {
        self.turn = game_match.game().turns;
        if let Some((position, question)) = self.new_ghost_question(game_match, pointer)? {
            self.ghost = Some(ghost::forecast(&position, &question.poured_since, pointer)?);
        }
        Ok(())
    }

    /// Takes in the answers that have come, and asks whatever is due. With no `ghost_at`, there is no ghost.
    pub fn update(
        &mut self,
        game_match: &mut Match,
        ghost_at: Option<[u32; 2]>,
        app: &mut AppContext,
    ) -> Result<()> {
        let game = game_match.game();
        let is_pouring = matches!(game.phase, Phase::Aiming | Phase::Pouring);
        if std::mem::replace(&mut self.turn, game.turns) != game.turns {
            self.clear();
        }
        if !game.can_pour() {
            self.forget_hint();
        }
        if let Some(answer) = Task::poll(&mut self.coming_hint) {
            self.hint = answer.inspect_err(|problem| app.report(problem)).ok();
        }
        self.update_oracle(game_match, app)?;
        let Some(pointer) = ghost_at.filter(|_| is_pouring) else {
            self.forget_ghost();
            return Ok(());
        };
        if let Some(answer) = Task::poll(&mut self.coming_ghost) {
            self.ghost = answer.inspect_err(|problem| app.report(problem)).ok();
        }
        if let Some((position, question)) = self.new_ghost_question(game_match, pointer)? {
            let work = move |_: &_| ghost::forecast(&position, &question.poured_since, pointer);
            self.coming_ghost = Some(Task::spawn("ghost", work));
        }
        Ok(())
    }

    fn ask<Answer: Send + 'static>(
        &mut self,
        question: Question<Answer>,
        position: Position,
    ) -> Task<Answer> {
        let gpu = self.gpu.clone();
        self.worker.run(move |opened, _| {
            let lookahead = match opened {
                Some(lookahead) => lookahead,
                None => opened.insert(FastestLookahead::open(&gpu)?),
            };
            lookahead.answer(question, &position)
        })
    }

    fn update_oracle(&mut self, game_match: &mut Match, app: &mut AppContext) -> Result<()> {
        let game = game_match.game();
        if let Some(answer) = Task::poll(&mut self.coming_drop) {
            // An oracle that has lost its device goes by statistics, and the game goes on.
            let mut drop = game.statistical_drop();
            match answer {
                Ok(blocks) => drop.blocks = blocks,
                Err(problem) => app.report(&problem),
            }
            self.drop = Some(drop);
        }
        let is_due = game.awaits_drop() && game.stage.bot.aim == Aim::Oracle;
        if is_due && self.drop.is_none() && self.coming_drop.is_none() {
            self.coming_drop = Some(self.ask(Lookahead::best_drop, game_match.position()?));
        }
        Ok(())
    }

    /// What to work out next, unless a ghost is on its way or the last one still holds.
    fn new_ghost_question(
        &mut self,
        game_match: &mut Match,
        pointer: [u32; 2],
    ) -> Result<Option<(Arc<Position>, GhostQuestion)>> {
        if let Some(tick) = tick_at_rest(game_match.game())
            && self.rest.as_ref().is_none_or(|rest| rest.tick != tick)
        {
            self.rest = Some(Rest { position: Arc::new(game_match.position()?), tick });
            self.asked = None;
        }
        let game = game_match.game();
        let Some(rest) = self.rest.as_ref().filter(|_| self.coming_ghost.is_none() && game.can_pour()) else {
            return Ok(None);
        };
        let mut poured_since = game.holds_since(rest.tick);
        // Time with the button up adds no grains, so it needs no new ghost.
        poured_since.pop_if(|hold| hold.at.is_none());
        let question = GhostQuestion { poured_since, pointer };
        let is_new = self.asked.replace(question.clone()).as_ref() != Some(&question);
        Ok(is_new.then(|| (Arc::clone(&rest.position), question)))
    }
}

/// The tick of the pour, if its sand is at rest.
fn tick_at_rest(game: &Game) -> Option<u32> {
    if game.phase == Phase::Aiming { Some(0) } else { game.is_resting.then_some(game.event_ticks) }
}
