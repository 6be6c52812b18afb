//! The process's one Wasmtime engine.

use std::num::NonZeroUsize;
use std::sync::{Arc, LazyLock};

use colobus_vm::{Cx, JsResult};
use wasmtime::{Config, Engine, WasmBacktraceDetails, WasmFeatures};

use crate::interface::errors::COMPILE_ERROR;
use crate::limits::{GUARD_BYTES, RESERVED_BYTES, TRACED_FRAMES};
use crate::linear::Creator;

pub const FEATURES: WasmFeatures = WasmFeatures::WASM3;

static ENGINE: LazyLock<Result<Engine, String>> =
    LazyLock::new(|| Engine::new(&config()).map_err(|error| format!("{error:#}")));

fn config() -> Config {
    let mut config = Config::new();
    config
        .wasm_features(WasmFeatures::all(), false)
        .wasm_features(FEATURES, true)
        .shared_memory(true)
        .with_host_memory(Arc::new(Creator))
        .memory_init_cow(false)
        .memory_reservation(RESERVED_BYTES as u64)
        .memory_guard_size(GUARD_BYTES as u64)
        .memory_may_move(false)
        .gc_heap_reservation(RESERVED_BYTES as u64)
        .gc_heap_guard_size(GUARD_BYTES as u64)
        .gc_heap_may_move(false)
        .cranelift_debug_verifier(false)
        .wasm_backtrace_details(WasmBacktraceDetails::Disable)
        .wasm_backtrace_max_frames(NonZeroUsize::new(TRACED_FRAMES));
    // Only Windows needs unwinding tables, and elsewhere they make loading and dropping code slow.
    if !cfg!(windows) {
        config.native_unwind_info(false);
    }
    config
}

/// Making it installs Wasmtime's signal handlers, which pass on every signal that no module caused.
pub fn engine(cx: &Cx) -> JsResult<&'static Engine> {
    ENGINE.as_ref().map_err(|why| COMPILE_ERROR.throw(cx, &format!("WebAssembly cannot run here: {why}")))
}
