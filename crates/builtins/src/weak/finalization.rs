//! [FinalizationRegistry objects](https://tc39.es/ecma262/#sec-finalization-registry-objects).
//!
//! The runtime, and not the registry, lists the registrations. Each holds its value for as long as its
//! registry lives. Those with the same token share a [`Ticket`], which the registry files under the
//! token, and unregistering cancels.

use std::cell::RefCell;

use colobus_vm::{
    Args, Blueprint, Class, Cx, Extension, Gc, Intrinsic, JsResult, List, Member, NativeDef, Object, Trace,
    Tracer, Value, WeakKey, WeakList, WeakTable, type_error,
};

use super::weak_key;
use crate::operations::{callable, class_this, new_prototype, require_new};

pub static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("FinalizationRegistry", 1, construct),
    &[&[Member::prototype(Intrinsic::FinalizationRegistryPrototype)]],
);

pub static PROTOTYPE: Blueprint = Blueprint::object(&[&[
    Member::intrinsic("constructor", Intrinsic::FinalizationRegistry),
    Member::method("register", 2, register),
    Member::method("unregister", 1, unregister),
    Member::to_string_tag("FinalizationRegistry"),
]]);

const CALLBACK: u32 = 0;
const TICKETS: u32 = 1;

/// A list whose one item counts the registrations that are yet to be cleaned up. It is zero once they
/// are cancelled, and is never used again after that.
type Ticket = Gc<List<Value>>;

fn outstanding(ticket: Ticket) -> i32 {
    ticket.at(0).as_int32().unwrap_or(0)
}

#[derive(Clone, Copy)]
struct Registration {
    registry: WeakKey,
    held: Value,
    ticket: Ticket,
}

impl Registration {
    fn arguments(self) -> [Value; 3] {
        [self.registry.value(), self.held, Value::cell(self.ticket)]
    }
}

#[derive(Default)]
struct Registrations {
    waiting: WeakList<(WeakKey, Registration)>,
    /// Those whose targets are gone.
    due: RefCell<Vec<Registration>>,
}

impl Trace for Registrations {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.waiting.trace(tracer, |(_, it), tracer| {
            it.arguments().iter().for_each(|&part| it.registry.keep(part, tracer))
        });
        self.due.borrow().iter().for_each(|it| it.arguments().trace(tracer));
    }
}

impl Extension for Registrations {
    fn sweep_weak(&self, tracer: &Tracer<'_>) {
        self.waiting.sweep(tracer, |&(target, it)| {
            let is_wanted = it.registry.is_live(tracer) && outstanding(it.ticket) > 0;
            self.due.borrow_mut().extend((is_wanted && !target.is_live(tracer)).then_some(it));
            is_wanted && target.is_live(tracer)
        });
    }
}

/// <https://tc39.es/ecma262/#sec-finalization-registry-cleanup-callback>
fn construct(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    require_new(cx, args)?;
    let callback = callable(cx, args.get(0))?;
    let prototype = new_prototype(cx, args, Intrinsic::FinalizationRegistryPrototype)?;
    Ok(Object::new(cx, Class::FinalizationRegistry, Some(prototype), &[callback, WeakTable::new(cx).into()])
        .into())
}

fn this_tickets(cx: &Cx, args: Args<'_>) -> JsResult<WeakTable> {
    let registry = class_this(cx, args, Class::FinalizationRegistry)?;
    Ok(WeakTable::from_value(registry.field(TICKETS)).expect("the class was checked"))
}

fn open_ticket(found: Option<Value>) -> Option<Ticket> {
    found?.as_list().filter(|&ticket| outstanding(ticket) > 0)
}

/// <https://tc39.es/ecma262/#sec-finalization-registry.prototype.register>
fn register(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (tickets, held) = (this_tickets(cx, args)?, args.get(1));
    let target = weak_key(cx, args.get(0), "FinalizationRegistry target")?;
    if target.value() == held {
        return Err(type_error!(cx, "The target and the held value must not be the same"));
    }
    let token = args.get(2).defined().map(|token| weak_key(cx, token, "unregister token")).transpose()?;
    let ticket = open_ticket(token.and_then(|token| tickets.get(token)))
        .unwrap_or_else(|| List::from_slice(cx, &[0.into()]));
    ticket.set(cx, 0, (outstanding(ticket) + 1).into());
    token.map_or(Ok(()), |token| tickets.insert(cx, token, Value::cell(ticket)))?;
    cx.note_external(size_of::<(WeakKey, Registration)>());
    let registry = WeakKey::new(args.this()).expect("a registry is an object");
    cx.extensions.get::<Registrations>().waiting.push((target, Registration { registry, held, ticket }));
    Ok(Value::UNDEFINED)
}

/// <https://tc39.es/ecma262/#sec-finalization-registry.prototype.unregister>
fn unregister(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let ticket = open_ticket(this_tickets(cx, args)?.remove(weak_key(cx, args.get(0), "unregister token")?));
    if let Some(ticket) = ticket {
        ticket.set(cx, 0, 0.into());
    }
    Ok(ticket.is_some().into())
}

pub(super) fn queue_cleanups(cx: &Cx) {
    let due = cx.extensions.get::<Registrations>().due.take();
    for registration in due {
        let registry = registration.registry.value().as_object().expect("a registry is an object");
        let callback = registry.field(CALLBACK).as_object().expect("its callback is a function");
        let realm = callback.feedback().realm;
        cx.enqueue(colobus_vm::Job { run: clean_up, arguments: registration.arguments(), realm });
    }
}

fn clean_up(cx: &Cx, [registry, held, ticket]: [Value; 3]) -> JsResult<()> {
    let Some(ticket) = open_ticket(Some(ticket)) else { return Ok(()) };
    ticket.set(cx, 0, (outstanding(ticket) - 1).into());
    cx.call(registry.to_object(cx)?.field(CALLBACK), Value::UNDEFINED, &[held]).map(drop)
}
