//! The names that a CommonJS module exports. An importer is linked to them before the module runs, so they are
//! found in its text: all the idioms that Node knows, and every plain key of `module.exports = { … }`.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use colobus_bytecode::Source;
use colobus_vm::{Cx, JsResult};

use super::idioms::{self, required, string_value};
use crate::ModuleFormat;
use crate::loader::{self, Verb};

/// The module's own names, and those of the modules that it exports whole.
pub(super) fn find(cx: &Cx, source: &Arc<Source>) -> JsResult<BTreeSet<String>> {
    let loader = loader::current(cx);
    let mut names = BTreeSet::new();
    let mut met = BTreeSet::from([source.name().to_string()]);
    let mut pending = vec![source.clone()];
    while let Some(source) = pending.pop() {
        let mut scanner = Scanner::default();
        idioms::scan(source.bytes(), || cx.poll(), |previous, tokens| scanner.visit(previous, tokens))?;
        names.append(&mut scanner.names);
        for specifier in scanner.reexports {
            let mut read = || {
                let name = loader.resolve(cx, Verb::Require, &specifier, source.name())?;
                let is_commonjs =
                    matches!(loader.format(cx, &name)?, ModuleFormat::CommonJs | ModuleFormat::BySyntax);
                if is_commonjs && met.insert(name.clone()) {
                    crate::typescript::translate(cx, loader.read(cx, &name)?).map(Some)
                } else {
                    Ok(None)
                }
            };
            // The module may never require it, and gets the error if it does.
            pending.extend(cx.attempt(read())?.ok().flatten());
        }
    }
    Ok(names)
}

#[derive(Default)]
struct Scanner<'s> {
    names: BTreeSet<String>,
    /// The specifiers of the modules whose exports are this one's too.
    reexports: Vec<String>,
    /// The specifier of each variable that holds a module.
    variables: HashMap<&'s str, String>,
    /// The brackets that are open.
    depth: usize,
    /// The depth inside the literal of `module.exports = { … }`, from that assignment to the literal's end.
    literal_depth: Option<usize>,
}

impl<'s> Scanner<'s> {
    fn visit(&mut self, previous: &str, tokens: &[&'s str]) {
        if matches!(previous, "{" | ",") && self.literal_depth == Some(self.depth) {
            self.visit_entry(tokens);
        }
        match tokens {
            ["(" | "[" | "{" | "${" | "#[" | "#{", ..] => self.depth += 1,
            [")" | "]" | "}", ..] => {
                self.literal_depth = self.literal_depth.filter(|&depth| depth != self.depth);
                self.depth = self.depth.saturating_sub(1);
            }
            // TypeScript's `export *`.
            ["__exportStar" | "__export", "(", rest @ ..] | ["__exportStar", ")", "(", rest @ ..] => {
                self.reexports.extend(required(rest));
            }
            _ if previous == "." => {}
            ["module", ".", "exports", "=", value @ ..] => {
                self.reexports = required(value).into_iter().collect();
                self.literal_depth = value.starts_with(&["{"]).then_some(self.depth + 1);
            }
            ["module", ".", "exports", rest @ ..] | ["exports", rest @ ..] => match rest {
                [".", name, "=" | "==" | "===", ..] => _ = self.names.insert(name.to_string()),
                ["[", name, "]", "=" | "==" | "===", ..] => self.names.extend(string_value(name)),
                _ => {}
            },
            ["Object", ".", "defineProperty", "(", "exports", ",", name, ..]
            | ["Object", ".", "defineProperty", "(", "module", ".", "exports", ",", name, ..] => {
                self.names.extend(string_value(name));
            }
            // Babel's and Rollup's `export *`, which copy all but the default export.
            ["Object", ".", "keys", "(", variable, ")", ".", "forEach", rest @ ..]
                if rest.contains(&"'default'") || rest.contains(&"\"default\"") =>
            {
                self.reexports.extend(self.variables.get(variable).cloned());
            }
            [variable, "=", "_interopRequireWildcard", "(", value @ ..] | [variable, "=", value @ ..] => {
                self.variables.extend(required(value).map(|specifier| (*variable, specifier)));
            }
            _ => {}
        }
    }

    /// At the start of an entry of the literal.
    fn visit_entry(&mut self, tokens: &[&str]) {
        let is_word = |token: &str| token.starts_with(|c: char| c.is_alphabetic() || c == '_' || c == '$');
        match tokens {
            ["...", value @ ..] => self.reexports.extend(required(value)),
            [key, ":" | "," | "}" | "(", ..]
            | ["get" | "async" | "*", key, "(", ..]
            | ["async", "*", key, "(", ..] => {
                self.names.extend(if is_word(key) { Some(key.to_string()) } else { string_value(key) });
            }
            _ => {}
        }
    }
}
