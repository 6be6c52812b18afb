//! [`WebAssembly.Exception`](https://webassembly.github.io/spec/js-api/#runtime-exceptions). It belongs to no group.

use std::cell::RefCell;
use std::rc::Rc;

use colobus_builtins::operations::{added_prototype, iterate, payload_this, require_new};
use colobus_vm::{
    Args, Blueprint, Brand, Cx, ErrorKind, Gc, GcVec, JsResult, List, Member, NativeDef, Object, Payload,
    Trace, Tracer, Value, range_error, type_error,
};
use wasmtime::{ExnRef, ExnRefPre, ExnType, RootScope, Rooted, Val, ValType};

use super::idl::{Dictionary, attribute, operation, to_address};
use super::tag;
use crate::calls::failure::OrThrow;
use crate::group::{Group, Identity, Root};
use crate::values::{self, Portable, coerce, lift, lower, reveal};

static BRAND: Brand = Brand::new("WebAssembly.Exception", 1);

pub static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("Exception", 2, construct),
    &[&[Member::added_prototype(&PROTOTYPE)]],
);

static PROTOTYPE: Blueprint = Blueprint::object(&[&[
    Member::added("constructor", &CONSTRUCTOR),
    operation("getArg", 2, get_argument),
    operation("is", 1, is),
    attribute("stack", |cx, args| Ok(this(cx, args)?.stack), None),
    Member::to_string_tag("WebAssembly.Exception"),
]]);

struct ExceptionState {
    tag: Value,
    /// The bits of each argument that is no reference.
    bits: Box<[Option<u128>]>,
    /// Each argument that is one, or else the hole.
    references: Gc<List<Value>>,
    stack: Value,
    /// What it is in the store that it was last in, with that group's number.
    thrown: RefCell<Option<(u64, Rc<Identity>)>>,
}

impl Trace for ExceptionState {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        [self.tag, Value::cell(self.references), self.stack].trace(tracer);
        tracer.count_external(size_of_val(&*self.bits));
    }
}

impl ExceptionState {
    fn argument(&self, index: usize) -> Portable {
        match (self.bits[index], self.references.at(index)) {
            (Some(bits), _) => Portable::Bits(bits),
            (None, hole) if hole.is_hole() => Portable::Null,
            (None, value) => Portable::Reference(value),
        }
    }
}

fn create(
    cx: &Cx,
    prototype: Object,
    tag: Value,
    arguments: impl Iterator<Item = JsResult<Portable>>,
    stack: Value,
) -> JsResult<Object> {
    let mut bits = Vec::new();
    let mut references = GcVec::new(cx);
    for argument in arguments {
        let (its_bits, reference) = match argument? {
            Portable::Bits(bits) => (Some(bits), Value::HOLE),
            Portable::Null => (None, Value::HOLE),
            Portable::Reference(value) => (None, value),
        };
        bits.push(its_bits);
        references.push(cx, reference)?;
    }
    let references = references.into_list();
    let state = || ExceptionState { tag, bits: bits.into(), references, stack, thrown: RefCell::default() };
    Ok(BRAND.wrap(cx, prototype, state))
}

fn this(cx: &Cx, args: Args<'_>) -> JsResult<Payload<ExceptionState>> {
    payload_this(cx, args, &BRAND)
}

fn construct(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    require_new(cx, args)?;
    let tag = tag::state(cx, args.get(0))?;
    if tag.is_javascript || !args.get(1).is_object() {
        return Err(type_error!(cx, "An exception needs a tag other than JSTag, and a list of arguments"));
    }
    let mut given = GcVec::new(cx);
    iterate(cx, args.get(1), |value| given.push(cx, value))?;
    let wants_stack = Dictionary::new(cx, args.get(2), "options")?.flag(cx, "traceStack")?;
    let types: Vec<ValType> = tag.ty.ty().params().collect();
    if given.len() != types.len() {
        return Err(type_error!(cx, "The tag takes {} arguments, not {}", types.len(), given.len()));
    }
    let stack =
        if wants_stack { cx.new_error(ErrorKind::Error, "").get(cx, "stack")? } else { Value::UNDEFINED };
    let prototype = added_prototype(cx, args, &PROTOTYPE)?;
    let arguments = given.iter().zip(&types).map(|(&value, ty)| checked_argument(cx, value, ty));
    create(cx, prototype, args.get(0), arguments, stack).map(Value::from)
}

/// Only a store can tell whether a reference has a type.
fn checked_argument(cx: &Cx, value: Value, ty: &ValType) -> JsResult<Portable> {
    let argument = coerce(cx, value, ty)?;
    if ty.is_ref() && !ty.is_externref() {
        let group = values::group_of(cx, value).map_or_else(|| Group::new(cx), Ok)?;
        let _scope = RootScope::new(group);
        lower(cx, group, argument, ty)?;
    }
    Ok(argument)
}

fn is(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let exception = this(cx, args)?;
    tag::state(cx, args.get(0))?;
    Ok((exception.tag == args.get(0)).into())
}

fn get_argument(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let exception = this(cx, args)?;
    let tag = tag::state(cx, args.get(0))?;
    let index = to_address(cx, args.get(1), false)? as usize;
    if exception.tag != args.get(0) {
        return Err(type_error!(cx, "The exception has another tag"));
    }
    let ty =
        tag.ty.ty().param(index).ok_or_else(|| range_error!(cx, "The exception has no argument {index}"))?;
    reveal(cx, exception.argument(index), &ty)
}

/// What a value that a script throws is in a store.
pub fn lower_exception(cx: &Cx, group: Group, thrown: Value) -> JsResult<Rooted<ExnRef>> {
    let (Some(wrapper), Some(state)) = (thrown.as_object(), BRAND.payload::<ExceptionState>(cx, thrown))
    else {
        let argument = lower(cx, group, coerce(cx, thrown, &ValType::EXTERNREF)?, &ValType::EXTERNREF)?;
        return allocate(cx, group, tag::javascript(cx)?, &[argument]);
    };
    if let Some((number, identity)) = &*state.thrown.borrow()
        && *number == group.number
        && let Root::Exception(root) = &identity.root
    {
        return Ok(root.to_rooted(group));
    }
    cx.check_stack()?;
    let ty = tag::state(cx, state.tag)?.ty.ty().clone();
    let arguments = ty.params().enumerate().map(|(index, ty)| lower(cx, group, state.argument(index), &ty));
    let exception = allocate(cx, group, state.tag, &arguments.collect::<JsResult<Vec<_>>>()?)?;
    let root = Root::Exception(exception.to_owned_rooted(group).or_throw(cx, group)?);
    associate(cx, group, root, wrapper)?;
    Ok(exception)
}

fn allocate(cx: &Cx, group: Group, tag: Value, arguments: &[Val]) -> JsResult<Rooted<ExnRef>> {
    let tag = group.import_tag(cx, tag)?;
    let ty = ExnType::from_tag_type(&tag.ty(group)).or_throw(cx, group)?;
    ExnRef::new(group, &ExnRefPre::new(group, ty), &tag, arguments).or_throw(cx, group)
}

/// What a store's exception is to a script.
pub fn lift_exception(cx: &Cx, mut group: Group, exception: Rooted<ExnRef>) -> JsResult<Value> {
    cx.check_stack()?;
    let tag = group.export_tag(cx, exception.tag(group).or_throw(cx, group)?)?;
    let fields: wasmtime::Result<Vec<Val>> = exception.fields(&mut group).map(Iterator::collect);
    let fields = fields.or_throw(cx, group)?;
    if tag::state(cx, tag)?.is_javascript {
        return values::to_js(cx, group, fields[0], &ValType::EXTERNREF);
    }
    let root = Root::Exception(exception.to_owned_rooted(group).or_throw(cx, group)?);
    if let Some(wrapper) = group.wrapper_of(cx, &root)? {
        return Ok(wrapper.into());
    }
    let arguments = fields.into_iter().map(|field| lift(cx, group, field));
    let wrapper = create(cx, cx.intrinsic(&PROTOTYPE), tag, arguments, Value::UNDEFINED)?;
    associate(cx, group, root, wrapper)?;
    Ok(wrapper.into())
}

fn associate(cx: &Cx, group: Group, root: Root, wrapper: Object) -> JsResult<()> {
    let identity = Identity::new(root);
    group.set_wrapper(cx, &identity, wrapper)?;
    let state = BRAND.payload::<ExceptionState>(cx, wrapper.into()).expect("it is an exception");
    state.thrown.replace(Some((group.number, identity)));
    Ok(())
}
