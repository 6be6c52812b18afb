//! The optional globals, and the hook through which their console reaches the host.

use std::io::{self, Write};
use std::rc::Rc;

use colobus_vm::{self as vm, ToKey};
use colobus_web::{self as web, console};

pub use console::Level;

use crate::function::call_host;
use crate::{Realm, Result, Runtime, Value};

/// Globals that libraries often assume. None gives access to files, the network or other processes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Global {
    /// `console`, which writes to standard output and standard error unless [`Runtime::on_console`] is called.
    Console,
    /// `setTimeout`, `setInterval`, their `clear` functions, and `queueMicrotask`. Timers fire while the
    /// runtime is waited for, as by [`Runtime::run_until_idle`].
    Timers,
    /// `performance.now`.
    Performance,
    /// `TextEncoder` and `TextDecoder`.
    Encoding,
    /// `atob` and `btoa`.
    Base64,
    /// `structuredClone`.
    StructuredClone,
    /// `URL` and `URLSearchParams`.
    Url,
    /// `DOMException`.
    DomException,
    /// `EventTarget`, `Event` and its subclasses, `AbortController`, `AbortSignal`, `MessageChannel` and `MessagePort`.
    /// Messages and `AbortSignal.timeout` are served as timers are.
    Events,
    /// `ReadableStream`, `WritableStream` and `TransformStream` with their parts, and the streams for text and
    /// compression.
    Streams,
    /// `Request`, `Response`, `Headers`, `FormData`, `Blob` and `File`. For `fetch`, see [`Realm::install_fetch`].
    Http,
    /// `crypto`, with the system's randomness, SHA digests and HMAC.
    Crypto,
    /// `navigator.userAgent`.
    Navigator,
    /// `self` and `reportError`.
    Scope,
}

impl Global {
    /// Every one of them.
    pub const ALL: &[Global] = &[
        Global::Console,
        Global::Timers,
        Global::Performance,
        Global::Encoding,
        Global::Base64,
        Global::StructuredClone,
        Global::Url,
        Global::DomException,
        Global::Events,
        Global::Streams,
        Global::Http,
        Global::Crypto,
        Global::Navigator,
        Global::Scope,
    ];

    fn members(self) -> &'static [vm::Member] {
        match self {
            Global::Console => console::GLOBALS,
            Global::Timers => web::timers::GLOBALS,
            Global::Performance => web::timers::PERFORMANCE_GLOBALS,
            Global::Encoding => web::encoding::GLOBALS,
            Global::Base64 => web::encoding::BASE64_GLOBALS,
            Global::StructuredClone => web::clone::GLOBALS,
            Global::Url => web::url::GLOBALS,
            Global::DomException => web::exception::GLOBALS,
            Global::Events => web::platform::EVENT_GLOBALS,
            Global::Streams => web::platform::STREAM_GLOBALS,
            Global::Http => web::platform::HTTP_GLOBALS,
            Global::Crypto => web::platform::CRYPTO_GLOBALS,
            Global::Navigator => web::platform::NAVIGATOR_GLOBALS,
            Global::Scope => web::platform::SCOPE_GLOBALS,
        }
    }
}

impl Realm {
    /// Adds optional globals. A name that is already taken keeps its value.
    pub fn install(&self, globals: &[Global]) -> Result<()> {
        self.attempt(|cx| {
            let global = cx.realm().global(cx);
            for member in globals.iter().flat_map(|global| global.members()) {
                if global.ordinary_is_extensible() && global.find_named(cx, member.key.to_key(cx)).is_none() {
                    cx.realm().install(cx, global, std::slice::from_ref(member));
                }
            }
            Ok(())
        })
    }
}

impl Value {
    /// The value as Node's REPL would print it.
    pub fn inspect(&self) -> Result<String> {
        self.with(web::inspect)
    }
}

/// The console's default sink. A closed stream is no fault of the script's.
pub(crate) fn print(_: &vm::Cx, level: Level, message: &str) -> vm::JsResult<()> {
    _ = if level < Level::Warn {
        writeln!(io::stdout(), "{message}")
    } else {
        writeln!(io::stderr(), "{message}")
    };
    Ok(())
}

impl Runtime {
    /// Gives each message of the `console` to `hook`. An error that it returns is thrown.
    pub fn on_console(&self, hook: impl Fn(Level, &str) -> Result<()> + 'static) {
        self.set_console_hook(hook, false);
    }

    /// Like [`Runtime::on_console`], for a hook that can [go to another thread](Runtime::into_portable).
    pub fn on_console_sendable(&self, hook: impl Fn(Level, &str) -> Result<()> + Send + 'static) {
        self.set_console_hook(hook, true);
    }

    fn set_console_hook(&self, hook: impl Fn(Level, &str) -> Result<()> + 'static, is_send: bool) {
        let engine = Rc::downgrade(&self.engine);
        let hook = self.engine.adopt(hook, is_send);
        console::set_sink(
            &self.engine.cx,
            Rc::new(move |cx, level, text| call_host(&engine, cx, |_| hook(level, text))),
        );
    }
}
