//! TypeScript declarations of what a host has exposed.

use std::rc::Rc;

use crate::signature::Namer;
use crate::{Function, HostFn, Realm, Result};

/// Something that [`Realm::expose`] can make a global: a type marked [`macro@crate::class`], or a function
/// marked [`macro@crate::function`].
pub trait Export {
    #[doc(hidden)]
    fn export(realm: &Realm) -> Result<()>;
}

/// Writes a declaration. That waits until it is asked for, since finding a type can run the host's code.
pub(crate) type Declaration = Rc<dyn Fn() -> String>;

/// What the source says of a function that its types do not.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Description<'a> {
    pub name: &'a str,
    pub doc: &'static str,
    pub parameters: &'static [&'static str],
    /// The type of its result, where a macro can tell more than [`crate::IntoJs`] does.
    pub result: fn() -> Option<String>,
}

impl<'a> Description<'a> {
    pub(crate) fn of_name(name: &'a str) -> Description<'a> {
        Description { name, doc: "", parameters: &[], result: || None }
    }

    pub(crate) fn declare<P, F: HostFn<P>>(&self, prefix: &'static str) -> Declaration {
        let head = self.head(prefix, F::declared_parameters);
        let known = self.result;
        let general: fn() -> String = F::declared_result;
        Rc::new(move || format!("{}: {};", head(), known().unwrap_or_else(general)))
    }

    pub(crate) fn declare_without_result<P, F: HostFn<P>>(&self, prefix: &'static str) -> Declaration {
        let head = self.head(prefix, F::declared_parameters);
        Rc::new(move || head() + ";")
    }

    fn head(&self, prefix: &'static str, declare: fn(&Namer<'_>) -> Vec<String>) -> Declaration {
        let Description { doc, parameters: names, .. } = *self;
        let name =
            if self.name.starts_with("[Symbol.") { self.name.into() } else { property_name(self.name) };
        Rc::new(move || {
            let mut parameters = declare(&|index, argument| {
                names.get(index).map_or_else(|| format!("argument{}", argument + 1), |name| name.to_string())
            });
            // Those at the end that may be undefined may be left out.
            let optional = parameters.iter_mut().rev().skip_while(|it| it.starts_with("..."));
            for it in optional.take_while(|it| it.ends_with("| undefined")) {
                *it = it.replacen(':', "?:", 1);
            }
            format!("{}{prefix}{name}({})", comment(doc), parameters.join(", "))
        })
    }
}

fn is_identifier(name: &str) -> bool {
    name.chars().all(|letter| letter.is_alphanumeric() || "_$".contains(letter))
        && name.starts_with(|first: char| !first.is_numeric())
}

/// In quotes, if it needs them.
pub(crate) fn property_name(name: &str) -> String {
    if is_identifier(name) { name.into() } else { format!("{name:?}") }
}

pub(crate) fn comment(doc: &str) -> String {
    match doc.replace("*/", "*\\/").lines().collect::<Vec<_>>()[..] {
        [] => String::new(),
        [line] => format!("/** {line} */\n"),
        ref lines => format!(
            "/**\n{} */\n",
            lines.iter().map(|line| format!(" * {line}").trim_end().to_owned() + "\n").collect::<String>()
        ),
    }
}

#[doc(hidden)]
pub fn export_function<P, F: HostFn<P>>(
    realm: &Realm,
    description: Description<'_>,
    function: F,
) -> Result<()> {
    realm.global()?.set(description.name, Function::new(realm, description.name, function)?)?;
    realm.declare(description.name, description.declare::<P, F>("declare function "));
    Ok(())
}

impl Realm {
    /// Makes a class or a function a global, under its own name.
    pub fn expose<T: Export>(&self) -> Result<()> {
        T::export(self)
    }

    /// The text of a `.d.ts` file for the globals that were given to [`Realm::expose`], [`Realm::define`]
    /// and [`Realm::set`], on this handle or a clone of it.
    pub fn declarations(&self) -> String {
        let all: Vec<_> = self.declared().values().cloned().collect();
        all.iter().map(|declaration| declaration() + "\n").collect::<Vec<_>>().join("\n")
    }

    /// A name that a script could not write as a variable is left out.
    pub(crate) fn declare(&self, name: &str, declaration: Declaration) {
        if is_identifier(name) {
            self.declared().insert(name.into(), declaration);
        }
    }
}
