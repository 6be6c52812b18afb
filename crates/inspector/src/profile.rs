//! The `Profiler` domain: a tree of the stacks that samples found.
//!
//! A thread asks for samples, and the script takes each at its next poll. A sample stands for the time since the one
//! before. Optimized code does not know at a poll what is inlined there, so that time goes to the function around it.

use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant, SystemTime};

use colobus_vm::debugger::Sampled;
use rustc_hash::FxHashMap;
use serde_json::{Value as Json, json};

use crate::agent::Agent;
use crate::protocol::{Outcome, Parameters, no_such_method, refused};

const USUAL_INTERVAL: Duration = Duration::from_millis(1);
const SHORTEST_INTERVAL: Duration = Duration::from_micros(50);
/// A deeper stack loses its outermost frames.
const MAX_DEPTH: usize = 255;
/// Later samples are dropped. At the usual interval, that takes over an hour.
const MAX_SAMPLES: usize = 1 << 22;

#[derive(Default)]
pub struct Profiler {
    interval: Option<Duration>,
    recording: Option<Recording>,
}

struct Node {
    what: Sampled,
    children: Vec<usize>,
    hits: u32,
}

struct Recording {
    interval: Duration,
    start: Instant,
    /// In microseconds, on the client's clock.
    start_stamp: u64,
    last: Instant,
    /// The root is first.
    nodes: Vec<Node>,
    /// By the parent, and the address of the function or of the name.
    by_parent: FxHashMap<(usize, usize), usize>,
    /// Each node, with the microseconds after the start at which its time began.
    samples: Vec<(usize, u64)>,
    /// Dropping it ends the thread.
    _ticker: Sender<()>,
}

impl Recording {
    fn child(&mut self, parent: usize, what: Sampled) -> usize {
        let address = match &what {
            Sampled::Script(function) => Arc::as_ptr(function).addr(),
            Sampled::Native(name) => name.as_ptr().addr(),
        };
        *self.by_parent.entry((parent, address)).or_insert_with(|| {
            let index = self.nodes.len();
            self.nodes.push(Node { what, children: Vec::new(), hits: 0 });
            self.nodes[parent].children.push(index);
            index
        })
    }
}

impl Profiler {
    /// An empty stack says that no script has run since the last sample.
    pub fn add_sample(&mut self, stack: &mut dyn Iterator<Item = Sampled>) {
        let Some(recording) = self.recording.as_mut().filter(|it| it.samples.len() < MAX_SAMPLES) else {
            return;
        };
        let mut stack: Vec<_> = stack.take(MAX_DEPTH).collect();
        if stack.is_empty() {
            if recording.last.elapsed() < 2 * recording.interval {
                return;
            }
            stack.push(Sampled::Native("(idle)"));
        }
        let mut node = 0;
        for what in stack.into_iter().rev() {
            node = recording.child(node, what);
        }
        recording.nodes[node].hits += 1;
        let began = std::mem::replace(&mut recording.last, Instant::now());
        recording.samples.push((node, (began - recording.start).as_micros() as u64));
    }
}

impl Agent {
    pub(crate) fn profiler_method(&self, name: &str, parameters: Parameters<'_>) -> Outcome {
        match name {
            "enable" => {}
            "disable" => _ = self.profiler.take(),
            "setSamplingInterval" => {
                let interval = Duration::from_micros(parameters.count("interval")?.into());
                self.profiler.borrow_mut().interval = Some(interval.max(SHORTEST_INTERVAL));
            }
            "start" => self.start_profile()?,
            "stop" => {
                let recording = self.profiler.borrow_mut().recording.take();
                let recording = recording.ok_or_else(|| refused("No recording profiles found"))?;
                return Ok(json!({ "profile": self.describe_profile(&recording) }));
            }
            _ => return Err(no_such_method(&format!("Profiler.{name}"))),
        }
        Ok(json!({}))
    }

    fn start_profile(&self) -> Outcome<()> {
        let mut profiler = self.profiler.borrow_mut();
        let interval = profiler.interval.unwrap_or(USUAL_INTERVAL);
        let interrupts = self.inspector.interrupts().clone();
        let (ticker, ended) = channel();
        let tick = move || {
            while ended.recv_timeout(interval) == Err(RecvTimeoutError::Timeout) {
                interrupts.sample_for_debugger();
            }
        };
        let thread = std::thread::Builder::new().name("colobus-profiler".into());
        thread.spawn(tick).map_err(|error| refused(error.to_string()))?;
        let start = Instant::now();
        profiler.recording = Some(Recording {
            interval,
            start,
            start_stamp: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as u64,
            last: start,
            nodes: vec![Node { what: Sampled::Native("(root)"), children: Vec::new(), hits: 0 }],
            by_parent: FxHashMap::default(),
            samples: Vec::new(),
            _ticker: ticker,
        });
        Ok(())
    }

    fn describe_profile(&self, recording: &Recording) -> Json {
        let placeless = |name: &str| json!({ "functionName": name, "scriptId": "0", "url": "", "lineNumber": -1, "columnNumber": -1 });
        let nodes = recording.nodes.iter().enumerate().map(|(index, node)| {
            let frame = match &node.what {
                Sampled::Native(name) => placeless(name),
                Sampled::Script(it) if it.info.is_self_hosted => placeless(&colobus_vm::name_in_source(it)),
                Sampled::Script(it) => {
                    self.traced_frame(&colobus_vm::name_in_source(it), &it.source, it.info.span.start)
                }
            };
            let children: Vec<_> = node.children.iter().map(|child| child + 1).collect();
            json!({ "id": index + 1, "callFrame": frame, "hitCount": node.hits, "children": children })
        });
        let times = recording.samples.iter().map(|&(_, time)| time);
        let deltas = times.clone().zip([0].into_iter().chain(times)).map(|(time, before)| time - before);
        json!({
            "nodes": nodes.collect::<Vec<_>>(),
            "startTime": recording.start_stamp,
            "endTime": recording.start_stamp + (recording.last - recording.start).as_micros() as u64,
            "samples": recording.samples.iter().map(|(node, _)| node + 1).collect::<Vec<_>>(),
            "timeDeltas": deltas.collect::<Vec<_>>(),
        })
    }
}
