use serde_json::{Value, json};

use super::*;

fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

#[test]
fn a_report_names_its_machine_covers_both_batchings_and_compares_with_itself() {
    let folder = tempfile::tempdir().unwrap();
    let [out, trace] =
        ["report.json", "trace.json"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    let (report, _) = succeed(program(&[
        "bench",
        "churn:200x100",
        "trickle:2048x100",
        "--steps",
        "20",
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
    }
    let awake = |index: usize| results[index]["awake_share"].as_f64().unwrap();
    assert!(awake(0) > 0.9 && awake(2) < 0.15 && awake(2) == awake(3));

    let events = read_json(trace.as_ref())["traceEvents"].as_array().unwrap().clone();
    assert_eq!(
        events.iter().filter(|event| event["name"] == "sand step" && event["ph"] == "X").count(),
        2 * (1 + 4)
    );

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
        for kernel in ["serial", "wide", "tiles"] {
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
