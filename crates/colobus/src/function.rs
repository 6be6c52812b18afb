//! Calling JavaScript functions from Rust, and Rust closures from JavaScript.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::{Rc, Weak};

use colobus_vm::{self as vm, Args, Attributes, Cx, Descriptor, GcVec, JsResult, Name, NativeDef, ToKey};

use crate::engine::Engine;
use crate::value::subtype;
use crate::{FromJs, IntoJs, Object, Realm, Result, Value};

/// A value that can be called.
#[derive(Clone, Debug, PartialEq)]
pub struct Function(pub(crate) Object);

subtype!(Function(Object), "a function", "((...args: any[]) => any)", vm::Value::is_callable);

impl Function {
    /// Makes a function of a Rust closure. See [`HostFn`] for what it may take and return.
    pub fn new<Parameters, F: HostFn<Parameters>>(
        realm: &Realm,
        name: &str,
        function: F,
    ) -> Result<Function> {
        Function::from_closure(realm, &HOST_FUNCTION, name, F::length(), move |call| function.call(call))
    }

    /// Calls it with a tuple of arguments, and `undefined` as `this`.
    pub fn call<T: FromJs>(&self, arguments: impl IntoArgs) -> Result<T> {
        self.call_with((), arguments)
    }

    /// Calls it as a method of `this`.
    pub fn call_with<T: FromJs>(&self, this: impl IntoJs, arguments: impl IntoArgs) -> Result<T> {
        let (this, arguments) = (this.into_js(self.realm())?, arguments.into_args(self.realm())?);
        self.realm().run(|cx| cx.call(self.raw(cx)?, this.raw(cx)?, &raw_list(cx, &arguments)?))
    }

    /// Calls it as `new` does.
    pub fn construct<T: FromJs>(&self, arguments: impl IntoArgs) -> Result<T> {
        let arguments = arguments.into_args(self.realm())?;
        self.realm()
            .run(|cx| Ok(cx.construct(self.raw(cx)?, self.raw(cx)?, &raw_list(cx, &arguments)?)?.into()))
    }

    pub(crate) fn from_closure(
        realm: &Realm,
        def: &'static NativeDef,
        name: &str,
        length: usize,
        body: impl Fn(&mut Call<'_>) -> Result<Value> + 'static,
    ) -> Result<Function> {
        let closure = Closure { engine: Rc::downgrade(&realm.engine()?), body: Box::new(body) };
        let function = realm.make(|cx| {
            let function = vm::Object::native(cx, def, &[vm::Value::cell(cx.new_payload(|| closure))]);
            for (key, value) in [(Name::Length, length.into()), (Name::Name, cx.atom(name).into())] {
                function.define(cx, key.to_key(cx), Descriptor::data(value, Attributes::CONFIGURABLE))?;
            }
            Ok(function.into())
        })?;
        Ok(Function(Object(function)))
    }
}

pub(crate) fn raw_list(cx: &Cx, values: &[Value]) -> JsResult<GcVec> {
    let mut list = GcVec::with_capacity(cx, values.len())?;
    values.iter().try_for_each(|value| list.push(cx, value.raw(cx)?))?;
    Ok(list)
}

type Body = dyn Fn(&mut Call<'_>) -> Result<Value>;

/// What a host function captures.
struct Closure {
    engine: Weak<Engine>,
    body: Box<Body>,
}

impl vm::Trace for Closure {
    fn trace(&self, _: &mut vm::Tracer<'_>) {}
}

pub(crate) static HOST_FUNCTION: NativeDef = NativeDef::new("", 0, call_closure);

pub(crate) fn call_closure(cx: &Cx, args: Args<'_>) -> JsResult<vm::Value> {
    let closure = args.capture(0).as_payload::<Closure>().expect("captured when the function was made");
    let result =
        call_host(&closure.engine, cx, |realm| (closure.body)(&mut Call { realm, cx, args, taken: 0 }))?;
    result.raw(cx)
}

/// Runs the host's code for a script. Its error is thrown, and its panic goes around JavaScript's frames.
pub(crate) fn call_host<T>(
    engine: &Weak<Engine>,
    cx: &Cx,
    body: impl FnOnce(&Realm) -> Result<T>,
) -> JsResult<T> {
    cx.check_stack()?;
    let realm = Realm::new(engine.clone(), cx, cx.realm());
    match catch_unwind(AssertUnwindSafe(|| body(&realm))) {
        // The host cannot swallow a limit.
        Ok(Ok(_)) if cx.termination().is_some() => Err(vm::Throw),
        Ok(result) => result.map_err(|error| realm.throw(cx, &error)),
        Err(panic) => Err(engine.upgrade().expect("a running engine is alive").defer_panic(panic)),
    }
}

/// A call of a host function, from which each [`Parameter`] takes its part.
pub struct Call<'a> {
    pub(crate) realm: &'a Realm,
    pub(crate) cx: &'a Cx,
    pub(crate) args: Args<'a>,
    taken: usize,
}

impl Call<'_> {
    fn next_argument<T: FromJs>(&mut self) -> Result<T> {
        self.taken += 1;
        self.convert(self.args.get(self.taken - 1), format_args!("argument {}", self.taken))
    }

    fn convert<T: FromJs>(&self, value: vm::Value, place: std::fmt::Arguments<'_>) -> Result<T> {
        T::from_js(self.realm.root(self.cx, value)).map_err(|mut error| {
            let path = std::mem::take(&mut error.0.path);
            let name = self.cx.function_name(self.args.callee());
            error.within(format_args!("{place}{path} of {name}"))
        })
    }
}

/// What a host function can take: any [`FromJs`] type for the next argument, [`Rest`], [`This`], or the
/// function's [`Realm`].
pub trait Parameter: Sized {
    /// How many arguments it adds to the function's `length`.
    #[doc(hidden)]
    const LENGTH: usize = 0;

    #[doc(hidden)]
    fn take(call: &mut Call<'_>) -> Result<Self>;
}

impl<T: FromJs> Parameter for T {
    const LENGTH: usize = 1;

    fn take(call: &mut Call<'_>) -> Result<T> {
        call.next_argument()
    }
}

/// All the remaining arguments, as a host function's parameter or as the arguments of a call.
#[derive(Clone, Debug)]
pub struct Rest<T>(pub Vec<T>);

impl<T: FromJs> Parameter for Rest<T> {
    fn take(call: &mut Call<'_>) -> Result<Self> {
        (call.taken..call.args.len()).map(|_| call.next_argument()).collect::<Result<_>>().map(Rest)
    }
}

/// The `this` of a call, as a host function's parameter.
#[derive(Clone, Debug)]
pub struct This<T>(pub T);

impl<T: FromJs> Parameter for This<T> {
    fn take(call: &mut Call<'_>) -> Result<Self> {
        call.convert(call.args.this(), format_args!("`this`")).map(This)
    }
}

impl Parameter for Realm {
    fn take(call: &mut Call<'_>) -> Result<Realm> {
        Ok(call.realm.clone())
    }
}

/// A closure that scripts can call: one that takes up to eight [`Parameter`]s and returns an [`IntoJs`]
/// type. If that is a `Result`, its error is thrown. If the closure panics, the script is stopped and the
/// panic goes on from the Rust code that ran it.
pub trait HostFn<Parameters>: 'static {
    #[doc(hidden)]
    fn length() -> usize;

    #[doc(hidden)]
    fn call(&self, call: &mut Call<'_>) -> Result<Value>;
}

/// The arguments of a call: a tuple of [`IntoJs`] types, or [`Rest`].
pub trait IntoArgs {
    /// Converts each of them.
    fn into_args(self, realm: &Realm) -> Result<Vec<Value>>;
}

impl<T: IntoJs> IntoArgs for Rest<T> {
    fn into_args(self, realm: &Realm) -> Result<Vec<Value>> {
        self.0.into_iter().map(|argument| argument.into_js(realm)).collect()
    }
}

macro_rules! arity {
    ($($ty:ident $index:tt)*) => {
        impl<Body, Return: IntoJs, $($ty: Parameter),*> HostFn<($($ty,)*)> for Body
        where
            Body: Fn($($ty),*) -> Return + 'static,
        {
            fn length() -> usize {
                <[usize]>::iter(&[$($ty::LENGTH),*]).sum()
            }

            fn call(&self, call: &mut Call<'_>) -> Result<Value> {
                self($($ty::take(call)?),*).into_js(call.realm)
            }
        }

        impl<$($ty: IntoJs),*> IntoArgs for ($($ty,)*) {
            fn into_args(self, _realm: &Realm) -> Result<Vec<Value>> {
                Ok(vec![$(self.$index.into_js(_realm)?),*])
            }
        }
    };
}

arity!();
arity!(A 0);
arity!(A 0 B 1);
arity!(A 0 B 1 C 2);
arity!(A 0 B 1 C 2 D 3);
arity!(A 0 B 1 C 2 D 3 E 4);
arity!(A 0 B 1 C 2 D 3 E 4 F 5);
arity!(A 0 B 1 C 2 D 3 E 4 F 5 G 6);
arity!(A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7);
