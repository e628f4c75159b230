//! A game in progress: it animates each turn, and asks the computer for its moves.

use cozy_chess::Move;

use super::animator::Animator;
use super::opponent::{self, EngineError, Level, Opponent, Score, SearchRequest, SearchResult};
use super::options::GameOptions;
use super::remarks;
use super::rules::{Game, Refusal, TurnAction};
use crate::app::audio::Cue;
use crate::base::error::Error;
use crate::base::random::seed_or_new;
use crate::ui::i18n::tr;
use crate::world::table::QueueEvent;

#[derive(Clone, Copy, PartialEq, Eq)]
enum SearchState {
    Needed,
    Running,
    /// On the player's move this is the hint. On the computer's, it is played once the animation has ended.
    Done(SearchResult),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Command {
    /// The player's move or removal.
    Play(TurnAction),
    /// The computer's move.
    Reply(SearchResult),
    TakeBack,
    Resign,
    Restart,
}

pub(super) struct Session {
    /// An engine that fails is removed from these options.
    pub options: GameOptions,
    game: Game,
    pub animator: Animator,
    pub score: Option<Score>,
    /// The id of the computer's latest remark.
    pub remark: &'static str,
    /// Incremented by every change that should be saved.
    pub revision: u32,
    pub cues: Vec<Cue>,
    engine_name: Option<String>,
    /// Counts the restarts.
    game_id: u32,
    opponent: Opponent,
    search: SearchState,
    /// Whether `score` is from a deeper search than the hint's, which then must not replace it.
    is_score_trusted: bool,
}

impl Session {
    /// `game` must have been started with `options`.
    pub fn new(options: GameOptions, game: Game) -> Self {
        Self {
            animator: Animator::new(&game),
            score: None,
            remark: remarks::greeting(&game),
            revision: 0,
            cues: Vec::new(),
            engine_name: None,
            game_id: 0,
            opponent: Opponent::new(opponent::ENGINE_TIMEOUT),
            search: SearchState::Needed,
            is_score_trusted: false,
            options,
            game,
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn engine_name(&self) -> Option<String> {
        let command = self.options.engine.as_ref()?;
        Some(self.engine_name.clone().unwrap_or_else(|| command.name()))
    }

    pub fn is_players_move(&self) -> bool {
        self.game.mover() == Some(self.game.player)
    }

    pub fn is_thinking(&self) -> bool {
        self.game.mover().is_some()
            && !(self.is_players_move() && matches!(self.search, SearchState::Done(_)))
    }

    pub fn hint(&self) -> Option<Move> {
        match self.search {
            SearchState::Done(result) if self.is_players_move() => Some(result.best),
            _ => None,
        }
    }

    /// The only way in which the game changes. Of the commands, only a player's turn can be refused.
    pub fn apply(&mut self, command: Command) -> Result<(), Refusal> {
        match command {
            Command::Play(action) => self.play(action)?,
            Command::Reply(result) => self.play_reply(result),
            Command::TakeBack => self.take_back(),
            Command::Resign => self.resign(),
            Command::Restart => self.restart(),
        }
        Ok(())
    }

    fn play(&mut self, action: TurnAction) -> Result<(), Refusal> {
        if self.game.mover() == Some(!self.game.player) || !self.animator.is_idle() {
            return Err(Refusal::NotYourTurn);
        }
        self.animator.play(self.game.apply(action)?);
        self.note_change(remarks::on_players_turn(&self.game).unwrap_or(self.remark));
        Ok(())
    }

    fn play_reply(&mut self, SearchResult { best, score }: SearchResult) {
        let computer = !self.game.player;
        let Ok(turn) = self.game.apply(TurnAction::Move(best)) else { return };
        self.animator.play(turn);
        let [before, now] = [self.score, score].map(|score| score.map(|score| score.seen_by(computer)));
        self.note_change(remarks::on_own_move(&self.game, before, now));
        self.is_score_trusted = score.is_some()
            && (self.options.engine.is_some() || self.options.level.number > Level::HINT.number);
        self.score = match now {
            // The move just played was one of those that the mate counted.
            Some(Score::Mate(moves @ 2..)) => Some(Score::Mate(moves - 1).seen_by(computer)),
            _ => score.or(self.score),
        };
    }

    fn take_back(&mut self) {
        if self.game.can_take_back() {
            self.animator.take_back(&self.game.take_back());
            self.note_change("chess-says-take-back");
        }
    }

    fn resign(&mut self) {
        if self.game.mover().is_some() {
            self.game.resign();
            // Queue an empty turn, whose end triggers the banner and the sound.
            self.animator.take_back(&[]);
            self.note_change("chess-says-resigned");
        }
    }

    fn restart(&mut self) {
        self.game = self.options.new_game();
        self.score = None;
        self.game_id += 1;
        self.animator.reset(&self.game);
        self.note_change(remarks::greeting(&self.game));
    }

    fn note_change(&mut self, remark: &'static str) {
        self.opponent.cancel();
        self.search = SearchState::Needed;
        self.remark = remark;
        self.is_score_trusted = false;
        self.revision += 1;
    }

    /// Runs one tick, with animation at `speed`. The computer moves at the first tick that finds it ready and
    /// the table still.
    pub fn tick(&mut self, speed: f32) {
        if let SearchState::Done(result) = self.search
            && self.game.mover() == Some(!self.game.player)
            && self.animator.is_idle()
        {
            let _ = self.apply(Command::Reply(result));
        }
        if self.animator.tick(speed, &mut self.cues).contains(&QueueEvent::TurnEnded) {
            self.cues.extend(match (self.game.ending(), self.game.winner()) {
                (None, _) => (!self.game.board().checkers().is_empty()).then_some(Cue::Warning),
                (_, None) => Some(Cue::Chime(1)),
                (_, Some(winner)) => {
                    Some(if winner == self.game.player { Cue::Victory } else { Cue::Defeat })
                }
            });
        }
    }

    /// Starts or polls the search, without blocking. The computer thinks while the player's move is still
    /// animated. Returns the error of an engine that failed, which the built-in opponent then replaces.
    pub fn think(&mut self) -> Option<Error> {
        let is_hint = self.game.mover()? == self.game.player;
        match self.search {
            SearchState::Needed => {
                self.opponent.ask(SearchRequest {
                    history: self.game.history(),
                    level: if is_hint { Level::HINT } else { self.options.level },
                    seed: seed_or_new(self.options.seed),
                    engine: self.options.engine.clone(),
                    game_id: self.game_id,
                    is_hint,
                });
                self.search = SearchState::Running;
            }
            SearchState::Running => {
                let answer = match self.opponent.poll() {
                    Ok(answer) => answer?,
                    Err(problem) => return Some(problem),
                };
                self.search = SearchState::Done(answer.result);
                self.engine_name = answer.engine_name;
                if is_hint && !self.is_score_trusted {
                    self.score = answer.result.score;
                }
                return self.drop_engine(answer.engine_error?);
            }
            SearchState::Done(_) => {}
        }
        None
    }

    fn drop_engine(&mut self, (engine_error, last_words): (EngineError, Option<String>)) -> Option<Error> {
        let engine = self.options.engine.take()?.to_string();
        self.remark = "chess-says-engine-gone";
        self.revision += 1;
        let cause = match engine_error {
            EngineError::Missing => tr!("chess-engine-missing"),
            EngineError::CannotStart(cause) => tr!("chess-engine-cannot-start", cause = cause),
            EngineError::NotUci => tr!("chess-engine-not-uci"),
            EngineError::Died => tr!("chess-engine-died"),
            EngineError::Hung => tr!("chess-engine-hung", seconds = opponent::ENGINE_TIMEOUT.as_secs()),
            EngineError::Illegal(said) => tr!("chess-engine-illegal", said = said),
        };
        Some(Error::new(match last_words {
            Some(words) => tr!("chess-engine-failed-saying", engine = engine, cause = cause, words = words),
            None => tr!("chess-engine-failed", engine = engine, cause = cause),
        }))
    }
}
