//! Paint War: four players claim tiles, lay mines, and teleport to steal each other's.

mod bench;
mod choices;
mod lobby;
pub(crate) mod net;
pub(crate) mod rules;
mod screen;
mod view;

use self::choices::LobbyChoices;
use self::lobby::Lobby;
use self::net::{HostOptions, Session};
use self::rules::{Setup, Skill};
pub(crate) use self::screen::PaintScreen;
use super::{Entry, Launch};
use crate::app::context::AppContext;
use crate::app::menus::Rules;
use crate::app::screen::{Flow, Screen};
use crate::base::error::Result;
use crate::base::random::seed_or_new;
use crate::render::Graphics;

pub(super) const ENTRY: Entry =
    Entry { name: "paint", label: "paint", open, measure: Some(|_| bench::measure()) };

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
    let session =
        Session::solo(options(app, skill, seed_or_new(launch.seed)), &app.profile.settings.player_name);
    Ok(Box::new(PaintScreen::new(graphics, session).returning_to(LobbyChoices::with_bots(skill))))
}

fn back_to_lobby(chosen: LobbyChoices) -> Flow {
    Flow::open(|graphics, _| Ok(Lobby::new(graphics, chosen)))
}

fn options(app: &AppContext, skill: Skill, seed: u32) -> HostOptions {
    HostOptions {
        setup: Setup::with_teleport(app.profile.settings.teleport_tiles),
        skill,
        seed,
        password: String::new(),
    }
}
