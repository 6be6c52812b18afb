//! Runs plugins that nobody has reviewed, each with its own globals and all within limits.

use std::time::Duration;

use colobus::{ErrorKind, Realm, Runtime, Serde};
use serde::{Deserialize, Serialize};

#[derive(Serialize)]
struct Order {
    total: f64,
    country: &'static str,
}

#[derive(Deserialize)]
struct Discount {
    percent: u8,
}

/// The sales tax of a country, from 0 to 1.
#[colobus::function]
fn tax_rate(country: &str) -> f64 {
    if country == "DE" { 0.19 } else { 0.0 }
}

const PLUGINS: [(&str, &str); 4] = [
    ("loyalty.js", "function discount(order) { return { percent: taxRate(order.country) > 0 ? 5 : 0 } }"),
    ("careless.js", "function discount(order) { return { percent: 'ten' } }"),
    ("stuck.js", "function discount(order) { for (;;) {} }"),
    ("greedy.js", "function discount(order) { for (const all = []; ; ) all.push(new ArrayBuffer(1 << 20)) }"),
];

fn ask(realm: &Realm, name: &str, code: &str) -> colobus::Result<Discount> {
    realm.expose::<tax_rate>()?;
    realm.compile(name, code)?.run::<()>()?;
    let Serde(discount) = realm.call("discount", (Serde(Order { total: 120.0, country: "DE" }),))?;
    Ok(discount)
}

fn main() -> colobus::Result<()> {
    let js = Runtime::builder().time_limit(Duration::from_secs(1)).heap_limit(32 << 20).build()?;
    let mut failures = Vec::new();
    for (name, code) in PLUGINS {
        match ask(&js.new_realm()?, name, code) {
            Ok(discount) => println!("{name}: {}% off", discount.percent),
            Err(error) => {
                println!("{name}: {error}");
                failures.push(error.kind());
            }
        }
    }
    assert_eq!(failures, [ErrorKind::Conversion, ErrorKind::TimeLimit, ErrorKind::HeapLimit]);
    Ok(())
}
