//! `bench` on scenes of materials.

use super::*;

#[test]
fn a_scene_of_materials_runs_on_its_own_kernel() {
    let (report, _) = succeed(program(&[
        "bench",
        "cauldron:9x9",
        "rain:9x9",
        "--sizes",
        "64",
        "--steps",
        "6",
        "--repeats",
        "1",
    ]));
    let [materials, frame, sand] = &report["results"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!([&materials["scene"], &sand["scene"]], ["cauldron:64x64", "rain:64x64"]);
    assert_eq!([&materials["batch"], &frame["batch"], &sand["batch"]], [6, 2, 6]);
    assert!(materials["kernel"].as_str().unwrap().starts_with("materials-"));
    assert!(
        materials["dispatches_per_batch"].as_u64() > Some(0) && materials["awake_share"].as_f64() > Some(0.9)
    );
    let output = program(&["bench", "cauldron:9x9", "--kernel", "tiles"]).output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("cauldron:9x9 has materials"));
}

fn pass<'a>(result: &'a Value, name: &str) -> &'a Value {
    result["passes"].as_array().unwrap().iter().find(|pass| pass["name"] == name).expect(name)
}

#[test]
fn every_pass_of_a_step_is_timed_and_counted_and_sleeping_tiles_are_not_dispatched() {
    let folder = tempfile::tempdir().unwrap();
    let [trace, calm] = ["trace.json", "calm.png"].map(|name| path_in(&folder, name));
    succeed(program(&["sim", "trickle:511x127", "--steps", "0", "--engine", "cpu", "--out", &calm]));
    let mut command =
        program(&["bench", "cauldron:127x63", &calm, "--read-as", "materials", "--trace", &trace]);
    command.args(["--kernel", "materials-wide", "--skip", "14", "--steps", "2", "--repeats", "1"]);
    let (report, _) = succeed(command);
    let [busy, calm] = &report["results"].as_array().unwrap()[..] else { panic!("{report}") };
    let events = read_json(trace.as_ref())["traceEvents"].take();
    for name in "plan weigh air accelerate meet rows columns survey bodies pressure settle".split(' ') {
        let name = format!("materials step: {name}");
        let figures = ["seconds", "fewest_workgroups"].map(|key| pass(busy, &name)[key].as_f64().unwrap());
        assert!(figures.iter().all(|&figure| figure > 0.0), "{name}");
        let is_counted =
            |event: &Value| event["name"] == name && event["args"]["workgroups_at_once"].as_u64() > Some(0);
        assert!(events.as_array().unwrap().iter().any(is_counted), "{name}");
    }
    assert!((11.0..=24.0).contains(&busy["dispatches_per_step"].as_f64().unwrap()));
    // A workgroup takes two tiles, of 8 and of 64.
    let at_once = |result| pass(result, "materials step: meet")["workgroups_at_once"].as_u64().unwrap();
    assert!(at_once(busy) == 4 && (1..=10).contains(&at_once(calm)), "{}", at_once(calm));
    assert!(calm["skipped_steps"] == 14 && calm["awake_share"].as_f64() < Some(0.32));
}

#[test]
fn a_picture_of_materials_is_set_against_the_yardstick_in_a_frames_batches() {
    let mut command = program(&["bench", "sand/pegs.png", "--read-as", "materials", "--kernel", "cpu"]);
    command.args(["--steps", "4", "--repeats", "1"]);
    let (report, _) = succeed(without_adapters(command));
    let [long, frame] = &report["results"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!([&long["batch"], &frame["batch"]], [4, 2]);
    let figure = |timing: &str, key: &str| frame[timing][key].as_f64().unwrap();
    let [rate, yardstick] = ["gpu", "yardstick"].map(|timing| figure(timing, "pixel_steps_per_second"));
    assert_eq!(yardstick, 612.0 * 384.0 * 200.0 / figure("yardstick", "median_seconds"));
    assert_eq!(frame["yardstick_ratio"], rate / yardstick);
    assert!(pass(frame, "materials on the CPU: columns")["seconds"].as_f64() > Some(0.0));

    fail(program(&["bench", "sand/pegs.png", "--kernel", "materials-wide"]), &["--read-as materials"]);
    let output = program(&["bench", "rain:9x9", "--kernel", "cpu", "--skip", "99"]).output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("rain:9x9 settles in the skipped steps"));
}

#[test]
fn the_sandboxs_frames_are_timed_on_a_named_scene() {
    // A field of the first version, which a player would find paused.
    let scene = "formats/field-materials-v1.png";
    let (report, _) =
        succeed(program(&["bench", "--only-frames", scene, "--kernel", "cpu", "--frames", "2"]));
    let frame = &report["frame"];
    assert_eq!([&frame["game"], &frame["scene"], &frame["field"]["kernel"]], ["sandbox", scene, "cpu"]);
    assert_eq!([&frame["field"]["steps_per_frame"], &frame["field"]["full_steps_per_frame"]], [3.0, 3.0]);
    for name in ["materials on the CPU: columns", "shade materials"] {
        assert!(frame["pass_seconds"][name].as_f64() > Some(0.0), "{name}");
    }
    fail(program(&["bench", "--only-frames", scene, "--frames-of", "chess"]), &["--frames-of sandbox"]);
    fail(program(&["bench", "--only-frames", scene, scene]), &["one scene"]);
}
