//! The baseline code that a process's runtimes share. The first runtime to find a function warm keeps the code to
//! itself, since shared code takes whole pages. The second makes it for all that follow.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use colobus_baseline::CodeMap;
use colobus_bytecode::Function;
use colobus_exec::SharedCode;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub struct SharedBaseline {
    pub code: SharedCode,
    pub size: usize,
    pub map: CodeMap,
    /// It is filed under this address.
    pub function: Arc<Function>,
}

type Table = FxHashMap<usize, Weak<SharedBaseline>>;

fn table() -> MutexGuard<'static, Table> {
    static TABLE: Mutex<Table> = Mutex::new(Table::with_hasher(FxBuildHasher));
    TABLE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl SharedBaseline {
    pub fn find(function: &Arc<Function>) -> Option<Arc<SharedBaseline>> {
        table().get(&Arc::as_ptr(function).addr())?.upgrade()
    }

    /// Of two that are made at once, the later is found from then on.
    pub fn publish(self) -> Arc<SharedBaseline> {
        let shared = Arc::new(self);
        table().insert(Arc::as_ptr(&shared.function).addr(), Arc::downgrade(&shared));
        shared
    }
}

impl Drop for SharedBaseline {
    fn drop(&mut self) {
        let mut table = table();
        let key = Arc::as_ptr(&self.function).addr();
        if table.get(&key).is_some_and(|filed| filed.strong_count() == 0) {
            table.remove(&key);
        }
    }
}
