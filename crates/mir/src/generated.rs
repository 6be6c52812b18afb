//! Generated from `mir-ops.yaml` by `cargo xtask gen`. Do not edit.

#![allow(clippy::unneeded_struct_pattern)]

use colobus_abi::*;
use colobus_bytecode::Op as Bytecode;

use crate::{Area, OpInfo, Primitive, Repr, ShapeId, Target, Test, Type, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// The bits of a value, of an unboxed number or of a raw word.
    Constant { bits: u64, ty: Type },
    /// What the caller pushed in a slot of the frame. Optimized code never writes there.
    Parameter { slot: i32, ty: Type },
    /// The frame, through which a runtime function finds the actual arguments.
    FramePointer,
    /// Boxes a number or a boolean. A double that may have been an int32 becomes one again.
    Box,
    /// A parameter of a block.
    Phi,
    /// A register of the baseline frame that this code takes over.
    OsrValue { index: u32, ty: Type },
    /// Its operand, which has one of these types wherever this block is reached.
    Refine { types: Types },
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
    /// Bails out unless the result is an int32. It may give zero for negative zero if it `ignores_sign`.
    Int32Arith { op: Arith, ignores_sign: bool },
    /// ToInt32 of the exact result. Both operands of a division or a remainder may be read as unsigned.
    WrappingArith { op: Arith, is_unsigned: bool },
    /// Computes with 32 bits.
    Bitwise { op: Bitwise },
    /// Bails out if the bits, read as unsigned, are past `i32::MAX`.
    Uint32ToInt32,
    /// Bails out on `i32::MIN`.
    Int32Abs,
    /// The lesser or the greater.
    Int32MinMax { is_max: bool },
    /// `Math.clz32`.
    CountLeadingZeros,
    /// Computes with two doubles.
    DoubleArith { op: Arith },
    /// Applies a function.
    Math { function: MathFn },
    /// Applies a function of two numbers.
    Math2 { function: MathFn2 },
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
    /// Computes modulo 2^64. It does not divide, and shifts by less than 64.
    WordArith { op: BigIntOp, is_signed: bool },
    /// Bails out unless the result fits a word, and on a divisor of 0 or -1 or a shift by other than 0 to 63.
    CheckedWordArith { op: BigIntOp, is_signed: bool },
    /// Extends the sign.
    Int32ToWord,
    /// Bails out unless the signed word is an int32.
    WordToInt32,
    /// Rounds a signed word.
    WordToDouble,
    /// Whether the test's outcome is `sense`.
    Test { test: Test, sense: bool },
    /// Bails out unless the test's outcome is `sense`.
    Guard { test: Test, sense: bool },
    /// Traps unless the test holds, whatever has been inferred of its operands.
    Assert { test: Test },
    /// Makes a cell that starts with these words.
    Allocate { size: u32, ty: Type },
    /// Reads a word of a cell.
    Load { offset: i32, area: Area, ty: Type },
    /// Writes a word of a cell.
    Store { offset: i32, area: Area, needs_barrier: bool },
    /// Gives an object the shape that names the property just stored.
    SetShape { shape: ShapeId },
    /// Makes room for a property that is not inline.
    GrowSlots { location: Location },
    /// A string's atom, or an int32 if it is an index. A symbol stays as it is.
    Intern,
    /// Reads a property, or gives no value if the runtime's cache lacks it.
    MegamorphicLoad,
    /// Assigns to a property, or gives no value if the runtime's cache lacks it.
    MegamorphicStore,
    /// Does `ForInKey`, or gives no value if the object no longer has the shape that the keys are for.
    NextKey,
    /// Reads an item of a list.
    LoadElement { area: Area, ty: Type },
    /// Writes an item of a list.
    StoreElement { area: Area, needs_barrier: bool },
    /// Writes an element within an object's length or at it. Gives no value if the index is past that.
    Append { kinds: Elements },
    /// Shortens a list.
    StoreLength,
    /// Reads a typed array, which is kept alive. A `Uint32` comes as its bits. `swaps` reverses the bytes.
    LoadScalar { scalar: Scalar, swaps: bool, ty: Type },
    /// Writes a double, a word, or the low bits of an int32, to a typed array, which is kept alive.
    StoreScalar { scalar: Scalar, swaps: bool },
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
    /// Calls a helper that cannot throw.
    Helper { helper: Helper },
    /// Calls a helper that can throw.
    ThrowingHelper { helper: Helper },
    /// Takes the pending exception, or leaves the function if the script is being terminated.
    TakeException,
    /// Leaves the function if the script is to be terminated.
    Poll,
    /// Goes to a block, with a value for each of its parameters.
    Jump,
    /// Goes to the first successor if the test holds, and to the second if not.
    Branch { test: Test },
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
    pub fn info(self) -> &'static OpInfo {
        match self {
            Op::Constant { .. } => &OpInfo {
                name: "Constant",
                operands: &[],
                has_list: false,
                is_recoverable: false,
                is_movable: true,
                is_floating: true,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::Parameter { .. } => &OpInfo {
                name: "Parameter",
                operands: &[],
                has_list: false,
                is_recoverable: false,
                is_movable: true,
                is_floating: true,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::FramePointer { .. } => &OpInfo {
                name: "FramePointer",
                operands: &[],
                has_list: false,
                is_recoverable: false,
                is_movable: true,
                is_floating: true,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::Box { .. } => &OpInfo {
                name: "Box",
                operands: &[None],
                has_list: false,
                is_recoverable: false,
                is_movable: true,
                is_floating: true,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::Phi { .. } => &OpInfo {
                name: "Phi",
                operands: &[],
                has_list: false,
                is_recoverable: false,
                is_movable: false,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::OsrValue { .. } => &OpInfo {
                name: "OsrValue",
                operands: &[],
                has_list: false,
                is_recoverable: false,
                is_movable: false,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::Refine { .. } => &OpInfo {
                name: "Refine",
                operands: &[None],
                has_list: false,
                is_recoverable: false,
                is_movable: false,
                is_floating: false,
                is_rename: true,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::UnboxInt32 { .. } => &OpInfo {
                name: "UnboxInt32",
                operands: &[Some(Repr::Value)],
                has_list: false,
                is_recoverable: true,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::UnboxBoolean { .. } => &OpInfo {
                name: "UnboxBoolean",
                operands: &[Some(Repr::Value)],
                has_list: false,
                is_recoverable: true,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::UnboxNumber { .. } => &OpInfo {
                name: "UnboxNumber",
                operands: &[Some(Repr::Value)],
                has_list: false,
                is_recoverable: true,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::Int32ToDouble { .. } => &OpInfo {
                name: "Int32ToDouble",
                operands: &[Some(Repr::Int32)],
                has_list: false,
                is_recoverable: true,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::BooleanToInt32 { .. } => &OpInfo {
                name: "BooleanToInt32",
                operands: &[Some(Repr::Boolean)],
                has_list: false,
                is_recoverable: false,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::ToNumber { .. } => &OpInfo {
                name: "ToNumber",
                operands: &[Some(Repr::Value)],
                has_list: false,
                is_recoverable: false,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::DoubleToInt32 { .. } => &OpInfo {
                name: "DoubleToInt32",
                operands: &[Some(Repr::Double)],
                has_list: false,
                is_recoverable: false,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: true,
                is_guard: true,
                is_call: false,
                is_end: false,
            },
            Op::NumberToInt32 { .. } => &OpInfo {
                name: "NumberToInt32",
                operands: &[Some(Repr::Value)],
                has_list: false,
                is_recoverable: false,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: true,
                is_guard: true,
                is_call: false,
                is_end: false,
            },
            Op::TruncateDouble { .. } => &OpInfo {
                name: "TruncateDouble",
                operands: &[Some(Repr::Double)],
                has_list: false,
                is_recoverable: true,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::TruncateNumber { .. } => &OpInfo {
                name: "TruncateNumber",
                operands: &[Some(Repr::Value)],
                has_list: false,
                is_recoverable: true,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::ClampToByte { .. } => &OpInfo {
                name: "ClampToByte",
                operands: &[Some(Repr::Double)],
                has_list: false,
                is_recoverable: false,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::Int32Arith { .. } => &OpInfo {
                name: "Int32Arith",
                operands: &[Some(Repr::Int32), Some(Repr::Int32)],
                has_list: false,
                is_recoverable: true,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: true,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::WrappingArith { .. } => &OpInfo {
                name: "WrappingArith",
                operands: &[Some(Repr::Int32), Some(Repr::Int32)],
                has_list: false,
                is_recoverable: true,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::Bitwise { .. } => &OpInfo {
                name: "Bitwise",
                operands: &[Some(Repr::Int32), Some(Repr::Int32)],
                has_list: false,
                is_recoverable: true,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::Uint32ToInt32 { .. } => &OpInfo {
                name: "Uint32ToInt32",
                operands: &[Some(Repr::Int32)],
                has_list: false,
                is_recoverable: true,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: true,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::Int32Abs { .. } => &OpInfo {
                name: "Int32Abs",
                operands: &[Some(Repr::Int32)],
                has_list: false,
                is_recoverable: false,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: true,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::Int32MinMax { .. } => &OpInfo {
                name: "Int32MinMax",
                operands: &[Some(Repr::Int32), Some(Repr::Int32)],
                has_list: false,
                is_recoverable: false,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::CountLeadingZeros { .. } => &OpInfo {
                name: "CountLeadingZeros",
                operands: &[Some(Repr::Int32)],
                has_list: false,
                is_recoverable: false,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::DoubleArith { .. } => &OpInfo {
                name: "DoubleArith",
                operands: &[Some(Repr::Double), Some(Repr::Double)],
                has_list: false,
                is_recoverable: true,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::Math { .. } => &OpInfo {
                name: "Math",
                operands: &[Some(Repr::Double)],
                has_list: false,
                is_recoverable: true,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::Math2 { .. } => &OpInfo {
                name: "Math2",
                operands: &[Some(Repr::Double), Some(Repr::Double)],
                has_list: false,
                is_recoverable: true,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::CallNumeric { .. } => &OpInfo {
                name: "CallNumeric",
                operands: &[
                    Some(Repr::Value),
                    Some(Repr::Double),
                    Some(Repr::Double),
                    Some(Repr::Double),
                    Some(Repr::Double),
                ],
                has_list: false,
                is_recoverable: false,
                is_movable: false,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: true,
                is_call: false,
                is_end: false,
            },
            Op::Random { .. } => &OpInfo {
                name: "Random",
                operands: &[],
                has_list: false,
                is_recoverable: false,
                is_movable: false,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: true,
                is_call: false,
                is_end: false,
            },
            Op::NewBigInt { .. } => &OpInfo {
                name: "NewBigInt",
                operands: &[Some(Repr::Raw)],
                has_list: false,
                is_recoverable: true,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::BigIntToWord { .. } => &OpInfo {
                name: "BigIntToWord",
                operands: &[Some(Repr::Value)],
                has_list: false,
                is_recoverable: false,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::ShortBigIntArith { .. } => &OpInfo {
                name: "ShortBigIntArith",
                operands: &[Some(Repr::Value), Some(Repr::Value)],
                has_list: false,
                is_recoverable: true,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::WordArith { .. } => &OpInfo {
                name: "WordArith",
                operands: &[Some(Repr::Raw), Some(Repr::Raw)],
                has_list: false,
                is_recoverable: false,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::CheckedWordArith { .. } => &OpInfo {
                name: "CheckedWordArith",
                operands: &[Some(Repr::Raw), Some(Repr::Raw)],
                has_list: false,
                is_recoverable: false,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: true,
                is_guard: true,
                is_call: false,
                is_end: false,
            },
            Op::Int32ToWord { .. } => &OpInfo {
                name: "Int32ToWord",
                operands: &[Some(Repr::Int32)],
                has_list: false,
                is_recoverable: false,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::WordToInt32 { .. } => &OpInfo {
                name: "WordToInt32",
                operands: &[Some(Repr::Raw)],
                has_list: false,
                is_recoverable: false,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: true,
                is_guard: true,
                is_call: false,
                is_end: false,
            },
            Op::WordToDouble { .. } => &OpInfo {
                name: "WordToDouble",
                operands: &[Some(Repr::Raw)],
                has_list: false,
                is_recoverable: false,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::Test { .. } => &OpInfo {
                name: "Test",
                operands: &[None],
                has_list: true,
                is_recoverable: false,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::Guard { .. } => &OpInfo {
                name: "Guard",
                operands: &[None],
                has_list: true,
                is_recoverable: false,
                is_movable: true,
                is_floating: false,
                is_rename: true,
                is_exit: true,
                is_guard: true,
                is_call: false,
                is_end: false,
            },
            Op::Assert { .. } => &OpInfo {
                name: "Assert",
                operands: &[None],
                has_list: true,
                is_recoverable: false,
                is_movable: false,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: true,
                is_call: false,
                is_end: false,
            },
            Op::Allocate { .. } => &OpInfo {
                name: "Allocate",
                operands: &[None],
                has_list: true,
                is_recoverable: false,
                is_movable: false,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::Load { .. } => &OpInfo {
                name: "Load",
                operands: &[Some(Repr::Value)],
                has_list: false,
                is_recoverable: false,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::Store { .. } => &OpInfo {
                name: "Store",
                operands: &[Some(Repr::Value), None],
                has_list: false,
                is_recoverable: false,
                is_movable: false,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::SetShape { .. } => &OpInfo {
                name: "SetShape",
                operands: &[Some(Repr::Value)],
                has_list: false,
                is_recoverable: false,
                is_movable: false,
                is_floating: false,
                is_rename: true,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::GrowSlots { .. } => &OpInfo {
                name: "GrowSlots",
                operands: &[Some(Repr::Value)],
                has_list: false,
                is_recoverable: false,
                is_movable: false,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::Intern { .. } => &OpInfo {
                name: "Intern",
                operands: &[Some(Repr::Value)],
                has_list: false,
                is_recoverable: false,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::MegamorphicLoad { .. } => &OpInfo {
                name: "MegamorphicLoad",
                operands: &[Some(Repr::Value), Some(Repr::Value)],
                has_list: false,
                is_recoverable: false,
                is_movable: false,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::MegamorphicStore { .. } => &OpInfo {
                name: "MegamorphicStore",
                operands: &[Some(Repr::Value), Some(Repr::Value), Some(Repr::Value)],
                has_list: false,
                is_recoverable: false,
                is_movable: false,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::NextKey { .. } => &OpInfo {
                name: "NextKey",
                operands: &[Some(Repr::Value), Some(Repr::Value), Some(Repr::Int32)],
                has_list: false,
                is_recoverable: false,
                is_movable: false,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::LoadElement { .. } => &OpInfo {
                name: "LoadElement",
                operands: &[Some(Repr::Value), Some(Repr::Int32)],
                has_list: false,
                is_recoverable: false,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::StoreElement { .. } => &OpInfo {
                name: "StoreElement",
                operands: &[Some(Repr::Value), Some(Repr::Int32), None],
                has_list: false,
                is_recoverable: false,
                is_movable: false,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::Append { .. } => &OpInfo {
                name: "Append",
                operands: &[Some(Repr::Value), Some(Repr::Int32), None],
                has_list: false,
                is_recoverable: false,
                is_movable: false,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::StoreLength { .. } => &OpInfo {
                name: "StoreLength",
                operands: &[Some(Repr::Value), Some(Repr::Int32)],
                has_list: false,
                is_recoverable: false,
                is_movable: false,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::LoadScalar { .. } => &OpInfo {
                name: "LoadScalar",
                operands: &[Some(Repr::Raw), Some(Repr::Int32), Some(Repr::Value)],
                has_list: false,
                is_recoverable: false,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::StoreScalar { .. } => &OpInfo {
                name: "StoreScalar",
                operands: &[Some(Repr::Raw), Some(Repr::Int32), Some(Repr::Value), None],
                has_list: false,
                is_recoverable: false,
                is_movable: false,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::LoadChar { .. } => &OpInfo {
                name: "LoadChar",
                operands: &[Some(Repr::Value), Some(Repr::Int32)],
                has_list: false,
                is_recoverable: false,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::CharToString { .. } => &OpInfo {
                name: "CharToString",
                operands: &[Some(Repr::Int32)],
                has_list: false,
                is_recoverable: false,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::LoadActual { .. } => &OpInfo {
                name: "LoadActual",
                operands: &[Some(Repr::Int32)],
                has_list: false,
                is_recoverable: false,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::Select { .. } => &OpInfo {
                name: "Select",
                operands: &[Some(Repr::Int32), Some(Repr::Value)],
                has_list: true,
                is_recoverable: false,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::NewArguments { .. } => &OpInfo {
                name: "NewArguments",
                operands: &[Some(Repr::Value), Some(Repr::Value)],
                has_list: true,
                is_recoverable: true,
                is_movable: false,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::NewTuple { .. } => &OpInfo {
                name: "NewTuple",
                operands: &[Some(Repr::Value)],
                has_list: true,
                is_recoverable: true,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::NewRecord { .. } => &OpInfo {
                name: "NewRecord",
                operands: &[Some(Repr::Value), Some(Repr::Value)],
                has_list: true,
                is_recoverable: true,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::LoadItem { .. } => &OpInfo {
                name: "LoadItem",
                operands: &[Some(Repr::Value), Some(Repr::Int32)],
                has_list: false,
                is_recoverable: false,
                is_movable: true,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::ReplaceField { .. } => &OpInfo {
                name: "ReplaceField",
                operands: &[Some(Repr::Value), Some(Repr::Value), Some(Repr::Value)],
                has_list: false,
                is_recoverable: true,
                is_movable: false,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::Call { .. } => &OpInfo {
                name: "Call",
                operands: &[Some(Repr::Value), Some(Repr::Value), Some(Repr::Value), Some(Repr::Value)],
                has_list: true,
                is_recoverable: false,
                is_movable: false,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: true,
                is_end: false,
            },
            Op::CallWithList { .. } => &OpInfo {
                name: "CallWithList",
                operands: &[Some(Repr::Value), Some(Repr::Value), Some(Repr::Value)],
                has_list: false,
                is_recoverable: false,
                is_movable: false,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: true,
                is_end: false,
            },
            Op::CallWithActuals { .. } => &OpInfo {
                name: "CallWithActuals",
                operands: &[Some(Repr::Value), Some(Repr::Value)],
                has_list: false,
                is_recoverable: false,
                is_movable: false,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: true,
                is_end: false,
            },
            Op::CallAnything { .. } => &OpInfo {
                name: "CallAnything",
                operands: &[Some(Repr::Value), Some(Repr::Value), Some(Repr::Value)],
                has_list: true,
                is_recoverable: false,
                is_movable: false,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: true,
                is_end: false,
            },
            Op::Runtime { .. } => &OpInfo {
                name: "Runtime",
                operands: &[None],
                has_list: true,
                is_recoverable: false,
                is_movable: false,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: true,
                is_call: true,
                is_end: false,
            },
            Op::Helper { .. } => &OpInfo {
                name: "Helper",
                operands: &[None, None],
                has_list: false,
                is_recoverable: false,
                is_movable: false,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::ThrowingHelper { .. } => &OpInfo {
                name: "ThrowingHelper",
                operands: &[None, None],
                has_list: false,
                is_recoverable: false,
                is_movable: false,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: true,
                is_call: true,
                is_end: false,
            },
            Op::TakeException { .. } => &OpInfo {
                name: "TakeException",
                operands: &[],
                has_list: false,
                is_recoverable: false,
                is_movable: false,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: false,
            },
            Op::Poll { .. } => &OpInfo {
                name: "Poll",
                operands: &[],
                has_list: false,
                is_recoverable: false,
                is_movable: false,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: true,
                is_call: false,
                is_end: false,
            },
            Op::Jump { .. } => &OpInfo {
                name: "Jump",
                operands: &[None],
                has_list: true,
                is_recoverable: false,
                is_movable: false,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: true,
            },
            Op::Branch { .. } => &OpInfo {
                name: "Branch",
                operands: &[None],
                has_list: true,
                is_recoverable: false,
                is_movable: false,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: true,
            },
            Op::Switch { .. } => &OpInfo {
                name: "Switch",
                operands: &[Some(Repr::Int32)],
                has_list: false,
                is_recoverable: false,
                is_movable: false,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: true,
            },
            Op::Return { .. } => &OpInfo {
                name: "Return",
                operands: &[Some(Repr::Value)],
                has_list: false,
                is_recoverable: false,
                is_movable: false,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: true,
            },
            Op::Bail { .. } => &OpInfo {
                name: "Bail",
                operands: &[],
                has_list: false,
                is_recoverable: false,
                is_movable: false,
                is_floating: false,
                is_rename: false,
                is_exit: true,
                is_guard: false,
                is_call: false,
                is_end: true,
            },
            Op::Unreachable { .. } => &OpInfo {
                name: "Unreachable",
                operands: &[],
                has_list: false,
                is_recoverable: false,
                is_movable: false,
                is_floating: false,
                is_rename: false,
                is_exit: false,
                is_guard: false,
                is_call: false,
                is_end: true,
            },
        }
    }

    pub fn reads(self) -> Area {
        match self {
            Op::Constant { .. } => Area::NONE,
            Op::Parameter { .. } => Area::NONE,
            Op::FramePointer { .. } => Area::NONE,
            Op::Box { .. } => Area::NONE,
            Op::Phi { .. } => Area::NONE,
            Op::OsrValue { .. } => Area::NONE,
            Op::Refine { .. } => Area::NONE,
            Op::UnboxInt32 { .. } => Area::NONE,
            Op::UnboxBoolean { .. } => Area::NONE,
            Op::UnboxNumber { .. } => Area::NONE,
            Op::Int32ToDouble { .. } => Area::NONE,
            Op::BooleanToInt32 { .. } => Area::NONE,
            Op::ToNumber { .. } => Area::NONE,
            Op::DoubleToInt32 { .. } => Area::NONE,
            Op::NumberToInt32 { .. } => Area::NONE,
            Op::TruncateDouble { .. } => Area::NONE,
            Op::TruncateNumber { .. } => Area::NONE,
            Op::ClampToByte { .. } => Area::NONE,
            Op::Int32Arith { .. } => Area::NONE,
            Op::WrappingArith { .. } => Area::NONE,
            Op::Bitwise { .. } => Area::NONE,
            Op::Uint32ToInt32 { .. } => Area::NONE,
            Op::Int32Abs { .. } => Area::NONE,
            Op::Int32MinMax { .. } => Area::NONE,
            Op::CountLeadingZeros { .. } => Area::NONE,
            Op::DoubleArith { .. } => Area::NONE,
            Op::Math { .. } => Area::NONE,
            Op::Math2 { .. } => Area::NONE,
            Op::CallNumeric { .. } => Area::NONE,
            Op::Random { .. } => Area::NONE,
            Op::NewBigInt { .. } => Area::NONE,
            Op::BigIntToWord { .. } => Area::NONE,
            Op::ShortBigIntArith { .. } => Area::NONE,
            Op::WordArith { .. } => Area::NONE,
            Op::CheckedWordArith { .. } => Area::NONE,
            Op::Int32ToWord { .. } => Area::NONE,
            Op::WordToInt32 { .. } => Area::NONE,
            Op::WordToDouble { .. } => Area::NONE,
            Op::Test { test, .. } => test.area(),
            Op::Guard { test, .. } => test.area(),
            Op::Assert { test, .. } => test.area(),
            Op::Allocate { .. } => Area::NONE,
            Op::Load { area, .. } => area,
            Op::Store { .. } => Area::NONE,
            Op::SetShape { .. } => Area::NONE,
            Op::GrowSlots { .. } => Area::SHAPE | Area::SLOTS,
            Op::Intern { .. } => Area::NONE,
            Op::MegamorphicLoad { .. } => Area::ALL,
            Op::MegamorphicStore { .. } => Area::ALL,
            Op::NextKey { .. } => Area::SHAPE,
            Op::LoadElement { area, .. } => area,
            Op::StoreElement { .. } => Area::NONE,
            Op::Append { .. } => Area::ALL,
            Op::StoreLength { .. } => Area::NONE,
            Op::LoadScalar { .. } => Area::SCALAR,
            Op::StoreScalar { .. } => Area::NONE,
            Op::LoadChar { .. } => Area::NONE,
            Op::CharToString { .. } => Area::NONE,
            Op::LoadActual { .. } => Area::NONE,
            Op::Select { .. } => Area::NONE,
            Op::NewArguments { .. } => Area::NONE,
            Op::NewTuple { .. } => Area::NONE,
            Op::NewRecord { .. } => Area::NONE,
            Op::LoadItem { .. } => Area::NONE,
            Op::ReplaceField { .. } => Area::NONE,
            Op::Call { .. } => Area::ALL,
            Op::CallWithList { .. } => Area::ALL,
            Op::CallWithActuals { .. } => Area::ALL,
            Op::CallAnything { .. } => Area::ALL,
            Op::Runtime { .. } => Area::ALL,
            Op::Helper { .. } => Area::ALL,
            Op::ThrowingHelper { .. } => Area::NONE,
            Op::TakeException { .. } => Area::ALL,
            Op::Poll { .. } => Area::NONE,
            Op::Jump { .. } => Area::NONE,
            Op::Branch { test, .. } => test.area(),
            Op::Switch { .. } => Area::NONE,
            Op::Return { .. } => Area::ALL,
            Op::Bail { .. } => Area::ALL,
            Op::Unreachable { .. } => Area::NONE,
        }
    }

    pub fn writes(self) -> Area {
        match self {
            Op::Constant { .. } => Area::NONE,
            Op::Parameter { .. } => Area::NONE,
            Op::FramePointer { .. } => Area::NONE,
            Op::Box { .. } => Area::NONE,
            Op::Phi { .. } => Area::NONE,
            Op::OsrValue { .. } => Area::NONE,
            Op::Refine { .. } => Area::NONE,
            Op::UnboxInt32 { .. } => Area::NONE,
            Op::UnboxBoolean { .. } => Area::NONE,
            Op::UnboxNumber { .. } => Area::NONE,
            Op::Int32ToDouble { .. } => Area::NONE,
            Op::BooleanToInt32 { .. } => Area::NONE,
            Op::ToNumber { .. } => Area::NONE,
            Op::DoubleToInt32 { .. } => Area::NONE,
            Op::NumberToInt32 { .. } => Area::NONE,
            Op::TruncateDouble { .. } => Area::NONE,
            Op::TruncateNumber { .. } => Area::NONE,
            Op::ClampToByte { .. } => Area::NONE,
            Op::Int32Arith { .. } => Area::NONE,
            Op::WrappingArith { .. } => Area::NONE,
            Op::Bitwise { .. } => Area::NONE,
            Op::Uint32ToInt32 { .. } => Area::NONE,
            Op::Int32Abs { .. } => Area::NONE,
            Op::Int32MinMax { .. } => Area::NONE,
            Op::CountLeadingZeros { .. } => Area::NONE,
            Op::DoubleArith { .. } => Area::NONE,
            Op::Math { .. } => Area::NONE,
            Op::Math2 { .. } => Area::NONE,
            Op::CallNumeric { .. } => Area::NONE,
            Op::Random { .. } => Area::NONE,
            Op::NewBigInt { .. } => Area::NONE,
            Op::BigIntToWord { .. } => Area::NONE,
            Op::ShortBigIntArith { .. } => Area::NONE,
            Op::WordArith { .. } => Area::NONE,
            Op::CheckedWordArith { .. } => Area::NONE,
            Op::Int32ToWord { .. } => Area::NONE,
            Op::WordToInt32 { .. } => Area::NONE,
            Op::WordToDouble { .. } => Area::NONE,
            Op::Test { .. } => Area::NONE,
            Op::Guard { .. } => Area::NONE,
            Op::Assert { .. } => Area::NONE,
            Op::Allocate { .. } => Area::NONE,
            Op::Load { .. } => Area::NONE,
            Op::Store { area, .. } => area,
            Op::SetShape { .. } => Area::SHAPE,
            Op::GrowSlots { .. } => Area::SLOTS,
            Op::Intern { .. } => Area::NONE,
            Op::MegamorphicLoad { .. } => Area::NONE,
            Op::MegamorphicStore { .. } => Area::SHAPE | Area::PROPERTIES,
            Op::NextKey { .. } => Area::NONE,
            Op::LoadElement { .. } => Area::NONE,
            Op::StoreElement { area, .. } => area,
            Op::Append { .. } => Area::LIST | Area::LENGTH | Area::ELEMENT | Area::DOUBLE_ELEMENT,
            Op::StoreLength { .. } => Area::LENGTH,
            Op::LoadScalar { .. } => Area::NONE,
            Op::StoreScalar { .. } => Area::SCALAR,
            Op::LoadChar { .. } => Area::NONE,
            Op::CharToString { .. } => Area::NONE,
            Op::LoadActual { .. } => Area::NONE,
            Op::Select { .. } => Area::NONE,
            Op::NewArguments { .. } => Area::NONE,
            Op::NewTuple { .. } => Area::NONE,
            Op::NewRecord { .. } => Area::NONE,
            Op::LoadItem { .. } => Area::NONE,
            Op::ReplaceField { .. } => Area::NONE,
            Op::Call { .. } => Area::ALL,
            Op::CallWithList { .. } => Area::ALL,
            Op::CallWithActuals { .. } => Area::ALL,
            Op::CallAnything { .. } => Area::ALL,
            Op::Runtime { writes, .. } => writes,
            Op::Helper { .. } => Area::NONE,
            Op::ThrowingHelper { .. } => Area::NONE,
            Op::TakeException { .. } => Area::ALL,
            Op::Poll { .. } => Area::NONE,
            Op::Jump { .. } => Area::NONE,
            Op::Branch { .. } => Area::NONE,
            Op::Switch { .. } => Area::NONE,
            Op::Return { .. } => Area::NONE,
            Op::Bail { .. } => Area::NONE,
            Op::Unreachable { .. } => Area::NONE,
        }
    }

    /// `None` if it depends on the operands.
    pub(crate) fn result(self) -> Option<Type> {
        match self {
            Op::Constant { ty, .. } => Some(ty),
            Op::Parameter { ty, .. } => Some(ty),
            Op::FramePointer { .. } => Some(Type::RAW),
            Op::Box { .. } => None,
            Op::Phi { .. } => None,
            Op::OsrValue { ty, .. } => Some(ty),
            Op::Refine { .. } => None,
            Op::UnboxInt32 { .. } => Some(Type::INT32),
            Op::UnboxBoolean { .. } => Some(Type::BOOLEAN),
            Op::UnboxNumber { .. } => None,
            Op::Int32ToDouble { .. } => Some(Type::NUMBER),
            Op::BooleanToInt32 { .. } => Some(Type::INT32),
            Op::ToNumber { .. } => Some(Type::BOXED_NUMBER),
            Op::DoubleToInt32 { .. } => Some(Type::INT32),
            Op::NumberToInt32 { .. } => Some(Type::INT32),
            Op::TruncateDouble { .. } => Some(Type::INT32),
            Op::TruncateNumber { .. } => Some(Type::INT32),
            Op::ClampToByte { .. } => Some(Type::INT32),
            Op::Int32Arith { .. } => Some(Type::INT32),
            Op::WrappingArith { .. } => Some(Type::INT32),
            Op::Bitwise { .. } => Some(Type::INT32),
            Op::Uint32ToInt32 { .. } => Some(Type::INT32),
            Op::Int32Abs { .. } => Some(Type::INT32),
            Op::Int32MinMax { .. } => Some(Type::INT32),
            Op::CountLeadingZeros { .. } => Some(Type::INT32),
            Op::DoubleArith { .. } => Some(Type::DOUBLE),
            Op::Math { .. } => Some(Type::DOUBLE),
            Op::Math2 { .. } => Some(Type::DOUBLE),
            Op::CallNumeric { .. } => Some(Type::DOUBLE),
            Op::Random { .. } => Some(Type::DOUBLE),
            Op::NewBigInt { .. } => Some(Type::BIGINT),
            Op::BigIntToWord { .. } => Some(Type::RAW),
            Op::ShortBigIntArith { .. } => Some(Type::BIGINT),
            Op::WordArith { .. } => Some(Type::RAW),
            Op::CheckedWordArith { .. } => Some(Type::RAW),
            Op::Int32ToWord { .. } => Some(Type::RAW),
            Op::WordToInt32 { .. } => Some(Type::INT32),
            Op::WordToDouble { .. } => Some(Type::NUMBER),
            Op::Test { .. } => Some(Type::BOOLEAN),
            Op::Guard { .. } => None,
            Op::Assert { .. } => Some(Type::NONE),
            Op::Allocate { ty, .. } => Some(ty),
            Op::Load { ty, .. } => Some(ty),
            Op::Store { .. } => Some(Type::NONE),
            Op::SetShape { .. } => None,
            Op::GrowSlots { .. } => Some(Type::NONE),
            Op::Intern { .. } => Some(Type::VALUE),
            Op::MegamorphicLoad { .. } => Some(Type::VALUE),
            Op::MegamorphicStore { .. } => Some(Type::VALUE),
            Op::NextKey { .. } => Some(Type::KEY),
            Op::LoadElement { ty, .. } => Some(ty),
            Op::StoreElement { .. } => Some(Type::NONE),
            Op::Append { .. } => Some(Type::INTERNAL),
            Op::StoreLength { .. } => Some(Type::NONE),
            Op::LoadScalar { ty, .. } => Some(ty),
            Op::StoreScalar { .. } => Some(Type::NONE),
            Op::LoadChar { .. } => Some(Type::INT32),
            Op::CharToString { .. } => Some(Type::STRING),
            Op::LoadActual { .. } => Some(Type::VALUE),
            Op::Select { .. } => Some(Type::VALUE),
            Op::NewArguments { .. } => Some(Type::OBJECT),
            Op::NewTuple { .. } => Some(Type::TUPLE),
            Op::NewRecord { .. } => Some(Type::RECORD),
            Op::LoadItem { .. } => Some(Type::VALUE),
            Op::ReplaceField { .. } => Some(Type::RECORD),
            Op::Call { .. } => None,
            Op::CallWithList { .. } => Some(Type::VALUE),
            Op::CallWithActuals { .. } => Some(Type::VALUE),
            Op::CallAnything { .. } => Some(Type::VALUE),
            Op::Runtime { .. } => Some(Type::ANYTHING),
            Op::Helper { .. } => None,
            Op::ThrowingHelper { .. } => None,
            Op::TakeException { .. } => Some(Type::VALUE),
            Op::Poll { .. } => Some(Type::NONE),
            Op::Jump { .. } => Some(Type::NONE),
            Op::Branch { .. } => Some(Type::NONE),
            Op::Switch { .. } => Some(Type::NONE),
            Op::Return { .. } => Some(Type::NONE),
            Op::Bail { .. } => Some(Type::NONE),
            Op::Unreachable { .. } => Some(Type::NONE),
        }
    }

    pub fn floating(self) -> Option<Floating> {
        Some(match self {
            Op::Constant { .. } => Floating::Constant,
            Op::Parameter { .. } => Floating::Parameter,
            Op::FramePointer { .. } => Floating::FramePointer,
            Op::Box { .. } => Floating::Box,
            _ => return None,
        })
    }

    /// Why the op bails out, if it is an exit.
    pub fn reason(self) -> Option<Reason> {
        match self {
            Op::DoubleToInt32 { .. } => Some(Reason::NotInt32),
            Op::NumberToInt32 { .. } => Some(Reason::NotInt32),
            Op::Int32Arith { .. } => Some(Reason::Overflow),
            Op::Uint32ToInt32 { .. } => Some(Reason::Overflow),
            Op::Int32Abs { .. } => Some(Reason::Overflow),
            Op::CheckedWordArith { .. } => Some(Reason::BigIntSize),
            Op::WordToInt32 { .. } => Some(Reason::NotInt32),
            Op::Guard { test, .. } => Some(test.into()),
            Op::Bail { reason, .. } => Some(reason),
            _ => None,
        }
    }

    pub fn show_fields(self) -> String {
        let parts: Vec<Option<String>> = match self {
            Op::Constant { bits, .. } => vec![Some(format!("{bits:?}"))],
            Op::Parameter { slot, .. } => vec![Some(format!("slot={slot}"))],
            Op::OsrValue { index, .. } => vec![Some(format!("index={index}"))],
            Op::Refine { types, .. } => vec![Some(format!("{types:?}"))],
            Op::Int32ToDouble { is_unsigned, .. } => vec![is_unsigned.then(|| "is_unsigned".into())],
            Op::DoubleToInt32 { allows_negative_zero, .. } => {
                vec![allows_negative_zero.then(|| "allows_negative_zero".into())]
            }
            Op::NumberToInt32 { allows_negative_zero, .. } => {
                vec![allows_negative_zero.then(|| "allows_negative_zero".into())]
            }
            Op::Int32Arith { op, ignores_sign, .. } => {
                vec![Some(format!("{op:?}")), ignores_sign.then(|| "ignores_sign".into())]
            }
            Op::WrappingArith { op, is_unsigned, .. } => {
                vec![Some(format!("{op:?}")), is_unsigned.then(|| "is_unsigned".into())]
            }
            Op::Bitwise { op, .. } => vec![Some(format!("{op:?}"))],
            Op::Int32MinMax { is_max, .. } => vec![is_max.then(|| "is_max".into())],
            Op::DoubleArith { op, .. } => vec![Some(format!("{op:?}"))],
            Op::Math { function, .. } => vec![Some(format!("{function:?}"))],
            Op::Math2 { function, .. } => vec![Some(format!("{function:?}"))],
            Op::NewBigInt { is_signed, .. } => vec![is_signed.then(|| "is_signed".into())],
            Op::ShortBigIntArith { op, depth, .. } => {
                vec![Some(format!("{op:?}")), Some(format!("{depth:?}"))]
            }
            Op::WordArith { op, is_signed, .. } => {
                vec![Some(format!("{op:?}")), is_signed.then(|| "is_signed".into())]
            }
            Op::CheckedWordArith { op, is_signed, .. } => {
                vec![Some(format!("{op:?}")), is_signed.then(|| "is_signed".into())]
            }
            Op::Test { test, sense, .. } => vec![Some(format!("{test:?}")), sense.then(|| "sense".into())],
            Op::Guard { test, sense, .. } => vec![Some(format!("{test:?}")), sense.then(|| "sense".into())],
            Op::Assert { test, .. } => vec![Some(format!("{test:?}"))],
            Op::Allocate { size, .. } => vec![Some(format!("size={size}"))],
            Op::Load { offset, .. } => vec![Some(format!("offset={offset}"))],
            Op::Store { offset, needs_barrier, .. } => {
                vec![Some(format!("offset={offset}")), needs_barrier.then(|| "needs_barrier".into())]
            }
            Op::SetShape { shape, .. } => vec![Some(format!("{shape:?}"))],
            Op::GrowSlots { location, .. } => vec![Some(format!("{location:?}"))],
            Op::StoreElement { needs_barrier, .. } => vec![needs_barrier.then(|| "needs_barrier".into())],
            Op::Append { kinds, .. } => vec![Some(format!("{kinds:?}"))],
            Op::LoadScalar { scalar, swaps, .. } => {
                vec![Some(format!("{scalar:?}")), swaps.then(|| "swaps".into())]
            }
            Op::StoreScalar { scalar, swaps, .. } => {
                vec![Some(format!("{scalar:?}")), swaps.then(|| "swaps".into())]
            }
            Op::NewArguments { is_strict, is_inlined, .. } => {
                vec![is_strict.then(|| "is_strict".into()), is_inlined.then(|| "is_inlined".into())]
            }
            Op::ReplaceField { position, .. } => vec![Some(format!("position={position}"))],
            Op::Call { constructs, .. } => vec![constructs.then(|| "constructs".into())],
            Op::CallAnything { constructs, .. } => vec![constructs.then(|| "constructs".into())],
            Op::Runtime { op, .. } => vec![Some(format!("{op:?}"))],
            Op::Helper { helper, .. } => vec![Some(format!("{helper:?}"))],
            Op::ThrowingHelper { helper, .. } => vec![Some(format!("{helper:?}"))],
            Op::Branch { test, .. } => vec![Some(format!("{test:?}"))],
            Op::Bail { reason, .. } => vec![Some(format!("{reason:?}"))],
            _ => Vec::new(),
        };
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

/// The ops that are in no block.
#[derive(Clone, Copy)]
pub enum Floating {
    Constant,
    Parameter,
    FramePointer,
    Box,
}

/// The type of each op whose result is `derived`.
pub trait Derive {
    /// Boxes a number or a boolean. A double that may have been an int32 becomes one again.
    fn box_op(&self, inputs: &[Value]) -> Type;
    /// A parameter of a block.
    fn phi(&self, inputs: &[Value]) -> Type;
    /// Its operand, which has one of these types wherever this block is reached.
    fn refine(&self, inputs: &[Value], types: Types) -> Type;
    /// Converts what is known to be a number.
    fn unbox_number(&self, inputs: &[Value]) -> Type;
    /// Bails out unless the test's outcome is `sense`.
    fn guard(&self, inputs: &[Value], test: Test, sense: bool) -> Type;
    /// Gives an object the shape that names the property just stored.
    fn set_shape(&self, inputs: &[Value], shape: ShapeId) -> Type;
    /// Calls a callable object. The last operands are the arguments.
    fn call(&self, inputs: &[Value], target: Target, constructs: bool) -> Type;
    /// Calls a helper that cannot throw.
    fn helper(&self, inputs: &[Value], helper: Helper) -> Type;
    /// Calls a helper that can throw.
    fn throwing_helper(&self, inputs: &[Value], helper: Helper) -> Type;

    /// Calls the op's method, if it has one.
    fn derive(&self, op: Op, inputs: &[Value]) -> Option<Type> {
        Some(match op {
            Op::Box {} => self.box_op(inputs),
            Op::Phi {} => self.phi(inputs),
            Op::Refine { types } => self.refine(inputs, types),
            Op::UnboxNumber {} => self.unbox_number(inputs),
            Op::Guard { test, sense } => self.guard(inputs, test, sense),
            Op::SetShape { shape } => self.set_shape(inputs, shape),
            Op::Call { target, constructs } => self.call(inputs, target, constructs),
            Op::Helper { helper } => self.helper(inputs, helper),
            Op::ThrowingHelper { helper } => self.throwing_helper(inputs, helper),
            _ => return None,
        })
    }
}

/// The result of each op that is recovered as `arithmetic`.
pub trait Evaluate {
    /// Unboxes what is known to be an int32.
    fn unbox_int32(&self, inputs: &[Primitive]) -> Primitive;
    /// Unboxes what is known to be a boolean.
    fn unbox_boolean(&self, inputs: &[Primitive]) -> Primitive;
    /// Converts what is known to be a number.
    fn unbox_number(&self, inputs: &[Primitive]) -> Primitive;
    /// Converts an int32, or the same bits read as unsigned.
    fn int32_to_double(&self, inputs: &[Primitive], is_unsigned: bool) -> Primitive;
    /// ToInt32.
    fn truncate_double(&self, inputs: &[Primitive]) -> Primitive;
    /// ToInt32 of what is known to be a number.
    fn truncate_number(&self, inputs: &[Primitive]) -> Primitive;
    /// Bails out unless the result is an int32. It may give zero for negative zero if it `ignores_sign`.
    fn int32_arith(&self, inputs: &[Primitive], op: Arith, ignores_sign: bool) -> Primitive;
    /// ToInt32 of the exact result. Both operands of a division or a remainder may be read as unsigned.
    fn wrapping_arith(&self, inputs: &[Primitive], op: Arith, is_unsigned: bool) -> Primitive;
    /// Computes with 32 bits.
    fn bitwise(&self, inputs: &[Primitive], op: Bitwise) -> Primitive;
    /// Bails out if the bits, read as unsigned, are past `i32::MAX`.
    fn uint32_to_int32(&self, inputs: &[Primitive]) -> Primitive;
    /// Computes with two doubles.
    fn double_arith(&self, inputs: &[Primitive], op: Arith) -> Primitive;
    /// Applies a function.
    fn math(&self, inputs: &[Primitive], function: MathFn) -> Primitive;
    /// Applies a function of two numbers.
    fn math2(&self, inputs: &[Primitive], function: MathFn2) -> Primitive;

    /// Calls the op's method, if it has one.
    fn evaluate(&self, op: Op, inputs: &[Primitive]) -> Option<Primitive> {
        Some(match op {
            Op::UnboxInt32 {} => self.unbox_int32(inputs),
            Op::UnboxBoolean {} => self.unbox_boolean(inputs),
            Op::UnboxNumber {} => self.unbox_number(inputs),
            Op::Int32ToDouble { is_unsigned } => self.int32_to_double(inputs, is_unsigned),
            Op::TruncateDouble {} => self.truncate_double(inputs),
            Op::TruncateNumber {} => self.truncate_number(inputs),
            Op::Int32Arith { op, ignores_sign } => self.int32_arith(inputs, op, ignores_sign),
            Op::WrappingArith { op, is_unsigned } => self.wrapping_arith(inputs, op, is_unsigned),
            Op::Bitwise { op } => self.bitwise(inputs, op),
            Op::Uint32ToInt32 {} => self.uint32_to_int32(inputs),
            Op::DoubleArith { op } => self.double_arith(inputs, op),
            Op::Math { function } => self.math(inputs, function),
            Op::Math2 { function } => self.math2(inputs, function),
            _ => return None,
        })
    }
}

/// The result of each op that is recovered on the `heap`.
pub trait Remake {
    type Input;
    type Output;

    /// Makes a BigInt of a word.
    fn new_big_int(&self, inputs: &[Self::Input], is_signed: bool) -> Self::Output;
    /// An operator that wraps, on BigInts that are short or are fewer than `depth` such operations away from that.
    fn short_big_int_arith(&self, inputs: &[Self::Input], op: BigIntOp, depth: u8) -> Self::Output;
    /// An `arguments` object that is not mapped, of the frame's arguments or of an inlined call's.
    fn new_arguments(&self, inputs: &[Self::Input], is_strict: bool, is_inlined: bool) -> Self::Output;
    /// A tuple of these primitives.
    fn new_tuple(&self, inputs: &[Self::Input]) -> Self::Output;
    /// A record of these primitives, under a tuple of as many keys.
    fn new_record(&self, inputs: &[Self::Input]) -> Self::Output;
    /// A record with a primitive in place of one of its values. It stays below the guard of the keys.
    fn replace_field(&self, inputs: &[Self::Input], position: u32) -> Self::Output;

    /// Calls the op's method, if it has one.
    fn remake(&self, op: Op, inputs: &[Self::Input]) -> Option<Self::Output> {
        Some(match op {
            Op::NewBigInt { is_signed } => self.new_big_int(inputs, is_signed),
            Op::ShortBigIntArith { op, depth } => self.short_big_int_arith(inputs, op, depth),
            Op::NewArguments { is_strict, is_inlined } => self.new_arguments(inputs, is_strict, is_inlined),
            Op::NewTuple {} => self.new_tuple(inputs),
            Op::NewRecord {} => self.new_record(inputs),
            Op::ReplaceField { position } => self.replace_field(inputs, position),
            _ => return None,
        })
    }
}
