//! Calling JavaScript functions from Rust, and Rust closures from JavaScript.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::{Rc, Weak};

use colobus_vm::{
    self as vm, Args, Attributes, Cx, Descriptor, GcVec, JsResult, Name, NativeDef, NumericFn, ToKey,
};

use crate::engine::{Adopted, Engine};
use crate::snapshot::Binding;
use crate::value::subtype;
use crate::{Call, FromJs, HostFn, IntoArgs, IntoJs, Object, Realm, Result, Value};

/// So many are passed from the stack.
const FEW_ARGUMENTS: usize = 8;

/// A value that can be called.
#[derive(Clone, Debug, PartialEq)]
pub struct Function(pub(crate) Object);

subtype!(Function(Object), "a function", "((...args: any[]) => any)", vm::Value::is_callable);

impl Function {
    /// Makes a function of a Rust closure. See [`HostFn`] for what it may take and return.
    pub fn new<Parameters>(realm: &Realm, name: &str, function: impl HostFn<Parameters>) -> Result<Function> {
        Function::host(realm, &HOST_FUNCTION, name, function)
    }

    /// Calls it with a tuple of arguments, and `undefined` as `this`.
    pub fn call<T: FromJs>(&self, arguments: impl IntoArgs) -> Result<T> {
        self.call_with((), arguments)
    }

    /// Calls it as a method of `this`.
    pub fn call_with<T: FromJs>(&self, this: impl IntoJs, arguments: impl IntoArgs) -> Result<T> {
        let this = this.into_js(self.realm())?;
        arguments.lend_args(self.realm(), |arguments| {
            self.realm().run(|cx| {
                let (function, this) = (self.raw(cx)?, this.raw(cx)?);
                let mut few = [vm::Value::UNDEFINED; FEW_ARGUMENTS];
                let Some(few) = few.get_mut(..arguments.len()) else {
                    return cx.call(function, this, &raw_list(cx, arguments)?);
                };
                for (raw, argument) in few.iter_mut().zip(arguments) {
                    *raw = argument.raw(cx)?;
                }
                cx.call(function, this, few)
            })
        })
    }

    /// Calls it as `new` does.
    pub fn construct<T: FromJs>(&self, arguments: impl IntoArgs) -> Result<T> {
        let arguments = arguments.into_args(self.realm())?;
        self.realm()
            .run(|cx| Ok(cx.construct(self.raw(cx)?, self.raw(cx)?, &raw_list(cx, &arguments)?)?.into()))
    }

    pub(crate) fn host<P, F: HostFn<P>>(
        realm: &Realm,
        def: &'static NativeDef,
        name: &str,
        function: F,
    ) -> Result<Function> {
        let engine = realm.engine()?;
        let (body, direct): (Box<Body>, _) = if F::IS_NUMERIC && !std::mem::needs_drop::<F>() {
            let (body, direct) = numeric(&engine, function);
            (body, Some(direct))
        } else {
            (Box::new(move |call| function.call(call)), None)
        };
        let closure =
            engine.adopt(Closure { engine: Rc::downgrade(&engine), body }, F::send_proof().is_some());
        let function = realm.make(|cx| {
            let direct =
                direct.map_or(vm::Value::UNDEFINED, |direct| vm::Value::cell(cx.new_payload(|| direct)));
            let function =
                vm::Object::native(cx, def, &[vm::Value::cell(cx.new_payload(|| closure)), direct]);
            for (key, value) in [(Name::Length, F::LENGTH.into()), (Name::Name, cx.atom(name).into())] {
                function.define(cx, key.to_key(cx), Descriptor::data(value, Attributes::CONFIGURABLE))?;
            }
            Ok(function.into())
        })?;
        engine.note_binding(|| Binding {
            name: format!("function {name}"),
            object: function.clone(),
            class: None,
        });
        Ok(Function(Object(function)))
    }
}

/// The two ways into a function of numbers. Neither lets it use the runtime, so it behaves alike in every
/// tier.
fn numeric<P, F: HostFn<P>>(engine: &Rc<Engine>, function: F) -> (Box<Body>, NumericFn) {
    let function = Rc::new(function);
    let lock = engine.lock();
    let weak = Rc::downgrade(engine);
    let direct = NumericFn::new(F::LENGTH, {
        let function = function.clone();
        let lock = engine.lock();
        move |numbers| {
            catch_unwind(AssertUnwindSafe(|| lock.around(|| function.call_numeric(numbers)))).unwrap_or_else(
                |panic| {
                    weak.upgrade().expect("a running engine is alive").defer_panic(panic);
                    f64::NAN
                },
            )
        }
    });
    let body = move |call: &mut Call<'_>| {
        let mut numbers = [0.0; NumericFn::MAX_ARITY];
        for number in &mut numbers[..F::LENGTH] {
            call.next_argument().map(|next| *number = next)?;
        }
        Ok(call.realm.immediate(lock.around(|| function.call_numeric(numbers))))
    };
    (Box::new(body), direct)
}

pub(crate) fn raw_list(cx: &Cx, values: &[Value]) -> JsResult<GcVec> {
    let mut list = GcVec::with_capacity(cx, values.len())?;
    for value in values {
        list.push(cx, value.raw(cx)?)?;
    }
    Ok(list)
}

type Body = dyn Fn(&mut Call<'_>) -> Result<Value>;

/// What a host function captures.
struct Closure {
    engine: Weak<Engine>,
    body: Box<Body>,
}

pub(crate) static HOST_FUNCTION: NativeDef =
    NativeDef::new("", 0, |cx, args| call_closure(cx, args, args.this()));

pub(crate) fn call_closure(cx: &Cx, args: Args<'_>, this: vm::Value) -> JsResult<vm::Value> {
    let closure =
        args.capture(0).as_payload::<Adopted<Closure>>().expect("captured when the function was made");
    call_host(&closure.engine, cx, |realm| (closure.body)(&mut Call { realm, cx, args, this, taken: 0 }))?
        .raw(cx)
}

/// Runs the host's code for a script. Its error is thrown, and its panic goes around JavaScript's frames.
pub(crate) fn call_host<T>(
    engine: &Weak<Engine>,
    cx: &Cx,
    body: impl FnOnce(&Realm) -> Result<T>,
) -> JsResult<T> {
    cx.check_stack()?;
    cx.poll()?;
    let engine = engine.upgrade().expect("a running engine is alive");
    let realm = Realm::new(&engine, cx.realm());
    let result = catch_unwind(AssertUnwindSafe(|| {
        engine.drop_dead();
        realm.ensure_open().and_then(|()| body(&realm)).map_err(|error| realm.throw(cx, &error))
    }));
    match result {
        // The host cannot swallow a limit.
        Ok(_) if cx.termination().is_some() => Err(vm::Throw),
        Ok(result) => result,
        Err(panic) => {
            engine.defer_panic(panic);
            Err(cx.terminate(vm::Termination::Interrupted))
        }
    }
}
