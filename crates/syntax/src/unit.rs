//! The way into the parser.

use std::sync::Arc;

use crate::ast::{Code, FunctionId};
use crate::module::ModuleSyntax;
use crate::parser::{Parser, Rereader, Result, Session, fail};
use crate::scope::{Enclosure, Scopes};
use crate::{
    Arena, CodeKind, Context, FunctionSummary, Names, Source, Span, StackLimit, SyntaxError, summary,
};

/// Offsets are 32 bits wide, and a jump in the bytecode for a source must fit in 31.
const MOST_SOURCE_BYTES: usize = 1 << 30;

/// What to read a source as.
#[derive(Clone, Copy)]
pub enum Goal<'g> {
    Script,
    Module,
    /// The body of a function of `exports`, `require`, `module`, `__filename` and `__dirname`, which is the script's value.
    CommonJs,
    IndirectEval,
    /// `context` and `names` are those of the call.
    DirectEval {
        context: Context,
        names: &'g Arc<Names>,
    },
    /// What the `Function` constructor assembles: one function expression, with its brace at `body_start`.
    DynamicFunction {
        body_start: u32,
    },
    /// A function in a source that has been parsed before.
    Function {
        summary: &'g FunctionSummary,
        names: &'g Arc<Names>,
    },
}

/// Code that is free of early errors and ready to be compiled.
pub struct Unit<'a> {
    pub code: Code<'a>,
    pub scopes: Scopes,
    pub names: Arc<Names>,
    /// Empty for anything but a module.
    pub module: ModuleSyntax,
    children: Vec<Arc<FunctionSummary>>,
    has_compounds: bool,
    /// The memory that the unit takes, with its tree.
    pub bytes: usize,
}

impl Unit<'_> {
    pub fn function(&self, id: FunctionId) -> &Arc<FunctionSummary> {
        summary::find(&self.children, id)
    }

    /// `source` is the one that was parsed.
    pub fn rereader<'r>(&'r self, source: &'r Source) -> Rereader<'r> {
        Rereader { bytes: source.bytes(), names: &self.names, has_compounds: self.has_compounds }
    }
}

/// The memory that the nodes in an arena take.
pub(crate) fn arena_bytes(arena: &Arena) -> usize {
    arena.allocated_bytes() - arena.chunk_capacity()
}

/// Parses and analyses code that will run inside `enclosure`. If it `has_compounds`, `#{}` and `#[]` are literals.
/// If it `is_debuggable`, any variable but a constant may change.
pub fn parse<'a>(
    arena: &'a Arena,
    source: &Source,
    goal: Goal,
    enclosure: &Enclosure,
    has_compounds: bool,
    is_debuggable: bool,
    stack: StackLimit<'_>,
) -> Result<Unit<'a>> {
    if source.bytes().len() > MOST_SOURCE_BYTES {
        return Err(Box::new(SyntaxError::too_large("Source text is larger than 1 GiB", Span::default())));
    }
    let (context, names) = match goal {
        Goal::Module => (Context::STRICT | Context::MODULE | Context::ASYNC, Arc::new(Names::new())),
        Goal::DirectEval { context, names } => {
            (context & Context::INHERITED_BY_EVAL, Arc::new(Names::over(names)))
        }
        Goal::Function { summary, names } => (summary.context, Arc::clone(names)),
        _ => (Context::empty(), Arc::new(Names::new())),
    };
    let mut session = Session::new(source.bytes(), names, context, has_compounds, stack);
    let mut parser = Parser::new(&mut session, arena, context);
    let mut module = ModuleSyntax::default();
    let code = match goal {
        Goal::Script => parser.script(CodeKind::Script),
        Goal::CommonJs => parser.commonjs(),
        Goal::IndirectEval => parser.script(CodeKind::IndirectEval),
        Goal::DirectEval { .. } => parser.script(CodeKind::DirectEval),
        Goal::DynamicFunction { body_start } => parser.dynamic_function(body_start),
        Goal::Function { summary, .. } => parser.reparse(summary),
        Goal::Module => parser.module().map(|(code, syntax)| {
            module = syntax;
            code
        }),
    };
    let children = parser.children;
    let code = session.conclude(code)?;
    let parsed_bytes = session.bytes() + arena_bytes(arena);
    let names = session.lexer.names;
    if let Some(stray) = session.private_uses.iter().find(|used| !enclosure.declares(used.name)) {
        let name = names.text(stray.name);
        return fail(format!("Private field '{name}' must be declared in an enclosing class"), stray.span);
    }
    let text = Rereader { bytes: source.bytes(), names: &names, has_compounds };
    let stack = stack.holding(parsed_bytes);
    session.analyzer.set_debuggable(is_debuggable);
    let scopes = session.analyzer.analyze(&code, &module, &children, enclosure, text, stack)?;
    let bytes = parsed_bytes + scopes.bytes();
    Ok(Unit { code, scopes, names, module, children, has_compounds, bytes })
}
