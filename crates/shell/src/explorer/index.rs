//! What the page knows without opening a part. `page/data.js` describes the same types.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use colobus::unstable;
use colobus::unstable::bytecode::Source;
use colobus::unstable::vm::journal::{self, EventKind, FunctionId, Journal, Log, Topic, function_name};
use colobus::unstable::vm::{Collection, Tier};
use serde::Serialize;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Index {
    duration: f64,
    is_complete: bool,
    files: Vec<String>,
    #[serde(skip)]
    pub sources: Vec<Arc<Source>>,
    pub functions: Vec<Function>,
    findings: Vec<Finding>,
    events: Vec<Event>,
}

#[derive(Serialize)]
pub struct Function {
    name: String,
    source: usize,
    /// A line and a column.
    start: (u32, u32),
    end: (u32, u32),
    tier: &'static str,
    time: f64,
    hosts: Vec<FunctionId>,
}

#[derive(Serialize)]
struct Finding {
    heading: String,
    text: String,
    function: FunctionId,
    line: u32,
    /// The functions that lost their optimized code by it.
    victims: Vec<FunctionId>,
}

#[derive(Serialize)]
struct Event {
    lane: &'static str,
    start: f64,
    duration: f64,
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    function: Option<FunctionId>,
}

/// To the microsecond.
fn milliseconds(duration: Duration) -> f64 {
    duration.as_micros() as f64 / 1e3
}

fn tier_name(tier: Tier) -> &'static str {
    match tier {
        Tier::Optimized => "optimized",
        Tier::Baseline => "baseline",
        _ => "interpreter",
    }
}

fn event(log: &Log, event: &journal::Event) -> Event {
    let (lane, text) = match event.kind {
        EventKind::Compiled(tier) => (tier_name(tier), format!("reached the {} tier", tier_name(tier))),
        EventKind::Collected(Collection::Minor) => ("collection", "minor collection".into()),
        EventKind::Collected(Collection::Major) => ("collection", "major collection".into()),
        EventKind::Note(index) => {
            let note = &log.notes[index];
            let finding = unstable::finding(log, &log.notes[index]);
            let what = if matches!(note.topic, Topic::Bailout(_)) { "bailed out" } else { "was invalidated" };
            (
                "bailout",
                format!("{what}: `{}` on line {} {}", finding.code, finding.location.line(), finding.cause),
            )
        }
    };
    let start = milliseconds(event.start);
    let duration = milliseconds(event.duration);
    Event { lane, start, duration, text, function: event.function }
}

impl Index {
    pub fn new(journal: &Journal) -> Index {
        let log = journal.log();
        let mut sources = Vec::new();
        let mut numbers = HashMap::new();
        let functions = log.functions.iter().map(|entry| {
            let source = &entry.function.source;
            let span = entry.function.info.span;
            Function {
                name: function_name(&entry.function),
                source: *numbers.entry(Arc::as_ptr(source)).or_insert_with(|| {
                    sources.push(source.clone());
                    sources.len() - 1
                }),
                start: source.line_column(span.start),
                end: source.line_column(span.end),
                tier: tier_name(entry.tier),
                time: milliseconds(entry.time),
                hosts: entry.hosts.clone(),
            }
        });
        let findings = unstable::ranked(&log).into_iter().map(|note| {
            let finding = unstable::finding(&log, note);
            let heading = finding.kind.to_string();
            let line = finding.location.line();
            Finding {
                heading,
                text: finding.to_string(),
                function: note.site.function,
                line,
                victims: note.victims.clone(),
            }
        });
        Index {
            duration: milliseconds(journal.age()),
            is_complete: !log.is_cut_short,
            functions: functions.collect(),
            findings: findings.collect(),
            events: log.events.iter().map(|it| event(&log, it)).collect(),
            files: sources.iter().map(|source| source.name().into()).collect(),
            sources,
        }
    }
}
