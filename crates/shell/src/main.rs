//! The `colobus` command.

mod arguments;
mod globals;
mod hooks;
mod modules;
mod program;
mod repl;
mod report;
mod test_worker;

use std::io::IsTerminal;
use std::process::ExitCode;

use clap::Parser;
use colobus::Result;

use arguments::Arguments;
use program::Program;

const BAD_USAGE: u8 = 2;

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    if arguments.engine.test_worker {
        return report::finish(&arguments, test_worker::serve(&arguments).map_err(Into::into));
    }
    match Program::read(&arguments, !arguments.has_program() && std::io::stdin().is_terminal()) {
        Ok(program) => report::finish(&arguments, run(&arguments, &program)),
        Err(message) => {
            eprintln!("colobus: {message}");
            BAD_USAGE.into()
        }
    }
}

fn run(arguments: &Arguments, program: &Program) -> Result<()> {
    let runtime = arguments.builder().build()?;
    runtime.on_unhandled_rejection(Err);
    runtime.set_module_loader(modules::Files::default());
    globals::install(&runtime, &program.arguments)?;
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
    if arguments.engine.stats {
        hooks::jit::print_stats(&runtime)?;
    }
    result
}
