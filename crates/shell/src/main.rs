//! The `colobus` command.

// They panic when the stream is full or closed.
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod arguments;
mod epilogue;
mod explorer;
mod globals;
mod hooks;
mod inspect;
mod probe;
mod program;
mod repl;
mod report;
mod test_worker;

use std::io::IsTerminal;
use std::process::ExitCode;
use std::rc::Rc;

use clap::Parser;
use colobus::{Error, Files, Result, Runtime};

use arguments::Arguments;
use epilogue::Epilogue;
use program::Program;

const BAD_USAGE: u8 = 2;

fn main() -> ExitCode {
    // A write past `ulimit -f` is then an error, and not the end of the process.
    // SAFETY: ignoring a signal installs no handler.
    #[cfg(unix)]
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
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
            report::complain(format_args!("colobus: {message}"));
            BAD_USAGE.into()
        }
    }
}

/// What every runtime of the shell has.
fn equip(runtime: &Runtime, arguments: &Arguments, epilogue: Rc<Epilogue>) -> Result<()> {
    runtime.on_unhandled_rejection(Err);
    runtime.set_module_loader(Files::unconfined().conditions(&arguments.conditions).inherit_env());
    globals::install(runtime, epilogue)
}

fn run(arguments: &Arguments, program: &Program, epilogue: &Rc<Epilogue>) -> Result<ExitCode> {
    let builder = arguments.builder();
    // The clock starts with the runtime, so that it covers a snapshot's set-up scripts too.
    let mut deadline = None;
    let mut equip = |runtime: &Runtime| {
        deadline = arguments.deadline(runtime);
        runtime.set("scriptArgs", &program.arguments[..])?;
        equip(runtime, arguments, epilogue.clone())
    };
    let runtime = match (&arguments.snapshot_out, &program.snapshot) {
        (Some(path), _) => {
            let mut bytes = Vec::new();
            program.save(&builder, equip)?.write(&mut bytes)?;
            globals::write_file(path, &bytes)
                .map_err(|error| Error::new(format!("cannot write {}: {error}", path.display())))?;
            return Ok(ExitCode::SUCCESS);
        }
        (None, Some(snapshot)) => {
            let runtime = builder.restore(snapshot, equip)?;
            runtime.set("scriptArgs", &program.arguments[..])?;
            runtime
        }
        (None, None) => builder.build().and_then(|runtime| equip(&runtime).map(|()| runtime))?,
    };
    if arguments.engine.test_hooks {
        hooks::install(&runtime)?;
    }
    if let Some(seed) = arguments.engine.debugger_stress {
        hooks::meddler::attach(&runtime, seed)?;
    }
    let title = arguments.operands.first().map_or("colobus".into(), |path| path.display().to_string());
    let server = arguments.inspection.start(&runtime, &title)?;
    let result = program.run(&runtime).and_then(|value| {
        let Some(value) = value else {
            drop(deadline);
            return repl::run(arguments, &runtime);
        };
        if arguments.print.is_some() {
            let text =
                if value.type_of()? == "string" { value.coerce_to_string()? } else { value.inspect()? };
            globals::write_line(&text)?;
        }
        runtime.run_until_idle()
    });
    let code = report::finish(arguments, result);
    epilogue.write(&runtime)?;
    arguments.inspection.finish(&runtime)?;
    drop(server);
    // The process is about to end, which frees the heap sooner.
    std::mem::forget(runtime);
    Ok(code)
}
