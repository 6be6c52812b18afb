//! The baseline code and the stubs of what was warm in an image. They are made and installed all at once, by the first
//! runtime that is restored from it, and serve every later one.

use std::sync::Arc;

use colobus_baseline::CodeMap;
use colobus_bytecode::Function;
use colobus_cacheir::Program;
use colobus_exec::SharedCode;
use rustc_hash::FxHashMap;

/// As an arena would align each piece.
const ALIGNMENT: usize = 32;

pub struct WarmFunction {
    pub offset: usize,
    pub size: usize,
    pub map: CodeMap,
    /// The code holds the addresses of its instructions.
    _function: Arc<Function>,
}

pub struct WarmCode {
    /// `None` if there was no memory for it.
    code: Option<SharedCode>,
    /// By the function's address.
    functions: FxHashMap<usize, Arc<WarmFunction>>,
    stubs: FxHashMap<Arc<Program>, usize>,
}

impl WarmCode {
    pub fn compile(functions: &[Arc<Function>], programs: &[Arc<Program>]) -> WarmCode {
        let mut warm = WarmCode { code: None, functions: FxHashMap::default(), stubs: FxHashMap::default() };
        let mut bytes = Vec::new();
        let mut append = |code: &[u8]| {
            let offset = bytes.len().next_multiple_of(ALIGNMENT);
            bytes.resize(offset, 0);
            bytes.extend_from_slice(code);
            offset
        };
        for program in programs {
            warm.stubs.insert(program.clone(), append(&colobus_baseline::compile_stub(program).bytes));
        }
        for function in functions {
            warm.functions.entry(Arc::as_ptr(function).addr()).or_insert_with(|| {
                let code = function.compiled().expect("the function has run");
                let (assembly, map) = colobus_baseline::compile(code, crate::baseline::settings(false));
                let size = assembly.bytes.len();
                Arc::new(WarmFunction {
                    offset: append(&assembly.bytes),
                    size,
                    map,
                    _function: function.clone(),
                })
            });
        }
        warm.code = SharedCode::install(&bytes).ok();
        warm
    }

    /// Its address, which this thread is then ready to run, and the rest.
    pub fn function(&self, function: &Arc<Function>) -> Option<(usize, Arc<WarmFunction>)> {
        let warm = self.functions.get(&Arc::as_ptr(function).addr())?;
        Some((self.code.as_ref()?.accept() + warm.offset, warm.clone()))
    }

    pub fn stub(&self, program: &Program) -> Option<usize> {
        Some(self.stubs.get(program)? + self.code.as_ref()?.accept())
    }
}
