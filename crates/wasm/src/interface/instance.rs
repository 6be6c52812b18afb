//! [`WebAssembly.Instance`](https://webassembly.github.io/spec/js-api/#instances).

use colobus_builtins::operations::{added_prototype, branded_this, require_new};
use colobus_vm::{
    Args, Attributes, Blueprint, Brand, Class, Cx, Descriptor, GcVec, JsResult, JsString, Key, Member,
    NativeDef, Object, Payload, Throw, Value, type_error,
};
use rustc_hash::FxHashMap;
use wasmtime::{Extern, ExternType, Global, GlobalType, Mutability, RootScope, ValType};

use super::errors::LINK_ERROR;
use super::idl::attribute;
use super::module::{self, ModuleState, Provided};
use super::{global, memory, table, tag};
use crate::calls::Export;
use crate::calls::failure::OrThrow;
use crate::compile::{Import, Kind};
use crate::group::{Group, Item};
use crate::limits::ITEM_COST;
use crate::values::{is_visible, to_wasm};

/// Its one field is its exports. They keep the group alive, if anything need.
static BRAND: Brand = Brand::new("WebAssembly.Instance", 1);

pub static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("Instance", 1, construct),
    &[&[Member::added_prototype(&PROTOTYPE)]],
);

pub static PROTOTYPE: Blueprint = Blueprint::object(&[&[
    Member::added("constructor", &CONSTRUCTOR),
    attribute("exports", |cx, args| Ok(branded_this(cx, args, &BRAND)?.field(0)), None),
    Member::to_string_tag("WebAssembly.Instance"),
]]);

fn construct(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    require_new(cx, args)?;
    let module = module::state(cx, args.get(0))?;
    check_import_object(cx, args.get(1))?;
    let prototype = added_prototype(cx, args, &PROTOTYPE)?;
    instantiate(cx, module, &read_imports(cx, module, args.get(1))?, prototype)
}

pub fn check_import_object(cx: &Cx, object: Value) -> JsResult<()> {
    if object.is_object() || object.is_undefined() {
        Ok(())
    } else {
        Err(type_error!(cx, "The imports must be an object"))
    }
}

fn key(cx: &Cx, name: &str) -> JsResult<Key> {
    Key::from_string(cx, JsString::try_from_utf8(cx, name)?)
}

#[cold]
fn refuse(cx: &Cx, import: &Import, wanted: &str) -> Throw {
    LINK_ERROR.throw(cx, &format!("The import {:?} {:?} must be {wanted}", import.module, import.name))
}

/// [Reads the imports](https://webassembly.github.io/spec/js-api/#read-the-imports), and checks that each is of its kind.
pub fn read_imports(cx: &Cx, module: Payload<ModuleState>, object: Value) -> JsResult<GcVec> {
    let ModuleState { compilation, options } = ModuleState::clone(&module);
    let code = compilation.code();
    let mut values = GcVec::new(cx);
    for (import, ty) in code.outline.imports.iter().zip(code.module.imports()) {
        let value = match options.provide(import) {
            Some(Provided::Builtin(builtin)) => Object::native(cx, &builtin.def, &[]).into(),
            Some(Provided::String) => JsString::try_from_utf8(cx, &import.name)?.into(),
            None if object.is_undefined() => {
                return Err(type_error!(cx, "The module has imports, so it needs an object that holds them"));
            }
            None => match object.get(cx, key(cx, &import.module)?)?.as_object() {
                Some(namespace) => namespace.get(cx, key(cx, &import.name)?)?,
                None => return Err(type_error!(cx, "The imports have no object named {:?}", import.module)),
            },
        };
        let is = |brand: &'static Brand| brand.find(cx, value).is_some();
        let (fits, wanted) = match ty.ty() {
            ExternType::Func(_) => (value.is_callable(), "a function"),
            ExternType::Table(_) => (is(&table::BRAND), "a WebAssembly.Table"),
            ExternType::Memory(_) => (is(&memory::BRAND), "a WebAssembly.Memory"),
            ExternType::Tag(_) => (is(&tag::BRAND), "a WebAssembly.Tag"),
            ExternType::Global(ty) => (
                is(&global::BRAND) || can_stand_for(value, &ty),
                "a WebAssembly.Global, or a constant of its type",
            ),
        };
        if !fits {
            return Err(refuse(cx, import, wanted));
        }
        values.push(cx, value)?;
    }
    Ok(values)
}

fn can_stand_for(value: Value, ty: &GlobalType) -> bool {
    ty.mutability() == Mutability::Const
        && match ty.content() {
            ValType::I64 => value.as_bigint().is_some(),
            ValType::I32 | ValType::F32 | ValType::F64 => value.is_number(),
            ty => is_visible(ty),
        }
}

pub fn instantiate(
    cx: &Cx,
    module: Payload<ModuleState>,
    imports: &[Value],
    prototype: Object,
) -> JsResult<Value> {
    let ModuleState { compilation, options } = ModuleState::clone(&module);
    let code = compilation.code();
    let group = Group::for_instance(cx, &code.outline, imports)?;
    let mut externs = Vec::with_capacity(imports.len());
    // Where in `wrappers` each of the module's things is, other than functions, which their group knows.
    let mut places = FxHashMap::default();
    let mut wrappers = GcVec::new(cx);
    for ((import, ty), &value) in code.outline.imports.iter().zip(code.module.imports()).zip(imports) {
        cx.poll()?;
        let _scope = RootScope::new(group);
        let linked = match ty.ty() {
            ExternType::Func(_) if Export::of(cx, value).is_some() => group.import_export(cx, value)?.into(),
            ExternType::Func(ty) => {
                group.import_callable(cx, value, ty, import.index, options.provide(import).is_some())?.into()
            }
            ExternType::Memory(_) => {
                let state = memory::state(cx, value)?;
                if state.is_shared != code.outline.is_shared(import.index) {
                    return Err(refuse(
                        cx,
                        import,
                        if state.is_shared { "a memory that is not shared" } else { "shared" },
                    ));
                }
                group.import_memory(cx, state)?
            }
            ExternType::Tag(_) => group.import_tag(cx, value)?.into(),
            ExternType::Table(_) => group.import_resident(cx, table::state(cx, value)?)?,
            ExternType::Global(ty) => match global::BRAND.payload(cx, value) {
                Some(resident) => group.import_resident(cx, resident)?,
                None => {
                    externs.push(constant(cx, group, import, value, ty)?);
                    continue;
                }
            },
        };
        externs.push(linked);
        if import.kind != Kind::Function {
            places.insert((import.kind, import.index), wrappers.len());
            wrappers.push(cx, value)?;
        }
    }

    let instance = group.instantiate(cx, &compilation, &externs)?;

    let exports = Object::new(cx, Class::Ordinary, None, &[]);
    for export in &code.outline.exports {
        cx.poll()?;
        let value = match places.get(&(export.kind, export.index)) {
            Some(&place) => wrappers[place],
            None => {
                let value = match instance.get_export(group, &export.name).expect("the module exports it") {
                    Extern::Func(func) => group.export_function(cx, func, Some(export.index))?,
                    Extern::Table(item) => table::wrap(cx, group, Item::Table(item)),
                    Extern::Global(item) => global::wrap(cx, group, Item::Global(item)),
                    Extern::Tag(tag) => group.export_tag(cx, tag)?,
                    Extern::Memory(item) => {
                        memory::wrap(cx, group.export_memory(cx, item, code.outline.is_shared(export.index))?)
                    }
                    Extern::SharedMemory(_) => unreachable!("Wasmtime is told of no shared memory"),
                };
                places.insert((export.kind, export.index), wrappers.len());
                wrappers.push(cx, value)?;
                value
            }
        };
        exports.define(cx, key(cx, &export.name)?, Descriptor::data(value, Attributes::ENUMERABLE))?;
    }
    exports.prevent_extensions(cx)?;
    Ok(BRAND.create(cx, Some(prototype), &[exports.into()]).into())
}

fn constant(cx: &Cx, group: Group, import: &Import, value: Value, ty: GlobalType) -> JsResult<Extern> {
    group.charge(cx, ITEM_COST)?;
    let value = match cx.attempt(to_wasm(cx, group, value, ty.content()))? {
        Ok(value) => value,
        Err(_) => return Err(refuse(cx, import, &format!("of the type {}", ty.content()))),
    };
    Global::new(group, ty, value).map(Extern::from).or_throw(cx, group)
}
