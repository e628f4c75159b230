//! Materials and photos on the command line, and the sandbox in the real window.

use super::*;

#[test]
fn every_engine_runs_materials_alike_and_a_saved_field_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let run = |out: &str| program(&["sim", "volcano:168x108", "--steps", "60", "--out", &path(out)]);
    let on = |engine: &str, out: &str| {
        let mut command = run(out);
        command.args(["--engine", engine]);
        succeed(command).0
    };
    let (on_gpu, plain) = (on("gpu", "gpu.png"), on("reference", "plain.png"));
    let (alone, notice) = succeed(without_adapters(run("alone.png")));
    assert_eq!([&on_gpu["engine"], &alone["engine"], &plain["engine"]], ["gpu", "cpu", "reference"]);
    assert!(notice.contains("CPU engine") && on_gpu["materials"]["lava"].as_u64() > Some(100));
    let bytes = |name: &str| std::fs::read(path(name)).unwrap();
    assert!(bytes("gpu.png") == bytes("alone.png") && bytes("gpu.png") == bytes("plain.png"));

    succeed(program(&["sim", "volcano:168x108", "--steps", "25", "--out", &path("part.png")]));
    succeed(program(&["sim", &path("part.png"), "--steps", "35", "--out", &path("resumed.png")]));
    assert!(bytes("resumed.png") == bytes("gpu.png"));

    let again =
        ["sim", &path("gpu.png"), "--steps", "0", "--engine", "reference", "--out", &path("again.png")];
    let (reopened, notice) = succeed(program(&again));
    assert_eq!((&reopened["materials"], &*notice), (&on_gpu["materials"], ""));
    assert!(bytes("again.png") == bytes("gpu.png"));
    succeed(without_adapters(run("run.gif")));
    assert!(bytes("run.gif").starts_with(b"GIF89a"));
    fail(program(&["sim", "lake:40x40", "--schedule", "tiles"]), &["tiles", "sand and wall"]);
    succeed(without_adapters(program(&["sim", &path("run.gif"), "--read-as", "photo", "--steps", "0"])));
}

#[test]
fn read_as_chooses_what_a_picture_becomes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("black.png");
    write_grey_png(&path, 5, 4, 0);
    for (way, material) in [("classic", "mud"), ("Materials", "drain"), ("photo", "sand")] {
        let (result, _) =
            succeed(program(&["sim", path.to_str().unwrap(), "--read-as", way, "--engine", "cpu"]));
        assert_eq!((&result["materials"][material], &result["settled"]), (&20.into(), &true.into()), "{way}");
    }
}

#[test]
fn sim_names_the_kernel_that_ran() {
    let (chosen, _) = succeed(program(&["sim", "rain:40x40", "--engine", "cpu"]));
    let (alone, _) = succeed(without_adapters(program(&["sim", "rain:40x40"])));
    assert_eq!([&chosen["engine"], &chosen["kernel"]], ["cpu", "cpu"]);
    assert_eq!([&alone["engine"], &alone["kernel"]], ["cpu", "cpu"]);
    assert_eq!((&chosen["steps"], &chosen["materials"]["mud"]), (&alone["steps"], &alone["mud"]));
}

#[cfg(target_os = "linux")]
#[test]
fn the_sandbox_takes_a_brush_stroke_and_f3_shows_the_awake_tiles() {
    let is_dirty_tile = |[red, green, blue]: [u8; 3]| red > 65 && green < 45 && blue < red;
    let mut desktop = xvfb::Desktop::new();
    desktop.open(desktop.program(&["play", "sandbox", "--scene", "empty:300x200"]));
    desktop.wait_until("the tools", |desktop| desktop.count(20..70, 120..152, is_oasis) > 80);
    desktop.xdotool("key 2 mousemove 700 200 mousedown 1");
    desktop.wait_until("a pile of Mud", |desktop| desktop.count(600..800, 556..621, is_mud) > 3000);
    assert!(desktop.count(600..800, 250..400, is_dirty_tile) < 1000);
    desktop.xdotool("key F3");
    desktop
        .wait_until("the stream's tiles", |desktop| desktop.count(600..800, 250..400, is_dirty_tile) > 8000);
    assert_eq!(desktop.count(330..430, 90..190, is_dirty_tile), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_drawing_outlasts_a_signal_and_a_crash() {
    let mut desktop = xvfb::Desktop::new();
    let has_tools = |desktop: &mut xvfb::Desktop| desktop.count(20..70, 120..152, is_oasis) > 80;
    let has_mud_at =
        |x: usize| move |desktop: &mut xvfb::Desktop| desktop.count(x - 60..x + 60, 556..636, is_mud) > 40;
    desktop.open(desktop.program(&["play", "sandbox", "--scene", "empty:300x200"]));
    desktop.wait_until("the tools", has_tools);
    desktop.xdotool("key 2 mousemove 500 580 click 1");
    desktop.wait_until("some Mud", has_mud_at(500));
    desktop.signal("TERM");
    desktop.wait_until("the end", |desktop| desktop.exit_status().is_some());

    desktop.open(desktop.program(&["play", "sandbox", "--fault-key"]));
    desktop.wait_until("the Mud again", has_mud_at(500));
    desktop.xdotool("key 2 mousemove 900 580 click 1");
    desktop.wait_until("more Mud", has_mud_at(900));
    desktop.xdotool("key F10");
    desktop.wait_until("the crash", |desktop| desktop.exit_status().is_some());

    desktop.open(desktop.program(&["play", "sandbox"]));
    desktop.wait_until("both piles", |desktop| has_mud_at(500)(desktop) && has_mud_at(900)(desktop));
}

#[cfg(target_os = "linux")]
#[test]
fn a_drawing_outlasts_a_lost_device_and_a_kill() {
    let mut desktop = xvfb::Desktop::new();
    let has_mud = |desktop: &mut xvfb::Desktop| desktop.count(440..560, 556..636, is_mud) > 40;
    let saved = desktop.path("data/sand-bingo/sandbox/in-progress.png");
    let mut command = desktop.program(&["play", "sandbox", "--scene", "empty:300x200", "--fault-key"]);
    command.stderr(std::fs::File::create(desktop.path("notices")).unwrap());
    desktop.open(command);
    desktop.wait_until("the tools", |desktop| desktop.count(20..70, 120..152, is_oasis) > 80);
    desktop.xdotool("key 2 mousemove 500 580 click 1");
    desktop.wait_until("some Mud", has_mud);
    desktop.xdotool("key F9");
    desktop.wait_until("a recovery", |desktop| desktops::notices(desktop, "started again") == 1);
    desktop.wait_until("the Mud again, and a save", |desktop| has_mud(desktop) && saved.exists());
    desktop.signal("KILL");
    desktop.wait_until("the end", |desktop| desktop.exit_status().is_some());

    desktop.open(desktop.program(&["play", "sandbox"]));
    desktop.wait_until("the Mud at the next start", has_mud);
}
