//! The last seconds of frames, and their statistics.

use std::collections::VecDeque;
use std::time::Duration;

use crate::gpu::timers::trace::Trace;
use crate::gpu::timers::{self, PassTime, TimeSource};
use crate::platform::clock;

const KEPT_TIME: Duration = Duration::from_secs(5);
/// Bounds the work of the statistics at very high frame rates.
const MAX_FRAMES: usize = 1200;
/// A frame's pass times that have not come after this long never will.
const MAX_PASS_DELAY: Duration = Duration::from_secs(1);

struct Frame {
    began: Duration,
    /// When the screen had run its rules and laid out its UI.
    updated: Duration,
    /// When the next frame began.
    ended: Duration,
    /// Empty until they arrive, a few frames later.
    passes: Vec<PassTime>,
    /// The sum for each label of `passes`.
    totals: Vec<PassTime>,
}

#[derive(Default)]
pub(super) struct History {
    /// Oldest first.
    frames: VecDeque<Frame>,
    /// The frame in progress, if it is being recorded.
    open: Option<Frame>,
    /// Every pass seen so far, in order of appearance, so that rows keep their places.
    labels: Vec<String>,
}

/// A pass, or all those whose labels have one name before a colon.
pub(super) struct PassRow<'a> {
    pub name: &'a str,
    /// Whether it is one of the passes of a row above.
    pub is_part: bool,
    /// It counts as zero in a frame in which it did not run.
    pub times: Series,
    /// The workgroups of its widest dispatch in each frame.
    pub at_once: Vec<u64>,
}

/// Times in milliseconds, oldest first.
pub(super) struct Series(pub Vec<f32>);

impl History {
    /// Closes the last frame, and opens another if it `is_recorded`.
    pub fn begin_frame(&mut self, now: Duration, is_recorded: bool) {
        self.frames.extend(self.open.take().map(|frame| Frame { ended: now, ..frame }));
        let (passes, totals) = Default::default();
        self.open = is_recorded.then_some(Frame { began: now, updated: now, ended: now, passes, totals });
        // Sums frame durations, not wall time, so that freezing evicts no history.
        let mut kept: Duration = self.frames.iter().skip(1).map(|frame| frame.ended - frame.began).sum();
        while kept > KEPT_TIME || self.frames.len() > MAX_FRAMES {
            self.frames.pop_front();
            kept -= self.frames.front().map_or(kept, |frame| frame.ended - frame.began);
        }
    }

    pub fn end_update(&mut self, now: Duration) {
        if let Some(frame) = &mut self.open {
            frame.updated = now;
        }
    }

    /// Gives `passes` to the frame that recorded them. Those of a frozen frame are dropped.
    pub fn add_passes(&mut self, passes: Vec<PassTime>) {
        let Some(recorded) = passes.last().map(|pass| pass.recorded.start) else { return };
        let Some(frame) =
            self.frames.iter_mut().rfind(|frame| (frame.began..frame.ended).contains(&recorded))
        else {
            return;
        };
        frame.totals = timers::totals(&passes);
        frame.passes = passes;
        for total in &frame.totals {
            if !self.labels.contains(&total.label) {
                self.labels.push(total.label.clone());
            }
        }
    }

    /// Whether the newest frame's pass times are still on their way.
    pub fn awaits_passes(&self) -> bool {
        let is_due = |frame: &Frame| {
            frame.passes.is_empty() && clock::now().saturating_sub(frame.ended) < MAX_PASS_DELAY
        };
        self.open.is_some() || self.frames.back().is_some_and(is_due)
    }

    pub fn frame_times(&self) -> Series {
        Series(self.frames.iter().map(|frame| (frame.ended - frame.began).as_secs_f32() * 1000.0).collect())
    }

    pub fn update_times(&self) -> Series {
        Series(self.frames.iter().map(|frame| (frame.updated - frame.began).as_secs_f32() * 1000.0).collect())
    }

    /// Each pass that ran in the kept frames, under the sum of its family if it has one.
    pub fn pass_rows(&self) -> Vec<PassRow<'_>> {
        fn family(label: &str) -> &str {
            label.split_once(": ").map_or(label, |(family, _)| family)
        }
        let row = |name, is_part, is_wanted: &dyn Fn(&str) -> bool| {
            let figures = |frame: &Frame| {
                let passes = frame.totals.iter().filter(|total| is_wanted(&total.label));
                passes.fold((0.0, 0), |(time, most), pass| {
                    (time + pass.seconds as f32 * 1000.0, pass.work.at_once.max(most))
                })
            };
            let (times, at_once) =
                self.frames.iter().filter(|frame| !frame.passes.is_empty()).map(figures).unzip();
            PassRow { name, is_part, times: Series(times), at_once }
        };
        let mut rows: Vec<PassRow<'_>> = Vec::new();
        for name in self.labels.iter().map(|label| family(label)) {
            if rows.iter().any(|row| !row.is_part && row.name == name) {
                continue;
            }
            rows.push(row(name, false, &|label| family(label) == name));
            for label in self.labels.iter().filter(|label| family(label) == name) {
                rows.extend(label.split_once(": ").map(|(_, part)| row(part, true, &|other| other == label)));
            }
        }
        rows.retain(|row| row.times.0.iter().any(|&time| time > 0.0));
        rows
    }

    pub fn trace(&self, source: TimeSource) -> Trace {
        let spans =
            |frame: &Frame| [("frame", frame.began..frame.ended), ("update", frame.began..frame.updated)];
        let spans: Vec<_> = self.frames.iter().flat_map(spans).collect();
        let passes: Vec<_> = self.frames.iter().flat_map(|frame| &frame.passes).cloned().collect();
        let mut trace = Trace::default();
        trace.add_run("Sand Bingo", &spans, &passes, source);
        trace
    }
}

impl Series {
    pub fn mean(&self) -> f32 {
        self.0.iter().sum::<f32>() / self.0.len().max(1) as f32
    }

    pub fn last(&self) -> f32 {
        self.0.last().copied().unwrap_or(0.0)
    }

    /// By nearest rank, so the 100th is the longest time.
    pub fn percentiles<const N: usize>(&self, percents: [usize; N]) -> [f32; N] {
        let mut sorted = self.0.clone();
        sorted.sort_unstable_by(f32::total_cmp);
        percents.map(|percent| {
            sorted.get((sorted.len() * percent).div_ceil(100).max(1) - 1).copied().unwrap_or(0.0)
        })
    }
}

#[test]
fn five_seconds_are_kept_and_frozen_frames_count_for_nothing() {
    let (mut history, mut now) = (History::default(), clock::now());
    let mut frame = |history: &mut History, milliseconds: u64, is_recorded| {
        history.begin_frame(now, is_recorded);
        let (label, seconds) = ("draw".to_owned(), milliseconds as f64 / 2000.0);
        let pass = PassTime {
            label,
            start: 0.0,
            seconds,
            recorded: now..now,
            ran_on_cpu: false,
            work: Default::default(),
        };
        now += Duration::from_millis(milliseconds);
        history.begin_frame(now, false);
        history.add_passes(vec![pass]);
    };
    (0..30).for_each(|_| frame(&mut history, 400, true));
    // These hundred take 5.05 s.
    (1..=100).rev().for_each(|milliseconds| frame(&mut history, milliseconds, true));
    frame(&mut history, 60_000, false);
    assert_eq!(
        history.frame_times().percentiles([50, 95, 99, 100]).map(f32::round),
        [50.0, 95.0, 99.0, 100.0]
    );
    let [PassRow { name, times, .. }] = &history.pass_rows()[..] else { panic!("there should be one pass") };
    assert_eq!((*name, times.0.len(), times.last()), ("draw", 100, 0.5));
}

#[test]
fn the_passes_of_a_step_stand_together_under_their_sum() {
    let (mut history, now) = (History::default(), clock::now());
    history.begin_frame(now, true);
    history.begin_frame(now + Duration::from_millis(20), false);
    let pass = |(label, milliseconds, at_once): (&str, f64, u64)| PassTime {
        label: label.to_owned(),
        start: 0.0,
        seconds: milliseconds / 1000.0,
        recorded: now..now,
        ran_on_cpu: false,
        work: timers::Work { at_once, ..Default::default() },
    };
    let passes = [("step: air", 1.0, 90), ("draw", 8.0, 0), ("step: rows", 2.0, 14), ("step: air", 4.0, 70)];
    history.add_passes(passes.map(pass).into());
    let rows = history.pass_rows();
    assert_eq!(
        rows.iter().map(|row| (row.name, row.is_part, row.times.last(), row.at_once[0])).collect::<Vec<_>>(),
        [("step", false, 7.0, 90), ("air", true, 5.0, 90), ("rows", true, 2.0, 14), ("draw", false, 8.0, 0)]
    );
}
