//! `sand-bingo join`

use clap::Args;

use super::Common;
use crate::app::user_data::UserData;
use crate::base::console;
use crate::base::error::Result;
use crate::games::paint::PaintScreen;
use crate::games::paint::net::{Hello, NetError, Session};
use crate::platform::storage::Folders;
use crate::shell::{self, WindowOptions};
use crate::ui::i18n::tr;

#[derive(Args)]
pub(super) struct Join {
    /// The server, as HOST or HOST:PORT
    #[arg(value_name = "ADDR")]
    address: String,
    /// What the other players see, cut to 16 characters [default: the one in the settings]
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,
    /// The server's password, if it has one
    #[arg(long, value_name = "TEXT")]
    password: Option<String>,
}

impl Join {
    /// The window opens only once the server has given a seat.
    pub fn run(self, common: &Common) -> Result<()> {
        // The window reads the settings again, and reports whatever is wrong with them.
        let saved_name = || Some(UserData::open(Folders::of_the_platform()?).0.settings.player_name);
        let name = self.name.or_else(saved_name).unwrap_or_default();
        let say_full = || console::notice(format_args!("note: {}", tr!("paint-waiting-for-seat")));
        let session = Hello::new(&name, &self.password.unwrap_or_default())
            .and_then(|hello| Session::join(&self.address, hello))
            .and_then(|session| session.wait_for_a_seat(say_full).map(|()| session))
            .map_err(NetError::into_error)?;
        shell::run(WindowOptions {
            first: Some(Box::new(|graphics, _| Ok(Box::new(PaintScreen::new(graphics, session))))),
            gpu: common.gpu_options(),
            ..Default::default()
        })
    }
}
