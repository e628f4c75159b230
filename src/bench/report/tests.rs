use serde_json::{Value, json};

use super::*;

const SAMPLE: &str = include_str!("../../../tests/cases/formats/bench-v1.json");

pub(in crate::bench) fn sample() -> Report {
    Report::parse(SAMPLE.as_bytes()).unwrap()
}

#[test]
fn a_version_1_report_opens_whole_however_it_was_saved() {
    let mut expected: Value = serde_json::from_str(SAMPLE).unwrap();
    expected["edited_shaders"] = json!([]);
    for result in expected["results"].as_array_mut().unwrap() {
        result["skipped_steps"] = json!(0);
        for engine in ["gpu", "scalar"] {
            // Of three runs, the interval is their range.
            let mut runs = Vec::<f64>::deserialize(&result[engine]["seconds"]).unwrap();
            runs.sort_by(f64::total_cmp);
            result[engine]["interval"] = json!({ "low": runs[0], "high": runs[2], "confidence": 0.75 });
        }
    }
    let windows = format!("\u{feff}\r\n{}\r\n", SAMPLE.replace('\n', "\r\n"));
    let utf16 = |unit: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(unit).collect::<Vec<_>>();
    for bytes in
        [SAMPLE.into(), windows.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
    {
        assert_eq!(serde_json::to_value(Report::parse(&bytes).unwrap()).unwrap(), expected);
    }
}

#[test]
fn the_frames_of_an_older_report_are_those_of_bingo() {
    let frame = r#""frame": { "quality": "low", "width": 2, "height": 1, "frames": 3, "mean_seconds": 0.5,
        "median_seconds": 0.5, "slow_seconds": 0.6, "pass_clock": "cpu", "pass_seconds": {} }, "results""#;
    let frame = Report::parse(SAMPLE.replace("\"results\"", frame).as_bytes()).unwrap().frame.unwrap();
    assert_eq!((frame.game.as_str(), frame.frames, frame.cpu_seconds), ("bingo", 3, None));
}

#[test]
fn other_files_are_refused_with_the_cause() {
    for (text, cause) in [
        ("[1]", "not a whole benchmark report"),
        (&SAMPLE[..200], "not a whole benchmark report"),
        (&SAMPLE.replace("\"version\": 1", "\"version\": 3"), "version 3"),
        (&SAMPLE.replace("\"ratio\"", "\"ratios\""), "missing field `ratio`"),
        (&SAMPLE.replace("0.001892995", "0"), "an impossible time"),
        (&SAMPLE.replace("0.001892995", "-1"), "an impossible time"),
    ] {
        assert!(Report::parse(text.as_bytes()).unwrap_err().contains(cause), "{cause}");
    }
}

#[test]
fn a_timing_has_the_median_and_the_range() {
    let odd = Timing::of(vec![4.0, 1.0, 2.0], 10.0);
    assert_eq!((odd.median_seconds, odd.spread, odd.pixel_steps_per_second), (2.0, 1.5, 5.0));
    assert_eq!(odd.rate_interval(), Some([2.5, 10.0]));
    assert_eq!(Timing::of(vec![4.0, 1.0, 2.0, 3.0], 1.0).median_seconds, 2.5);
}

#[test]
fn a_version_2_report_opens_whole_and_a_race_of_version_1_gets_both_its_sides() {
    let text = include_str!("../../../tests/cases/formats/bench-v2.json");
    let (mut stored, report) =
        (serde_json::from_str::<Value>(text).unwrap(), Report::parse(text.as_bytes()).unwrap());
    assert_eq!(serde_json::to_value(&report).unwrap(), stored);

    stored["results"][0]["race"].as_object_mut().unwrap().remove("built_in_result").unwrap();
    let older = Report::parse(stored.to_string().as_bytes()).unwrap();
    let [measured, inferred] = [&report, &older].map(|report| report.sides().nth(1).unwrap());
    assert_eq!(
        (inferred.kernel(), &inferred.result.gpu.seconds),
        (measured.kernel(), &measured.result.gpu.seconds)
    );
    assert!((inferred.result.ratio / measured.result.ratio - 1.0).abs() < 1e-9);
    assert!(inferred.result.analysis.is_none() && inferred.result.pass_seconds.is_empty());
}
