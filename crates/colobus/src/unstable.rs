//! The engine's insides, for its own shell and tests.

use std::sync::Arc;

pub use colobus_builtins as builtins;
pub use colobus_bytecode as bytecode;
#[cfg(feature = "intl")]
pub use colobus_intl::is_well_formed as is_language_tag;
pub use colobus_syntax as syntax;
pub use colobus_vm as vm;

#[cfg(feature = "files")]
pub use crate::files::disk::canonicalize;
pub use crate::replace::write as replace_file;
pub use crate::report::{finding, ranked};
use crate::snapshot::Role;
use crate::{Builder, Realm, Report, Result, Runtime, Script, Snapshot, Value, commonjs};

pub fn options(builder: &mut Builder) -> &mut vm::Options {
    &mut builder.options
}

/// Gives the builder's runtimes one more library.
pub fn add_library(builder: &mut Builder, library: &'static vm::Library) {
    builder.libraries.push(library);
}

/// Runs `body` in a realm. Any value that it returns must go through [`root`].
pub fn enter<T>(realm: &Realm, body: impl FnOnce(&vm::Cx) -> vm::JsResult<T>) -> Result<T> {
    realm.attempt(body)
}

pub fn root(realm: &Realm, cx: &vm::Cx, value: vm::Value) -> Value {
    realm.root(cx, value)
}

pub fn raw(cx: &vm::Cx, value: &Value) -> vm::JsResult<vm::Value> {
    value.raw(cx)
}

/// Runs a module, and gives the value that its statements would have had as a script.
pub fn evaluate_module(realm: &Realm, name: &str, code: &str) -> Result<Value> {
    let module = realm.parse_module(name, code, true)?;
    module.run()?;
    realm.make(|cx| Ok(module.raw(cx)?.completion_value().unwrap_or_default()))
}

/// Checks the syntax of a CommonJS module.
pub fn check_commonjs(realm: &Realm, name: &str, code: &str) -> Result<()> {
    realm.attempt(|cx| cx.compile_commonjs(crate::typescript::translate(cx, source(name, code))?).map(drop))
}

/// Runs a CommonJS module as `require.main`.
pub fn run_commonjs(realm: &Realm, name: &str, code: &str) -> Result<()> {
    realm.run_commonjs(source(name, code))
}

/// Makes the variables of a CommonJS module with this name global.
pub fn globalize_commonjs(realm: &Realm, name: &str) -> Result<()> {
    realm.attempt(|cx| commonjs::globalize(cx, name))
}

/// As [`Builder::snapshot_with_modules`], for one CommonJS module.
pub fn snapshot_with_commonjs(
    builder: &Builder,
    host: impl FnOnce(&Runtime) -> Result<()>,
    scripts: &[(&str, &str)],
    main: (&str, &str),
) -> Result<Snapshot> {
    builder.snapshot_of(host, &[(Role::Script, scripts), (Role::CommonJs, &[main])])
}

fn source(name: &str, code: &str) -> Arc<bytecode::Source> {
    Arc::new(bytecode::Source::new(name.into(), code.into()))
}

/// How far into the code that ran a location is, whatever its map says.
pub fn offset_of(location: &crate::Location) -> u32 {
    location.raw.source.as_written(location.raw.offset).1
}

/// A script's top level.
pub fn function_of(script: &Script) -> &bytecode::Function {
    &script.function
}

/// Another realm of the same runtime.
pub fn new_realm(realm: &Realm) -> Result<Realm> {
    realm.engine()?.new_realm()
}

/// The global object, and then every other object that a realm has built in and that scripts can reach.
pub fn intrinsics(realm: &Realm) -> Result<Value> {
    realm.attempt(|cx| {
        let all = vm::Object::array(cx, &[]);
        for &intrinsic in vm::Intrinsic::ALL.iter().filter(|&&it| it != vm::Intrinsic::SelfHostedGlobal) {
            all.push_dense(cx, cx.intrinsic(intrinsic).into())?;
        }
        Ok(realm.root(cx, all.into()))
    })
}

pub fn watch_polls(realm: &Realm, watcher: Option<vm::PollWatcher>) -> Result<()> {
    realm.engine()?.cx.watch_polls(watcher);
    Ok(())
}

/// The optimizer's passes that can be switched off.
pub fn pass_names() -> Vec<&'static str> {
    #[cfg(all(feature = "jit", any(target_arch = "x86_64", target_arch = "aarch64"), unix))]
    return colobus_jit::pass_names().collect();
    #[cfg(not(all(feature = "jit", any(target_arch = "x86_64", target_arch = "aarch64"), unix)))]
    Vec::new()
}

/// Tells the runtime that the host is about to wait for long.
pub fn rest(realm: &Realm) -> Result<()> {
    let engine = realm.engine()?;
    realm.enter(|_| {
        engine.rest();
        Ok(())
    })
}

/// The report of a realm's runtime.
pub fn report(realm: &Realm) -> Result<Option<Report>> {
    Ok(Report::of(&realm.engine()?.cx))
}
