//! What the lists of the lobby offer.

use super::{Choice, LobbyPage, Route};
use crate::app::context::AppContext;
use crate::app::user_data::Progress;
use crate::base::error::Result;
use crate::games::bingo::autosave;
use crate::games::bingo::rules::board::CELL;
use crate::games::bingo::rules::stage::{BLOCK_HEIGHTS, BLOCKS, TARGETS};
use crate::games::bingo::rules::tutorial::Lesson;
use crate::games::bingo::rules::{Aim, Bot, Mode, Replay, Stage, campaign};
use crate::games::bingo::view::text::{best_text, bot_summary, outcome_text, signed, stage_title};
use crate::ui::Row;
use crate::ui::i18n::tr;

fn with_back(rows: impl IntoIterator<Item = Row<Choice>>) -> Vec<Row<Choice>> {
    rows.into_iter().chain([Row::new(tr!("back"), Choice::Back)]).collect()
}

pub(super) fn quick_games(progress: &Progress) -> Vec<Row<Choice>> {
    with_back(Bot::ALL.map(|bot| stage_row(Stage::against(bot), None, progress)))
}

fn stage_row(stage: Stage, seed: Option<u32>, progress: &Progress) -> Row<Choice> {
    let name = if stage.id.starts_with("daily-") { "daily" } else { &stage.id };
    let mut about = tr!(format!("stage-{name}-about"));
    if stage.mode == Mode::Duel {
        about = format!("{about}\n{}", bot_summary(stage.bot));
    }
    let best = progress.best(&stage.id).map(|best| best_text(stage.mode, best));
    let row = Row::new(tr!(format!("stage-{name}")), Choice::Go(Route::Play(stage, seed))).about(about);
    best.into_iter().fold(row, Row::showing)
}

/// The first page's rows, and the index of the one to select.
pub(super) fn modes(progress: &Progress) -> Result<(Vec<Row<Choice>>, usize)> {
    let go = |place: LobbyPage| {
        Row::new(tr!(place.name()), Choice::Go(Route::Lobby(place, String::new())))
            .about(tr!(format!("{}-about", place.name())))
    };
    let (daily, seed) = campaign::daily(campaign::today())?;
    let count = campaign::STAGES.iter().filter(|(id, _)| progress.best(id).is_some()).count();
    let campaign = go(LobbyPage::Campaign);
    let rows = vec![
        Row::new(tr!("tutorial"), Choice::Go(Route::Lesson(Lesson::Own))).about(tr!("tutorial-about")),
        if count > 0 { campaign.showing(format!("{count} / {}", campaign::STAGES.len())) } else { campaign },
        go(LobbyPage::Quick),
        stage_row(Stage::seven_days(), None, progress),
        stage_row(daily, Some(seed), progress),
        stage_row(Stage::versus(), None, progress),
        go(LobbyPage::Custom),
        go(LobbyPage::Replays),
    ];
    Ok((with_back(rows), usize::from(count > 0 || progress.best("tutorial").is_some())))
}

pub(super) fn custom_stage(custom: &Stage) -> Vec<Row<Choice>> {
    let bot = custom.bot;
    let aim = if bot.aim == Aim::Oracle { tr!("aim-oracle") } else { tr!("aim-statistics") };
    let stepper = |label, value: String, change| {
        Row::stepper(label, value, Choice::Change(change)).about(bot_summary(bot))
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
        Row::new(tr!("start"), Choice::Go(Route::Play(custom.clone(), None))).about(bot_summary(bot)),
        Row::new(tr!("open-stage"), Choice::AskForFile(Stage::EXTENSION)).about(tr!("open-stage-about")),
        Row::new(tr!("editor"), Choice::Go(Route::Editor(None))).about(tr!("editor-about")),
    ])
}

pub(super) fn replays(app: &mut AppContext) -> Vec<Row<Choice>> {
    let row = |(path, replay, is_unfinished): (std::path::PathBuf, Replay, bool)| {
        let (title, summary) = (stage_title(&replay.stage), replay.summary);
        let score = signed(i64::from(summary.oasis) - i64::from(summary.mud));
        let mut about =
            tr!("replay-about", when = autosave::when(&path), score = score, round = summary.round);
        if replay.assisted {
            about = format!("{about}\n{}", tr!("assisted"));
        }
        let state = summary
            .outcome
            .map_or_else(|| tr!("given-up"), |outcome| outcome_text(replay.stage.mode, outcome));
        match is_unfinished {
            true => Row::new(title, Choice::Go(Route::Resume(Some(path), replay))).showing(tr!("continue")),
            false => Row::new(title, Choice::Go(Route::Watch(path, replay))).showing(state),
        }
        .about(about)
    };
    let open =
        Row::new(tr!("open-replay"), Choice::AskForFile(Replay::EXTENSION)).about(tr!("open-replay-about"));
    with_back(autosave::all(app).into_iter().map(row).chain([open]))
}
