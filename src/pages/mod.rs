//! Pages that the title screen and every game's pause menu share.

mod reading;
mod settings;

pub(crate) use reading::{credits, rules};
pub(crate) use settings::SettingsPage;
