//! Generates a compiler's dispatch on instructions, and the traits of the families that it writes by hand.

use super::instructions::{field_type, fields, pattern};
use super::{Bytecode, Tier};
use crate::generate::table::{camel, each, snake};

pub(super) fn generate(table: &Bytecode, tier: Tier) -> String {
    let traits = each(table.families_of(tier), |(family, rows)| {
        let methods = each(rows, |row| {
            let parameters = each(fields(row), |(name, kind)| format!("{name}: {},", field_type(kind, "'_")));
            format!("/// {}\nfn {}(&mut self, {parameters});\n", row.doc, snake(&row.name))
        });
        format!("pub trait {} {{ {methods} }}\n\n", camel(family))
    });
    let arms = each(table.families_of(tier).flat_map(|(_, rows)| rows), |row| {
        let arguments = each(fields(row), |(name, _)| format!("{name},"));
        format!("{} => compiler.{}({arguments}),", pattern(row), snake(&row.name))
    });
    let bounds = each(table.families_of(tier), |(family, _)| format!("+ {}", camel(family)));
    format!(
        "use colobus_abi::Special;
        use colobus_bytecode::{{ConstId, IcId, Instr, Pc, Reg, RegList, RegOrInt, Targets}};

        {traits}

        pub trait Generic {{
            /// Compiles the current instruction through its cache if it has one, and its runtime function if not.
            fn generic(&mut self);
        }}

        pub fn dispatch(compiler: &mut (impl Generic {bounds}), instr: Instr<'_>) {{
            match instr {{ {arms} _ => compiler.generic(), }}
        }}"
    )
}
