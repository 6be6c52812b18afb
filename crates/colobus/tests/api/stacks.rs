//! Running on stacks that are small, or that the system does not know.

use colobus::{Function, Runtime};
use corosensei::stack::DefaultStack;

const DEEP: &str = "let list = []; for (let n = 0; n < 1e6; n++) list = [list];
    try { JSON.stringify(list) } catch (error) { error.name }";

fn on_thread(bytes: usize, test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(bytes).spawn(test).unwrap().join().unwrap();
}

fn assert_recursion_is_caught(stack: DefaultStack) {
    let name = corosensei::on_stack(stack, || Runtime::new().unwrap().eval::<String>(DEEP).unwrap());
    assert_eq!(name, "RangeError");
}

#[test]
fn recursion_is_caught_on_a_coroutine_wherever_its_stack_is() {
    // One stack is mapped before the thread's own and one after it, so they tend to lie on either side.
    let earlier = DefaultStack::new(128 << 10).unwrap();
    on_thread(64 << 20, move || {
        assert_recursion_is_caught(earlier);
        assert_recursion_is_caught(DefaultStack::new(128 << 10).unwrap());
    });
}

/// This is all that musl gives a thread, and all that it admits to on the main one.
#[test]
fn a_small_stack_runs_nested_and_hot_code() {
    on_thread(128 << 10, || {
        let mut builder = Runtime::builder().explain();
        colobus::unstable::options(&mut builder).jit.eager = true;
        let js = builder.build().unwrap();
        let nested = format!("{}7{}", "(() => ".repeat(200), ")()".repeat(200));
        assert_eq!(js.eval::<u8>(&nested).unwrap(), 7);
        js.eval::<()>("function hot(n) { return n + 1 } for (let n = 0; n < 1e4; n++) hot(n)").unwrap();
        let functions = js.report().unwrap().functions;
        assert_eq!(functions.iter().any(|it| it.tier == colobus::Tier::Optimized), js.has_jit());
    });
}

#[test]
fn runtimes_call_each_other_on_a_small_stack() {
    on_thread(128 << 10, || {
        let first = Runtime::new().unwrap();
        let second = Runtime::new().unwrap();
        let answer: Function = first.eval("() => 42").unwrap();
        second.define("ask", move || answer.call::<u8>(())).unwrap();
        first.define("relay", move || second.eval::<u8>("ask()")).unwrap();
        assert_eq!(first.eval::<u8>("relay()").unwrap(), 42);
    });
}

#[test]
fn a_running_runtime_refuses_a_call_from_another_stack() {
    crate::check(|js| {
        js.define("elsewhere", |callback: Function| {
            corosensei::on_stack(DefaultStack::new(1 << 20).unwrap(), || callback.call::<()>(()))
        })?;
        let message: String = js.eval("try { elsewhere(() => {}) } catch (error) { error.message }")?;
        assert!(message.contains("cannot be entered from another"), "{message}");
        assert_eq!(js.eval::<u8>("1 + 1")?, 2);
        Ok(())
    });
}
