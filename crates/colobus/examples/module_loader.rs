//! Serves modules from a table, as if over a network.

use colobus::{Error, ModuleLoader, Promise, Realm, Result, Runtime};

const MODULES: [(&str, &str); 2] = [
    ("geometry", "import { square } from 'math'; export const area = radius => Math.PI * square(radius);"),
    ("math", "export const square = x => x * x;"),
];

struct Registry;

impl ModuleLoader for Registry {
    /// A loader that has the text at hand gives a `String`.
    type Text = Promise<String>;

    fn resolve(&self, specifier: &str, _referrer: &str) -> Result<String> {
        Ok(specifier.into())
    }

    fn load(&self, realm: &Realm, name: &str) -> Result<Promise<String>> {
        let name = name.to_owned();
        Promise::spawn(realm, async move {
            let found = MODULES.iter().find(|(known, _)| *known == name);
            found.map(|&(_, text)| text).ok_or_else(|| Error::new(format!("There is no module '{name}'")))
        })
    }
}

fn main() -> Result<()> {
    let js = Runtime::new()?;
    js.set_module_loader(Registry);
    let area: f64 = js.import("geometry")?.wait()?.call_method("area", (2,))?;
    assert_eq!(area, std::f64::consts::PI * 4.0);
    println!("{area}");
    Ok(())
}
