//! The command line: one file for each subcommand.

mod adapters;
mod bench;
mod builds;
mod completions;
mod demo;
mod doctor;
mod engines;
mod join;
mod kernel_names;
mod matches;
mod materials;
mod play;
mod pours;
mod puzzles;
mod relay;
mod replay;
mod room;
mod score;
mod serve;
mod shaders;
mod share;
mod sheet;
mod sim;
mod sky;
mod stages;

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::base::console;
use crate::base::error::{ErrorKind, Result};
use crate::base::store::has_extension;
use crate::games::bingo::rules::{Bot, Outcome};
use crate::gpu::GpuOptions;
use crate::gpu::shaders::Sources;
use crate::gpu::shaders::folder::ShaderFolder;
use crate::sand::{Field, Source};
use crate::shell::{self, WindowOptions};

/// Pour sand to make lines of five. With no command, opens the title menu.
#[derive(Parser)]
#[command(name = "sand-bingo", version)]
struct Cli {
    #[command(flatten)]
    common: Common,
    #[command(subcommand)]
    command: Option<Command>,
}

// The flags that every subcommand takes. A doc comment here would replace the program's description.
#[derive(Args)]
struct Common {
    /// Use the adapter whose name contains this text (see `adapters`)
    #[arg(long, global = true, value_name = "NAME")]
    adapter: Option<String>,
    /// Print the result as JSON
    #[arg(long, global = true)]
    json: bool,
    /// Show the names of passes and resources to RenderDoc and Nsight, even in a release build
    #[arg(long, global = true)]
    debug_labels: bool,
    /// Read shaders from this copy of shaders/; a window reloads them when they are saved
    #[arg(long, global = true, value_name = "FOLDER")]
    shader_dir: Option<PathBuf>,
    #[arg(skip)]
    shaders: Sources,
}

#[derive(Subcommand)]
enum Command {
    /// Go straight into a game
    Play(play::Play),
    /// Run the sand on a PNG or a built-in scene
    Sim(sim::Sim),
    /// List the materials, with their colours in a picture
    Materials(materials::PackFlag),
    /// Score a 300 x 300 board as it stands
    Score(score::Score),
    /// Play whole games without a window
    Match(matches::Match),
    /// List the puzzles of Sand Bingo
    Puzzles,
    /// Watch, check or export a recorded game
    Replay(replay::ReplayCommand),
    /// Print the code of a puzzle, a replay or a field, which opens in place of its file
    Share(share::Share),
    /// Play a game without a window and save a picture of it
    Demo(demo::Demo),
    /// Measure the sand kernels beside the scalar rule, and the passes of a frame
    Bench(bench::Bench),
    /// Check every adapter and kernel against the scalar rule, and print a page for a bug report
    Doctor(doctor::Doctor),
    /// Check every shader, or write them out for other tools
    Shaders(shaders::Shaders),
    /// The sky after so many seconds, as figures or as a picture
    Sky(sky::SkyCommand),
    /// Host rooms for remote Versus, and serve the browser build
    Relay(relay::RelayCommand),
    /// Host Paint War, with no window
    Serve(serve::Serve),
    /// Join a Paint War server
    Join(join::Join),
    /// List the graphics adapters, their limits, and why any cannot be used
    Adapters,
    /// Print the script that lets a shell complete these commands
    Completions(completions::Completions),
}

/// Runs the `sand-bingo` program on this process's arguments.
pub fn run_program() -> ExitCode {
    let Cli { mut common, command } = match share::arguments() {
        Ok(arguments) => Cli::parse_from(arguments),
        Err(error) => {
            console::notice(format_args!("error: {error}"));
            return ExitCode::FAILURE;
        }
    };
    // Silent unless `RUST_LOG` asks. A program that embeds this one may have its own logger already.
    let _ = env_logger::try_init_from_env(env_logger::Env::new().default_filter_or("off"));
    crate::gpu::readback::silence_lost_polls();
    crate::platform::storage::files::remove_abandoned(Path::new("."));
    common.load_shaders().and_then(|()| run(command, &common)).unwrap_or_else(|error| {
        let suspects_edit = error.kind() == ErrorKind::Device && common.shaders.is_edited();
        let hint = if suspects_edit {
            " The edited shaders may be the cause; try without --shader-dir."
        } else {
            ""
        };
        console::notice(format_args!("error: {error}{hint}"));
        ExitCode::FAILURE
    })
}

fn run(command: Option<Command>, common: &Common) -> Result<ExitCode> {
    let outcome = match command {
        None => shell::run(WindowOptions { gpu: common.gpu_options(), ..Default::default() }),
        Some(Command::Play(play)) => play.run(common),
        Some(Command::Sim(sim)) => sim.run(common),
        Some(Command::Materials(packs)) => materials::run(&packs, common),
        Some(Command::Score(score)) => score.run(common),
        Some(Command::Match(games)) => games.run(common),
        Some(Command::Puzzles) => puzzles::run(common),
        Some(Command::Replay(replay)) => replay.run(common),
        Some(Command::Share(share)) => share.run(common),
        Some(Command::Demo(demo)) => demo.run(common),
        Some(Command::Bench(bench)) => return bench.run(common),
        Some(Command::Doctor(doctor)) => doctor.run(common),
        Some(Command::Shaders(shaders)) => shaders.run(common),
        Some(Command::Sky(sky)) => sky.run(common),
        Some(Command::Relay(relay)) => relay.run(common),
        Some(Command::Serve(serve)) => serve.run(common),
        Some(Command::Join(join)) => join.run(common),
        Some(Command::Adapters) => adapters::run(common),
        Some(Command::Completions(completions)) => completions.run(),
    };
    outcome.map(|()| ExitCode::SUCCESS)
}

impl Common {
    fn load_shaders(&mut self) -> Result<()> {
        let Some(folder) = &self.shader_dir else { return Ok(()) };
        let shaders = ShaderFolder(folder.clone());
        self.shaders = shaders.read()?;
        shaders.check(&self.shaders)?;
        let (edited, unknown) = (self.shaders.edited_paths(), shaders.unknown_files());
        if !unknown.is_empty() {
            console::notice(format_args!("note: no shader uses {}; check the spelling", unknown.join(", ")));
        }
        if edited.is_empty() {
            console::notice(format_args!(
                "note: the shaders in {} are the same as the built-in ones",
                folder.display()
            ));
        } else {
            console::notice(format_args!("note: using edited shaders: {}", edited.join(", ")));
        }
        Ok(())
    }

    fn gpu_options(&self) -> GpuOptions {
        GpuOptions {
            adapter: self.adapter.clone(),
            debug_labels: self.debug_labels,
            shaders: self.shaders.clone(),
            shader_folder: self.shader_dir.clone(),
        }
    }

    fn print(&self, json: serde_json::Value, for_people: impl Display) -> Result<()> {
        if self.json { console::result(json) } else { console::result(for_people) }
    }
}

/// Accepts the name of one of `choices`, in any letter case if the argument allows that.
fn one_of<T: Clone + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices: Vec<_> = choices.into_iter().collect();
    PossibleValuesParser::new(choices.iter().map(|(name, _)| *name).collect::<Vec<_>>()).try_map(
        move |given| {
            let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&given));
            found.map(|(_, choice)| choice.clone()).ok_or("not one of the choices")
        },
    )
}

fn bot_parser() -> impl TypedValueParser<Value = Bot> {
    one_of(Bot::ALL.map(|bot| (bot.name, bot)))
}

fn path_ending_in(extensions: &'static [&'static str]) -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        match extensions.iter().any(|extension| has_extension(&path, extension)) {
            true => Ok(path),
            false => Err(format!("the name must end in .{}", extensions.join(" or ."))),
        }
    })
}

fn seconds_parser(text: &str) -> std::result::Result<f64, &'static str> {
    let seconds = text.trim().parse::<f64>().ok().filter(|seconds| (0.0..=1e12).contains(seconds));
    seconds.map(f64::abs).ok_or("it must be a number from 0 to 1e12")
}

fn scene_parser() -> impl TypedValueParser<Value = Source> {
    PathBufValueParser::new().try_map(Source::parse)
}

fn load(source: &Source, seed: u32) -> Result<Field> {
    let picture = source.load(seed)?;
    if let Some(notice) = picture.notice(source) {
        console::notice(format_args!("note: {notice}"));
    }
    Ok(picture.field)
}

fn result_word(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Victory => "won",
        Outcome::Defeat => "lost",
        Outcome::Draw => "drew",
    }
}

/// Such as "1 game" or "3 games".
fn counted(count: impl Into<u64>, noun: &str) -> String {
    match count.into() {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}

/// A bar that is shown only on a terminal, and cleared when dropped. Without a `total` it only counts.
fn progress_bar(total: Option<u32>, unit: &str) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => {
            (ProgressBar::new(total.into()), format!("{{wide_bar}} {{pos}}/{{len}} {unit}, {{eta}} left"))
        }
        None => (
            ProgressBar::no_length(),
            format!("{{spinner}} {{pos}} {unit} in {{elapsed}}, until the sand settles"),
        ),
    };
    styled(bar, &template)
}

/// A spinner for work of unknown length. Its message says what is being done.
fn spinner() -> ProgressBar {
    let bar = styled(ProgressBar::no_length(), "{spinner} {msg} ({elapsed})");
    bar.enable_steady_tick(std::time::Duration::from_millis(500));
    bar
}

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
    bar.tick();
    bar
}
