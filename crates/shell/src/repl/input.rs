//! Deciding how to run what was typed.

use colobus::unstable::syntax::scope::ScopeIndex;
use colobus::unstable::syntax::{Goal, SyntaxError, Unit};

use crate::completion::{self, parse};

pub enum Input {
    Script(String),
    /// It exports the value to print.
    Module(String),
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

/// Code with `await` or `import` runs as a module, whose variables are then made global.
fn as_module(code: &str, unit: &Unit<'_>) -> String {
    let mut module = completion::export_last(code, unit);
    for &variable in &unit.scopes.scope(ScopeIndex(0)).variables {
        let name = unit.names.text(unit.scopes.variable(variable).name).to_string();
        if code.contains(&name) && parse(&format!("let {name}"), Goal::Module, |_| ()).is_ok() {
            module += &format!(
                "\n;globalThis.Object.defineProperty(globalThis, '{name}', \
                 {{ get: () => {name}, set(new{name}) {{ {name} = new{name} }}, configurable: true }})"
            );
        }
    }
    module
}
