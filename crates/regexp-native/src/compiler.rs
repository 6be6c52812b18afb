//! Driving Cranelift.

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
    context: Context,
    builder: FunctionBuilderContext,
}

impl Compiler {
    pub fn new() -> Option<Compiler> {
        // The translation leaves the optimizer nothing to do, so it stays off, as it is by default.
        let mut flags = settings::builder();
        flags.set("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" }).ok()?;
        flags.set("unwind_info", "false").ok()?;
        let isa = cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok()?;
        Some(Compiler {
            isa,
            arena: Arena::new().ok()?,
            context: Context::new(),
            builder: FunctionBuilderContext::new(),
        })
    }

    pub fn compile(&mut self, program: &Program, is_wide: bool) -> Option<Compiled> {
        if !translate::is_supported(program, is_wide) {
            return None;
        }
        self.context.clear();
        self.context.func.signature = translate::signature(self.isa.default_call_conv());
        let mut builder = FunctionBuilder::new(&mut self.context.func, &mut self.builder);
        let needs = translate::translate(&mut builder, program, is_wide);
        builder.seal_all_blocks();
        builder.finalize(self.isa.frontend_config());
        let output = self.context.compile(&*self.isa, &mut Default::default());
        debug_assert!(output.is_ok(), "{:?} in\n{program}", output.err());
        let code = self.arena.install(output.ok()?.code_buffer()).ok()?;
        Some(Compiled::new(program, is_wide, code, needs))
    }
}
