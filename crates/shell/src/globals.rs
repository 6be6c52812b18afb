//! What the shell gives scripts beyond the language.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, BufRead, Read, Write};
use std::rc::Rc;

use colobus::{Bytes, Error, Global, Level, Object, Realm, Rest, Result, Runtime, Value};

use crate::epilogue::Epilogue;
use crate::repl::screen;
use crate::report;

/// How much of a line `print` gathers before it writes.
const GATHERED_BYTES: usize = 1 << 20;
/// How much of a line is read at a time.
const PIECE_BYTES: usize = 1 << 12;
/// A longer line cannot be a string.
const MOST_LINE_BYTES: usize = 3 << 29;

pub fn install(runtime: &Runtime, epilogue: Rc<Epilogue>) -> Result<()> {
    runtime.install(Global::ALL)?;
    runtime.on_console(|level, line| {
        if level < Level::Warn {
            return write_line(line);
        }
        screen::make_way(true);
        Ok(writeln!(io::stderr(), "{line}")?)
    });
    runtime.define("print", |values| print(values, |text| Ok(write(text.as_bytes())?)))?;

    let system = Object::new(runtime)?;
    system.define("env", || {
        let lossy = |text: std::ffi::OsString| text.display().to_string();
        std::env::vars_os().map(|(name, value)| (lossy(name), lossy(value))).collect::<BTreeMap<_, _>>()
    })?;
    system.define("readText", |path: String| {
        fs::read_to_string(&path).map(without_mark).map_err(failure("read", &path))
    })?;
    system.define("readBytes", |realm, path: String| {
        Bytes::new(&realm, fs::read(&path).map_err(failure("read", &path))?)
    })?;
    system.define("writeFile", |path: String, contents| {
        write_file(path.as_ref(), &bytes_of(contents)?).map_err(failure("write", &path))
    })?;
    system.define("readStdin", || io::read_to_string(io::stdin()).map(without_mark))?;
    system.define("readLine", read_line)?;
    system.define("write", |contents| -> Result<()> { Ok(write(&bytes_of(contents)?)?) })?;
    system.define("exit", move |realm: Realm, code: Option<u8>| -> () {
        if let Err(error) = epilogue.write(&realm) {
            report::complain(format_args!("colobus: {}", error.message()));
            std::process::exit(1);
        }
        std::process::exit(code.unwrap_or(0).into())
    })?;
    runtime.set("Colobus", system)
}

/// Drops the byte order mark that some editors begin a file with.
pub fn without_mark(text: String) -> String {
    text.strip_prefix('\u{feff}').map(String::from).unwrap_or(text)
}

fn failure(action: &str, path: &str) -> impl FnOnce(io::Error) -> Error {
    move |error| Error::new(format!("Cannot {action} {path}: {error}"))
}

fn bytes_of(contents: Value) -> Result<Vec<u8>> {
    if contents.type_of()? == "string" {
        return contents.to::<String>().map(String::into_bytes);
    }
    match contents.to::<Bytes>() {
        Ok(bytes) => bytes.to_vec(),
        Err(error) if error.is_limit() => Err(error),
        Err(_) => Err(Error::mismatch("a string or bytes", &contents)),
    }
}

/// Gives `emit` the line that `print` makes of its arguments, in pieces if it is long.
pub fn print(Rest(values): Rest<Value>, mut emit: impl FnMut(&str) -> Result<()>) -> Result<()> {
    let mut text = String::new();
    for (index, value) in values.iter().enumerate() {
        if text.len() > GATHERED_BYTES {
            emit(&std::mem::take(&mut text))?;
        }
        text.extend([if index > 0 { " " } else { "" }, &value.coerce_to_string()?]);
    }
    emit(&(text + "\n"))
}

/// Unlike the library's, this fails where there is no memory for the line.
fn read_line() -> Result<Option<String>> {
    let mut line = Vec::new();
    while !line.ends_with(b"\n") {
        if line.len() > MOST_LINE_BYTES || line.try_reserve(PIECE_BYTES).is_err() {
            return Err(Error::new("The line is too long to read"));
        }
        if io::stdin().lock().take(PIECE_BYTES as u64).read_until(b'\n', &mut line)? == 0 {
            break;
        }
    }
    let text = String::from_utf8(line).map_err(Error::new)?;
    Ok(text.lines().next().map(|line| without_mark(line.into())))
}

pub fn write_file(path: &std::path::Path, contents: &[u8]) -> io::Result<()> {
    colobus::unstable::replace_file(path, contents, write)
}

pub fn write_line(line: &str) -> Result<()> {
    Ok(write(&[line.as_bytes(), b"\n"].concat())?)
}

/// Writes to standard output. If nothing reads it any more, the run is over.
pub fn write(bytes: &[u8]) -> io::Result<()> {
    screen::make_way(bytes.ends_with(b"\n"));
    let mut output = io::stdout().lock();
    match output.write_all(bytes).and_then(|()| output.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => std::process::exit(0),
        result => result,
    }
}
