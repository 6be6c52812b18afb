//! What the shell gives scripts beyond the language.

use std::io::{self, Write};

use colobus::{Object, Realm, Rest, Result, Value};

pub fn install(realm: &Realm, arguments: &[String]) -> Result<()> {
    let print = |values| write_line(&joined(values)?);
    realm.define("print", print)?;
    let console = Object::new(realm)?;
    console.define("log", print)?;
    console.define("error", |values| joined(values).map(|line| eprintln!("{line}")))?;
    realm.set("console", console)?;
    realm.set("scriptArgs", arguments)
}

/// The line that `print` makes of its arguments.
pub fn joined(Rest(values): Rest<Value>) -> Result<String> {
    Ok(values.iter().map(Value::coerce_to_string).collect::<Result<Vec<_>>>()?.join(" "))
}

/// Writes to standard output. If nothing reads it any more, the run is over.
pub fn write_line(line: &str) -> Result<()> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => std::process::exit(0),
        result => Ok(result?),
    }
}
