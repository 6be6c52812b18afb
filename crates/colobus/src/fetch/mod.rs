//! Requests and responses between a host and its scripts, as the types of the `http` crate.
//!
//! The scripts' side is `fetch/host.js` of the `web` crate, which says in what form they cross.

mod body;
mod cancellable;
mod feed;
mod messages;

use colobus_web::platform;

pub use self::body::Body;
use self::cancellable::Cancellable;
use self::messages::{IncomingResponse, OutgoingRequest};
use crate::error::Cause;
use crate::function::raw_list;
use crate::{Error, FromJs, Function, IntoArgs, Promise, Realm, Result, Value};

impl Realm {
    /// Gives scripts a `fetch` that `exchange` serves. It is called for each request and each redirect, so it sees
    /// every URL, and is the place to refuse one. Its future is dropped if the script aborts.
    ///
    /// ```
    /// use colobus::{Global, Promise, http};
    ///
    /// let js = colobus::Runtime::new()?;
    /// js.install(&[Global::Http])?;
    /// js.install_fetch(|request| async move {
    ///     http::Response::builder().body(format!("You asked for {}", request.uri().path()))
    /// })?;
    /// let text: Promise<String> = js.eval("fetch('https://example.com/tea').then(it => it.text())")?;
    /// assert_eq!(text.wait()?, "You asked for /tea");
    /// # Ok::<(), colobus::Error>(())
    /// ```
    pub fn install_fetch<Exchange, B, E>(
        &self,
        exchange: impl Fn(http::Request<Body>) -> Exchange + 'static,
    ) -> Result<()>
    where
        Exchange: Future<Output = Result<http::Response<B>, E>> + 'static,
        B: http_body::Body<Error: Into<Cause>> + 'static,
        E: Into<Cause>,
    {
        let start = move |realm: Realm, OutgoingRequest(request)| -> Result<(Promise, Function)> {
            let running = Cancellable::new(exchange(request));
            let cancel = running.canceller(&realm)?;
            let response = async move {
                let outcome = running.drive(Future::poll).await;
                let outcome = outcome.ok_or_else(|| Error::new("The request was aborted"))?;
                outcome.map(IncomingResponse).map_err(Into::<Cause>::into)
            };
            Ok((Promise::spawn(&realm, response)?, cancel))
        };
        let start = Function::new(self, "fetch", start)?;
        let fetch = self.make(|cx| Ok(platform::make_fetch(cx, start.raw(cx)?).into()))?;
        self.global()?.set("fetch", fetch)
    }

    /// Aborts the `signal` of a `Request`, as when its client has gone.
    pub fn abort_request(&self, request: &Value) -> Result<()> {
        self.run(|cx| {
            cx.call(platform::export(cx, HOST_MODULE, "abortRequest")?, ().into(), &[request.raw(cx)?])
        })
    }
}

const HOST_MODULE: &str = "fetch/host.js";

/// Calls a function of `fetch/host.js`. As in any conversion, no jobs run.
fn call_module<T: FromJs>(realm: &Realm, name: &str, arguments: impl IntoArgs) -> Result<T> {
    let arguments = arguments.into_args(realm)?;
    let result = realm.make(|cx| {
        cx.call(platform::export(cx, HOST_MODULE, name)?, ().into(), &raw_list(cx, &arguments)?)
    })?;
    T::from_js(result)
}
