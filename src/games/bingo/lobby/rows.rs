//! What the lists of the lobby offer.

use super::{LobbyAction, LobbyPage, Route};
use crate::app::context::AppContext;
use crate::app::user_data::Progress;
use crate::base::error::Result;
use crate::games::bingo::results::{self, BestResult};
use crate::games::bingo::rules::board::CELL;
use crate::games::bingo::rules::stage::{BLOCK_HEIGHTS, BLOCKS, TARGETS};
use crate::games::bingo::rules::tutorial::Lesson;
use crate::games::bingo::rules::{Aim, Bot, Mode, Replay, Stage, campaign};
use crate::games::bingo::saved_games::{self, SavedGame};
use crate::games::bingo::story::{SCENES, Scene};
use crate::games::bingo::view::text::{best_text, bot_summary, outcome_text, signed, stage_title};
use crate::platform::clock;
use crate::ui::Row;
use crate::ui::i18n::tr;

pub(super) fn with_back(rows: impl IntoIterator<Item = Row<LobbyAction>>) -> Vec<Row<LobbyAction>> {
    rows.into_iter().chain([Row::new(tr!("back"), LobbyAction::Back)]).collect()
}

/// The row that leads to `page`.
pub(super) fn go(page: LobbyPage) -> Row<LobbyAction> {
    Row::new(tr!(page.name()), LobbyAction::Go(Route::Lobby(page, String::new())))
        .about(tr!(format!("{}-about", page.name())))
}

/// The scenes that have been reached, to be read again.
pub(super) fn story(progress: &Progress) -> Vec<Row<LobbyAction>> {
    let row = |scene: &'static Scene| {
        let is_reached = scene.is_reached(progress);
        let title = if is_reached { scene.title() } else { tr!("locked") };
        Row::new(title, LobbyAction::Go(Route::Retell(scene.id))).about(scene.condition()).only_if(is_reached)
    };
    with_back(SCENES.iter().map(row))
}

pub(super) fn quick_games(progress: &Progress) -> Vec<Row<LobbyAction>> {
    with_back(Bot::ALL.map(|bot| stage_row(Stage::against(bot), None, progress)))
}

fn stage_row(stage: Stage, seed: Option<u32>, progress: &Progress) -> Row<LobbyAction> {
    let name = if stage.id.starts_with("daily-") { "daily" } else { &stage.id };
    let mut about = tr!(format!("stage-{name}-about"));
    if stage.mode == Mode::Duel {
        about = format!("{about}\n{}", bot_summary(stage.bot));
    }
    let best = BestResult::on(&stage, progress).map(best_text);
    let row = Row::new(tr!(format!("stage-{name}")), LobbyAction::Go(Route::Play(stage, seed))).about(about);
    match best {
        Some(best) => row.showing(best),
        None => row,
    }
}

/// The first page's rows, and the index of the one to select.
pub(super) fn modes(progress: &Progress) -> Result<(Vec<Row<LobbyAction>>, usize)> {
    let (daily, seed) = campaign::daily(clock::today())?;
    let count = campaign::STAGES.iter().filter(|(id, _)| progress.best(id).is_some()).count();
    let campaign = go(LobbyPage::Campaign);
    let rows = vec![
        Row::new(tr!("tutorial"), LobbyAction::Go(Route::Lesson(Lesson::Own))).about(tr!("tutorial-about")),
        if count > 0 { campaign.showing(format!("{count} / {}", campaign::STAGES.len())) } else { campaign },
        go(LobbyPage::Quick),
        stage_row(Stage::seven_days(), None, progress),
        stage_row(daily, Some(seed), progress),
        go(LobbyPage::Versus),
        go(LobbyPage::Custom),
        go(LobbyPage::Replays),
        go(LobbyPage::Story),
    ];
    Ok((with_back(rows), usize::from(count > 0 || results::has_done_tutorial(progress))))
}

pub(super) fn custom_stage(custom: &Stage) -> Vec<Row<LobbyAction>> {
    let bot = custom.bot;
    let aim = if bot.aim == Aim::Oracle { tr!("aim-oracle") } else { tr!("aim-statistics") };
    let stepper = |label, value: String, change| {
        Row::stepper(label, value, LobbyAction::Change(change)).about(bot_summary(bot))
    };
    with_back([
        stepper(tr!("blocks"), bot.blocks.to_string(), |to, turn| {
            to.bot.blocks = turn.along(BLOCKS, 1, to.bot.blocks)
        }),
        stepper(
            tr!("block-height"),
            tr!("cells", count = f64::from(bot.block_height) / f64::from(CELL)),
            |to, turn| to.bot.block_height = turn.along(BLOCK_HEIGHTS, 2, to.bot.block_height),
        ),
        stepper(tr!("target"), bot.target.to_string(), |to, turn| {
            to.bot.target = turn.along(TARGETS, 50, to.bot.target)
        }),
        stepper(tr!("aim"), aim, |to, turn| {
            to.bot.aim = turn.among(&[Aim::Statistics, Aim::Oracle], &to.bot.aim)
        }),
        Row::new(tr!("start"), LobbyAction::Go(Route::Play(custom.clone(), None))).about(bot_summary(bot)),
        Row::new(tr!("open-stage"), LobbyAction::AskForFile(Stage::EXTENSION)).about(tr!("open-stage-about")),
        Row::new(tr!("editor"), LobbyAction::Go(Route::Editor(None))).about(tr!("editor-about")),
    ])
}

pub(super) fn replays(app: &mut AppContext) -> Vec<Row<LobbyAction>> {
    let row = |saved: &SavedGame, route, state| {
        let Replay { stage, summary, assisted, .. } = &saved.replay;
        let score = signed(i64::from(summary.oasis) - i64::from(summary.mud));
        let mut about = tr!("replay-about", when = saved.when(), score = score, round = summary.round);
        if *assisted {
            about = format!("{about}\n{}", tr!("assisted"));
        }
        Row::new(stage_title(stage), LobbyAction::Go(route)).showing(state).about(about)
    };
    let mut rows = Vec::new();
    for saved in saved_games::unfinished(app) {
        rows.push(row(&saved, Route::Continue(Box::new(saved.clone())), tr!("continue")));
    }
    for saved in saved_games::finished(app) {
        let Replay { stage, summary, .. } = &saved.replay;
        let state =
            summary.outcome.map_or_else(|| tr!("given-up"), |outcome| outcome_text(stage.mode, outcome));
        let path = app.storage.path(&saved.name).unwrap_or_else(|| saved.name.clone().into());
        rows.push(row(&saved, Route::Watch(path, Box::new(saved.replay.clone())), state));
    }
    rows.push(
        Row::new(tr!("open-replay"), LobbyAction::AskForFile(Replay::EXTENSION))
            .about(tr!("open-replay-about")),
    );
    with_back(rows)
}
