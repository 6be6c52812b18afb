//! The CacheIR table: instructions, their writer and printer, and dispatch to one trait per family.

use anyhow::Result;
use indexmap::IndexMap;
use serde::Deserialize;

use super::Output;
use super::table::{Table, by_family, camel, each, require, snake};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CacheIr {
    ops: Vec<Row>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    name: String,
    doc: String,
    family: String,
    #[serde(default)]
    operands: Vec<String>,
    #[serde(default)]
    with: IndexMap<String, String>,
    #[serde(default)]
    fields: IndexMap<String, FieldKind>,
    #[serde(default)]
    result: bool,
    #[serde(default)]
    ends: bool,
}

#[derive(Clone, Copy, Debug, Deserialize)]
enum FieldKind {
    Shape,
    Value,
    Slot,
}

impl Table for CacheIr {
    type Row = Row;
    const PATH: &'static str = "crates/cacheir/ops.yaml";

    fn rows(&self) -> &[Row] {
        &self.ops
    }

    fn name(row: &Row) -> &str {
        &row.name
    }

    fn check(&self, row: &Row) -> Result<(), String> {
        require(!(row.result && row.ends), "an op that ends a program has no result")
    }
}

fn abi_type(name: &str) -> String {
    if name.starts_with(char::is_uppercase) { format!("abi::{name}") } else { name.into() }
}

impl Row {
    /// The instruction's members, with their types.
    fn members(&self) -> Vec<(&str, String)> {
        let result = self.result.then_some("result").into_iter();
        let ids = result.chain(self.operands.iter().map(String::as_str)).map(|name| (name, "Id".into()));
        let with = self.with.iter().map(|(name, ty)| (name.as_str(), abi_type(ty)));
        ids.chain(with).chain(self.fields.keys().map(|name| (name.as_str(), "Field".into()))).collect()
    }

    fn declarations(&self) -> String {
        each(self.members(), |(name, ty)| format!("{name}: {ty},"))
    }

    fn names(&self) -> String {
        each(self.members(), |(name, _)| format!("{name},"))
    }

    fn pattern(&self) -> String {
        format!("Instr::{} {{ {} }}", self.name, self.names())
    }

    fn writer(&self) -> String {
        let parameters = each(&self.operands, |name| format!("{name}: Id,"))
            + &each(&self.with, |(name, ty)| format!("{name}: {},", abi_type(ty)))
            + &each(&self.fields, |(name, kind)| match kind {
                FieldKind::Shape => format!("{name}: u32,"),
                FieldKind::Value => format!("{name}: impl Into<u64>,"),
                FieldKind::Slot => format!("{name}: Slot,"),
            });
        let fields = each(&self.fields, |(name, kind)| {
            format!("let {name} = self.field(FieldKind::{kind:?}, {name}.into());")
        });
        let (returns, define, result) =
            if self.result { ("-> Id", "let result = self.define();", "result") } else { ("", "", "") };
        let doc = &self.doc;
        let method = snake(&self.name);
        let pattern = self.pattern();
        format!(
            "/// {doc}\npub fn {method}(&mut self, {parameters}) {returns} {{ {define} {fields} self.program.instrs.push({pattern}); {result} }}\n\n"
        )
    }

    fn printer(&self) -> String {
        let operands = self.operands.iter().map(|name| format!("{{{name}}}"));
        let with = self.with.iter().map(|(name, ty)| {
            if ty.starts_with(char::is_uppercase) {
                format!("{{{name}:?}}")
            } else {
                format!("{name}={{{name}}}")
            }
        });
        let parts: Vec<_> = operands.chain(with).chain(self.fields.keys().map(|_| "{}".into())).collect();
        let result = if self.result { "{result} = " } else { "" };
        let fields = each(self.fields.keys(), |name| format!(", show({name})"));
        format!("{} => format!(\"{result}{} {}\"{fields}),", self.pattern(), self.name, parts.join(", "))
    }
}

pub fn outputs() -> Result<Vec<Output>> {
    let rows = CacheIr::load()?.ops;
    let families = by_family(&rows, |row| &row.family);
    let traits = each(&families, |(family, rows)| {
        let methods = each(rows, |row| {
            format!("/// {}\nfn {}(&mut self, {});", row.doc, snake(&row.name), row.declarations())
        });
        format!("pub trait {} {{ {methods} }}\n\n", camel(family))
    });
    let body = format!(
        "use colobus_abi as abi;

        use crate::{{Field, FieldKind, Id, Slot, Writer}};

        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub enum Instr {{ {variants} }}

        {traits}
        impl Instr {{
            /// Calls the op's method.
            pub fn dispatch(self, reader: &mut (impl {bounds})) {{ match self {{ {calls} }} }}

            pub fn name(self) -> &'static str {{ match self {{ {names} }} }}

            pub(crate) fn print(self, show: &dyn Fn(Field) -> String) -> String {{ match self {{ {printers} }} }}
        }}

        impl Writer {{ {writers} }}

        colobus_persist::persist!(enum Instr {{\n{saved}}});",
        saved = each(&rows, |row| format!("    {} {{ {} }},\n", row.name, row.names().replace(',', ", ").trim_end_matches(", "))),
        variants = each(&rows, |row| format!("{} {{ {} }},", row.name, row.declarations())),
        bounds = families.keys().map(|family| camel(family)).collect::<Vec<_>>().join(" + "),
        calls = each(&rows, |row| format!("{} => reader.{}({}),", row.pattern(), snake(&row.name), row.names())),
        names = each(&rows, |row| format!("Instr::{0} {{ .. }} => \"{0}\",", row.name)),
        printers = each(&rows, Row::printer),
        writers = each(&rows, Row::writer),
    );
    Ok(vec![Output { path: "crates/cacheir/src/generated.rs", table: CacheIr::PATH, body }])
}
