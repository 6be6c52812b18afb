//! Breakpoints. Each goes to the first waypoint at or after its place, in every script that it means.

use std::collections::BTreeMap;
use std::sync::Arc;

use colobus_bytecode::{Function, Source, Waypoint, WaypointKind};
use colobus_vm::Cx;
use rustc_hash::FxHashSet;
use serde_json::{Value as Json, json};

use crate::agent::Agent;
use crate::pattern::Pattern;
use crate::protocol::{Outcome, Parameters, refused};
use crate::scripts::{ScriptId, hash_of, inner_functions, offset_of, place_in, url_of};

/// How many places one request is told of.
const MAX_LISTED: usize = 1000;
/// The id of the breakpoint that lasts until the next pause.
const DESTINATION: &str = "destination";
pub const INSTRUMENTATION: &str = "instrumentation:";

enum Target {
    Script(ScriptId),
    Url(String),
    Urls(Box<Pattern>),
    Hash(String),
    /// The start of each script that is yet to run, so that a client can read its map and set breakpoints in time.
    NewScripts {
        only_with_maps: bool,
    },
}

/// Where a waypoint is. At one offset, a statement comes before the call that it starts with.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Spot {
    offset: u32,
    is_within_statement: bool,
}

impl Spot {
    fn of(waypoint: &Waypoint) -> Option<Spot> {
        let is_within_statement = matches!(waypoint.kind, WaypointKind::Call | WaypointKind::Return(_));
        waypoint.can_pause().then_some(Spot { offset: waypoint.offset, is_within_statement })
    }
}

struct Site {
    script: ScriptId,
    function: Arc<Function>,
    spot: Spot,
}

impl Site {
    fn arm(&self, cx: &Cx, is_added: bool) {
        cx.arm_waypoints(&self.function, is_added, |waypoint| Spot::of(waypoint) == Some(self.spot));
    }
}

struct Breakpoint {
    target: Target,
    place: (u32, u32),
    condition: Option<String>,
    sites: Vec<Site>,
}

#[derive(Default)]
pub struct Breakpoints(BTreeMap<String, Breakpoint>);

impl Breakpoints {
    pub fn remove(&mut self, cx: &Cx, id: &str) {
        for site in self.0.remove(id).iter().flat_map(|breakpoint| &breakpoint.sites) {
            site.arm(cx, false);
        }
    }

    pub fn remove_destination(&mut self, cx: &Cx) {
        self.remove(cx, DESTINATION);
    }

    /// Drops the stops at the start of a function, which has now started.
    pub fn pass_start(&mut self, cx: &Cx, function: &Arc<Function>) {
        for breakpoint in self.0.values_mut().filter(|it| matches!(it.target, Target::NewScripts { .. })) {
            for site in breakpoint.sites.extract_if(.., |site| Arc::ptr_eq(&site.function, function)) {
                site.arm(cx, false);
            }
        }
    }

    pub fn clear(&mut self, cx: &Cx) {
        for site in std::mem::take(&mut self.0).values().flat_map(|breakpoint| &breakpoint.sites) {
            site.arm(cx, false);
        }
    }

    /// The id and the condition of each that is at a waypoint. The destination has no id.
    pub fn at(&self, function: &Arc<Function>, waypoint: &Waypoint) -> Vec<(Option<String>, Option<String>)> {
        let is_here =
            |site: &Site| Arc::ptr_eq(&site.function, function) && Some(site.spot) == Spot::of(waypoint);
        let here = self.0.iter().filter(|(_, breakpoint)| breakpoint.sites.iter().any(is_here));
        here.map(|(id, it)| ((id != DESTINATION).then(|| id.clone()), it.condition.clone())).collect()
    }
}

/// Visits the waypoints from `start` on, compiling as few functions as it can. `visit` gives the last offset that is
/// still of interest.
fn search(
    cx: &Cx,
    mut functions: Vec<Arc<Function>>,
    start: u32,
    mut end: u32,
    mut visit: impl FnMut(&Arc<Function>, &Waypoint) -> u32,
) {
    functions.sort_by_key(|function| std::cmp::Reverse(function.info.span.start));
    let mut seen = FxHashSet::default();
    while let Some(function) = functions.pop() {
        let span = function.info.span;
        if span.end < start || span.start > end || !seen.insert(Arc::as_ptr(&function)) {
            continue;
        }
        let Ok(code) = cx.bytecode_of(&function) else { continue };
        for waypoint in code.debug.iter().flat_map(|debug| debug.waypoints()) {
            if (start..=end).contains(&waypoint.offset) && waypoint.can_pause() {
                end = visit(&function, waypoint);
            }
        }
        let first = functions.len();
        functions.extend(inner_functions(code).cloned());
        functions[first..].reverse();
    }
}

impl Agent {
    /// Puts a breakpoint in a script, if that is one which it means, and gives where.
    fn resolve(&self, cx: &Cx, breakpoint: &mut Breakpoint, script: ScriptId) -> Option<Json> {
        let source = self.scripts.borrow().source(script)?;
        let is_meant = match &breakpoint.target {
            Target::Script(id) => *id == script,
            Target::Url(url) => *url == url_of(&source) || url == source.name(),
            Target::Urls(pattern) => pattern.is_found_in(&url_of(&source)),
            Target::Hash(hash) => *hash == hash_of(&source),
            Target::NewScripts { .. } => false,
        };
        if !is_meant {
            return None;
        }
        for old in breakpoint.sites.extract_if(.., |site| site.script == script) {
            old.arm(cx, false);
        }
        let mut best = Vec::<Site>::new();
        let functions = self.scripts.borrow().functions(script);
        search(cx, functions, offset_of(&source, breakpoint.place), u32::MAX, |function, waypoint| {
            let spot = Spot::of(waypoint).expect("it can pause");
            best.retain(|site| site.spot <= spot);
            if best.iter().all(|site| site.spot == spot && !Arc::ptr_eq(&site.function, function)) {
                best.push(Site { script, function: function.clone(), spot });
            }
            best[0].spot.offset
        });
        let location = self.location(&source, best.first()?.spot.offset);
        for site in best {
            site.arm(cx, true);
            breakpoint.sites.push(site);
        }
        Some(location)
    }

    /// A script is about to run, from this function.
    pub(crate) fn resolve_in_new(&self, cx: &Cx, script: ScriptId, function: &Arc<Function>) {
        for (id, breakpoint) in &mut self.breakpoints.borrow_mut().0 {
            if let Target::NewScripts { only_with_maps } = breakpoint.target {
                let debug = function.compiled().and_then(|code| code.debug.as_ref());
                let first = debug.and_then(|debug| debug.waypoints().iter().find_map(Spot::of));
                if let Some(spot) =
                    first.filter(|_| !only_with_maps || function.source.source_map_url().is_some())
                {
                    let site = Site { script, function: function.clone(), spot };
                    site.arm(cx, true);
                    breakpoint.sites.push(site);
                }
            } else if let Some(location) = self.resolve(cx, breakpoint, script) {
                self.notify(
                    "Debugger.breakpointResolved",
                    json!({ "breakpointId": id, "location": location }),
                );
            }
        }
    }

    /// Gives its locations.
    fn add_breakpoint(&self, cx: &Cx, id: &str, mut breakpoint: Breakpoint) -> Outcome<Vec<Json>> {
        if self.breakpoints.borrow().0.contains_key(id) {
            return Err(refused("Breakpoint at specified location already exists."));
        }
        let scripts = self.scripts.borrow().ids();
        let locations: Vec<_> =
            scripts.into_iter().filter_map(|it| self.resolve(cx, &mut breakpoint, it)).collect();
        if locations.is_empty() && matches!(breakpoint.target, Target::Script(_)) {
            return Err(refused("Could not resolve breakpoint"));
        }
        self.breakpoints.borrow_mut().0.insert(id.into(), breakpoint);
        Ok(locations)
    }

    pub(crate) fn set_breakpoint_by_url(&self, cx: &Cx, parameters: Parameters<'_>) -> Outcome {
        let (kind, text, target) =
            match ["url", "urlRegex", "scriptHash"].map(|it| parameters.optional_text(it)) {
                [Some(url), None, None] => ("url", url, Target::Url(url.into())),
                [None, Some(pattern), None] => {
                    ("urls", pattern, Target::Urls(Box::new(Pattern::new(cx, pattern)?)))
                }
                [None, None, Some(hash)] => ("hash", hash, Target::Hash(hash.into())),
                _ => return Err(refused("Exactly one of url, urlRegex and scriptHash must be given")),
            };
        let place = place_in(parameters)?;
        let id = format!("{kind}:{}:{}:{text}", place.0, place.1);
        let breakpoint = Breakpoint { target, place, condition: condition_in(parameters), sites: Vec::new() };
        Ok(json!({ "breakpointId": id, "locations": self.add_breakpoint(cx, &id, breakpoint)? }))
    }

    fn located(&self, parameters: Parameters<'_>) -> Outcome<(String, Breakpoint)> {
        let location = parameters.object("location")?;
        let (script, _) = self.scripts.borrow().named(location)?;
        let place = place_in(location)?;
        let condition = condition_in(parameters);
        let id = format!("script:{}:{}:{script}", place.0, place.1);
        Ok((id, Breakpoint { target: Target::Script(script), place, condition, sites: Vec::new() }))
    }

    pub(crate) fn set_breakpoint(&self, cx: &Cx, parameters: Parameters<'_>) -> Outcome {
        let (id, breakpoint) = self.located(parameters)?;
        Ok(json!({ "breakpointId": id, "actualLocation": self.add_breakpoint(cx, &id, breakpoint)?.pop() }))
    }

    pub(crate) fn set_instrumentation(&self, cx: &Cx, parameters: Parameters<'_>) -> Outcome {
        let name = parameters.text("instrumentation")?;
        let only_with_maps = match name {
            "beforeScriptExecution" => false,
            "beforeScriptWithSourceMapExecution" => true,
            _ => return Err(refused(format!("Unknown instrumentation: {name}"))),
        };
        let id = format!("{INSTRUMENTATION}{name}");
        let target = Target::NewScripts { only_with_maps };
        self.add_breakpoint(
            cx,
            &id,
            Breakpoint { target, place: (0, 0), condition: None, sites: Vec::new() },
        )?;
        Ok(json!({ "breakpointId": id }))
    }

    pub(crate) fn set_destination(&self, cx: &Cx, parameters: Parameters<'_>) -> Outcome<()> {
        self.add_breakpoint(cx, DESTINATION, self.located(parameters)?.1).map(drop)
    }

    pub(crate) fn possible_breakpoints(&self, cx: &Cx, parameters: Parameters<'_>) -> Outcome {
        let first = parameters.object("start")?;
        let (script, source): (_, Arc<Source>) = self.scripts.borrow().named(first)?;
        let start = offset_of(&source, place_in(first)?);
        let end =
            parameters.get("end").map(place_in).transpose()?.map_or(u32::MAX, |end| offset_of(&source, end));
        let functions = self.scripts.borrow().functions(script);
        let mut found = BTreeMap::<u32, &str>::new();
        search(cx, functions, start, end, |_, waypoint| {
            let kind = match waypoint.kind {
                WaypointKind::Call => "call",
                WaypointKind::Return(_) => "return",
                WaypointKind::Debugger => "debuggerStatement",
                _ => "",
            };
            found.entry(waypoint.offset).or_insert(kind);
            if found.len() <= MAX_LISTED {
                return end;
            }
            found.pop_last().map_or(end, |(last, _)| last)
        });
        let locations = found.range(..end).map(|(&offset, &kind)| {
            let mut location = self.location(&source, offset);
            if !kind.is_empty() {
                location["type"] = kind.into();
            }
            location
        });
        Ok(json!({ "locations": locations.collect::<Vec<_>>() }))
    }
}

fn condition_in(parameters: Parameters<'_>) -> Option<String> {
    parameters.optional_text("condition").filter(|text| !text.trim().is_empty()).map(String::from)
}
