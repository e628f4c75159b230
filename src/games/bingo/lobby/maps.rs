//! What the maps of the campaign and of the puzzles hold.

use egui::{Vec2, vec2};

use super::map::{Map, Node, star_count};
use super::{LobbyAction, Route};
use crate::app::user_data::Progress;
use crate::base::error::Result;
use crate::games::bingo::build::{self, rules::chapters};
use crate::games::bingo::results::{self, BestResult};
use crate::games::bingo::rules::campaign::{self, PRACTICE, TRAIL, TRIALS};
use crate::games::bingo::rules::{Stage, puzzles};
use crate::games::bingo::view::text::{self, best_text, stage_title};
use crate::ui::i18n::tr;

const NODES_PER_ROW: usize = 4;
/// This many unsolved puzzles are open at once, so that no single one can stop a player.
const OPEN_PUZZLES: usize = 3;

/// A chapter's name, and the id and the file of each of its puzzles.
type ChapterRow = (String, &'static [(&'static str, &'static str)]);

fn stage_node(
    stage: Stage,
    at: Vec2,
    badge: String,
    is_open: bool,
    progress: &Progress,
) -> Node<LobbyAction> {
    let best = BestResult::on(&stage, progress);
    let is_open = is_open || best.is_some();
    let detail = match best {
        Some(best) => {
            let limit = campaign::par(&stage).map(|par| format!("\n{}", tr!("limit-ahead", rounds = par)));
            tr!("best-so-far", result = best_text(best)) + &limit.unwrap_or_default()
        }
        None if is_open => text::task(&stage),
        None => tr!("locked"),
    };
    Node {
        at: Some(at),
        follows: None,
        badge,
        title: stage_title(&stage),
        about: format!("{}\n{detail}", text::about(&stage)),
        stars: match stage.puzzle {
            Some(_) => results::puzzle_stars(&stage.id, progress),
            None => results::duel_stars(&stage.id, progress),
        },
        share: None,
        is_open,
        choice: LobbyAction::Go(Route::Play(stage, None)),
    }
}

/// The first open stage with no stars.
fn next_to_play(nodes: &[Node<LobbyAction>]) -> usize {
    nodes.iter().position(|node| node.is_open && node.stars == 0).unwrap_or(0)
}

/// The trail winds up from the bottom. The practice stages lie below it, and the trials beyond its end.
pub(super) fn campaign(progress: &Progress) -> Result<Map<LobbyAction>> {
    let next = results::trail_reached(progress);
    let rows = TRAIL.len().div_ceil(NODES_PER_ROW);
    let mut nodes = Vec::new();
    for (index, id) in TRAIL.iter().enumerate() {
        let row = index / NODES_PER_ROW;
        let step = index % NODES_PER_ROW;
        let column = if row.is_multiple_of(2) { step } else { NODES_PER_ROW - 1 - step };
        let height = (row as f32 + 0.12 * step as f32) / rows as f32;
        let at = vec2(0.14 + 0.24 * column as f32, 0.78 - 0.65 * height);
        // One stage past the next is open too, so that no single stage can stop a player.
        let is_open = index <= next + usize::from(next > 0);
        let node = stage_node(campaign::named(id)?, at, (index + 1).to_string(), is_open, progress);
        nodes.push(Node { follows: index.checked_sub(1), ..node });
    }
    let selected = next.min(TRAIL.len() - 1);
    let mut signs = Vec::new();
    for (ids, y, sign, is_open) in
        [(PRACTICE, 0.92, "map-practice", true), (TRIALS, 0.07, "map-trials", next >= TRAIL.len() / 2)]
    {
        signs.push((vec2(0.04, y), tr!(sign)));
        for (index, (id, letter)) in ids.iter().zip('A'..).enumerate() {
            let at = vec2(0.38 + 0.17 * index as f32, y);
            let node = stage_node(campaign::named(id)?, at, letter.to_string(), is_open, progress);
            nodes.push(Node { follows: (index > 0).then(|| nodes.len() - 1), ..node });
        }
    }
    nodes.push(Node::button(tr!("back"), tr!("campaign-stars"), LobbyAction::Back));
    Ok(Map { heading: tr!("campaign"), count: star_count(&nodes), nodes, signs, selected })
}

pub(super) fn pouring(progress: &Progress) -> Result<Map<LobbyAction>> {
    let rows =
        puzzles::CHAPTERS.iter().map(|chapter| (tr!(format!("chapter-{}", chapter.name)), chapter.puzzles));
    in_chapters(tr!("pouring-puzzles"), rows.collect(), progress, |id, is_open| {
        let stage = puzzles::named(id)?;
        Some(stage.map(|stage| stage_node(stage, Vec2::ZERO, String::new(), is_open, progress)))
    })
}

pub(super) fn builds(progress: &Progress) -> Result<Map<LobbyAction>> {
    let rows = chapters::CHAPTERS
        .iter()
        .map(|chapter| (tr!(format!("build-chapter-{}", chapter.name)), chapter.puzzles));
    in_chapters(tr!("build-puzzles"), rows.collect(), progress, |id, is_open| {
        Some(chapters::named(id)?.map(|puzzle| build_node(puzzle, is_open, progress)))
    })
}

fn build_node(puzzle: build::Puzzle, is_open: bool, progress: &Progress) -> Node<LobbyAction> {
    let best = progress.best(&puzzle.id);
    let is_open = is_open || best.is_some();
    let detail = match best {
        Some((best, _)) => tr!("best-so-far", result = tr!("best-pixels", pixels = best.cost)),
        None if is_open => String::new(),
        None => tr!("locked"),
    };
    let title = puzzle.title();
    let about = format!("{}\n{detail}", puzzle.about());
    let stars = results::puzzle_stars(&puzzle.id, progress);
    Node { stars, is_open, ..Node::button(title, about, LobbyAction::Go(Route::Build(Box::new(puzzle)))) }
}

/// A row for each chapter, from the top. `node_of` is given a puzzle's id, and whether its turn has come.
fn in_chapters(
    heading: String,
    rows: Vec<ChapterRow>,
    progress: &Progress,
    node_of: impl Fn(&str, bool) -> Option<Result<Node<LobbyAction>>>,
) -> Result<Map<LobbyAction>> {
    let mut nodes = Vec::<Node<LobbyAction>>::new();
    let mut signs = Vec::new();
    let mut unsolved = 0;
    let row_height = 1.0 / rows.len() as f32;
    for (row, (name, files)) in rows.into_iter().enumerate() {
        let top = row as f32 * row_height;
        signs.push((vec2(0.03, top + 0.15 * row_height), name));
        for (step, (id, _)) in files.iter().enumerate() {
            unsolved += usize::from(progress.best(id).is_none());
            let Some(node) = node_of(id, unsolved <= OPEN_PUZZLES) else { continue };
            let along = step as f32 / (files.len().max(2) - 1) as f32;
            nodes.push(Node {
                at: Some(vec2(0.14 + 0.72 * along, top + 0.56 * row_height)),
                follows: (step > 0).then(|| nodes.len() - 1),
                badge: (nodes.len() + 1).to_string(),
                ..node?
            });
        }
    }
    let selected = next_to_play(&nodes);
    nodes.push(Node::button(tr!("back"), String::new(), LobbyAction::Back));
    Ok(Map { heading, count: star_count(&nodes), nodes, signs, selected })
}
