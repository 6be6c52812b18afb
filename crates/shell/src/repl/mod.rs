//! The interactive prompt.

mod complete;
mod editor;
pub mod screen;

use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::task::{Context, Poll, Wake, Waker};

use colobus::unstable::syntax::prompt::Input;
use colobus::unstable::{self, vm};
use colobus::{Error, ErrorKind, Result, Runtime, Value};

use crate::arguments::Arguments;
use crate::{globals, report};
use complete::Completions;

const HELP: &str = "\
.help   Shows this
.exit   Exits, as Ctrl-D does
_       The last value
Tab     Completes a name
Ctrl-C  Drops what was typed. With nothing typed, it stops the running script and all timers
An unfinished input continues on the next line. `await` and `import` work at the top level.";

enum Event {
    /// The editor then waits to be asked for another.
    Line(String),
    /// The text before the cursor, and where to answer.
    Tab(String, Sender<Completions>),
    End(std::thread::Result<rustyline::Result<()>>),
    /// The runtime has something to do.
    Wake,
}

struct Alarm(Sender<Event>);

impl Wake for Alarm {
    fn wake(self: Arc<Self>) {
        _ = self.0.send(Event::Wake);
    }
}

pub fn run(arguments: &Arguments, runtime: &Runtime) -> Result<()> {
    let (sender, events) = channel();
    let waker = Waker::from(Arc::new(Alarm(sender.clone())));
    #[cfg(unix)]
    screen::restore_at_exit();
    let request = editor::start(sender, runtime.interrupt_handle()).map_err(Error::new)?;
    #[cfg(unix)]
    screen::leave_resizes_to_editor();
    let interrupt = runtime.interrupt_handle();
    ctrlc::set_handler(move || interrupt.interrupt()).map_err(Error::new)?;

    globals::write_line(concat!(
        "Colobus ",
        env!("CARGO_PKG_VERSION"),
        ". Type .help for help. Ctrl-D exits."
    ))?;
    for number in 1.. {
        unstable::rest(runtime)?;
        _ = request.send(());
        let Some(line) = wait_for_line(arguments, runtime, &events, &waker)? else { break };
        match line.trim() {
            "" => {}
            ".exit" => break,
            ".help" => globals::write_line(HELP)?,
            command
                if command.strip_prefix('.').is_some_and(|name| name.starts_with(char::is_alphabetic)) =>
            {
                report::complain(format_args!(
                    "colobus: there is no command {command}. Type .help for those there are."
                ));
            }
            _ => {
                let _deadline = arguments.deadline(runtime);
                if let Err(error) = respond(runtime, &format!("<input {number}>"), &line) {
                    report::print(arguments, &error);
                    // This fails only while the heap is full, which has just been reported.
                    _ = unstable::enter(runtime, |cx| {
                        vm::ops::forget_uninitialized_globals(cx);
                        Ok(())
                    });
                }
            }
        }
    }
    Ok(())
}

/// Runs timers until a line is entered, or the input ends.
fn wait_for_line(
    arguments: &Arguments,
    runtime: &Runtime,
    events: &Receiver<Event>,
    waker: &Waker,
) -> Result<Option<String>> {
    let mut work = Box::pin(runtime.idle());
    let mut line = None;
    loop {
        let deadline = arguments.deadline(runtime);
        let progress = work.as_mut().poll(&mut Context::from_waker(waker));
        drop(deadline);
        if let Poll::Ready(result) = progress {
            work.set(runtime.idle());
            if let Err(error) = result {
                // Ctrl-C at the prompt needs no answer.
                if error.kind() != ErrorKind::Interrupted || !editor::take_cancellation() {
                    report::print(arguments, &error);
                }
                waker.wake_by_ref();
            }
        }
        screen::redraw();
        if line.is_some() {
            return Ok(line);
        }
        match next_event(events) {
            // One more turn comes first, which takes the interrupt if the line was ended by Ctrl-C.
            Event::Line(text) => line = Some(text),
            Event::Tab(text, reply) => _ = reply.send(complete::complete(runtime, &text)),
            Event::End(Err(panic)) => resume_unwind(panic),
            Event::End(Ok(result)) => return result.map(|()| None).map_err(Error::new),
            Event::Wake => {}
        }
    }
}

/// Any event gives the runtime a turn, so wakes that have piled up count as one.
fn next_event(events: &Receiver<Event>) -> Event {
    match events.recv().expect("the waker has a sender") {
        Event::Wake => events.try_iter().find(|event| !matches!(event, Event::Wake)).unwrap_or(Event::Wake),
        other => other,
    }
}

/// Prints the value of an input.
fn respond(runtime: &Runtime, name: &str, line: &str) -> Result<()> {
    let value: Value = match Input::read(line) {
        Input::Script(code) => runtime.compile(name, &code)?.run()?,
        Input::Module(code) => unstable::evaluate_module(runtime, name, &code)?,
    };
    runtime.set("_", &value)?;
    globals::write_line(&value.inspect()?)
}
