//! The bytecode table.

mod caches;
mod compilers;
mod glue;
mod instructions;
mod interpreter;

use anyhow::Result;
use indexmap::IndexMap;
use serde::Deserialize;

use super::Output;
use super::table::{Table, require};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Bytecode {
    families: IndexMap<String, Vec<Tier>>,
    ops: Vec<Row>,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Tier {
    Interpreter,
    Baseline,
    Mir,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    name: String,
    doc: String,
    family: String,
    #[serde(default)]
    operands: IndexMap<String, Kind>,
    runtime: Option<String>,
    ic: Option<String>,
    #[serde(default)]
    site: bool,
    flow: Option<Flow>,
    throws: Option<bool>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Flow {
    Stop,
    Frame,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
enum Kind {
    Out,
    In,
    InOrInt,
    Args,
    Actuals,
    Const,
    Special,
    Jump,
    Jumps,
    #[serde(rename = "u32")]
    U32,
    #[serde(rename = "bool")]
    Bool,
    /// Implied by `ic` or `site`.
    #[serde(skip)]
    Ic,
}

impl Row {
    /// The operands as declared, then the cache index.
    fn operands(&self) -> Vec<(&str, Kind)> {
        let declared = self.operands.iter().map(|(name, &kind)| (name.as_str(), kind));
        declared.chain((self.ic.is_some() || self.site).then_some(("ic", Kind::Ic))).collect()
    }

    /// The operands that take room, in the order that they are encoded.
    fn encoded(&self) -> Vec<(&str, Kind)> {
        let mut operands = self.operands();
        operands.retain(|&(_, kind)| kind != Kind::Actuals);
        operands.sort_by_key(|&(_, kind)| (kind == Kind::Out, matches!(kind, Kind::Args | Kind::Jumps)));
        operands
    }

    /// The operands that the runtime function takes.
    fn runtime_operands(&self) -> Vec<(&str, Kind)> {
        let mut operands = self.operands();
        operands.retain(|&(name, kind)| {
            !matches!(kind, Kind::Out | Kind::Jump) && name != "sense" && (kind != Kind::Ic || self.site)
        });
        operands
    }

    /// Whether its cache finds the operands where the callee will.
    fn is_call(&self) -> bool {
        self.family == "calls"
    }

    fn is_branch(&self) -> bool {
        self.operands.contains_key("sense")
    }

    fn count(&self, kinds: &[Kind]) -> usize {
        self.operands.values().filter(|kind| kinds.contains(kind)).count()
    }
}

impl Bytecode {
    fn is_handwritten(&self, row: &Row, tier: Tier) -> bool {
        self.families[&row.family].contains(&tier)
    }

    /// The families that a tier implements by hand, each with its rows.
    fn families_of(&self, tier: Tier) -> impl Iterator<Item = (&str, Vec<&Row>)> {
        let names = self
            .families
            .iter()
            .filter(move |(_, tiers)| tiers.contains(&tier))
            .map(|(name, _)| name.as_str());
        names.map(|name| (name, self.ops.iter().filter(|row| row.family == name).collect()))
    }
}

impl Table for Bytecode {
    type Row = Row;
    const PATH: &'static str = "crates/bytecode/ops.yaml";

    fn rows(&self) -> &[Row] {
        &self.ops
    }

    fn name(row: &Row) -> &str {
        &row.name
    }

    fn check(&self, row: &Row) -> Result<(), String> {
        require(self.families.contains_key(&row.family), &format!("unknown family `{}`", row.family))?;
        let by_hand =
            [Tier::Interpreter, Tier::Baseline, Tier::Mir].map(|tier| self.is_handwritten(row, tier));
        require(row.runtime.is_some() || by_hand == [true; 3], "needs a `runtime` function")?;
        require(
            row.operands.values().skip(1).all(|&kind| kind != Kind::Out),
            "only the first operand may be Out",
        )?;
        require(row.count(&[Kind::InOrInt]) <= 1, "has more than one InOrInt")?;
        let lists = [Kind::Args, Kind::Actuals, Kind::Jumps];
        let before_last = row.operands.values().rev().skip(1);
        require(
            before_last.into_iter().all(|kind| !lists.contains(kind)),
            "a list must be the last operand",
        )?;
        require(
            row.ic.is_none() || row.count(&[Kind::In, Kind::InOrInt]) <= 3,
            "a cache takes at most 3 inputs",
        )?;
        if row.ic.is_some() && !row.is_call() {
            require(
                row.count(&lists) + row.count(&[Kind::Special]) == 0 && row.runtime_operands().len() <= 5,
                "a cache miss passes on at most 5 operands, and neither a list nor a Special",
            )?;
        }
        let is_conditional = row.count(&[Kind::Jump]) == 1 && row.flow != Some(Flow::Stop);
        require(is_conditional == row.is_branch(), "a conditional Jump and `sense` go together")
    }
}

pub fn outputs() -> Result<Vec<Output>> {
    let table = Bytecode::load()?;
    let output = |path, body| Output { path, table: Bytecode::PATH, body };
    Ok(vec![
        output("crates/bytecode/src/generated.rs", instructions::generate(&table)),
        output("crates/vm/src/execution/interpreter/generated.rs", interpreter::generate(&table)),
        output("crates/vm/src/execution/ops/generated.rs", glue::generate(&table)),
        output("crates/vm/src/ic/attach/generated.rs", caches::generate(&table)),
        output("crates/baseline/src/generated.rs", compilers::generate(&table, Tier::Baseline)),
        output("crates/mir/src/build/generated.rs", compilers::generate(&table, Tier::Mir)),
    ])
}

#[test]
fn mistakes_name_the_file_and_the_op() {
    let problem = |row: &str| {
        let text = format!("families: {{ generic: [] }}\nops:\n  - name: Frob\n    doc: Frobs.\n    {row}\n");
        Bytecode::parse(&text).err().unwrap().to_string()
    };
    assert_eq!(problem("family: generic"), "crates/bytecode/ops.yaml: op Frob: needs a `runtime` function");
    assert_eq!(problem("family: odd"), "crates/bytecode/ops.yaml: op Frob: unknown family `odd`");
    let listed = problem("family: generic\n    operands: { values: Args }\n    ic: Frob\n    runtime: frob");
    assert!(listed.ends_with("neither a list nor a Special"));
    let misspelled = problem("family: generic\n    operands: { dst: Ot }");
    assert!(misspelled.starts_with("crates/bytecode/ops.yaml: op Frob: ") && misspelled.contains("Ot"));
}
