//! A JavaScript engine with an optimizing JIT.
//!
//! ```
//! let js = colobus::Runtime::new()?;
//! js.define("double", |n: f64| n * 2.0)?;
//! assert_eq!(js.eval::<i32>("double(21)")?, 42);
//! # Ok::<(), colobus::Error>(())
//! ```
//!
//! A [`Runtime`] is a heap on one thread, and a [`Realm`] is a set of globals in it. Rust types cross over
//! through [`FromJs`] and [`IntoJs`], closures as a [`HostFn`], and structs as a [`macro@class`]. A script can
//! reach nothing outside its runtime but what the host gives it.
//!
//! Three Cargo features are on by default: `jit` compiles hot functions, `native-regexp` compiles hot regular
//! expressions, and `web` has `console`, timers, `URL` and the like.

#![deny(unsafe_code)]
#![warn(missing_docs)]

mod bytes;
mod class;
mod commonjs;
mod contents;
mod convert;
mod copies;
mod debugger;
mod declarations;
mod dozing;
mod engine;
mod error;
mod events;
#[cfg(feature = "web")]
mod fetch;
#[cfg(feature = "files")]
mod files;
mod function;
#[cfg(feature = "web")]
mod globals;
mod held;
#[cfg(feature = "inspector")]
mod inspector;
mod intercept;
mod jobs;
mod loader;
mod metering;
mod module;
#[cfg(not(feature = "web"))]
mod no_timers;
mod portable;
mod promise;
mod quiet;
mod realm;
mod realms;
mod replace;
mod report;
mod runtime;
mod serde;
mod signature;
mod snapshot;
mod task;
mod thrown;
mod time_limit;
mod typescript;
#[cfg(feature = "unstable")]
#[doc(hidden)]
pub mod unstable;
mod value;
mod watchdog;

#[cfg(feature = "web")]
use colobus_web::timers;
#[cfg(not(feature = "web"))]
use no_timers as timers;

/// Makes a type a class, on its `impl` block.
///
/// Each `pub` method becomes a method, or a static one if it has no `self`, with its name in camel case.
/// `#[constructor]`, `#[getter]` and `#[setter]` mark those, and `#[skip]` keeps a method from scripts. A
/// method can take what a [`HostFn`] can, and also `&str`, a slice, or a reference to an instance of a class.
///
/// `self` is borrowed until its method returns, and a script whose use of the object clashes with that gets a
/// `TypeError`. A method that calls scripts should take `this: &Instance<Self>` instead, and borrow between the calls.
///
/// | | |
/// |---|---|
/// | `#[name = "toJSON"]` | Gives a member another name. |
/// | `#[symbol = "iterator"]` | Puts a member under a well-known symbol. See [`Iter`]. |
/// | `#[class(name = "Point")]` | Gives the class another name. |
/// | `#[class(extends(shape: Shape))]` | Extends the class `Shape`, which the struct has in its field `shape`. |
///
/// ```
/// struct Counter(u32);
///
/// #[colobus::class]
/// impl Counter {
///     #[constructor]
///     fn new(start: Option<u32>) -> Counter {
///         Counter(start.unwrap_or(0))
///     }
///
///     pub fn count_up(&mut self) -> u32 {
///         self.0 += 1;
///         self.0
///     }
/// }
///
/// let js = colobus::Runtime::new()?;
/// js.expose::<Counter>()?;
/// assert_eq!(js.eval::<u32>("new Counter(41).countUp()")?, 42);
/// # Ok::<(), colobus::Error>(())
/// ```
pub use colobus_macros::class;
/// Lets [`Realm::expose`] take a function, so that its parameters' names and its doc comment reach
/// [`Realm::declarations`]. It can take what a method of a [`macro@class`] can. `#[function(name = "…")]`
/// gives it another name.
///
/// ```
/// /// Says hello.
/// #[colobus::function]
/// fn greet(name: &str) -> String {
///     format!("Hello, {name}")
/// }
///
/// let js = colobus::Runtime::new()?;
/// js.expose::<greet>()?;
/// assert_eq!(js.declarations(), "/** Says hello. */\ndeclare function greet(name: string): string;\n");
/// # Ok::<(), colobus::Error>(())
/// ```
pub use colobus_macros::function;
/// The crate whose `Request` and `Response` convert to and from those of scripts.
#[cfg(feature = "web")]
pub use http;

pub use self::bytes::Bytes;
pub use self::class::{Class, Instance, Iter};
pub use self::convert::{FromJs, IntoJs};
pub use self::declarations::Export;
pub use self::error::{Error, ErrorKind, Location, Result, StackFrame};
#[cfg(feature = "web")]
pub use self::fetch::Body;
#[cfg(feature = "files")]
pub use self::files::Files;
pub use self::function::Function;
#[cfg(feature = "web")]
pub use self::globals::{Global, Level};
pub use self::held::Held;
#[cfg(feature = "inspector")]
pub use self::inspector::{Inspector, InspectorServer, InspectorSession};
pub use self::intercept::Interceptor;
pub use self::metering::Usage;
pub use self::module::{Module, ModuleFormat, ModuleLoader, SourceReader};
pub use self::portable::Portable;
pub use self::promise::Promise;
pub use self::realm::{Realm, Script};
pub use self::report::{Finding, FindingKind, HotBuiltin, HotFunction, Report, Tier};
pub use self::runtime::{Builder, InterruptHandle, Runtime};
pub use self::serde::Serde;
pub use self::signature::{Call, HostFn, IntoArgs, Parameter, Rest, Sendable, This};
pub use self::snapshot::Snapshot;
pub use self::value::{Object, Value};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/embedding.md")]
mod manual {}

#[cfg(all(doctest, feature = "files"))]
#[doc = include_str!("../../../docs/packages.md")]
mod packages_manual {}

#[cfg(all(doctest, feature = "web"))]
#[doc = include_str!("../../../docs/web.md")]
mod web_manual {}

#[cfg(all(doctest, feature = "web"))]
#[doc = include_str!("../../../docs/servers.md")]
mod servers_manual {}

#[cfg(all(doctest, feature = "typescript"))]
#[doc = include_str!("../../../docs/typescript.md")]
mod typescript_manual {}

#[cfg(all(doctest, feature = "inspector"))]
#[doc = include_str!("../../../docs/debugging.md")]
mod debugging_manual {}

/// What the macros expand to.
#[doc(hidden)]
pub mod __private {
    pub use crate::class::{Bases, Constructed, IfNotSend, IfSend, Members, SendProof, View};
    pub use crate::declarations::{Description, export_function};
    pub use crate::serde::results::{IfNotTraced, IfTraced};
}
