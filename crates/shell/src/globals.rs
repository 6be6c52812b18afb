//! What the shell gives scripts beyond the language.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::rc::Rc;

use colobus::{Bytes, Error, Global, Level, Object, Realm, Rest, Result, Runtime, Value};

use crate::epilogue::Epilogue;

pub fn install(runtime: &Runtime, epilogue: Rc<Epilogue>) -> Result<()> {
    runtime.install(Global::ALL)?;
    runtime.on_console(|level, line| {
        if level < Level::Warn { write_line(line) } else { Ok(writeln!(io::stderr(), "{line}")?) }
    });
    runtime.define("print", |values| write_line(&joined(values)?))?;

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
        fs::write(&path, bytes_of(contents)?).map_err(failure("write", &path))
    })?;
    system.define("readStdin", || io::read_to_string(io::stdin()).map(without_mark))?;
    system.define("readLine", || io::stdin().lines().next().transpose())?;
    system.define("write", |contents| write(&bytes_of(contents)?))?;
    system.define("exit", move |realm: Realm, code: Option<u8>| -> () {
        let written = epilogue.write(&realm).inspect_err(|error| eprintln!("colobus: {}", error.message()));
        std::process::exit(written.map_or(1, |()| code.unwrap_or(0).into()))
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
    match (contents.to::<String>(), contents.to::<Bytes>()) {
        (Ok(text), _) => Ok(text.into_bytes()),
        (_, Ok(bytes)) => bytes.to_vec(),
        _ => Err(Error::mismatch("a string or bytes", &contents)),
    }
}

/// The line that `print` makes of its arguments.
pub fn joined(Rest(values): Rest<Value>) -> Result<String> {
    Ok(values.iter().map(Value::coerce_to_string).collect::<Result<Vec<_>>>()?.join(" "))
}

pub fn write_line(line: &str) -> Result<()> {
    write(&[line.as_bytes(), b"\n"].concat())
}

/// Writes to standard output. If nothing reads it any more, the run is over.
fn write(bytes: &[u8]) -> Result<()> {
    let mut output = io::stdout().lock();
    match output.write_all(bytes).and_then(|()| output.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => std::process::exit(0),
        result => Ok(result?),
    }
}
