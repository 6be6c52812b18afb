//! A JavaScript engine.
//!
//! ```
//! let js = colobus::Runtime::new()?;
//! js.define("double", |n: f64| n * 2.0)?;
//! assert_eq!(js.eval::<i32>("double(21)")?, 42);
//! # Ok::<(), colobus::Error>(())
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod convert;
mod engine;
mod error;
mod function;
mod module;
mod realm;
mod runtime;
mod thrown;
#[cfg(feature = "unstable")]
#[doc(hidden)]
pub mod unstable;
mod value;
mod watchdog;

pub use convert::{FromJs, IntoJs};
pub use error::{Error, ErrorKind, Location, Result, StackFrame};
pub use function::{Call, Function, HostFn, IntoArgs, Parameter, Rest, This};
pub use module::{Module, ModuleLoader};
pub use realm::{Realm, Script};
pub use runtime::{Builder, InterruptHandle, Runtime};
pub use value::{Object, Value};
