//! One function's part of the page. `page/data.js` describes the same types.

use colobus::unstable::bytecode::{Function, Pc};
use colobus::unstable::vm::Cx;
use colobus::unstable::vm::journal::{self, FunctionId, Journal, Listing, Log, MachineCode, Origin};
use serde::Serialize;

/// An instance, and a line of its script.
type Place = Option<(u32, u32)>;

#[derive(Serialize)]
pub struct Forms<'a> {
    bytecode: Vec<Instruction>,
    compilations: Vec<Compilation<'a>>,
}

#[derive(Serialize)]
pub struct Instruction {
    pc: Pc,
    line: u32,
    text: String,
    /// As they were at the end of the run, each with its hits.
    stubs: Vec<(u32, String)>,
}

/// Baseline code has nothing but one instance and its `code`.
#[derive(Default, Serialize)]
struct Compilation<'a> {
    /// The line of the loop at which it is entered.
    entry: Option<u32>,
    instances: Vec<Instance>,
    texts: &'a [Box<str>],
    /// The node, the text, the state and the place of each.
    rows: Vec<(Option<u32>, u32, Option<u32>, Place)>,
    mir: Vec<(&'static str, Vec<Block<'a>>)>,
    lir: Vec<Block<'a>>,
    code: Vec<(u32, String, Place)>,
}

#[derive(Serialize)]
struct Instance {
    /// `None` for one of the library's.
    function: Option<FunctionId>,
    call: Place,
}

#[derive(Serialize)]
struct Block<'a> {
    id: u32,
    heading: u32,
    cold: bool,
    successors: &'a [u32],
    rows: &'a [u32],
}

fn line_of(function: &Function, pc: Pc) -> u32 {
    let position = function.compiled().and_then(|code| code.position_at(pc));
    function.source.line_column(position.map_or(function.info.span.start, |position| position.offset)).0
}

/// Printing a stub may collect, which the journal notes, so its log is not held meanwhile.
pub fn bytecode(cx: &Cx, journal: &Journal, id: FunctionId) -> Vec<Instruction> {
    let Some(feedback) = journal.log().functions[id].feedback else { return Vec::new() };
    let instructions = feedback.code().instructions().map(|(pc, instr, _)| {
        let stubs = instr.ic().into_iter().flat_map(|id| feedback.ics().entry(id).stubs());
        Instruction {
            pc,
            line: line_of(feedback.get_function(), pc),
            text: feedback.code().describe(instr),
            stubs: stubs.map(|stub| (stub.hits.get(), stub.print(cx))).collect(),
        }
    });
    instructions.collect()
}

fn disassemble(
    cx: &Cx,
    code: &MachineCode,
    place: impl Fn(Option<Origin>) -> Place,
) -> Vec<(u32, String, Place)> {
    let instructions = cx.jit().into_iter().flat_map(|jit| jit.disassemble(&code.bytes));
    let origin = |offset| code.origins[..code.origins.partition_point(|start| start.0 <= offset)].last()?.1;
    instructions.map(|(offset, text)| (offset, text, place(origin(offset)))).collect()
}

fn blocks(blocks: &[journal::Block]) -> Vec<Block<'_>> {
    let blocks = blocks.iter().map(|journal::Block { id, heading, is_cold, successors, rows }| Block {
        id: *id,
        heading: *heading,
        cold: *is_cold,
        successors,
        rows,
    });
    blocks.collect()
}

fn optimized<'a>(cx: &Cx, log: &Log, listing: &'a journal::Compilation) -> Compilation<'a> {
    let line = |instance: u32, pc| line_of(&listing.instances[instance as usize].function, pc);
    let place = |origin: Option<Origin>| origin.map(|Origin { instance, pc }| (instance, line(instance, pc)));
    let instance =
        |it: &journal::Instance| Instance { function: log.id_of(&it.function), call: place(it.call) };
    Compilation {
        entry: listing.entry.map(|pc| line(0, pc)),
        instances: listing.instances.iter().map(instance).collect(),
        texts: &listing.texts,
        rows: listing.rows.iter().map(|row| (row.node, row.text, row.state, place(row.origin))).collect(),
        mir: listing.mir.iter().map(|stage| (stage.pass, blocks(&stage.blocks))).collect(),
        lir: blocks(&listing.lir),
        code: disassemble(cx, &listing.code, place),
    }
}

impl<'a> Forms<'a> {
    pub fn new(cx: &Cx, log: &'a Log, id: FunctionId, bytecode: Vec<Instruction>) -> Forms<'a> {
        let entry = &log.functions[id];
        let compilations = entry.listings.iter().map(|listing| match listing {
            Listing::Optimized(listing) => optimized(cx, log, listing),
            Listing::Baseline(code) => Compilation {
                instances: vec![Instance { function: Some(id), call: None }],
                code: disassemble(cx, code, |origin| Some((0, line_of(&entry.function, origin?.pc)))),
                ..Compilation::default()
            },
        });
        Forms { bytecode, compilations: compilations.collect() }
    }
}
