//! Each failure gets one clear message and harms no file.

use std::fs;

use super::*;

#[test]
fn bad_pictures_are_refused_and_the_output_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    fs::write(path("out.png"), "precious").unwrap();
    fs::write(path("cut.png"), &fs::read(case("sand/noise.png")).unwrap()[..900]).unwrap();
    fs::write(path("text.png"), "not a picture").unwrap();
    fs::write(path("blank.png"), "").unwrap();
    fs::create_dir(path("shelf.png")).unwrap();
    write_grey_png(path("long.png").as_ref(), 16385, 1, 255);
    for (name, cause) in [
        ("missing.png", "no such file"),
        ("cut.png", "cut short"),
        ("text.png", "not a PNG"),
        ("blank.png", "empty"),
        ("shelf.png", "folder"),
        ("long.png", "16384"),
    ] {
        fail(program(&["sim", &path(name), "--out", &path("out.png")]), &[name, cause]);
        fail(program(&["score", &path(name)]), &[name, cause]);
    }
    fail(program(&["score", "sand/noise.png"]), &["131 x 77", "300 x 300"]);
    assert_eq!(fs::read_to_string(path("out.png")).unwrap(), "precious");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 6);
}

#[test]
fn an_unwritable_output_is_refused_before_the_work() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    fs::create_dir(path("shelf.png")).unwrap();
    fs::write(path("locked.png"), "precious").unwrap();
    let mut permissions = fs::metadata(path("locked.png")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path("locked.png"), permissions).unwrap();
    for (name, cause) in
        [("nowhere/out.png", "does not exist"), ("shelf.png", "folder"), ("locked.png", "read-only")]
    {
        // This scene would take hours to settle.
        fail(program(&["sim", "churn:16384x16384", "--out", &path(name)]), &[name, cause]);
        fail(program(&["demo", "--out", &path(name)]), &[name, cause]);
    }
    assert_eq!(fs::read_to_string(path("locked.png")).unwrap(), "precious");
}

#[test]
fn an_unknown_adapter_never_falls_back() {
    for command in [
        &["sim", "rain:8x8"][..],
        &["score", "score/four.png"],
        &["match", "--player", "random", "--bot", "easy"],
    ] {
        fail(program(&[command, &["--adapter", "abacus"]].concat()), &["no adapter is called 'abacus'"]);
    }
    let mut by_variable = program(&["sim", "rain:8x8"]);
    by_variable.env("WGPU_ADAPTER_NAME", "abacus");
    fail(by_variable, &["no adapter is called 'abacus'"]);
}

#[test]
fn no_adapter_says_what_was_tried() {
    for command in [&["sim", "rain:8x8", "--engine", "gpu"][..], &["adapters"]] {
        fail(without_adapters(program(command)), &["no graphics adapter", "vulkan", "driver"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn no_display_names_the_way_out() {
    fail(program(&[]), &["no display", "demo"]);
    let mut dead = program(&["play", "bingo"]);
    dead.env("WAYLAND_DISPLAY", "no-such-socket");
    fail(dead, &["cannot open a window", "demo"]);
}

#[test]
fn wrong_usage_exits_with_two() {
    for (command, cause) in [
        (&["sim", "dune:4x4"][..], "churn, rain"),
        (&["sim", "churn:16385x4"], "16384"),
        (&["sim", "rain:4x4", "--seed", "4294967296"], "--seed"),
        (&["sim", "rain:4x4", "--out", "notes.txt"], ".png"),
        (&["match", "--player", "random", "--bot", "brutal"], "easy, medium, hard"),
        (&["match", "--player", "random", "--bot", "easy", "--games", "0"], "--games"),
        (&["play", "snap"], "bingo"),
    ] {
        let output = program(command).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{command:?}");
        assert!(String::from_utf8(output.stderr).unwrap().contains(cause), "{command:?}");
    }
}
