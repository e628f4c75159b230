//! The lists under Puzzles.

use std::path::Path;

use super::rows::{go, with_back};
use super::{LobbyAction, LobbyPage, Route};
use crate::app::context::AppContext;
use crate::app::user_data::Progress;
use crate::games::bingo::build::rules::chapters;
use crate::games::bingo::daily;
use crate::games::bingo::own_puzzles::{self, AnyPuzzle, OwnPuzzle};
use crate::games::bingo::results;
use crate::games::bingo::rules::{Stage, daily_puzzle, puzzles};
use crate::games::bingo::view::text;
use crate::platform::clock;
use crate::ui::i18n::tr;
use crate::ui::{self, Row};

pub(super) fn kinds(progress: &Progress) -> Vec<Row<LobbyAction>> {
    let counted = |page, ids: Vec<&str>| {
        go(page).showing(format!("{} / {}", results::count_cleared(ids.iter().copied(), progress), ids.len()))
    };
    let today = clock::today();
    let daily = match progress.best(&daily_puzzle::id(today)) {
        Some(_) => tr!("daily-streak", days = daily::streak(today, progress)),
        None => tr!("daily-new"),
    };
    with_back([
        counted(LobbyPage::Builds, chapters::ids().collect()),
        counted(LobbyPage::Pouring, puzzles::ids().collect()),
        go(LobbyPage::Daily).showing(daily),
        go(LobbyPage::Own),
        Row::new(tr!("make-build"), LobbyAction::Go(Route::BuildEditor(None))).about(tr!("make-build-about")),
        Row::new(tr!("pouring-editor"), LobbyAction::Go(Route::Editor(None))).about(tr!("editor-about")),
    ])
}

pub(super) fn own(app: &mut AppContext) -> Vec<Row<LobbyAction>> {
    let puzzles = own_puzzles::list(app);
    let rows = puzzles.into_iter().map(|own| own_row(own, &app.user_data.progress));
    let open =
        Row::new(tr!("own-open"), LobbyAction::AskForFile(Stage::EXTENSION)).about(tr!("own-open-about"));
    with_back(rows.chain([open]))
}

fn own_row(OwnPuzzle { file, is_given, puzzle }: OwnPuzzle, progress: &Progress) -> Row<LobbyAction> {
    let puzzle = match puzzle {
        Ok(puzzle) => puzzle,
        Err(problem) => {
            let row = Row::new(Stage::name_of_file(Path::new(&file)), LobbyAction::Stay);
            return row
                .showing(tr!("own-damaged"))
                .about(ui::capitalised(&problem.to_string()))
                .only_if(false);
        }
    };
    let maker = match puzzle.maker() {
        "" if is_given => tr!("own-given"),
        "" => tr!("own-yours"),
        maker => tr!("own-maker", maker = maker),
    };
    let stars = text::stars(results::puzzle_stars(puzzle.id(), progress));
    let result = match (progress.best(puzzle.id()), &puzzle) {
        (None, _) => tr!("own-unsolved"),
        (Some((best, _)), AnyPuzzle::Pouring(_)) => {
            format!("{stars} {}", tr!("best-grains", grains = best.cost))
        }
        (Some((best, _)), AnyPuzzle::Build(_)) => {
            format!("{stars} {}", tr!("best-pixels", pixels = best.cost))
        }
    };
    let (title, caption, route) = match puzzle {
        AnyPuzzle::Pouring(stage) => {
            let caption = Some(stage.notes.caption.clone()).filter(|caption| !caption.is_empty());
            (
                text::stage_title(&stage),
                caption.unwrap_or_else(|| text::task(&stage)),
                Route::Play(*stage, None),
            )
        }
        AnyPuzzle::Build(puzzle) => (puzzle.title(), puzzle.about(), Route::Build(puzzle)),
    };
    Row::new(title, LobbyAction::Go(route)).showing(result).about(format!("{maker}\n{caption}"))
}
