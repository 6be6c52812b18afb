//! The prompt, through a pseudo-terminal.

use std::path::Path;
use std::process::Command;

use rexpect::session::{PtySession, spawn_command};

/// What the editor writes as it starts on a line: it turns bracketed paste on.
const NEXT_READ: &str = "\x1b[?2004h";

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

#[test]
fn timers_run_while_the_prompt_waits() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::open(home.path());
    let start = "var n = 0, say = ''; void setInterval(function () { n++; if (say) print(say + 'ed'); say = '' }, 1)\r";
    terminal.enter(start, "undefined");
    terminal.enter("void setTimeout(function () { throw Error('la' + 'te') })\r", "Error: late");

    // Output comes above a line that is half typed, which is then shown again.
    let signal = home.path().join("signal");
    let watch = format!(
        "void setInterval(function () {{ try {{ Colobus.readText({signal:?}); say = 'tick' }} catch {{}} }}, 50)\r"
    );
    terminal.enter(&watch, "undefined");
    terminal.press("1200 + ", "+ ");
    std::fs::write(&signal, "").unwrap();
    terminal.press("", "ticked\r\n\r> 1200 + ");
    terminal.enter("34\r", "1234");

    std::fs::remove_file(&signal).unwrap();
    terminal.enter("\x03", NEXT_READ);
    terminal
        .enter("var before = n; await new Promise(r=>setTimeout(r, 20)); 'ran ' + (n - before)\r", "'ran 0'");
}

#[test]
fn ctrl_c_stops_a_timer_that_spins() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::open(home.path());
    terminal.press("void setTimeout(function () { print('spin' + 'ning'); for (;;); }, 200)\r", "spinning");
    terminal.enter("\x03", NEXT_READ);
    terminal.enter("400 + 44\r", "444");
}

#[test]
fn a_declaration_that_fails_frees_its_name() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::open(home.path());
    terminal
        .enter("let kept = 100, lost = missing; const fixed = 1; class Late {}\r", "missing is not defined");
    terminal.enter("lost\r", "lost is not defined");
    terminal.enter("const lost = 20; let fixed = 2; class Late {}; kept + lost + ++fixed\r", "123");
    terminal.enter("let kept\r", "'kept' has already been declared");
}

#[test]
fn the_prompt_has_help() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::open(home.path());
    terminal.enter(".help\r", "Completes a name");
    terminal.enter(".halp\r", "there is no command .halp");
    terminal.enter(".5 * 888\r", "444");
    terminal.0.send_line(".exit").and_then(|_| terminal.0.exp_eof()).unwrap();
}

#[test]
fn a_timer_that_exits_leaves_the_terminal_as_it_was() {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new("sh");
    let script = r#"before=$(stty -g); "$0"; echo "code $?"; [ "$(stty -g)" = "$before" ] && echo same"#;
    command.args(["-c", script, env!("CARGO_BIN_EXE_colobus")]).env("HOME", home.path()).env("TERM", "xterm");
    let mut terminal = Terminal(spawn_command(command, Some(60_000)).unwrap());
    terminal.press("", "> ");
    terminal.press("void setTimeout(function () { Colobus.exit(7) }, 200)\r", "code 7\r\nsame");
}
