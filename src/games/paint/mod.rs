//! Paint War: four players claim tiles, lay mines, and teleport to steal each other's.

mod bench;
mod choices;
mod lobby;
pub(crate) mod net;
pub(crate) mod rules;
mod screen;
#[cfg(test)]
mod tests;
mod view;

use self::choices::LobbyChoices;
use self::lobby::Lobby;
use self::net::{HostOptions, Session};
use self::rules::{LESSON_TELEPORT, MatchConfig, Skill};
pub(crate) use self::screen::PaintScreen;
use super::{Entry, Launch};
use crate::app::context::AppContext;
use crate::app::menus::Rules;
use crate::app::screen::{Screen, Transition};
use crate::base::error::Result;
use crate::base::random::seed_or_new;
use crate::render::Graphics;

pub(super) const ENTRY: Entry =
    Entry { name: "paint", label: "paint", open, measure: Some(|_| bench::measure()) };

/// The id of the result that says that the player has finished or skipped the lesson.
const LESSON_RECORD: &str = "paint-lesson";

const RULES: Rules = Rules(&[
    "paint-rules-claim",
    "paint-rules-mines",
    "paint-rules-teleport",
    "paint-rules-steal",
    "paint-rules-win",
]);

fn open(graphics: &Graphics, app: &mut AppContext, launch: &Launch) -> Result<Box<dyn Screen>> {
    if !launch.at_once {
        return Ok(Box::new(Lobby::new(graphics, LobbyChoices::default())));
    }
    let skill =
        launch.level_index("Paint War", Skill::ALL.len())?.map(|index| Skill::ALL[index]).unwrap_or_default();
    let is_plain_start = launch.level.is_none() && launch.seed.is_none();
    let start = if is_plain_start && needs_lesson(app) { Session::with_lesson } else { Session::solo };
    let session = start(options(app, skill, seed_or_new(launch.seed)), &app.user_data.settings.player_name);
    Ok(Box::new(PaintScreen::new(graphics, session).returning_to(LobbyChoices::with_bots(skill))))
}

/// Whether a solo match should start with the lesson. Whoever has changed the teleport's distance knows it.
fn needs_lesson(app: &AppContext) -> bool {
    app.user_data.progress.best(LESSON_RECORD).is_none()
        && app.user_data.settings.teleport_tiles == LESSON_TELEPORT
}

fn back_to_lobby(chosen: LobbyChoices) -> Transition {
    Transition::open(|graphics, _| Ok(Lobby::new(graphics, chosen)))
}

fn options(app: &AppContext, skill: Skill, seed: u32) -> HostOptions {
    HostOptions {
        config: MatchConfig::with_teleport(app.user_data.settings.teleport_tiles),
        skill,
        seed,
        password: String::new(),
    }
}
