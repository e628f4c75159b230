//! What the maps of the campaign and of the puzzles hold.

use egui::{Vec2, vec2};

use super::map::{Map, Node};
use super::{LobbyAction, Route};
use crate::app::user_data::Progress;
use crate::base::error::Result;
use crate::games::bingo::results::BestResult;
use crate::games::bingo::rules::campaign::{self, PRACTICE, TRAIL, TRIALS};
use crate::games::bingo::rules::daily_puzzle::daily_puzzle;
use crate::games::bingo::rules::{Stage, puzzles};
use crate::games::bingo::view::text::{self, best_text, stage_title};
use crate::platform::clock;
use crate::ui::i18n::tr;

const NODES_PER_ROW: usize = 4;
/// This many unsolved puzzles are open at once, so that no single one can stop a player.
const OPEN_PUZZLES: usize = 3;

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
        Some(best) => tr!("best-so-far", result = best_text(best)),
        None if is_open => text::task(&stage),
        None => tr!("locked"),
    };
    Node {
        at: Some(at),
        follows: None,
        badge,
        title: stage_title(&stage),
        about: format!("{}\n{detail}", text::about(&stage)),
        stars: best.map_or(0, |best| best.stars(&stage)),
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
    let next = TRAIL.iter().rposition(|id| progress.best(id).is_some()).map_or(0, |last| last + 1);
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
    Ok(Map { heading: tr!("campaign"), nodes, signs, selected })
}

/// A row for each chapter, from the top.
pub(super) fn puzzles(progress: &Progress) -> Result<Map<LobbyAction>> {
    let mut nodes = Vec::<Node<LobbyAction>>::new();
    let mut signs = Vec::new();
    let mut unsolved = 0;
    let row_height = 1.0 / puzzles::CHAPTERS.len() as f32;
    for (row, chapter) in puzzles::CHAPTERS.iter().enumerate() {
        let top = row as f32 * row_height;
        signs.push((vec2(0.03, top + 0.16 * row_height), tr!(format!("chapter-{}", chapter.name))));
        for (step, stage) in chapter.stages().enumerate() {
            let stage = stage?;
            unsolved += usize::from(progress.best(&stage.id).is_none());
            let at =
                vec2(0.14 + 0.72 * step as f32 / (chapter.puzzles.len() - 1) as f32, top + 0.58 * row_height);
            let node =
                stage_node(stage, at, (nodes.len() + 1).to_string(), unsolved <= OPEN_PUZZLES, progress);
            nodes.push(Node { follows: (step > 0).then(|| nodes.len() - 1), ..node });
        }
    }
    let selected = next_to_play(&nodes);
    let daily = stage_node(daily_puzzle(clock::today())?, Vec2::ZERO, String::new(), true, progress);
    nodes.extend([
        Node { at: None, title: tr!("stage-daily-puzzle"), ..daily },
        Node::button(tr!("editor"), tr!("editor-about"), LobbyAction::Go(Route::Editor(None))),
        Node::button(tr!("back"), String::new(), LobbyAction::Back),
    ]);
    Ok(Map { heading: tr!("puzzles"), nodes, signs, selected })
}
