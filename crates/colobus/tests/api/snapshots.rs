//! Snapshots and compaction, which both move every kind of cell.

use colobus::{Builder, Error, ModuleLoader, Object, Promise, Realm, Result, Runtime, Snapshot};

use crate::install_globals;

const STATE: (&str, &str) = ("state.js", include_str!("state.js"));

fn host(js: &Runtime) -> Result<()> {
    install_globals(js)
}

fn findings(js: &Runtime) -> Result<String> {
    js.call::<Promise<String>>("check", ())?.wait()
}

fn with_state(builder: &Builder) -> Result<Runtime> {
    let js = builder.build()?;
    host(&js)?;
    js.compile(STATE.0, STATE.1)?.run::<()>().map(|()| js)
}

fn stressed() -> Builder {
    let mut builder = Runtime::builder();
    colobus::unstable::options(&mut builder).gc_stress = Some(7);
    builder
}

#[test]
#[cfg_attr(not(feature = "web"), ignore = "its scripts use the web globals")]
fn a_restored_realm_is_like_the_original() -> Result<()> {
    let expected = findings(&with_state(&Runtime::builder())?)?;
    insta::assert_snapshot!(expected);
    let snapshot = Runtime::builder().snapshot(host, &[STATE])?;
    assert_eq!(snapshot.is_native(), cfg!(any(target_os = "linux", target_vendor = "apple", windows)));
    for builder in [Runtime::builder(), stressed()] {
        let js = builder.restore(&snapshot, host)?;
        js.collect_garbage()?;
        assert_eq!(findings(&js)?, expected);
    }
    Ok(())
}

#[test]
#[cfg_attr(not(feature = "web"), ignore = "its scripts use the web globals")]
fn a_compacted_realm_is_like_the_original() -> Result<()> {
    let expected = findings(&with_state(&Runtime::builder())?)?;
    for builder in [Runtime::builder(), stressed()] {
        let js = with_state(&builder)?;
        js.compact()?;
        js.eval::<()>("Array.from({ length: 3000 }, (_, n) => [{ n }, `text ${n}`])")?;
        js.compact()?;
        assert_eq!(findings(&js)?, expected);
    }
    Ok(())
}

struct Meter(u32);

#[colobus::class]
impl Meter {
    #[constructor]
    fn new(reading: u32) -> Meter {
        Meter(reading)
    }

    pub fn next(&self) -> Meter {
        Meter(self.0 + 1)
    }

    #[getter]
    fn reading(&self) -> u32 {
        self.0
    }
}

#[test]
fn the_host_is_bound_again_by_name() -> Result<()> {
    let host =
        |base: u32| move |js: &Runtime| js.expose::<Meter>().and_then(|()| js.define("base", move || base));
    let code =
        "const read = base; base = null; Meter.prototype.twice = function () { return this.reading * 2 }";
    let snapshot = Runtime::builder().snapshot(host(1), &[("setup.js", code)])?;
    let js = stressed().restore(&snapshot, host(20))?;
    assert_eq!(js.eval::<(u32, Option<u8>)>("[new Meter(read()).next().twice(), base]")?, (42, None));

    let missing = Runtime::builder().restore(&snapshot, |js| js.expose::<Meter>()).err().unwrap();
    assert!(missing.message().contains("base"), "{missing}");
    let refusal = |code| Runtime::builder().snapshot(host(1), &[("setup.js", code)]).err().unwrap().message();
    assert_eq!(refusal("var kept = new Meter(1)"), "A snapshot cannot hold an instance of a Rust class");
    assert_eq!(refusal("var kept = new SharedArrayBuffer(1)"), "A snapshot cannot hold a SharedArrayBuffer");
    Ok(())
}

/// One of the compilers' totals, if there are any.
fn total(js: &Runtime, name: &str) -> Result<Option<u64>> {
    colobus::unstable::enter(js, |cx| {
        let totals = cx.jit().map(|jit| jit.totals(cx));
        Ok(totals.map(|totals| totals.iter().filter(|it| it.0.starts_with(name)).map(|it| it.1).sum()))
    })
}

const WARM_UP: &str = "
    class Point { constructor(x) { this.x = x } twice() { return this.x * 2 } }
    var scale = 1;
    function job(point) { let sum = point.twice() * scale; for (const n of [1, 2]) sum += n; return sum + /a+/.exec('caat')[0].length }
    var kept = new Point(0);
    for (let n = 0; n < 500; n++) job(new Point(n));";

#[test]
fn a_restored_runtime_is_warm() -> Result<()> {
    let mut builder = Runtime::builder();
    colobus::unstable::options(&mut builder).jit.stats = true;
    let snapshot = builder.snapshot(|_| Ok(()), &[("setup.js", WARM_UP)])?;
    for is_first in [true, false] {
        let js = builder.restore(&snapshot, |_| Ok(()))?;
        let Some(compiles) = total(&js, "baselineCompiles")?.filter(|_| snapshot.is_native()) else {
            continue;
        };
        assert_eq!(compiles > 0, is_first);
        assert_eq!(js.eval::<u32>("job(new Point(4))")?, 13);
        assert_eq!(total(&js, "cacheMisses.GetProp")?, Some(0));
        js.eval::<()>("for (let n = 0; n < 50; n++) job(kept)")?;
        assert!(total(&js, "baselineCompiles")? <= Some(compiles + 2));
    }
    Ok(())
}

#[test]
fn what_a_restored_stub_assumes_can_still_change() -> Result<()> {
    let snapshot = Runtime::builder().snapshot(|_| Ok(()), &[("setup.js", WARM_UP)])?;
    let changes = [
        ("Point.prototype.twice = () => 100", 105),
        ("scale = 10", 85),
        ("Object.defineProperty(Point.prototype, 'x', { get: () => 1, set() {} })", 7),
        ("Object.getPrototypeOf([].values()).next = () => ({ done: true })", 10),
        ("RegExp.prototype.exec = () => ['']", 11),
    ];
    for (change, expected) in changes {
        for builder in [Runtime::builder(), stressed()] {
            let js = builder.restore(&snapshot, |_| Ok(()))?;
            assert_eq!(js.eval::<u32>(&format!("{change}; job(new Point(4))"))?, expected, "{change}");
        }
    }
    Ok(())
}

#[test]
fn a_stub_keeps_nothing_in_a_snapshot() -> Result<()> {
    let host = |factor: f64| {
        move |js: &Runtime| js.expose::<Meter>().and_then(|()| js.define("scale", move |n: f64| n * factor))
    };
    let code = "function job(read) { return scale(read()) }
        { const meter = new Meter(3), read = () => meter.reading; for (let n = 0; n < 500; n++) job(read) }";
    let snapshot = Runtime::builder().snapshot(host(2.0), &[("setup.js", code)])?;
    assert_eq!(Runtime::builder().restore(&snapshot, host(10.0))?.eval::<u32>("job(() => 4)")?, 40);
    Ok(())
}

#[test]
fn threads_restore_one_snapshot() -> Result<()> {
    let snapshot = Runtime::builder().snapshot(|_| Ok(()), &[("setup.js", WARM_UP)])?;
    let code = "let sum = 0; for (let n = 0; n < 20000; n++) sum += job(kept); sum";
    std::thread::scope(|scope| {
        let run = || Runtime::builder().restore(&snapshot, |_| Ok(()))?.eval::<u32>(code);
        for thread in [(); 4].map(|()| scope.spawn(run)) {
            assert_eq!(thread.join().unwrap()?, 100_000);
        }
        Ok(())
    })
}

struct Library(&'static [(&'static str, &'static str)]);

impl ModuleLoader for Library {
    type Text = &'static str;

    fn resolve(&self, specifier: &str, _: &str) -> Result<String> {
        Ok(specifier.trim_start_matches("./").into())
    }

    fn load(&self, _: &Realm, name: &str) -> Result<&'static str> {
        self.0.iter().find(|it| it.0 == name).map(|it| it.1).ok_or_else(|| Error::new(format!("no {name}")))
    }
}

fn loader(files: &'static [(&'static str, &'static str)]) -> impl FnOnce(&Runtime) -> Result<()> {
    move |js| {
        js.set_module_loader(Library(files));
        Ok(())
    }
}

#[test]
fn modules_are_kept_with_their_state_and_their_text() -> Result<()> {
    let files = &[
        (
            "counter",
            "import step from './step' with { type: 'json' }; export let count = 0; export const bump = () => count += step",
        ),
        ("step", "5"),
        ("slow", "export const value = await new Promise(resolve => globalThis.release = resolve)"),
    ];
    let main = "import * as counter from './counter'; counter.bump(); globalThis.slow = import('./slow'); export { counter }";
    let snapshot = Runtime::builder().snapshot_with_modules(loader(files), &[], &[("main", main)])?;
    let mut bytes = Vec::new();
    snapshot.write(&mut bytes)?;
    // SAFETY: it was just written.
    let snapshot = unsafe { Snapshot::read(&bytes[..]) }?;
    // A runtime of another dialect runs the modules again, as another build would. Their files are gone.
    let mut other = Runtime::builder();
    colobus::unstable::options(&mut other).records_tuples = true;
    for builder in [Runtime::builder(), stressed(), other] {
        let js = builder.restore(&snapshot, loader(&[]))?;
        let counter: Object = js.import("main")?.wait()?.get("counter")?;
        assert_eq!(js.import("counter")?.wait()?.call_method::<u32>("bump", ())?, 10);
        assert_eq!(counter.get::<u32>("count")?, 10);
        assert_eq!(js.eval::<Promise<u32>>("release(7); slow.then(it => it.value)")?.wait()?, 7);
    }
    Ok(())
}

#[test]
fn a_saved_module_repeats_an_import_with_no_loader() -> Result<()> {
    let host = loader(&[("part", "export default 4")]);
    let main = "globalThis.load = async () => (await import('./part')).default; await load()";
    let snapshot = Runtime::builder().snapshot_with_modules(host, &[], &[("main", main)])?;
    let js = Runtime::builder().restore(&snapshot, |_| Ok(()))?;
    assert_eq!(js.eval::<Promise<u32>>("load()")?.wait()?, 4);
    Ok(())
}

#[test]
fn damage_is_an_error() -> Result<()> {
    let snapshot = Runtime::builder().snapshot(host, &[("setup.js", "var a = 1")])?;
    let mut bytes = Vec::new();
    snapshot.write(&mut bytes)?;
    // SAFETY: none of these has a matching checksum but the original.
    let open = |bytes: &[u8]| unsafe { Snapshot::read(bytes) }.is_ok();
    assert!(open(&bytes));
    for at in (0..64).chain((64..bytes.len()).step_by(997)) {
        let mut changed = bytes.clone();
        changed[at] ^= 4;
        assert!(!open(&changed) && !open(&bytes[..at]), "{at}");
    }
    Ok(())
}

#[cfg(unix)]
#[test]
fn saving_through_a_link_keeps_the_link() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (link, target) = (folder.path().join("link"), folder.path().join("target"));
    std::fs::write(&target, "old")?;
    std::os::unix::fs::symlink(&target, &link)?;
    let snapshot = Runtime::builder().snapshot(host, &[("set-up.js", "var answer = 42")])?;
    snapshot.save(&link)?;
    let mut contents = Vec::new();
    snapshot.write(&mut contents)?;
    assert!(link.is_symlink());
    assert_eq!(std::fs::read(&target)?, contents);
    Ok(())
}
