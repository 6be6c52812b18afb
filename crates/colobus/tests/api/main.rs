//! The public API, as a host uses it. Each test runs with and without the collector under stress.

mod classes;
mod compounds;
mod conversions;
mod errors;
mod events;
mod hosts;
mod limits;
mod reports;
mod snapshots;

use colobus::{Builder, Global, Result, Runtime};

fn check_with(builder: Builder, test: impl Fn(Runtime) -> Result<()>) {
    for stress in [None, Some(7)] {
        let mut builder = builder.clone();
        colobus::unstable::options(&mut builder).gc_stress = stress;
        let js = builder.build().unwrap();
        js.install(Global::ALL).and_then(|()| test(js)).unwrap();
    }
}

fn check(test: impl Fn(Runtime) -> Result<()>) {
    check_with(Runtime::builder(), test);
}

/// The text of the error that some code gives.
fn failure<T: colobus::FromJs>(js: &Runtime, code: &str) -> String {
    js.eval::<T>(code).err().expect("it fails").to_string()
}
