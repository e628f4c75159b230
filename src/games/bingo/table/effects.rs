//! Everything that moves only for show: flashes, bursts, rising points and easing.

use std::f32::consts::TAU;
use std::mem::discriminant;

use egui::{Color32, Mesh, Painter, Pos2, Rect, Stroke, Vec2, vec2};

use super::cell_centre;
use super::{BoardRect, colours};
use crate::app::audio::Cue;
use crate::base::clock::TICKS_PER_SECOND;
use crate::base::random::Rng;
use crate::games::bingo::rules::{Cell, Game, Line, Mode, Outcome, Phase, SHOW_LINES_TICKS, Side};
use crate::ui::i18n::tr;
use crate::ui::{paint, theme};

const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;
const SPARKS_PER_CELL: u32 = 36;
const MAX_SPARKS: usize = 1500;
const CAPTION_SECONDS: f32 = 1.5;
const RING_SECONDS: f32 = 0.4;
/// Scorings grow louder and larger up to this level.
const MAX_LEVEL: u32 = 8;
/// The ticks between the fireworks of a win.
const FIREWORK_TICKS: u32 = 22;

/// A particle. Its position and velocity are in board pixels.
struct Spark {
    at: Pos2,
    velocity: Vec2,
    seconds_left: f32,
    colour: Color32,
}

struct Caption {
    at: Pos2,
    text: String,
    size: f32,
    colour: Color32,
    age: f32,
}

pub(crate) struct Effects {
    /// Reduced motion: nothing flies, flashes or rises.
    pub reduced_motion: bool,
    /// Ticks since the game's phase last changed.
    pub phase_ticks: u32,
    /// Eases to 1 while the player may pour, and to 0 otherwise.
    pub pour_glow: f32,
    /// Eases to the net score.
    pub shown_score: f32,
    phase: Phase,
    clearings: u32,
    /// How great the latest scoring was, from 1. Length, crossing lines and each step of a cascade add to it.
    level: u32,
    /// The fireworks that the present win has yet to launch.
    fireworks_left: u32,
    /// How many of a puzzle's marked cells are won.
    marks_won: usize,
    sparks: Vec<Spark>,
    captions: Vec<Caption>,
    seconds_since_burst: f32,
    rng: Rng,
}

impl Effects {
    /// Effects that match `game` as it stands.
    pub fn new(game: &Game) -> Self {
        let mut effects = Self {
            reduced_motion: false,
            phase_ticks: 0,
            pour_glow: game.can_pour().into(),
            shown_score: game.net_score() as f32,
            phase: game.phase,
            clearings: game.clearings,
            level: 1,
            fireworks_left: 0,
            marks_won: marks_won(game),
            sparks: Vec::new(),
            captions: Vec::new(),
            seconds_since_burst: f32::INFINITY,
            rng: Rng::new(0),
        };
        if let Phase::ShowingLines { ticks_left } = game.phase {
            effects.announce(game);
            effects.phase_ticks = SHOW_LINES_TICKS - ticks_left;
            effects.captions.iter_mut().for_each(|caption| caption.age = effects.phase_ticks as f32 * TICK);
        }
        effects
    }

    /// Follows one tick of `game`.
    pub fn tick(&mut self, game: &Game, cues: &mut Vec<Cue>) {
        self.phase_ticks = self.phase_ticks.saturating_add(1);
        if discriminant(&std::mem::replace(&mut self.phase, game.phase)) != discriminant(&game.phase) {
            self.phase_ticks = 0;
            match game.phase {
                Phase::ShowingLines { .. } => {
                    self.announce(game);
                    cues.push(if has_person_scored(game) {
                        Cue::Chime(self.level)
                    } else {
                        Cue::LowChime(self.level)
                    });
                }
                Phase::Over { outcome, .. }
                    if outcome == Outcome::Victory
                        || (game.stage.mode, outcome) == (Mode::Versus, Outcome::Defeat) =>
                {
                    self.celebrate();
                    self.fireworks_left = fireworks(game);
                    cues.push(Cue::Victory);
                }
                Phase::Over { .. } => cues.push(Cue::Defeat),
                _ => {}
            }
        }
        if std::mem::replace(&mut self.clearings, game.clearings) != game.clearings && !self.reduced_motion {
            self.burst(&game.lines);
        }
        if self.fireworks_left > 0 && self.phase_ticks % FIREWORK_TICKS == FIREWORK_TICKS - 1 {
            self.fireworks_left -= 1;
            self.launch_firework();
            cues.push(Cue::Chime(self.phase_ticks / FIREWORK_TICKS + 2));
        }
        if std::mem::replace(&mut self.marks_won, marks_won(game)) < self.marks_won {
            cues.push(Cue::Chime(self.marks_won as u32));
        }
        self.pour_glow += (f32::from(game.can_pour()) - self.pour_glow) * 0.08;
        self.shown_score += (game.net_score() as f32 - self.shown_score) * 0.07;
        self.seconds_since_burst += TICK;
        self.sparks.retain_mut(|spark| {
            spark.velocity = spark.velocity * 0.988 - vec2(0.0, 330.0 * TICK);
            spark.at += spark.velocity * TICK;
            spark.seconds_left -= TICK;
            spark.seconds_left > 0.0
        });
        self.captions.retain_mut(|caption| {
            caption.age += TICK;
            caption.age < CAPTION_SECONDS
        });
    }

    /// Whether further ticks would change nothing that can be seen.
    pub fn is_at_rest(&self) -> bool {
        self.sparks.is_empty()
            && self.fireworks_left == 0
            && self.captions.is_empty()
            && self.phase_ticks > TICKS_PER_SECOND
    }

    /// How white a cell is, from 0 to 1.
    pub fn flash(&self, cell: Cell, game: &Game) -> f32 {
        if !matches!(game.phase, Phase::ShowingLines { .. })
            || !game.lines.iter().any(|line| line.cells.contains(&cell))
        {
            return 0.0;
        }
        if self.reduced_motion {
            return 0.35;
        }
        // Two soft pulses, the second brighter, that end at their peak as the cells burst.
        let time = self.phase_ticks as f32 / SHOW_LINES_TICKS as f32;
        0.15 + (0.15 + 0.2 * time) * (1.0 - (time * 1.5 * TAU).cos())
    }

    fn announce(&mut self, game: &Game) {
        let longest = game.lines.iter().map(|line| line.cells.len()).max().unwrap_or(5);
        let level = (game.lines.len() + (longest - 4) / 2) as u32;
        self.level = if game.cascade > 1 { level.max(self.level + 1) } else { level }.min(MAX_LEVEL);
        self.captions.clear();
        let mut say = |at: Pos2, text: String, size, colour| {
            self.captions.push(Caption { at, text, size, colour, age: 0.0 })
        };
        let mut taken: Vec<Pos2> = Vec::new();
        for line in &game.lines {
            let [from, to] = line.ends().map(cell_centre);
            let mut at = from.lerp(to, 0.5) + vec2(0.0, 22.0);
            at.x = at.x.clamp(26.0, 274.0);
            while taken.iter().any(|other| (other.x - at.x).abs() < 44.0 && (other.y - at.y).abs() < 18.0) {
                at.y += 19.0;
            }
            taken.push(at);
            let sign = if line.owner == Side::Oasis || game.stage.mode == Mode::Versus { '+' } else { '-' };
            say(
                at,
                format!("{sign}{}", line.points()),
                14.0 + line.cells.len() as f32,
                colours(line.owner).1,
            );
        }
        let (text, colour) = match (game.cascade, has_person_scored(game)) {
            (1, true) if game.lines.len() > 1 => (tr!("bingo-lines", lines = game.lines.len()), theme::BRASS),
            (1, true) if longest > 5 => (tr!("bingo-long", cells = longest), theme::OASIS_LIGHT),
            (1, true) => (tr!("bingo"), theme::CREAM),
            (1, false) => (tr!("mud-scores"), theme::MUD_LIGHT),
            (depth, _) => (tr!("cascade", depth = depth), theme::BRASS),
        };
        self.captions.push(Caption {
            at: Pos2::new(150.0, 205.0),
            text,
            size: 29.0 + 2.0 * self.level as f32,
            colour,
            age: 0.0,
        });
    }

    /// Starts fountains of sparks from both lower corners.
    fn celebrate(&mut self) {
        for index in 0..if self.reduced_motion { 0 } else { MAX_SPARKS / 2 } {
            let rng = &mut self.rng;
            let side = if index % 2 == 0 { 1.0 } else { -1.0 };
            self.sparks.push(Spark {
                at: Pos2::new(150.0 - side * 150.0, 0.0),
                velocity: vec2(side * rng.between(20.0, 330.0), rng.between(250.0, 820.0)),
                seconds_left: rng.between(1.2, 2.4),
                colour: [theme::OASIS, theme::OASIS_LIGHT, theme::BRASS][index % 3],
            });
        }
    }

    /// A ball of sparks somewhere above the sand, larger than the one before.
    fn launch_firework(&mut self) {
        let rng = &mut self.rng;
        let number = (self.phase_ticks / FIREWORK_TICKS) as usize;
        let at = Pos2::new(
            [60.0, 240.0, 110.0, 190.0][number % 4] + rng.between(-20.0, 20.0),
            rng.between(215.0, 270.0),
        );
        for _ in 0..if self.reduced_motion { 0 } else { 90 + 25 * number } {
            self.sparks.push(Spark {
                at,
                velocity: Vec2::angled(rng.between(0.0, TAU))
                    * rng.between(0.6, 1.0)
                    * (130.0 + 18.0 * number as f32)
                    + vec2(0.0, 70.0),
                seconds_left: rng.between(0.6, 1.1),
                colour: [theme::BRASS, theme::OASIS_LIGHT, theme::CREAM][number % 3],
            });
        }
    }

    /// How many times as strong as the least scoring the latest one looks.
    fn strength(&self) -> f32 {
        1.0 + 0.2 * (self.level - 1) as f32
    }

    fn burst(&mut self, lines: &[Line]) {
        self.seconds_since_burst = 0.0;
        let cells: usize = lines.iter().map(|line| line.cells.len()).sum();
        let strength = self.strength();
        let each = ((SPARKS_PER_CELL as f32 * strength) as u32).min((MAX_SPARKS / cells.max(1)) as u32);
        for line in lines {
            let (sand, light) = colours(line.owner);
            for centre in line.cells.iter().flat_map(|&cell| (0..each).map(move |_| cell_centre(cell))) {
                let rng = &mut self.rng;
                let offset = vec2(rng.between(-10.0, 10.0), rng.between(-10.0, 10.0));
                self.sparks.push(Spark {
                    at: centre + offset,
                    velocity: strength
                        * (offset * rng.between(4.0, 13.0) + vec2(0.0, rng.between(60.0, 220.0))),
                    seconds_left: rng.between(0.45, 1.1),
                    colour: sand.lerp_to_gamma(light, rng.between(0.3, 1.0)),
                });
            }
        }
    }

    /// `fraction` is how far the frame is from the last tick but one to the last.
    pub fn paint(&self, painter: &Painter, board_rect: BoardRect, game: &Game, fraction: f32) {
        let lag = (1.0 - fraction) * TICK;
        let inside = painter.with_clip_rect(board_rect.rect);
        for line in &game.lines {
            self.paint_line(&inside, board_rect, game, line);
        }
        let mut mesh = Mesh::default();
        for spark in &self.sparks {
            let life = (spark.seconds_left * 3.0).min(1.0);
            let at = spark.at - spark.velocity * lag;
            let size = Vec2::splat(board_rect.scale() * (1.0 + 1.2 * life));
            mesh.add_colored_rect(
                Rect::from_center_size(board_rect.to_screen(at.x, at.y), size),
                spark.colour.gamma_multiply(life),
            );
        }
        inside.add(mesh);

        for Caption { at, text, size, colour, age } in &self.captions {
            let mut painter = painter.clone();
            let age = (age - lag).max(0.0);
            painter.multiply_opacity((age * 10.0).min((CAPTION_SECONDS - age) * 3.0).min(1.0));
            let rise = if self.reduced_motion { 16.0 } else { 16.0 * (1.0 - (-age * 4.0).exp()) };
            let font = theme::display((size * board_rect.scale()).round());
            paint::outlined(&painter, board_rect.to_screen(at.x, at.y + rise), text, font, *colour);
        }
    }

    fn paint_line(&self, painter: &Painter, board_rect: BoardRect, game: &Game, line: &Line) {
        let on_screen = |cell| board_rect.to_screen(cell_centre(cell).x, cell_centre(cell).y);
        let scale = board_rect.scale();
        let light = colours(line.owner).1;
        if matches!(game.phase, Phase::ShowingLines { .. }) {
            let [from, to] = line.ends().map(on_screen);
            let tip = from.lerp(to, (self.phase_ticks as f32 / 20.0).min(1.0));
            painter.line_segment([from, tip], Stroke::new(7.0 * scale, light.gamma_multiply(0.4)));
            painter.line_segment([from, tip], Stroke::new(2.4 * scale, Color32::WHITE));
            for end in [from, tip] {
                paint::glow(painter, end, 22.0 * scale, light.gamma_multiply(0.6));
                painter.circle_filled(end, 3.6 * scale, Color32::WHITE);
            }
        } else if self.seconds_since_burst < RING_SECONDS {
            let time = self.seconds_since_burst / RING_SECONDS;
            for &cell in &line.cells {
                let stroke = Stroke::new(3.0 * scale * (1.0 - time), light.gamma_multiply(1.0 - time));
                painter.circle_stroke(on_screen(cell), (8.0 + 18.0 * time.sqrt()) * scale, stroke);
            }
            // A shock wave for each level past the first.
            let [from, to] = line.ends().map(on_screen);
            for wave in 1..self.level {
                let stroke =
                    Stroke::new(2.5 * scale * (1.0 - time), light.gamma_multiply(0.7 * (1.0 - time)));
                painter.circle_stroke(
                    from.lerp(to, 0.5),
                    (40.0 + 34.0 * wave as f32) * time.sqrt() * scale,
                    stroke,
                );
            }
        }
    }
}

/// Whether a person has just scored.
fn has_person_scored(game: &Game) -> bool {
    game.stage.mode == Mode::Versus || game.lines.iter().any(|line| line.owner == Side::Oasis)
}

fn marks_won(game: &Game) -> usize {
    game.stage.puzzle.as_ref().map_or(0, |puzzle| puzzle.goal.marks_won(&game.board))
}

/// A win gets more for a puzzle's stars, for a lead beyond the target, and for a deep cascade.
fn fireworks(game: &Game) -> u32 {
    let surplus = (game.net_score() - i64::from(game.stage.bot.target)).max(0) as u32 / 50;
    game.puzzle_stars().map_or(1 + surplus + game.deepest_cascade, |stars| 2 * stars - 1).min(MAX_LEVEL)
}

#[test]
fn a_scoring_sounds_higher_the_longer_its_line_and_the_deeper_its_cascade() {
    use crate::games::bingo::rules::{Bot, Stage, cpu_sand};
    let mut game = Game::new(Stage::against(Bot::EASY), 1, &mut cpu_sand()).unwrap();
    let mut effects = Effects::new(&game);
    let mut cues = Vec::new();
    for (cells, cascade) in [(5, 1), (8, 1), (5, 2), (5, 3), (5, 1)] {
        for phase in [Phase::ShowingLines { ticks_left: 9 }, Phase::Settling] {
            game = game.with(|state| {
                state.lines = vec![Line { owner: Side::Oasis, cells: Cell::all().take(cells).collect() }];
                state.phase = phase;
                state.cascade = cascade;
            });
            effects.tick(&game, &mut cues);
        }
    }
    assert_eq!(cues, [1, 3, 4, 5, 1].map(Cue::Chime));
}
