//! Driving Cranelift.

use std::cell::RefCell;
use std::rc::Rc;

use colobus_exec::Arena;
use colobus_regexp::ir::Program;
use cranelift_codegen::Context;
use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};

use crate::compiled::Compiled;
use crate::translate;

pub struct Compiler {
    isa: OwnedTargetIsa,
    arena: Rc<Arena>,
}

thread_local! {
    /// Only their room is kept from one pattern to the next.
    static CONTEXTS: RefCell<(Context, FunctionBuilderContext)> = RefCell::new((Context::new(), FunctionBuilderContext::new()));
}

impl Compiler {
    pub fn new() -> Option<Compiler> {
        // The translation leaves the optimizer nothing to do, so it stays off, as it is by default.
        let mut flags = settings::builder();
        flags.set("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" }).ok()?;
        flags.set("unwind_info", "false").ok()?;
        let isa = cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok()?;
        Some(Compiler { isa, arena: Arena::new().ok()? })
    }

    pub fn compile(&self, program: &Program, is_wide: bool) -> Option<Compiled> {
        if !translate::is_supported(program, is_wide) {
            return None;
        }
        CONTEXTS.with_borrow_mut(|(context, builder)| {
            context.clear();
            context.func.signature = translate::signature(self.isa.default_call_conv());
            let mut builder = FunctionBuilder::new(&mut context.func, builder);
            let needs = translate::translate(&mut builder, program, is_wide);
            builder.seal_all_blocks();
            builder.finalize(self.isa.frontend_config());
            let output = context.compile(&*self.isa, &mut Default::default());
            debug_assert!(output.is_ok(), "{:?} in\n{program}", output.err());
            let code = self.arena.install(output.ok()?.code_buffer()).ok()?;
            Some(Compiled::new(program, is_wide, code, needs))
        })
    }
}
