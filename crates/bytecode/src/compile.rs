//! The ways from source text to a [`Function`].

use std::fmt;
use std::sync::Arc;

use colobus_syntax::scope::Enclosure;
use colobus_syntax::{Arena, Context, Goal, Name, Names, StackLimit, parse};
use rustc_hash::FxHashSet;

use crate::{
    Code, DebugInfo, Function, FunctionInfo, FunctionKind, ModuleInfo, Source, Span, SyntaxError, Text, emit,
};

/// Holds the syntax tree of most functions.
const FIRST_ARENA_BYTES: usize = 16_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ScriptOptions {
    /// The script is part of the standard library. In it, `callFunction(f, self, …)`,
    /// `defineElement(object, key, value)` and `toObject(value)` are each one instruction.
    pub self_hosted: bool,
    /// `#{}` and `#[]` are literals.
    pub records_tuples: bool,
    /// A module returns an array of its completion value, which the language gives only for a script.
    pub module_value: bool,
    /// The script is a CommonJS module, and its value is a function with that as its body.
    pub commonjs: bool,
    /// The code gets a [`crate::DebugInfo`].
    pub debuggable: bool,
}

/// The script or module that code belongs to, through any number of `eval`s.
#[derive(Clone)]
pub(crate) struct Origin {
    pub is_self_hosted: bool,
    has_compounds: bool,
    pub has_module_value: bool,
    pub is_debuggable: bool,
    /// The globals that the script declares, and that are therefore sure to exist.
    pub globals: Arc<FxHashSet<Name>>,
}

/// What an inner function or a direct `eval` knows of the code around it.
pub(crate) struct Surroundings {
    pub origin: Origin,
    pub names: Arc<Names>,
    pub enclosure: Enclosure,
    /// The nearest constructor's class gives its instances fields or private methods.
    pub has_fields: bool,
}

/// A call that may be a direct `eval`.
pub struct EvalSite {
    pub(crate) context: Context,
    pub(crate) around: Surroundings,
}

impl fmt::Debug for EvalSite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.context.fmt(f)
    }
}

pub(crate) struct Compiled {
    pub code: Code,
    is_strict: bool,
    module: Option<ModuleInfo>,
}

pub(crate) fn compile(
    source: &Arc<Source>,
    goal: Goal,
    name: &Text,
    around: Option<&Surroundings>,
    mut origin: Origin,
    stack: StackLimit<'_>,
) -> Result<Compiled, SyntaxError> {
    let arena = Arena::with_capacity(FIRST_ARENA_BYTES);
    let global = Enclosure::default();
    let enclosure = around.map_or(&global, |around| &around.enclosure);
    let unit = parse(&arena, source, goal, enclosure, origin.has_compounds, origin.is_debuggable, stack);
    let unit = unit.map_err(|error| *error)?;
    if matches!(goal, Goal::Script) {
        let globals = unit.scopes.variables.iter().filter(|variable| variable.is_external);
        origin.globals = Arc::new(globals.map(|variable| variable.name).collect());
    }
    let has_fields = around.is_some_and(|around| around.has_fields);
    // These only make a function, and a debugger has no place to show for that.
    let is_wrapper = matches!(goal, Goal::CommonJs | Goal::DynamicFunction { .. });
    let debug =
        (origin.is_debuggable && !is_wrapper).then(|| Box::new(DebugInfo::new(&unit, origin.clone())));
    let emitted = emit::emit(&unit, source, name, origin, has_fields, debug, stack.holding(unit.bytes))?;
    let is_strict = unit.code.context.is_strict();
    let module = matches!(goal, Goal::Module).then(move || ModuleInfo::new(unit));
    drop(arena);
    Ok(Compiled { code: emitted.finish(stack)?, is_strict, module })
}

fn top_level(
    source: Arc<Source>,
    goal: Goal,
    around: Option<&Surroundings>,
    options: ScriptOptions,
    stack: StackLimit<'_>,
) -> Result<(Arc<Function>, Option<ModuleInfo>), SyntaxError> {
    let ScriptOptions { self_hosted: is_self_hosted, records_tuples: has_compounds, module_value, .. } =
        options;
    let origin = around.map_or_else(
        || Origin {
            is_self_hosted,
            has_compounds,
            has_module_value: module_value,
            is_debuggable: options.debuggable,
            globals: Arc::default(),
        },
        |around| around.origin.clone(),
    );
    let name = Text::default();
    let stack = stack.holding(source.bytes().len());
    let Compiled { code, is_strict, module } = compile(&source, goal, &name, around, origin, stack)?;
    let info = FunctionInfo {
        name,
        length: 0,
        parameter_count: 0,
        kind: if module.is_some() { FunctionKind::Module } else { FunctionKind::Script },
        is_strict,
        is_async: module.as_ref().is_some_and(|module| module.has_top_level_await),
        is_generator: false,
        is_self_hosted,
        span: Span::new(0, source.bytes().len() as u32),
        assigned_to: Span::default(),
    };
    Ok((Arc::new(Function { info, source, code: Box::new(code).into(), lazy: None }), module))
}

type Outcome<T = Arc<Function>> = Result<T, SyntaxError>;

pub fn compile_script(source: Arc<Source>, options: ScriptOptions, stack: StackLimit<'_>) -> Outcome {
    let goal = if options.commonjs { Goal::CommonJs } else { Goal::Script };
    Ok(top_level(source, goal, None, options, stack)?.0)
}

/// The argument of a direct `eval` at `site`, or else of an indirect one.
pub fn compile_eval(
    source: Arc<Source>,
    site: Option<&EvalSite>,
    options: ScriptOptions,
    stack: StackLimit<'_>,
) -> Outcome {
    let goal = site.map_or(Goal::IndirectEval, |site| Goal::DirectEval {
        context: site.context,
        names: &site.around.names,
    });
    Ok(top_level(source, goal, site.map(|site| &site.around), options, stack)?.0)
}

/// A script whose value is the one function in the source, which has its opening brace at `body_start`.
pub fn compile_dynamic_function(
    source: Arc<Source>,
    body_start: u32,
    options: ScriptOptions,
    stack: StackLimit<'_>,
) -> Outcome {
    Ok(top_level(source, Goal::DynamicFunction { body_start }, None, options, stack)?.0)
}

/// The function makes the module's scope record and hoisted functions, and suspends with an array of
/// its coroutine and that record. Resuming it evaluates the module.
pub fn compile_module(
    source: Arc<Source>,
    options: ScriptOptions,
    stack: StackLimit<'_>,
) -> Outcome<(Arc<Function>, ModuleInfo)> {
    let (function, module) = top_level(source, Goal::Module, None, options, stack)?;
    Ok((function, module.expect("the goal was a module")))
}

colobus_persist::persist!(struct Origin { is_self_hosted, has_compounds, has_module_value, globals; is_debuggable });
colobus_persist::persist!(struct Surroundings { origin, names, enclosure, has_fields });
colobus_persist::persist!(struct EvalSite { context, around });
