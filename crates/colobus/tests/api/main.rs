//! The public API, as a host uses it. Each test runs with and without the collector under stress.

#[cfg(feature = "web")]
mod builtin_limits;
mod classes;
#[cfg(feature = "web")]
mod closing;
mod commonjs;
mod compounds;
mod conversions;
#[cfg(feature = "inspector")]
mod debugger;
mod declarations;
mod errors;
mod events;
mod features;
#[cfg(feature = "web")]
mod fetch;
#[cfg(feature = "files")]
mod files;
mod foreign_buffers;
mod hosts;
mod inheritance;
#[cfg(feature = "web")]
mod libraries;
mod limits;
#[cfg(feature = "intl")]
mod locale;
mod memory;
mod realms;
mod rejections;
mod reports;
mod snapshots;
mod soundness;
mod source_maps;
mod stacks;
#[cfg(any(feature = "intl", feature = "temporal"))]
mod time;
#[cfg(feature = "typescript")]
mod typescript;
#[cfg(feature = "web")]
mod waits;
#[cfg(feature = "wasm")]
mod wasm;
#[cfg(feature = "web")]
mod web;

use colobus::{Builder, Realm, Result, Runtime};

#[cfg(feature = "web")]
fn install_globals(realm: &Realm) -> Result<()> {
    realm.install(colobus::Global::ALL)
}

#[cfg(not(feature = "web"))]
fn install_globals(_: &Realm) -> Result<()> {
    Ok(())
}

fn check_with(builder: Builder, test: impl Fn(Runtime) -> Result<()>) {
    for stress in [None, Some(7)] {
        let mut builder = builder.clone();
        colobus::unstable::options(&mut builder).gc_stress = stress;
        let js = builder.build().unwrap();
        install_globals(&js).and_then(|()| test(js)).unwrap();
    }
}

fn check(test: impl Fn(Runtime) -> Result<()>) {
    check_with(Runtime::builder(), test);
}

fn under_tokio<T>(future: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap().block_on(future)
}

/// The text of the error that some code gives.
fn failure<T: colobus::FromJs>(js: &Runtime, code: &str) -> String {
    js.eval::<T>(code).err().expect("it fails").to_string()
}
