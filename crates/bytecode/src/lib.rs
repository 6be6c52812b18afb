//! Register bytecode: its encoding, the emitter that makes it, liveness and a printer.
//!
//! Bytecode is immutable and holds no heap pointers, so realms and threads share it. `ops.yaml`
//! declares the instructions.

mod builder;
mod code;
mod compile;
mod debug;
mod emit;
mod encoding;
mod function;
mod generated;
mod liveness;
mod module;
mod operand;
mod operators;
mod positions;
mod printer;

pub use builder::{CodeBuilder, Label};
pub use code::{Code, Constant, Handler, ResumePoint, WellKnownSymbol};
pub use colobus_syntax::module::{Imported, ModuleRequest};
pub use colobus_syntax::{
    CodeKind, ErrorKind as SyntaxErrorKind, Maker, Place, Room, Source, SourceMap, Span, StackLimit,
    SyntaxError, Text, Tokens, file_url, resolve_url, text_of_data_url,
};
pub use compile::{
    EvalSite, ScriptOptions, compile_dynamic_function, compile_eval, compile_module, compile_script,
};
pub use debug::{DebugInfo, FrameSite, Home, NamedScope, NamedVariable, ScopeRole, Waypoint, WaypointKind};
pub use function::{Function, FunctionInfo, FunctionKind};
pub use generated::{IcKind, Instr, Op};
pub use liveness::{Liveness, RegSet};
pub use module::{Export, ModuleInfo};
pub use operand::{ConstId, IcId, OpInfo, Operand, Pc, Reg, RegList, RegOrInt, Targets};
pub use positions::{Position, Positions};
