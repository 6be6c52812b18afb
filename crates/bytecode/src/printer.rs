//! Bytecode as text.

use std::fmt::{self, Display, Formatter};

use colobus_abi::frame;

use crate::{Code, Constant, Instr, Operand, Reg};

impl Display for Reg {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Reg::CALLEE => f.write_str("callee"),
            Reg::NEW_TARGET => f.write_str("new.target"),
            Reg::THIS => f.write_str("this"),
            reg if reg.is_local() => write!(f, "r{}", frame::FIRST_LOCAL - i32::from(reg.0)),
            reg => write!(f, "a{}", i32::from(reg.0) - frame::FIRST_ARGUMENT),
        }
    }
}

impl Display for Constant {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Constant::Special(special) => special.fmt(f),
            Constant::Number(number) => write!(f, "{number:?}"),
            Constant::String(text) => write!(f, "{:?}", text.to_string()),
            Constant::BigInt { radix: 10, digits } => write!(f, "{digits}n"),
            Constant::BigInt { radix, digits } => write!(f, "{digits}n (base {radix})"),
            Constant::Symbol(symbol) => write!(f, "@@{symbol:?}"),
            Constant::SpreadCall => f.write_str("<apply>"),
            Constant::Function(function) => write!(f, "<fn {}>", function.info.name),
            Constant::Tuple(items) => write!(f, "#[{}]", joined(items.iter())),
            Constant::List(items) => write!(f, "[{}]", joined(items.iter())),
        }
    }
}

fn joined(items: impl Iterator<Item = impl ToString>) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

impl Code {
    /// One instruction, as in `r0 = Add a0, 1`. Flags that are off are left out.
    pub fn describe(&self, instr: Instr<'_>) -> String {
        let info = instr.op().info();
        let mut names = info.operand_names.iter();
        let mut head = String::from(info.name);
        let mut parts = Vec::new();
        instr.for_each_operand(|operand| {
            let name = names.next().copied().unwrap_or_default();
            parts.extend(match operand {
                Operand::Out(reg) => {
                    head = format!("{reg} = {head}");
                    None
                }
                Operand::In(reg) => Some(reg.to_string()),
                Operand::Int(int) => Some(int.to_string()),
                Operand::Args(list) => Some(format!("({})", joined(list.iter()))),
                Operand::Const(id) => Some(self.constants[id.0 as usize].to_string()),
                Operand::Special(special) => Some(special.to_string()),
                Operand::Sense(sense) => (!sense).then(|| "else".into()),
                Operand::Jump(target) => Some(format!("@{target}")),
                Operand::Jumps(targets) => {
                    Some(format!("[{}]", joined(targets.iter().map(|pc| format!("@{pc}")))))
                }
                Operand::U32(number) => Some(format!("{name}={}", number as i32)),
                Operand::Bool(flag) => flag.then(|| name.into()),
                Operand::Actuals | Operand::Ic(_) => None,
            });
        });
        format!("{head} {}", parts.join(", ")).trim_end().replace("else, @", "else @")
    }
}

impl Display for Code {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if !self.initialized.is_empty() {
            writeln!(f, "  undefined: {}", joined(self.initialized.iter()))?;
        }
        for (pc, instr, _) in self.instructions() {
            writeln!(f, "{pc:>5}  {}", self.describe(instr))?;
        }
        for handler in &self.handlers {
            writeln!(f, "  try @{}..@{} catch @{}", handler.start, handler.end, handler.target)?;
        }
        for point in &self.resume_points {
            writeln!(f, "  resume @{} saves [{}]", point.pc, joined(point.saved.iter()))?;
        }
        Ok(())
    }
}
