//! Sharing the terminal between the line that is being typed and what timers write meanwhile.
//!
//! Rustyline has a printer for this, but with one it leaves keys that arrive together unread until the next.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub const PROMPT: &str = "> ";

/// What is being typed.
struct Draft {
    text: String,
    cursor: usize,
}

struct Screen {
    draft: Option<Draft>,
    /// Output has taken the draft's place.
    is_erased: bool,
    /// That output has not ended its line.
    is_mid_line: bool,
}

fn screen() -> MutexGuard<'static, Screen> {
    static SCREEN: Mutex<Screen> = Mutex::new(Screen { draft: None, is_erased: false, is_mid_line: false });
    SCREEN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The editor reports a terminal that has gone.
fn draw(text: &str) {
    let mut output = io::stdout().lock();
    if output.is_terminal() {
        _ = output.write_all(text.as_bytes()).and_then(|()| output.flush());
    }
}

pub(super) fn note_draft(text: &str, cursor: usize) {
    screen().draft = Some(Draft { text: text.into(), cursor });
}

/// Says whether nothing had been typed.
pub(super) fn end_draft() -> bool {
    screen().draft.take().is_none_or(|draft| draft.text.is_empty())
}

/// Comes before any output. Without a prompt it does nothing.
pub fn make_way(ends_line: bool) {
    let mut screen = screen();
    if screen.draft.is_some() {
        if !screen.is_erased {
            draw("\r\x1b[J");
        }
        screen.is_erased = true;
        screen.is_mid_line = !ends_line;
    }
}

/// Writes the draft again below any output, with the cursor where the editor takes it to be.
pub(super) fn redraw() {
    let mut screen = screen();
    if std::mem::take(&mut screen.is_erased)
        && let Some(Draft { text, cursor }) = &screen.draft
    {
        let (before, after) = text.split_at(*cursor);
        let start = if screen.is_mid_line { "\n" } else { "\r" };
        draw(&format!("{start}{PROMPT}{before}\x1b7{after}\x1b8"));
    }
}

/// Has the terminal's mode put back at exit, since a timer can end the process while the editor has changed it.
#[cfg(unix)]
pub(super) fn restore_at_exit() {
    static MODE: std::sync::OnceLock<libc::termios> = std::sync::OnceLock::new();

    extern "C" fn restore() {
        const END_BRACKETED_PASTE: &str = "\x1b[?2004l";
        if let Some(mode) = MODE.get() {
            // SAFETY: the pointers are to a mode and to bytes that live for good.
            unsafe {
                libc::tcsetattr(libc::STDIN_FILENO, libc::TCSANOW, mode);
                if libc::isatty(libc::STDOUT_FILENO) == 1 && screen().draft.is_some() {
                    libc::write(
                        libc::STDOUT_FILENO,
                        END_BRACKETED_PASTE.as_ptr().cast(),
                        END_BRACKETED_PASTE.len(),
                    );
                }
            }
        }
    }

    // SAFETY: a `termios` is only integers, and `tcgetattr` is given room for one.
    unsafe {
        let mut mode = std::mem::zeroed();
        if libc::tcgetattr(libc::STDIN_FILENO, &mut mode) == 0 && MODE.set(mode).is_ok() {
            libc::atexit(restore);
        }
    }
}

/// The editor learns of a new width by having its read interrupted, so other threads must not take that signal.
/// This keeps it from the caller, and from the threads that it starts later.
#[cfg(unix)]
pub(super) fn leave_resizes_to_editor() {
    // SAFETY: the set is emptied before it is read, and blocking a signal installs no handler.
    unsafe {
        let mut signals = std::mem::zeroed();
        libc::sigemptyset(&mut signals);
        libc::sigaddset(&mut signals, libc::SIGWINCH);
        libc::pthread_sigmask(libc::SIG_BLOCK, &signals, std::ptr::null_mut());
    }
}
