//! The scripts that have run, and places in them.
//!
//! Functions are held weakly, so that being debuggable keeps no code alive. Each that has run is known with those that it
//! can make, and all that could still run are among these or inside them.

use std::collections::{BTreeMap, VecDeque};
use std::path::Path;
use std::sync::{Arc, Weak};

use colobus_bytecode::{Code, Constant, Function, FunctionKind, Source};
use colobus_vm::{CallSite, Cx, SourceMaps};
use rustc_hash::FxHashMap;
use serde_json::{Value as Json, json};

use crate::agent::{Agent, CONTEXT};
use crate::pattern::Pattern;
use crate::protocol::{Outcome, Parameters, refused};

/// The latest sources are kept for a client to read, even if nothing of them can run again.
const KEPT_SOURCES: usize = 256;
const KEPT_BYTES: usize = 8 << 20;
const MAX_TRACED_FRAMES: usize = 32;

pub type ScriptId = u64;

pub struct Script {
    source: Weak<Source>,
    /// Set once any of it runs.
    maps: Option<Arc<SourceMaps>>,
    is_module: bool,
    /// By address.
    functions: FxHashMap<usize, Weak<Function>>,
    is_announced: bool,
    is_ignored: Option<bool>,
}

#[derive(Default)]
pub struct Scripts {
    all: BTreeMap<ScriptId, Script>,
    /// By the address of the source.
    ids: FxHashMap<usize, ScriptId>,
    last_id: ScriptId,
    kept: VecDeque<Arc<Source>>,
    kept_bytes: usize,
    ignored: Vec<Pattern>,
}

pub fn inner_functions(code: &Code) -> impl Iterator<Item = &Arc<Function>> {
    code.constants.iter().filter_map(|constant| match constant {
        Constant::Function(function) => Some(function),
        _ => None,
    })
}

impl Scripts {
    /// Gives the function's script if that has code now which it did not have.
    pub fn add(&mut self, cx: &Cx, function: &Arc<Function>) -> Option<ScriptId> {
        let id = self.id_of(&function.source);
        let script = self.all.get_mut(&id)?;
        script.maps.get_or_insert_with(|| cx.source_maps());
        script.is_module |= function.info.kind == FunctionKind::Module;
        let mut add =
            |it: &Arc<Function>| script.functions.insert(Arc::as_ptr(it).addr(), Arc::downgrade(it));
        for inner in function.compiled().into_iter().flat_map(inner_functions) {
            add(inner);
        }
        add(function).is_none().then_some(id)
    }

    pub fn id_of(&mut self, source: &Arc<Source>) -> ScriptId {
        let address = Arc::as_ptr(source).addr();
        if let Some(&id) = self.ids.get(&address) {
            return id;
        }
        if self.ids.len() == self.ids.capacity() {
            self.all.retain(|_, script| script.source.strong_count() > 0);
            self.ids.retain(|_, id| self.all.contains_key(id));
            self.ids.reserve(self.ids.len() + 1);
        }
        self.keep(source);
        self.last_id += 1;
        let script = Script {
            source: Arc::downgrade(source),
            maps: None,
            is_module: false,
            functions: FxHashMap::default(),
            is_announced: false,
            is_ignored: None,
        };
        self.all.insert(self.last_id, script);
        self.ids.insert(address, self.last_id);
        self.last_id
    }

    fn keep(&mut self, source: &Arc<Source>) {
        if is_generated(source) {
            return;
        }
        self.kept.push_back(source.clone());
        self.kept_bytes += source.bytes().len();
        while self.kept.len() > KEPT_SOURCES || self.kept_bytes > KEPT_BYTES {
            self.kept_bytes -= self.kept.pop_front().map_or(0, |oldest| oldest.bytes().len());
        }
    }

    pub fn ids(&self) -> Vec<ScriptId> {
        self.all.keys().copied().collect()
    }

    pub fn source(&self, id: ScriptId) -> Option<Arc<Source>> {
        self.all.get(&id)?.source.upgrade()
    }

    pub fn functions(&self, id: ScriptId) -> Vec<Arc<Function>> {
        self.all
            .get(&id)
            .iter()
            .flat_map(|script| script.functions.values())
            .filter_map(Weak::upgrade)
            .collect()
    }

    /// The script that a request names.
    pub fn named(&self, parameters: Parameters<'_>) -> Outcome<(ScriptId, Arc<Source>)> {
        let name = parameters.text("scriptId")?;
        let found = name.parse().ok().and_then(|id| Some((id, self.source(id)?)));
        found.ok_or_else(|| refused(format!("No script for id: {name}")))
    }

    pub fn ignore(&mut self, patterns: Vec<Pattern>) {
        self.ignored = patterns;
        for script in self.all.values_mut() {
            script.is_ignored = None;
        }
    }

    pub fn is_ignored(&mut self, source: &Arc<Source>) -> bool {
        if self.ignored.is_empty() {
            return false;
        }
        let id = self.id_of(source);
        let is_matched = || self.ignored.iter().any(|pattern| pattern.is_found_in(&url_of(source)));
        self.all.get_mut(&id).is_some_and(|script| *script.is_ignored.get_or_insert_with(is_matched))
    }

    pub fn forget_client(&mut self) {
        self.ignore(Vec::new());
        for script in self.all.values_mut() {
            script.is_announced = false;
        }
    }
}

/// Whether it has a name such as `<eval>`, or none.
fn is_generated(source: &Source) -> bool {
    source.source_url().is_none() && (source.name().is_empty() || source.name().starts_with('<'))
}

/// A file's is a `file:` URL, by which an editor knows it.
pub fn url_of(source: &Source) -> String {
    if let Some(given) = source.source_url() {
        return given.into();
    } else if is_generated(source) {
        return String::new();
    }
    let path = Path::new(source.name());
    let file = std::path::absolute(path).ok().filter(|_| path.is_absolute() || path.is_file());
    file.and_then(|file| url::Url::from_file_path(file).ok()).map_or(source.name().into(), String::from)
}

pub fn hash_of(source: &Source) -> String {
    format!("{:08x}{:x}", crc32fast::hash(source.bytes()), source.bytes().len())
}

/// The protocol counts both from zero.
pub fn line_column(source: &Source, offset: u32) -> (u32, u32) {
    let (line, column) = source.line_column(offset);
    (line - 1, column - 1)
}

/// The first offset that is not before the `lineNumber` and the `columnNumber` of a request.
pub fn offset_of(source: &Source, place: (u32, u32)) -> u32 {
    let mut low = 0;
    let mut high = source.bytes().len() as u32 + 1;
    while low < high {
        let middle = low + (high - low) / 2;
        if line_column(source, middle) < place {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    low
}

pub fn place_in(parameters: Parameters<'_>) -> Outcome<(u32, u32)> {
    Ok((parameters.count("lineNumber")?, parameters.count("columnNumber").unwrap_or(0)))
}

impl Agent {
    /// Tells the client of a script, unless it knows.
    pub(crate) fn announce(&self, id: ScriptId) {
        let mut scripts = self.scripts.borrow_mut();
        let Some(script) = scripts.all.get_mut(&id).filter(|_| self.client.borrow().has_debugger) else {
            return;
        };
        let Some(source) = script.source.upgrade().filter(|_| !script.is_announced) else { return };
        script.is_announced = true;
        let (end_line, end_column) = line_column(&source, source.bytes().len() as u32);
        let event = json!({
            "scriptId": id.to_string(),
            "url": url_of(&source),
            "startLine": 0,
            "startColumn": 0,
            "endLine": end_line,
            "endColumn": end_column,
            "executionContextId": CONTEXT,
            "executionContextAuxData": { "isDefault": true },
            "hash": hash_of(&source),
            "sourceMapURL": crate::source_map::url_for_client(&source, script.maps.as_deref()),
            "hasSourceURL": source.source_url().is_some(),
            "isModule": script.is_module,
            "length": source.bytes().len(),
            "scriptLanguage": "JavaScript",
        });
        self.notify("Debugger.scriptParsed", event);
    }

    /// What a pause before a script says of it.
    pub(crate) fn identify(&self, source: &Arc<Source>) -> Json {
        let mut scripts = self.scripts.borrow_mut();
        let id = scripts.id_of(source);
        let map = crate::source_map::url_for_client(source, scripts.all[&id].maps.as_deref());
        json!({ "scriptId": id.to_string(), "url": url_of(source), "sourceMapURL": map })
    }

    /// A `Debugger.Location`.
    pub(crate) fn location(&self, source: &Arc<Source>, offset: u32) -> Json {
        let id = self.scripts.borrow_mut().id_of(source);
        self.announce(id);
        let (line, column) = line_column(source, offset);
        json!({ "scriptId": id.to_string(), "lineNumber": line, "columnNumber": column })
    }

    /// A `Runtime.CallFrame`.
    pub(crate) fn traced_frame(&self, name: &str, source: &Arc<Source>, offset: u32) -> Json {
        let mut frame = self.location(source, offset);
        frame["functionName"] = name.into();
        frame["url"] = url_of(source).into();
        frame
    }

    fn traced_frames(&self, sites: impl Iterator<Item = CallSite>) -> Vec<Json> {
        let frames = sites.filter_map(|site| {
            site.location.map(|place| self.traced_frame(&site.function_name, &place.source, place.offset))
        });
        frames.take(MAX_TRACED_FRAMES).collect()
    }

    /// A `Runtime.StackTrace` of the functions among these that are not running but wait, if there are any.
    pub(crate) fn async_stack_trace(&self, sites: impl Iterator<Item = CallSite>) -> Option<Json> {
        if !self.client.borrow().has_async_stacks {
            return None;
        }
        let frames = self.traced_frames(sites.filter(|site| site.is_async));
        (!frames.is_empty()).then(|| json!({ "description": "await", "callFrames": frames }))
    }

    /// A `Runtime.StackTrace`.
    pub(crate) fn stack_trace(&self, sites: impl Iterator<Item = CallSite>) -> Json {
        let (waiting, running): (Vec<_>, Vec<_>) =
            sites.take(MAX_TRACED_FRAMES).partition(|site| site.is_async);
        let mut trace = json!({ "callFrames": self.traced_frames(running.into_iter()) });
        if let Some(parent) = self.async_stack_trace(waiting.into_iter()) {
            trace["parent"] = parent;
        }
        trace
    }
}
