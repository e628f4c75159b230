//! Pass times as a Chrome trace, which Perfetto opens.
//!
//! wgpu-profiler can write one too, but with no CPU track, not atomically, and without escaping names.

use std::ops::Range;
use std::time::Duration;

use serde_json::{Value, json};

use super::{PassTime, TimeSource};

/// The process before those of the runs.
const VERDICTS: u32 = 0;
const CPU_TRACK: u32 = 1;
const GPU_TRACK: u32 = 2;

/// Something that the CPU did, and when.
pub(crate) type CpuSpan = (&'static str, Range<Duration>);

#[derive(Default)]
pub(crate) struct Trace {
    events: Vec<Value>,
    runs: u32,
}

impl Trace {
    /// Adds a process that starts at zero, with a CPU track and, given timestamps, a GPU track.
    pub fn add_run(&mut self, name: &str, spans: &[CpuSpan], passes: &[PassTime], source: TimeSource) {
        let starts =
            spans.iter().map(|(_, span)| span.start).chain(passes.iter().map(|pass| pass.recorded.start));
        let Some(origin) = starts.min() else { return };
        self.runs += 1;
        let seconds = |time: Duration| (time - origin).as_secs_f64();
        self.name("process_name", CPU_TRACK, name);
        self.name("thread_name", CPU_TRACK, "CPU");
        let recordings = passes.iter().map(|pass| {
            (
                if pass.ran_on_cpu { pass.label.clone() } else { format!("record {}", pass.label) },
                &pass.recorded,
            )
        });
        for (label, span) in spans.iter().map(|(label, span)| (label.to_string(), span)).chain(recordings) {
            self.slice(CPU_TRACK, &label, seconds(span.start)..seconds(span.end), json!({}));
        }
        if source == TimeSource::Cpu {
            return;
        }
        let passes = passes.iter().filter(|pass| !pass.ran_on_cpu);
        // wgpu cannot relate the two clocks. The GPU's is shifted to the earliest time at which no
        // pass runs before it was recorded.
        let shift =
            passes.clone().map(|pass| seconds(pass.recorded.end) - pass.start).fold(f64::MIN, f64::max);
        self.name("thread_name", GPU_TRACK, "GPU");
        for PassTime { label, start, seconds, work, .. } in passes {
            let args = json!({
                "dispatches": work.dispatches, "workgroups": work.workgroups,
                "workgroups_at_once": work.at_once, "invocations": work.invocations,
            });
            self.slice(GPU_TRACK, label, start + shift..start + shift + seconds, args);
        }
    }

    /// Puts these lines above all the runs.
    pub fn set_verdicts(&mut self, verdicts: &[String]) {
        let lines = (1..).zip(verdicts).flat_map(|(track, verdict)| {
            [
                json!({ "ph": "i", "s": "t", "pid": VERDICTS, "tid": track, "name": verdict, "ts": 0 }),
                json!({ "ph": "M", "pid": VERDICTS, "tid": track, "name": "thread_name", "args": { "name": verdict } }),
            ]
        });
        let title = json!({ "ph": "M", "pid": VERDICTS, "tid": 1, "name": "process_name", "args": { "name": "Verdict" } });
        self.events.splice(..0, lines.chain(verdicts.first().map(|_| title)));
    }

    fn name(&mut self, kind: &str, track: u32, name: &str) {
        self.events.push(
            json!({ "ph": "M", "pid": self.runs, "tid": track, "name": kind, "args": { "name": name } }),
        );
    }

    fn slice(&mut self, track: u32, name: &str, seconds: Range<f64>, args: Value) {
        let (start, length) = (seconds.start * 1e6, (seconds.end - seconds.start) * 1e6);
        self.events.push(json!({ "ph": "X", "pid": self.runs, "tid": track, "name": name, "ts": start, "dur": length, "args": args }));
    }

    pub fn into_json(self) -> Value {
        json!({ "traceEvents": self.events })
    }
}

#[test]
fn no_pass_runs_before_it_was_recorded() {
    let at = |seconds: u64| Duration::from_secs(70 + seconds);
    let pass = |start, recorded| PassTime {
        label: "step".into(),
        start,
        seconds: 1.0,
        recorded,
        ran_on_cpu: false,
        work: Default::default(),
    };
    let mut trace = Trace::default();
    let passes = [pass(900.0, at(1)..at(2)), pass(901.0, at(4)..at(5))];
    trace.add_run("run", &[("frame", at(0)..at(9))], &passes, TimeSource::Gpu);
    let starts = |track| -> Vec<f64> {
        trace
            .events
            .iter()
            .filter(|event| event["tid"] == track)
            .filter_map(|event| event["ts"].as_f64())
            .collect()
    };
    assert_eq!((starts(CPU_TRACK), starts(GPU_TRACK)), (vec![0.0, 1e6, 4e6], vec![4e6, 5e6]));
}
