//! The values that a client holds, by id. Each stays alive until its group is released or the client leaves.

mod copy;
mod describe;
mod properties;

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use colobus_vm::{Attributes, Cx, Handle, JsResult, Object, Value};
pub use copy::copied;
pub use describe::summary;
pub use properties::{private_fields, private_name};
use serde_json::{Value as Json, json};

use crate::agent::Agent;
use crate::protocol::{Outcome, Parameters, refused};

/// What a pause showed, which lasts as long as that does.
pub const PAUSE_GROUP: &str = "backtrace";
pub const CONSOLE_GROUP: &str = "console";
/// The objects of older messages of the console can no longer be opened.
const MAX_LOGGED: usize = 1000;

#[derive(Clone)]
enum Held {
    Value(Handle),
    /// A scope of a paused frame. The number after its last stands for the global `let`s and `const`s.
    Scope {
        frame: usize,
        number: usize,
    },
}

#[derive(Default)]
pub struct Objects {
    held: BTreeMap<u64, (Held, Rc<str>)>,
    last_id: u64,
    /// The ids that each message took.
    logged: VecDeque<std::ops::RangeInclusive<u64>>,
}

impl Objects {
    fn add(&mut self, held: Held, group: &str) -> String {
        self.last_id += 1;
        self.held.insert(self.last_id, (held, group.into()));
        self.last_id.to_string()
    }

    fn find(&self, id: &str) -> Outcome<(Held, Rc<str>)> {
        let found = id.parse().ok().and_then(|id| self.held.get(&id));
        found.cloned().ok_or_else(|| refused("Could not find object with given id"))
    }

    pub fn release(&mut self, id: &str) {
        if let Ok(id) = id.parse() {
            self.held.remove(&id);
        }
    }

    pub fn release_group(&mut self, group: &str) {
        self.held.retain(|_, (_, own)| &**own != group);
    }
}

/// How a client wants a value.
#[derive(Clone, Copy)]
pub struct Showing<'a> {
    group: &'a str,
    has_preview: bool,
    pub is_by_value: bool,
}

impl<'a> Showing<'a> {
    pub fn in_group(group: &'a str) -> Showing<'a> {
        Showing { group, has_preview: false, is_by_value: false }
    }

    pub fn asked_by(parameters: Parameters<'a>) -> Showing<'a> {
        Showing {
            group: parameters.optional_text("objectGroup").unwrap_or_default(),
            has_preview: parameters.flag("generatePreview"),
            is_by_value: parameters.flag("returnByValue"),
        }
    }
}

impl Agent {
    /// The `Runtime.RemoteObject` of a scope.
    pub(crate) fn describe_scope(&self, frame: usize, number: usize) -> Json {
        let id = self.objects.borrow_mut().add(Held::Scope { frame, number }, PAUSE_GROUP);
        json!({ "type": "object", "className": "Object", "description": "Object", "objectId": id })
    }

    pub(crate) fn describe_logged(&self, cx: &Cx, values: &[Value]) -> JsResult<Vec<Json>> {
        let first = self.objects.borrow().last_id + 1;
        let showing = Showing { has_preview: true, ..Showing::in_group(CONSOLE_GROUP) };
        let described = values.iter().map(|&value| self.describe(cx, value, showing)).collect();
        let objects = &mut *self.objects.borrow_mut();
        objects.logged.push_back(first..=objects.last_id);
        if objects.logged.len() > MAX_LOGGED {
            for id in objects.logged.pop_front().into_iter().flatten() {
                objects.held.remove(&id);
            }
        }
        described
    }

    /// A scope becomes an object with what its variables hold now.
    pub(crate) fn object_named(&self, cx: &Cx, id: &str) -> Outcome<Value> {
        let (held, _) = self.objects.borrow().find(id)?;
        let (frame, number) = match held {
            Held::Value(handle) => return Ok(handle.get(cx).unwrap_or_default()),
            Held::Scope { frame, number } => (frame, number),
        };
        self.with_frame(frame, |frame| {
            let copy = bare_object(cx)?;
            let Some(scope) = frame.scopes().into_iter().nth(number) else {
                let lexicals = frame.realm().lexicals();
                for &key in lexicals.own_keys(cx)?.iter() {
                    if let Some(own) = lexicals.get_named(cx, key).filter(|own| !own.value.is_hole()) {
                        copy.add(cx, key, own.value, Attributes::DEFAULT);
                    }
                }
                return Ok(copy.into());
            };
            for variable in &scope.variables {
                match frame.read(cx, variable.home) {
                    Some(object) if scope.role == colobus_bytecode::ScopeRole::With => return Ok(object),
                    Some(value) => copy.create(cx, variable.name.to_string().as_str(), value)?,
                    None => {}
                }
            }
            Ok(copy.into())
        })
    }

    /// The value of a `Runtime.CallArgument`.
    pub(crate) fn argument(&self, cx: &Cx, argument: Parameters<'_>) -> Outcome<Value> {
        if let Some(id) = argument.optional_text("objectId") {
            self.object_named(cx, id)
        } else if let Some(text) = argument.optional_text("unserializableValue") {
            copy::unserializable(cx, text)
        } else {
            Ok(argument.get("value").map_or(Ok(Value::UNDEFINED), |value| copy::from_json(cx, value.0))?)
        }
    }
}

fn bare_object(cx: &Cx) -> JsResult<Object> {
    let object = Object::plain(cx);
    object.set_prototype(cx, None).map(|_| object)
}
