//! Paint War: four players claim tiles, lay mines, and teleport to steal each other's.

mod bench;
mod lobby;
pub(crate) mod net;
pub(crate) mod rules;
mod screen;
mod view;

use self::lobby::{Choices, Lobby};
use self::net::{Session, Terms};
use self::rules::{Setup, Skill};
pub(crate) use self::screen::PaintScreen;
use super::{Entry, Launch};
use crate::error::Result;
use crate::home::Home;
use crate::pages::Rules;
use crate::render::Graphics;
use crate::sand::random::seed_or_new;
use crate::screen::Screen;

pub(super) const ENTRY: Entry =
    Entry { name: "paint", label: "paint", open, measure: Some(|_| bench::measure()) };

const RULES: Rules = Rules(&[
    "paint-rules-claim",
    "paint-rules-mines",
    "paint-rules-teleport",
    "paint-rules-steal",
    "paint-rules-win",
]);

fn open(graphics: &Graphics, home: &mut Home, launch: &Launch) -> Result<Box<dyn Screen>> {
    if !launch.at_once {
        return Ok(Box::new(Lobby::new(graphics, Choices::default())));
    }
    let skill =
        launch.level_index("Paint War", Skill::ALL.len())?.map(|index| Skill::ALL[index]).unwrap_or_default();
    let session =
        Session::solo(terms(home, skill, seed_or_new(launch.seed)), &home.profile.settings.player_name);
    Ok(Box::new(PaintScreen::new(graphics, session).returning_to(Choices::with_bots(skill))))
}

fn terms(home: &Home, skill: Skill, seed: u32) -> Terms {
    Terms {
        setup: Setup::with_teleport(home.profile.settings.teleport_tiles),
        skill,
        seed,
        password: String::new(),
    }
}
