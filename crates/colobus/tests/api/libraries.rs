//! A library that the VM has never heard of.

use std::cell::Cell;

use colobus::unstable::builtins::operations::{added_prototype, payload_this};
use colobus::unstable::vm::{
    self, Args, Blueprint, Brand, Codec, Cx, Intrinsic, JsResult, Library, Member, NativeDef, Object,
    Payload, Trace, Tracer, Value,
};
use colobus::{Builder, Global, Result, Runtime};

use crate::{check_with, failure};

struct Tally {
    count: Cell<u32>,
    label: Value,
}

impl Trace for Tally {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.label.trace(tracer);
    }
}

vm::persist::persist!(struct Tally { count, label });
vm::saved!(Tally);

static BRAND: Brand = Brand::new("Tally", 1).copied_by(copy);

static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("Tally", 1, construct),
    &[&[Member::added_prototype(&PROTOTYPE)]],
);

static PROTOTYPE: Blueprint = Blueprint::object(&[&[
    Member::added("constructor", &CONSTRUCTOR),
    Member::getter("count", |cx, args| Ok(f64::from(receiver(cx, args)?.count.get()).into())),
    Member::getter("label", |cx, args| Ok(receiver(cx, args)?.label)),
    Member::method("add", 0, |cx, args| {
        receiver(cx, args)?.count.update(|count| count + 1);
        Ok(args.this())
    }),
    Member::to_string_tag("Tally"),
]])
.inheriting_added(&BASE);

static BASE: Blueprint = Blueprint::object(&[&[Member::constant("step", 1.0)]]);

static GLOBALS: &[Member] = &[Member::added("Tally", &CONSTRUCTOR)];
static NUMBER_METHODS: &[Member] = &[Member::method("toLocaleString", 0, |cx, _| Ok(cx.atom("many").into()))];

static LIBRARY: Library = Library {
    name: "tally",
    codecs: &[Codec::of::<Tally>()],
    additions: &[(Intrinsic::Global, GLOBALS), (Intrinsic::NumberPrototype, NUMBER_METHODS)],
};

static WITHOUT_CODEC: Library =
    Library { name: "no codec", codecs: &[], additions: &[(Intrinsic::Global, GLOBALS)] };

fn receiver(cx: &Cx, args: Args<'_>) -> JsResult<Payload<Tally>> {
    payload_this(cx, args, &BRAND)
}

fn construct(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let prototype = added_prototype(cx, args, &PROTOTYPE)?;
    Ok(BRAND.wrap(cx, prototype, || Tally { count: Cell::new(0), label: args.get(0) }).into())
}

fn copy(cx: &Cx, original: Object) -> JsResult<Object> {
    let tally: Payload<Tally> = BRAND.payload(cx, original.into()).expect("it has the brand");
    Ok(BRAND.wrap(cx, cx.intrinsic(&PROTOTYPE), || Tally { count: tally.count.clone(), label: tally.label }))
}

fn builder_with(library: &'static Library) -> Builder {
    let mut builder = Runtime::builder();
    colobus::unstable::add_library(&mut builder, library);
    builder
}

fn host(js: &Runtime) -> Result<()> {
    js.install(Global::ALL)
}

fn shown(js: &Runtime, code: &str) -> Result<String> {
    js.eval::<colobus::Value>(code)?.inspect()
}

#[test]
fn its_class_is_told_apart() {
    check_with(builder_with(&LIBRARY), |js| {
        assert_eq!(shown(&js, "var tally = new Tally('a').add(); tally")?, "Tally { count: 1, label: 'a' }");
        assert_eq!(js.eval::<String>("Object.prototype.toString.call(tally)")?, "[object Tally]");
        assert_eq!(
            shown(&js, "[structuredClone(tally).add().count, tally.count, tally.step]")?,
            "[ 2, 1, 1 ]"
        );
        assert_eq!(js.eval::<u32>("new (class extends Tally {})().add().count")?, 1);
        for other in
            ["{}", "Object.create(tally)", "new TextDecoder()", "new URL('a:b')", "new Proxy(tally, {})"]
        {
            let message = failure::<()>(&js, &format!("Tally.prototype.add.call({other})"));
            assert!(message.contains("incompatible receiver"), "{other}: {message}");
        }
        assert!(failure::<()>(&js, "URL.prototype.toJSON.call(tally)").contains("incompatible receiver"));
        assert!(failure::<()>(&js, "structuredClone(new URL('a:b'))").contains("could not be cloned"));
        Ok(())
    });
}

#[test]
fn the_brand_outlasts_every_change_of_shape() {
    let changes = [
        "Object.setPrototypeOf(it, null)",
        "Object.freeze(it)",
        "Object.create(it)",
        "for (let n = 0; n < 300; n++) it['key' + n] = n; delete it.key0",
    ];
    check_with(builder_with(&LIBRARY), |js| {
        for change in changes {
            let code = format!("var it = new Tally(); {change}; Tally.prototype.add.call(it) === it");
            assert!(js.eval::<bool>(&code)?, "{change}");
        }
        Ok(())
    });
}

#[test]
fn each_realm_makes_its_own_intrinsics() {
    check_with(builder_with(&LIBRARY), |js| {
        let other = colobus::unstable::new_realm(&js)?;
        js.eval::<()>("Tally.prototype.mark = 1")?;
        assert!(
            other.eval::<bool>("new Tally().mark === undefined && Tally.prototype.constructor === Tally")?
        );
        Ok(())
    });
}

#[test]
fn it_can_replace_a_standard_member() -> Result<()> {
    let names = "Reflect.ownKeys(Number.prototype).join()";
    let plain = Runtime::builder().build()?;
    let js = builder_with(&LIBRARY).build()?;
    assert_eq!(js.eval::<String>("(5).toLocaleString()")?, "many");
    assert_eq!(js.eval::<String>(names)?, plain.eval::<String>(names)?);
    assert_eq!(plain.eval::<String>("typeof Tally")?, "undefined");
    Ok(())
}

/// `luck` shows whether a runtime started from the heap, or ran the script again.
const SET_UP: (&str, &str) = (
    "set-up.js",
    "var luck = Math.random(), tally = new Tally({ deep: [1] }).add().add(); Tally.prototype.mark = 7",
);

#[test]
fn its_objects_go_through_a_snapshot() -> Result<()> {
    let builder = builder_with(&LIBRARY);
    let snapshot = builder.snapshot(host, &[SET_UP])?;
    let js = builder.restore(&snapshot, host)?;
    js.compact()?;
    assert_eq!(shown(&js, "tally.add()")?, "Tally { count: 3, label: { deep: [ 1 ] } }");
    assert_eq!(js.eval::<u32>("structuredClone(tally).mark")?, 7);
    let twin = builder.restore(&snapshot, host)?;
    assert_eq!(js.eval::<f64>("luck")? == twin.eval::<f64>("luck")?, snapshot.is_native());
    Ok(())
}

#[test]
fn other_libraries_run_the_scripts_again() -> Result<()> {
    let snapshot = builder_with(&LIBRARY).snapshot(host, &[SET_UP])?;
    let first = builder_with(&WITHOUT_CODEC).restore(&snapshot, host)?;
    let second = builder_with(&WITHOUT_CODEC).restore(&snapshot, host)?;
    assert_eq!(first.eval::<u32>("tally.count")?, 2);
    assert_ne!(first.eval::<f64>("luck")?, second.eval::<f64>("luck")?);
    Ok(())
}

#[test]
fn a_payload_with_no_codec_is_refused() {
    let error = builder_with(&WITHOUT_CODEC).snapshot(host, &[SET_UP]).err().expect("it fails").to_string();
    assert!(error.contains("A snapshot cannot hold") && error.contains("Tally"), "{error}");
}
