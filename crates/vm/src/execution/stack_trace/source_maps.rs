//! The source maps of a runtime's scripts. Each is read and decoded when a position in its script is first shown, which
//! for a host's error may be on another thread, or after the runtime has gone.
//!
//! Runtimes share sources but not loaders, so a map is kept here and not with its source.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use colobus_bytecode::{Place, Source, SourceMap, resolve_url, text_of_data_url};
use rustc_hash::FxHashMap;

use super::SourceLocation;
use crate::{Cx, Extension, Trace, Tracer};

/// Decoding cannot be interrupted.
const MAX_FILE_BYTES: usize = 64 << 20;
/// Decoding may take this many times a map's size.
const HEAP_PER_FILE_BYTE: usize = 8;

/// Gives the text of the file with a name, unless it has more than so many bytes.
pub type SourceReader = Arc<dyn Fn(&str, usize) -> Option<String> + Send + Sync>;

/// By the address of the source, which the weak reference keeps from being used again.
type Decoded = FxHashMap<usize, (Weak<Source>, Option<Arc<SourceMap>>)>;

pub struct SourceMaps {
    /// Its panics are caught, so a host's error stays as safe to unwind past as any data.
    reader: AssertUnwindSafe<Option<SourceReader>>,
    max_file_bytes: usize,
    decoded: Mutex<Decoded>,
}

impl SourceMaps {
    /// Where a location's code was written: by its map, if that is good and covers it. Only `with_text` is the original
    /// file asked for, if the map lacks it.
    pub fn place(&self, location: &SourceLocation, with_text: bool) -> Place {
        let SourceLocation { source, offset } = location;
        let read = (with_text && source.maker().is_none()).then_some(|name: &str| self.read(name));
        let mapped = self.map_of(source).and_then(|map| map.find(source.line_column(*offset), read));
        mapped.unwrap_or_else(|| location.place())
    }

    fn decoded(&self) -> MutexGuard<'_, Decoded> {
        self.decoded.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn map_of(&self, source: &Arc<Source>) -> Option<Arc<SourceMap>> {
        // A translation knows its own places.
        if source.written().is_some() {
            return None;
        }
        let url = source.source_map_url()?;
        let key = Arc::as_ptr(source).addr();
        if let Some((_, known)) = self.decoded().get(&key) {
            return known.clone();
        }
        let map = self.decode(source, &url).map(Arc::new);
        self.decoded().insert(key, (Arc::downgrade(source), map.clone()));
        map
    }

    fn decode(&self, source: &Source, url: &str) -> Option<SourceMap> {
        if url.starts_with("data:") {
            let json = text_of_data_url(Some(url).filter(|url| url.len() <= self.max_file_bytes)?)?;
            return SourceMap::parse(&json, source.referrer());
        }
        // Code that was made from a string has no file for a map to be beside.
        if source.maker().is_some() {
            return None;
        }
        let name = resolve_url(url, source.name());
        SourceMap::parse(&self.read(&name)?, &name)
    }

    /// The text of a map or of an original file. A panic must not unwind through JavaScript's frames, or cost the error that is being shown.
    pub fn read(&self, name: &str) -> Option<String> {
        let reader = self.reader.as_ref()?;
        let text = catch_unwind(AssertUnwindSafe(|| reader(name, self.max_file_bytes))).ok()??;
        (text.len() <= self.max_file_bytes).then_some(text)
    }
}

#[derive(Default)]
struct Current(RefCell<Option<Arc<SourceMaps>>>);

impl Trace for Current {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        let Some(maps) = &*self.0.borrow() else { return };
        let mut decoded = maps.decoded();
        decoded.retain(|_, (source, _)| source.strong_count() > 0);
        tracer.count_external(decoded.values().filter_map(|(_, map)| Some(map.as_ref()?.bytes())).sum());
    }
}

impl Extension for Current {}

impl Cx {
    pub fn source_maps(&self) -> Arc<SourceMaps> {
        let current = &self.extensions.get::<Current>().0;
        current.borrow_mut().get_or_insert_with(|| self.new_source_maps(None)).clone()
    }

    /// Says where the maps that are not inline come from.
    pub fn set_source_reader(&self, reader: Option<SourceReader>) {
        self.extensions.get::<Current>().0.replace(Some(self.new_source_maps(reader)));
    }

    fn new_source_maps(&self, reader: Option<SourceReader>) -> Arc<SourceMaps> {
        let max_file_bytes = (self.heap.limit() / HEAP_PER_FILE_BYTE).min(MAX_FILE_BYTES);
        Arc::new(SourceMaps { reader: AssertUnwindSafe(reader), max_file_bytes, decoded: Mutex::default() })
    }
}
