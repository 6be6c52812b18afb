# MIR. `cargo xtask gen` turns each row into a variant of `Op`, its facts, its equality for value
# numbering and, if it has a `lir` form, its lowering and a method of its family's code generator.
#
#   operands     each is Value (boxed), Int32, Double, Boolean, Raw (a word that is no value) or Any.
#                The last may be a list, written [Value].
#   fields       facts about one node, by their Rust types
#   result       a constant of `Type`; `ty`, the field of that name; or `derived`, by a method of `Derive`
#   reads        the areas of the heap that the op reads, and
#   writes       those that it writes: constants of `Area`, or a field. Both are ALL unless given.
#   is           any of
#     pure         reads and writes nothing, and is movable
#     movable      may be hoisted, and replaced by an equal node
#     floating     is in no block, and is emitted where it is used
#     rename       gives its first operand, as something that later nodes may depend on
#     exit         may bail out to before its instruction
#     guard        is kept even if its result is unused
#     call         calls what can throw or invalidate the code, so it resumes within its instruction
#     end          ends a block
#   recover      how a bailout redoes the op: as `arithmetic`, by a method of `Evaluate` that also folds
#                constants, or on the `heap`, by a method of `Remake`
#   bails        why an `exit` bails out: a variant of `Reason`, or a field that converts to one
#   lir          the op's form, if it is one LIR op. `crates/lir/ops.yaml` explains forms.

ops:
  # Values

  - name: Constant
    doc: The bits of a value, of an unboxed number or of a raw word.
    fields: { bits: u64, ty: Type }
    result: ty
    is: [pure, floating]

  - name: Parameter
    doc: What the caller pushed in a slot of the frame. Optimized code never writes there.
    fields: { slot: i32, ty: Type }
    result: ty
    is: [pure, floating]

  - name: FramePointer
    doc: The frame, through which a runtime function finds the actual arguments.
    result: RAW
    is: [pure, floating]

  - name: Box
    doc: Boxes a number or a boolean. A double that may have been an int32 becomes one again.
    operands: { value: Any }
    result: derived
    is: [pure, floating]

  - name: Phi
    doc: A parameter of a block.
    result: derived
    reads: []
    writes: []

  - name: OsrValue
    doc: A register of the baseline frame that this code takes over.
    fields: { index: u32, ty: Type }
    result: ty
    reads: []
    writes: []
    lir: { family: frames, out: Reg }

  - name: Refine
    doc: Its operand, which has one of these types wherever this block is reached.
    operands: { value: Any }
    fields: { types: Types }
    result: derived
    reads: []
    writes: []
    is: [rename]

  - name: Anchor
    doc: A word that was to be loaded from `cell`. What uses it stays below the guards of that cell, as it would have.
    operands: { word: Value, cell: Value }
    result: derived
    is: [rename, pure]

  # Conversions

  - name: UnboxInt32
    doc: Unboxes what is known to be an int32.
    operands: { value: Value }
    result: INT32
    is: [pure]
    recover: arithmetic
    lir: { family: conversions, in: [RegOrStack], out: Reg }

  - name: UnboxBoolean
    doc: Unboxes what is known to be a boolean.
    operands: { value: Value }
    result: BOOLEAN
    is: [pure]
    recover: arithmetic
    lir: { family: conversions, in: [Reg], out: Update }

  - name: UnboxNumber
    doc: Converts what is known to be a number.
    operands: { number: Value }
    result: derived
    is: [pure]
    recover: arithmetic
    lir: { family: conversions, in: [Typed], out: Float }

  - name: Int32ToDouble
    doc: Converts an int32, or the same bits read as unsigned.
    operands: { int: Int32 }
    fields: { is_unsigned: bool }
    result: NUMBER
    is: [pure]
    recover: arithmetic
    lir: { family: conversions, in: [Reg], out: Float }

  - name: BooleanToInt32
    doc: One or zero.
    operands: { flag: Boolean }
    result: INT32
    is: [pure]
    lir: { family: conversions, in: [Reg], out: Reuse }

  - name: ToNumber
    doc: Converts a number, a boolean, null or undefined.
    operands: { value: Value }
    result: BOXED_NUMBER
    is: [pure]
    lir: { family: conversions, in: [Reg], out: Fresh }

  - name: DoubleToInt32
    doc: Bails out unless the double is exactly an int32.
    operands: { double: Double }
    fields: { allows_negative_zero: bool }
    result: INT32
    is: [pure, exit, guard]
    bails: NotInt32
    lir: { family: conversions, in: [Float], out: Fresh }

  - name: NumberToInt32
    doc: Bails out unless the number is exactly an int32.
    operands: { number: Value }
    fields: { allows_negative_zero: bool }
    result: INT32
    is: [pure, exit, guard]
    bails: NotInt32
    lir: { family: conversions, in: [Reg], temps: [Float], out: Fresh }

  - name: TruncateDouble
    doc: ToInt32.
    operands: { double: Double }
    result: INT32
    is: [pure]
    recover: arithmetic
    lir: { family: conversions, in: [Float], out: Reg }

  - name: TruncateNumber
    doc: ToInt32 of what is known to be a number.
    operands: { number: Value }
    result: INT32
    is: [pure]
    recover: arithmetic
    lir: { family: conversions, in: [Reg], out: Reg }

  - name: ClampToByte
    doc: What a `Uint8ClampedArray` keeps of a number.
    operands: { double: Double }
    result: INT32
    is: [pure]
    lir: { family: conversions, in: [Float], out: Reg }

  # Arithmetic

  - name: Int32Arith
    doc: Bails out unless the result is an int32. It may give zero for negative zero if it `ignores_sign`.
    operands: { lhs: Int32, rhs: Int32 }
    fields: { op: Arith, ignores_sign: bool }
    result: INT32
    is: [pure, exit]
    recover: arithmetic
    bails: Overflow

  - name: WrappingArith
    doc: ToInt32 of the exact result. Both operands of a division or a remainder may be read as unsigned.
    operands: { lhs: Int32, rhs: Int32 }
    fields: { op: Arith, is_unsigned: bool }
    result: INT32
    is: [pure]
    recover: arithmetic

  - name: Bitwise
    doc: Computes with 32 bits.
    operands: { lhs: Int32, rhs: Int32 }
    fields: { op: Bitwise }
    result: INT32
    is: [pure]
    recover: arithmetic

  - name: RotateLeft
    doc: By 1 to 31 bits.
    operands: { bits: Int32 }
    fields: { count: u8 }
    result: INT32
    is: [pure]
    recover: arithmetic
    lir: { family: arithmetic, in: [Reg], out: Update }

  - name: Uint32ToInt32
    doc: Bails out if the bits, read as unsigned, are past `i32::MAX`.
    operands: { bits: Int32 }
    result: INT32
    is: [pure, exit]
    recover: arithmetic
    bails: Overflow
    lir: { family: arithmetic, in: [Reg], out: Reg }

  - name: Int32Abs
    doc: Bails out on `i32::MIN`.
    operands: { int: Int32 }
    result: INT32
    is: [pure, exit]
    bails: Overflow
    lir: { family: arithmetic, in: [Reg], out: Fresh }

  - name: KeepInt32
    doc: Needs an int32 and does nothing with it, so that the checks that made it one stay.
    operands: { int: Int32 }
    reads: []
    writes: []
    is: [guard]
    lir: { family: arithmetic, in: [Anywhere] }

  - name: Int32MinMax
    doc: The lesser or the greater.
    operands: { lhs: Int32, rhs: Int32 }
    fields: { is_max: bool }
    result: INT32
    is: [pure]
    lir: { family: arithmetic, in: [Reg, Reg], out: Update }

  - name: CountLeadingZeros
    doc: "`Math.clz32`."
    operands: { int: Int32 }
    result: INT32
    is: [pure]
    lir: { family: arithmetic, in: [Reg], out: Reg }

  - name: DoubleArith
    doc: Computes with two doubles.
    operands: { lhs: Double, rhs: Double }
    fields: { op: Arith }
    result: DOUBLE
    is: [pure]
    recover: arithmetic

  - name: Math
    doc: Applies a function.
    operands: { double: Double }
    fields: { function: MathFn }
    result: DOUBLE
    is: [pure]
    recover: arithmetic

  - name: Math2
    doc: Applies a function of two numbers.
    operands: { lhs: Double, rhs: Double }
    fields: { function: MathFn2 }
    result: DOUBLE
    is: [pure]
    recover: arithmetic

  - name: CallNumeric
    doc: Calls a host's function of up to four numbers.
    operands: { function: Value, a: Double, b: Double, c: Double, d: Double }
    result: DOUBLE
    reads: []
    writes: []
    is: [guard]
    lir: { family: calls, in: [Word, F0, F1, F2, F3], out: F0, clobbers: all }

  - name: Random
    doc: "`Math.random`."
    result: DOUBLE
    reads: []
    writes: []
    is: [guard]
    lir: { family: arithmetic, temps: [Reg], out: Float }

  # BigInts

  - name: NewBigInt
    doc: Makes a BigInt of a word.
    operands: { word: Raw }
    fields: { is_signed: bool }
    result: BIGINT
    is: [pure]
    recover: heap
    lir: { family: bigints, in: [Reg], out: Fresh }

  - name: BigIntToWord
    doc: A BigInt modulo 2^64.
    operands: { bigint: Value }
    result: RAW
    is: [pure]
    lir: { family: bigints, in: [Reg], out: Reg }

  - name: ShortBigIntArith
    doc: An operator that wraps, on BigInts that are short or are fewer than `depth` such operations away from that.
    operands: { lhs: Value, rhs: Value }
    fields: { op: BigIntOp, depth: u8 }
    result: BIGINT
    is: [pure]
    recover: heap
    lir: { family: bigints, in: [Word, Word], out: Result, clobbers: all }

  - name: WordArith
    doc: Computes modulo 2^64. It does not divide, and shifts by less than 64.
    operands: { lhs: Raw, rhs: Raw }
    fields: { op: BigIntOp, is_signed: bool }
    result: RAW
    is: [pure]

  - name: CheckedWordArith
    doc: Bails out unless the result fits a word, and on a divisor of 0 or -1 or a shift by other than 0 to 63.
    operands: { lhs: Raw, rhs: Raw }
    fields: { op: BigIntOp, is_signed: bool }
    result: RAW
    is: [pure, exit, guard]
    bails: BigIntSize

  - name: Int32ToWord
    doc: Extends the sign.
    operands: { int: Int32 }
    result: RAW
    is: [pure]
    lir: { family: bigints, in: [Reg], out: Reg }

  - name: WordToInt32
    doc: Bails out unless the signed word is an int32.
    operands: { word: Raw }
    result: INT32
    is: [pure, exit, guard]
    bails: NotInt32
    lir: { family: bigints, in: [Reg], out: Reg }

  - name: WordToDouble
    doc: Rounds a signed word.
    operands: { word: Raw }
    result: NUMBER
    is: [pure]
    lir: { family: bigints, in: [Reg], out: Float }

  # Tests

  - name: Test
    doc: Whether the test's outcome is `sense`.
    operands: { inputs: [Any] }
    fields: { test: Test, sense: bool }
    result: BOOLEAN
    reads: [test]
    writes: []
    is: [movable]

  - name: Guard
    doc: Bails out unless the test's outcome is `sense`.
    operands: { inputs: [Any] }
    fields: { test: Test, sense: bool }
    result: derived
    reads: [test]
    writes: []
    is: [movable, rename, exit, guard]
    bails: test

  - name: Assert
    doc: Traps unless the test holds, whatever has been inferred of its operands.
    operands: { inputs: [Any] }
    fields: { test: Test }
    reads: [test]
    writes: []
    is: [guard]

  # Cells. A Double operand or result is kept unboxed, and an Int32 result is the low half of a word.

  - name: Allocate
    doc: Makes a cell that starts with these words.
    operands: { words: [Any] }
    fields: { size: u32, ty: Type }
    result: ty
    reads: []
    writes: []

  - name: Load
    doc: Reads a word of a cell.
    operands: { cell: Value }
    fields: { offset: i32, area: Area, ty: Type }
    result: ty
    reads: [area]
    writes: []
    is: [movable]

  - name: Store
    doc: Writes a word of a cell.
    operands: { cell: Value, value: Any }
    fields: { offset: i32, area: Area, needs_barrier: bool }
    reads: []
    writes: [area]

  - name: SetShape
    doc: Gives an object the shape that names the property just stored.
    operands: { object: Value }
    fields: { shape: ShapeId, needs_barrier: bool }
    result: derived
    reads: []
    writes: [SHAPE]
    is: [rename]
    lir: { family: objects, in: [Reg] }

  - name: GrowSlots
    doc: Makes room for a property that is not inline.
    operands: { object: Value }
    fields: { location: Location }
    reads: [SHAPE, SLOTS]
    writes: [SLOTS]
    lir: { family: objects, in: [Reg] }

  - name: Intern
    doc: A string's atom, or an int32 if it is an index. A symbol stays as it is.
    operands: { key: Value }
    result: VALUE
    is: [pure]
    lir: { family: objects, in: [Reg], out: Reg }

  - name: MegamorphicLoad
    doc: Reads a property, or gives no value if the runtime's cache lacks it.
    operands: { object: Value, key: Value }
    result: VALUE
    writes: []
    lir: { family: objects, in: [Reg, Reg], temps: [Reg], out: Fresh }

  - name: MegamorphicStore
    doc: Assigns to or defines a property, or gives no value if the runtime's cache lacks it.
    operands: { object: Value, key: Value, value: Value }
    fields: { query: Query }
    result: VALUE
    writes: [SHAPE, PROPERTIES]
    lir: { family: objects, in: [Reg, Reg, Reg], temps: [Reg], out: Fresh }

  - name: MegamorphicLookup
    doc: The value that the runtime's cache has for an object's shape and a key, if it has one.
    operands: { object: Value, key: Value }
    fields: { query: Query, ty: Type }
    result: ty
    writes: []
    lir: { family: objects, in: [Reg, Reg], temps: [Reg], out: Fresh }

  - name: NewInstance
    doc: Makes an ordinary object of the shape with this id, which has no properties.
    operands: { shape: Value }
    result: OBJECT
    reads: []
    writes: []
    lir: { family: objects, in: [Reg], temps: [Reg, Reg], out: Fresh }

  - name: NextKey
    doc: Does `ForInKey`, or gives no value if the object no longer has the shape that the keys are for.
    operands: { object: Value, keys: Value, index: Int32 }
    result: KEY
    reads: [SHAPE]
    writes: []
    lir: { family: objects, in: [Reg, Reg, Reg], out: Fresh }

  # Elements. Each index is known to be in bounds.

  - name: LoadElement
    doc: Reads an item of a list.
    operands: { list: Value, index: Int32 }
    fields: { area: Area, ty: Type }
    result: ty
    reads: [area]
    writes: []
    is: [movable]

  - name: StoreElement
    doc: Writes an item of a list.
    operands: { list: Value, index: Int32, value: Any }
    fields: { area: Area, needs_barrier: bool }
    reads: []
    writes: [area]

  - name: Append
    doc: Writes an element within an object's length or at it. Gives no value if the index is past that.
    operands: { object: Value, index: Int32, value: Any }
    fields: { kinds: Elements }
    result: INTERNAL
    writes: [LIST, LENGTH, ELEMENT, DOUBLE_ELEMENT]
    lir: { family: elements, in: [Reg, Reg, Input], out: Fresh }

  - name: StoreLength
    doc: Shortens a list.
    operands: { list: Value, length: Int32 }
    reads: []
    writes: [LENGTH]
    lir: { family: elements, in: [Reg, Reg] }

  - name: LoadScalar
    doc: Reads a typed array, which is kept alive. A `Uint32` comes as its bits. `swaps` reverses the bytes.
    operands: { data: Raw, index: Int32, array: Value }
    fields: { scalar: Scalar, swaps: bool, ty: Type }
    result: ty
    reads: [SCALAR]
    writes: []
    is: [movable]

  - name: StoreScalar
    doc: Writes a double, a word, or the low bits of an int32, to a typed array, which is kept alive.
    operands: { data: Raw, index: Int32, array: Value, value: Any }
    fields: { scalar: Scalar, swaps: bool }
    reads: []
    writes: [SCALAR]

  - name: LoadChar
    doc: Reads a string's code unit.
    operands: { string: Value, index: Int32 }
    result: INT32
    is: [pure]
    lir: { family: elements, in: [Reg, Reg], out: Reg }

  - name: CharToString
    doc: Makes a string of an int32's low 16 bits.
    operands: { code: Int32 }
    result: STRING
    is: [pure]
    lir: { family: elements, in: [Reg], out: Reg }

  - name: LoadActual
    doc: One of the arguments that the frame's function received.
    operands: { index: Int32 }
    result: VALUE
    is: [pure]
    lir: { family: frames, in: [Reg], out: Reg }

  - name: Select
    doc: The value at an index.
    operands: { index: Int32, values: [Value] }
    result: VALUE
    is: [pure]
    lir: { family: frames, in: [Reg, Word], out: Fresh }

  - name: NewArguments
    doc: An `arguments` object that is not mapped, of the frame's arguments or of an inlined call's.
    operands: { callee: Value, args: [Value] }
    fields: { is_strict: bool, is_inlined: bool }
    result: OBJECT
    reads: []
    writes: []
    recover: heap
    lir: { family: calls, in: [Word, Word], out: Result, clobbers: all }

  # Vectors

  - name: VectorLoop
    doc: Runs a kernel on its pointers and invariants, for up to a whole number of passes. Gives the turns that it did.
    operands: { turns: Raw, inputs: [Any] }
    fields: { kernel: u32 }
    result: INT32
    writes: [SCALAR, ELEMENT, DOUBLE_ELEMENT]
    lir: { family: kernels, in: [Reg, Anywhere], out: Fresh, clobbers: floats }

  - name: VectorTotal
    doc: What the `VectorLoop` just before it gathered for one of its totals.
    operands: { turns: Int32 }
    fields: { index: u32 }
    result: INT32
    writes: []
    lir: { family: kernels, in: [Anywhere], out: Reg }

  - name: FirstItem
    doc: The address of a list's items, which holds until the next allocation.
    operands: { list: Value }
    result: RAW
    writes: []
    lir: { family: kernels, in: [Reg], out: Reg }

  # Records and tuples. They have no identity, so making one is pure.

  - name: NewTuple
    doc: A tuple of these primitives.
    operands: { items: [Value] }
    result: TUPLE
    is: [pure]
    recover: heap
    lir: { family: compounds, in: [Word], out: Result, clobbers: all }

  - name: NewRecord
    doc: A record of these primitives, under a tuple of as many keys.
    operands: { keys: Value, values: [Value] }
    result: RECORD
    is: [pure]
    recover: heap
    lir: { family: compounds, in: [Word, Word], out: Result, clobbers: all }

  - name: LoadItem
    doc: Reads an item whose index is known to be in bounds.
    operands: { compound: Value, index: Int32 }
    result: VALUE
    is: [pure]
    lir: { family: compounds, in: [Reg, Reg], out: Reg }

  - name: ReplaceField
    doc: A record with a primitive in place of one of its values. It stays below the guard of the keys.
    operands: { record: Value, name: Value, value: Value }
    fields: { position: u32 }
    result: RECORD
    reads: []
    writes: []
    recover: heap
    lir: { family: compounds, in: [Word, Word, Word], out: Result, clobbers: all }

  # Calls

  - name: Call
    doc: Calls a callable object. The last operands are the arguments.
    operands: { callee: Value, this: Value, new_target: Value, args: [Value] }
    fields: { target: Target, constructs: bool }
    result: derived
    is: [call]
    lir: { family: calls, in: [Word, Word, Word, Word], out: Result, clobbers: all }

  - name: CallWithList
    doc: Calls a callable object with the values of a short list, whose holes are undefined.
    operands: { callee: Value, this: Value, list: Value }
    result: VALUE
    is: [call]
    lir: { family: calls, in: [T0, T1, T2], out: Result, clobbers: all }

  - name: CallWithActuals
    doc: Calls a callable object with the arguments that the frame's function received.
    operands: { callee: Value, this: Value }
    result: VALUE
    is: [call]
    lir: { family: calls, in: [T0, T1], out: Result, clobbers: all }

  - name: CallAnything
    doc: Calls or constructs what may be unfit for it, through the runtime.
    operands: { callee: Value, this_or_new_target: Value, args: [Value] }
    fields: { constructs: bool }
    result: VALUE
    is: [call]
    lir: { family: calls, in: [Word, Word, Word], out: Result, clobbers: all }

  - name: Runtime
    doc: Calls a bytecode op's runtime function.
    operands: { words: [Any] }
    fields: { op: Bytecode, writes: Area }
    result: ANYTHING
    writes: [writes]
    is: [call, guard]
    lir: { family: calls, in: [Word], out: Result, clobbers: all }

  - name: Cache
    doc: Runs the stubs that a site has by now, as baseline code does. Inputs that it does not have are ignored.
    operands: { first: Value, second: Value, third: Value, entry: Raw }
    result: VALUE
    is: [call, guard]
    lir: { family: calls, in: [T0, T1, T2, Word], out: Result, clobbers: all }

  - name: ReadingLeaf
    doc: Calls a leaf that changes nothing. It gives no value if the call has to be made in full.
    operands: { this: Value, first: Value, second: Value }
    fields: { leaf: Leaf, area: Area, ty: Type }
    result: ty
    reads: [area]
    writes: []
    is: [movable]
    lir: { family: calls, in: [T0, T1, T2], out: Result, clobbers: all }

  - name: WritingLeaf
    doc: The same, for one that changes what internal fields own.
    operands: { this: Value, first: Value, second: Value }
    fields: { leaf: Leaf, ty: Type }
    result: ty
    writes: [FIELD, SLOTS, LENGTH, ELEMENT]
    is: [guard]
    lir: { family: calls, in: [T0, T1, T2], out: Result, clobbers: all }

  - name: Helper
    doc: Calls a helper that cannot throw.
    operands: { first: Any, second: Any }
    fields: { helper: Helper }
    result: derived
    writes: []
    lir: { family: calls, in: [Word, Word], out: Result, clobbers: all }

  - name: ThrowingHelper
    doc: Calls a helper that can throw.
    operands: { first: Any, second: Any }
    fields: { helper: Helper }
    result: derived
    reads: []
    writes: []
    is: [call, guard]
    lir: { family: calls, in: [T1, T2], out: Result, clobbers: all }

  - name: TakeException
    doc: Takes the pending exception, or leaves the function if the script is being terminated.
    result: VALUE
    lir: { family: frames, out: Reg }

  - name: Poll
    doc: Leaves the function if the script is to be terminated.
    reads: []
    writes: []
    is: [guard]
    lir: { family: frames }

  - name: HeedDebugger
    doc: Bails out if a debugger is stepping through this frame.
    reads: []
    writes: []
    is: [guard, exit]
    bails: Debugger
    lir: { family: frames }

  # Control. Only `Jump` leads to a block that has parameters or other predecessors.

  - name: Jump
    doc: Goes to a block, with a value for each of its parameters.
    operands: { args: [Any] }
    reads: []
    writes: []
    is: [end]

  - name: Branch
    doc: Goes to the first successor if the test holds, and to the second if not.
    operands: { inputs: [Any] }
    fields: { test: Test }
    reads: [test]
    writes: []
    is: [end]

  - name: Switch
    doc: Goes to the successor at the index, or to the last if there is none.
    operands: { index: Int32 }
    reads: []
    writes: []
    is: [end]
    lir: { family: control, in: [Reg] }

  - name: Return
    doc: Leaves the function.
    operands: { value: Value }
    writes: []
    is: [end]
    lir: { family: control, in: [Result] }

  - name: Bail
    doc: Bails out, since this code had never run or fits no stub.
    fields: { reason: Reason }
    writes: []
    is: [end, exit]
    bails: reason
    lir: { family: control }

  - name: Unreachable
    doc: Follows a call that always throws.
    reads: []
    writes: []
    is: [end]
    lir: { family: control }
