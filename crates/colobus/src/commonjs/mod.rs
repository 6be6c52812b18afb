//! [CommonJS](https://nodejs.org/api/modules.html): `require`, and its meeting with ES modules.
//!
//! It reaches files only through the runtime's loader, and keeps all its state in the realm, as objects and
//! natives. So a snapshot holds it as it does any script's state. Scripts can change `require.cache` and the
//! objects in it, so nothing here relies on their shape.

mod exports;
pub(crate) mod idioms;
mod interop;
pub(crate) mod process;

use std::path::Path;
use std::sync::Arc;

use colobus_bytecode::Source;
use colobus_vm::{
    self as vm, Args, Attributes, Blueprint, Body, Cx, JsResult, JsString, Key, Member, NativeDef, Object,
    Value,
};
pub(crate) use interop::interpret;

use crate::loader::{self, Verb};
use crate::{Error, ModuleFormat, typescript};

/// The parameters of a module's body.
const VARIABLES: [&str; 5] = ["exports", "require", "module", "__filename", "__dirname"];

/// What a realm keeps from scripts: `main`, once there is one, and likewise `env`.
static STATE: Blueprint = Blueprint { parent: None, body: Body::Ordinary, members: &[] };

/// `require.cache`.
static CACHE: Blueprint = Blueprint { parent: None, body: Body::Ordinary, members: &[] };

static MODULE_PROTOTYPE: Blueprint = Blueprint::object(&[&[Member::method("require", 1, |cx, args| {
    require(cx, args.get(0), args.this().get(cx, "filename")?, args.this())
})]]);

/// Both capture the name of their module, and `require` the module too.
static REQUIRE: NativeDef =
    NativeDef::new("require", 1, |cx, args| require(cx, args.get(0), args.capture(0), args.capture(1)));
static RESOLVE: NativeDef = NativeDef::new("resolve", 1, require_resolve);

/// What a text turned out to be.
enum Contents {
    /// The function whose body it is.
    CommonJs(Value),
    Module,
    Json,
}

fn contents_of(cx: &Cx, source: &Arc<Source>) -> JsResult<Contents> {
    match loader::current(cx).format(cx, source.name())? {
        ModuleFormat::Module => Ok(Contents::Module),
        ModuleFormat::Json => Ok(Contents::Json),
        ModuleFormat::CommonJs => cx.compile_commonjs(source.clone()).map(Contents::CommonJs),
        ModuleFormat::BySyntax => match cx.attempt(cx.compile_commonjs(source.clone()))? {
            Ok(body) => Ok(Contents::CommonJs(body)),
            Err(error) if is_about_module_syntax(cx, source, error) => Ok(Contents::Module),
            Err(error) => Err(cx.throw(error)),
        },
    }
}

/// Whether what keeps a text from being CommonJS may be right in an ES module. If so, any error is the module's.
fn is_about_module_syntax(cx: &Cx, source: &Source, error: Value) -> bool {
    let place = cx.call_sites(error).into_iter().next().and_then(|site| site.location);
    let Some(place) = place.filter(|place| place.source.name() == source.name()) else { return false };
    idioms::may_be_module_syntax(source.bytes(), place.offset as usize)
}

fn string(cx: &Cx, text: &str) -> JsResult<Value> {
    JsString::try_from_utf8(cx, text).map(Into::into)
}

fn key_of(cx: &Cx, name: &str) -> JsResult<Key> {
    Key::from_string(cx, JsString::try_from_utf8(cx, name)?)
}

fn resolve(cx: &Cx, specifier: Value, referrer: Value) -> JsResult<String> {
    let refuse = |problem, code| {
        loader::throw(
            cx,
            Error::named("TypeError", format_args!("The argument of require {problem}")).with_code(code),
        )
    };
    let specifier =
        specifier.as_string().ok_or_else(|| refuse("must be a string", "ERR_INVALID_ARG_TYPE"))?;
    if specifier.is_empty() {
        return Err(refuse("must not be empty", "ERR_INVALID_ARG_VALUE"));
    }
    if specifier.len() > vm::limits::MAX_SPECIFIER_LENGTH {
        return Err(vm::range_error!(cx, "The argument of require is too long"));
    }
    let referrer = referrer.to_js_string(cx)?.excerpt(cx, vm::limits::MAX_SPECIFIER_LENGTH);
    loader::current(cx).resolve(cx, Verb::Require, &specifier.to_utf8(cx)?, &referrer)
}

/// With the option `paths`, it looks from each of those folders in turn.
fn require_resolve(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let paths = args.get(1).as_object().map_or(Ok(Value::UNDEFINED), |options| options.get(cx, "paths"))?;
    let Some(paths) = paths.as_object() else {
        return string(cx, &resolve(cx, args.get(0), args.capture(0))?);
    };
    for index in 0..paths.length(cx)? {
        let folder = paths.get(cx, index)?.to_js_string(cx)?.excerpt(cx, vm::limits::MAX_SPECIFIER_LENGTH);
        let referrer = string(cx, &Path::new(&folder).join("<paths>").to_string_lossy())?;
        if let Ok(name) = cx.attempt(resolve(cx, args.get(0), referrer))? {
            return string(cx, &name);
        }
        cx.poll()?;
    }
    let message = format!("Cannot find module '{}'", cx.describe(args.get(0)));
    Err(loader::throw(cx, Verb::Require.not_found(message)))
}

fn require(cx: &Cx, specifier: Value, referrer: Value, parent: Value) -> JsResult<Value> {
    let name = resolve(cx, specifier, referrer)?;
    if let Some(module) = cached(cx, &name)? {
        return module.get(cx, "exports");
    }
    let source = typescript::translate(cx, loader::current(cx).read(cx, &name)?)?;
    let contents = contents_of(cx, &source)?;
    let module = new_module(cx, &name, parent)?;
    match contents {
        Contents::CommonJs(body) => run(cx, &name, module, body)?,
        Contents::Module => {
            keep(cx, &name, module, interop::require_module(cx, typescript::as_written(&source))?)?
        }
        Contents::Json => keep(cx, &name, module, parse_json(cx, &source)?)?,
    }
    if let Some(children) = parent.as_object().and_then(|parent| cx.peek(parent, "children")?.as_object()) {
        children.create(cx, children.length(cx)?, module.into())?;
    }
    module.get(cx, "exports")
}

pub(crate) fn require_for_host(cx: &Cx, specifier: &str) -> JsResult<Value> {
    require(cx, string(cx, specifier)?, JsString::empty(cx).into(), Value::UNDEFINED)
}

pub(crate) fn run_main(cx: &Cx, source: Arc<Source>) -> JsResult<()> {
    let body = cx.compile_commonjs(typescript::translate(cx, source.clone())?)?;
    let module = new_module(cx, source.name(), Value::NULL)?;
    module.create(cx, "id", string(cx, ".")?)?;
    cx.intrinsic(&STATE).create(cx, "main", module.into())?;
    run(cx, source.name(), module, body)
}

/// Makes the variables of a module with this name global, for code that has to be a script.
#[cfg(feature = "unstable")]
pub(crate) fn globalize(cx: &Cx, name: &str) -> JsResult<()> {
    let values = variables(cx, name, new_module(cx, name, Value::UNDEFINED)?)?;
    for (key, value) in VARIABLES.into_iter().zip(values) {
        cx.realm().global(cx).set(cx, key, value)?;
    }
    Ok(())
}

fn cached(cx: &Cx, name: &str) -> JsResult<Option<Value>> {
    Ok(cx.intrinsic(&CACHE).get(cx, key_of(cx, name)?)?.defined())
}

/// The `__filename` and the `__dirname` of the module with this name.
fn place_of(cx: &Cx, name: &str) -> JsResult<[Value; 2]> {
    if name.starts_with("file:") {
        // It was imported with a query or a fragment, and only the loader can make a path of that.
        let meta = Object::plain(cx);
        loader::current(cx).fill_meta(cx, name, meta)?;
        return Ok([meta.get(cx, "filename")?, meta.get(cx, "dirname")?]);
    }
    let folder = Path::new(name).parent().and_then(Path::to_str).filter(|folder| !folder.is_empty());
    Ok([string(cx, name)?, string(cx, folder.unwrap_or("."))?])
}

fn new_module(cx: &Cx, name: &str, parent: Value) -> JsResult<Object> {
    let [filename, folder] = place_of(cx, name)?;
    let module = Object::new(cx, vm::Class::Ordinary, Some(cx.intrinsic(&MODULE_PROTOTYPE)), &[]);
    module.create(cx, "id", filename)?;
    module.create(cx, "path", folder)?;
    module.create(cx, "exports", Object::plain(cx).into())?;
    module.create(cx, "filename", filename)?;
    module.create(cx, "loaded", false.into())?;
    module.create(cx, "children", Object::array(cx, &[]).into())?;
    module.add(cx, "parent", parent, Attributes::HIDDEN);
    Ok(module)
}

/// Readies the globals for a new module, and gives the arguments of its body.
fn variables(cx: &Cx, name: &str, module: Object) -> JsResult<[Value; 5]> {
    process::provide(cx)?;
    let name = string(cx, name)?;
    let require = Object::native(cx, &REQUIRE, &[name, module.into()]);
    require.create(cx, "resolve", Object::native(cx, &RESOLVE, &[name]).into())?;
    require.create(cx, "main", cx.intrinsic(&STATE).get(cx, "main")?)?;
    require.create(cx, "cache", cx.intrinsic(&CACHE).into())?;
    let [exports, filename, folder] = ["exports", "filename", "path"].map(|key| module.get(cx, key));
    Ok([exports?, require.into(), module.into(), filename?, folder?])
}

/// A module is in the cache while it runs, so that a cycle gets the exports that it has so far. One that fails is
/// taken out again.
fn run(cx: &Cx, name: &str, module: Object, body: Value) -> JsResult<()> {
    let cache = cx.intrinsic(&CACHE);
    let key = key_of(cx, name)?;
    let arguments = variables(cx, name, module)?;
    cache.set(cx, key, module.into())?;
    if let Err(thrown) = cx.call(body, arguments[0], &arguments) {
        cache.ordinary_delete(cx, key)?;
        return Err(thrown);
    }
    // A module may have frozen itself.
    module.create_data_property(cx, key_of(cx, "loaded")?, true.into()).map(drop)
}

/// Caches a module whose exports are known at once.
fn keep(cx: &Cx, name: &str, module: Object, exports: Value) -> JsResult<()> {
    module.create(cx, "exports", exports)?;
    module.create(cx, "loaded", true.into())?;
    cx.intrinsic(&CACHE).set(cx, key_of(cx, name)?, module.into())
}

/// An error names the file.
fn parse_json(cx: &Cx, source: &Source) -> JsResult<Value> {
    let parsed = (colobus_builtins::LIBRARY.parse_json)(cx, loader::text_of(cx, source)?);
    cx.attempt(parsed)?.or_else(|error| {
        let message = error.get(cx, "message")?.to_js_string(cx)?.to_utf8(cx)?;
        error.to_object(cx)?.set(cx, "message", string(cx, &format!("{}: {message}", source.name()))?)?;
        Err(cx.throw(error))
    })
}
