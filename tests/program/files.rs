//! Damaged files, and writes that are cut short.

use std::fs;
use std::io::Read;

use super::mutation::mutants;
use super::*;

/// The program under the shell's `limits`.
fn limited(limits: &str, arguments: &[&str]) -> Command {
    let mut command = Command::new("sh");
    command
        .args(["-c", &format!("{limits}; exec \"$0\" \"$@\""), env!("CARGO_BIN_EXE_sand-bingo")])
        .args(arguments);
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// Gives each of `files` to `command`, with 600 MB and 20 s of CPU time. Some must open, and some be refused.
fn each_opens_or_is_refused(name: &str, command: &[&str], files: impl Iterator<Item = Vec<u8>>) {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(case("formats/stage-v1.png"), folder.path().join("stage-v1.png")).unwrap();
    let mut outcomes = [0; 2];
    for (index, bytes) in files.enumerate() {
        fs::write(folder.path().join(name), bytes).unwrap();
        let output = limited("ulimit -v 600000; ulimit -t 20", command)
            .arg(name)
            .current_dir(&folder)
            .output()
            .unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        // What is read before the window opens has been accepted once the display is missed.
        let has_opened = output.status.success() || message.contains("there is no display");
        let is_clear =
            output.status.code() == Some(1) && message.lines().count() == 1 && message.contains(name);
        assert!(has_opened || is_clear, "{name} {index}: {}: {message}", output.status);
        outcomes[usize::from(has_opened)] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 0), "{name}: {outcomes:?}");
}

fn sample(name: &str) -> Vec<u8> {
    fs::read(case(name)).unwrap()
}

#[test]
fn mutated_stages_and_skies() {
    each_opens_or_is_refused(
        "mine.toml",
        &["play", "bingo", "--stage"],
        mutants(&sample("formats/stage-v1.toml"), 150),
    );
    each_opens_or_is_refused("sky.toml", &["sky", "--presets"], mutants(&sample("formats/sky-v1.toml"), 100));
}

#[test]
fn mutated_replays() {
    let (packed, mut text) = (sample("formats/replay-v1.replay"), Vec::new());
    flate2::read::GzDecoder::new(&packed[..]).read_to_end(&mut text).unwrap();
    each_opens_or_is_refused("game.replay", &["replay"], mutants(&packed, 40).chain(mutants(&text, 150)));

    // Short enough to be played each time.
    let mut game: serde_json::Value = serde_json::from_slice(&text).unwrap();
    game["moves"][0]["pour"].as_array_mut().unwrap().truncate(3);
    game["moves"].as_array_mut().unwrap().truncate(1);
    game["standing"]["outcome"].take();
    let short = game.to_string();
    each_opens_or_is_refused(
        "game.replay",
        &["replay", "--headless", "--engine", "reference"],
        mutants(short.as_bytes(), 60),
    );
}

#[test]
fn mutated_scenes() {
    // With the checksums made good, the damage reaches the decoder.
    let mended = |mut bytes: Vec<u8>| {
        let mut at = 8;
        while let Some(length) =
            bytes.get(at..).and_then(|rest| rest.first_chunk()).map(|word| u32::from_be_bytes(*word))
        {
            let end = at + 8 + length as usize;
            let Some(chunk) = bytes.get(at + 4..end + 4) else { break };
            let mut sum = flate2::Crc::new();
            sum.update(&chunk[..chunk.len() - 4]);
            bytes[end..end + 4].copy_from_slice(&sum.sum().to_be_bytes());
            at = end + 4;
        }
        bytes
    };
    let scene = sample("sand/column.png");
    let sizes = [0u32, 1, 16384, 16385, u32::MAX]
        .map(|side| [&scene[..16], &side.to_be_bytes().repeat(2), &scene[24..]].concat());
    let files = mutants(&scene, 200).chain(sizes).chain([scene.clone()]).map(mended);
    each_opens_or_is_refused("scene.png", &["sim", "--engine", "reference", "--steps", "3"], files);
}

#[test]
fn a_full_disk_or_a_kill_in_mid_write_leaves_the_old_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    let (path, record) = (
        folder.path().join("game.replay"),
        ["match", "--player", "random", "--stage", "1", "--engine", "reference", "--record"],
    );
    fs::write(&path, "precious").unwrap();
    // Past this size a write kills the process, or fails if the signal is ignored.
    let mut full = limited("trap '' XFSZ; ulimit -f 1", &record);
    full.arg(&path);
    fail(full, &["cannot write", "game.replay"]);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    assert_eq!(limited("ulimit -c 0; ulimit -f 1", &record).arg(&path).output().unwrap().status.code(), None);
    assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
}

#[test]
fn the_games_that_version_0_1_recorded_keep_their_digests() {
    for (file, digest) in [
        ("replays/2026-12-26-091305-d6b3c7b6.replay", "05542dd74d5e545d"),
        ("unfinished/2026-12-26-091351-46962efc.replay", "076f3625cdc4b203"),
    ] {
        let path = format!("formats/user-data-0.1/data/{file}");
        assert_eq!(succeed(program(&["replay", "--headless", &path])).0["digest"], digest);
    }
}
