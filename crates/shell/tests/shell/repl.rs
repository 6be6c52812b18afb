//! The prompt, through a pseudo-terminal.

use std::path::Path;
use std::process::Command;

use rexpect::session::{PtySession, spawn_command};

struct Terminal(PtySession);

impl Terminal {
    fn open(home: &Path) -> Terminal {
        let mut command = Command::new(env!("CARGO_BIN_EXE_colobus"));
        command.env("HOME", home).env("TERM", "xterm").env_remove("NO_COLOR");
        let mut terminal = Terminal(spawn_command(command, Some(60_000)).unwrap());
        terminal.0.exp_string("> ").unwrap();
        terminal
    }

    /// Types keys, and waits for some output.
    fn press(&mut self, keys: &str, expected: &str) {
        self.0.send(keys).and_then(|_| self.0.flush()).unwrap();
        self.0.exp_string(expected).unwrap();
    }

    /// Like `press`, and then waits for the next prompt.
    fn enter(&mut self, keys: &str, expected: &str) {
        self.press(keys, expected);
        self.0.exp_string("> ").unwrap();
    }
}

#[test]
fn a_session_at_the_prompt() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::open(home.path());
    terminal.enter("{a:6*7}\r", "{ a: 42 }");
    terminal.enter("function triple(n) {\rreturn n * 3\r}\r", "undefined");
    terminal.enter("let slow = await new Promise(r=>setTimeout(r, 1, 37)); triple(slow)\r", "111");
    terminal.enter("slow += _\r", "148");
    terminal.enter("Math.hyp\t(300, 400)\r", "500");
    terminal.enter("missing\r", "Uncaught\x1b[0m ReferenceError: missing is not defined");
    terminal.press("print('spin' + 'ning'); for (;;);\r", "spinning");
    terminal.enter("\x03", "interrupted");
    terminal.enter("slow + 852\r", "1000");
    terminal.0.send_control('d').and_then(|()| terminal.0.exp_eof()).unwrap();

    Terminal::open(home.path()).press("\x1b[A", "slow + 852");
}
