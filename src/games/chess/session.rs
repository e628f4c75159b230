//! A game at the table: it passes each turn to the queue, and asks the computer for its own.

use std::path::{Path, PathBuf};

use cozy_chess::{Board, Color, Move};

use super::director::Director;
use super::opponent::{self, Fault, Level, Opponent, Question, Score, Verdict};
use super::remarks;
use super::rules::{Act, Game, Refusal};
use crate::app::audio::Cue;
use crate::app::user_data::Settings;
use crate::base::error::{Error, Result};
use crate::base::random::seed_or_new;
use crate::ui::i18n::tr;
use crate::world::table::Progress;

/// What is agreed before a game.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Terms {
    pub player: Color,
    pub level: Level,
    pub engine: Option<PathBuf>,
    pub removals: u32,
    pub start: Board,
    /// Without one, the computer plays differently each time.
    pub seed: Option<u32>,
}

impl Terms {
    pub const MAX_REMOVALS: u32 = 9;

    pub fn usual() -> Self {
        let start = Board::startpos();
        Self { player: Color::White, level: Level::USUAL, engine: None, removals: 3, start, seed: None }
    }

    /// The usual ones, with the side and the opponent that were last agreed.
    pub fn remembered(settings: &Settings) -> Self {
        Self {
            player: if settings.chess_as_black { Color::Black } else { Color::White },
            level: Level::numbered(settings.chess_level).unwrap_or(Level::USUAL),
            engine: Some(&settings.chess_engine).filter(|path| !path.is_empty()).map(PathBuf::from),
            ..Self::usual()
        }
    }

    pub fn remember(&self, settings: &mut Settings) {
        (settings.chess_as_black, settings.chess_level) = (self.player == Color::Black, self.level.number);
        settings.chess_engine = self.engine.as_deref().and_then(Path::to_str).unwrap_or_default().to_owned();
    }

    pub fn new_game(&self) -> Game {
        Game::new(self.start.clone(), self.player, self.removals)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Thought {
    Due,
    Asked,
    /// On the player's move it is advice. On the computer's it waits for the table.
    Had(Verdict),
}

pub(super) struct Session {
    /// An engine that fails is struck from them.
    pub terms: Terms,
    pub game: Game,
    pub director: Director,
    pub score: Option<Score>,
    /// A message's name.
    pub remark: &'static str,
    /// Goes up with every change that is worth saving.
    pub revision: u32,
    pub cues: Vec<Cue>,
    engine_name: Option<String>,
    opponent: Opponent,
    thought: Thought,
    /// Whether the score is from a deeper search than the adviser's.
    is_score_trusted: bool,
}

pub(super) fn program_name(program: &Path) -> String {
    program.file_stem().unwrap_or(program.as_os_str()).to_string_lossy().into_owned()
}

impl Session {
    /// `game` was begun on `terms`.
    pub fn new(terms: Terms, game: Game) -> Result<Self> {
        Ok(Self {
            director: Director::new(&game),
            score: None,
            remark: remarks::greeting(&game),
            revision: 0,
            cues: Vec::new(),
            engine_name: None,
            opponent: Opponent::new(opponent::PATIENCE)?,
            thought: Thought::Due,
            is_score_trusted: false,
            terms,
            game,
        })
    }

    pub fn engine_name(&self) -> Option<String> {
        let program = self.terms.engine.as_ref()?;
        Some(self.engine_name.clone().unwrap_or_else(|| program_name(program)))
    }

    pub fn is_players_move(&self) -> bool {
        self.game.mover() == Some(self.game.player)
    }

    pub fn is_thinking(&self) -> bool {
        self.game.mover().is_some() && !(self.is_players_move() && matches!(self.thought, Thought::Had(_)))
    }

    pub fn advice(&self) -> Option<Move> {
        match self.thought {
            Thought::Had(verdict) if self.is_players_move() => Some(verdict.best),
            _ => None,
        }
    }

    /// The player's.
    pub fn play(&mut self, act: Act) -> std::result::Result<(), Refusal> {
        if self.game.mover() == Some(!self.game.player) || !self.director.is_idle() {
            return Err(Refusal::NotYourTurn);
        }
        self.director.play(self.game.apply(act)?);
        self.note_change(remarks::on_players_turn(&self.game).unwrap_or(self.remark));
        Ok(())
    }

    /// The computer's.
    pub fn answer(&mut self, Verdict { best, score }: Verdict) {
        let computer = !self.game.player;
        let Ok(turn) = self.game.apply(Act::Move(best)) else { return };
        self.director.play(turn);
        let [before, now] = [self.score, score].map(|score| score.map(|score| score.seen_by(computer)));
        self.note_change(remarks::on_own_move(&self.game, before, now));
        self.is_score_trusted = score.is_some()
            && (self.terms.engine.is_some() || self.terms.level.number > Level::ADVISER.number);
        self.score = match now {
            // One of the moves that it counted is now made.
            Some(Score::Mate(moves @ 2..)) => Some(Score::Mate(moves - 1).seen_by(computer)),
            _ => score.or(self.score),
        };
    }

    pub fn take_back(&mut self) {
        if self.game.can_take_back() {
            self.director.take_back(&self.game.take_back());
            self.note_change("chess-says-take-back");
        }
    }

    pub fn resign(&mut self) {
        if self.game.mover().is_some() {
            self.game.resign();
            // A turn with no commands, whose end brings the banner and the tune.
            self.director.take_back(&[]);
            self.note_change("chess-says-resigned");
        }
    }

    pub fn restart(&mut self) {
        (self.game, self.score) = (self.terms.new_game(), None);
        self.director.reset(&self.game);
        self.note_change(remarks::greeting(&self.game));
    }

    fn note_change(&mut self, remark: &'static str) {
        self.opponent.withdraw();
        (self.thought, self.remark, self.is_score_trusted) = (Thought::Due, remark, false);
        self.revision += 1;
    }

    /// `speed` is the animation's.
    pub fn tick(&mut self, speed: f32) {
        if self.director.tick(speed, &mut self.cues).contains(&Progress::TurnEnded) {
            self.cues.extend(match (self.game.ending(), self.game.winner()) {
                (None, _) => (!self.game.board().checkers().is_empty()).then_some(Cue::Warning),
                (_, None) => Some(Cue::Chime(1)),
                (_, Some(winner)) => {
                    Some(if winner == self.game.player { Cue::Victory } else { Cue::Defeat })
                }
            });
        }
    }

    /// Never waits. The computer thinks while the table still shows the player's move.
    /// Returns what went wrong with the engine, whose place the built-in opponent then takes.
    pub fn think(&mut self) -> Option<Error> {
        let is_advice = self.game.mover()? == self.game.player;
        match self.thought {
            Thought::Due => {
                self.opponent.ask(Question {
                    line: self.game.line(),
                    level: if is_advice { Level::ADVISER } else { self.terms.level },
                    seed: seed_or_new(self.terms.seed),
                    engine: self.terms.engine.clone(),
                    is_advice,
                });
                self.thought = Thought::Asked;
            }
            Thought::Asked => {
                let answer = self.opponent.poll()?;
                (self.thought, self.engine_name) = (Thought::Had(answer.verdict), answer.engine_name);
                if is_advice && !self.is_score_trusted {
                    self.score = answer.verdict.score;
                }
                return self.dismiss_engine(answer.fault?);
            }
            Thought::Had(verdict) if !is_advice && self.director.is_idle() => self.answer(verdict),
            Thought::Had(_) => {}
        }
        None
    }

    fn dismiss_engine(&mut self, fault: Fault) -> Option<Error> {
        let engine = self.terms.engine.take()?.display().to_string();
        (self.remark, self.revision) = ("chess-says-engine-gone", self.revision + 1);
        let cause = match fault {
            Fault::Missing => tr!("chess-engine-missing"),
            Fault::CannotStart(cause) => tr!("chess-engine-cannot-start", cause = cause),
            Fault::NotUci => tr!("chess-engine-not-uci"),
            Fault::Died => tr!("chess-engine-died"),
            Fault::Hung => tr!("chess-engine-hung", seconds = opponent::PATIENCE.as_secs()),
            Fault::Illegal(said) => tr!("chess-engine-illegal", said = said),
        };
        Some(Error::new(tr!("chess-engine-failed", engine = engine, cause = cause)))
    }
}
