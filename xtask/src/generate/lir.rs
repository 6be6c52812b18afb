//! The LIR table, together with the forms of the MIR ops that are one LIR op.

use anyhow::{Result, ensure};
use indexmap::IndexMap;
use serde::Deserialize;

use super::Output;
use super::mir::{Mir, pattern, show_fields, shown_fields, typed_fields, variant};
use super::table::{Table, by_family, camel, each, require, snake};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Lir {
    ops: Vec<Row>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    name: String,
    doc: String,
    #[serde(default)]
    fields: IndexMap<String, String>,
    form: Form,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Form {
    family: String,
    #[serde(default, rename = "in")]
    pub inputs: Vec<String>,
    #[serde(default)]
    list: bool,
    #[serde(default)]
    temps: Vec<String>,
    out: Option<String>,
    clobbers: Option<Clobbers>,
    /// What the code generator calls the inputs.
    #[serde(skip)]
    names: Vec<String>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Clobbers {
    All,
    Floats,
}

/// The macro-assembler's names for the registers that calls use.
const REGISTERS: [&str; 8] = ["Result", "T0", "T1", "T2", "F0", "F1", "F2", "F3"];

fn constraint(kind: &String) -> String {
    if !REGISTERS.contains(&kind.as_str()) {
        return format!("Constraint::{kind},");
    }
    let variant = if kind.starts_with('F') { "InFloat" } else { "In" };
    format!("Constraint::{variant}(masm::{}),", kind.to_uppercase())
}

/// The type in which a code generator takes an operand of this kind, unless the kind says where it is.
fn parameter_type(kind: &str) -> Option<&'static str> {
    Some(match kind {
        "Reg" | "Fresh" | "Update" | "ShiftCount" | "Quotient" | "Remainder" => "Gpr",
        "Float" | "FloatUpdate" => "Fpr",
        "RegOrStack" | "Word" => "Arg",
        "Typed" | "Input" | "Anywhere" | "Output" => "Operand",
        _ => return None,
    })
}

impl Form {
    pub fn check(&self) -> Result<(), String> {
        let check = |kinds: &[String], allowed: &[&str]| {
            let is_allowed = |kind: &str| allowed.contains(&kind) || REGISTERS.contains(&kind);
            kinds.iter().try_for_each(|kind| {
                require(is_allowed(kind), &format!("`{kind}` is no constraint for its place"))
            })
        };
        check(
            &self.inputs,
            &["Reg", "Float", "Typed", "RegOrStack", "Word", "Input", "Anywhere", "ShiftCount"],
        )?;
        check(&self.temps, &["Reg", "Float", "Quotient", "Remainder"])?;
        let outs =
            ["Reg", "Float", "Output", "Fresh", "Reuse", "Update", "FloatUpdate", "Quotient", "Remainder"];
        check(self.out.as_slice(), &outs)
    }

    /// The parameters of the code generator, each with its type and the expression for it.
    fn parameters(&self) -> Vec<(String, String, String)> {
        let one = |name: String, kind: &str, source: String| {
            Some((name, parameter_type(kind)?.to_owned(), format!("{source}.into()")))
        };
        let out = self.out.iter().filter_map(|kind| one("dst".into(), kind, "outputs[0]".into()));
        let inputs = self.inputs.iter().enumerate().filter_map(|(index, kind)| {
            let name = self.names.get(index).cloned().unwrap_or_else(|| format!("input{index}"));
            match parameter_type(kind)? {
                _ if !self.list || index + 1 < self.inputs.len() => {
                    one(name, kind, format!("inputs[{index}]"))
                }
                _ => Some((name, "&[Operand]".into(), format!("&inputs[{index}..]"))),
            }
        });
        let first_temp = self.out.iter().len();
        let temps = (first_temp..)
            .zip(&self.temps)
            .filter_map(|(index, kind)| one(format!("temp{index}"), kind, format!("outputs[{index}]")));
        let tidy = |(name, ty, source): (String, String, String)| {
            let source = if ty == "Operand" { source.replace(".into()", "") } else { source };
            (name, ty, source)
        };
        out.chain(inputs).chain(temps).map(tidy).collect()
    }
}

impl Table for Lir {
    type Row = Row;
    const PATH: &'static str = "crates/lir/ops.yaml";

    fn rows(&self) -> &[Row] {
        &self.ops
    }

    fn name(row: &Row) -> &str {
        &row.name
    }

    fn check(&self, row: &Row) -> Result<(), String> {
        row.form.check()
    }
}

fn form(row: &Row) -> String {
    let Form { inputs, temps, out, clobbers, .. } = &row.form;
    format!(
        "Op::{0} {{ .. }} => &Form {{ name: {0:?}, inputs: &[{1}], out: {2}, temps: &[{3}], clobbers: Clobbers::{4} }},",
        row.name,
        each(inputs, constraint),
        out.as_ref().map_or("None".into(), |out| format!("Some({})", constraint(out))),
        each(temps, constraint),
        clobbers.map_or("Nothing".into(), |clobbers| format!("{clobbers:?}")),
    )
}

fn ops(rows: &[Row], mir: &Mir) -> String {
    let (direct, by_hand): (Vec<_>, Vec<_>) =
        mir.ops.iter().filter(|row| row.is_placed()).partition(|row| row.lir.is_some());
    let methods = each(&by_hand, |row| {
        let count = row.operand_names().count();
        let inputs = if row.has_list() { "&[Value]".into() } else { format!("[Value; {count}]") };
        format!("fn {}(&mut self, inputs: {inputs}, {});\n", snake(&row.name), typed_fields(&row.fields))
    });
    let hand_arms = each(&by_hand, |row| {
        let each_input = || each(0..row.operand_names().count(), |index| format!("inputs[{index}],"));
        let inputs = if row.has_list() { "inputs".into() } else { format!("[{}]", each_input()) };
        let fields = each(row.fields.keys(), |field| format!("{field},"));
        format!(
            "mir::Op::{} => lowering.{}({inputs}, {fields}),",
            pattern(&row.name, &row.fields),
            snake(&row.name)
        )
    });
    format!(
        "#![allow(clippy::unneeded_struct_pattern)]

        use colobus_abi::*;
        use colobus_bytecode::Op as Bytecode;
        use colobus_masm as masm;
        use colobus_mir::{{self as mir, Area, ShapeId, Target, Test, Type, Value}};

        use crate::form::{{Clobbers, Constraint, Division, Form}};

        #[derive(Clone, Copy, Debug)]
        pub enum Op {{ {} }}

        impl Op {{
            #[inline]
            pub fn form(self) -> &'static Form {{ match self {{ {} }} }}

            {}
        }}

        /// Lowers the MIR ops that have no form of their own.
        pub trait Lowering {{
            /// Adds the op that gives the current node's result.
            fn select(&mut self, op: Op, inputs: &[Value]);
            {methods}
        }}

        pub fn lower(lowering: &mut impl Lowering, op: mir::Op, inputs: &[Value]) {{
            match op {{ {} {hand_arms} _ => unreachable!(\"{{op:?}} is in no block\") }}
        }}",
        each(rows, |row| variant(&row.name, &row.doc, &row.fields)),
        each(rows, form),
        show_fields(&each(rows, |row| shown_fields(&row.name, &row.fields))),
        each(direct, |row| format!(
            "mir::Op::{0} => lowering.select(Op::{0}, inputs),",
            pattern(&row.name, &row.fields)
        )),
    )
}

fn code_generators(rows: &[Row]) -> String {
    let families = by_family(rows, |row| &row.form.family);
    let traits = each(&families, |(family, rows)| {
        let methods = each(rows, |row| {
            let parameters = each(row.form.parameters(), |(name, ty, _)| format!("{name}: {ty},"));
            format!(
                "/// {}\nfn {}(&mut self, {parameters} {});\n",
                row.doc,
                snake(&row.name),
                typed_fields(&row.fields)
            )
        });
        format!("pub trait {} {{ {methods} }}\n\n", camel(family))
    });
    let arms = each(rows, |row| {
        let arguments = each(row.form.parameters(), |(.., source)| format!("{source},"));
        let fields = each(row.fields.keys(), |field| format!("{field},"));
        format!(
            "Op::{} => generator.{}({arguments} {fields}),",
            pattern(&row.name, &row.fields),
            snake(&row.name)
        )
    });
    format!(
        "#![allow(clippy::unneeded_struct_pattern, clippy::too_many_arguments)]

        use colobus_abi::{{self as abi, Arith, BigIntOp, Bitwise, Helper, Leaf, Location, MathFn, MathFn2, Query, Reason, Scalar}};
        use colobus_bytecode::Op as Bytecode;
        use colobus_masm::{{Arg, Fpr, Gpr}};
        use colobus_mir::{{Area, ShapeId, Target, Test, Type}};

        use super::Operand;
        use crate::Op;
        use crate::form::Division;

        {}

        /// The outputs are the result and then the temps.
        pub fn dispatch(generator: &mut (impl {}), op: Op, inputs: &[Operand], outputs: &[Operand]) {{
            match op {{ {arms} }}
        }}",
        traits.replace(": Elements,", ": abi::Elements,"),
        families.keys().map(|family| camel(family)).collect::<Vec<_>>().join(" + "),
    )
}

pub(super) fn outputs(mir: &Mir) -> Result<Vec<Output>> {
    let mut rows = Lir::load()?.ops;
    for (row, form) in mir.ops.iter().filter_map(|row| Some((row, row.lir.clone()?))) {
        ensure!(
            rows.iter().all(|other| other.name != row.name),
            "{}: op {}: also has a form in {}",
            Lir::PATH,
            row.name,
            Mir::PATH
        );
        let form = Form { list: row.has_list(), names: row.operand_names().cloned().collect(), ..form };
        rows.push(Row { name: row.name.clone(), doc: row.doc.clone(), fields: row.fields.clone(), form });
    }
    let output = |path, body| Output { path, table: "crates/lir/ops.yaml` and `mir-ops.yaml", body };
    Ok(vec![
        output("crates/lir/src/generated.rs", ops(&rows, mir)),
        output("crates/lir/src/emit/generated.rs", code_generators(&rows)),
    ])
}
