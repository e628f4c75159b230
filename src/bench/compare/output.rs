//! A comparison as text, as a table for a spreadsheet, and as a page. The verdict is the first column of each.

use std::io::{self, Write};

use super::{Change, Comparison, FrameChange, Judgement};
use crate::bench::csv::{self, optional, text};
use crate::bench::figures::{billions, change, change_range, milliseconds, times};
use crate::bench::html::{self, Section};
use crate::bench::plots::{self, Duel};
use crate::bench::table::{Table, printable};

impl Comparison {
    pub fn as_text(&self) -> String {
        let tables = self.tables().map(|table| table.to_string());
        let parts = std::iter::once(self.machines().join("\n")).chain(tables).chain(self.leftovers());
        parts.collect::<Vec<_>>().join("\n\n")
    }

    pub fn write_html(&self, out: &mut dyn Write) -> io::Result<()> {
        let duel = |entry: &Change| Duel {
            label: format!("{}, {}, batch {}", entry.scene, entry.new_settings, entry.batch),
            rates: [entry.old_pixel_steps_per_second, entry.new_pixel_steps_per_second],
        };
        let plot = plots::duels(["old", "new"], self.changes.iter().map(duel))?;
        let heading: Vec<_> = self.machines().into_iter().chain(self.leftovers()).collect();
        html::write_page(&heading, self.tables().map(Section::Table).chain(plot.map(Section::Plot)), out)
    }

    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let judged = |scene: &str, speedup: f64, judgement: Judgement| {
            vec![
                ("verdict", judgement.verdict.name().to_owned()),
                ("scene", text(scene)),
                ("speedup", speedup.to_string()),
                ("adjusted_speedup", optional(judgement.adjusted_speedup)),
                ("speedup_low", optional(judgement.speedup_range.map(|[low, _]| low))),
                ("speedup_high", optional(judgement.speedup_range.map(|[_, high]| high))),
            ]
        };
        let kernel = |entry: &Change| {
            let sides = vec![
                ("steps", entry.steps.to_string()),
                ("batch", entry.batch.to_string()),
                ("old_settings", text(&entry.old_settings)),
                ("new_settings", text(&entry.new_settings)),
                ("old_pixel_steps_per_second", entry.old_pixel_steps_per_second.to_string()),
                ("new_pixel_steps_per_second", entry.new_pixel_steps_per_second.to_string()),
                ("old_frame_seconds", optional(entry.old_frame_seconds)),
                ("new_frame_seconds", optional(entry.new_frame_seconds)),
                ("old_ratio", entry.old_ratio.to_string()),
                ("new_ratio", entry.new_ratio.to_string()),
            ];
            [judged(&entry.scene, entry.speedup, entry.judgement), sides].concat()
        };
        let frame = |frame: &FrameChange| {
            let sides = vec![
                ("old_frame_seconds", frame.old_median_seconds.to_string()),
                ("new_frame_seconds", frame.new_median_seconds.to_string()),
            ];
            [judged(&format!("frames of {}", frame.game), frame.speedup, frame.judgement), sides].concat()
        };
        let rows = self.changes.iter().map(kernel).chain(self.frame.iter().map(frame));
        csv::write_rows("verdict", &rows.map(csv::cells).collect::<Vec<_>>(), out)
    }

    fn machines(&self) -> [String; 2] {
        [format!("old: {}", self.old_machine), format!("new: {}", self.new_machine)]
            .map(|line| printable(&line))
    }

    /// What could not be compared.
    fn leftovers(&self) -> impl Iterator<Item = String> {
        let unlike: Vec<_> = self.unlike.iter().map(String::as_str).collect();
        let lines = [
            (self.unmatched > 0)
                .then(|| format!("Measurements with no partner in the other report: {}", self.unmatched)),
            (!unlike.is_empty())
                .then(|| format!("Not the same field in both reports: {}", unlike.join("; "))),
            (!self.missing.is_empty())
                .then(|| format!("Only in the old report: {}", self.missing.join("; "))),
        ];
        lines.into_iter().flatten()
    }

    fn tables(&self) -> impl Iterator<Item = Table> {
        let kernels = Table {
            rows: self.changes.iter().map(Change::row).collect(),
            ..Table::new(
                "Rates in 10^9 pixel-steps a second. The adjusted change and the range allow for the machine's own change.",
                &[
                    "verdict",
                    "scene",
                    "kernel",
                    "steps",
                    "batch",
                    "old",
                    "new",
                    "change",
                    "adjusted",
                    "range",
                    "old ratio",
                    "new ratio",
                ],
            )
        };
        let frames = Table {
            rows: self.frame.iter().map(FrameChange::row).collect(),
            ..Table::new("The median frame:", &["verdict", "scene", "old ms", "new ms", "change", "range"])
        };
        [kernels, frames].into_iter().filter(|table| !table.rows.is_empty())
    }
}

impl Change {
    fn row(&self) -> Vec<String> {
        let Self { old_settings, new_settings, judgement, .. } = self;
        vec![
            judgement.verdict.name().to_owned(),
            self.scene.clone(),
            if old_settings == new_settings {
                new_settings.clone()
            } else {
                format!("{old_settings} to {new_settings}")
            },
            self.steps.to_string(),
            self.batch.to_string(),
            billions(self.old_pixel_steps_per_second),
            billions(self.new_pixel_steps_per_second),
            change(self.speedup),
            judgement.adjusted_speedup.map(change).unwrap_or_default(),
            judgement.speedup_range.map(change_range).unwrap_or_default(),
            times(self.old_ratio),
            times(self.new_ratio),
        ]
    }
}

impl FrameChange {
    fn row(&self) -> Vec<String> {
        vec![
            self.judgement.verdict.name().to_owned(),
            self.game.clone(),
            milliseconds(self.old_median_seconds),
            milliseconds(self.new_median_seconds),
            change(self.speedup),
            self.judgement.speedup_range.map(change_range).unwrap_or_default(),
        ]
    }
}
