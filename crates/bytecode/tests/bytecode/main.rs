//! Source text, beside the bytecode or the error that it must become.

mod errors;
mod functions;
mod limits;
mod scopes;
mod statements;

use std::fmt::Write;
use std::sync::Arc;

use colobus_bytecode::{Constant, Function, ScriptOptions, Source, StackLimit, compile_script};

fn source(text: &str) -> Arc<Source> {
    Arc::new(Source::new("test.js".into(), text.into()))
}

/// Each script, followed by the bytecode of every function in it.
fn listing(scripts: &[&str]) -> String {
    fn list_inner(outer: &Function, out: &mut String) {
        for constant in &outer.code(StackLimit::NONE).unwrap().constants {
            if let Constant::Function(function) = constant {
                write!(out, "fn {}:\n{}", function.info.name, function.code(StackLimit::NONE).unwrap())
                    .unwrap();
                list_inner(function, out);
            }
        }
    }
    let mut out = String::new();
    for script in scripts {
        writeln!(out, "\n// {script}").unwrap();
        list_inner(
            &compile_script(source(script), ScriptOptions::default(), StackLimit::NONE).unwrap(),
            &mut out,
        );
    }
    out
}
