//! The code that the command line names.

use std::path::Path;
use std::{fs, io};

use colobus::unstable;
use colobus::{
    Builder, Error, ErrorKind, Files, IntoJs, Module, ModuleFormat, ModuleLoader, Realm, Result, Runtime,
    Script, Snapshot, Value,
};

use crate::arguments::Arguments;
use crate::probe;

pub struct Program {
    pub snapshot: Option<Snapshot>,
    includes: Vec<Code>,
    /// `None` if there is to be a prompt.
    main: Option<Code>,
    kind: Kind,
    /// The main code's value is to be printed.
    wants_value: bool,
    pub arguments: Vec<String>,
}

struct Code {
    name: String,
    text: String,
}

/// What the main code is said to be, by its name or a flag.
#[derive(Clone, Copy)]
enum Kind {
    Module,
    CommonJs,
    /// One or the other, by its syntax, and never a script.
    TypeScript,
    Unknown,
}

enum Parsed {
    Script(Script),
    Module(Module),
    CommonJs,
}

/// The name of the module in a file, or of code that has no file.
pub fn module_name(path: &Path) -> String {
    unstable::canonicalize(path).as_deref().unwrap_or(path).display().to_string()
}

/// Code that parses in neither way was most likely meant as the one that reads further.
fn furthest(first: Error, second: Error) -> Error {
    let reach = |error: &Error| error.location().map(unstable::offset_of);
    if second.is_limit() || reach(&second) > reach(&first) { second } else { first }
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

    /// `earlier` are the scripts that are to run before it, and have not yet.
    fn parse(&self, realm: &Realm, kind: Kind, earlier: &[Code]) -> Result<Parsed> {
        match kind {
            Kind::Module => self.module(realm).map(Parsed::Module),
            Kind::CommonJs => Ok(Parsed::CommonJs),
            Kind::TypeScript => match unstable::check_commonjs(realm, &self.module_name(), &self.text) {
                Ok(()) => Ok(Parsed::CommonJs),
                Err(error) if error.name() != "SyntaxError" => Err(error),
                Err(as_commonjs) => {
                    self.module(realm).map(Parsed::Module).map_err(|it| furthest(as_commonjs, it))
                }
            },
            Kind::Unknown => self.parse_by_syntax(realm, earlier),
        }
    }

    /// As a script, unless it cannot run as one.
    fn parse_by_syntax(&self, realm: &Realm, earlier: &[Code]) -> Result<Parsed> {
        let earlier = earlier.iter().map(|code| code.text.as_bytes());
        let as_script = match self.script(realm) {
            Ok(script) if probe::needs_commonjs(realm, &script, earlier)? => return Ok(Parsed::CommonJs),
            Ok(script) => return Ok(Parsed::Script(script)),
            Err(error) if error.kind() != ErrorKind::Thrown => return Err(error),
            Err(error) => error,
        };
        let as_module = match self.module(realm) {
            Ok(module) => return Ok(Parsed::Module(module)),
            Err(error) if error.is_limit() => return Err(error),
            Err(error) => error,
        };
        if unstable::check_commonjs(realm, &self.module_name(), &self.text).is_ok() {
            return Ok(Parsed::CommonJs);
        }
        Err(furthest(as_script, as_module))
    }

    /// With `wants_value`, a module too gives the value of its last statement.
    fn run(&self, realm: &Realm, kind: Kind, wants_value: bool) -> Result<Value> {
        match self.parse(realm, kind, &[])? {
            Parsed::Script(script) => script.run(),
            Parsed::Module(module) if !wants_value => module.run()?.to(),
            Parsed::Module(_) => unstable::evaluate_module(realm, &self.module_name(), &self.text),
            Parsed::CommonJs if !wants_value => {
                unstable::run_commonjs(realm, &self.module_name(), &self.text)?.into_js(realm)
            }
            Parsed::CommonJs => {
                unstable::globalize_commonjs(realm, &self.module_name())?;
                self.script(realm)?.run()
            }
        }
    }

    fn module(&self, realm: &Realm) -> Result<Module> {
        realm.compile_module(&self.module_name(), &self.text)
    }

    fn module_name(&self) -> String {
        module_name(Path::new(&self.name))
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
        let ends_with = |ending| main.as_ref().is_some_and(|main| main.name.ends_with(ending));
        let kind = if arguments.module || ends_with(".mjs") || ends_with(".mts") {
            Kind::Module
        } else if ends_with(".cjs") || ends_with(".cts") {
            Kind::CommonJs
        } else if let Some(main) = main.as_ref().filter(|_| ends_with(".ts") || ends_with(".tsx")) {
            match Files::unconfined().format(&main.module_name()) {
                Ok(ModuleFormat::Module) => Kind::Module,
                _ => Kind::TypeScript,
            }
        } else {
            Kind::Unknown
        };
        Ok(Program {
            snapshot: arguments.snapshot.as_deref().map(read_snapshot).transpose()?,
            includes,
            main,
            kind,
            wants_value: arguments.print.is_some(),
            arguments: operands.map(|operand| operand.display().to_string()).collect(),
        })
    }

    /// Runs it in a runtime that `host` has equipped, and saves that.
    pub fn save(&self, builder: &Builder, host: impl FnOnce(&Runtime) -> Result<()>) -> Result<Snapshot> {
        let mut scripts: Vec<_> = self.includes.iter().map(|code| (&*code.name, &*code.text)).collect();
        let Some(main) = &self.main else { return builder.snapshot(host, &scripts) };
        let trial = builder.build()?;
        let module = (&*main.module_name(), &*main.text);
        match main.parse(&trial, self.kind, &self.includes)? {
            Parsed::Module(_) => builder.snapshot_with_modules(host, &scripts, &[module]),
            Parsed::CommonJs => unstable::snapshot_with_commonjs(builder, host, &scripts, module),
            Parsed::Script(_) => {
                scripts.push((&main.name, &main.text));
                builder.snapshot(host, &scripts)
            }
        }
    }

    /// Gives the value of the main code, if there is any.
    pub fn run(&self, realm: &Realm) -> Result<Option<Value>> {
        for script in &self.includes {
            script.script(realm)?.run::<()>()?;
        }
        self.main.as_ref().map(|main| main.run(realm, self.kind, self.wants_value)).transpose()
    }
}

fn read_snapshot(path: &Path) -> Result<Snapshot, String> {
    // SAFETY: the user chose to run it, as they do a script, and a script can already write any of their files.
    let snapshot = fs::File::open(path).map_err(Error::from).and_then(|file| unsafe { Snapshot::read(file) });
    snapshot.map_err(|error| format!("cannot read {}: {}", path.display(), error.message()))
}
