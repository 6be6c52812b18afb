//! The intrinsics that a realm has made for libraries other than the standard one.

use colobus_gc::{Trace, Tracer};
use rustc_hash::FxHashMap;

use crate::{Blueprint, Object, Value};

#[derive(Default)]
pub(super) struct AddedIntrinsics(FxHashMap<Identity, Object>);

/// The address of a blueprint, in a form that a heap image relocates.
#[derive(PartialEq, Eq)]
struct Identity(Value);

impl std::hash::Hash for Identity {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.bits().hash(state);
    }
}

impl AddedIntrinsics {
    pub fn get(&self, blueprint: &'static Blueprint) -> Option<Object> {
        self.0.get(&Identity(Value::from_static(blueprint))).copied()
    }

    pub fn insert(&mut self, blueprint: &'static Blueprint, object: Object) {
        self.0.insert(Identity(Value::from_static(blueprint)), object);
    }
}

impl Trace for AddedIntrinsics {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        for object in self.0.values() {
            object.trace(tracer);
        }
    }
}

colobus_persist::persist!(struct Identity { 0 });
colobus_persist::persist!(struct AddedIntrinsics { 0 });
