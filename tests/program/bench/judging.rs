//! Races, comparisons and `--fail-over`.

use super::*;

#[test]
fn a_race_times_an_exact_edit_is_saved_with_both_sides_and_refuses_a_wrong_one() {
    let arguments =
        ["bench", "churn:70x40", "--race", "--kernel", "serial", "--batch", "6", "--repeats", "6"];
    let harmless = edited_copy("sand/row.wgsl", "\n", " Edited.\n");
    let (folder, mut command) = (tempfile::tempdir().unwrap(), with_shaders(&harmless, &arguments));
    let [csv, html, trace] = ["race.csv", "race.html", "trace.json"].map(|name| path_in(&folder, name));
    command.args(["--out", &csv, "--out", &html, "--trace", &trace]);
    let (report, _) = succeed(command);
    let race = &report["results"][0]["race"];
    assert_eq!((&report["edited_shaders"], &race["exact"]), (&json!(["sand/row.wgsl"]), &json!(true)));
    assert_eq!(race["built_in"]["seconds"].as_array().unwrap().len(), 6);
    assert!(race["built_in_result"]["pass_seconds"]["sand step"].as_f64() > Some(0.0));

    let (verdict, events) =
        (race["verdict"].as_str().unwrap(), read_json(trace.as_ref())["traceEvents"].take());
    assert!(events[0]["name"].as_str().unwrap().starts_with(verdict));
    let [csv, html] = [csv, html].map(|path| std::fs::read_to_string(path).unwrap());
    let (rows, (above_plots, plots)) = (csv.lines().collect::<Vec<_>>(), html.split_once("<svg").unwrap());
    assert!(rows[1].starts_with(&format!("\"{verdict}\",")) && above_plots.contains(verdict), "{csv}");
    for (row, side) in [(1, "edited"), (2, "built-in")] {
        let label = format!("({side}), batch");
        assert!(
            rows[row].contains(side) && plots.contains(&label) && events.to_string().contains(&label),
            "{side}"
        );
    }

    let output = with_shaders(&wrong_kernels(), &arguments).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert!(
        message.contains("the edited serial/")
            && message.contains("not exact on churn:70x40: after step 1, "),
        "{message}"
    );
    fail(program(&arguments), &["--shader-dir"]);
}

#[test]
fn the_gate_exits_with_3_on_a_released_report_made_a_fifth_slower() {
    let folder = tempfile::tempdir().unwrap();
    let (old, new) = (case("formats/bench-v1.json"), folder.path().join("new.json"));
    let mut slower = read_json(&old);
    for run in slower["results"][1]["gpu"]["seconds"].as_array_mut().unwrap() {
        *run = json!(run.as_f64().unwrap() * 1.2);
    }
    std::fs::write(&new, slower.to_string()).unwrap();
    for (old, new, percent, code) in
        [(&old, &new, "10", 3), (&old, &new, "25%", 0), (&new, &old, "0", 0), (&old, &old, "0", 0)]
    {
        let mut command = program(&["bench", "--json", "--fail-over", percent, "--compare"]);
        let output = command.args([old, new]).output().unwrap();
        let regressions = serde_json::from_slice::<Value>(&output.stdout).unwrap()["regressions"].take();
        assert_eq!(
            (output.status.code(), regressions.as_array().unwrap().len()),
            (Some(code), usize::from(code == 3))
        );
    }
    assert_eq!(program(&["bench", "--fail-over", "5"]).output().unwrap().status.code(), Some(2));
}

#[test]
fn a_race_too_noisy_for_its_limit_is_inconclusive() {
    let folder = tempfile::tempdir().unwrap();
    let (mut report, path) = (read_json(&case("formats/bench-v2.json")), path_in(&folder, "race.json"));
    report["results"].as_array_mut().unwrap().truncate(1);
    for ([low, speedup, high], limit, verdict, code) in [
        ([0.12, 0.97, 1.52], "5", "inconclusive", 1),
        ([0.12, 0.97, 1.52], "400", "within noise", 0),
        ([0.95, 0.97, 1.52], "5", "within noise", 0),
        ([0.12, 0.8, 0.9], "5", "slower", 3),
    ] {
        let race = &mut report["results"][0]["race"];
        race["speedup"] = json!(speedup);
        race["speedup_interval"] = json!({ "low": low, "high": high, "confidence": 0.97 });
        std::fs::write(&path, report.to_string()).unwrap();
        let output = program(&["bench", "--show", &path, "--fail-over", limit, "--json"]).output().unwrap();
        let shown: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(
            (&shown["results"][0]["race"]["verdict"], output.status.code()),
            (&json!(verdict), Some(code))
        );
        assert_eq!(String::from_utf8(output.stderr).unwrap().contains("inconclusive"), code == 1);
    }
}

#[test]
fn a_picture_that_was_replaced_is_not_compared_and_a_comparison_can_be_saved() {
    let folder = tempfile::tempdir().unwrap();
    let scene = path_in(&folder, "scene.png");
    let [old, larger, other] = [("old", "rain:40x40"), ("larger", "rain:80x80"), ("other", "churn:40x40")]
        .map(|(name, fill)| {
            let report = path_in(&folder, &format!("{name}.json"));
            succeed(program(&["sim", fill, "--steps", "0", "--engine", "cpu", "--out", &scene]));
            succeed(program(&[
                "bench",
                &scene,
                "--kernel",
                "cpu",
                "--steps",
                "6",
                "--repeats",
                "3",
                "--out",
                &report,
            ]));
            report
        });
    for new in [&larger, &other] {
        fail(program(&["bench", "--compare", &old, new]), &["scene.png is not the same field in both"]);
    }

    let [json, csv, html] = ["a.json", "a.csv", "a.html"].map(|name| path_in(&folder, name));
    let (comparison, _) =
        succeed(program(&["bench", "--compare", &old, &old, "--out", &json, "--out", &csv, "--out", &html]));
    assert_eq!(read_json(json.as_ref()), comparison);
    let [csv, html] = [csv, html].map(|path| std::fs::read_to_string(path).unwrap());
    assert!(
        csv.lines().nth(1).unwrap().starts_with("\"within noise\",")
            && csv.contains("old_pixel_steps_per_second")
    );
    assert!(html.find("within noise").unwrap() < html.find("<svg").unwrap() && html.contains("Both sides"));
    fail(program(&["bench", "--compare", &old, &other, "--out", &other]), &["would replace a report"]);
}
