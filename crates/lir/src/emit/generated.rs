//! Generated from `crates/lir/ops.yaml` and `mir-ops.yaml` by `cargo xtask gen`. Do not edit.

#![allow(clippy::unneeded_struct_pattern, clippy::too_many_arguments)]

use colobus_abi::{
    self as abi, Arith, BigIntOp, Bitwise, Helper, Leaf, Location, MathFn, MathFn2, Query, Reason, Scalar,
};
use colobus_bytecode::Op as Bytecode;
use colobus_masm::{Arg, Fpr, Gpr};
use colobus_mir::{Area, ShapeId, Target, Test, Type};

use super::Operand;
use crate::Op;
use crate::form::Division;

pub trait Frames {
    /// Loads a constant, or a word of the frame.
    fn load_word(&mut self, dst: Operand, input0: Operand);
    /// Copies the frame pointer.
    fn load_frame_pointer(&mut self, dst: Gpr);
    /// A register of the baseline frame that this code takes over.
    fn osr_value(&mut self, dst: Gpr, index: u32, ty: Type);
    /// One of the arguments that the frame's function received.
    fn load_actual(&mut self, dst: Gpr, index: Gpr);
    /// The value at an index.
    fn select(&mut self, dst: Gpr, index: Gpr, values: &[Operand]);
    /// Takes the pending exception, or leaves the function if the script is being terminated.
    fn take_exception(&mut self, dst: Gpr);
    /// Leaves the function if the script is to be terminated.
    fn poll(&mut self);
    /// Bails out if a debugger is stepping through this frame.
    fn heed_debugger(&mut self);
}

pub trait Conversions {
    /// Boxes a number or a boolean.
    fn box_op(&mut self, dst: Gpr, input0: Operand);
    /// Unboxes what is known to be an int32.
    fn unbox_int32(&mut self, dst: Gpr, value: Arg);
    /// Unboxes what is known to be a boolean.
    fn unbox_boolean(&mut self, dst: Gpr, value: Gpr);
    /// Converts what is known to be a number.
    fn unbox_number(&mut self, dst: Fpr, number: Operand);
    /// Converts an int32, or the same bits read as unsigned.
    fn int32_to_double(&mut self, dst: Fpr, int: Gpr, is_unsigned: bool);
    /// One or zero.
    fn boolean_to_int32(&mut self, flag: Gpr);
    /// Converts a number, a boolean, null or undefined.
    fn to_number(&mut self, dst: Gpr, value: Gpr);
    /// Bails out unless the double is exactly an int32.
    fn double_to_int32(&mut self, dst: Gpr, double: Fpr, allows_negative_zero: bool);
    /// Bails out unless the number is exactly an int32.
    fn number_to_int32(&mut self, dst: Gpr, number: Gpr, temp1: Fpr, allows_negative_zero: bool);
    /// ToInt32.
    fn truncate_double(&mut self, dst: Gpr, double: Fpr);
    /// ToInt32 of what is known to be a number.
    fn truncate_number(&mut self, dst: Gpr, number: Gpr);
    /// What a `Uint8ClampedArray` keeps of a number.
    fn clamp_to_byte(&mut self, dst: Gpr, double: Fpr);
}

pub trait Arithmetic {
    /// Adds or subtracts. On overflow it undoes that, so its snapshot may hold the result in place of the input.
    fn checked_add(&mut self, input0: Gpr, input1: Arg, op: Arith);
    /// Bails out unless the product is an int32.
    fn checked_multiply(&mut self, dst: Gpr, input0: Gpr, input1: Operand, ignores_sign: bool);
    /// Adds, and wraps.
    fn add(&mut self, dst: Gpr, input0: Gpr, input1: Operand);
    /// Subtracts, and wraps.
    fn subtract(&mut self, dst: Gpr, input0: Gpr, input1: Arg);
    /// Divides.
    fn quotient(&mut self, dst: Gpr, input0: Gpr, input1: Gpr, temp1: Gpr, division: Division);
    /// Divides, for the remainder.
    fn remainder(&mut self, dst: Gpr, input0: Gpr, input1: Gpr, temp1: Gpr, division: Division);
    /// Gives the quotient or the remainder for a divisor above one, without dividing.
    fn divide_by_constant(&mut self, dst: Gpr, input0: Gpr, op: Arith, divisor: u32, division: Division);
    /// Any bitwise op but a shift by a variable count.
    fn logic(&mut self, dst: Gpr, input0: Gpr, input1: Arg, op: Bitwise);
    /// Shifts by a variable count.
    fn shift(&mut self, dst: Gpr, input0: Gpr, input1: Gpr, op: Bitwise);
    /// Any arithmetic on doubles but the remainder.
    fn float_arith(&mut self, dst: Fpr, input0: Fpr, input1: Operand, op: Arith);
    /// A function that needs no call.
    fn float_math(&mut self, dst: Fpr, input0: Fpr, function: MathFn);
    /// The lesser or the greater.
    fn float_min_max(&mut self, dst: Fpr, input0: Fpr, input1: Fpr, function: MathFn2);
    /// Calls a function of one or two doubles.
    fn number_call(&mut self, helper: Helper);
    /// By 1 to 31 bits.
    fn rotate_left(&mut self, dst: Gpr, bits: Gpr, count: u8);
    /// Bails out if the bits, read as unsigned, are past `i32::MAX`.
    fn uint32_to_int32(&mut self, dst: Gpr, bits: Gpr);
    /// Bails out on `i32::MIN`.
    fn int32_abs(&mut self, dst: Gpr, int: Gpr);
    /// Needs an int32 and does nothing with it, so that the checks that made it one stay.
    fn keep_int32(&mut self, int: Operand);
    /// The lesser or the greater.
    fn int32_min_max(&mut self, dst: Gpr, lhs: Gpr, rhs: Gpr, is_max: bool);
    /// `Math.clz32`.
    fn count_leading_zeros(&mut self, dst: Gpr, int: Gpr);
    /// `Math.random`.
    fn random(&mut self, dst: Fpr, temp1: Gpr);
}

pub trait Bigints {
    /// Adds, subtracts, multiplies or combines the bits of words, and may check for overflow.
    fn word_logic(
        &mut self,
        dst: Gpr,
        input0: Gpr,
        input1: Gpr,
        op: BigIntOp,
        checked_as_signed: Option<bool>,
    );
    /// Shifts a word, and may check the count and for overflow.
    fn word_shift(
        &mut self,
        dst: Gpr,
        input0: Gpr,
        input1: Gpr,
        op: BigIntOp,
        is_signed: bool,
        is_checked: bool,
    );
    /// Divides words, or multiplies unsigned ones, with checks.
    fn double_word_arith(
        &mut self,
        dst: Gpr,
        input0: Gpr,
        input1: Gpr,
        temp1: Gpr,
        op: BigIntOp,
        is_signed: bool,
    );
    /// Makes a BigInt of a word.
    fn new_big_int(&mut self, dst: Gpr, word: Gpr, is_signed: bool);
    /// A BigInt modulo 2^64.
    fn big_int_to_word(&mut self, dst: Gpr, bigint: Gpr);
    /// An operator that wraps, on BigInts that are short or are fewer than `depth` such operations away from that.
    fn short_big_int_arith(&mut self, lhs: Arg, rhs: Arg, op: BigIntOp, depth: u8);
    /// Extends the sign.
    fn int32_to_word(&mut self, dst: Gpr, int: Gpr);
    /// Bails out unless the signed word is an int32.
    fn word_to_int32(&mut self, dst: Gpr, word: Gpr);
    /// Rounds a signed word.
    fn word_to_double(&mut self, dst: Fpr, word: Gpr);
}

pub trait Control {
    /// Whether the test's outcome is `sense`.
    fn set(&mut self, dst: Gpr, input0: Operand, input1: &[Operand], test: Test, sense: bool);
    /// Traps unless the test holds.
    fn assert(&mut self, input0: Operand, input1: &[Operand], test: Test);
    /// Bails out unless the test's outcome is `sense`.
    fn guard(&mut self, input0: Operand, input1: &[Operand], test: Test, sense: bool);
    /// Goes to the first successor if the test holds, and to the second if not.
    fn branch(&mut self, input0: Operand, input1: &[Operand], test: Test);
    /// Goes to the successor.
    fn jump(&mut self);
    /// Goes to the successor at the index, or to the last if there is none.
    fn switch(&mut self, index: Gpr);
    /// Leaves the function.
    fn return_op(&mut self);
    /// Bails out, since this code had never run or fits no stub.
    fn bail(&mut self, reason: Reason);
    /// Follows a call that always throws.
    fn unreachable(&mut self);
}

pub trait Objects {
    /// Makes a cell that starts with these words.
    fn allocate(&mut self, dst: Gpr, input0: &[Operand], size: u32);
    /// Gives an object the shape that names the property just stored.
    fn set_shape(&mut self, object: Gpr, shape: ShapeId, needs_barrier: bool);
    /// Makes room for a property that is not inline.
    fn grow_slots(&mut self, object: Gpr, location: Location);
    /// A string's atom, or an int32 if it is an index. A symbol stays as it is.
    fn intern(&mut self, dst: Gpr, key: Gpr);
    /// Reads a property, or gives no value if the runtime's cache lacks it.
    fn megamorphic_load(&mut self, dst: Gpr, object: Gpr, key: Gpr, temp1: Gpr);
    /// Assigns to or defines a property, or gives no value if the runtime's cache lacks it.
    fn megamorphic_store(&mut self, dst: Gpr, object: Gpr, key: Gpr, value: Gpr, temp1: Gpr, query: Query);
    /// The value that the runtime's cache has for an object's shape and a key, if it has one.
    fn megamorphic_lookup(&mut self, dst: Gpr, object: Gpr, key: Gpr, temp1: Gpr, query: Query, ty: Type);
    /// Makes an ordinary object of the shape with this id, which has no properties.
    fn new_instance(&mut self, dst: Gpr, shape: Gpr, temp1: Gpr, temp2: Gpr);
    /// Does `ForInKey`, or gives no value if the object no longer has the shape that the keys are for.
    fn next_key(&mut self, dst: Gpr, object: Gpr, keys: Gpr, index: Gpr);
}

pub trait Elements {
    /// Reads a word or a scalar at an offset and an index, and keeps its owner alive.
    fn load(
        &mut self,
        dst: Operand,
        input0: Gpr,
        input1: Operand,
        input2: Arg,
        offset: i32,
        scalar: Option<Scalar>,
        swaps: bool,
    );
    /// Writes the last input as `Load` would read it.
    fn store(
        &mut self,
        input0: Gpr,
        input1: Operand,
        input2: Arg,
        input3: Operand,
        offset: i32,
        scalar: Option<Scalar>,
        swaps: bool,
        needs_barrier: bool,
    );
    /// Writes an element within an object's length or at it. Gives no value if the index is past that.
    fn append(&mut self, dst: Gpr, object: Gpr, index: Gpr, value: Operand, kinds: abi::Elements);
    /// Shortens a list.
    fn store_length(&mut self, list: Gpr, length: Gpr);
    /// Reads a string's code unit.
    fn load_char(&mut self, dst: Gpr, string: Gpr, index: Gpr);
    /// Makes a string of an int32's low 16 bits.
    fn char_to_string(&mut self, dst: Gpr, code: Gpr);
}

pub trait Calls {
    /// Calls a host's function of up to four numbers.
    fn call_numeric(&mut self, function: Arg);
    /// An `arguments` object that is not mapped, of the frame's arguments or of an inlined call's.
    fn new_arguments(&mut self, callee: Arg, args: &[Operand], is_strict: bool, is_inlined: bool);
    /// Calls a callable object. The last operands are the arguments.
    fn call(
        &mut self,
        callee: Arg,
        this: Arg,
        new_target: Arg,
        args: &[Operand],
        target: Target,
        constructs: bool,
    );
    /// Calls a callable object with the values of a short list, whose holes are undefined.
    fn call_with_list(&mut self);
    /// Calls a callable object with the arguments that the frame's function received.
    fn call_with_actuals(&mut self);
    /// Calls or constructs what may be unfit for it, through the runtime.
    fn call_anything(&mut self, callee: Arg, this_or_new_target: Arg, args: &[Operand], constructs: bool);
    /// Calls a bytecode op's runtime function.
    fn runtime(&mut self, words: &[Operand], op: Bytecode, writes: Area);
    /// Runs the stubs that a site has by now, as baseline code does. Inputs that it does not have are ignored.
    fn cache(&mut self, entry: Arg);
    /// Calls a leaf that changes nothing. It gives no value if the call has to be made in full.
    fn reading_leaf(&mut self, leaf: Leaf, area: Area, ty: Type);
    /// The same, for one that changes what internal fields own.
    fn writing_leaf(&mut self, leaf: Leaf, ty: Type);
    /// Calls a helper that cannot throw.
    fn helper(&mut self, first: Arg, second: Arg, helper: Helper);
    /// Calls a helper that can throw.
    fn throwing_helper(&mut self, helper: Helper);
}

pub trait Kernels {
    /// Runs a kernel on its pointers and invariants, for up to a whole number of passes. Gives the turns that it did.
    fn vector_loop(&mut self, dst: Gpr, turns: Gpr, inputs: &[Operand], kernel: u32);
    /// What the `VectorLoop` just before it gathered for one of its totals.
    fn vector_total(&mut self, dst: Gpr, turns: Operand, index: u32);
    /// The address of a list's items, which holds until the next allocation.
    fn first_item(&mut self, dst: Gpr, list: Gpr);
}

pub trait Compounds {
    /// A tuple of these primitives.
    fn new_tuple(&mut self, items: &[Operand]);
    /// A record of these primitives, under a tuple of as many keys.
    fn new_record(&mut self, keys: Arg, values: &[Operand]);
    /// Reads an item whose index is known to be in bounds.
    fn load_item(&mut self, dst: Gpr, compound: Gpr, index: Gpr);
    /// A record with a primitive in place of one of its values. It stays below the guard of the keys.
    fn replace_field(&mut self, record: Arg, name: Arg, value: Arg, position: u32);
}

/// The outputs are the result and then the temps.
pub fn dispatch(
    generator: &mut (
             impl Frames
             + Conversions
             + Arithmetic
             + Bigints
             + Control
             + Objects
             + Elements
             + Calls
             + Kernels
             + Compounds
         ),
    op: Op,
    inputs: &[Operand],
    outputs: &[Operand],
) {
    match op {
        Op::LoadWord {} => generator.load_word(outputs[0], inputs[0]),
        Op::LoadFramePointer {} => generator.load_frame_pointer(outputs[0].into()),
        Op::Box {} => generator.box_op(outputs[0].into(), inputs[0]),
        Op::CheckedAdd { op } => generator.checked_add(inputs[0].into(), inputs[1].into(), op),
        Op::CheckedMultiply { ignores_sign } => {
            generator.checked_multiply(outputs[0].into(), inputs[0].into(), inputs[1], ignores_sign)
        }
        Op::Add {} => generator.add(outputs[0].into(), inputs[0].into(), inputs[1]),
        Op::Subtract {} => generator.subtract(outputs[0].into(), inputs[0].into(), inputs[1].into()),
        Op::Quotient { division } => generator.quotient(
            outputs[0].into(),
            inputs[0].into(),
            inputs[1].into(),
            outputs[1].into(),
            division,
        ),
        Op::Remainder { division } => generator.remainder(
            outputs[0].into(),
            inputs[0].into(),
            inputs[1].into(),
            outputs[1].into(),
            division,
        ),
        Op::DivideByConstant { op, divisor, division } => {
            generator.divide_by_constant(outputs[0].into(), inputs[0].into(), op, divisor, division)
        }
        Op::Logic { op } => generator.logic(outputs[0].into(), inputs[0].into(), inputs[1].into(), op),
        Op::WordLogic { op, checked_as_signed } => {
            generator.word_logic(outputs[0].into(), inputs[0].into(), inputs[1].into(), op, checked_as_signed)
        }
        Op::WordShift { op, is_signed, is_checked } => generator.word_shift(
            outputs[0].into(),
            inputs[0].into(),
            inputs[1].into(),
            op,
            is_signed,
            is_checked,
        ),
        Op::DoubleWordArith { op, is_signed } => generator.double_word_arith(
            outputs[0].into(),
            inputs[0].into(),
            inputs[1].into(),
            outputs[1].into(),
            op,
            is_signed,
        ),
        Op::Shift { op } => generator.shift(outputs[0].into(), inputs[0].into(), inputs[1].into(), op),
        Op::FloatArith { op } => generator.float_arith(outputs[0].into(), inputs[0].into(), inputs[1], op),
        Op::FloatMath { function } => generator.float_math(outputs[0].into(), inputs[0].into(), function),
        Op::FloatMinMax { function } => {
            generator.float_min_max(outputs[0].into(), inputs[0].into(), inputs[1].into(), function)
        }
        Op::NumberCall { helper } => generator.number_call(helper),
        Op::Set { test, sense } => generator.set(outputs[0].into(), inputs[0], &inputs[1..], test, sense),
        Op::Assert { test } => generator.assert(inputs[0], &inputs[1..], test),
        Op::Guard { test, sense } => generator.guard(inputs[0], &inputs[1..], test, sense),
        Op::Branch { test } => generator.branch(inputs[0], &inputs[1..], test),
        Op::Jump {} => generator.jump(),
        Op::Allocate { size } => generator.allocate(outputs[0].into(), &inputs[0..], size),
        Op::Load { offset, scalar, swaps } => {
            generator.load(outputs[0], inputs[0].into(), inputs[1], inputs[2].into(), offset, scalar, swaps)
        }
        Op::Store { offset, scalar, swaps, needs_barrier } => generator.store(
            inputs[0].into(),
            inputs[1],
            inputs[2].into(),
            inputs[3],
            offset,
            scalar,
            swaps,
            needs_barrier,
        ),
        Op::OsrValue { index, ty } => generator.osr_value(outputs[0].into(), index, ty),
        Op::UnboxInt32 {} => generator.unbox_int32(outputs[0].into(), inputs[0].into()),
        Op::UnboxBoolean {} => generator.unbox_boolean(outputs[0].into(), inputs[0].into()),
        Op::UnboxNumber {} => generator.unbox_number(outputs[0].into(), inputs[0]),
        Op::Int32ToDouble { is_unsigned } => {
            generator.int32_to_double(outputs[0].into(), inputs[0].into(), is_unsigned)
        }
        Op::BooleanToInt32 {} => generator.boolean_to_int32(inputs[0].into()),
        Op::ToNumber {} => generator.to_number(outputs[0].into(), inputs[0].into()),
        Op::DoubleToInt32 { allows_negative_zero } => {
            generator.double_to_int32(outputs[0].into(), inputs[0].into(), allows_negative_zero)
        }
        Op::NumberToInt32 { allows_negative_zero } => generator.number_to_int32(
            outputs[0].into(),
            inputs[0].into(),
            outputs[1].into(),
            allows_negative_zero,
        ),
        Op::TruncateDouble {} => generator.truncate_double(outputs[0].into(), inputs[0].into()),
        Op::TruncateNumber {} => generator.truncate_number(outputs[0].into(), inputs[0].into()),
        Op::ClampToByte {} => generator.clamp_to_byte(outputs[0].into(), inputs[0].into()),
        Op::RotateLeft { count } => generator.rotate_left(outputs[0].into(), inputs[0].into(), count),
        Op::Uint32ToInt32 {} => generator.uint32_to_int32(outputs[0].into(), inputs[0].into()),
        Op::Int32Abs {} => generator.int32_abs(outputs[0].into(), inputs[0].into()),
        Op::KeepInt32 {} => generator.keep_int32(inputs[0]),
        Op::Int32MinMax { is_max } => {
            generator.int32_min_max(outputs[0].into(), inputs[0].into(), inputs[1].into(), is_max)
        }
        Op::CountLeadingZeros {} => generator.count_leading_zeros(outputs[0].into(), inputs[0].into()),
        Op::CallNumeric {} => generator.call_numeric(inputs[0].into()),
        Op::Random {} => generator.random(outputs[0].into(), outputs[1].into()),
        Op::NewBigInt { is_signed } => generator.new_big_int(outputs[0].into(), inputs[0].into(), is_signed),
        Op::BigIntToWord {} => generator.big_int_to_word(outputs[0].into(), inputs[0].into()),
        Op::ShortBigIntArith { op, depth } => {
            generator.short_big_int_arith(inputs[0].into(), inputs[1].into(), op, depth)
        }
        Op::Int32ToWord {} => generator.int32_to_word(outputs[0].into(), inputs[0].into()),
        Op::WordToInt32 {} => generator.word_to_int32(outputs[0].into(), inputs[0].into()),
        Op::WordToDouble {} => generator.word_to_double(outputs[0].into(), inputs[0].into()),
        Op::SetShape { shape, needs_barrier } => generator.set_shape(inputs[0].into(), shape, needs_barrier),
        Op::GrowSlots { location } => generator.grow_slots(inputs[0].into(), location),
        Op::Intern {} => generator.intern(outputs[0].into(), inputs[0].into()),
        Op::MegamorphicLoad {} => generator.megamorphic_load(
            outputs[0].into(),
            inputs[0].into(),
            inputs[1].into(),
            outputs[1].into(),
        ),
        Op::MegamorphicStore { query } => generator.megamorphic_store(
            outputs[0].into(),
            inputs[0].into(),
            inputs[1].into(),
            inputs[2].into(),
            outputs[1].into(),
            query,
        ),
        Op::MegamorphicLookup { query, ty } => generator.megamorphic_lookup(
            outputs[0].into(),
            inputs[0].into(),
            inputs[1].into(),
            outputs[1].into(),
            query,
            ty,
        ),
        Op::NewInstance {} => {
            generator.new_instance(outputs[0].into(), inputs[0].into(), outputs[1].into(), outputs[2].into())
        }
        Op::NextKey {} => {
            generator.next_key(outputs[0].into(), inputs[0].into(), inputs[1].into(), inputs[2].into())
        }
        Op::Append { kinds } => {
            generator.append(outputs[0].into(), inputs[0].into(), inputs[1].into(), inputs[2], kinds)
        }
        Op::StoreLength {} => generator.store_length(inputs[0].into(), inputs[1].into()),
        Op::LoadChar {} => generator.load_char(outputs[0].into(), inputs[0].into(), inputs[1].into()),
        Op::CharToString {} => generator.char_to_string(outputs[0].into(), inputs[0].into()),
        Op::LoadActual {} => generator.load_actual(outputs[0].into(), inputs[0].into()),
        Op::Select {} => generator.select(outputs[0].into(), inputs[0].into(), &inputs[1..]),
        Op::NewArguments { is_strict, is_inlined } => {
            generator.new_arguments(inputs[0].into(), &inputs[1..], is_strict, is_inlined)
        }
        Op::VectorLoop { kernel } => {
            generator.vector_loop(outputs[0].into(), inputs[0].into(), &inputs[1..], kernel)
        }
        Op::VectorTotal { index } => generator.vector_total(outputs[0].into(), inputs[0], index),
        Op::FirstItem {} => generator.first_item(outputs[0].into(), inputs[0].into()),
        Op::NewTuple {} => generator.new_tuple(&inputs[0..]),
        Op::NewRecord {} => generator.new_record(inputs[0].into(), &inputs[1..]),
        Op::LoadItem {} => generator.load_item(outputs[0].into(), inputs[0].into(), inputs[1].into()),
        Op::ReplaceField { position } => {
            generator.replace_field(inputs[0].into(), inputs[1].into(), inputs[2].into(), position)
        }
        Op::Call { target, constructs } => generator.call(
            inputs[0].into(),
            inputs[1].into(),
            inputs[2].into(),
            &inputs[3..],
            target,
            constructs,
        ),
        Op::CallWithList {} => generator.call_with_list(),
        Op::CallWithActuals {} => generator.call_with_actuals(),
        Op::CallAnything { constructs } => {
            generator.call_anything(inputs[0].into(), inputs[1].into(), &inputs[2..], constructs)
        }
        Op::Runtime { op, writes } => generator.runtime(&inputs[0..], op, writes),
        Op::Cache {} => generator.cache(inputs[3].into()),
        Op::ReadingLeaf { leaf, area, ty } => generator.reading_leaf(leaf, area, ty),
        Op::WritingLeaf { leaf, ty } => generator.writing_leaf(leaf, ty),
        Op::Helper { helper } => generator.helper(inputs[0].into(), inputs[1].into(), helper),
        Op::ThrowingHelper { helper } => generator.throwing_helper(helper),
        Op::TakeException {} => generator.take_exception(outputs[0].into()),
        Op::Poll {} => generator.poll(),
        Op::HeedDebugger {} => generator.heed_debugger(),
        Op::Switch {} => generator.switch(inputs[0].into()),
        Op::Return {} => generator.return_op(),
        Op::Bail { reason } => generator.bail(reason),
        Op::Unreachable {} => generator.unreachable(),
    }
}
