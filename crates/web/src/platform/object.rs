//! The objects of the modules' interfaces. All have one brand, and hold a `State` of `idl.js`, whose class tells
//! them apart and whose methods say how they are shown and copied.

use colobus_vm::{Brand, Cx, JsResult, Member, Object, Value};

use super::native;

static BRAND: Brand = Brand::new("platform object", 1);

pub(super) const NATIVES: &[Member] = &[
    native("createObject", |cx, args| Ok(BRAND.create(cx, args.get(0).as_object(), &[args.get(1)]).into())),
    native("stateOf", |cx, args| Ok(State::of(cx, args.get(0)).map_or(Value::UNDEFINED, |state| state.0))),
];

#[derive(Clone, Copy)]
pub struct State(Value);

impl State {
    pub fn of(cx: &Cx, value: Value) -> Option<State> {
        BRAND.find(cx, value).map(|object| State(object.field(0)))
    }

    fn call(self, cx: &Cx, method: &str, arguments: &[Value]) -> JsResult<Value> {
        cx.call(self.0.get(cx, method)?, self.0, arguments)
    }

    /// An object with the properties that the console shows.
    pub fn show(self, cx: &Cx) -> JsResult<Value> {
        self.call(cx, "show", &[])
    }

    pub fn is_shown_whole(self, cx: &Cx) -> JsResult<bool> {
        Ok(self.0.get(cx, "isShownWhole")?.is_truthy())
    }

    pub fn copy(self, cx: &Cx) -> JsResult<Option<Object>> {
        Ok(self.call(cx, "copy", &[])?.as_object())
    }

    /// The object that a transfer would give, if there can be one. Nothing moves until [`State::move_to`].
    pub fn make_heir(self, cx: &Cx) -> JsResult<Option<Object>> {
        Ok(self.call(cx, "makeHeir", &[])?.as_object())
    }

    pub fn move_to(self, cx: &Cx, heir: Value) -> JsResult<()> {
        self.call(cx, "moveTo", &[heir]).map(drop)
    }
}
