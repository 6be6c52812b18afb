//! The code that the command line names.

use std::path::Path;
use std::{fs, io};

use colobus::{Builder, Error, ErrorKind, Module, Realm, Result, Runtime, Script, Snapshot, Value};

use crate::arguments::Arguments;
use crate::modules;

pub struct Program {
    pub snapshot: Option<Snapshot>,
    includes: Vec<Code>,
    /// `None` if there is to be a prompt.
    main: Option<Code>,
    is_module: bool,
    /// The main code's value is to be printed.
    wants_value: bool,
    pub arguments: Vec<String>,
}

struct Code {
    name: String,
    text: String,
}

enum Parsed {
    Script(Script),
    Module(Module),
}

impl Code {
    fn new(name: String, text: io::Result<String>) -> Result<Code, String> {
        let text = text.map_err(|error| format!("cannot read {name}: {error}"))?;
        Ok(Code { name, text: crate::globals::without_mark(text) })
    }

    fn read(path: &Path) -> Result<Code, String> {
        Code::new(path.display().to_string(), fs::read_to_string(path))
    }

    fn script(&self, realm: &Realm) -> Result<Script> {
        realm.compile(&self.name, &self.text)
    }

    /// As a script, unless it is known to be a module or only parses as one.
    fn parse(&self, realm: &Realm, is_module: bool) -> Result<Parsed> {
        let module = match (!is_module).then(|| self.script(realm)) {
            None => self.module(realm)?,
            Some(Ok(script)) => return Ok(Parsed::Script(script)),
            Some(Err(error)) if error.kind() != ErrorKind::Thrown => return Err(error),
            // Code that is neither was most likely meant as the one that reads further.
            Some(Err(as_script)) => self.module(realm).map_err(|as_module| {
                let reach =
                    |error: &Error| error.location().map(|location| (location.line(), location.column()));
                if as_module.is_limit() || reach(&as_module) > reach(&as_script) {
                    as_module
                } else {
                    as_script
                }
            })?,
        };
        Ok(Parsed::Module(module))
    }

    /// With `wants_value`, a module too gives the value of its last statement.
    fn run(&self, realm: &Realm, is_module: bool, wants_value: bool) -> Result<Value> {
        match self.parse(realm, is_module)? {
            Parsed::Script(script) => script.run(),
            Parsed::Module(module) if !wants_value => module.run()?.to(),
            Parsed::Module(_) => colobus::unstable::evaluate_module(realm, &self.module_name(), &self.text),
        }
    }

    fn module(&self, realm: &Realm) -> Result<Module> {
        realm.compile_module(&self.module_name(), &self.text)
    }

    fn module_name(&self) -> String {
        modules::name_of(Path::new(&self.name))
    }
}

impl Program {
    /// The error is a message for the user.
    pub fn read(arguments: &Arguments, is_interactive: bool) -> Result<Program, String> {
        let includes = arguments.include.iter().map(|path| Code::read(path)).collect::<Result<_, _>>()?;
        let mut operands = arguments.operands.iter();
        let main = match arguments.eval.as_ref().or(arguments.print.as_ref()) {
            _ if is_interactive => None,
            Some(text) => Some(Code { name: "<eval>".into(), text: text.clone() }),
            None => match operands.next().filter(|&path| path != Path::new("-")) {
                Some(path) => Some(Code::read(path)?),
                None => Some(Code::new("<stdin>".into(), io::read_to_string(io::stdin()))?),
            },
        };
        let is_module = arguments.module || main.as_ref().is_some_and(|main| main.name.ends_with(".mjs"));
        Ok(Program {
            snapshot: arguments.snapshot.as_deref().map(read_snapshot).transpose()?,
            includes,
            main,
            is_module,
            wants_value: arguments.print.is_some(),
            arguments: operands.map(|operand| operand.display().to_string()).collect(),
        })
    }

    /// Runs it in a runtime that `host` has equipped, and saves that.
    pub fn save(&self, builder: &Builder, host: impl FnOnce(&Runtime) -> Result<()>) -> Result<Snapshot> {
        let mut scripts: Vec<_> = self.includes.iter().map(|code| (&*code.name, &*code.text)).collect();
        let Some(main) = &self.main else { return builder.snapshot(host, &scripts) };
        let trial = builder.build()?;
        if let Parsed::Module(_) = main.parse(&trial, self.is_module)? {
            return builder.snapshot_with_modules(host, &scripts, &[(&main.module_name(), &main.text)]);
        }
        scripts.push((&main.name, &main.text));
        builder.snapshot(host, &scripts)
    }

    /// Gives the value of the main code, if there is any.
    pub fn run(&self, realm: &Realm) -> Result<Option<Value>> {
        for script in &self.includes {
            script.script(realm)?.run::<()>()?;
        }
        self.main.as_ref().map(|main| main.run(realm, self.is_module, self.wants_value)).transpose()
    }
}

fn read_snapshot(path: &Path) -> Result<Snapshot, String> {
    // SAFETY: the user chose to run it, as they do a script, and a script can already write any of their files.
    let snapshot = fs::File::open(path).map_err(Error::from).and_then(|file| unsafe { Snapshot::read(file) });
    snapshot.map_err(|error| format!("cannot read {}: {}", path.display(), error.message()))
}
