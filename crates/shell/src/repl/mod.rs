//! The interactive prompt.

mod complete;
mod input;

use colobus::{Error, Result, Runtime, Value};
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{CompletionType, Config, Editor};

use crate::arguments::Arguments;
use crate::{globals, report};
use input::Input;

const HISTORY_FILE: &str = ".colobus_history";

struct Assistant(colobus::Realm);

impl rustyline::Helper for Assistant {}

impl rustyline::highlight::Highlighter for Assistant {}

impl rustyline::hint::Hinter for Assistant {
    type Hint = String;
}

impl Validator for Assistant {
    fn validate(&self, context: &mut ValidationContext<'_>) -> rustyline::Result<ValidationResult> {
        Ok(if input::is_unfinished(context.input()) {
            ValidationResult::Incomplete
        } else {
            ValidationResult::Valid(None)
        })
    }
}

pub fn run(arguments: &Arguments, runtime: &Runtime) -> Result<()> {
    let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
    let mut editor = Editor::<Assistant, FileHistory>::with_config(config).map_err(Error::new)?;
    editor.set_helper(Some(Assistant((**runtime).clone())));
    // The prompt works without a history.
    let history = std::env::home_dir().map(|home| home.join(HISTORY_FILE));
    if let Some(path) = &history {
        _ = editor.load_history(path);
    }
    let interrupt = runtime.interrupt_handle();
    ctrlc::set_handler(move || interrupt.interrupt()).map_err(Error::new)?;

    globals::write_line(concat!("Colobus ", env!("CARGO_PKG_VERSION"), ". Ctrl-D exits."))?;
    for number in 1.. {
        colobus::unstable::rest(runtime)?;
        match editor.readline("> ") {
            Ok(line) if line.trim() == ".exit" => break,
            Ok(line) if line.trim().is_empty() => {}
            Ok(line) => {
                if let Some(path) = &history {
                    _ = editor.append_history(path);
                }
                let _deadline = arguments.deadline(runtime);
                respond(runtime, &format!("<input {number}>"), &line)
                    .unwrap_or_else(|error| report::print(arguments, &error));
            }
            Err(ReadlineError::Interrupted) => {}
            Err(ReadlineError::Eof) => break,
            Err(error) => return Err(Error::new(error)),
        }
    }
    Ok(())
}

/// Prints the value of an input, and then waits for the timers that it set.
fn respond(runtime: &Runtime, name: &str, line: &str) -> Result<()> {
    let value: Value = match Input::read(line) {
        Input::Script(code) => runtime.compile(name, &code)?.run()?,
        Input::Module(code) => colobus::unstable::evaluate_module(runtime, name, &code)?,
    };
    runtime.set("_", &value)?;
    globals::write_line(&value.inspect()?)?;
    runtime.run_until_idle()
}
