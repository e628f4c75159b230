mod judging;
mod materials;

use serde_json::{Value, json};

use super::shaders::{edited_copy, with_shaders, wrong_kernels};
use super::*;

/// The path of a file in `folder`, as an argument.
fn path_in(folder: &tempfile::TempDir, name: &str) -> String {
    folder.path().join(name).to_str().unwrap().to_owned()
}

fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

#[test]
fn a_report_names_its_machine_covers_both_batchings_and_compares_with_itself() {
    let folder = tempfile::tempdir().unwrap();
    let [out, trace] = ["report.json", "trace.json"].map(|name| path_in(&folder, name));
    let (report, _) = succeed(program(&[
        "bench",
        "churn:200x100",
        "trickle:2048x100",
        "--steps",
        "20",
        "--repeats",
        "3",
        "--out",
        &out,
        "--trace",
        &trace,
        "--debug-labels",
    ]));
    assert_eq!(read_json(out.as_ref()), report);
    assert!(["adapter", "driver", "backend"].iter().all(|key| !report[key].as_str().unwrap().is_empty()));
    assert_eq!(report["pass_clock"], "gpu");

    let results = report["results"].as_array().unwrap();
    assert_eq!(results.iter().map(|result| &result["batch"]).collect::<Vec<_>>(), [20, 6, 20, 6]);
    for result in results {
        let median = |engine: &str| result[engine]["median_seconds"].as_f64().unwrap();
        assert_eq!(result["ratio"], median("scalar") / median("gpu"));
        assert_eq!(result["gpu"]["seconds"].as_array().unwrap().len(), 3);
        assert!(result["pass_seconds"]["sand step"].as_f64().unwrap() > 0.0);
        assert!((0.0..=median("gpu")).contains(&result["cpu_seconds"].as_f64().unwrap()));
        let step =
            result["passes"].as_array().unwrap().iter().find(|pass| pass["name"] == "sand step").unwrap();
        let count = |key: &str| step[key].as_u64().unwrap();
        assert!((1..=count("dispatches")).contains(&result["dispatches_per_batch"].as_u64().unwrap()));
        assert!(count("workgroups") >= count("dispatches"));
        assert!(step["invocations"].as_u64().is_none_or(|invocations| invocations > count("workgroups")));
    }
    let awake = |index: usize| results[index]["awake_share"].as_f64().unwrap();
    assert!(awake(0) > 0.9 && awake(2) < 0.15 && awake(2) == awake(3));

    let events = read_json(trace.as_ref())["traceEvents"].as_array().unwrap().clone();
    let slices = |name: &str, track: u32| {
        events
            .iter()
            .filter(|event| event["name"] == name && event["tid"] == track && event["ph"] == "X")
            .count()
    };
    assert_eq!(
        [slices("sand step", 2), slices("record sand step", 1), slices("whole batch", 1)],
        [2 * (1 + 4); 3]
    );
    assert!(slices("wait for the GPU", 1) >= 10);

    let (comparison, _) = succeed(program(&["bench", "--compare", &out, &out]));
    assert_eq!([&comparison["changes"][3]["speedup"], &comparison["unmatched"]], [&json!(1.0), &json!(0)]);
    fail(program(&["bench", "--compare", &out, &trace]), &["trace.json", "not a whole benchmark report"]);
    let roundabout = out.replace("report.json", "./report.json");
    fail(program(&["bench", "--out", &out, "--trace", &roundabout]), &["same file"]);
    fail(program(&["bench", "--schedule", "bands,tiles", "--storage", "texture"]), &["--storage buffer"]);
}

#[test]
fn a_sweep_covers_every_size_and_kernel() {
    let (report, _) = succeed(program(&[
        "bench",
        "rain:9x9",
        "--sizes",
        "40,70",
        "--sweep",
        "--batch",
        "5",
        "--steps",
        "10",
        "--repeats",
        "1",
    ]));
    let results = report["results"].as_array().unwrap();
    for scene in ["rain:40x40", "rain:70x70"] {
        for kernel in ["serial", "wide", "tiles", "cpu"] {
            assert!(
                results.iter().any(|result| result["scene"] == scene && result["kernel"] == kernel),
                "{scene} {kernel}"
            );
        }
    }
}

#[test]
fn without_timestamps_the_table_says_that_batches_were_timed_on_the_cpu() {
    let output = program(&["bench", "sand/pegs.png", "--steps", "5", "--repeats", "1", "--cpu-timers"])
        .output()
        .unwrap();
    let table = String::from_utf8(output.stdout).unwrap();
    assert!(
        table.contains("CPU time") && table.contains("whole batch") && table.contains("sand/pegs.png"),
        "{table}"
    );
}

#[test]
fn steps_after_the_sand_has_settled_are_not_counted() {
    let arguments = [
        "bench",
        "sand/shove.png",
        "--seed",
        "2",
        "--steps",
        "5000",
        "--repeats",
        "1",
        "--batch",
        "6,5000,6",
    ];
    let (report, _) = succeed(program(&arguments));
    let [long, short] = &report["results"].as_array().unwrap()[..] else { panic!("{report}") };
    // 45 steps move a grain, and one more finds that none can move.
    assert_eq!([&long["steps"], &long["batch"], &long["steps_asked"], &short["batch"]], [46, 46, 5000, 6]);
    assert_eq!(
        long["gpu"]["pixel_steps_per_second"],
        700.0 * 70.0 * 46.0 / long["gpu"]["median_seconds"].as_f64().unwrap()
    );
}

#[test]
fn runs_repeat_until_the_interval_is_narrow_or_the_time_is_up() {
    for (precision, seconds, runs, reason, confidence) in
        [("100", "600", 12, "precision", 0.95), ("0", "0", 3, "time limit", 0.75)]
    {
        let arguments =
            ["bench", "rain:40x40", "--batch", "99", "--precision", precision, "--time-limit", seconds];
        let result = &succeed(program(&arguments)).0["results"][0];
        assert_eq!(
            (result["gpu"]["seconds"].as_array().unwrap().len(), &result["stopped_by"]),
            (runs, &json!(reason))
        );
        let interval = |key: &str| result["gpu"]["interval"][key].as_f64().unwrap();
        assert!(
            (interval("low")..=interval("high")).contains(&result["gpu"]["median_seconds"].as_f64().unwrap())
        );
        assert!((confidence..confidence + 0.04).contains(&interval("confidence")));
    }
}

#[test]
fn the_cpu_engine_is_measured_on_each_number_of_threads_with_no_adapter() {
    let arguments =
        ["bench", "churn:200x100", "--kernel", "CPU", "--threads", "2,1", "--batch", "6", "--repeats", "1"];
    let (report, _) = succeed(without_adapters(program(&arguments)));
    let describe =
        |result: &Value| json!([result["kernel"], result["threads"], result["dispatches_per_batch"]]);
    let results: Vec<_> = report["results"].as_array().unwrap().iter().map(describe).collect();
    assert_eq!(results, [json!(["cpu", 1, 0]), json!(["cpu", 2, 0])]);
    fail(program(&["bench", "--threads", "2"]), &["--kernel cpu"]);
}

#[test]
fn a_saved_report_becomes_a_table_and_a_page() {
    let folder = tempfile::tempdir().unwrap();
    let [csv, html] = ["a.CSV", "a.html"].map(|name| path_in(&folder, name));
    succeed(without_adapters(program(&[
        "bench",
        "--show",
        "formats/bench-v1.json",
        "--out",
        &csv,
        "--out",
        &html,
    ])));
    let [csv, html] = [csv, html].map(|path| std::fs::read_to_string(path).unwrap());
    assert!(csv.lines().nth(1).unwrap().starts_with("\"rain:256x256\",\"serial\",\"texture\","), "{csv}");
    assert!(
        ["Rate by kernel", "Rate by size", "Rate by batch", "Passes"]
            .iter()
            .all(|title| html.contains(title))
    );
}

#[test]
fn one_workgroup_at_once_is_a_verdict_and_only_a_frames_batches_give_a_frames_time() {
    let arguments = ["bench", "churn:300x200", "--kernel", "fused", "--steps", "12", "--repeats", "1"];
    let (report, _) = succeed(program(&arguments));
    let [long, frame] = &report["results"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!([&frame["batch"], &frame["workgroups_at_once"]], [6, 1]);
    // One workgroup does fill a software adapter that has one thread.
    assert_eq!(frame["bound"] == "parallelism", report["software"] == false || report["cpu_threads"] != 1);
    let seconds = frame["gpu"]["median_seconds"].as_f64().unwrap();
    assert!((frame["frame_seconds"].as_f64().unwrap() * 2.0 / seconds - 1.0).abs() < 1e-9);
    assert!(long["frame_seconds"].is_null() && frame["yardstick"].is_null());
}

#[test]
fn the_wide_kernels_rows_are_those_that_ran() {
    let mut command = program(&["bench", "churn:300x300", "tower:300x300", "--kernel", "wide"]);
    command.args(["--steps", "6", "--batch", "6", "--repeats", "1"]);
    let (report, _) = succeed(command);
    let [churn, tower] = &report["results"].as_array().unwrap()[..] else { panic!("{report}") };
    // Each step has a run-up of 8 rows and a band of 32. The tower needs repairs, and then the chain.
    assert_eq!([&churn["sequential_rows_per_batch"], &churn["workgroups_at_once"]], [6 * 40, 10]);
    assert!((500..=960).contains(&tower["sequential_rows_per_batch"].as_u64().unwrap()), "{tower}");
}

#[test]
fn bench_and_doctor_take_one_set_of_kernel_names() {
    let names = |command| {
        let message = program(&[command, "--kernel", "none"]).output().unwrap().stderr;
        String::from_utf8(message).unwrap().split(['[', ']']).nth(1).unwrap().to_owned()
    };
    assert!(
        names("bench") == names("doctor") && names("bench").contains("materials-wide"),
        "{}",
        names("bench")
    );
    let (diagnosis, _) = succeed(without_adapters(program(&["doctor", "--kernel", "cpu"])));
    let name = diagnosis["cpu"][0]["kernel"].as_str().unwrap();
    let (report, _) = succeed(program(&["bench", "rain:9x9", "--kernel", name, "--repeats", "1"]));
    assert_eq!(report["results"][0]["kernel"], name);
}

#[test]
fn requests_that_would_judge_nothing_are_refused() {
    let refusal = |mut command: Command| {
        let output = command.output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{command:?}");
        String::from_utf8(output.stderr).unwrap()
    };
    let folder = edited_copy("sand/step_wide.wgsl", "\n", " Edited.\n");
    std::fs::write(folder.path().join("sand/rwo.wgsl"), "").unwrap();
    let message = refusal(with_shaders(&folder, &["bench", "rain:9x9", "--race", "--kernel", "serial"]));
    assert!(message.contains("none of the measured kernels uses sand/step_wide.wgsl"), "{message}");
    assert!(message.contains("rwo.wgsl; check the spelling") && !message.contains("row.wgsl"), "{message}");

    let (mut fewer, new) = (read_json(&case("formats/bench-v1.json")), folder.path().join("new.json"));
    fewer["results"].as_array_mut().unwrap().remove(1);
    std::fs::write(&new, fewer.to_string()).unwrap();
    let gate = ["bench", "--fail-over", "5", "--compare", "formats/bench-v1.json", new.to_str().unwrap()];
    assert!(
        refusal(program(&gate)).contains("lacks: rain:256x256, serial/texture, 40 steps in batches of 6.")
    );

    assert!(succeed(program(&["bench", "--only-frames", "--frames", "0"])).1.contains("nothing to measure"));
    let out = folder.path().join("out");
    fail(
        program(&["shaders", "--set", "LANES=1.5", "--out", out.to_str().unwrap()]),
        &["LANES must be a whole number"],
    );
}
