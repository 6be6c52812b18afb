//! The work that a MIR row leaves to be done by hand, as traits that have a method for each op and no default.

use super::mir::{Mir, Recovery, Row, pattern, typed_fields};
use super::table::{each, snake};

/// A trait, and the method of `Op` that leads to it.
struct Duty {
    name: &'static str,
    doc: &'static str,
    /// The name of the trait's type for an operand.
    operand: &'static str,
    result: &'static str,
    applies: fn(&Row) -> bool,
}

const DUTIES: [Duty; 3] = [
    Duty {
        name: "Derive",
        doc: "The type of each op whose result is `derived`.",
        operand: "Value",
        result: "Type",
        applies: Row::is_derived,
    },
    Duty {
        name: "Evaluate",
        doc: "The result of each op that is recovered as `arithmetic`.",
        operand: "Primitive",
        result: "Primitive",
        applies: |row| row.recover == Some(Recovery::Arithmetic),
    },
    Duty {
        name: "Remake",
        doc: "The result of each op that is recovered on the `heap`.",
        operand: "Self::Input",
        result: "Self::Output",
        applies: |row| row.recover == Some(Recovery::Heap),
    },
];

impl Duty {
    fn generate(&self, table: &Mir) -> String {
        let Duty { name, doc, operand, result, applies } = self;
        let rows = || table.ops.iter().filter(|row| applies(row));
        let methods = each(rows(), |row| {
            let method = snake(&row.name);
            let fields = typed_fields(&row.fields);
            format!("/// {}\nfn {method}(&self, inputs: &[{operand}], {fields}) -> {result};\n", row.doc)
        });
        let arms = each(rows(), |row| {
            let fields = each(row.fields.keys(), |field| format!("{field},"));
            format!("Op::{} => self.{}(inputs, {fields}),", pattern(&row.name, &row.fields), snake(&row.name))
        });
        format!(
            "/// {doc}
            pub trait {name} {{
                {}
                {methods}
                /// Calls the op's method, if it has one.
                fn {}(&self, op: Op, inputs: &[{operand}]) -> Option<{result}> {{
                    Some(match op {{ {arms} _ => return None }})
                }}
            }}\n\n",
            if operand.starts_with("Self") { "type Input; type Output;\n" } else { "" },
            snake(name),
        )
    }
}

pub(super) fn generate(table: &Mir) -> String {
    each(&DUTIES, |duty| duty.generate(table))
}
