//! The MIR table.

use anyhow::Result;
use indexmap::IndexMap;
use serde::Deserialize;

use super::Output;
use super::lir::Form;
use super::table::{Table, each, require};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Mir {
    pub ops: Vec<Row>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Row {
    pub name: String,
    pub doc: String,
    #[serde(default)]
    operands: IndexMap<String, Operand>,
    #[serde(default)]
    pub fields: IndexMap<String, String>,
    result: Option<String>,
    reads: Option<Vec<String>>,
    writes: Option<Vec<String>>,
    #[serde(default)]
    is: Vec<Flag>,
    pub recover: Option<Recovery>,
    bails: Option<String>,
    pub lir: Option<Form>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(super) enum Recovery {
    Arithmetic,
    Heap,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "Value, Int32, Double, Boolean, Raw or Any, or a list of one of them")]
enum Operand {
    One(Repr),
    List([Repr; 1]),
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
enum Repr {
    Value,
    Int32,
    Double,
    Boolean,
    Raw,
    Any,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Flag {
    Pure,
    Movable,
    Floating,
    Rename,
    Exit,
    Guard,
    Call,
    End,
}

/// The pattern that binds an op's fields.
pub(super) fn pattern(name: &str, fields: &IndexMap<String, String>) -> String {
    format!("{name} {{ {} }}", each(fields.keys(), |field| format!("{field},")))
}

pub(super) fn typed_fields(fields: &IndexMap<String, String>) -> String {
    each(fields, |(name, ty)| format!("{name}: {ty},"))
}

pub(super) fn variant(name: &str, doc: &str, fields: &IndexMap<String, String>) -> String {
    let fields = if fields.is_empty() { String::new() } else { format!("{{ {} }}", typed_fields(fields)) };
    format!("/// {doc}\n{name} {fields},\n")
}

/// The arm of `show_fields`. What a dump says elsewhere, or would say by an address, is left out.
pub(super) fn shown_fields(name: &str, fields: &IndexMap<String, String>) -> String {
    let shown: Vec<_> =
        fields.iter().filter(|(_, ty)| !matches!(ty.as_str(), "Type" | "Area" | "Target")).collect();
    let parts = each(&shown, |(field, ty)| match ty.as_str() {
        "bool" => format!("{field}.then(|| {field:?}.into()),"),
        "i32" | "u32" => format!("Some(format!(\"{field}={{{field}}}\")),"),
        ty if ty.starts_with("Option") => format!("{field}.map(|it| format!(\"{{it:?}}\")),"),
        _ => format!("Some(format!(\"{{{field}:?}}\")),"),
    });
    let bound = each(&shown, |(field, _)| format!("{field},"));
    if shown.is_empty() { String::new() } else { format!("Op::{name} {{ {bound} .. }} => vec![{parts}],") }
}

pub(super) fn show_fields(arms: &str) -> String {
    format!(
        "pub fn show_fields(self) -> String {{
            let parts: Vec<Option<String>> = match self {{ {arms} _ => Vec::new() }};
            parts.into_iter().flatten().collect::<Vec<_>>().join(\" \")
        }}"
    )
}

impl Row {
    pub fn has_list(&self) -> bool {
        matches!(self.operands.last(), Some((_, Operand::List(_))))
    }

    pub fn operand_names(&self) -> impl Iterator<Item = &String> {
        self.operands.keys()
    }

    /// Whether the op can be in a block, and so must be lowered.
    pub fn is_placed(&self) -> bool {
        !self.is_floating() && self.name != "Phi"
    }

    fn is_floating(&self) -> bool {
        self.is.contains(&Flag::Floating)
    }

    pub fn is_derived(&self) -> bool {
        self.result.as_deref() == Some("derived")
    }

    fn info(&self) -> String {
        let operands =
            each(self.operands.values(), |&(Operand::One(repr) | Operand::List([repr]))| match repr {
                Repr::Any => "None,".into(),
                _ => format!("Some(Repr::{repr:?}),"),
            });
        use Flag::*;
        let flags = each([Movable, Floating, Rename, Exit, Guard, Call, End], |flag| {
            let is_set = self.is.contains(&flag) || flag == Movable && self.is.contains(&Pure);
            format!("is_{}: {is_set},", format!("{flag:?}").to_lowercase())
        });
        let name = &self.name;
        let has_list = self.has_list();
        format!(
            "Op::{name} {{ .. }} => &OpInfo {{ name: {name:?}, operands: &[{operands}], has_list: {has_list}, is_recoverable: {}, {flags} }},",
            self.recover.is_some()
        )
    }

    fn areas(&self, areas: &Option<Vec<String>>) -> String {
        let areas = areas
            .clone()
            .unwrap_or_else(|| vec![if self.is.contains(&Flag::Pure) { "NONE" } else { "ALL" }.into()]);
        let spell = |area: &String| match self.fields.get(area).map(String::as_str) {
            Some("Area") => area.clone(),
            Some(_) => format!("{area}.area()"),
            None => format!("Area::{area}"),
        };
        let union = if areas.is_empty() {
            "Area::NONE".into()
        } else {
            areas.iter().map(spell).collect::<Vec<_>>().join(" | ")
        };
        let bound =
            each(areas.iter().filter(|&area| self.fields.contains_key(area)), |area| format!("{area},"));
        format!("Op::{} {{ {bound} .. }} => {union},", self.name)
    }

    fn reason(&self) -> String {
        match &self.bails {
            Some(field) if self.fields.contains_key(field) => {
                let convert = if self.fields[field] == "Reason" { "" } else { ".into()" };
                format!("Op::{} {{ {field}, .. }} => Some({field}{convert}),", self.name)
            }
            Some(reason) => format!("Op::{} {{ .. }} => Some(Reason::{reason}),", self.name),
            None => String::new(),
        }
    }

    fn result(&self) -> String {
        match self.result.as_deref().unwrap_or("NONE") {
            "ty" => format!("Op::{} {{ ty, .. }} => Some(ty),", self.name),
            "derived" => format!("Op::{} {{ .. }} => None,", self.name),
            constant => format!("Op::{} {{ .. }} => Some(Type::{constant}),", self.name),
        }
    }
}

impl Table for Mir {
    type Row = Row;
    const PATH: &'static str = "mir-ops.yaml";

    fn rows(&self) -> &[Row] {
        &self.ops
    }

    fn name(row: &Row) -> &str {
        &row.name
    }

    fn check(&self, row: &Row) -> Result<(), String> {
        let mut before_last = row.operands.values().rev().skip(1);
        require(
            before_last.all(|operand| matches!(operand, Operand::One(_))),
            "a list must be the last operand",
        )?;
        require(row.is.contains(&Flag::Exit) == row.bails.is_some(), "`exit` and `bails` go together")?;
        let has_areas = row.reads.is_some() || row.writes.is_some();
        require(!(row.is.contains(&Flag::Pure) && has_areas), "a pure op neither reads nor writes")?;
        let writes_nothing = row.writes.as_ref().is_some_and(Vec::is_empty);
        require(
            !row.is.contains(&Flag::Movable) || writes_nothing,
            "a movable op must say that it writes nothing",
        )?;
        require(
            row.recover.is_none() || writes_nothing || row.is.contains(&Flag::Pure),
            "an op that a bailout redoes must write nothing",
        )?;
        require(row.result.as_deref() != Some("ty") || row.fields.contains_key("ty"), "has no field `ty`")?;
        for area in row.reads.iter().chain(&row.writes).flatten() {
            let is_known = row.fields.contains_key(area) || *area == area.to_uppercase();
            require(is_known, &format!("`{area}` is neither an area nor a field"))?;
        }
        row.lir.iter().try_for_each(|form| {
            require(
                form.inputs.len() == row.operands.len(),
                "its `lir` form needs one input for each operand",
            )?;
            form.check()
        })
    }
}

pub(super) fn output(table: &Mir) -> Output {
    let rows = &table.ops;
    let floating = || rows.iter().filter(|row| row.is_floating());
    let body = format!(
        "#![allow(clippy::unneeded_struct_pattern)]

        use colobus_abi::*;
        use colobus_bytecode::Op as Bytecode;

        use crate::{{Area, OpInfo, Primitive, Repr, ShapeId, Target, Test, Type, Value}};

        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Op {{ {} }}

        impl Op {{
            #[inline]
            pub fn info(self) -> &'static OpInfo {{ match self {{ {} }} }}

            pub fn reads(self) -> Area {{ match self {{ {} }} }}

            pub fn writes(self) -> Area {{ match self {{ {} }} }}

            /// `None` if it depends on the operands.
            pub(crate) fn result(self) -> Option<Type> {{ match self {{ {} }} }}

            pub fn floating(self) -> Option<Floating> {{ Some(match self {{ {} _ => return None }}) }}

            /// Why the op bails out, if it is an exit.
            pub fn reason(self) -> Option<Reason> {{ match self {{ {} _ => None }} }}

            {}
        }}

        /// The ops that are in no block.
        #[derive(Clone, Copy)]
        pub enum Floating {{ {} }}

        {}",
        each(rows, |row| variant(&row.name, &row.doc, &row.fields)),
        each(rows, Row::info),
        each(rows, |row| row.areas(&row.reads)),
        each(rows, |row| row.areas(&row.writes)),
        each(rows, Row::result),
        each(floating(), |row| format!("Op::{0} {{ .. }} => Floating::{0},", row.name)),
        each(rows, Row::reason),
        show_fields(&each(rows, |row| shown_fields(&row.name, &row.fields))),
        each(floating(), |row| format!("{},", row.name)),
        super::mir_traits::generate(table),
    );
    Output { path: "crates/mir/src/generated.rs", table: Mir::PATH, body }
}

#[test]
fn mistakes_name_the_file_and_the_op() {
    let problem = |row: &str| {
        Mir::parse(&format!("ops:\n  - name: Frob\n    doc: Frobs.\n    {row}\n")).err().unwrap().to_string()
    };
    assert_eq!(
        problem("is: [movable]"),
        "mir-ops.yaml: op Frob: a movable op must say that it writes nothing"
    );
    assert_eq!(problem("reads: [area]"), "mir-ops.yaml: op Frob: `area` is neither an area nor a field");
    assert!(problem("operands: { x: Int }").starts_with("mir-ops.yaml: op Frob: "));
}

/// The compiler cannot tell that a public variant is never made.
#[test]
fn every_op_is_used() {
    let files = walkdir::WalkDir::new(crate::root().join("crates/mir/src")).into_iter().map(Result::unwrap);
    let written = files.filter(|file| file.file_type().is_file() && file.file_name() != "generated.rs");
    let text = each(written, |file| std::fs::read_to_string(file.path()).unwrap());
    let words: Vec<_> = text.split(|letter: char| !letter.is_alphanumeric() && letter != ':').collect();
    for row in Mir::load().unwrap().ops {
        assert!(words.contains(&&*format!("Op::{}", row.name)), "nothing makes the MIR op {}", row.name);
    }
}
