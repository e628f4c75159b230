//! What every screen is given: its interface to the shell, shared state, menus, user data and audio.

pub(crate) mod achievements;
pub(crate) mod audio;
pub(crate) mod backup;
pub(crate) mod context;
pub(crate) mod field_code;
pub(crate) mod keeper;
pub(crate) mod menus;
pub(crate) mod screen;
pub(crate) mod share_code;
pub(crate) mod toolbox;
pub(crate) mod user_data;
