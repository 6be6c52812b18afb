//! [The console](https://console.spec.whatwg.org/), which formats as Node's does.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Instant;

use colobus_vm::{
    Args, Blueprint, Class, Cx, Extension, Intrinsic, JsResult, JsString, Member, Trace, Tracer, Value,
};
use rustc_hash::FxHashMap;

use crate::timers::milliseconds;
use crate::{inspect, text_of};

pub const GLOBALS: &[Member] = &[Member::intrinsic("console", Intrinsic::Console)];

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

/// Deeper groups are indented no further.
const MAX_INDENT: usize = 64;

pub(crate) static CONSOLE: Blueprint = Blueprint::object(&[&[
    Member::method("log", 0, |cx, args| log(cx, Level::Info, args.from(0))),
    Member::method("info", 0, |cx, args| log(cx, Level::Info, args.from(0))),
    Member::method("debug", 0, |cx, args| log(cx, Level::Debug, args.from(0))),
    Member::method("warn", 0, |cx, args| log(cx, Level::Warn, args.from(0))),
    Member::method("error", 0, |cx, args| log(cx, Level::Error, args.from(0))),
    Member::method("dir", 0, |cx, args| write(cx, Level::Info, &inspect(cx, args.get(0))?)),
    Member::method("table", 0, |cx, args| match args.get(0).as_object() {
        Some(data) => write(cx, Level::Info, &inspect::table(cx, data)?),
        None => log(cx, Level::Info, args.from(0)),
    }),
    Member::method("assert", 0, |cx, args| match args.get(0).is_truthy() {
        true => Ok(Value::UNDEFINED),
        false => write(cx, Level::Error, &headed(cx, "Assertion failed", args.from(1))?),
    }),
    Member::method("trace", 0, trace),
    Member::method("group", 0, group),
    Member::method("groupCollapsed", 0, group),
    Member::method("groupEnd", 0, |cx, _| Ok(nest(cx, -1))),
    Member::method("count", 0, |cx, args| {
        let (label, record) = labelled(cx, args, |record| record.count += 1)?;
        write(cx, Level::Info, &format!("{label}: {}", record.count + 1))
    }),
    Member::method("countReset", 0, |cx, args| {
        labelled(cx, args, |record| record.count = 0).map(|_| Value::UNDEFINED)
    }),
    Member::method("time", 0, |cx, args| {
        labelled(cx, args, |record| _ = record.started.get_or_insert_with(Instant::now))
            .map(|_| Value::UNDEFINED)
    }),
    Member::method("timeLog", 0, |cx, args| report_time(cx, labelled(cx, args, |_| {})?)),
    Member::method("timeEnd", 0, |cx, args| {
        report_time(cx, labelled(cx, args, |record| record.started = None)?)
    }),
    Member::to_string_tag("console"),
]]);

#[derive(Clone, Copy, Default)]
struct Record {
    count: u64,
    started: Option<Instant>,
}

#[derive(Default)]
struct Console {
    sink: RefCell<Option<Sink>>,
    groups: Cell<usize>,
    labels: RefCell<FxHashMap<String, Record>>,
}

impl Trace for Console {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        if tracer.is_major() {
            tracer.count_external(self.labels.borrow().keys().map(|label| record_bytes(label)).sum());
        }
    }
}

impl Extension for Console {}

fn record_bytes(label: &str) -> usize {
    label.len() + 2 * size_of::<(String, Record)>()
}

/// Messages go nowhere until there is a sink.
pub fn set_sink(cx: &Cx, sink: Sink) {
    cx.extension::<Console>().sink.replace(Some(sink));
}

fn write(cx: &Cx, level: Level, message: &str) -> JsResult<Value> {
    let console = cx.extension::<Console>();
    let (sink, indent) =
        (console.sink.borrow().clone(), " ".repeat(MAX_INDENT.min(console.groups.get() * 2)));
    JsString::check_length(cx, message.len() + indent.len() * message.lines().count())?;
    let indented = format!("{indent}{}", message.replace('\n', &format!("\n{indent}")));
    sink.map_or(Ok(()), |sink| sink(cx, level, &indented)).map(Value::from)
}

fn log(cx: &Cx, level: Level, values: &[Value]) -> JsResult<Value> {
    write(cx, level, &format(cx, values)?)
}

fn headed(cx: &Cx, heading: &str, values: &[Value]) -> JsResult<String> {
    Ok(if values.is_empty() { heading.into() } else { format!("{heading}: {}", format(cx, values)?) })
}

fn trace(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let frames: String =
        cx.current_call_sites().skip(1).take(10).map(|site| format!("\n    at {site}")).collect();
    write(cx, Level::Error, &(headed(cx, "Trace", args.from(0))? + &frames))
}

fn group(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    if !args.is_empty() {
        log(cx, Level::Info, args.from(0))?;
    }
    Ok(nest(cx, 1))
}

fn nest(cx: &Cx, change: isize) -> Value {
    cx.extension::<Console>().groups.update(|open| open.saturating_add_signed(change));
    Value::UNDEFINED
}

/// Changes the record that the first argument names, and gives the name and the record as it was.
fn labelled(cx: &Cx, args: Args<'_>, change: impl FnOnce(&mut Record)) -> JsResult<(String, Record)> {
    let label = args.get(0).defined().map_or(Ok("default".into()), |label| text_of(cx, label))?;
    cx.note_external(record_bytes(&label));
    let console = cx.extension::<Console>();
    let mut labels = console.labels.borrow_mut();
    let record = labels.entry(label.clone()).or_default();
    let before = *record;
    change(record);
    Ok((label, before))
}

fn report_time(cx: &Cx, (label, record): (String, Record)) -> JsResult<Value> {
    match record.started {
        Some(started) => write(cx, Level::Info, &format!("{label}: {}ms", milliseconds(started.elapsed()))),
        None => write(cx, Level::Warn, &format!("No timer has the label '{label}'")),
    }
}

/// The line that `console.log` makes. A first string can have directives such as `%s`.
pub fn format(cx: &Cx, values: &[Value]) -> JsResult<String> {
    let (mut line, mut rest) = (String::new(), values.iter().copied());
    let Some(first) = rest.next() else { return Ok(line) };
    let template = plain(cx, first)?;
    let mut letters = template.chars().peekable();
    while let Some(letter) = letters.next() {
        let is_open = letter == '%' && first.is_string() && values.len() > 1;
        match letters.next_if(|&next| is_open && (next == '%' || "sdifjoOc".contains(next) && rest.len() > 0))
        {
            None | Some('%') => line.push(letter),
            Some(directive) => line += &substitute(cx, directive, rest.next().unwrap_or_default())?,
        }
        JsString::check_length(cx, line.len())?;
    }
    for value in rest {
        line.extend([" ", &plain(cx, value)?]);
        JsString::check_length(cx, line.len())?;
    }
    Ok(line)
}

fn plain(cx: &Cx, value: Value) -> JsResult<String> {
    if value.is_string() { text_of(cx, value) } else { inspect(cx, value) }
}

fn substitute(cx: &Cx, directive: char, value: Value) -> JsResult<String> {
    let convert = |function| inspect(cx, cx.call(cx.intrinsic(function).into(), Value::UNDEFINED, &[value])?);
    let has_own_text = || {
        let method = value.as_object().and_then(|object| cx.peek(object, "toString"));
        method.is_some_and(|method| method.as_class(Class::Function).is_some())
    };
    match directive {
        's' if has_own_text() => text_of(cx, value),
        's' => plain(cx, value),
        'd' | 'i' if value.as_bigint().is_some() => inspect(cx, value),
        'd' | 'i' | 'f' if value.as_symbol().is_some() || value.as_compound().is_some() => Ok("NaN".into()),
        'd' => convert(Intrinsic::Number),
        'i' => convert(Intrinsic::ParseInt),
        'f' => convert(Intrinsic::ParseFloat),
        'j' => text_of(cx, Value::from(cx.intrinsic(Intrinsic::Json)).invoke(cx, "stringify", &[value])?),
        'c' => Ok(String::new()),
        _ => inspect(cx, value),
    }
}
