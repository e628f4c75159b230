//! A report as one table for a spreadsheet: a row for each measurement or side of a race, and one for the frames.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Write};

use super::report::{Analysis, FrameReport, Report, Side};
use super::table::printable;

/// A column's name, and a row's value in it.
pub(super) type Cell = (String, String);

pub(crate) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let machine = [("adapter", &report.adapter), ("backend", &report.backend), ("driver", &report.driver)];
    let machine = machine.map(|(name, value)| (name.to_owned(), text(value)));
    let rows: Vec<Vec<Cell>> = (report.sides().map(measurement).chain(report.frame.as_ref().map(frame)))
        .map(|row| row.into_iter().chain(machine.clone()).collect())
        .collect();
    let is_race = report.results.iter().any(|result| result.race.is_some());
    write_rows(if is_race { "race_verdict" } else { "scene" }, &rows, out)
}

/// After the `first`, the columns are in the order in which the rows name them.
pub(super) fn write_rows(first: &str, rows: &[Vec<Cell>], out: &mut dyn Write) -> io::Result<()> {
    let names = std::iter::once(first).chain(rows.iter().flatten().map(|(name, _)| name.as_str()));
    let mut seen = HashSet::new();
    let columns: Vec<&str> = names.filter(|&name| seen.insert(name)).collect();
    // With quotes, a spreadsheet that splits at semicolons or tabs cannot start a new cell in a name.
    let mut writer = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(out);
    writer.write_record(columns.iter().map(|name| text(name)))?;
    for row in rows {
        let values: BTreeMap<&str, &str> = row.iter().map(|(name, value)| (&**name, &**value)).collect();
        writer.write_record(columns.iter().map(|column| values.get(column).copied().unwrap_or_default()))?;
    }
    writer.flush()
}

/// A name that a spreadsheet would run as a formula gets an apostrophe before it.
pub(super) fn text(name: &str) -> String {
    let name = printable(name);
    if name.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{name}") } else { name }
}

pub(super) fn optional(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

pub(super) fn cells(cells: Vec<(&str, String)>) -> Vec<Cell> {
    cells.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

fn with_passes(figures: Vec<(&str, String)>, pass_seconds: &BTreeMap<String, f64>) -> Vec<Cell> {
    let pass = |(name, seconds): (&String, &f64)| {
        (format!("{}_seconds", name.replace(' ', "_")), seconds.to_string())
    };
    cells(figures).into_iter().chain(pass_seconds.iter().map(pass)).collect()
}

fn measurement(Side { result, shaders }: Side<'_>) -> Vec<Cell> {
    let analysed = |value: fn(&Analysis) -> String| optional(result.analysis.as_ref().map(value));
    let interval = result.gpu.rate_interval();
    let race = result.race.iter().flat_map(|race| {
        [
            ("race_verdict", race.verdict.name().to_owned()),
            ("race_speedup", race.speedup.to_string()),
            ("race_speedup_low", race.speedup_interval.low.to_string()),
            ("race_speedup_high", race.speedup_interval.high.to_string()),
        ]
    });
    let figures = [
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
        ("skipped_steps", result.skipped_steps.to_string()),
        ("frame_seconds", optional(result.frame_seconds)),
        ("yardstick_ratio", optional(result.yardstick_ratio)),
        ("dispatches_per_step", analysed(|analysis| optional(analysis.dispatches_per_step))),
        ("workgroups_at_once", analysed(|analysis| optional(analysis.workgroups_at_once))),
    ];
    let side = shaders.map(|shaders| ("shaders", shaders.to_owned()));
    with_passes(race.chain(side).chain(figures).collect(), &result.pass_seconds)
}

fn frame(frame: &FrameReport) -> Vec<Cell> {
    let cells = vec![
        ("scene", text(&format!("frames of {} on {} quality", frame.name(), frame.quality))),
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
