//! All that the optimizer knows, as plain data. Cells appear as their bits, and are kept alive elsewhere.

use std::sync::Arc;

use colobus_abi::{Elements, Types};
use colobus_bytecode::{Code, Function, Pc, Reg};
use colobus_cacheir::{Field, Program};
use rustc_hash::FxHashMap;

use crate::{Area, Target};

pub struct Capture {
    /// The function to compile, then one for each call that is to be inlined.
    pub instances: Vec<Instance>,
    pub facts: Facts,
    /// Set if the code is to take over a baseline frame at a loop.
    pub osr: Option<Osr>,
    pub caution: Caution,
    /// The 32-bit lanes in one of the processor's vectors, or zero.
    pub vector_lanes: u8,
    /// Stubs that differ only in a shape become one.
    pub joins_twins: bool,
    /// A listing will be made of the compilation.
    pub is_listed: bool,
    /// The runtime has a debugger.
    pub is_debuggable: bool,
}

pub struct Osr {
    pub pc: Pc,
    /// The live registers, with the types that they have now.
    pub registers: Vec<(Reg, Types)>,
}

/// How often each kind of speculation that is not one site's alone has failed in this function.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Caution {
    pub hoisting: u8,
    pub loop_types: u8,
    /// That its sites have met all of their shapes.
    pub shapes: u8,
}

/// A function with its feedback.
pub struct Instance {
    pub function: Arc<Function>,
    pub feedback: u64,
    pub constants: Vec<u64>,
    pub sites: Vec<Site>,
    /// The function's only closure, for as long as it has no other.
    pub sole_closure: Option<u64>,
    /// A script may read its arguments from the stack, so every resume point has them all.
    pub keeps_arguments: bool,
}

impl Instance {
    pub fn code(&self) -> &Code {
        self.function.compiled().expect("the function has run")
    }
}

/// What one cache entry has learned.
#[derive(Default)]
pub struct Site {
    pub address: u64,
    /// In the order in which they are to be tried.
    pub stubs: Vec<Stub>,
    /// What fits no stub goes to the op's runtime function, rather than bailing out.
    pub is_generic: bool,
    /// It goes through the site's own stubs instead, which may be more by then.
    pub is_learning: bool,
    pub has_run: bool,
    pub literal: Option<Literal>,
}

pub struct Stub {
    pub program: Arc<Program>,
    pub data: [u64; Field::LIMIT],
    /// For a stub that ends in a call.
    pub target: Target,
    /// The instance to build in place of that call.
    pub inlined: Option<usize>,
}

/// What a literal makes.
pub enum Literal {
    /// An object of this shape, with the types that its properties admit.
    Object { shape: u32, admits: Vec<Types> },
    /// An array of this kind, which is expected to come to this length, and has these values if they are constant.
    Array { kind: Elements, length: u32, constants: Vec<u64> },
}

#[derive(Default)]
pub struct Facts {
    pub cells: FxHashMap<u64, CellFacts>,
    /// The words that never change, by cell and offset.
    pub words: FxHashMap<(u64, i32), u64>,
    /// The variables that are set, by scope record and slot. Those that are assigned once are constant.
    pub variables: FxHashMap<(u64, u32), u64>,
    /// The values of those that have one digit.
    pub bigints: FxHashMap<u64, i128>,
    pub shapes: FxHashMap<u32, ShapeFacts>,
    /// By shape and location.
    pub properties: FxHashMap<(u32, u32), PropertyFacts>,
    /// The first word of a new closure, by feedback.
    pub closure_headers: FxHashMap<u64, u64>,
    pub realm: RealmFacts,
    /// How dumps name cells, by their bits, and shapes, by their ids.
    pub labels: FxHashMap<u64, String>,
    pub shape_labels: FxHashMap<u32, String>,
}

#[derive(Clone, Copy)]
pub struct CellFacts {
    pub types: Types,
    /// Its first word when it was captured. The class never changes, nor does a stable shape.
    pub header: u64,
}

impl CellFacts {
    pub fn is_atom(self) -> bool {
        use colobus_abi::cell::{FLAGS_OFFSET, string_flags};
        self.types == Types::STRING
            && self.header.to_le_bytes()[FLAGS_OFFSET as usize] & string_flags::ATOM != 0
    }
}

#[derive(Clone, Copy)]
pub struct ShapeFacts {
    pub is_stable: bool,
    pub object_size: u32,
}

#[derive(Clone, Copy)]
pub struct PropertyFacts {
    pub area: Area,
    pub types: Types,
    /// No object has overwritten it.
    pub is_constant: bool,
}

#[derive(Default)]
pub struct RealmFacts {
    pub array_shape: u32,
    pub empty_list: u64,
}
