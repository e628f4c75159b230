//! `sand-bingo play`

use std::path::PathBuf;

use clap::Args;

use super::materials::PackFlag;
use super::{Common, bot_parser, one_of, room, scene_parser, stages};
use crate::base::error::Result;
use crate::games::bingo::rules::{Bot, Stage};
use crate::games::{self, Launch};
use crate::platform::rooms::RoomAddress;
use crate::sand::Source;
use crate::sand::materials::files::ReadAs;
use crate::shell::{self, WindowOptions};

#[derive(Args)]
pub(super) struct Play {
    #[arg(ignore_case = true, value_parser = one_of(games::ALL.iter().map(|game| (game.name, game))))]
    game: &'static games::Entry,
    /// Makes the game repeatable [default: a new one for each game]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// The opponent in bingo [default: easy]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = bot_parser())]
    bot: Option<Bot>,
    #[arg(long, help = stages::HELP, conflicts_with = "bot")]
    stage: Option<PathBuf>,
    #[arg(long, value_name = "URL", help = room::HELP, value_parser = room::parse, conflicts_with_all = ["bot", "stage"])]
    room: Option<RoomAddress>,
    /// What the sandbox starts with: a picture file or a built-in scene [default: the field in progress]
    #[arg(long, value_parser = scene_parser())]
    scene: Option<Source>,
    /// What the pixels of that picture become [default: the sandbox asks if it is not clear]
    #[arg(long, value_enum, ignore_case = true, value_name = "WAY")]
    read_as: Option<ReadAs>,
    #[command(flatten)]
    packs: PackFlag,
    /// The opponent's level in chess and paint, the stage in sisyphus or the first wave in flight
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    level: Option<u32>,
    /// The position that chess starts from
    #[arg(long)]
    fen: Option<String>,
    /// A PGN file, whose first game chess continues from its last move
    #[arg(long, value_name = "FILE", conflicts_with = "fen")]
    pgn: Option<PathBuf>,
    /// A UCI engine to play chess against, in quotes if it takes arguments
    #[arg(long, value_name = "PROGRAM")]
    engine: Option<PathBuf>,
    /// Never idle, and print the frame rate once a second
    #[arg(long)]
    fps: bool,
    /// Let F9 destroy the graphics device, to try the recovery
    #[arg(long)]
    fault_key: bool,
}

impl Play {
    pub fn run(self, common: &Common) -> Result<()> {
        for (flag, is_given, games) in [
            ("bot", self.bot.is_some(), "bingo"),
            ("stage", self.stage.is_some(), "bingo"),
            ("room", self.room.is_some(), "bingo"),
            ("scene", self.scene.is_some(), "sandbox"),
            ("read-as", self.read_as.is_some(), "sandbox"),
            ("pack", self.packs.is_given(), "sandbox"),
            ("level", self.level.is_some(), "chess, paint, sisyphus and flight"),
            ("fen", self.fen.is_some(), "chess"),
            ("pgn", self.pgn.is_some(), "chess"),
            ("engine", self.engine.is_some(), "chess"),
        ] {
            if is_given && !games.contains(self.game.name) {
                crate::base::console::notice(format_args!("note: --{flag} is for {games}, so it is ignored"));
            }
        }
        let build = self.stage.as_deref().map(stages::find_build).transpose()?.flatten();
        let (stage, own_seed) = match self.stage.filter(|_| build.is_none()) {
            Some(name) if crate::base::store::text::folded(&name.to_string_lossy()) == "versus" => {
                (Some(Stage::versus()), None)
            }
            Some(name) => stages::find(&name).map(|(stage, seed)| (Some(stage), seed))?,
            None => (self.bot.map(Stage::against), None),
        };
        let launch = Launch {
            at_once: true,
            seed: self.seed.or(own_seed),
            stage,
            build,
            room: self.room,
            scene: self.scene,
            read_as: self.read_as,
            packs: self.packs.files()?,
            timed_on: None,
            level: self.level,
            fen: self.fen,
            pgn: self.pgn,
            engine: self.engine,
        };
        shell::run(WindowOptions {
            first: Some(Box::new(move |graphics, app| (self.game.open)(graphics, app, &launch))),
            gpu: common.gpu_options(),
            prints_frame_rate: self.fps,
            has_fault_key: self.fault_key,
        })
    }
}
