//! Generates the interpreter's dispatch, and a trait for each family that it implements by hand.
//!
//! A method gets its operands' values, and its result is stored or branched on for it. If the op has
//! a runtime function, the method is only a fast path, and returns `None` to have that function called.

use super::{Bytecode, Flow, Kind, Row, Tier};
use crate::generate::table::{camel, each, snake};

/// Where each encoded operand lies, in units from the opcode, and the instruction's length. A list's
/// length is in the variable `list`.
fn offsets(row: &Row, is_int: bool) -> (Vec<(&str, Kind, String)>, String) {
    let mut fixed = 1;
    let mut list = "";
    let mut place = |kind| {
        let here = format!("{fixed}{list}");
        fixed += match kind {
            Kind::Const | Kind::U32 | Kind::Jump | Kind::Ic => 2,
            Kind::InOrInt if is_int => 2,
            _ => 1,
        };
        if matches!(kind, Kind::Args | Kind::Jumps) {
            list = " + list.len()";
        }
        here
    };
    let placed = row.encoded().into_iter().map(|(name, kind)| (name, kind, place(kind))).collect();
    (placed, place(Kind::Bool))
}

fn read(kind: Kind, at: &str, is_int: bool) -> String {
    let reader = match kind {
        Kind::InOrInt if is_int => "int",
        Kind::In | Kind::InOrInt => "value",
        Kind::Const => "constant",
        Kind::Special => "special",
        Kind::U32 => "u32",
        Kind::Bool => "bool",
        Kind::Jump => "distance",
        Kind::Ic => "entry",
        Kind::Out => "reg",
        Kind::Args | Kind::Jumps => return "list".into(),
        Kind::Actuals => return "cursor.frame.arguments()".into(),
    };
    format!("cursor.{reader}({at})")
}

/// The operands that a method takes.
fn parameters(row: &Row) -> Vec<(&str, Kind)> {
    let is_kept = |&(name, kind): &(&str, Kind)| {
        kind != Kind::Out && !(row.is_branch() && (name == "sense" || kind == Kind::Jump))
    };
    row.operands().into_iter().filter(is_kept).collect()
}

fn stores(row: &Row) -> bool {
    row.count(&[Kind::Out]) == 1 && row.flow != Some(Flow::Frame)
}

fn can_stop(row: &Row) -> bool {
    row.runtime.is_none() && (row.flow.is_some() || row.throws != Some(false))
}

fn method(row: &Row) -> String {
    let parameters = each(parameters(row), |(name, kind)| {
        let ty = match kind {
            Kind::U32 => "u32",
            Kind::Bool => "bool",
            Kind::Jump => "i32",
            Kind::Ic => "&IcEntry",
            Kind::Args | Kind::Jumps => "&[u16]",
            _ => "Value",
        };
        format!("{name}: {ty},")
    });
    let result = if stores(row) {
        "Value"
    } else if row.is_branch() {
        "bool"
    } else {
        "()"
    };
    let result = match result {
        _ if row.runtime.is_some() => format!("-> Option<{result}>"),
        _ if can_stop(row) => format!("-> Result<{result}, Stop>"),
        "()" => String::new(),
        _ => format!("-> {result}"),
    };
    format!("fn {}(&mut self, {parameters}) {result};", snake(&row.name))
}

/// The arms of a match on the opcode. `body` gets a reader of operands by name, and the length.
fn arms(number: usize, row: &Row, body: impl Fn(&dyn Fn(&str) -> String, &str) -> String) -> String {
    each([false, true].into_iter().take(1 + row.count(&[Kind::InOrInt])), |is_int| {
        let (placed, length) = offsets(row, is_int);
        let list = each(&placed, |(_, kind, at)| match kind {
            Kind::Args => format!("let list = cursor.list({at}, 1);"),
            Kind::Jumps => format!("let list = cursor.list({at}, 2);"),
            _ => String::new(),
        });
        let operand = |name: &str| match placed.iter().find(|operand| operand.0 == name) {
            Some((_, kind, at)) => read(*kind, at, is_int),
            None => read(Kind::Actuals, "", is_int),
        };
        format!(
            "// {}\n{} => {{ {list} {} }}\n",
            row.name,
            number * 2 + usize::from(is_int),
            body(&operand, &length)
        )
    })
}

fn step(table: &Bytecode, number: usize, row: &Row) -> String {
    arms(number, row, |operand, length| {
        let call =
            format!("self.{}({})", snake(&row.name), each(parameters(row), |(name, _)| operand(name) + ","));
        let is_plain = !stores(row) && !row.is_branch();
        let slow = format!("cursor.call_runtime()?{}", if row.is_branch() { " == Value::TRUE" } else { "" });
        let result = match table.is_handwritten(row, Tier::Interpreter) {
            false => slow,
            true if row.runtime.is_some() && is_plain => format!("if {call}.is_none() {{ {slow}; }}"),
            true if row.runtime.is_some() => {
                format!("match {call} {{ Some(result) => result, None => {slow} }}")
            }
            true => call + if can_stop(row) { "?" } else { "" },
        };
        let finish = if stores(row) {
            format!("let result = {result}; cursor.frame.set({}, result);", operand("dst"))
        } else if row.is_branch() {
            format!(
                "let result = {result}; if result == {} {{ self.go({}); }}",
                operand("sense"),
                operand("target")
            )
        } else {
            result + ";"
        };
        format!("self.next = cursor.at.add({length}); {finish}")
    })
}

fn slow(number: usize, row: &Row) -> String {
    let Some(function) = &row.runtime else { return String::new() };
    arms(number, row, |operand, _| {
        let arguments = each(row.runtime_operands(), |(name, kind)| match kind {
            Kind::Args => "&cursor.gather(list),".into(),
            Kind::In | Kind::InOrInt | Kind::Const | Kind::Special => format!("narrow({}),", operand(name)),
            _ => operand(name) + ",",
        });
        format!("ops::{function}(cursor.cx, {arguments}).into_result()")
    })
}

pub(super) fn generate(table: &Bytecode) -> String {
    let traits = each(table.families_of(Tier::Interpreter), |(family, rows)| {
        format!("pub(super) trait {} {{ {} }}\n\n", camel(family), each(rows, method))
    });
    format!(
        "use super::cursor::{{Cursor, narrow}};
        use super::{{Interpreter, Stop}};
        use crate::ic::IcEntry;
        use crate::ops::{{self, Outcome}};
        use crate::{{JsResult, Value}};

        {traits}
        impl Interpreter<'_> {{
            /// Runs the instruction at the cursor, and sets `next`.
            #[inline(always)]
            pub(super) fn step(&mut self) -> Result<(), Stop> {{
                let cursor = self.cursor;
                // SAFETY: the cursor is at an instruction, and each arm reads the operands that its op has.
                unsafe {{ match cursor.unit(0) {{ {steps} _ => std::hint::unreachable_unchecked() }} }}
                Ok(())
            }}
        }}

        /// Calls the runtime function of the instruction at the cursor.
        #[inline(always)]
        pub(super) fn call_runtime(cursor: Cursor<'_>) -> JsResult<Value> {{
            // SAFETY: as in `step`, and the emitter gives each op operands of the types that its function takes.
            unsafe {{ match cursor.unit(0) {{ {slows} _ => unreachable!(\"the op has no runtime function\") }} }}
        }}",
        steps = each(table.ops.iter().enumerate(), |(number, row)| step(table, number, row)),
        slows = each(table.ops.iter().enumerate(), |(number, row)| slow(number, row)),
    )
}
