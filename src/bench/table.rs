//! A report as tables for people. The terminal and the HTML page show the same ones.

use std::fmt;

use super::report::{FrameReport, Measurement, PassCost, Report, Timing};

/// Columns under these headings hold words, and are aligned to the left.
const TEXT_COLUMNS: [&str; 8] =
    ["scene", "kernel", "pass", "verdict", "bound by", "evidence", "result", "stopped by"];

pub(super) struct Table {
    pub caption: String,
    pub headings: Vec<&'static str>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(caption: impl Into<String>, headings: &[&'static str]) -> Self {
        Self { caption: caption.into(), headings: headings.to_vec(), rows: Vec::new() }
    }

    pub fn is_text(&self, column: usize) -> bool {
        TEXT_COLUMNS.contains(&self.headings[column])
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let headings: Vec<String> = self.headings.iter().map(ToString::to_string).collect();
        let rows = || std::iter::once(&headings).chain(&self.rows);
        let widths: Vec<usize> = (0..headings.len())
            .map(|column| rows().map(|row| row[column].chars().count()).max().unwrap_or(0))
            .collect();
        let pad = |(column, cell): (usize, &String)| {
            let (cell, width) = (printable(cell), widths[column].min(u16::MAX.into()));
            if self.is_text(column) { format!("{cell:<width$}") } else { format!("{cell:>width$}") }
        };
        f.write_str(&self.caption)?;
        rows().try_for_each(|row| {
            write!(f, "\n{}", row.iter().enumerate().map(pad).collect::<Vec<_>>().join("  ").trim_end())
        })
    }
}

/// A name with its control characters replaced, so that it cannot steer a terminal or break a row.
pub(super) fn printable(name: &str) -> String {
    name.replace(char::is_control, "\u{fffd}")
}

pub(super) fn billions(rate: f64) -> String {
    let decimals = if rate < 1e8 { 3 } else { 2 };
    format!("{:.decimals$}", rate / 1e9)
}

pub(super) fn percent(share: f64) -> String {
    let decimals = usize::from(share < 0.095);
    format!("{:.decimals$}%", share * 100.0)
}

/// A speedup as a change of rate, such as "+4.5%".
pub(super) fn change(speedup: f64) -> String {
    format!("{:+.1}%", (speedup - 1.0) * 100.0)
}

pub(super) fn change_range(speedups: [f64; 2]) -> String {
    speedups.map(change).join(" to ")
}

fn milliseconds(seconds: f64) -> String {
    format!("{:.2}", seconds * 1000.0)
}

fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or("-".to_owned(), |value| value.to_string())
}

/// The interval of a rate, with its confidence if that is under 95%.
fn interval(timing: &Timing) -> String {
    let weak = Some(timing.interval).filter(|interval| interval.confidence < 0.95);
    let note = weak.map(|interval| format!(" ({})", percent(interval.confidence))).unwrap_or_default();
    or_dash(timing.rate_interval().map(|rates| rates.map(billions).join("-") + &note))
}

pub(crate) fn as_text(report: &Report) -> String {
    let tables = all(report).into_iter().map(|table| table.to_string());
    std::iter::once(heading(report).join("\n")).chain(tables).collect::<Vec<_>>().join("\n\n")
}

/// The lines that say what was measured.
pub(super) fn heading(report: &Report) -> Vec<String> {
    let edited = (!report.edited_shaders.is_empty())
        .then(|| format!("Edited shaders: {}", report.edited_shaders.join(", ")));
    std::iter::once(report.machine()).chain(edited).map(|line| printable(&line)).collect()
}

/// Every table that has rows. A race's verdict comes last, where a terminal leaves it in view.
pub(super) fn all(report: &Report) -> Vec<Table> {
    let kernels = [speeds, thread_scaling, passes, costs, bounds].map(|table| table(report));
    let tables = kernels.into_iter().chain(report.frame.as_ref().map(frame)).chain([races(report)]);
    tables.filter(|table| !table.rows.is_empty()).collect()
}

/// A table whose rows start with the scene, kernel and batch of their measurement.
fn by_measurement<Rows: IntoIterator<Item = Vec<String>>>(
    report: &Report,
    caption: impl Into<String>,
    headings: &[&'static str],
    rows: impl Fn(&Measurement) -> Rows,
) -> Table {
    let mut table = Table::new(caption, &[&["scene", "kernel", "batch"], headings].concat());
    for result in &report.results {
        let key = [result.scene.clone(), result.settings.to_string(), result.batch.to_string()];
        table.rows.extend(rows(result).into_iter().map(|cells| [&key, &cells[..]].concat()));
    }
    table
}

fn speeds(report: &Report) -> Table {
    let is_cut = report.results.iter().any(|result| result.steps < result.steps_asked);
    let cut = if is_cut { " A scene that settled early was run only that far." } else { "" };
    let caption = format!(
        "Median rates in 10^9 pixel-steps a second, with 95% confidence intervals. Every result matched the scalar engine's.\n\
         GB/s counts one read and one write of each awake tile.{cut}"
    );
    let headings =
        ["steps", "rate", "interval", "runs", "stopped by", "scalar", "ratio", "awake", "GB/s", "of copy"];
    by_measurement(report, caption, &headings, |result| {
        [vec![
            result.steps.to_string(),
            billions(result.gpu.pixel_steps_per_second),
            interval(&result.gpu),
            result.gpu.seconds.len().to_string(),
            or_dash(result.analysis.as_ref().map(|analysis| &analysis.stopped_by)),
            billions(result.scalar.pixel_steps_per_second),
            format!("{:.1}x", result.ratio),
            percent(result.awake_share),
            billions(result.bytes_per_second),
            percent(result.copy_share),
        ]]
    })
}

fn thread_scaling(report: &Report) -> Table {
    by_measurement(report, "The CPU engine against itself on one thread:", &["speedup"], |result| {
        let is_single = |other: &&Measurement| {
            (&other.scene, other.batch, other.settings.threads) == (&result.scene, result.batch, Some(1))
        };
        let single = report.results.iter().find(is_single).filter(|_| result.settings.threads > Some(1));
        single.map(|single| vec![format!("{:.2}x", single.gpu.median_seconds / result.gpu.median_seconds)])
    })
}

/// One row for each pass, with its figures divided by `runs`.
fn pass_rows(
    seconds: &std::collections::BTreeMap<String, f64>,
    costs: &[PassCost],
    runs: u32,
) -> Vec<Vec<String>> {
    let untimed = costs.iter().map(|cost| &cost.name).filter(|&name| !seconds.contains_key(name));
    let row = |name: &String| {
        let cost = costs.iter().find(|cost| cost.name == *name && cost.dispatches > 0);
        let mean = |total: Option<u64>| {
            or_dash(total.map(|total| (total as f64 / f64::from(runs) * 10.0).round() / 10.0))
        };
        vec![
            name.clone(),
            or_dash(seconds.get(name).copied().map(milliseconds)),
            mean(cost.map(|cost| cost.dispatches)),
            mean(cost.map(|cost| cost.workgroups)),
            mean(cost.and_then(|cost| cost.invocations)),
        ]
    };
    seconds.keys().chain(untimed).map(row).collect()
}

const PASS_HEADINGS: [&str; 5] = ["pass", "ms", "dispatches", "workgroups", "invocations"];

fn passes(report: &Report) -> Table {
    let clock = match report.pass_clock.as_str() {
        "gpu" => "GPU time in each pass, from timestamp queries",
        _ => "No GPU timestamps were used, so this is the CPU time from submitting each batch to its end",
    };
    by_measurement(report, format!("{clock}, for the whole run:"), &PASS_HEADINGS, |result| {
        if result.settings.threads.is_some() {
            return Vec::new();
        }
        pass_rows(&result.pass_seconds, result.analysis.as_ref().map_or(&[], |analysis| &analysis.passes), 1)
    })
}

fn costs(report: &Report) -> Table {
    let caption =
        "The CPU's time to record and submit a run, beside the GPU's; and what one batch waits for in turn:";
    let headings = ["run ms", "CPU ms", "GPU ms", "dispatches", "sequential rows"];
    by_measurement(report, caption, &headings, |result| {
        result.analysis.as_ref().filter(|_| result.settings.threads.is_none()).map(|analysis| {
            vec![
                milliseconds(result.gpu.median_seconds),
                milliseconds(analysis.cpu_seconds),
                or_dash(analysis.gpu_seconds.map(milliseconds)),
                analysis.dispatches_per_batch.to_string(),
                or_dash(analysis.sequential_rows_per_batch),
            ]
        })
    })
}

fn bounds(report: &Report) -> Table {
    by_measurement(report, "What limits each run:", &["bound by", "evidence"], |result| {
        result.analysis.as_ref().map(|analysis| vec![analysis.bound.clone(), analysis.evidence.clone()])
    })
}

fn races(report: &Report) -> Table {
    let caption =
        "The edited kernel against the built-in one, in turns, with the 95% interval of the change:";
    by_measurement(report, caption, &["built-in", "edited", "change", "interval", "verdict"], |result| {
        result.race.as_ref().map(|race| {
            vec![
                billions(race.built_in.pixel_steps_per_second),
                billions(result.gpu.pixel_steps_per_second),
                change(race.speedup),
                change_range([race.speedup_interval.low, race.speedup_interval.high]),
                format!("exact, {}", race.verdict.name()),
            ]
        })
    })
}

fn frame(frame: &FrameReport) -> Table {
    let FrameReport { frames, width, height, .. } = frame;
    let [game, quality] = [&frame.game, &frame.quality].map(|name| printable(name));
    let [mean, median, slow] =
        [frame.mean_seconds, frame.median_seconds, frame.slow_seconds].map(|seconds| seconds * 1000.0);
    let cpu =
        frame.cpu_seconds.map(|seconds| format!("The CPU works for {:.1} ms of a frame. ", seconds * 1000.0));
    let clock = if frame.pass_clock == "gpu" { "GPU time in" } else { "CPU time to record" };
    let caption = format!(
        "{frames} frames of {game} at {width} x {height} on {quality} quality, with no window: mean {mean:.1} ms, median {median:.1}, 95% within {slow:.1}.\n\
         {}Mean {clock} each pass, for a frame:",
        cpu.unwrap_or_default()
    );
    Table {
        rows: pass_rows(&frame.pass_seconds, &frame.passes, *frames),
        ..Table::new(caption, &PASS_HEADINGS)
    }
}
