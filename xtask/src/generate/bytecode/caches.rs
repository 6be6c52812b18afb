//! Generates the way from an op that missed its cache to the stub generator for its kind of cache.
//!
//! The generator for `ic: GetProp` is the method `on_get_prop`, in any file. It takes the op if several share
//! the kind, and then each input and name in the order of the row. A call's takes the site and its frame.

use super::{Bytecode, Kind, Row};
use crate::generate::table::{each, snake};

fn arm(table: &Bytecode, row: &Row) -> String {
    let Some(kind) = &row.ic else { return String::new() };
    let is_shared = table.ops.iter().filter(|other| other.ic == row.ic).count() > 1;
    let mut inputs = (0..).map(|index| format!("inputs[{index}],"));
    let operands = each(row.operands(), |(name, kind)| match kind {
        Kind::In | Kind::InOrInt => inputs.next().unwrap_or_default(),
        Kind::Const => format!("self.name({name}),"),
        _ => String::new(),
    });
    let names = each(row.operands(), |(name, kind)| match kind {
        Kind::Const => format!("{name},"),
        _ => String::new(),
    });
    let arguments = match is_shared {
        _ if row.is_call() => "instr, inputs, frame?".into(),
        true => format!("instr.op(), {operands}"),
        false => operands,
    };
    format!("Instr::{} {{ {names} .. }} => self.{}({arguments}),", row.name, snake(&format!("On{kind}")))
}

pub(super) fn generate(table: &Bytecode) -> String {
    format!(
        "use colobus_bytecode::Instr;

        use super::{{Generator, Input}};
        use crate::Frame;

        impl Generator<'_> {{
            pub(super) fn dispatch(&mut self, instr: &Instr<'_>, inputs: [Input; 3], frame: Option<Frame>) -> Option<()> {{
                match *instr {{ {} _ => None }}
            }}
        }}",
        each(&table.ops, |row| arm(table, row))
    )
}
