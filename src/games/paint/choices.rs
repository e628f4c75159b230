//! What the player has chosen in the lobby.

use super::net::DEFAULT_PORT;
use super::rules::Skill;

/// The lobby's choices, kept from match to match. None is saved, so a game is never opened to others by
/// accident.
#[derive(Clone)]
pub(super) struct LobbyChoices {
    pub skill: Skill,
    pub is_open_to_others: bool,
    pub password: String,
    pub port: u16,
}

impl LobbyChoices {
    pub fn with_bots(skill: Skill) -> Self {
        Self { skill, is_open_to_others: false, password: String::new(), port: DEFAULT_PORT }
    }
}

impl Default for LobbyChoices {
    fn default() -> Self {
        Self::with_bots(Skill::default())
    }
}
