//! Deciding how to run what was typed at a prompt, or at a debugger's console.

use crate::scope::{Enclosure, ScopeIndex};
use crate::{Arena, Goal, Source, StackLimit, SyntaxError, Unit};

/// The stack that parsing may use.
pub const STACK_BYTES: usize = 512 << 10;

pub enum Input {
    Script(String),
    Module(String),
}

fn parse<T>(code: &str, goal: Goal<'_>, read: impl FnOnce(Unit<'_>) -> T) -> Result<T, Box<SyntaxError>> {
    let arena = Arena::new();
    let source = Source::new("".into(), code.into());
    let limit = StackLimit::at(std::ptr::from_ref(&arena).addr().saturating_sub(STACK_BYTES));
    // Running the code refuses records and tuples, if they are not enabled.
    crate::parse(&arena, &source, goal, &Enclosure::default(), true, false, limit).map(read)
}

/// Whether more lines could make it right.
pub fn is_unfinished(code: &str) -> bool {
    let in_parentheses = format!("({code}");
    let forms = [(code, Goal::Script), (code, Goal::Module), (&in_parentheses, Goal::Script)];
    let results = forms.map(|(code, goal)| parse(code, goal, |_| ()));
    let ran_out = |error: &SyntaxError| {
        ["Unexpected end of input", "Unterminated"].iter().any(|it| error.message.starts_with(it))
    };
    let tried = &results[..if code.trim_start().starts_with('{') { 3 } else { 2 }];
    tried.iter().all(Result::is_err)
        && !is_object(code)
        && tried.iter().filter_map(|it| it.as_ref().err()).any(|it| ran_out(it))
}

/// What a script declares with `let`, `const` and `class`.
pub fn lexical_names(code: &str) -> Vec<String> {
    let names = parse(code, Goal::Script, |unit| {
        let variables =
            unit.scopes.variables.iter().filter(|it| it.is_external && it.binding.kind.is_lexical());
        variables.map(|variable| unit.names.text(variable.name).to_string()).collect()
    });
    names.unwrap_or_default()
}

/// Braces at the prompt more likely mean an object than a block.
fn is_object(code: &str) -> bool {
    code.trim_start().starts_with('{') && parse(&format!("({code}\n)"), Goal::Script, |_| ()).is_ok()
}

impl Input {
    pub fn read(code: &str) -> Input {
        if is_object(code) {
            return Input::Script(format!("({code}\n)"));
        } else if parse(code, Goal::Script, |_| ()).is_ok() {
            return Input::Script(code.into());
        }
        parse(code, Goal::Module, |unit| as_module(code, &unit))
            .map_or(Input::Script(code.into()), Input::Module)
    }
}

/// Code with `await` or `import` runs as a module, whose variables are then made global. That is done in
/// declarations, which leave its value alone.
fn as_module(code: &str, unit: &Unit<'_>) -> String {
    let mut module = code.to_owned();
    for &variable in &unit.scopes.scope(ScopeIndex(0)).variables {
        let name = unit.names.text(unit.scopes.variable(variable).name).to_string();
        if code.contains(&name) && parse(&format!("let {name}"), Goal::Module, |_| ()).is_ok() {
            module += &format!(
                "\n;var {{}} = globalThis.Object.defineProperty(globalThis, '{name}', \
                 {{ get: () => {name}, set(new{name}) {{ {name} = new{name} }}, configurable: true }})"
            );
        }
    }
    module
}
