//! The code that the command line names.

use std::path::Path;
use std::{fs, io};

use colobus::{Realm, Result, Value};

use crate::arguments::Arguments;

pub struct Program {
    includes: Vec<Code>,
    main: Code,
    pub arguments: Vec<String>,
}

struct Code {
    name: String,
    text: String,
}

impl Code {
    fn new(name: String, text: io::Result<String>) -> Result<Code, String> {
        let text = text.map_err(|error| format!("cannot read {name}: {error}"))?;
        Ok(Code { name, text })
    }

    fn read(path: &Path) -> Result<Code, String> {
        Code::new(path.display().to_string(), fs::read_to_string(path))
    }

    fn run(&self, realm: &Realm) -> Result<Value> {
        realm.compile(&self.name, self.text.trim_start_matches('\u{feff}'))?.run()
    }
}

impl Program {
    /// The error is a message for the user.
    pub fn read(arguments: &Arguments) -> Result<Program, String> {
        let includes = arguments.include.iter().map(|path| Code::read(path)).collect::<Result<_, _>>()?;
        let mut operands = arguments.operands.iter();
        let main = match arguments.eval.as_ref().or(arguments.print.as_ref()) {
            Some(text) => Code { name: "<eval>".into(), text: text.clone() },
            None => match operands.next().filter(|&path| path != Path::new("-")) {
                Some(path) => Code::read(path)?,
                None => Code::new("<stdin>".into(), io::read_to_string(io::stdin()))?,
            },
        };
        Ok(Program {
            includes,
            main,
            arguments: operands.map(|operand| operand.display().to_string()).collect(),
        })
    }

    pub fn run(&self, realm: &Realm) -> Result<Value> {
        self.includes.iter().try_for_each(|script| script.run(realm).map(drop))?;
        self.main.run(realm)
    }
}
