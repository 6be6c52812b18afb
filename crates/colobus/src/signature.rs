//! What a host function can take and return.

use colobus_vm::{self as vm, Args, Cx, NumericFn};

use crate::class::{IfSend, SendProof};
use crate::{FromJs, IntoJs, Promise, Realm, Result, Value};

/// A call of a host function, from which each [`Parameter`] takes its part.
pub struct Call<'a> {
    pub(crate) realm: &'a Realm,
    pub(crate) cx: &'a Cx,
    pub(crate) args: Args<'a>,
    pub(crate) this: vm::Value,
    pub(crate) taken: usize,
}

impl Call<'_> {
    pub(crate) fn peek_argument(&self) -> vm::Value {
        self.args.get(self.taken)
    }

    pub(crate) fn next_argument<T: FromJs>(&mut self) -> Result<T> {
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

/// What a host function can take: any [`FromJs`] type or a [`crate::Held`] one for the next argument,
/// [`Rest`], [`This`], or the function's [`Realm`].
pub trait Parameter: Sized {
    /// How many arguments it adds to the function's `length`.
    #[doc(hidden)]
    const LENGTH: usize = 0;
    #[doc(hidden)]
    const OF_NUMBER: Option<fn(f64) -> Self> = None;
    #[doc(hidden)]
    fn take(call: &mut Call<'_>) -> Result<Self>;
    /// As in `name: string`, if callers pass it.
    #[doc(hidden)]
    fn declared(_name: &str) -> Option<String> {
        None
    }
}

impl<T: FromJs> Parameter for T {
    const LENGTH: usize = 1;
    const OF_NUMBER: Option<fn(f64) -> T> = T::FROM_NUMBER;

    fn take(call: &mut Call<'_>) -> Result<T> {
        call.next_argument()
    }

    fn declared(name: &str) -> Option<String> {
        Some(format!("{name}: {}", T::declared_type()))
    }
}

/// All the remaining arguments, as a host function's parameter or as the arguments of a call.
#[derive(Clone, Debug)]
pub struct Rest<T>(pub Vec<T>);

impl<T: FromJs> Parameter for Rest<T> {
    fn take(call: &mut Call<'_>) -> Result<Self> {
        (call.taken..call.args.len()).map(|_| call.next_argument()).collect::<Result<_>>().map(Rest)
    }

    fn declared(name: &str) -> Option<String> {
        Some(format!("...{name}: Array<{}>", T::declared_type()))
    }
}

/// The `this` of a call, as a host function's parameter.
#[derive(Clone, Debug)]
pub struct This<T>(pub T);

impl<T: FromJs> Parameter for This<T> {
    fn take(call: &mut Call<'_>) -> Result<Self> {
        call.convert(call.this, format_args!("`this`")).map(This)
    }
}

impl Parameter for Realm {
    fn take(call: &mut Call<'_>) -> Result<Realm> {
        Ok(call.realm.clone())
    }
}

/// Names a parameter, given its index among the closure's parameters and among the script's arguments.
pub(crate) type Namer<'a> = dyn Fn(usize, usize) -> String + 'a;

/// A closure that scripts can call: one that takes up to eight [`Parameter`]s, and returns an [`IntoJs`]
/// type or a future of one, which scripts get as a promise. If that type is a `Result`, its error is
/// thrown. If the closure panics, the script is stopped and the panic goes on from the Rust code that ran it.
///
/// A closure from up to four `f64`s to an `f64`, which captures nothing that needs dropping, can be called
/// straight from optimized code. It cannot use the runtime.
pub trait HostFn<Parameters>: Sized + 'static {
    #[doc(hidden)]
    const LENGTH: usize;
    #[doc(hidden)]
    const IS_NUMERIC: bool = false;
    #[doc(hidden)]
    fn call(&self, call: &mut Call<'_>) -> Result<Value>;
    #[doc(hidden)]
    fn call_numeric(&self, _numbers: [f64; NumericFn::MAX_ARITY]) -> f64 {
        f64::NAN
    }
    #[doc(hidden)]
    fn declared_parameters(name: &Namer<'_>) -> Vec<String>;
    #[doc(hidden)]
    fn declared_result() -> String;
    #[doc(hidden)]
    fn send_proof() -> Option<SendProof<Self>> {
        None
    }
}

/// Marks a closure or a module loader as free to go to another thread with its runtime. See
/// [`crate::Runtime::into_portable`].
#[derive(Clone, Copy, Debug)]
pub struct Sendable<T: Send>(pub T);

impl<P, F: HostFn<P> + Send> HostFn<[P; 1]> for Sendable<F> {
    const LENGTH: usize = F::LENGTH;
    const IS_NUMERIC: bool = F::IS_NUMERIC;

    fn call(&self, call: &mut Call<'_>) -> Result<Value> {
        self.0.call(call)
    }

    #[inline]
    fn call_numeric(&self, numbers: [f64; NumericFn::MAX_ARITY]) -> f64 {
        self.0.call_numeric(numbers)
    }

    fn declared_parameters(name: &Namer<'_>) -> Vec<String> {
        F::declared_parameters(name)
    }

    fn declared_result() -> String {
        F::declared_result()
    }

    fn send_proof() -> Option<SendProof<Self>> {
        (&std::marker::PhantomData).send_proof()
    }
}

/// The arguments of a call: a tuple of [`IntoJs`] types, or [`Rest`].
pub trait IntoArgs {
    /// Converts each of them.
    fn into_args(self, realm: &Realm) -> Result<Vec<Value>>;

    /// The same, where they need not be on the heap.
    #[doc(hidden)]
    fn lend_args<T>(self, realm: &Realm, borrow: impl FnOnce(&[Value]) -> Result<T>) -> Result<T>
    where
        Self: Sized,
    {
        borrow(&self.into_args(realm)?)
    }
}

impl<T: IntoJs> IntoArgs for Rest<T> {
    fn into_args(self, realm: &Realm) -> Result<Vec<Value>> {
        self.0.into_iter().map(|argument| argument.into_js(realm)).collect()
    }
}

/// What the two kinds of closure have in common.
macro_rules! parameters {
    ($($ty:ident $index:tt)*) => {
        const LENGTH: usize = 0 $(+ $ty::LENGTH)*;

        fn declared_parameters(name: &Namer<'_>) -> Vec<String> {
            let all: [fn(&str) -> Option<String>; _] = [$($ty::declared),*];
            let passed = all.iter().enumerate().filter(|(_, declare)| declare("").is_some());
            passed.enumerate().filter_map(|(argument, (index, declare))| declare(&name(index, argument))).collect()
        }
    };
}

macro_rules! arity {
    ($($ty:ident $index:tt)*) => {
        impl<Body, Return: IntoJs, $($ty: Parameter),*> HostFn<($($ty,)*)> for Body
        where
            Body: Fn($($ty),*) -> Return + 'static,
        {
            parameters!($($ty $index)*);

            const IS_NUMERIC: bool = Return::INTO_NUMBER.is_some() $(&& $ty::OF_NUMBER.is_some() && $index < NumericFn::MAX_ARITY)*;

            fn call(&self, call: &mut Call<'_>) -> Result<Value> {
                self($($ty::take(call)?),*).into_js(call.realm)
            }

            #[inline]
            fn call_numeric(&self, _numbers: [f64; NumericFn::MAX_ARITY]) -> f64 {
                let call = || Some(Return::INTO_NUMBER?(self($($ty::OF_NUMBER?(*_numbers.get($index)?)),*)));
                call().unwrap_or(f64::NAN)
            }

            fn declared_result() -> String {
                Return::declared_type()
            }
        }

        impl<Body, Return: Future<Output: IntoJs> + 'static, $($ty: Parameter),*> HostFn<Promise<($($ty,)*)>> for Body
        where
            Body: Fn($($ty),*) -> Return + 'static,
        {
            parameters!($($ty $index)*);

            fn call(&self, call: &mut Call<'_>) -> Result<Value> {
                Promise::<Value>::spawn(call.realm, self($($ty::take(call)?),*))?.into_js(call.realm)
            }

            fn declared_result() -> String {
                <Promise<Return::Output> as IntoJs>::declared_type()
            }
        }

        impl<$($ty: IntoJs),*> IntoArgs for ($($ty,)*) {
            fn into_args(self, _realm: &Realm) -> Result<Vec<Value>> {
                Ok(vec![$(self.$index.into_js(_realm)?),*])
            }

            #[inline]
            fn lend_args<T>(self, _realm: &Realm, borrow: impl FnOnce(&[Value]) -> Result<T>) -> Result<T> {
                borrow(&[$(self.$index.into_js(_realm)?),*])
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
