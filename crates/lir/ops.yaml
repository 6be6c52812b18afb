# The LIR ops that are not simply a MIR op. `cargo xtask gen` turns each row, and each `lir` form in
# `mir-ops.yaml`, into a variant of `Op`, its constraints, and a method of its family's code generator.
#
# A form has:
#   in        where each input must be. With `list`, or for a MIR list, the last kind repeats.
#               Reg, Float   in a register
#               Typed        in a register of either kind, and the code generator is told its types
#               RegOrStack   there or in the frame
#               Word         there, in the frame, or a constant
#               Input        in a register of either kind, or a constant
#               Anywhere     in a register of either kind, in the frame, or a constant
#               ShiftCount   in a register, and the one that the processor shifts by if it has one
#               Result, T0 to T2, F0 to F3   in the macro-assembler's register of that name
#   temps     registers to work in: Reg, Float, Quotient or Remainder
#   out       where the result goes
#               Reg, Float, Output    in a register, the last of either kind, which may be an input's
#               Fresh                 in one that is not
#               Reuse                 in the first input's
#               Update, FloatUpdate   there too on a two-address processor, and otherwise as Reg and Float
#               Quotient, Remainder   as Fresh, and where the processor's division leaves it if that is fixed
#               Result, F0            in the register of that name
#   clobbers  `all` or `floats`, for a call
#
# An op that can bail out or that calls has the snapshot of the MIR node that it comes from.

ops:
  # What floats in MIR

  - name: LoadWord
    doc: Loads a constant, or a word of the frame.
    form: { family: frames, in: [Anywhere], out: Output }

  - name: LoadFramePointer
    doc: Copies the frame pointer.
    form: { family: frames, out: Reg }

  - name: Box
    doc: Boxes a number or a boolean.
    form: { family: conversions, in: [Input], out: Reg }

  # Arithmetic

  - name: CheckedAdd
    doc: Adds or subtracts. On overflow it undoes that, so its snapshot may hold the result in place of the input.
    fields: { op: Arith }
    form: { family: arithmetic, in: [Reg, Word], out: Reuse }

  - name: CheckedMultiply
    doc: Bails out unless the product is an int32.
    fields: { ignores_sign: bool }
    form: { family: arithmetic, in: [Reg, Input], out: Fresh }

  - name: Add
    doc: Adds, and wraps.
    form: { family: arithmetic, in: [Reg, Input], out: Reg }

  - name: Subtract
    doc: Subtracts, and wraps.
    form: { family: arithmetic, in: [Reg, Word], out: Update }

  - name: Quotient
    doc: Divides.
    fields: { division: Division }
    form: { family: arithmetic, in: [Reg, Reg], temps: [Remainder], out: Quotient }

  - name: Remainder
    doc: Divides, for the remainder.
    fields: { division: Division }
    form: { family: arithmetic, in: [Reg, Reg], temps: [Quotient], out: Remainder }

  - name: DivideByConstant
    doc: Gives the quotient or the remainder for a divisor above one, without dividing.
    fields: { op: Arith, divisor: u32, division: Division }
    form: { family: arithmetic, in: [Reg], out: Fresh }

  - name: Logic
    doc: Any bitwise op but a shift by a variable count.
    fields: { op: Bitwise }
    form: { family: arithmetic, in: [Reg, Word], out: Update }

  - name: WordLogic
    doc: Adds, subtracts, multiplies or combines the bits of words, and may check for overflow.
    fields: { op: BigIntOp, checked_as_signed: Option<bool> }
    form: { family: bigints, in: [Reg, Reg], out: Fresh }

  - name: WordShift
    doc: Shifts a word, and may check the count and for overflow.
    fields: { op: BigIntOp, is_signed: bool, is_checked: bool }
    form: { family: bigints, in: [Reg, ShiftCount], out: Fresh }

  - name: DoubleWordArith
    doc: Divides words, or multiplies unsigned ones, with checks.
    fields: { op: BigIntOp, is_signed: bool }
    form: { family: bigints, in: [Reg, Reg], temps: [Remainder], out: Quotient }

  - name: Shift
    doc: Shifts by a variable count.
    fields: { op: Bitwise }
    form: { family: arithmetic, in: [Reg, ShiftCount], out: Update }

  - name: FloatArith
    doc: Any arithmetic on doubles but the remainder.
    fields: { op: Arith }
    form: { family: arithmetic, in: [Float, Anywhere], out: FloatUpdate }

  - name: FloatMath
    doc: A function that needs no call.
    fields: { function: MathFn }
    form: { family: arithmetic, in: [Float], out: FloatUpdate }

  - name: FloatMinMax
    doc: The lesser or the greater.
    fields: { function: MathFn2 }
    form: { family: arithmetic, in: [Float, Float], out: FloatUpdate }

  - name: NumberCall
    doc: Calls a function of one or two doubles.
    fields: { helper: Helper }
    form: { family: arithmetic, in: [F0, F1], out: F0, clobbers: floats }

  # Tests

  - name: Set
    doc: Whether the test's outcome is `sense`.
    fields: { test: Test, sense: bool }
    form: { family: control, in: [Typed, Input], list: true, out: Reg }

  - name: Assert
    doc: Traps unless the test holds.
    fields: { test: Test }
    form: { family: control, in: [Typed, Input], list: true }

  - name: Guard
    doc: Bails out unless the test's outcome is `sense`.
    fields: { test: Test, sense: bool }
    form: { family: control, in: [Typed, Input], list: true }

  - name: Branch
    doc: Goes to the first successor if the test holds, and to the second if not.
    fields: { test: Test }
    form: { family: control, in: [Typed, Input], list: true }

  - name: Jump
    doc: Goes to the successor.
    form: { family: control }

  # Cells

  - name: Allocate
    doc: Makes a cell that starts with these words.
    fields: { size: u32 }
    form: { family: objects, in: [Anywhere], list: true, out: Fresh }

  - name: Load
    doc: Reads a word or a scalar at an offset and an index, and keeps its owner alive.
    fields: { offset: i32, scalar: Option<Scalar>, swaps: bool }
    form: { family: elements, in: [Reg, Input, Word], out: Output }

  - name: Store
    doc: Writes the last input as `Load` would read it.
    fields: { offset: i32, scalar: Option<Scalar>, swaps: bool, needs_barrier: bool }
    form: { family: elements, in: [Reg, Input, Word, Input] }
