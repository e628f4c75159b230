//! A report as tables for people. The terminal and the HTML page show the same ones.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt;

use super::figures::{billions, change, change_range, milliseconds, percent, significant, times};
use super::report::{FrameReport, Measurement, PassCost, Report, Side, Timing};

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
    // A race's verdict comes last, where a terminal leaves it in view.
    let tables = details(report).into_iter().chain(races(report)).map(|table| table.to_string());
    std::iter::once(heading(report).join("\n")).chain(tables).collect::<Vec<_>>().join("\n\n")
}

/// The lines that say what was measured.
pub(super) fn heading(report: &Report) -> Vec<String> {
    let edited = (!report.edited_shaders.is_empty())
        .then(|| format!("Edited shaders: {}", report.edited_shaders.join(", ")));
    std::iter::once(report.machine()).chain(edited).map(|line| printable(&line)).collect()
}

/// Every table that has rows, but for the verdicts of a race.
pub(super) fn details(report: &Report) -> Vec<Table> {
    let kernels =
        [speeds, yardsticks, thread_scaling, passes, cpu_passes, costs, bounds].map(|table| table(report));
    let tables = kernels.into_iter().chain(report.frame.as_ref().map(frame));
    tables.filter(|table| !table.rows.is_empty()).collect()
}

/// A table whose rows start with the scene, kernel and batch of their measurement. A race has both its sides.
fn by_measurement<Rows: IntoIterator<Item = Vec<String>>>(
    report: &Report,
    caption: impl Into<String>,
    headings: &[&'static str],
    rows: impl Fn(&Measurement) -> Rows,
) -> Table {
    let mut table = Table::new(caption, &[&["scene", "kernel", "batch"], headings].concat());
    for side @ Side { result, .. } in report.sides() {
        let key = [result.scene_name(), side.kernel(), result.batch.to_string()];
        table.rows.extend(rows(result).into_iter().map(|cells| [&key, &cells[..]].concat()));
    }
    table
}

fn speeds(report: &Report) -> Table {
    let is_cut = report.results.iter().any(|result| result.steps < result.steps_asked);
    let cut = if is_cut { " A scene that settled early was run only that far." } else { "" };
    let caption = format!(
        "Median rates in 10^9 pixel-steps a second, with 95% confidence intervals. Every result matched the scalar engine's.\n\
         Only a frame's batches give the time of a frame. GB/s counts one read and one write of each awake tile.{cut}"
    );
    let headings = [
        "steps",
        "ms a frame",
        "rate",
        "interval",
        "runs",
        "stopped by",
        "scalar",
        "ratio",
        "awake",
        "GB/s",
        "of copy",
    ];
    by_measurement(report, caption, &headings, |result| {
        [vec![
            result.steps.to_string(),
            or_dash(result.frame_seconds.map(milliseconds)),
            billions(result.gpu.pixel_steps_per_second),
            interval(&result.gpu),
            result.gpu.seconds.len().to_string(),
            or_dash(result.analysis.as_ref().map(|analysis| &analysis.stopped_by)),
            billions(result.scalar.pixel_steps_per_second),
            times(result.ratio),
            percent(result.awake_share),
            billions(result.bytes_per_second),
            percent(result.copy_share),
        ]]
    })
}

fn yardsticks(report: &Report) -> Table {
    let caption = "Materials against their plain rule, and against the yardstick: the sand's scalar rule on churn:612x384.";
    by_measurement(report, caption, &["rate", "plain rule", "ratio", "yardstick", "of yardstick"], |result| {
        result.yardstick.as_ref().zip(result.yardstick_ratio).map(|(yardstick, ratio)| {
            vec![
                billions(result.gpu.pixel_steps_per_second),
                billions(result.scalar.pixel_steps_per_second),
                times(result.ratio),
                billions(yardstick.pixel_steps_per_second),
                significant(ratio),
            ]
        })
    })
}

fn thread_scaling(report: &Report) -> Table {
    let key = |result: &Measurement| (result.scene.clone(), result.settings.kernel.clone(), result.batch);
    let singles = report.results.iter().filter(|result| result.settings.threads == Some(1));
    let singles: HashMap<_, _> = singles.map(|result| (key(result), result.gpu.median_seconds)).collect();
    by_measurement(report, "The CPU engine against itself on one thread:", &["speedup"], |result| {
        let single = singles.get(&key(result)).filter(|_| result.settings.threads > Some(1));
        single.map(|seconds| vec![times(seconds / result.gpu.median_seconds)])
    })
}

const PASS_HEADINGS: [&str; 6] = ["pass", "ms", "dispatches", "workgroups", "at once", "invocations"];

/// One row for each pass, in the order in which they ran. `costs` are the totals of `count` batches or frames.
fn pass_rows(mean_seconds: &BTreeMap<String, f64>, costs: &[PassCost], count: f64) -> Vec<Vec<String>> {
    let row = |name: &String, cost: Option<&PassCost>| {
        let cost = cost.filter(|cost| cost.dispatches > 0);
        let mean = |total: Option<u64>| or_dash(total.map(|total| mean_count(total as f64 / count)));
        let range =
            |(fewest, most)| if fewest == most { format!("{most}") } else { format!("{fewest}-{most}") };
        vec![
            name.clone(),
            or_dash(mean_seconds.get(name).copied().map(milliseconds)),
            mean(cost.map(|cost| cost.dispatches)),
            mean(cost.map(|cost| cost.workgroups)),
            or_dash(cost.and_then(|cost| cost.fewest_workgroups.zip(cost.workgroups_at_once)).map(range)),
            mean(cost.and_then(|cost| cost.invocations)),
        ]
    };
    let counted: BTreeSet<&String> = costs.iter().map(|cost| &cost.name).collect();
    let uncounted = mean_seconds.keys().filter(|name| !counted.contains(name));
    uncounted
        .map(|name| row(name, None))
        .chain(costs.iter().map(|cost| row(&cost.name, Some(cost))))
        .collect()
}

fn mean_count(count: f64) -> String {
    if count.fract() == 0.0 { count.to_string() } else { significant(count) }
}

fn passes_of_a_batch(result: &Measurement) -> Vec<Vec<String>> {
    let batches = f64::from(result.steps.div_ceil(result.batch.max(1)).max(1));
    let means = result.pass_seconds.iter().map(|(name, seconds)| (name.clone(), seconds / batches));
    pass_rows(&means.collect(), result.passes(), batches)
}

fn passes(report: &Report) -> Table {
    let clock = match report.pass_clock.as_str() {
        "gpu" => "GPU time in each pass, from timestamp queries",
        _ => "No GPU timestamps were used, so this is the CPU time from submitting each batch to its end",
    };
    let caption = format!(
        "{clock}, for a mean batch.\nAt once are the workgroups of one dispatch, from the fewest in the run to the most:"
    );
    by_measurement(report, caption, &PASS_HEADINGS, |result| {
        if result.settings.threads.is_none() { passes_of_a_batch(result) } else { Vec::new() }
    })
}

fn cpu_passes(report: &Report) -> Table {
    by_measurement(
        report,
        "The CPU engine's time in each pass, for a mean batch:",
        &PASS_HEADINGS[..2],
        |result| {
            let has_passes = result.settings.threads.is_some() && !result.passes().is_empty();
            let rows = if has_passes { passes_of_a_batch(result) } else { Vec::new() };
            rows.into_iter().map(|row| row[..2].to_vec())
        },
    )
}

fn costs(report: &Report) -> Table {
    let caption =
        "The CPU's time to record and submit a run, beside the GPU's; and what one batch waits for in turn:";
    let headings =
        ["run ms", "CPU ms", "GPU ms", "dispatches", "a step", "sequential rows", "workgroups at once"];
    by_measurement(report, caption, &headings, |result| {
        result.analysis.as_ref().filter(|_| result.settings.threads.is_none()).map(|analysis| {
            vec![
                milliseconds(result.gpu.median_seconds),
                milliseconds(analysis.cpu_seconds),
                or_dash(analysis.gpu_seconds.map(milliseconds)),
                analysis.dispatches_per_batch.to_string(),
                or_dash(analysis.dispatches_per_step.map(mean_count)),
                or_dash(analysis.sequential_rows_per_batch),
                or_dash(analysis.workgroups_at_once),
            ]
        })
    })
}

fn bounds(report: &Report) -> Table {
    by_measurement(report, "What limits each run:", &["bound by", "evidence"], |result| {
        result.analysis.as_ref().map(|analysis| vec![analysis.bound.clone(), analysis.evidence.clone()])
    })
}

pub(super) fn races(report: &Report) -> Option<Table> {
    let caption = "The edited kernel against the built-in one, in turns. Both are exact. Rates are in 10^9 pixel-steps \
                   a second, and the change has its 95% interval:";
    let row = |result: &Measurement| {
        result.race.as_ref().map(|race| {
            vec![
                race.verdict.name().to_owned(),
                result.scene_name(),
                result.settings.to_string(),
                result.batch.to_string(),
                billions(race.built_in.pixel_steps_per_second),
                billions(result.gpu.pixel_steps_per_second),
                change(race.speedup),
                change_range([race.speedup_interval.low, race.speedup_interval.high]),
            ]
        })
    };
    let headings = ["verdict", "scene", "kernel", "batch", "built-in", "edited", "change", "interval"];
    let rows: Vec<_> = report.results.iter().filter_map(row).collect();
    (!rows.is_empty()).then(|| Table { rows, ..Table::new(caption, &headings) })
}

fn frame(frame: &FrameReport) -> Table {
    let FrameReport { frames, width, height, .. } = frame;
    let [name, quality] = [&frame.name(), &frame.quality].map(|name| printable(name));
    let [mean, median, slow] =
        [frame.mean_seconds, frame.median_seconds, frame.slow_seconds].map(milliseconds);
    let field = frame.field.as_ref().map(|field| {
        let [ran, due] = [field.steps_per_frame, field.full_steps_per_frame].map(mean_count);
        let settled = if field.settled { ", and has settled" } else { "" };
        let kernel = printable(&field.kernel);
        format!(
            "The field ran {ran} steps a frame, of {due} at full speed, on the {kernel} kernel{settled}.\n"
        )
    });
    let cpu = frame
        .cpu_seconds
        .map(|seconds| format!("The CPU works for {} ms of a frame. ", milliseconds(seconds)));
    let clock = if frame.pass_clock == "gpu" { "GPU time in" } else { "CPU time to record" };
    let caption = format!(
        "{frames} frames of {name} at {width} x {height} on {quality} quality, with no window: mean {mean} ms, median {median}, 95% within {slow}.\n\
         {}{}Mean {clock} each pass, for a frame:",
        field.unwrap_or_default(),
        cpu.unwrap_or_default()
    );
    Table {
        rows: pass_rows(&frame.pass_seconds, &frame.passes, f64::from(*frames)),
        ..Table::new(caption, &PASS_HEADINGS)
    }
}
