//! Reading lines, on a thread of its own so that the runtime's is free for timers.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use colobus::InterruptHandle;
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::history::FileHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{ColorMode, CompletionType, Config, Editor};

use super::complete::Completions;
use super::{Event, screen};

const HISTORY_FILE: &str = ".colobus_history";
/// Tab does nothing if a timer keeps the runtime busy for longer.
const COMPLETION_WAIT: Duration = Duration::from_secs(3);

static IS_CANCELLED: AtomicBool = AtomicBool::new(false);

/// Whether the editor has interrupted the runtime since this was last asked.
pub fn take_cancellation() -> bool {
    IS_CANCELLED.swap(false, Ordering::SeqCst)
}

struct Assistant(Sender<Event>);

impl rustyline::Helper for Assistant {}

impl rustyline::hint::Hinter for Assistant {
    type Hint = String;
}

/// It highlights nothing, but this is where the editor tells of each change to the text or the cursor.
impl Highlighter for Assistant {
    fn highlight_char(&self, line: &str, cursor: usize, _: CmdKind) -> bool {
        screen::note_draft(line, cursor);
        false
    }
}

impl Completer for Assistant {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &rustyline::Context<'_>,
    ) -> rustyline::Result<Completions> {
        let (reply, answer) = channel();
        _ = self.0.send(Event::Tab(line[..cursor].into(), reply));
        Ok(answer.recv_timeout(COMPLETION_WAIT).unwrap_or_default())
    }
}

impl Validator for Assistant {
    fn validate(&self, context: &mut ValidationContext<'_>) -> rustyline::Result<ValidationResult> {
        Ok(if colobus::unstable::syntax::prompt::is_unfinished(context.input()) {
            ValidationResult::Incomplete
        } else {
            ValidationResult::Valid(None)
        })
    }
}

/// Starts a thread that reads a line for each request that it is sent. Between them the terminal is in its usual mode.
///
/// This replaces the handler of `SIGINT`.
pub fn start(events: Sender<Event>, interrupt: InterruptHandle) -> rustyline::Result<Sender<()>> {
    let config = Config::builder()
        .auto_add_history(true)
        .completion_type(CompletionType::List)
        .color_mode(ColorMode::Forced)
        .build();
    let mut editor = Editor::<Assistant, FileHistory>::with_config(config)?;
    editor.set_helper(Some(Assistant(events.clone())));
    let (request, requests) = channel();
    std::thread::Builder::new().spawn(move || {
        let result = catch_unwind(AssertUnwindSafe(|| serve(&mut editor, &requests, &events, &interrupt)));
        _ = events.send(Event::End(result));
    })?;
    Ok(request)
}

fn serve(
    editor: &mut Editor<Assistant, FileHistory>,
    requests: &Receiver<()>,
    events: &Sender<Event>,
    interrupt: &InterruptHandle,
) -> rustyline::Result<()> {
    // The prompt works without a history.
    let history = std::env::home_dir().map(|home| home.join(HISTORY_FILE));
    if let Some(path) = &history {
        _ = editor.load_history(path);
    }
    for () in requests {
        let result = editor.readline(screen::PROMPT);
        let was_empty = screen::end_draft();
        let line = match result {
            Ok(line) => line,
            Err(ReadlineError::Interrupted) => {
                if was_empty {
                    IS_CANCELLED.store(true, Ordering::SeqCst);
                    interrupt.interrupt();
                }
                String::new()
            }
            Err(ReadlineError::Eof) => break,
            Err(error) => return Err(error),
        };
        if let Some(path) = &history {
            _ = editor.append_history(path);
        }
        _ = events.send(Event::Line(line));
    }
    Ok(())
}
