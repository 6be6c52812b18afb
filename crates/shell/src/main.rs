//! The `colobus` command.

mod arguments;
mod globals;
mod hooks;
mod modules;
mod program;
mod report;
mod test_worker;

use std::io::IsTerminal;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use colobus::{Result, Runtime};

use arguments::Arguments;
use program::Program;

const BAD_USAGE: u8 = 2;

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    if arguments.engine.test_worker {
        return report::finish(&arguments, test_worker::serve(&arguments).map_err(Into::into));
    }
    let has_program = arguments.eval.is_some() || arguments.print.is_some() || !arguments.operands.is_empty();
    if !has_program && std::io::stdin().is_terminal() {
        eprint!("{}", Arguments::command().render_help());
        return BAD_USAGE.into();
    }
    match Program::read(&arguments) {
        Ok(program) => report::finish(&arguments, run(&arguments, &program)),
        Err(message) => {
            eprintln!("colobus: {message}");
            BAD_USAGE.into()
        }
    }
}

fn run(arguments: &Arguments, program: &Program) -> Result<()> {
    let runtime = start(arguments, program)?;
    let result = program.run(&runtime).and_then(|value| match arguments.print {
        Some(_) => globals::write_line(&value.coerce_to_string()?),
        None => Ok(()),
    });
    if arguments.engine.stats {
        hooks::jit::print_stats(&runtime)?;
    }
    result
}

fn start(arguments: &Arguments, program: &Program) -> Result<Runtime> {
    let runtime = arguments.builder().build()?;
    runtime.on_unhandled_rejection(Err);
    runtime.set_module_loader(modules::Files::default());
    globals::install(&runtime, &program.arguments)?;
    if arguments.engine.test_hooks {
        hooks::install(&runtime)?;
    }
    // The limit is on the whole run, and not on each call into the runtime.
    if let Some(limit) = arguments.timeout {
        let handle = runtime.interrupt_handle();
        std::thread::spawn(move || {
            std::thread::sleep(limit);
            handle.interrupt();
        });
    }
    Ok(runtime)
}
