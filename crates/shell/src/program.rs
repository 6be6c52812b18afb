//! The code that the command line names.

use std::path::Path;
use std::{fs, io};

use colobus::{Error, Module, Realm, Result, Script, Value};

use crate::arguments::Arguments;
use crate::modules;

pub struct Program {
    includes: Vec<Code>,
    main: Code,
    is_module: bool,
    pub arguments: Vec<String>,
}

struct Code {
    name: String,
    text: String,
}

impl Code {
    fn new(name: String, text: io::Result<String>) -> Result<Code, String> {
        let text = text.map_err(|error| format!("cannot read {name}: {error}"))?;
        Ok(Code { name, text: text.trim_start_matches('\u{feff}').into() })
    }

    fn read(path: &Path) -> Result<Code, String> {
        Code::new(path.display().to_string(), fs::read_to_string(path))
    }

    fn script(&self, realm: &Realm) -> Result<Script> {
        realm.compile(&self.name, &self.text)
    }

    fn module(&self, realm: &Realm) -> Result<Module> {
        realm.compile_module(&modules::name_of(Path::new(&self.name)), &self.text)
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
        let is_module = arguments.module || main.name.ends_with(".mjs");
        Ok(Program {
            includes,
            main,
            is_module,
            arguments: operands.map(|operand| operand.display().to_string()).collect(),
        })
    }

    pub fn run(&self, realm: &Realm) -> Result<Value> {
        self.includes.iter().try_for_each(|script| script.script(realm)?.run::<()>())?;
        if self.is_module {
            return self.main.module(realm)?.start();
        }
        let as_script = match self.main.script(realm) {
            Ok(script) => return script.run(),
            Err(error) => error,
        };
        // Code that is neither was most likely meant as the one that reads further.
        let reach = |error: &Error| error.location().map(|location| (location.line(), location.column()));
        let choose = |as_module| if reach(&as_module) > reach(&as_script) { as_module } else { as_script };
        self.main.module(realm).map_err(choose)?.start()
    }
}
