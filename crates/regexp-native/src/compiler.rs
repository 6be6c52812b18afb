//! Driving Cranelift.

use std::cell::RefCell;
use std::sync::LazyLock;

use colobus_exec::SharedCode;
use colobus_regexp::ir::Program;
use cranelift_codegen::Context;
use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};

use crate::compiled::Compiled;
use crate::translate;

thread_local! {
    /// Only their room is kept from one pattern to the next.
    static CONTEXTS: RefCell<(Context, FunctionBuilderContext)> = RefCell::new((Context::new(), FunctionBuilderContext::new()));
}

fn isa() -> Option<OwnedTargetIsa> {
    // The translation leaves the optimizer nothing to do, so it stays off, as it is by default.
    let mut flags = settings::builder();
    flags.set("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" }).ok()?;
    flags.set("unwind_info", "false").ok()?;
    cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok()
}

/// `None` if the program has what machine code does not do, or this machine cannot run generated code.
pub fn compile(program: &Program, is_wide: bool) -> Option<Box<Compiled>> {
    static ISA: LazyLock<Option<OwnedTargetIsa>> = LazyLock::new(isa);
    let isa = ISA.as_deref().filter(|_| translate::is_supported(program, is_wide))?;
    CONTEXTS.with_borrow_mut(|(context, builder)| {
        context.clear();
        context.func.signature = translate::signature(isa.default_call_conv());
        let mut builder = FunctionBuilder::new(&mut context.func, builder);
        let needs = translate::translate(&mut builder, program, is_wide);
        builder.seal_all_blocks();
        builder.finalize(isa.frontend_config());
        let output = context.compile(isa, &mut Default::default());
        debug_assert!(output.is_ok(), "{:?} in\n{program}", output.err());
        let code = SharedCode::install(output.ok()?.code_buffer()).ok()?;
        Some(Box::new(Compiled::new(program, is_wide, code, needs)))
    })
}
