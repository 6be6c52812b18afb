//! TypeScript declarations of what a host has exposed.

use crate::{Function, HostFn, Realm, Result};

/// Something that [`Realm::expose`] can make a global: a type marked [`macro@crate::class`], or a function
/// marked [`macro@crate::function`].
pub trait Export {
    #[doc(hidden)]
    fn export(realm: &Realm) -> Result<()>;
}

/// What the source says of a function that its types do not.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Description<'a> {
    pub name: &'a str,
    pub doc: &'a str,
    pub parameters: &'a [&'a str],
}

impl Description<'_> {
    pub(crate) fn declare<P, F: HostFn<P>>(&self, prefix: &str) -> String {
        format!("{}: {};", self.head::<P, F>(prefix), F::declared_result())
    }

    pub(crate) fn declare_without_result<P, F: HostFn<P>>(&self, prefix: &str) -> String {
        self.head::<P, F>(prefix) + ";"
    }

    fn head<P, F: HostFn<P>>(&self, prefix: &str) -> String {
        let mut parameters = F::declared_parameters(&|index, argument| {
            self.parameters
                .get(index)
                .map_or_else(|| format!("argument{}", argument + 1), |name| name.to_string())
        });
        // Those at the end that may be undefined may be left out.
        let optional = parameters.iter_mut().rev().skip_while(|it| it.starts_with("..."));
        for it in optional.take_while(|it| it.ends_with("| undefined")) {
            *it = it.replacen(':', "?:", 1);
        }
        format!("{}{prefix}{}({})", comment(self.doc), self.name, parameters.join(", "))
    }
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
        self.declared().values().map(|declaration| format!("{declaration}\n")).collect::<Vec<_>>().join("\n")
    }

    /// A name that a script could not write as a variable is left out.
    pub(crate) fn declare(&self, name: &str, declaration: String) {
        let is_word = name.chars().all(|letter| letter.is_alphanumeric() || "_$".contains(letter));
        if is_word && name.starts_with(|first: char| !first.is_numeric()) {
            self.declared().insert(name.into(), declaration);
        }
    }
}
