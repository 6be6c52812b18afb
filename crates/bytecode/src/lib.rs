//! Register bytecode: its encoding, the emitter that makes it, liveness and a printer.
//!
//! Bytecode is immutable and holds no heap pointers, so realms and threads share it. `ops.yaml`
//! declares the instructions.

mod builder;
mod code;
mod encoding;
mod function;
mod generated;
mod liveness;
mod operand;
mod operators;
mod printer;

pub use builder::{CodeBuilder, Label};
pub use code::{Code, Constant, Handler, Position, ResumePoint};
pub use colobus_syntax::{ErrorKind as SyntaxErrorKind, Source, Span, SyntaxError, Text};
pub use function::{Function, FunctionInfo, FunctionKind, ScriptOptions, compile_script};
pub use generated::{IcKind, Instr, Op};
pub use liveness::{Liveness, RegSet};
pub use operand::{ConstId, IcId, OpInfo, Operand, Pc, Reg, RegList, RegOrInt, Targets};
