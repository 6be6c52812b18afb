//! Telling the user why a run failed.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use colobus::unstable::vm::limits::DEFAULT_HEAP_BYTES;
use colobus::{Error, ErrorKind, Location, Result};

use crate::arguments::Arguments;

/// The characters of a long line that are shown on each side of the caret.
const CONTEXT: usize = 60;

pub fn finish(arguments: &Arguments, result: Result<()>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    print(arguments, &error);
    ExitCode::FAILURE
}

pub fn print(arguments: &Arguments, error: &Error) {
    let has_colour = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let (red, plain) = if has_colour { ("\x1b[1;31m", "\x1b[0m") } else { ("", "") };
    let report = match (error.kind(), arguments.timeout) {
        (ErrorKind::Interrupted | ErrorKind::TimeLimit, Some(limit)) => {
            format!("colobus: the script reached its time limit (--timeout={})", limit.as_secs_f64())
        }
        (ErrorKind::HeapLimit, _) => {
            let megabytes = arguments.max_heap.map_or(DEFAULT_HEAP_BYTES >> 20, |limit| limit.get() as usize);
            format!("colobus: the script reached its heap limit (--max-heap={megabytes})")
        }
        (ErrorKind::Thrown, _) => {
            let place = error.location().map(|location| {
                let (line, indent) = excerpt(location);
                if line.is_empty() && location.column() > 1 {
                    // Its source map leads to a file that is not here.
                    return format!("{location}\n");
                }
                format!("{location}\n{line}\n{indent}{red}^{plain}\n")
            });
            format!("{}{red}Uncaught{plain} {error:#}{}", place.unwrap_or_default(), hint(error))
        }
        _ => format!("colobus: {}", error.message()),
    };
    complain(report);
}

/// Writes a line to standard error. There is nowhere else to report that this failed.
pub fn complain(line: impl Display) {
    crate::repl::screen::make_way(true);
    _ = writeln!(io::stderr(), "{line}");
}

/// Explains an error that comes of taking this for Node.
fn hint(error: &Error) -> &'static str {
    let is_undefined =
        |name: &&str| error.name() == "ReferenceError" && error.message() == format!("{name} is not defined");
    if crate::probe::VARIABLES.iter().any(is_undefined) {
        "\nCommonJS has that, and this code did not run as CommonJS. A file does if its name ends in .cjs."
    } else if ["Buffer", "setImmediate"].iter().any(is_undefined) {
        "\nColobus is not Node, and has none of its globals but those of the web."
    } else if error.name() == "SyntaxError" && lacks_named_export(&error.message()) {
        if error.location().is_some_and(|place| [".ts", ".mts"].iter().any(|it| place.file().ends_with(it))) {
            "\nIf that is a type, write `import type` or `export type`. If that module is CommonJS, import its default export."
        } else {
            "\nIf that module is CommonJS, import its default export and read the name from that."
        }
    } else {
        ""
    }
}

/// The part of a line around a location, and the blanks that reach its column.
fn excerpt(location: &Location) -> (String, String) {
    let line: Vec<u16> = location.source_line().encode_utf16().collect();
    let column = (location.column() as usize - 1).min(line.len());
    let (start, end) = (column.saturating_sub(CONTEXT), line.len().min(column + CONTEXT));
    let ellipsis = |is_cut| if is_cut { "…" } else { "" };
    let text = |units| String::from_utf16_lossy(units).replace(|c: char| c.is_control() && c != '\t', " ");
    let before = format!("{}{}", ellipsis(start > 0), text(&line[start..column]));
    let indent = before.chars().map(|letter| if letter == '\t' { '\t' } else { ' ' }).collect();
    (format!("{before}{}{}", text(&line[column..end]), ellipsis(end < line.len())), indent)
}

fn lacks_named_export(message: &str) -> bool {
    message.contains("does not provide an export named") && !message.ends_with("'default'")
}
