//! The value of a module's last statement, which the language gives only for a script.

use colobus::unstable::syntax::ast::StmtKind;
use colobus::unstable::syntax::scope::Enclosure;
use colobus::unstable::syntax::{self, Arena, Goal, Source, StackLimit, SyntaxError, Unit};
use colobus::{Module, Result, Value};

/// The stack that parsing may use.
const STACK_BYTES: usize = 512 << 10;
const EXPORT: &str = "$last";

pub fn parse<T>(code: &str, goal: Goal<'_>, read: impl FnOnce(Unit<'_>) -> T) -> Result<T, Box<SyntaxError>> {
    let arena = Arena::new();
    let source = Source::new("".into(), code.into());
    let limit = StackLimit::at(std::ptr::from_ref(&arena).addr().saturating_sub(STACK_BYTES));
    // Running the code refuses records and tuples, if they are not enabled.
    syntax::parse(&arena, &source, goal, &Enclosure::default(), true, limit).map(read)
}

/// The code, changed to export the value of its last statement if that is an expression.
pub fn export_last(code: &str, unit: &Unit<'_>) -> String {
    let last = unit.code.body.iter().rfind(|statement| !matches!(statement.kind, StmtKind::Empty));
    let Some(last) = last.filter(|last| matches!(last.kind, StmtKind::Expr(_))) else {
        return code.into();
    };
    let (before, rest) = code.split_at(last.span.start as usize);
    let (statement, after) = rest.split_at((last.span.end - last.span.start) as usize);
    // The comma keeps an anonymous function from being named.
    format!(
        "{before}export let {EXPORT} = (0, {}\n);{after}",
        statement.strip_suffix(';').unwrap_or(statement)
    )
}

/// Runs a module whose code came from [`export_last`].
pub fn run(module: &Module) -> Result<Value> {
    module.run()?.get(EXPORT)
}
