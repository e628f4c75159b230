//! What desktops and drivers do to a window.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Duration;

use super::window::{FLOOR, LEFT, RIGHT, gauge, shows_menu, wait_for_the_turn};
use super::xvfb::Desktop;
use super::*;

pub fn playing(arguments: &[&str], variables: &[(&str, &str)]) -> Desktop {
    let mut desktop = Desktop::new();
    let mut command = desktop.program(&[&["play", "bingo", "--seed", "1"], arguments].concat());
    command.envs(variables.iter().copied()).stderr(File::create(desktop.path("notices")).unwrap());
    desktop.open(command);
    desktop.xdotool(&format!("windowsize --sync {} 1280 720", desktop.window));
    wait_for_the_turn(&mut desktop);
    desktop
}

pub fn pour_on_the_left(desktop: &mut Desktop) {
    desktop.xdotool("mousemove 470 200 mousemove 480 200 mousedown 1");
    desktop.wait_until("a pile under the pointer", |desktop| desktop.count(450..510, FLOOR, is_oasis) > 300);
    assert_eq!(desktop.count(RIGHT, FLOOR, is_oasis), 0);
}

pub fn notices(desktop: &Desktop, about: &str) -> usize {
    fs::read_to_string(desktop.path("notices")).unwrap().matches(about).count()
}

#[test]
fn a_device_destroyed_in_mid_pour_is_replaced_on_both_backends() {
    for backend in ["vulkan", "gl"] {
        let mut desktop = playing(&["--fault-key"], &[("WGPU_BACKEND", backend)]);
        pour_on_the_left(&mut desktop);
        // The pointer leaves, and takes its ghost with it.
        desktop.xdotool("mouseup 1 mousemove 820 200 key F9");
        desktop.wait_until("the turn starts again", |desktop| desktop.count(LEFT, FLOOR, is_oasis) == 0);
        pour_on_the_left(&mut desktop);
        assert_eq!([notices(&desktop, "started again"), notices(&desktop, "without sound")], [1, 1]);
    }
}

#[test]
fn the_pointer_is_right_at_every_scale_of_the_desktop() {
    for scale in ["1.25", "1.5", "2"] {
        pour_on_the_left(&mut playing(&[], &[("WINIT_X11_SCALE_FACTOR", scale)]));
    }
}

#[test]
fn an_adapter_that_does_not_work_gives_way_to_the_next_with_a_notice() {
    let mut desktop = Desktop::new();
    fs::create_dir_all(desktop.path("config/sand-bingo")).unwrap();
    fs::write(desktop.path("config/sand-bingo/settings.toml"), "adapter = 'on gl'").unwrap();
    let mut command = desktop.program(&["play", "bingo", "--seed", "1"]);
    // OpenGL has no subgroups, so the first choice fails once its device is open.
    command.env("SAND_BINGO_KERNEL", "subgroup").env_remove("WGPU_BACKEND");
    command.stderr(File::create(desktop.path("notices")).unwrap());
    desktop.open(command);
    desktop.wait_until("the first frame", |desktop| desktop.count(0..1280, 0..720, is_oasis) > 0);
    pour_on_the_left(&mut desktop);
    assert_eq!([notices(&desktop, "falling back to"), notices(&desktop, "on vulkan: SAND_BINGO")], [1, 1]);
}

#[test]
fn the_window_fits_a_small_screen_and_its_first_picture_is_not_dark() {
    let mut desktop = Desktop::with_screen("1200x600");
    let mut command = desktop.program(&[]);
    command.env("WINIT_X11_SCALE_FACTOR", "1.5");
    desktop.open(command);
    assert!(desktop.xdotool(&format!("getwindowgeometry {}", desktop.window)).ends_with("1200x600"));
    // The last rows are the last to arrive.
    desktop.wait_until("the first frame", |desktop| {
        desktop.count(0..1200, 598..600, |pixel| pixel != [0; 3]) > 0
    });
    assert!(desktop.count(0..1200, 0..600, |pixel| pixel == [240, 190, 104]) > 3000);
}

#[test]
fn under_a_window_manager_the_title_bar_does_not_push_the_window_off_the_screen() {
    let mut desktop = Desktop::with_screen("960x540");
    let mut openbox = desktop.tool("openbox");
    openbox
        .args(["--sm-disable", "--startup", "touch ready"])
        .current_dir(desktop.path(""))
        .stderr(Stdio::null());
    let mut openbox =
        openbox.env("HOME", desktop.path("")).spawn().expect("Openbox is needed; scripts/test installs it");
    desktop.wait_until("Openbox runs", |desktop| desktop.path("ready").exists());
    desktop.open(desktop.program(&["play", "sandbox", "--scene", "empty:100x100"]));
    desktop.wait_until("the window leaves room for its title bar", |desktop| {
        let geometry = desktop.xdotool(&format!("getwindowgeometry {}", desktop.window));
        geometry.rsplit_once("960x").is_some_and(|(_, height)| (480..530).contains(&height.parse().unwrap()))
    });
    openbox.kill().and_then(|()| openbox.wait()).unwrap();
}

#[test]
fn text_is_pasted_from_and_copied_to_the_desktops_clipboard() {
    let mut desktop = Desktop::new();
    fs::write(desktop.path("text"), "沙漠").unwrap();
    let mut xclip = desktop.tool("xclip");
    xclip
        .args(["-selection", "clipboard"])
        .arg(desktop.path("text"))
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    assert!(xclip.status().expect("xclip is needed; scripts/test installs it").success());
    desktop.open(desktop.program(&["play", "sandbox", "--scene", "empty:100x100"]));
    desktop.xdotool("key ctrl+o");
    desktop.wait_until("the file dialog", |desktop| {
        desktop.count(420..860, 200..420, |pixel| pixel == [22, 16, 38]) > 70_000
    });
    desktop.xdotool("key ctrl+v key x key ctrl+a key ctrl+c");
    desktop.wait_until("the copy", |desktop| {
        desktop.tool("xclip").args(["-selection", "clipboard", "-out"]).output().unwrap().stdout
            == "沙漠x".as_bytes()
    });
}

fn wait_until_idle(desktop: &mut Desktop) {
    desktop.wait_until("the program is idle", |desktop| {
        let before = desktop.cpu_time();
        std::thread::sleep(Duration::from_secs(1));
        desktop.cpu_time() - before <= 1
    });
}

#[test]
fn hidden_or_without_the_focus_it_pauses_idles_and_lets_go_of_the_keys() {
    let mut desktop = playing(&[], &[]);
    let window = desktop.window.clone();
    desktop.xdotool("keydown space");
    desktop.wait_until("a pile", |desktop| desktop.count(540..740, 300..665, is_oasis) > 50);
    desktop.xdotool(&format!("windowsize {window} 1 1 windowunmap --sync {window} keyup space"));
    wait_until_idle(&mut desktop);
    desktop.xdotool(&format!(
        "windowmap --sync {window} windowsize {window} 1280 720 windowfocus --sync {window}"
    ));
    desktop.wait_until("the pause menu", |desktop| shows_menu(desktop, 440..840));
    wait_until_idle(&mut desktop);

    // With Space still taken to be down, the stream would stop only with the gauge empty.
    desktop.xdotool("key Escape");
    desktop.wait_until("the stream has fallen", |desktop| {
        !shows_menu(desktop, 440..840) && desktop.count(540..740, 300..540, is_oasis) == 0
    });
    assert!(gauge(&desktop) > 100);
}

#[test]
fn a_game_killed_at_any_moment_can_be_continued() {
    let mut desktop = playing(&[], &[]);
    pour_on_the_left(&mut desktop);
    let folder = desktop.path("data/sand-bingo/unfinished");
    let saved = || {
        folder
            .read_dir()
            .ok()?
            .flatten()
            .map(|entry| entry.path())
            .find(|path| path.extension().is_some_and(|kind| kind == "replay"))
    };
    desktop.wait_until("a save", |_| saved().is_some());
    desktop.kill();
    let (result, _) = succeed(program(&["replay", "--headless", saved().unwrap().to_str().unwrap()]));
    assert_eq!(result["result"], "unfinished");
}

#[test]
fn it_draws_under_headless_weston() {
    let folder = tempfile::tempdir().unwrap();
    let mut weston = Command::new("weston")
        .args([
            "--backend=headless-backend.so",
            "--use-pixman",
            "--socket=test",
            "--idle-time=0",
            "--no-config",
            // Room for the whole window: headless Weston 10 crashes when one is maximised.
            "--width=1920",
            "--height=1200",
        ])
        .env("XDG_RUNTIME_DIR", folder.path())
        .stderr(Stdio::null())
        .spawn()
        .expect("Weston is needed; scripts/test installs it");
    while !folder.path().join("test").exists() {
        assert!(weston.try_wait().unwrap().is_none(), "Weston did not start");
        std::thread::sleep(Duration::from_millis(50));
    }
    let mut command = Command::new("timeout");
    command.args(["120", env!("CARGO_BIN_EXE_sand-bingo"), "play", "bingo", "--fps"]).env_remove("DISPLAY");
    command.envs(
        ["XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"]
            .map(|name| (name, folder.path())),
    );
    command.env("WAYLAND_DISPLAY", "test").env("ALSA_CONFIG_PATH", "/dev/null");
    let mut game = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(game.stderr.take().unwrap()).lines().map(Result::unwrap);
    let rates = lines
        .by_ref()
        .inspect(|line| println!("{line}"))
        .filter(|line| line.contains("frames a second"))
        .take(3)
        .count();
    weston.kill().and_then(|()| weston.wait()).unwrap();
    let last_words: String = lines.collect();
    assert_eq!((rates, game.wait().unwrap().code()), (3, Some(1)), "{last_words}");
}

#[test]
fn the_sand_runs_clean_under_the_validation_layers_with_synchronisation_checks() {
    const SYNC: &str = "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION";
    let folder = tempfile::tempdir().unwrap();
    let settings = [
        "debug_action = VK_DBG_LAYER_ACTION_LOG_MSG",
        "report_flags = error,info",
        &format!("enables = {SYNC}_EXT"),
    ];
    let settings = settings.map(|line| format!("khronos_validation.{line}\n")).concat();
    fs::write(folder.path().join("vk_layer_settings.txt"), settings).unwrap();
    for arguments in [
        &["match", "--player", "glance", "--stage", "first-light", "--engine", "gpu"][..],
        &["bench", "rain:200x150", "--sweep", "--steps", "40", "--repeats", "1"],
    ] {
        let mut command = program(arguments);
        command.env("WGPU_BACKEND", "vulkan").env("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation");
        // Older layers do not know WGSL as the source language in a shader's debug information.
        command.env("WGPU_DEBUG", "0");
        let output = command.env("VK_LAYER_SETTINGS_PATH", folder.path()).output().unwrap();
        let said = String::from_utf8_lossy(&output.stdout);
        // The layer begins by saying what it checks, which shows that it would be heard.
        assert!(
            said.contains("Layer Active") && said.contains(SYNC),
            "scripts/test installs the layer: {said}"
        );
        let complaints: Vec<_> =
            said.lines().filter(|line| line.contains("Validation Error")).take(5).collect();
        assert!(output.status.success() && complaints.is_empty(), "{complaints:#?}");
    }
}
