//! [The console](https://console.spec.whatwg.org/), which formats as Node's does.

mod format;
mod labels;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use colobus_vm::{
    Args, Blueprint, Body, Brand, Cx, Extension, JsResult, JsString, Member, Object, Trace, Tracer, Value,
};

use crate::inspect::{self, Options};
use crate::interface::enumerable;
use crate::text::text_strides;
pub use format::format;

pub const GLOBALS: &[Member] = &[Member::added("console", &CONSOLE)];

/// Which method a message came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// `console.debug`.
    Debug,
    /// `console.log`, `console.info` and the methods with no level of their own.
    Info,
    /// `console.warn`.
    Warn,
    /// `console.error`, `console.assert` and `console.trace`.
    Error,
}

pub type Sink = Rc<dyn Fn(&Cx, Level, &str) -> JsResult<()>>;

/// Hears of each message before it is formatted, with the DevTools protocol's name for its kind.
pub type Tap = fn(&Cx, &str, &[Value]) -> JsResult<()>;

/// Deeper groups are indented no further.
const MAX_INDENT: usize = 64;
const TRACED_FRAMES: usize = 10;

static CONSOLE: Blueprint = Blueprint::object(&[
    &enumerable([
        Member::method("log", 0, |cx, args| log(cx, Level::Info, args.from(0))),
        Member::method("info", 0, |cx, args| log(cx, Level::Info, args.from(0))),
        Member::method("debug", 0, |cx, args| log(cx, Level::Debug, args.from(0))),
        Member::method("warn", 0, |cx, args| log(cx, Level::Warn, args.from(0))),
        Member::method("error", 0, |cx, args| log(cx, Level::Error, args.from(0))),
        Member::method("dir", 0, dir),
        Member::method("time", 0, labels::time),
        Member::method("timeEnd", 0, labels::time_end),
        Member::method("timeLog", 0, labels::time_log),
        Member::method("trace", 0, trace),
        Member::method("assert", 0, assert),
        Member::method("clear", 0, ignore),
        Member::method("count", 0, labels::count),
        Member::method("countReset", 0, labels::count_reset),
        Member::method("group", 0, group),
        Member::method("groupEnd", 0, group_end),
        Member::method("table", 0, table),
        Member::method("dirxml", 0, |cx, args| log(cx, Level::Info, args.from(0))),
        Member::method("groupCollapsed", 0, group),
        Member::method("profile", 0, ignore),
        Member::method("profileEnd", 0, ignore),
        Member::method("timeStamp", 0, ignore),
    ]),
    &[Member::to_string_tag("console")],
]);

/// The fields of a console's state: how many groups are open, and two maps that are made on first use.
const GROUPS: u32 = 0;
const COUNTS: u32 = 1;
const TIMERS: u32 = 2;

static STATE_BRAND: Brand = Brand::new("console state", 3);

/// Each realm has one, which no script can reach.
static STATE: Blueprint = Blueprint {
    parent: None,
    body: Body::Custom(|cx, _| {
        STATE_BRAND.create(cx, None, &[Value::int32(0), Value::UNDEFINED, Value::UNDEFINED])
    }),
    members: &[],
};

fn state(cx: &Cx) -> Object {
    cx.intrinsic(&STATE)
}

#[derive(Default)]
struct Output {
    sink: RefCell<Option<Sink>>,
    tap: Cell<Option<Tap>>,
}

impl Trace for Output {
    fn trace(&self, _: &mut Tracer<'_>) {}
}

impl Extension for Output {}

/// Messages go nowhere until there is a sink.
pub fn set_sink(cx: &Cx, sink: Sink) {
    cx.extensions.get::<Output>().sink.replace(Some(sink));
}

pub fn set_tap(cx: &Cx, tap: Tap) {
    cx.extensions.get::<Output>().tap.set(Some(tap));
}

fn tap(cx: &Cx, kind: &str, values: &[Value]) -> JsResult<()> {
    cx.extensions.get::<Output>().tap.get().map_or(Ok(()), |tap| tap(cx, kind, values))
}

impl Level {
    fn kind(self) -> &'static str {
        match self {
            Level::Debug => "debug",
            Level::Info => "log",
            Level::Warn => "warning",
            Level::Error => "error",
        }
    }
}

/// For a message that is only text.
fn write(cx: &Cx, level: Level, message: &str) -> JsResult<Value> {
    if let Some(tap) = cx.extensions.get::<Output>().tap.get() {
        tap(cx, level.kind(), &[JsString::try_from_utf8(cx, message)?.into()])?;
    }
    write_to_sink(cx, level, message)
}

fn write_to_sink(cx: &Cx, level: Level, message: &str) -> JsResult<Value> {
    let Some(sink) = cx.extensions.get::<Output>().sink.borrow().clone() else { return Ok(Value::UNDEFINED) };
    let groups = state(cx).field(GROUPS).to_length(cx)? as usize;
    if groups == 0 {
        return sink(cx, level, message).map(Value::from);
    }
    let mut indented = " ".repeat(MAX_INDENT.min(groups * 2));
    let line_break = format!("\n{indented}");
    for piece in text_strides(message) {
        indented += &piece.replace('\n', &line_break);
        JsString::check_length(cx, indented.len())?;
        cx.poll()?;
    }
    sink(cx, level, &indented).map(Value::from)
}

fn log(cx: &Cx, level: Level, values: &[Value]) -> JsResult<Value> {
    tap(cx, level.kind(), values)?;
    write_to_sink(cx, level, &format(cx, values)?)
}

/// For the methods that act on a screen or a profiler, which a sink of lines is not.
fn ignore(_: &Cx, _: Args<'_>) -> JsResult<Value> {
    Ok(Value::UNDEFINED)
}

fn dir(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let options = Options { calls_custom: false, ..Options::default() }.read(cx, args.get(1))?;
    tap(cx, "dir", &[args.get(0)])?;
    write_to_sink(cx, Level::Info, &inspect::inspect_with(cx, args.get(0), options)?)
}

fn table(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    match inspect::table(cx, args.get(0), args.get(1))? {
        Some(table) => {
            tap(cx, "table", args.from(0))?;
            write_to_sink(cx, Level::Info, &table)
        }
        None => log(cx, Level::Info, &[args.get(0)]),
    }
}

fn assert(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    if args.get(0).is_truthy() {
        return Ok(Value::UNDEFINED);
    }
    let joint = match args.from(1).first() {
        None => "",
        Some(first) if first.is_string() => ": ",
        Some(_) => " ",
    };
    write(cx, Level::Error, &format!("Assertion failed{joint}{}", format(cx, args.from(1))?))
}

fn trace(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let message = format(cx, args.from(0))?;
    let joint = if message.is_empty() { "" } else { ": " };
    let frames: String = cx
        .current_call_sites()
        .skip(1)
        .take(TRACED_FRAMES)
        .map(|site| format!("\n    at {}", site.text(Some(&cx.source_maps()))))
        .collect();
    write(cx, Level::Error, &format!("Trace{joint}{message}{frames}"))
}

fn group(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    tap(cx, "startGroup", args.from(0))?;
    if !args.is_empty() {
        write_to_sink(cx, Level::Info, &format(cx, args.from(0))?)?;
    }
    nest(cx, 1)
}

fn group_end(cx: &Cx, _: Args<'_>) -> JsResult<Value> {
    tap(cx, "endGroup", &[])?;
    nest(cx, -1)
}

fn nest(cx: &Cx, change: i64) -> JsResult<Value> {
    let state = state(cx);
    let open = state.field(GROUPS).to_length(cx)?;
    state.set_field(cx, GROUPS, open.saturating_add_signed(change).into());
    Ok(Value::UNDEFINED)
}
