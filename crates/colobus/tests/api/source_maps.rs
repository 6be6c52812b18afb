//! Source maps and `sourceURL`.

use std::sync::{Arc, Mutex};

use colobus::{Error, ModuleLoader, Realm, Result, Runtime, SourceReader};

use crate::check;

/// Its `new` comes from 3:11 of the original, and its call from 5:1.
const BUNDLE: &str = "function f(){throw new Error('no')}f()";
const MAP: &str = r#"{"version":3,"sources":["../src/app.ts"],"mappings":"AAAA,mBAEU,gBAEV"}"#;
const ORIGINAL: &str = "// one\nfunction f(): never {\n    throw new Error('no')\n}\nf()";
const MAPPED: &str = "Error: no\n    at f (src/app.ts:3:11)\n    at src/app.ts:5:1";
const GENERATED: &str = "Error: no\n    at f (dist/app.js:1:20)\n    at dist/app.js:1:36";

/// It has only a reader, and notes what that is asked for.
#[derive(Clone, Default)]
struct Shelf {
    files: Vec<(&'static str, &'static str)>,
    reads: Arc<Mutex<Vec<String>>>,
}

impl Shelf {
    fn serve(js: &Runtime, files: &[(&'static str, &'static str)]) -> Shelf {
        let shelf = Shelf { files: files.into(), ..Shelf::default() };
        js.set_module_loader(shelf.clone());
        shelf
    }

    fn reads(&self) -> Vec<String> {
        self.reads.lock().unwrap().clone()
    }
}

impl ModuleLoader for Shelf {
    type Text = String;

    fn resolve(&self, specifier: &str, _: &str) -> Result<String> {
        Ok(specifier.into())
    }

    fn load(&self, _: &Realm, name: &str) -> Result<String> {
        Err(Error::new(format!("There is no {name}")))
    }

    fn source_reader(&self) -> Option<SourceReader> {
        let shelf = self.clone();
        Some(Arc::new(move |name, _| {
            assert_ne!(name, "dist/panic.map");
            shelf.reads.lock().unwrap().push(name.into());
            shelf.files.iter().find(|file| file.0 == name).map(|file| file.1.into())
        }))
    }
}

fn fail(js: &Runtime, url: &str) -> Error {
    // Runtimes share the code of a text this long.
    let code = format!("{BUNDLE}{}\r\n//# sourceMappingURL={url}\r\n", " ".repeat(20_000));
    js.compile("dist/app.js", &code).and_then(|script| script.run::<()>()).unwrap_err()
}

fn stack_of(js: &Runtime, error: &Error) -> Result<String> {
    error.thrown(js).unwrap().to::<colobus::Object>()?.get("stack")
}

#[test]
fn a_map_is_read_once_and_only_when_a_position_is_shown() {
    check(|js| {
        let shelf = Shelf::serve(&js, &[("dist/app.js.map", MAP), ("src/app.ts", ORIGINAL)]);
        let error = fail(&js, "app.js.map");
        assert_eq!(error.to_string(), "Error: no");
        assert!(shelf.reads().is_empty());
        assert_eq!(stack_of(&js, &error)?, MAPPED);
        assert_eq!(format!("{error:#}"), MAPPED);
        assert_eq!(shelf.reads(), ["dist/app.js.map"]);

        drop(js);
        let place = std::thread::spawn(move || {
            let place = error.location().unwrap();
            (place.file().to_string(), place.line(), place.column(), place.source_line())
        });
        assert_eq!(place.join().unwrap(), ("src/app.ts".into(), 3, 11, "    throw new Error('no')".into()));
        assert_eq!(shelf.reads(), ["dist/app.js.map", "src/app.ts"]);
        Ok(())
    });
}

#[test]
fn an_inline_map_needs_no_loader() {
    check(|js| {
        let map = MAP.replace("\"mappings", &format!("\"sourcesContent\":[{ORIGINAL:?}],\"mappings"));
        let encoded: String = map.bytes().map(|byte| format!("%{byte:02x}")).collect();
        let error = fail(&js, &format!("data:application/json;charset=utf-8,{encoded}"));
        assert_eq!(format!("{error:#}"), MAPPED);
        assert_eq!(error.location().unwrap().source_line(), "    throw new Error('no')");
        Ok(())
    });
}

#[test]
fn a_bad_or_missing_map_leaves_the_generated_position() {
    check(|js| {
        let files = [("dist/cut.map", &MAP[..40]), ("dist/empty.map", r#"{"sources":[],"mappings":""}"#)];
        Shelf::serve(&js, &files);
        for url in
            ["none.map", "cut.map", "empty.map", "panic.map", "data:application/json;base64,@", "data:"]
        {
            let error = fail(&js, url);
            assert_eq!(stack_of(&js, &error)?, GENERATED);
            assert_eq!(format!("{error:#}"), GENERATED);
        }
        Ok(())
    });
}

#[test]
fn a_runtime_never_sees_the_map_of_another() -> Result<()> {
    let [first, second] = [Runtime::new()?, Runtime::new()?];
    Shelf::serve(&first, &[("dist/app.js.map", MAP)]);
    let error = fail(&first, "app.js.map");
    assert_eq!(format!("{error:#}"), MAPPED);
    assert_eq!(format!("{:#}", fail(&second, "app.js.map")), GENERATED);
    Ok(())
}

#[test]
fn call_sites_are_not_mapped_and_code_from_a_string_reads_no_file() {
    check(|js| {
        let shelf = Shelf::serve(&js, &[("dist/app.js.map", MAP)]);
        js.eval::<String>("eval('new Error().stack\\n//# sourceMappingURL=dist/app.js.map')")?;
        js.eval::<()>("Error.prepareStackTrace = (_, [site]) => `${site} ${site.getColumnNumber()}`")?;
        assert_eq!(stack_of(&js, &fail(&js, "app.js.map"))?, "f (dist/app.js:1:20) 20");
        assert!(shelf.reads().is_empty());
        Ok(())
    });
}

#[test]
fn a_source_url_renames_a_script() {
    check(|js| {
        let error = js.eval::<()>("\nnull.x // '\n//# sourceURL=plugin.js").unwrap_err();
        assert_eq!(error.location().unwrap().to_string(), "plugin.js:2:6");
        Ok(())
    });
}

#[test]
#[cfg(feature = "files")]
fn files_reads_maps_only_within_its_folder() -> Result<()> {
    let outer = tempfile::tempdir()?;
    let root = outer.path().join("root");
    std::fs::create_dir_all(root.join("dist"))?;
    std::fs::write(outer.path().join("secret.ts"), ORIGINAL)?;
    std::fs::write(outer.path().join("outside.map"), MAP)?;
    std::fs::write(root.join("dist/app map"), format!("\u{feff}{MAP}"))?;
    std::fs::write(root.join("dist/prying.map"), MAP.replace("../src/app.ts", "../../secret.ts"))?;
    let js = Runtime::new()?;
    js.set_module_loader(colobus::Files::new(root)?);
    assert_eq!(format!("{:#}", fail(&js, "app%20map")), MAPPED);
    assert_eq!(format!("{:#}", fail(&js, "../../outside.map")), GENERATED);
    let error = fail(&js, "prying.map");
    assert_eq!(error.location().unwrap().to_string(), "../secret.ts:3:11");
    assert_eq!(error.location().unwrap().source_line(), "");
    Ok(())
}
