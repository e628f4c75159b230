//! A report as tables for people.

use super::report::{Measurement, Report, Timing};

/// Pads the cells into columns: the first two to the left, and the rest to the right.
pub(super) fn align(rows: &[Vec<String>]) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let pad = |(column, cell): (usize, &String)| match column {
        0 | 1 => format!("{cell:<0$}", width(column)),
        _ => format!("{cell:>0$}", width(column)),
    };
    rows.iter()
        .map(|row| row.iter().enumerate().map(pad).collect::<Vec<_>>().join("  "))
        .collect::<Vec<_>>()
        .join("\n")
}

pub(super) fn billions(rate: f64) -> String {
    let decimals = if rate < 1e8 { 3 } else { 2 };
    format!("{:.decimals$}", rate / 1e9)
}

fn percent(share: f64) -> String {
    let decimals = usize::from(share < 0.095);
    format!("{:.decimals$}%", share * 100.0)
}

fn spread(timing: &Timing) -> String {
    if timing.seconds.len() > 1 { percent(timing.spread) } else { "1 run".to_owned() }
}

pub(crate) fn of(report: &Report) -> String {
    let kernels = (!report.results.is_empty()).then(|| kernels(report));
    let parts = [Some(report.machine()), kernels, report.frame.as_ref().map(|frame| frame.table())];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}

fn kernels(report: &Report) -> String {
    let table = |headings: &[&str], cells: &dyn Fn(&Measurement) -> Vec<String>| {
        let heading = ["scene", "kernel", "steps", "batch"]
            .iter()
            .chain(headings)
            .map(|&heading| heading.to_owned())
            .collect();
        let row = |result: &Measurement| {
            [
                vec![
                    result.scene.clone(),
                    result.settings(),
                    result.steps.to_string(),
                    result.batch.to_string(),
                ],
                cells(result),
            ]
            .concat()
        };
        align(&std::iter::once(heading).chain(report.results.iter().map(row)).collect::<Vec<_>>())
    };
    let speeds =
        table(&["rate", "spread", "scalar", "spread", "ratio", "awake", "GB/s", "of copy"], &|result| {
            vec![
                billions(result.gpu.pixel_steps_per_second),
                spread(&result.gpu),
                billions(result.scalar.pixel_steps_per_second),
                spread(&result.scalar),
                format!("{:.1}x", result.ratio),
                percent(result.awake_share),
                billions(result.bytes_per_second),
                percent(result.copy_share),
            ]
        });

    let mut passes: Vec<&str> =
        report.results.iter().flat_map(|result| result.pass_seconds.keys().map(String::as_str)).collect();
    passes.sort_unstable();
    passes.dedup();
    let times = table(&passes, &|result| {
        passes
            .iter()
            .map(|&pass| format!("{:.2}", result.pass_seconds.get(pass).unwrap_or(&0.0) * 1000.0))
            .collect()
    });
    let clock = match report.pass_clock.as_str() {
        "gpu" => "GPU time in each pass, from timestamp queries",
        _ => "No GPU timestamps were used, so this is the CPU time from submitting each batch to its end",
    };
    let is_cut = report.results.iter().any(|result| result.steps < result.steps_asked);
    let cut = if is_cut { " A scene that settled early was run only that far." } else { "" };
    let runs = report.results.first().map_or(0, |result| result.gpu.seconds.len());
    format!(
        "Rates in 10^9 pixel-steps a second; medians of {runs}. Every result matched the scalar engine's.\n\
         GB/s counts one read and one write of each awake tile.{cut}\n{speeds}\n\n{clock}, in ms for the whole run:\n{times}"
    )
}
