//! The `colobus` command.

mod arguments;
mod epilogue;
mod explorer;
mod globals;
mod hooks;
mod modules;
mod program;
mod repl;
mod report;
mod test_worker;

use std::io::IsTerminal;
use std::process::ExitCode;
use std::rc::Rc;

use clap::Parser;
use colobus::{Builder, Error, Result, Runtime};

use arguments::Arguments;
use epilogue::Epilogue;
use program::Program;

const BAD_USAGE: u8 = 2;

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    if arguments.engine.test_worker {
        return report::finish(&arguments, test_worker::serve(&arguments).map_err(Into::into));
    }
    let is_interactive =
        !arguments.has_program() && arguments.snapshot_out.is_none() && std::io::stdin().is_terminal();
    match Program::read(&arguments, is_interactive).and_then(|it| Ok((it, Epilogue::new(&arguments)?))) {
        Ok((program, epilogue)) => run(&arguments, &program, &Rc::new(epilogue))
            .unwrap_or_else(|error| report::finish(&arguments, Err(error))),
        Err(message) => {
            eprintln!("colobus: {message}");
            BAD_USAGE.into()
        }
    }
}

/// What every runtime of the shell has.
fn equip(runtime: &Runtime, epilogue: Rc<Epilogue>) -> Result<()> {
    runtime.on_unhandled_rejection(Err);
    runtime.set_module_loader(modules::Files::default());
    globals::install(runtime, epilogue)
}

fn run(arguments: &Arguments, program: &Program, epilogue: &Rc<Epilogue>) -> Result<ExitCode> {
    let (builder, equip) = (arguments.builder(), |runtime: &Runtime| equip(runtime, epilogue.clone()));
    // Set-up scripts run before there is a runtime to interrupt.
    let limited = || arguments.timeout.into_iter().fold(builder.clone(), Builder::time_limit);
    let runtime = match (&arguments.snapshot_out, &program.snapshot) {
        (Some(path), _) => {
            let snapshot = limited().snapshot(equip, &program.scripts())?;
            return snapshot.save(path).map(|()| ExitCode::SUCCESS).map_err(|error| {
                Error::new(format!("cannot write {}: {}", path.display(), error.message()))
            });
        }
        (None, Some(snapshot)) => limited().restore(snapshot, equip)?,
        (None, None) => builder.build().and_then(|runtime| equip(&runtime).map(|()| runtime))?,
    };
    runtime.set("scriptArgs", &program.arguments[..])?;
    if arguments.engine.test_hooks {
        hooks::install(&runtime)?;
    }
    let deadline = arguments.deadline(&runtime);
    let result = program.run(&runtime).and_then(|value| {
        let Some(value) = value else {
            drop(deadline);
            return repl::run(arguments, &runtime);
        };
        if arguments.print.is_some() {
            globals::write_line(&value.to::<String>().or_else(|_| value.inspect())?)?;
        }
        runtime.run_until_idle()
    });
    let code = report::finish(arguments, result);
    epilogue.write(&runtime)?;
    // The process is about to end, which frees the heap sooner.
    std::mem::forget(runtime);
    Ok(code)
}
