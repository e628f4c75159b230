//! Why a remote game cannot go on.

use super::record::VERSION;
use crate::platform::rooms::Failure;
use crate::platform::rooms::message::{self, Refusal};
use crate::ui::i18n::tr;

/// Each text is the name of the player whom it is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Connection {
        relay: String,
        failure: Failure,
    },
    OtherVersion(u16),
    BrokenRules(String),
    Mismatch {
        name: String,
        turn: usize,
    },
    Left(String),
    /// They dropped out, and did not come back in time.
    Absent(String),
}

impl Stop {
    /// In the player's language.
    pub fn message(&self) -> String {
        match self {
            Self::Connection { relay, failure } => connection_message(relay, failure),
            Self::OtherVersion(theirs) => tr!("remote-other-version", theirs = *theirs, ours = VERSION),
            Self::BrokenRules(name) => tr!("remote-broken-rules", name = name.as_str()),
            Self::Mismatch { name, turn } => tr!("remote-mismatch", name = name.as_str(), turn = *turn),
            Self::Left(name) => tr!("remote-left", name = name.as_str()),
            Self::Absent(name) => tr!("remote-absent", name = name.as_str()),
        }
    }
}

fn connection_message(relay: &str, failure: &Failure) -> String {
    match failure {
        Failure::Unreachable(cause) => tr!("remote-unreachable", relay = relay, cause = cause.as_str()),
        Failure::Lost => tr!("remote-lost", relay = relay),
        Failure::NotARelay => tr!("remote-not-a-relay", relay = relay),
        Failure::Refused(Refusal::Version(theirs)) => {
            tr!("remote-relay-version", theirs = *theirs, ours = message::VERSION)
        }
        Failure::Refused(Refusal::RelayFull) => tr!("remote-relay-full"),
        Failure::Refused(Refusal::RoomFull) => tr!("remote-room-full"),
        Failure::Refused(Refusal::LogFull) => tr!("remote-log-full"),
        Failure::Refused(Refusal::NoRoom) => tr!("remote-no-room"),
        Failure::Refused(Refusal::Replaced) => tr!("remote-replaced"),
        Failure::Refused(Refusal::TooFast | Refusal::Malformed) => tr!("remote-refused"),
    }
}
