//! The bytecode that a process's runtimes share. It holds no heap pointers, and a function that one of them compiles
//! lazily is compiled for all. Nothing here keeps it alive.

use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use colobus_bytecode::{Function, ModuleInfo, ScriptOptions, Source, SyntaxError};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::tuning;

/// Top-level code, and what is known of it if it is a module.
pub(crate) type TopLevel = (Arc<Function>, Option<Arc<ModuleInfo>>);

/// By a hash of the source, whether it is a module, and its options. Of two that collide, the later is shared.
type Table = FxHashMap<(u64, bool, ScriptOptions), (Weak<Function>, Option<Weak<ModuleInfo>>)>;

fn table() -> MutexGuard<'static, Table> {
    static TABLE: Mutex<Table> = Mutex::new(Table::with_hasher(FxBuildHasher));
    TABLE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What some runtime has compiled from the same text under the same name, or else what `compile` gives.
pub(crate) fn find_or_compile(
    source: &Source,
    is_module: bool,
    options: ScriptOptions,
    compile: impl FnOnce() -> Result<TopLevel, SyntaxError>,
) -> Result<TopLevel, SyntaxError> {
    // Breakpoints are in the code.
    if source.bytes().len() < tuning::MIN_SHARED_SOURCE_BYTES || options.debuggable {
        return compile();
    }
    let key = (FxBuildHasher.hash_one(source.identity()), is_module, options);
    let known = table().get(&key).cloned();
    if let Some((function, info)) = known
        && let Some(function) = function.upgrade()
        && let info = info.as_ref().and_then(Weak::upgrade)
        && info.is_some() == is_module
        && function.source.identity() == source.identity()
    {
        return Ok((function, info));
    }
    let (function, info) = compile()?;
    let mut table = table();
    if table.len() == table.capacity() {
        table.retain(|_, (function, _)| function.strong_count() > 0);
        let live = table.len();
        table.reserve(live + 1);
    }
    table.insert(key, (Arc::downgrade(&function), info.as_ref().map(Arc::downgrade)));
    Ok((function, info))
}
