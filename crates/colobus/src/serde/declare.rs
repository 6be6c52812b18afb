//! The TypeScript type of what a `Deserialize` type reads. A part that cannot be found out is `any`.

use serde_core::de::DeserializeOwned;

use super::probe::{Finding, Names, Probe};
use crate::declarations::property_name;

/// Types are written out in place, so those that contain each other can have very many parts.
const MAX_PARTS: usize = 10_000;
const MAX_DEPTH: usize = 32;

/// `nothing` is the type of `None` and `()`.
pub fn type_of<T: DeserializeOwned>(nothing: &'static str) -> String {
    let ask = |probe: Probe<'_>| T::deserialize(probe).err().unwrap_or(Finding::Unknown);
    let mut survey = Survey { ask, nothing, path: Vec::new(), enclosing: Vec::new(), parts: 0 };
    let finding = survey.find();
    survey.write(finding)
}

struct Survey {
    ask: fn(Probe<'_>) -> Finding,
    nothing: &'static str,
    /// To the part that is being written.
    path: Vec<usize>,
    /// The visitors of the types along that path.
    enclosing: Vec<&'static str>,
    parts: usize,
}

impl Survey {
    fn find(&mut self) -> Finding {
        self.parts += 1;
        if self.parts > MAX_PARTS || self.path.len() > MAX_DEPTH {
            return Finding::Unknown;
        }
        (self.ask)(Probe::Follow { path: &self.path, given: None })
    }

    fn in_part(&mut self, index: usize, write: impl FnOnce(&mut Survey, Finding) -> String) -> String {
        self.path.push(index);
        let finding = self.find();
        let text = write(self, finding);
        self.path.pop();
        text
    }

    fn part(&mut self, index: usize) -> String {
        self.in_part(index, Survey::write)
    }

    fn unless_recursive(
        &mut self,
        visitor: &'static str,
        write: impl FnOnce(&mut Survey) -> String,
    ) -> String {
        if self.enclosing.contains(&visitor) {
            return "any".into();
        }
        self.enclosing.push(visitor);
        let text = write(self);
        self.enclosing.pop();
        text
    }

    fn write(&mut self, finding: Finding) -> String {
        match finding {
            Finding::Plain(name) => name.into(),
            Finding::Unit => self.nothing.into(),
            Finding::Option => format!("{} | {}", self.part(0), self.nothing),
            Finding::List => format!("Array<{}>", self.part(0)),
            Finding::Map => format!("Record<string, {}>", self.part(0)),
            Finding::Tuple(length) => {
                format!("[{}]", (0..length).map(|index| self.part(index)).collect::<Vec<_>>().join(", "))
            }
            Finding::Newtype { visitor } => self.unless_recursive(visitor, |survey| survey.part(0)),
            Finding::Struct { visitor, fields } => {
                self.unless_recursive(visitor, |survey| survey.record(fields))
            }
            Finding::Enum { visitor, variants } => {
                self.unless_recursive(visitor, |survey| survey.union(variants))
            }
            Finding::UnitVariant | Finding::Missing(_) | Finding::Complete | Finding::Unknown => "any".into(),
        }
    }

    /// The fields that the struct does without. It names one that it needs each time, until it has them all.
    /// There are none to be sure of if it refuses a sample.
    fn spare_fields(&self, fields: Names) -> Vec<&'static str> {
        let mut needed = Vec::new();
        loop {
            match (self.ask)(Probe::Follow { path: &self.path, given: Some(&needed) }) {
                Finding::Missing(field) if fields.contains(&field) && !needed.contains(&field) => {
                    needed.push(field)
                }
                Finding::Complete => {
                    return fields.iter().copied().filter(|it| !needed.contains(it)).collect();
                }
                _ => return Vec::new(),
            }
        }
    }

    fn record(&mut self, fields: Names) -> String {
        let spare = self.spare_fields(fields);
        let mut text = String::from("{ ");
        for (index, field) in fields.iter().enumerate() {
            text += &self.in_part(index, |survey, finding| {
                let mark = if spare.contains(field) || matches!(finding, Finding::Option) { "?" } else { "" };
                format!("{}{mark}: {}; ", property_name(field), survey.write(finding))
            });
        }
        text.trim_end_matches([';', ' ']).to_owned() + " }"
    }

    fn union(&mut self, variants: Names) -> String {
        let mut forms = Vec::new();
        for (index, name) in variants.iter().enumerate() {
            forms.push(self.in_part(index, |survey, finding| match finding {
                Finding::UnitVariant => format!("{name:?}"),
                Finding::Unknown => "any".into(),
                contents => format!("{{ {}: {} }}", property_name(name), survey.write(contents)),
            }));
        }
        if forms.is_empty() { "never".into() } else { forms.join(" | ") }
    }
}
