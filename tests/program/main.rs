//! The built program, used as its users use it. One binary, since each is linked separately.

mod bench;
#[cfg(target_os = "linux")]
mod chess;
mod commands;
#[cfg(target_os = "linux")]
mod desktops;
mod doctor;
#[cfg(target_os = "linux")]
mod endings;
#[cfg(target_os = "linux")]
mod files;
#[cfg(target_os = "linux")]
mod flight;
mod layers;
mod manual;
#[cfg(target_os = "linux")]
mod mutation;
mod packs;
#[cfg(target_os = "linux")]
mod paint;
mod puzzles;
mod refusals;
#[cfg(target_os = "linux")]
mod remote;
mod sandbox;
mod shaders;
mod sharing;
#[cfg(target_os = "linux")]
mod sisyphus;
#[cfg(target_os = "linux")]
mod window;
#[cfg(target_os = "linux")]
mod xvfb;

use std::path::{Path, PathBuf};
use std::process::Command;

fn program(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sand-bingo"));
    command.args(arguments).current_dir(case(""));
    // The tests share one tuning cache, apart from the user's.
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    for name in ["DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"] {
        command.env_remove(name);
    }
    command
}

/// Allows only Vulkan, and hides its drivers.
fn without_adapters(mut command: Command) -> Command {
    command.env("WGPU_BACKEND", "vulkan").env("VK_ICD_FILENAMES", "none").env("VK_DRIVER_FILES", "none");
    command
}

fn case(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name)
}

/// The result as JSON, and the notices.
fn succeed(mut command: Command) -> (serde_json::Value, String) {
    let output = command.arg("--json").output().unwrap();
    let notices = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{command:?}: {notices}");
    (serde_json::from_slice(&output.stdout).unwrap(), notices)
}

/// Expects exit code 1, no result, and one line that holds all of `causes`.
fn fail(mut command: Command, causes: &[&str]) {
    let output = command.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(
        (output.status.code(), message.lines().count(), output.stdout.len()),
        (Some(1), 1, 0),
        "{command:?}: {message}"
    );
    assert!(causes.iter().all(|cause| message.contains(cause)), "{command:?}: {message}");
}

/// The width, and the pixels from the top left.
fn read_png(path: &Path) -> (usize, Vec<[u8; 3]>) {
    let mut decoder = png::Decoder::new(std::io::BufReader::new(std::fs::File::open(path).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    assert_eq!(info.color_type, png::ColorType::Rgb);
    (info.width as usize, bytes.as_chunks().0.to_vec())
}

fn write_grey_png(path: &Path, width: u32, height: u32, shade: u8) {
    let mut writer =
        png::Encoder::new(std::fs::File::create(path).unwrap(), width, height).write_header().unwrap();
    writer.write_image_data(&vec![shade; (width * height) as usize]).unwrap();
}

fn is_oasis([red, green, blue]: [u8; 3]) -> bool {
    green > 130 && blue > 130 && red < green - 50
}

fn is_mud([red, green, blue]: [u8; 3]) -> bool {
    red > 100 && green < red - 30 && blue < green.saturating_sub(20)
}
