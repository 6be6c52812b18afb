//! Prints a graph, renumbered and free of addresses. Floating nodes are written where they are used.

use std::cell::RefCell;
use std::fmt::{self, Write};

use colobus_abi::value::unbox_double;
use colobus_abi::{Special, Types, frame};
use colobus_bytecode::Reg;
use rustc_hash::FxHashMap;

use crate::{Block, Graph, Mode, Op, Repr, Resume, ShapeId, Test, Type, Value};

/// A block of MIR or of LIR, as text.
pub struct BlockText {
    pub number: u32,
    pub heading: String,
    pub is_cold: bool,
    pub successors: Vec<u32>,
    pub lines: Vec<Line>,
}

pub struct Line {
    /// The node that it is, or that it was lowered from.
    pub node: Option<Value>,
    pub text: String,
    /// Its resume point or snapshot.
    pub state: Option<String>,
}

struct Printer<'a> {
    graph: &'a Graph<'a>,
    keeps_numbers: bool,
    positions: Vec<u32>,
    numbers: RefCell<FxHashMap<Value, usize>>,
}

fn list<T>(items: impl IntoIterator<Item = T>, show: impl FnMut(T) -> String) -> String {
    items.into_iter().map(show).collect::<Vec<_>>().join(", ")
}

impl Graph<'_> {
    pub fn shape_label(&self, id: ShapeId) -> String {
        self.facts().shape_labels.get(&id.0).cloned().unwrap_or_else(|| "<shape>".into())
    }

    pub fn show_constant(&self, bits: u64, ty: Type) -> String {
        match (ty.repr, ty.types, Special::from_bits(bits)) {
            (_, Types::INT32, _) => (bits as i32).to_string(),
            (Repr::Double, ..) => format!("{:?}", f64::from_bits(bits)),
            (Repr::Boolean, ..) => (bits != 0).to_string(),
            (Repr::Value, Types::DOUBLE, _) => format!("{:?}", unbox_double(bits)),
            (Repr::Value, _, Some(special)) => special.to_string(),
            (Repr::Raw, ..) if (bits as i64).unsigned_abs() < 1 << 16 => (bits as i64).to_string(),
            (Repr::Raw, ..) if self.facts().shapes.contains_key(&(bits as u32)) => {
                self.shape_label(ShapeId(bits as u32))
            }
            _ => self.facts().labels.get(&bits).cloned().unwrap_or_else(|| "<word>".into()),
        }
    }

    pub fn show_test(&self, test: Test) -> String {
        match test {
            Test::Shape { id, is_stable } => {
                format!("{}Shape{}", if is_stable { "Stable" } else { "" }, self.shape_label(id))
            }
            Test::Shapes { set, is_stable } => {
                let mut labels: Vec<_> = set.ids().map(|id| self.shape_label(id)).collect();
                labels.sort();
                format!("{}Shapes{}", if is_stable { "Stable" } else { "" }, labels.join("|"))
            }
            Test::Feedback(feedback) => format!("Feedback({})", self.show_constant(feedback, Type::INTERNAL)),
            _ => format!("{test:?}"),
        }
    }

    /// An op with those of its fields that a reader needs.
    pub fn show_op(&self, op: Op) -> String {
        let not = |sense: bool| if sense { "" } else { "not " };
        let detail = match op {
            Op::Test { test, sense } | Op::Guard { test, sense } => {
                format!("{}{}", not(sense), self.show_test(test))
            }
            Op::Branch { test } => self.show_test(test),
            Op::SetShape { shape, .. } => self.shape_label(shape),
            Op::Runtime { op, .. } => op.info().name.into(),
            _ => op.show_fields(),
        };
        format!("{} {detail}", op.info().name).trim_end().into()
    }
}

impl Printer<'_> {
    fn name(&self, value: Value) -> String {
        let mut numbers = self.numbers.borrow_mut();
        let next = numbers.len();
        format!("v{}", if self.keeps_numbers { value.index() } else { *numbers.entry(value).or_insert(next) })
    }

    fn number(&self, block: Block) -> u32 {
        if self.keeps_numbers { block.0 } else { self.positions[block.index()] }
    }

    fn value(&self, value: Value) -> String {
        let node = &self.graph[value];
        match node.op {
            Op::Constant { bits, ty } => self.graph.show_constant(bits, ty),
            Op::Parameter { slot: frame::ARGUMENT_COUNT, .. } => "argc".into(),
            Op::Parameter { slot, .. } => Reg(slot as i16).to_string(),
            Op::FramePointer => "frame".into(),
            Op::Box => format!("box({})", self.value(node.inputs[0])),
            Op::Allocate { .. } => self.name(value),
            op if node.block.is_none() => {
                format!("recover({} {})", self.graph.show_op(op), self.values(&node.inputs))
            }
            _ => self.name(value),
        }
    }

    fn values(&self, values: &[Value]) -> String {
        list(values, |&value| self.value(value))
    }

    fn resume(&self, resume: Resume) -> String {
        let frames = self.graph.frames(resume).map(|point| {
            let shown = |value| self.value(self.graph.unboxed(value).unwrap_or(value));
            let registers = list(&point.registers, |&(reg, value)| format!("{reg}={}", shown(value)));
            let virtuals = point
                .virtuals
                .iter()
                .map(|(cell, words)| format!(" {}=({})", self.name(*cell), self.values(words)));
            let mode = if point.mode == Mode::Before { "@" } else { "in @" };
            format!("{mode}{} [{registers}]{}", point.pc, virtuals.collect::<String>())
        });
        format!("resume {}", frames.collect::<Vec<_>>().join(" < "))
    }

    fn line(&self, value: Value) -> Line {
        let node = &self.graph[value];
        let mut text = String::new();
        if node.ty.repr != Repr::None {
            _ = write!(text, "{}: {:?} = ", self.name(value), node.ty);
        }
        _ = write!(text, "{} {}", self.graph.show_op(node.op), self.values(&node.inputs));
        text.truncate(text.trim_end().len());
        let successors = &self.graph[node.block.unwrap_or(Block(0))].successors;
        if node.op.info().is_end && !successors.is_empty() {
            _ = write!(text, " -> {}", list(successors, |&block| format!("bb{}", self.number(block))));
        }
        if let Op::VectorLoop { kernel } = node.op {
            let kernel = self.graph.kernel(kernel);
            for (heading, steps) in [("first", &kernel.setup), ("each pass", &kernel.body)] {
                _ = write!(text, "\n    {heading}:");
                for step in steps {
                    _ = write!(text, "\n      {step}");
                }
            }
        }
        Line { node: Some(value), text, state: node.resume.map(|resume| self.resume(resume)) }
    }

    fn block(&self, block: Block) -> BlockText {
        let data = &self.graph[block];
        let number = self.number(block);
        let params = list(&data.params, |&param| format!("{}: {:?}", self.name(param), self.graph[param].ty));
        BlockText {
            number,
            heading: if params.is_empty() { format!("bb{number}") } else { format!("bb{number}({params})") },
            is_cold: data.is_cold,
            successors: data.successors.iter().map(|&next| self.number(next)).collect(),
            lines: data.nodes.iter().map(|&value| self.line(value)).collect(),
        }
    }
}

impl Graph<'_> {
    /// If it `keeps_numbers`, each value and block has the same name after every pass.
    pub fn text(&self, keeps_numbers: bool) -> Vec<BlockText> {
        let printer =
            Printer { graph: self, keeps_numbers, positions: self.positions(), numbers: RefCell::default() };
        self.order.iter().map(|&block| printer.block(block)).collect()
    }
}

impl BlockText {
    /// As dumps show it, with each state at a column.
    pub fn print(&self, column: usize) -> String {
        let mut all = format!("{}:{}\n", self.heading, if self.is_cold { " cold" } else { "" });
        for Line { text, state, .. } in &self.lines {
            _ = match state {
                Some(state) => writeln!(all, "  {text:<column$} {state}"),
                None => writeln!(all, "  {text}"),
            };
        }
        all
    }
}

impl fmt::Display for Graph<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text(false).iter().try_for_each(|block| f.write_str(&block.print(54)))
    }
}
