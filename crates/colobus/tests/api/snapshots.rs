//! Snapshots and compaction, which both move every kind of cell.

use colobus::{Builder, Promise, Result, Runtime, Snapshot};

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
