//! [`all`](https://tc39.es/ecma262/#sec-promise.all), `allSettled`, `any` and `race`.

use colobus_vm::{
    Args, Attributes, Capability, Cx, ErrorKind, Gc, JsResult, List, Name, NativeDef, Object, Value,
    type_error,
};

use crate::operations::iterate;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Combinator {
    All,
    AllSettled,
    Any,
    Race,
}

/// What the handlers of one call share: an array of results, in which a place is empty while it holds
/// the tally itself, and how many are still wanted.
#[derive(Clone, Copy)]
struct Tally(Gc<List<Value>>);

const RESULTS: usize = 0;
const REMAINING: usize = 1;

impl Tally {
    fn results(self) -> Object {
        self.0.at(RESULTS).as_object().expect("a tally has an array")
    }

    /// Returns whether nothing is wanted any more.
    fn count(self, cx: &Cx, change: i32) -> bool {
        let remaining = self.0.at(REMAINING).as_int32().unwrap_or(0) + change;
        self.0.set(cx, REMAINING, remaining.into());
        remaining == 0
    }
}

fn aggregate(cx: &Cx, errors: Object) -> Value {
    let error = cx.new_error(ErrorKind::AggregateError, "All promises were rejected");
    error.add(cx, "errors", errors.into(), Attributes::HIDDEN);
    error.into()
}

/// The body of a handler, which captures the tally, its index, and the function to call with the final result.
/// `wrap` makes that.
fn record(cx: &Cx, args: Args<'_>, result: Value, wrap: fn(&Cx, Object) -> Value) -> JsResult<Value> {
    let tally = Tally(args.capture(0).as_list().expect("captured when the function was made"));
    let index = args.capture(1).as_index().unwrap_or(0);
    let is_over = tally.0.at(REMAINING) == 0.into();
    if is_over || tally.results().dense_element(index) != Some(args.capture(0)) {
        return Ok(Value::UNDEFINED);
    }
    tally.results().set_dense(cx, index, result)?;
    if tally.count(cx, -1) {
        cx.call(args.capture(2), Value::UNDEFINED, &[wrap(cx, tally.results())])
    } else {
        Ok(Value::UNDEFINED)
    }
}

fn record_status(cx: &Cx, args: Args<'_>, status: &str, key: &str) -> JsResult<Value> {
    let entry = Object::plain(cx);
    entry.create(cx, "status", cx.atom(status).into())?;
    entry.create(cx, key, args.get(0))?;
    record(cx, args, entry.into(), |_, results| results.into())
}

static VALUE: NativeDef =
    NativeDef::new("", 1, |cx, args| record(cx, args, args.get(0), |_, values| values.into()))
        .gathering_for("all");
static REASON: NativeDef =
    NativeDef::new("", 1, |cx, args| record(cx, args, args.get(0), aggregate)).gathering_for("any");
static FULFILLED: NativeDef = NativeDef::new("", 1, |cx, args| record_status(cx, args, "fulfilled", "value"))
    .gathering_for("allSettled");
static REJECTED: NativeDef = NativeDef::new("", 1, |cx, args| record_status(cx, args, "rejected", "reason"));

pub fn combine(cx: &Cx, args: Args<'_>, combinator: Combinator) -> JsResult<Value> {
    let [promise, resolve, reject] = Capability::with_functions(cx, args.this())?;
    if let Err(reason) = cx.attempt(subscribe(cx, args, combinator, resolve, reject))? {
        cx.call(reject, Value::UNDEFINED, &[reason])?;
    }
    Ok(promise)
}

fn subscribe(cx: &Cx, args: Args<'_>, combinator: Combinator, resolve: Value, reject: Value) -> JsResult<()> {
    let coerce = args.this().get(cx, Name::Resolve)?;
    if !coerce.is_callable() {
        return Err(type_error!(cx, "The constructor's 'resolve' is not a function"));
    }
    let (results, finish) =
        (Object::array(cx, &[]), if combinator == Combinator::Any { reject } else { resolve });
    let tally = Tally(List::from_slice(cx, &[results.into(), 1.into()]));
    iterate(cx, args.get(0), |item| {
        let captures = [Value::cell(tally.0), results.array_length().into(), finish];
        results.push_dense(cx, captures[0])?;
        let promise = cx.call(coerce, args.this(), &[item])?;
        let handler = |def| Object::native(cx, def, &captures).into();
        let handlers = match combinator {
            Combinator::All => [handler(&VALUE), reject],
            Combinator::AllSettled => [handler(&FULFILLED), handler(&REJECTED)],
            Combinator::Any => [resolve, handler(&REASON)],
            Combinator::Race => [resolve, reject],
        };
        tally.count(cx, 1);
        promise.invoke(cx, Name::Then, &handlers).map(drop)
    })?;
    match (tally.count(cx, -1), combinator) {
        (true, Combinator::All | Combinator::AllSettled) => {
            cx.call(finish, Value::UNDEFINED, &[results.into()]).map(drop)
        }
        (true, Combinator::Any) => Err(cx.throw(aggregate(cx, results))),
        _ => Ok(()),
    }
}
