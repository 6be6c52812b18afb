//! Generated from `crates/lir/ops.yaml` and `mir-ops.yaml` by `cargo xtask gen`. Do not edit.

#![allow(clippy::unneeded_struct_pattern)]

use colobus_abi::*;
use colobus_bytecode::Op as Bytecode;
use colobus_masm as masm;
use colobus_mir::{self as mir, Area, ShapeId, Target, Test, Type, Value};

use crate::form::{Clobbers, Constraint, Division, Form};

#[derive(Clone, Copy, Debug)]
pub enum Op {
    /// Loads a constant, or a word of the frame.
    LoadWord,
    /// Copies the frame pointer.
    LoadFramePointer,
    /// Boxes a number or a boolean.
    Box,
    /// Adds or subtracts. On overflow it undoes that, so its snapshot may hold the result in place of the input.
    CheckedAdd { op: Arith },
    /// Bails out unless the product is an int32.
    CheckedMultiply { ignores_sign: bool },
    /// Adds, and wraps.
    Add,
    /// Subtracts, and wraps.
    Subtract,
    /// Divides.
    Quotient { division: Division },
    /// Divides, for the remainder.
    Remainder { division: Division },
    /// Gives the quotient or the remainder for a divisor above one, without dividing.
    DivideByConstant { op: Arith, divisor: u32, division: Division },
    /// Any bitwise op but a shift by a variable count.
    Logic { op: Bitwise },
    /// Adds, subtracts, multiplies or combines the bits of words, and may check for overflow.
    WordLogic { op: BigIntOp, checked_as_signed: Option<bool> },
    /// Shifts a word, and may check the count and for overflow.
    WordShift { op: BigIntOp, is_signed: bool, is_checked: bool },
    /// Divides words, or multiplies unsigned ones, with checks.
    DoubleWordArith { op: BigIntOp, is_signed: bool },
    /// Shifts by a variable count.
    Shift { op: Bitwise },
    /// Any arithmetic on doubles but the remainder.
    FloatArith { op: Arith },
    /// A function that needs no call.
    FloatMath { function: MathFn },
    /// The lesser or the greater.
    FloatMinMax { function: MathFn2 },
    /// Calls a function of one or two doubles.
    NumberCall { helper: Helper },
    /// Whether the test's outcome is `sense`.
    Set { test: Test, sense: bool },
    /// Traps unless the test holds.
    Assert { test: Test },
    /// Bails out unless the test's outcome is `sense`.
    Guard { test: Test, sense: bool },
    /// Goes to the first successor if the test holds, and to the second if not.
    Branch { test: Test },
    /// Goes to the successor.
    Jump,
    /// Makes a cell that starts with these words.
    Allocate { size: u32 },
    /// Reads a word or a scalar at an offset and an index, and keeps its owner alive.
    Load { offset: i32, scalar: Option<Scalar>, swaps: bool },
    /// Writes the last input as `Load` would read it.
    Store { offset: i32, scalar: Option<Scalar>, swaps: bool, needs_barrier: bool },
    /// A register of the baseline frame that this code takes over.
    OsrValue { index: u32, ty: Type },
    /// Unboxes what is known to be an int32.
    UnboxInt32,
    /// Unboxes what is known to be a boolean.
    UnboxBoolean,
    /// Converts what is known to be a number.
    UnboxNumber,
    /// Converts an int32, or the same bits read as unsigned.
    Int32ToDouble { is_unsigned: bool },
    /// One or zero.
    BooleanToInt32,
    /// Converts a number, a boolean, null or undefined.
    ToNumber,
    /// Bails out unless the double is exactly an int32.
    DoubleToInt32 { allows_negative_zero: bool },
    /// Bails out unless the number is exactly an int32.
    NumberToInt32 { allows_negative_zero: bool },
    /// ToInt32.
    TruncateDouble,
    /// ToInt32 of what is known to be a number.
    TruncateNumber,
    /// What a `Uint8ClampedArray` keeps of a number.
    ClampToByte,
    /// By 1 to 31 bits.
    RotateLeft { count: u8 },
    /// Bails out if the bits, read as unsigned, are past `i32::MAX`.
    Uint32ToInt32,
    /// Bails out on `i32::MIN`.
    Int32Abs,
    /// Needs an int32 and does nothing with it, so that the checks that made it one stay.
    KeepInt32,
    /// The lesser or the greater.
    Int32MinMax { is_max: bool },
    /// `Math.clz32`.
    CountLeadingZeros,
    /// Calls a host's function of up to four numbers.
    CallNumeric,
    /// `Math.random`.
    Random,
    /// Makes a BigInt of a word.
    NewBigInt { is_signed: bool },
    /// A BigInt modulo 2^64.
    BigIntToWord,
    /// An operator that wraps, on BigInts that are short or are fewer than `depth` such operations away from that.
    ShortBigIntArith { op: BigIntOp, depth: u8 },
    /// Extends the sign.
    Int32ToWord,
    /// Bails out unless the signed word is an int32.
    WordToInt32,
    /// Rounds a signed word.
    WordToDouble,
    /// Gives an object the shape that names the property just stored.
    SetShape { shape: ShapeId, needs_barrier: bool },
    /// Makes room for a property that is not inline.
    GrowSlots { location: Location },
    /// A string's atom, or an int32 if it is an index. A symbol stays as it is.
    Intern,
    /// Reads a property, or gives no value if the runtime's cache lacks it.
    MegamorphicLoad,
    /// Assigns to or defines a property, or gives no value if the runtime's cache lacks it.
    MegamorphicStore { query: Query },
    /// The value that the runtime's cache has for an object's shape and a key, if it has one.
    MegamorphicLookup { query: Query, ty: Type },
    /// Makes an ordinary object of the shape with this id, which has no properties.
    NewInstance,
    /// Does `ForInKey`, or gives no value if the object no longer has the shape that the keys are for.
    NextKey,
    /// Writes an element within an object's length or at it. Gives no value if the index is past that.
    Append { kinds: Elements },
    /// Shortens a list.
    StoreLength,
    /// Reads a string's code unit.
    LoadChar,
    /// Makes a string of an int32's low 16 bits.
    CharToString,
    /// One of the arguments that the frame's function received.
    LoadActual,
    /// The value at an index.
    Select,
    /// An `arguments` object that is not mapped, of the frame's arguments or of an inlined call's.
    NewArguments { is_strict: bool, is_inlined: bool },
    /// Runs a kernel on its pointers and invariants, for up to a whole number of passes. Gives the turns that it did.
    VectorLoop { kernel: u32 },
    /// What the `VectorLoop` just before it gathered for one of its totals.
    VectorTotal { index: u32 },
    /// The address of a list's items, which holds until the next allocation.
    FirstItem,
    /// A tuple of these primitives.
    NewTuple,
    /// A record of these primitives, under a tuple of as many keys.
    NewRecord,
    /// Reads an item whose index is known to be in bounds.
    LoadItem,
    /// A record with a primitive in place of one of its values. It stays below the guard of the keys.
    ReplaceField { position: u32 },
    /// Calls a callable object. The last operands are the arguments.
    Call { target: Target, constructs: bool },
    /// Calls a callable object with the values of a short list, whose holes are undefined.
    CallWithList,
    /// Calls a callable object with the arguments that the frame's function received.
    CallWithActuals,
    /// Calls or constructs what may be unfit for it, through the runtime.
    CallAnything { constructs: bool },
    /// Calls a bytecode op's runtime function.
    Runtime { op: Bytecode, writes: Area },
    /// Runs the stubs that a site has by now, as baseline code does. Inputs that it does not have are ignored.
    Cache,
    /// Calls a leaf that changes nothing. It gives no value if the call has to be made in full.
    ReadingLeaf { leaf: Leaf, area: Area, ty: Type },
    /// The same, for one that changes what internal fields own.
    WritingLeaf { leaf: Leaf, ty: Type },
    /// Calls a helper that cannot throw.
    Helper { helper: Helper },
    /// Calls a helper that can throw.
    ThrowingHelper { helper: Helper },
    /// Takes the pending exception, or leaves the function if the script is being terminated.
    TakeException,
    /// Leaves the function if the script is to be terminated.
    Poll,
    /// Bails out if a debugger is stepping through this frame.
    HeedDebugger,
    /// Goes to the successor at the index, or to the last if there is none.
    Switch,
    /// Leaves the function.
    Return,
    /// Bails out, since this code had never run or fits no stub.
    Bail { reason: Reason },
    /// Follows a call that always throws.
    Unreachable,
}

impl Op {
    #[inline]
    pub fn form(self) -> &'static Form {
        match self {
            Op::LoadWord { .. } => &Form {
                name: "LoadWord",
                inputs: &[Constraint::Anywhere],
                out: Some(Constraint::Output),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::LoadFramePointer { .. } => &Form {
                name: "LoadFramePointer",
                inputs: &[],
                out: Some(Constraint::Reg),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::Box { .. } => &Form {
                name: "Box",
                inputs: &[Constraint::Input],
                out: Some(Constraint::Reg),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::CheckedAdd { .. } => &Form {
                name: "CheckedAdd",
                inputs: &[Constraint::Reg, Constraint::Word],
                out: Some(Constraint::Reuse),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::CheckedMultiply { .. } => &Form {
                name: "CheckedMultiply",
                inputs: &[Constraint::Reg, Constraint::Input],
                out: Some(Constraint::Fresh),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::Add { .. } => &Form {
                name: "Add",
                inputs: &[Constraint::Reg, Constraint::Input],
                out: Some(Constraint::Reg),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::Subtract { .. } => &Form {
                name: "Subtract",
                inputs: &[Constraint::Reg, Constraint::Word],
                out: Some(Constraint::Update),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::Quotient { .. } => &Form {
                name: "Quotient",
                inputs: &[Constraint::Reg, Constraint::Reg],
                out: Some(Constraint::Quotient),
                temps: &[Constraint::Remainder],
                clobbers: Clobbers::Nothing,
            },
            Op::Remainder { .. } => &Form {
                name: "Remainder",
                inputs: &[Constraint::Reg, Constraint::Reg],
                out: Some(Constraint::Remainder),
                temps: &[Constraint::Quotient],
                clobbers: Clobbers::Nothing,
            },
            Op::DivideByConstant { .. } => &Form {
                name: "DivideByConstant",
                inputs: &[Constraint::Reg],
                out: Some(Constraint::Fresh),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::Logic { .. } => &Form {
                name: "Logic",
                inputs: &[Constraint::Reg, Constraint::Word],
                out: Some(Constraint::Update),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::WordLogic { .. } => &Form {
                name: "WordLogic",
                inputs: &[Constraint::Reg, Constraint::Reg],
                out: Some(Constraint::Fresh),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::WordShift { .. } => &Form {
                name: "WordShift",
                inputs: &[Constraint::Reg, Constraint::ShiftCount],
                out: Some(Constraint::Fresh),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::DoubleWordArith { .. } => &Form {
                name: "DoubleWordArith",
                inputs: &[Constraint::Reg, Constraint::Reg],
                out: Some(Constraint::Quotient),
                temps: &[Constraint::Remainder],
                clobbers: Clobbers::Nothing,
            },
            Op::Shift { .. } => &Form {
                name: "Shift",
                inputs: &[Constraint::Reg, Constraint::ShiftCount],
                out: Some(Constraint::Update),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::FloatArith { .. } => &Form {
                name: "FloatArith",
                inputs: &[Constraint::Float, Constraint::Anywhere],
                out: Some(Constraint::FloatUpdate),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::FloatMath { .. } => &Form {
                name: "FloatMath",
                inputs: &[Constraint::Float],
                out: Some(Constraint::FloatUpdate),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::FloatMinMax { .. } => &Form {
                name: "FloatMinMax",
                inputs: &[Constraint::Float, Constraint::Float],
                out: Some(Constraint::FloatUpdate),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::NumberCall { .. } => &Form {
                name: "NumberCall",
                inputs: &[Constraint::InFloat(masm::F0), Constraint::InFloat(masm::F1)],
                out: Some(Constraint::InFloat(masm::F0)),
                temps: &[],
                clobbers: Clobbers::Floats,
            },
            Op::Set { .. } => &Form {
                name: "Set",
                inputs: &[Constraint::Typed, Constraint::Input],
                out: Some(Constraint::Reg),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::Assert { .. } => &Form {
                name: "Assert",
                inputs: &[Constraint::Typed, Constraint::Input],
                out: None,
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::Guard { .. } => &Form {
                name: "Guard",
                inputs: &[Constraint::Typed, Constraint::Input],
                out: None,
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::Branch { .. } => &Form {
                name: "Branch",
                inputs: &[Constraint::Typed, Constraint::Input],
                out: None,
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::Jump { .. } => {
                &Form { name: "Jump", inputs: &[], out: None, temps: &[], clobbers: Clobbers::Nothing }
            }
            Op::Allocate { .. } => &Form {
                name: "Allocate",
                inputs: &[Constraint::Anywhere],
                out: Some(Constraint::Fresh),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::Load { .. } => &Form {
                name: "Load",
                inputs: &[Constraint::Reg, Constraint::Input, Constraint::Word],
                out: Some(Constraint::Output),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::Store { .. } => &Form {
                name: "Store",
                inputs: &[Constraint::Reg, Constraint::Input, Constraint::Word, Constraint::Input],
                out: None,
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::OsrValue { .. } => &Form {
                name: "OsrValue",
                inputs: &[],
                out: Some(Constraint::Reg),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::UnboxInt32 { .. } => &Form {
                name: "UnboxInt32",
                inputs: &[Constraint::RegOrStack],
                out: Some(Constraint::Reg),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::UnboxBoolean { .. } => &Form {
                name: "UnboxBoolean",
                inputs: &[Constraint::Reg],
                out: Some(Constraint::Update),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::UnboxNumber { .. } => &Form {
                name: "UnboxNumber",
                inputs: &[Constraint::Typed],
                out: Some(Constraint::Float),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::Int32ToDouble { .. } => &Form {
                name: "Int32ToDouble",
                inputs: &[Constraint::Reg],
                out: Some(Constraint::Float),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::BooleanToInt32 { .. } => &Form {
                name: "BooleanToInt32",
                inputs: &[Constraint::Reg],
                out: Some(Constraint::Reuse),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::ToNumber { .. } => &Form {
                name: "ToNumber",
                inputs: &[Constraint::Reg],
                out: Some(Constraint::Fresh),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::DoubleToInt32 { .. } => &Form {
                name: "DoubleToInt32",
                inputs: &[Constraint::Float],
                out: Some(Constraint::Fresh),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::NumberToInt32 { .. } => &Form {
                name: "NumberToInt32",
                inputs: &[Constraint::Reg],
                out: Some(Constraint::Fresh),
                temps: &[Constraint::Float],
                clobbers: Clobbers::Nothing,
            },
            Op::TruncateDouble { .. } => &Form {
                name: "TruncateDouble",
                inputs: &[Constraint::Float],
                out: Some(Constraint::Reg),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::TruncateNumber { .. } => &Form {
                name: "TruncateNumber",
                inputs: &[Constraint::Reg],
                out: Some(Constraint::Reg),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::ClampToByte { .. } => &Form {
                name: "ClampToByte",
                inputs: &[Constraint::Float],
                out: Some(Constraint::Reg),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::RotateLeft { .. } => &Form {
                name: "RotateLeft",
                inputs: &[Constraint::Reg],
                out: Some(Constraint::Update),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::Uint32ToInt32 { .. } => &Form {
                name: "Uint32ToInt32",
                inputs: &[Constraint::Reg],
                out: Some(Constraint::Reg),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::Int32Abs { .. } => &Form {
                name: "Int32Abs",
                inputs: &[Constraint::Reg],
                out: Some(Constraint::Fresh),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::KeepInt32 { .. } => &Form {
                name: "KeepInt32",
                inputs: &[Constraint::Anywhere],
                out: None,
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::Int32MinMax { .. } => &Form {
                name: "Int32MinMax",
                inputs: &[Constraint::Reg, Constraint::Reg],
                out: Some(Constraint::Update),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::CountLeadingZeros { .. } => &Form {
                name: "CountLeadingZeros",
                inputs: &[Constraint::Reg],
                out: Some(Constraint::Reg),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::CallNumeric { .. } => &Form {
                name: "CallNumeric",
                inputs: &[
                    Constraint::Word,
                    Constraint::InFloat(masm::F0),
                    Constraint::InFloat(masm::F1),
                    Constraint::InFloat(masm::F2),
                    Constraint::InFloat(masm::F3),
                ],
                out: Some(Constraint::InFloat(masm::F0)),
                temps: &[],
                clobbers: Clobbers::All,
            },
            Op::Random { .. } => &Form {
                name: "Random",
                inputs: &[],
                out: Some(Constraint::Float),
                temps: &[Constraint::Reg],
                clobbers: Clobbers::Nothing,
            },
            Op::NewBigInt { .. } => &Form {
                name: "NewBigInt",
                inputs: &[Constraint::Reg],
                out: Some(Constraint::Fresh),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::BigIntToWord { .. } => &Form {
                name: "BigIntToWord",
                inputs: &[Constraint::Reg],
                out: Some(Constraint::Reg),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::ShortBigIntArith { .. } => &Form {
                name: "ShortBigIntArith",
                inputs: &[Constraint::Word, Constraint::Word],
                out: Some(Constraint::In(masm::RESULT)),
                temps: &[],
                clobbers: Clobbers::All,
            },
            Op::Int32ToWord { .. } => &Form {
                name: "Int32ToWord",
                inputs: &[Constraint::Reg],
                out: Some(Constraint::Reg),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::WordToInt32 { .. } => &Form {
                name: "WordToInt32",
                inputs: &[Constraint::Reg],
                out: Some(Constraint::Reg),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::WordToDouble { .. } => &Form {
                name: "WordToDouble",
                inputs: &[Constraint::Reg],
                out: Some(Constraint::Float),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::SetShape { .. } => &Form {
                name: "SetShape",
                inputs: &[Constraint::Reg],
                out: None,
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::GrowSlots { .. } => &Form {
                name: "GrowSlots",
                inputs: &[Constraint::Reg],
                out: None,
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::Intern { .. } => &Form {
                name: "Intern",
                inputs: &[Constraint::Reg],
                out: Some(Constraint::Reg),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::MegamorphicLoad { .. } => &Form {
                name: "MegamorphicLoad",
                inputs: &[Constraint::Reg, Constraint::Reg],
                out: Some(Constraint::Fresh),
                temps: &[Constraint::Reg],
                clobbers: Clobbers::Nothing,
            },
            Op::MegamorphicStore { .. } => &Form {
                name: "MegamorphicStore",
                inputs: &[Constraint::Reg, Constraint::Reg, Constraint::Reg],
                out: Some(Constraint::Fresh),
                temps: &[Constraint::Reg],
                clobbers: Clobbers::Nothing,
            },
            Op::MegamorphicLookup { .. } => &Form {
                name: "MegamorphicLookup",
                inputs: &[Constraint::Reg, Constraint::Reg],
                out: Some(Constraint::Fresh),
                temps: &[Constraint::Reg],
                clobbers: Clobbers::Nothing,
            },
            Op::NewInstance { .. } => &Form {
                name: "NewInstance",
                inputs: &[Constraint::Reg],
                out: Some(Constraint::Fresh),
                temps: &[Constraint::Reg, Constraint::Reg],
                clobbers: Clobbers::Nothing,
            },
            Op::NextKey { .. } => &Form {
                name: "NextKey",
                inputs: &[Constraint::Reg, Constraint::Reg, Constraint::Reg],
                out: Some(Constraint::Fresh),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::Append { .. } => &Form {
                name: "Append",
                inputs: &[Constraint::Reg, Constraint::Reg, Constraint::Input],
                out: Some(Constraint::Fresh),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::StoreLength { .. } => &Form {
                name: "StoreLength",
                inputs: &[Constraint::Reg, Constraint::Reg],
                out: None,
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::LoadChar { .. } => &Form {
                name: "LoadChar",
                inputs: &[Constraint::Reg, Constraint::Reg],
                out: Some(Constraint::Reg),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::CharToString { .. } => &Form {
                name: "CharToString",
                inputs: &[Constraint::Reg],
                out: Some(Constraint::Reg),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::LoadActual { .. } => &Form {
                name: "LoadActual",
                inputs: &[Constraint::Reg],
                out: Some(Constraint::Reg),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::Select { .. } => &Form {
                name: "Select",
                inputs: &[Constraint::Reg, Constraint::Word],
                out: Some(Constraint::Fresh),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::NewArguments { .. } => &Form {
                name: "NewArguments",
                inputs: &[Constraint::Word, Constraint::Word],
                out: Some(Constraint::In(masm::RESULT)),
                temps: &[],
                clobbers: Clobbers::All,
            },
            Op::VectorLoop { .. } => &Form {
                name: "VectorLoop",
                inputs: &[Constraint::Reg, Constraint::Anywhere],
                out: Some(Constraint::Fresh),
                temps: &[],
                clobbers: Clobbers::Floats,
            },
            Op::VectorTotal { .. } => &Form {
                name: "VectorTotal",
                inputs: &[Constraint::Anywhere],
                out: Some(Constraint::Reg),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::FirstItem { .. } => &Form {
                name: "FirstItem",
                inputs: &[Constraint::Reg],
                out: Some(Constraint::Reg),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::NewTuple { .. } => &Form {
                name: "NewTuple",
                inputs: &[Constraint::Word],
                out: Some(Constraint::In(masm::RESULT)),
                temps: &[],
                clobbers: Clobbers::All,
            },
            Op::NewRecord { .. } => &Form {
                name: "NewRecord",
                inputs: &[Constraint::Word, Constraint::Word],
                out: Some(Constraint::In(masm::RESULT)),
                temps: &[],
                clobbers: Clobbers::All,
            },
            Op::LoadItem { .. } => &Form {
                name: "LoadItem",
                inputs: &[Constraint::Reg, Constraint::Reg],
                out: Some(Constraint::Reg),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::ReplaceField { .. } => &Form {
                name: "ReplaceField",
                inputs: &[Constraint::Word, Constraint::Word, Constraint::Word],
                out: Some(Constraint::In(masm::RESULT)),
                temps: &[],
                clobbers: Clobbers::All,
            },
            Op::Call { .. } => &Form {
                name: "Call",
                inputs: &[Constraint::Word, Constraint::Word, Constraint::Word, Constraint::Word],
                out: Some(Constraint::In(masm::RESULT)),
                temps: &[],
                clobbers: Clobbers::All,
            },
            Op::CallWithList { .. } => &Form {
                name: "CallWithList",
                inputs: &[Constraint::In(masm::T0), Constraint::In(masm::T1), Constraint::In(masm::T2)],
                out: Some(Constraint::In(masm::RESULT)),
                temps: &[],
                clobbers: Clobbers::All,
            },
            Op::CallWithActuals { .. } => &Form {
                name: "CallWithActuals",
                inputs: &[Constraint::In(masm::T0), Constraint::In(masm::T1)],
                out: Some(Constraint::In(masm::RESULT)),
                temps: &[],
                clobbers: Clobbers::All,
            },
            Op::CallAnything { .. } => &Form {
                name: "CallAnything",
                inputs: &[Constraint::Word, Constraint::Word, Constraint::Word],
                out: Some(Constraint::In(masm::RESULT)),
                temps: &[],
                clobbers: Clobbers::All,
            },
            Op::Runtime { .. } => &Form {
                name: "Runtime",
                inputs: &[Constraint::Word],
                out: Some(Constraint::In(masm::RESULT)),
                temps: &[],
                clobbers: Clobbers::All,
            },
            Op::Cache { .. } => &Form {
                name: "Cache",
                inputs: &[
                    Constraint::In(masm::T0),
                    Constraint::In(masm::T1),
                    Constraint::In(masm::T2),
                    Constraint::Word,
                ],
                out: Some(Constraint::In(masm::RESULT)),
                temps: &[],
                clobbers: Clobbers::All,
            },
            Op::ReadingLeaf { .. } => &Form {
                name: "ReadingLeaf",
                inputs: &[Constraint::In(masm::T0), Constraint::In(masm::T1), Constraint::In(masm::T2)],
                out: Some(Constraint::In(masm::RESULT)),
                temps: &[],
                clobbers: Clobbers::All,
            },
            Op::WritingLeaf { .. } => &Form {
                name: "WritingLeaf",
                inputs: &[Constraint::In(masm::T0), Constraint::In(masm::T1), Constraint::In(masm::T2)],
                out: Some(Constraint::In(masm::RESULT)),
                temps: &[],
                clobbers: Clobbers::All,
            },
            Op::Helper { .. } => &Form {
                name: "Helper",
                inputs: &[Constraint::Word, Constraint::Word],
                out: Some(Constraint::In(masm::RESULT)),
                temps: &[],
                clobbers: Clobbers::All,
            },
            Op::ThrowingHelper { .. } => &Form {
                name: "ThrowingHelper",
                inputs: &[Constraint::In(masm::T1), Constraint::In(masm::T2)],
                out: Some(Constraint::In(masm::RESULT)),
                temps: &[],
                clobbers: Clobbers::All,
            },
            Op::TakeException { .. } => &Form {
                name: "TakeException",
                inputs: &[],
                out: Some(Constraint::Reg),
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::Poll { .. } => {
                &Form { name: "Poll", inputs: &[], out: None, temps: &[], clobbers: Clobbers::Nothing }
            }
            Op::HeedDebugger { .. } => &Form {
                name: "HeedDebugger",
                inputs: &[],
                out: None,
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::Switch { .. } => &Form {
                name: "Switch",
                inputs: &[Constraint::Reg],
                out: None,
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::Return { .. } => &Form {
                name: "Return",
                inputs: &[Constraint::In(masm::RESULT)],
                out: None,
                temps: &[],
                clobbers: Clobbers::Nothing,
            },
            Op::Bail { .. } => {
                &Form { name: "Bail", inputs: &[], out: None, temps: &[], clobbers: Clobbers::Nothing }
            }
            Op::Unreachable { .. } => {
                &Form { name: "Unreachable", inputs: &[], out: None, temps: &[], clobbers: Clobbers::Nothing }
            }
        }
    }

    pub fn show_fields(self) -> String {
        let parts: Vec<Option<String>> = match self {
            Op::CheckedAdd { op, .. } => vec![Some(format!("{op:?}"))],
            Op::CheckedMultiply { ignores_sign, .. } => vec![ignores_sign.then(|| "ignores_sign".into())],
            Op::Quotient { division, .. } => vec![Some(format!("{division:?}"))],
            Op::Remainder { division, .. } => vec![Some(format!("{division:?}"))],
            Op::DivideByConstant { op, divisor, division, .. } => vec![
                Some(format!("{op:?}")),
                Some(format!("divisor={divisor}")),
                Some(format!("{division:?}")),
            ],
            Op::Logic { op, .. } => vec![Some(format!("{op:?}"))],
            Op::WordLogic { op, checked_as_signed, .. } => {
                vec![Some(format!("{op:?}")), checked_as_signed.map(|it| format!("{it:?}"))]
            }
            Op::WordShift { op, is_signed, is_checked, .. } => vec![
                Some(format!("{op:?}")),
                is_signed.then(|| "is_signed".into()),
                is_checked.then(|| "is_checked".into()),
            ],
            Op::DoubleWordArith { op, is_signed, .. } => {
                vec![Some(format!("{op:?}")), is_signed.then(|| "is_signed".into())]
            }
            Op::Shift { op, .. } => vec![Some(format!("{op:?}"))],
            Op::FloatArith { op, .. } => vec![Some(format!("{op:?}"))],
            Op::FloatMath { function, .. } => vec![Some(format!("{function:?}"))],
            Op::FloatMinMax { function, .. } => vec![Some(format!("{function:?}"))],
            Op::NumberCall { helper, .. } => vec![Some(format!("{helper:?}"))],
            Op::Set { test, sense, .. } => vec![Some(format!("{test:?}")), sense.then(|| "sense".into())],
            Op::Assert { test, .. } => vec![Some(format!("{test:?}"))],
            Op::Guard { test, sense, .. } => vec![Some(format!("{test:?}")), sense.then(|| "sense".into())],
            Op::Branch { test, .. } => vec![Some(format!("{test:?}"))],
            Op::Allocate { size, .. } => vec![Some(format!("size={size}"))],
            Op::Load { offset, scalar, swaps, .. } => vec![
                Some(format!("offset={offset}")),
                scalar.map(|it| format!("{it:?}")),
                swaps.then(|| "swaps".into()),
            ],
            Op::Store { offset, scalar, swaps, needs_barrier, .. } => vec![
                Some(format!("offset={offset}")),
                scalar.map(|it| format!("{it:?}")),
                swaps.then(|| "swaps".into()),
                needs_barrier.then(|| "needs_barrier".into()),
            ],
            Op::OsrValue { index, .. } => vec![Some(format!("index={index}"))],
            Op::Int32ToDouble { is_unsigned, .. } => vec![is_unsigned.then(|| "is_unsigned".into())],
            Op::DoubleToInt32 { allows_negative_zero, .. } => {
                vec![allows_negative_zero.then(|| "allows_negative_zero".into())]
            }
            Op::NumberToInt32 { allows_negative_zero, .. } => {
                vec![allows_negative_zero.then(|| "allows_negative_zero".into())]
            }
            Op::RotateLeft { count, .. } => vec![Some(format!("{count:?}"))],
            Op::Int32MinMax { is_max, .. } => vec![is_max.then(|| "is_max".into())],
            Op::NewBigInt { is_signed, .. } => vec![is_signed.then(|| "is_signed".into())],
            Op::ShortBigIntArith { op, depth, .. } => {
                vec![Some(format!("{op:?}")), Some(format!("{depth:?}"))]
            }
            Op::SetShape { shape, needs_barrier, .. } => {
                vec![Some(format!("{shape:?}")), needs_barrier.then(|| "needs_barrier".into())]
            }
            Op::GrowSlots { location, .. } => vec![Some(format!("{location:?}"))],
            Op::MegamorphicStore { query, .. } => vec![Some(format!("{query:?}"))],
            Op::MegamorphicLookup { query, .. } => vec![Some(format!("{query:?}"))],
            Op::Append { kinds, .. } => vec![Some(format!("{kinds:?}"))],
            Op::NewArguments { is_strict, is_inlined, .. } => {
                vec![is_strict.then(|| "is_strict".into()), is_inlined.then(|| "is_inlined".into())]
            }
            Op::VectorLoop { kernel, .. } => vec![Some(format!("kernel={kernel}"))],
            Op::VectorTotal { index, .. } => vec![Some(format!("index={index}"))],
            Op::ReplaceField { position, .. } => vec![Some(format!("position={position}"))],
            Op::Call { constructs, .. } => vec![constructs.then(|| "constructs".into())],
            Op::CallAnything { constructs, .. } => vec![constructs.then(|| "constructs".into())],
            Op::Runtime { op, .. } => vec![Some(format!("{op:?}"))],
            Op::ReadingLeaf { leaf, .. } => vec![Some(format!("{leaf:?}"))],
            Op::WritingLeaf { leaf, .. } => vec![Some(format!("{leaf:?}"))],
            Op::Helper { helper, .. } => vec![Some(format!("{helper:?}"))],
            Op::ThrowingHelper { helper, .. } => vec![Some(format!("{helper:?}"))],
            Op::Bail { reason, .. } => vec![Some(format!("{reason:?}"))],
            _ => Vec::new(),
        };
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

/// Lowers the MIR ops that have no form of their own.
pub trait Lowering {
    /// Adds the op that gives the current node's result.
    fn select(&mut self, op: Op, inputs: &[Value]);
    fn refine(&mut self, inputs: [Value; 1], types: Types);
    fn anchor(&mut self, inputs: [Value; 2]);
    fn int32_arith(&mut self, inputs: [Value; 2], op: Arith, ignores_sign: bool);
    fn wrapping_arith(&mut self, inputs: [Value; 2], op: Arith, is_unsigned: bool);
    fn bitwise(&mut self, inputs: [Value; 2], op: Bitwise);
    fn double_arith(&mut self, inputs: [Value; 2], op: Arith);
    fn math(&mut self, inputs: [Value; 1], function: MathFn);
    fn math2(&mut self, inputs: [Value; 2], function: MathFn2);
    fn word_arith(&mut self, inputs: [Value; 2], op: BigIntOp, is_signed: bool);
    fn checked_word_arith(&mut self, inputs: [Value; 2], op: BigIntOp, is_signed: bool);
    fn test(&mut self, inputs: &[Value], test: Test, sense: bool);
    fn guard(&mut self, inputs: &[Value], test: Test, sense: bool);
    fn assert(&mut self, inputs: &[Value], test: Test);
    fn allocate(&mut self, inputs: &[Value], size: u32, ty: Type);
    fn load(&mut self, inputs: [Value; 1], offset: i32, area: Area, ty: Type);
    fn store(&mut self, inputs: [Value; 2], offset: i32, area: Area, needs_barrier: bool);
    fn load_element(&mut self, inputs: [Value; 2], area: Area, ty: Type);
    fn store_element(&mut self, inputs: [Value; 3], area: Area, needs_barrier: bool);
    fn load_scalar(&mut self, inputs: [Value; 3], scalar: Scalar, swaps: bool, ty: Type);
    fn store_scalar(&mut self, inputs: [Value; 4], scalar: Scalar, swaps: bool);
    fn jump(&mut self, inputs: &[Value]);
    fn branch(&mut self, inputs: &[Value], test: Test);
}

pub fn lower(lowering: &mut impl Lowering, op: mir::Op, inputs: &[Value]) {
    match op {
        mir::Op::OsrValue { index, ty } => lowering.select(Op::OsrValue { index, ty }, inputs),
        mir::Op::UnboxInt32 {} => lowering.select(Op::UnboxInt32 {}, inputs),
        mir::Op::UnboxBoolean {} => lowering.select(Op::UnboxBoolean {}, inputs),
        mir::Op::UnboxNumber {} => lowering.select(Op::UnboxNumber {}, inputs),
        mir::Op::Int32ToDouble { is_unsigned } => lowering.select(Op::Int32ToDouble { is_unsigned }, inputs),
        mir::Op::BooleanToInt32 {} => lowering.select(Op::BooleanToInt32 {}, inputs),
        mir::Op::ToNumber {} => lowering.select(Op::ToNumber {}, inputs),
        mir::Op::DoubleToInt32 { allows_negative_zero } => {
            lowering.select(Op::DoubleToInt32 { allows_negative_zero }, inputs)
        }
        mir::Op::NumberToInt32 { allows_negative_zero } => {
            lowering.select(Op::NumberToInt32 { allows_negative_zero }, inputs)
        }
        mir::Op::TruncateDouble {} => lowering.select(Op::TruncateDouble {}, inputs),
        mir::Op::TruncateNumber {} => lowering.select(Op::TruncateNumber {}, inputs),
        mir::Op::ClampToByte {} => lowering.select(Op::ClampToByte {}, inputs),
        mir::Op::RotateLeft { count } => lowering.select(Op::RotateLeft { count }, inputs),
        mir::Op::Uint32ToInt32 {} => lowering.select(Op::Uint32ToInt32 {}, inputs),
        mir::Op::Int32Abs {} => lowering.select(Op::Int32Abs {}, inputs),
        mir::Op::KeepInt32 {} => lowering.select(Op::KeepInt32 {}, inputs),
        mir::Op::Int32MinMax { is_max } => lowering.select(Op::Int32MinMax { is_max }, inputs),
        mir::Op::CountLeadingZeros {} => lowering.select(Op::CountLeadingZeros {}, inputs),
        mir::Op::CallNumeric {} => lowering.select(Op::CallNumeric {}, inputs),
        mir::Op::Random {} => lowering.select(Op::Random {}, inputs),
        mir::Op::NewBigInt { is_signed } => lowering.select(Op::NewBigInt { is_signed }, inputs),
        mir::Op::BigIntToWord {} => lowering.select(Op::BigIntToWord {}, inputs),
        mir::Op::ShortBigIntArith { op, depth } => {
            lowering.select(Op::ShortBigIntArith { op, depth }, inputs)
        }
        mir::Op::Int32ToWord {} => lowering.select(Op::Int32ToWord {}, inputs),
        mir::Op::WordToInt32 {} => lowering.select(Op::WordToInt32 {}, inputs),
        mir::Op::WordToDouble {} => lowering.select(Op::WordToDouble {}, inputs),
        mir::Op::SetShape { shape, needs_barrier } => {
            lowering.select(Op::SetShape { shape, needs_barrier }, inputs)
        }
        mir::Op::GrowSlots { location } => lowering.select(Op::GrowSlots { location }, inputs),
        mir::Op::Intern {} => lowering.select(Op::Intern {}, inputs),
        mir::Op::MegamorphicLoad {} => lowering.select(Op::MegamorphicLoad {}, inputs),
        mir::Op::MegamorphicStore { query } => lowering.select(Op::MegamorphicStore { query }, inputs),
        mir::Op::MegamorphicLookup { query, ty } => {
            lowering.select(Op::MegamorphicLookup { query, ty }, inputs)
        }
        mir::Op::NewInstance {} => lowering.select(Op::NewInstance {}, inputs),
        mir::Op::NextKey {} => lowering.select(Op::NextKey {}, inputs),
        mir::Op::Append { kinds } => lowering.select(Op::Append { kinds }, inputs),
        mir::Op::StoreLength {} => lowering.select(Op::StoreLength {}, inputs),
        mir::Op::LoadChar {} => lowering.select(Op::LoadChar {}, inputs),
        mir::Op::CharToString {} => lowering.select(Op::CharToString {}, inputs),
        mir::Op::LoadActual {} => lowering.select(Op::LoadActual {}, inputs),
        mir::Op::Select {} => lowering.select(Op::Select {}, inputs),
        mir::Op::NewArguments { is_strict, is_inlined } => {
            lowering.select(Op::NewArguments { is_strict, is_inlined }, inputs)
        }
        mir::Op::VectorLoop { kernel } => lowering.select(Op::VectorLoop { kernel }, inputs),
        mir::Op::VectorTotal { index } => lowering.select(Op::VectorTotal { index }, inputs),
        mir::Op::FirstItem {} => lowering.select(Op::FirstItem {}, inputs),
        mir::Op::NewTuple {} => lowering.select(Op::NewTuple {}, inputs),
        mir::Op::NewRecord {} => lowering.select(Op::NewRecord {}, inputs),
        mir::Op::LoadItem {} => lowering.select(Op::LoadItem {}, inputs),
        mir::Op::ReplaceField { position } => lowering.select(Op::ReplaceField { position }, inputs),
        mir::Op::Call { target, constructs } => lowering.select(Op::Call { target, constructs }, inputs),
        mir::Op::CallWithList {} => lowering.select(Op::CallWithList {}, inputs),
        mir::Op::CallWithActuals {} => lowering.select(Op::CallWithActuals {}, inputs),
        mir::Op::CallAnything { constructs } => lowering.select(Op::CallAnything { constructs }, inputs),
        mir::Op::Runtime { op, writes } => lowering.select(Op::Runtime { op, writes }, inputs),
        mir::Op::Cache {} => lowering.select(Op::Cache {}, inputs),
        mir::Op::ReadingLeaf { leaf, area, ty } => {
            lowering.select(Op::ReadingLeaf { leaf, area, ty }, inputs)
        }
        mir::Op::WritingLeaf { leaf, ty } => lowering.select(Op::WritingLeaf { leaf, ty }, inputs),
        mir::Op::Helper { helper } => lowering.select(Op::Helper { helper }, inputs),
        mir::Op::ThrowingHelper { helper } => lowering.select(Op::ThrowingHelper { helper }, inputs),
        mir::Op::TakeException {} => lowering.select(Op::TakeException {}, inputs),
        mir::Op::Poll {} => lowering.select(Op::Poll {}, inputs),
        mir::Op::HeedDebugger {} => lowering.select(Op::HeedDebugger {}, inputs),
        mir::Op::Switch {} => lowering.select(Op::Switch {}, inputs),
        mir::Op::Return {} => lowering.select(Op::Return {}, inputs),
        mir::Op::Bail { reason } => lowering.select(Op::Bail { reason }, inputs),
        mir::Op::Unreachable {} => lowering.select(Op::Unreachable {}, inputs),
        mir::Op::Refine { types } => lowering.refine([inputs[0]], types),
        mir::Op::Anchor {} => lowering.anchor([inputs[0], inputs[1]]),
        mir::Op::Int32Arith { op, ignores_sign } => {
            lowering.int32_arith([inputs[0], inputs[1]], op, ignores_sign)
        }
        mir::Op::WrappingArith { op, is_unsigned } => {
            lowering.wrapping_arith([inputs[0], inputs[1]], op, is_unsigned)
        }
        mir::Op::Bitwise { op } => lowering.bitwise([inputs[0], inputs[1]], op),
        mir::Op::DoubleArith { op } => lowering.double_arith([inputs[0], inputs[1]], op),
        mir::Op::Math { function } => lowering.math([inputs[0]], function),
        mir::Op::Math2 { function } => lowering.math2([inputs[0], inputs[1]], function),
        mir::Op::WordArith { op, is_signed } => lowering.word_arith([inputs[0], inputs[1]], op, is_signed),
        mir::Op::CheckedWordArith { op, is_signed } => {
            lowering.checked_word_arith([inputs[0], inputs[1]], op, is_signed)
        }
        mir::Op::Test { test, sense } => lowering.test(inputs, test, sense),
        mir::Op::Guard { test, sense } => lowering.guard(inputs, test, sense),
        mir::Op::Assert { test } => lowering.assert(inputs, test),
        mir::Op::Allocate { size, ty } => lowering.allocate(inputs, size, ty),
        mir::Op::Load { offset, area, ty } => lowering.load([inputs[0]], offset, area, ty),
        mir::Op::Store { offset, area, needs_barrier } => {
            lowering.store([inputs[0], inputs[1]], offset, area, needs_barrier)
        }
        mir::Op::LoadElement { area, ty } => lowering.load_element([inputs[0], inputs[1]], area, ty),
        mir::Op::StoreElement { area, needs_barrier } => {
            lowering.store_element([inputs[0], inputs[1], inputs[2]], area, needs_barrier)
        }
        mir::Op::LoadScalar { scalar, swaps, ty } => {
            lowering.load_scalar([inputs[0], inputs[1], inputs[2]], scalar, swaps, ty)
        }
        mir::Op::StoreScalar { scalar, swaps } => {
            lowering.store_scalar([inputs[0], inputs[1], inputs[2], inputs[3]], scalar, swaps)
        }
        mir::Op::Jump {} => lowering.jump(inputs),
        mir::Op::Branch { test } => lowering.branch(inputs, test),
        _ => unreachable!("{op:?} is in no block"),
    }
}
