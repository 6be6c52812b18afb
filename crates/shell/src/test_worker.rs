//! Runs one test after another for `cargo xtask test262` and `fuzz`, whose `worker.rs` describes the protocol.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::rc::Rc;

use colobus::{Error, Files, ModuleLoader, Object, Realm, Result, Runtime, Script};
use serde::{Deserialize, Serialize};

use crate::arguments::Arguments;
use crate::{globals, hooks, program};

#[derive(Deserialize)]
struct Request {
    prelude: Vec<PathBuf>,
    path: PathBuf,
    strict: bool,
    can_block: bool,
    module: bool,
}

#[derive(Serialize)]
struct Response {
    error: Option<Thrown>,
    output: String,
    totals: BTreeMap<String, u64>,
}

#[derive(Serialize)]
struct Thrown {
    phase: Phase,
    name: String,
    message: String,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Phase {
    Parse,
    Resolution,
    Runtime,
}

/// What a test imports is an ES module, even if it has no module syntax.
struct Fixtures(Files);

impl ModuleLoader for Fixtures {
    type Text = String;

    fn resolve(&self, specifier: &str, referrer: &str) -> Result<String> {
        self.0.resolve(specifier, referrer)
    }

    fn load(&self, realm: &Realm, name: &str) -> Result<String> {
        self.0.load(realm, name)
    }
}

pub fn serve(arguments: &Arguments) -> io::Result<()> {
    for line in io::stdin().lines() {
        let response = respond(arguments, &serde_json::from_str(&line?)?).map_err(io::Error::other)?;
        writeln!(io::stdout(), "{}", serde_json::to_string(&response)?)?;
    }
    Ok(())
}

fn respond(arguments: &Arguments, request: &Request) -> Result<Response> {
    let mut builder = arguments.builder();
    colobus::unstable::options(&mut builder).can_block = request.can_block;
    let runtime = builder.build()?;
    // The suites leave rejections unhandled on purpose.
    runtime.on_unhandled_rejection(|_| Ok(()));
    runtime.install(&[colobus::Global::Timers])?;
    let output = Rc::new(RefCell::new(String::new()));
    let printed = output.clone();
    runtime.define("print", move |values| {
        globals::print(values, |text| {
            printed.borrow_mut().push_str(text);
            Ok(())
        })
    })?;
    hooks::install(&runtime)?;
    runtime.set_module_loader(Fixtures(Files::unconfined()));
    if let Some(seed) = arguments.engine.debugger_stress {
        hooks::meddler::attach(&runtime, seed)?;
    }
    let error = run(&runtime, request).err().map(|(phase, error)| Thrown {
        phase,
        name: constructor_name(&runtime, &error).unwrap_or_default(),
        message: error.message(),
    });
    Ok(Response {
        error,
        output: output.take(),
        totals: hooks::jit::totals_of(&runtime)?.into_iter().collect(),
    })
}

fn run(runtime: &Runtime, request: &Request) -> Result<(), (Phase, Error)> {
    let running = |error| (Phase::Runtime, error);
    for path in &request.prelude {
        compile(runtime, path, "").and_then(|script| script.run::<()>()).map_err(running)?;
    }
    if request.module {
        let text = std::fs::read_to_string(&request.path).map_err(|error| running(error.into()))?;
        let test = runtime.compile_module(&program::module_name(&request.path), &text);
        let test = test.map_err(|error| (Phase::Parse, error))?;
        test.link().map_err(|error| (Phase::Resolution, error))?;
        return test.run().map(drop).map_err(running);
    }
    let directive = if request.strict { "\"use strict\";\n" } else { "" };
    let test = compile(runtime, &request.path, directive).map_err(|error| (Phase::Parse, error))?;
    test.run::<()>().and_then(|()| runtime.run_until_idle()).map_err(running)
}

fn compile(realm: &Realm, path: &std::path::Path, directive: &str) -> Result<Script> {
    realm.compile(&path.to_string_lossy(), &[directive, &std::fs::read_to_string(path)?].concat())
}

fn constructor_name(realm: &Realm, error: &Error) -> Option<String> {
    error.thrown(realm)?.to::<Object>().ok()?.get::<Object>("constructor").ok()?.get("name").ok()
}
