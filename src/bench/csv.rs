//! A report as one table for a spreadsheet: a row for each measurement, and one for the frames.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::report::{Analysis, FrameReport, Measurement, Report};
use super::table::printable;

/// A column's name, and a row's value in it.
type Cell = (String, String);

pub(crate) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let machine = [("adapter", &report.adapter), ("backend", &report.backend), ("driver", &report.driver)];
    let machine = machine.map(|(name, value)| (name.to_owned(), text(value)));
    let rows: Vec<Vec<Cell>> =
        (report.results.iter().map(measurement).chain(report.frame.as_ref().map(frame)))
            .map(|row| row.into_iter().chain(machine.clone()).collect())
            .collect();
    let mut columns = vec!["scene"];
    for (name, _) in rows.iter().flatten() {
        if !columns.contains(&name.as_str()) {
            columns.push(name);
        }
    }
    // With quotes, a spreadsheet that splits at semicolons or tabs cannot start a new cell in a name.
    let mut writer = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(out);
    writer.write_record(columns.iter().map(|name| text(name)))?;
    for row in &rows {
        let value =
            |column: &&str| row.iter().find(|(name, _)| name == column).map_or("", |(_, value)| value);
        writer.write_record(columns.iter().map(value))?;
    }
    writer.flush()
}

/// A name that a spreadsheet would run as a formula gets an apostrophe before it.
fn text(name: &str) -> String {
    let name = printable(name);
    if name.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{name}") } else { name }
}

fn optional(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn with_passes(cells: Vec<(&str, String)>, pass_seconds: &BTreeMap<String, f64>) -> Vec<Cell> {
    let pass = |(name, seconds): (&String, &f64)| {
        (format!("{}_seconds", name.replace(' ', "_")), seconds.to_string())
    };
    cells
        .into_iter()
        .map(|(name, value)| (name.to_owned(), value))
        .chain(pass_seconds.iter().map(pass))
        .collect()
}

fn measurement(result: &Measurement) -> Vec<Cell> {
    let analysed = |value: fn(&Analysis) -> String| optional(result.analysis.as_ref().map(value));
    let interval = result.gpu.rate_interval();
    let mut cells = vec![
        ("scene", text(&result.scene)),
        ("kernel", text(&result.settings.kernel)),
        ("storage", text(&result.settings.storage)),
        ("threads", optional(result.settings.threads)),
        ("steps", result.steps.to_string()),
        ("batch", result.batch.to_string()),
        ("runs", result.gpu.seconds.len().to_string()),
        ("median_seconds", result.gpu.median_seconds.to_string()),
        ("pixel_steps_per_second", result.gpu.pixel_steps_per_second.to_string()),
        ("interval_low", optional(interval.map(|[low, _]| low))),
        ("interval_high", optional(interval.map(|[_, high]| high))),
        ("confidence", result.gpu.interval.confidence.to_string()),
        ("scalar_pixel_steps_per_second", result.scalar.pixel_steps_per_second.to_string()),
        ("ratio", result.ratio.to_string()),
        ("awake_share", result.awake_share.to_string()),
        ("bytes_per_second", result.bytes_per_second.to_string()),
        ("copy_share", result.copy_share.to_string()),
        ("state_bits_per_pixel", result.state_bits_per_pixel.to_string()),
        ("dispatches_per_batch", analysed(|analysis| analysis.dispatches_per_batch.to_string())),
        ("sequential_rows_per_batch", analysed(|analysis| optional(analysis.sequential_rows_per_batch))),
        ("cpu_seconds", analysed(|analysis| analysis.cpu_seconds.to_string())),
        ("gpu_seconds", analysed(|analysis| optional(analysis.gpu_seconds))),
        ("bound", analysed(|analysis| text(&analysis.bound))),
    ];
    if let Some(race) = &result.race {
        cells.extend([
            ("race_speedup", race.speedup.to_string()),
            ("race_verdict", race.verdict.name().to_owned()),
        ]);
    }
    with_passes(cells, &result.pass_seconds)
}

fn frame(frame: &FrameReport) -> Vec<Cell> {
    let cells = vec![
        ("scene", text(&format!("frames of {} on {} quality", frame.game, frame.quality))),
        ("runs", frame.frames.to_string()),
        ("median_seconds", frame.median_seconds.to_string()),
        ("cpu_seconds", optional(frame.cpu_seconds)),
    ];
    with_passes(cells, &frame.pass_seconds)
}

#[test]
fn names_stay_text_and_numbers_stay_numbers() {
    let mut report = super::report::tests::sample();
    report.adapter = "@SUM(A1)".into();
    report.results[0].scene = " =HYPERLINK(\"a\",\"b\");+1\n모래.png".into();
    let mut bytes = Vec::new();
    write(&report, &mut bytes).unwrap();
    let rows: Vec<BTreeMap<String, String>> =
        csv::Reader::from_reader(&bytes[..]).deserialize().map(Result::unwrap).collect();
    assert_eq!(rows.len(), report.results.len());
    assert_eq!(rows[0]["scene"], "' =HYPERLINK(\"a\",\"b\");+1\u{fffd}모래.png");
    assert_eq!([&rows[1]["scene"], &rows[1]["adapter"]], ["rain:256x256", "'@SUM(A1)"]);
    assert_eq!(rows[0]["ratio"].parse(), Ok(report.results[0].ratio));
    assert_eq!(rows[0]["sand_step_seconds"].parse(), Ok(report.results[0].pass_seconds["sand step"]));
}
