//! Times each kind of crossing between Rust and JavaScript, in Colobus and in rquickjs.

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use colobus::Serde;
use serde::{Deserialize, Serialize};

const ROUNDS: usize = 5;
const ROUND_TIME: Duration = Duration::from_millis(60);
const HOST_CALLS: f64 = 1000.0;
const SCRIPT: &str = "
    function add(a, b) { return a + b }
    function echo(value) { return value }
    function count(list) { return list.length }
    function callNumeric() { let sum = 0; for (let i = 0; i < 1000; i++) sum = hostAdd(sum, i); return sum }
    function callText() { let sum = 0; for (let i = 0; i < 1000; i++) sum += hostGreet('guest').length; return sum }
    async function later(value) { await 0; return value }
    var point = { x: 1, y: 2 };
    var numbers = Array.from({ length: 1000 }, (_, i) => i + 0.5);
    var orders = Array.from({ length: 12000 }, (_, id) => ({ id, name: 'customer ' + id, paid: id % 2 == 0, prices: [id + 0.5, 2.25, 30] }));
    function ordersText() { return JSON.stringify(orders) }";

#[derive(Serialize, Deserialize)]
struct Order {
    id: u32,
    name: String,
    paid: bool,
    prices: Vec<f64>,
}

fn nanoseconds<T>(body: &mut impl FnMut() -> T) -> f64 {
    let start = Instant::now();
    let mut runs = 0;
    while start.elapsed() < ROUND_TIME {
        let batch = runs / 8 + 1;
        for _ in 0..batch {
            black_box(body());
        }
        runs += batch;
    }
    start.elapsed().as_secs_f64() * 1e9 / f64::from(runs)
}

/// Each run of either makes this many crossings.
fn compare<A, B>(name: &str, crossings: f64, mut ours: impl FnMut() -> A, mut theirs: impl FnMut() -> B) {
    let mut rounds: Vec<_> = (0..ROUNDS).map(|_| [nanoseconds(&mut ours), nanoseconds(&mut theirs)]).collect();
    rounds.sort_by(|a, b| (a[1] / a[0]).total_cmp(&(b[1] / b[0])));
    let [ours, theirs] = rounds[ROUNDS / 2].map(|time| time / crossings);
    println!("| {name} | {ours:.0} | {theirs:.0} | {:.2} |", theirs / ours);
}

fn compare_all(js: &colobus::Runtime, quick: rquickjs::Ctx<'_>) -> Result<(), Box<dyn Error>> {
    let globals = quick.globals();
    js.define("hostAdd", |a: f64, b: f64| a + b)?;
    js.define("hostGreet", |name: String| format!("Hello, {name}"))?;
    js.eval::<()>(SCRIPT)?;
    globals.set("hostAdd", rquickjs::Function::new(quick.clone(), |a: f64, b: f64| a + b))?;
    globals.set("hostGreet", rquickjs::Function::new(quick.clone(), |name: String| format!("Hello, {name}")))?;
    quick.eval::<(), _>(SCRIPT)?;
    let functions = |name: &str| -> Result<(colobus::Function, rquickjs::Function<'_>), Box<dyn Error>> {
        Ok((js.get(name)?, globals.get(name)?))
    };
    println!("| Crossing | Colobus, ns | rquickjs, ns | Speed |\n|---|--:|--:|--:|");

    let (ours, theirs) = functions("add")?;
    compare("Call with numbers", 1.0, || ours.call::<f64>((1.5, 2)).unwrap(), || theirs.call::<_, f64>((1.5, 2)).unwrap());
    compare(
        "Call by name",
        1.0,
        || js.call::<f64>("add", (1.5, 2)).unwrap(),
        || globals.get::<_, rquickjs::Function<'_>>("add").unwrap().call::<_, f64>((1.5, 2)).unwrap(),
    );
    let (ours, theirs) = functions("echo")?;
    for (name, text) in [("Call with a short string", "a short string".into()), ("Call with 100 KB of text", "text ".repeat(20_000))] {
        let text: &str = &text;
        compare(name, 1.0, || ours.call::<String>((text,)).unwrap(), || theirs.call::<_, String>((text,)).unwrap());
    }
    let (ours, theirs) = functions("later")?;
    compare(
        "Await an async function",
        1.0,
        || ours.call::<colobus::Promise<f64>>((1,)).unwrap().wait().unwrap(),
        || theirs.call::<_, rquickjs::Promise<'_>>((1,)).unwrap().finish::<f64>().unwrap(),
    );
    for (name, function) in [("Host function of numbers", "callNumeric"), ("Host function of strings", "callText")] {
        let (ours, theirs) = functions(function)?;
        compare(name, HOST_CALLS, || ours.call::<f64>(()).unwrap(), || theirs.call::<_, f64>(()).unwrap());
    }
    let ours: colobus::Object = js.get("point")?;
    let theirs: rquickjs::Object<'_> = globals.get("point")?;
    compare("Read a property", 1.0, || ours.get::<f64>("x").unwrap(), || theirs.get::<_, f64>("x").unwrap());
    compare("Write a property", 1.0, || ours.set("y", 3).unwrap(), || theirs.set("y", 3).unwrap());
    compare("Evaluate `1 + 2`", 1.0, || js.eval::<f64>("1 + 2").unwrap(), || quick.eval::<f64, _>("1 + 2").unwrap());
    compare(
        "Read 1,000 numbers",
        1.0,
        || js.get::<Vec<f64>>("numbers").unwrap(),
        || globals.get::<_, Vec<f64>>("numbers").unwrap(),
    );
    let numbers: Vec<f64> = js.get("numbers")?;
    let (ours, theirs) = functions("count")?;
    compare(
        "Pass 1,000 numbers",
        1.0,
        || ours.call::<u32>((numbers.clone(),)).unwrap(),
        || theirs.call::<_, u32>((numbers.clone(),)).unwrap(),
    );
    let read = || js.get::<Serde<Vec<Order>>>("orders").unwrap().0;
    let orders = read();
    compare(
        "Pass 1 MB through serde",
        1.0,
        || ours.call::<u32>((Serde(&orders),)).unwrap(),
        || theirs.call::<_, u32>((rquickjs_serde::to_value(quick.clone(), &orders).unwrap(),)).unwrap(),
    );
    compare("Read 1 MB through serde", 1.0, read, || {
        rquickjs_serde::from_value::<Vec<Order>>(globals.get("orders").unwrap()).unwrap()
    });
    compare("The same, against JSON text in Colobus", 1.0, read, || {
        serde_json::from_str::<Vec<Order>>(&js.call::<String>("ordersText", ()).unwrap()).unwrap()
    });
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let js = colobus::Runtime::new()?;
    let runtime = rquickjs::Runtime::new()?;
    rquickjs::Context::full(&runtime)?.with(|quick| compare_all(&js, quick))
}
