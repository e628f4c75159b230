//! Pages that the title screen and every game's pause menu share.

mod doctor;
mod pause;
mod reading;
mod settings;
mod transfer;

pub(crate) use pause::{PauseMenu, Paused};
pub(crate) use reading::{Rules, credits};
pub(crate) use settings::SettingsPage;
pub(crate) use transfer::TransferPage;
