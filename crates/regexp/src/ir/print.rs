//! Programs as text.

use std::fmt::{Display, Formatter, Result};

use super::{Bitmap, Class, Guard, Inst, Label, Program, Start, Step, UNBOUNDED};
use crate::char_set::{CharSet, MAX_CODE_POINT};

impl Display for Program {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match &self.start {
            Start::Anywhere => write!(f, "start anywhere")?,
            Start::Anchored => write!(f, "start at 0")?,
            Start::Prefix(prefix) => write!(f, "start at {:?}", String::from_utf16_lossy(prefix))?,
            Start::Guarded(guard) => write!(f, "start at {guard}")?,
        }
        let skipping = if self.leading_run.is_some() { ", skip failed runs" } else { "" };
        writeln!(f, ", length {} or more{skipping}", self.min_length)?;
        for (label, &inst) in self.insts.iter().enumerate() {
            write!(f, "{label:3}: ")?;
            self.write_inst(f, inst)?;
            writeln!(f)?;
        }
        Ok(())
    }
}

impl Program {
    fn write_inst(&self, f: &mut Formatter, inst: Inst) -> Result {
        match inst {
            Inst::Unit(unit) => write!(f, "Unit {}", Char(unit.into())),
            Inst::Literal { start, len } => {
                let text = &self.literals[start as usize..][..len as usize];
                write!(f, "Literal {:?}", String::from_utf16_lossy(text))
            }
            Inst::Class { class, step } => write!(f, "Class {}{step}", self.classes[class as usize]),
            Inst::Run { class, step, min, max, .. } => {
                let max = if max == UNBOUNDED { String::new() } else { max.to_string() };
                write!(f, "Run {}{{{min},{max}}}{step}", self.classes[class as usize])
            }
            Inst::GiveBack { step, until } => {
                write!(f, "GiveBack until {}{step}", self.guards[until as usize])
            }
            Inst::BackReference { group, step, case } => write!(f, "BackReference {group} {case:?}{step}"),
            Inst::Assert(assertion) => write!(f, "Assert {assertion:?}"),
            Inst::Jump(target) => write!(f, "Jump @{target}"),
            Inst::Fork(target) => write!(f, "Fork @{target}"),
            Inst::Peek { guard, otherwise } => {
                write!(f, "Peek {} else @{otherwise}", self.guards[guard as usize])
            }
            Inst::Switch { table } => write_switch(f, &self.tables[table as usize]),
            Inst::Fail => write!(f, "Fail"),
            Inst::Accept => write!(f, "Accept"),
            Inst::SavePosition { register, undo } => {
                write!(f, "SavePosition r{register}{}", if undo { " with undo" } else { "" })
            }
            Inst::Clear { first, end } => write!(f, "Clear r{first}..r{end}"),
            Inst::Zero(register) => write!(f, "Zero r{register}"),
            Inst::Increment(register) => write!(f, "Increment r{register}"),
            Inst::JumpIfBelow { register, limit, target } => {
                write!(f, "Jump @{target} if r{register} < {limit}")
            }
            Inst::JumpIfAtLeast { register, limit, target } => {
                write!(f, "Jump @{target} if r{register} >= {limit}")
            }
            Inst::FailIfAt(register) => write!(f, "FailIfAt r{register}"),
            Inst::Preserve { first, end } => write!(f, "Preserve r{first}..r{end}"),
            Inst::Mark(register) => write!(f, "Mark r{register}"),
            Inst::Cut(register) => write!(f, "Cut r{register}"),
        }
    }
}

fn write_switch(f: &mut Formatter, table: &[Label; 256]) -> Result {
    let mut targets = table.to_vec();
    targets.sort_unstable();
    targets.dedup();
    write!(f, "Switch")?;
    for target in targets {
        write!(f, " ")?;
        write_set(f, (0..256).filter(|&c| table[c as usize] == target).map(|c| c..=c).collect())?;
        write!(f, " @{target}")?;
    }
    Ok(())
}

impl Display for Step {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(
            f,
            "{}{}",
            if self.backward { " backward" } else { "" },
            if self.pairs { " pairs" } else { "" }
        )
    }
}

impl Display for Class {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write_set(f, members(&self.latin1).union(&CharSet::new(self.beyond_latin1.clone())))
    }
}

impl Display for Guard {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let beyond = self.beyond_latin1.then_some(0x100..=MAX_CODE_POINT).into_iter().collect();
        write_set(f, members(&self.latin1).union(&beyond))?;
        f.write_str(if self.end { " or end" } else { "" })
    }
}

fn members(bitmap: &Bitmap) -> CharSet {
    (0..=255).filter(|&c| bitmap.contains(c)).map(|c| c.into()..=c.into()).collect()
}

fn write_set(f: &mut Formatter, set: CharSet) -> Result {
    let negated = set.overlaps(0..=0) && set.overlaps(MAX_CODE_POINT..=MAX_CODE_POINT);
    f.write_str(if negated { "[^" } else { "[" })?;
    for &(first, last) in if negated { set.complement() } else { set }.ranges() {
        write!(f, "{}", Char(first))?;
        if last > first {
            write!(f, "-{}", Char(last))?;
        }
    }
    f.write_str("]")
}

struct Char(u32);

impl Display for Char {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match char::from_u32(self.0) {
            Some(c) if c.is_ascii_graphic() => write!(f, "{c}"),
            _ => write!(f, "\\u{{{:x}}}", self.0),
        }
    }
}
