//! Pass times as a Chrome trace, which Perfetto opens.
//!
//! wgpu-profiler can write one too, but not atomically, and without escaping a scene's name.

use serde_json::{Value, json};

use crate::gpu::timers::PassTime;

#[derive(Default)]
pub(crate) struct Trace {
    events: Vec<Value>,
    runs: u32,
}

impl Trace {
    /// Each run is a track of its own, and all start at zero.
    pub(super) fn add_run(&mut self, name: &str, times: &[PassTime]) {
        self.runs += 1;
        let track = self.runs;
        let first = times.iter().map(|time| time.start).fold(f64::INFINITY, f64::min);
        self.events.push(
            json!({ "ph": "M", "pid": 1, "tid": track, "name": "thread_name", "args": { "name": name } }),
        );
        self.events.extend(times.iter().map(|time| {
            json!({ "ph": "X", "pid": 1, "tid": track, "name": time.label, "ts": (time.start - first) * 1e6, "dur": time.seconds * 1e6 })
        }));
    }

    pub fn to_json(&self, pass_clock: &str) -> Value {
        let process = json!({ "ph": "M", "pid": 1, "name": "process_name", "args": { "name": format!("sand-bingo bench, {pass_clock} clock") } });
        json!({ "traceEvents": std::iter::once(&process).chain(&self.events).collect::<Vec<_>>() })
    }
}
