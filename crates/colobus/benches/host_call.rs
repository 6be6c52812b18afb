//! Times a hot loop that calls a host's function of numbers, against the same loop in Rust.

use std::hint::black_box;
use std::time::Instant;

const TURNS: u32 = 10_000_000;
const ROUNDS: usize = 25;

fn add(x: f64, y: f64) -> f64 {
    x + y
}

fn nanoseconds_per_turn(run: impl FnOnce() -> f64) -> f64 {
    let start = Instant::now();
    assert_eq!(run(), f64::from(TURNS) / 2.0);
    start.elapsed().as_secs_f64() * 1e9 / f64::from(TURNS)
}

fn main() -> Result<(), colobus::Error> {
    let js = colobus::Runtime::new()?;
    js.define("add", add)?;
    js.eval::<()>(
        "function run(turns) { let sum = 0; while (turns-- > 0) sum = add(sum, 0.5); return sum; }",
    )?;
    let pointer = black_box(add as fn(f64, f64) -> f64);
    let call = format!("run({TURNS})");
    let mut script = f64::MAX;
    let mut rust = f64::MAX;
    for _ in 0..ROUNDS {
        script = script.min(nanoseconds_per_turn(|| js.eval(&call).expect("the loop runs")));
        rust = rust.min(nanoseconds_per_turn(|| (0..TURNS).fold(0.0, |sum, _| pointer(sum, 0.5))));
    }
    println!("{script:.2} ns a turn in JavaScript, {rust:.2} ns in Rust: {:.2}×", script / rust);
    Ok(())
}
