//! Generates the functions through which compiled code calls the ops' runtime functions.

use super::{Bytecode, Kind, Row};
use crate::generate::table::{each, snake};

fn glue(row: &Row) -> String {
    let Some(function) = &row.runtime else { return String::new() };
    let operands = row.runtime_operands();
    // A list is last among the words, since its length varies.
    let (lists, fixed): (Vec<&(&str, Kind)>, Vec<_>) =
        operands.iter().partition(|(_, kind)| *kind == Kind::Args);
    let arguments = each(&operands, |operand| {
        let index = fixed.iter().chain(&lists).position(|other| *other == operand).unwrap_or_default();
        match operand.1 {
            Kind::Args => format!("list(words, {index}),"),
            Kind::Actuals => format!("actuals(words, {index}),"),
            _ => format!("operand(words, {index}),"),
        }
    });
    let name = snake(&row.name);
    let count = format!("cx.slow_counts.add(Slow::RuntimeCall, Op::{});", row.name);
    if operands.is_empty() {
        return format!(
            "extern \"C\" fn {name}(cx: &Cx, _: *const u64) -> Option<Value> {{ {count} cx.hand_back(ops::{function}(cx).into_result()).ok() }}\n\n"
        );
    }
    format!(
        "unsafe extern \"C\" fn {name}(cx: &Cx, words: *const u64) -> Option<Value> {{
            {count}
            // SAFETY: the caller passes the op's operands.
            cx.hand_back(unsafe {{ ops::{function}(cx, {arguments}) }}.into_result()).ok()
        }}\n\n"
    )
}

pub(super) fn generate(table: &Bytecode) -> String {
    format!(
        "use colobus_bytecode::Op;

        use super::glue::{{Glue, Outcome, actuals, list, operand}};
        use crate::{{Cx, Slow, Value, ops}};

        /// The glue of each op that has a runtime function, by the op's number.
        pub static GLUE: &[Option<Glue>] = &[{}];

        {}",
        each(&table.ops, |row| row
            .runtime
            .as_ref()
            .map_or("None,".into(), |_| format!("Some({}),", snake(&row.name)))),
        each(&table.ops, glue),
    )
}
