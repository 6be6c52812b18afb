# CacheIR. `cargo xtask gen` turns each row into a writer method, a printer, and a method in its
# family's trait, which the stub compiler and the MIR transpiler both implement.
#
#   operands  values, all boxed: the cache's inputs, or the results of earlier ops
#   with      facts that are part of the program, and so of its machine code
#   fields    facts that are in each stub's data:
#               Shape  a shape's id
#               Value  any value or cell
#               Slot   a property: its location, under the id of a shape that has it
#   result    true if the op defines a value
#   ends      true if the op is a program's last
#
# An op that fails sends the inputs on to the next stub, so none may fail after one with an effect.
# Guards and megamorphic ops tell stubs apart: in optimized code they branch to the next stub, while other
# failures bail out.

ops:
  # Guards

  - name: GuardType
    doc: Fails unless the value has one of these types.
    family: guards
    operands: [value]
    with: { types: Types }

  - name: GuardTypeName
    doc: Fails unless `typeof` gives this for the value.
    family: guards
    operands: [value]
    with: { name: TypeName }

  - name: GuardShape
    doc: Fails unless the value is an object of this shape.
    family: guards
    operands: [object]
    fields: { shape: Shape }

  - name: GuardValue
    doc: Fails unless the value has exactly these bits.
    family: guards
    operands: [value]
    fields: { expected: Value }

  - name: GuardFeedback
    doc: Fails unless the value is a closure of this function.
    family: guards
    operands: [callee]
    fields: { feedback: Value }

  - name: GuardClass
    doc: Fails unless the value is an object of this class.
    family: guards
    operands: [object]
    with: { class: Class }

  - name: GuardCallable
    doc: Fails unless the value is a callable object.
    family: guards
    operands: [callee]

  - name: GuardElements
    doc: Fails unless the value is an object with one of these kinds of dense elements.
    family: guards
    operands: [object]
    with: { kinds: Elements }

  - name: GuardAttached
    doc: Fails if the buffer of a typed array or a DataView is detached.
    family: guards
    operands: [view]

  - name: GuardSuspended
    doc: Fails if the generator is running or has finished.
    family: guards
    operands: [generator]

  # Values

  - name: LoadConst
    doc: Gives a value that the stub holds.
    family: values
    fields: { value: Value }
    result: true

  - name: LoadArgument
    doc: Gives one of a call's arguments.
    family: values
    with: { index: u32 }
    result: true

  - name: LoadNewTarget
    doc: Gives the `new.target` of a construction.
    family: values
    result: true

  - name: LoadSite
    doc: Gives the address of the cache entry, for a helper.
    family: values
    result: true

  - name: CallHelper
    doc: Calls a helper. One that takes fewer operands ignores the rest.
    family: values
    operands: [first, second]
    with: { helper: Helper }
    result: true

  - name: Return
    doc: Gives the result of the operation.
    family: values
    operands: [value]
    ends: true

  # Arithmetic

  - name: ToNumber
    doc: Converts a number, a boolean, null or undefined.
    family: arithmetic
    operands: [value]
    result: true

  - name: ToInt32
    doc: Fails unless the number is exactly an int32. An index may be negative zero.
    family: arithmetic
    operands: [number]
    with: { is_index: bool }
    result: true

  - name: Int32Arith
    doc: Fails unless the result for two int32s is one.
    family: arithmetic
    operands: [lhs, rhs]
    with: { op: Arith }
    result: true

  - name: NumberArith
    doc: Computes with two numbers.
    family: arithmetic
    operands: [lhs, rhs]
    with: { op: Arith }
    result: true

  - name: NumberBitwise
    doc: Computes with the low 32 bits of two numbers. `Ushr` fails past `i32::MAX` unless it `is_wide`.
    family: arithmetic
    operands: [lhs, rhs]
    with: { op: Bitwise, is_wide: bool }
    result: true

  - name: CountLeadingZeros
    doc: "`Math.clz32` of a number."
    family: arithmetic
    operands: [number]
    result: true

  - name: Math
    doc: Applies a function to a number.
    family: arithmetic
    operands: [number]
    with: { function: MathFn }
    result: true

  - name: Math2
    doc: Applies a function to two numbers.
    family: arithmetic
    operands: [lhs, rhs]
    with: { function: MathFn2 }
    result: true

  - name: CallNumeric
    doc: Calls a host's function of up to four numbers, unboxed.
    family: arithmetic
    operands: [a, b, c, d]
    fields: { function: Value }
    result: true

  - name: CompareNumbers
    doc: Compares two numbers.
    family: arithmetic
    operands: [lhs, rhs]
    with: { op: Compare }
    result: true

  - name: CompareBits
    doc: Whether two values are the same word.
    family: arithmetic
    operands: [lhs, rhs]
    result: true

  - name: IsTruthy
    doc: Converts to a boolean.
    family: arithmetic
    operands: [value]
    result: true

  - name: LooselyIdentical
    doc: "`==` on objects, null and undefined."
    family: arithmetic
    operands: [lhs, rhs]
    result: true

  # BigInts. Each operand is known to be one, unless its name says otherwise.

  - name: GuardBigIntSize
    doc: Fails unless the BigInt has this size.
    family: bigints
    operands: [bigint]
    with: { size: BigIntSize }

  - name: BigIntArith
    doc: Computes with two BigInts of this size. If that is a word, it fails unless the result has it too.
    family: bigints
    operands: [lhs, rhs]
    with: { op: BigIntOp, size: BigIntSize }
    result: true

  - name: CompareBigInts
    doc: Compares two BigInts that fit a word.
    family: bigints
    operands: [lhs, rhs]
    with: { op: Compare, is_signed: bool }
    result: true

  - name: WrapBigInt
    doc: "`BigInt.asIntN` or `asUintN`, for from 1 to 64 bits."
    family: bigints
    operands: [bigint]
    with: { bits: u8, is_signed: bool }
    result: true

  - name: Int32ToBigInt
    doc: Converts an int32.
    family: bigints
    operands: [int]
    result: true

  - name: BigIntToNumber
    doc: Converts a BigInt that fits a signed word. It fails past an int32 unless it `is_wide`.
    family: bigints
    operands: [bigint]
    with: { is_wide: bool }
    result: true

  # Named properties

  - name: LoadSlot
    doc: Reads a property that the object is known to have.
    family: properties
    operands: [object]
    with: { is_inline: bool }
    fields: { slot: Slot }
    result: true

  - name: LoadField
    doc: Reads an internal field that holds one of these types, and that only calls change.
    family: properties
    operands: [object]
    with: { field: u32, types: Types }
    result: true

  - name: NewIterator
    doc: Makes one of the library's iterators, which has these three properties.
    family: properties
    operands: [source, position, kind]
    with: { class: Class }
    fields: { shape: Shape }
    result: true

  - name: NewListView
    doc: Makes an array whose elements are a list that something else owns, and that may have holes.
    family: properties
    operands: [list]
    fields: { shape: Shape }
    result: true

  - name: StoreSlot
    doc: Overwrites a property with a value that is known to fit its type.
    family: properties
    operands: [object, value]
    with: { is_inline: bool }
    fields: { slot: Slot }

  - name: AddSlot
    doc: Adds a property, and gives the object the slot's shape. It first gets more slots if it `grows`.
    family: properties
    operands: [object, value]
    with: { is_inline: bool, grows: bool }
    fields: { slot: Slot }

  - name: MegamorphicLoad
    doc: Reads a property of an object. Fails unless the runtime's cache has the shape and the key.
    family: properties
    operands: [object, key]
    result: true

  - name: MegamorphicStore
    doc: Assigns to or defines a property of an object. Fails unless the runtime's cache has the shape and the key.
    family: properties
    operands: [object, key, value]
    with: { query: Query }

  - name: MegamorphicLookup
    doc: The value that the runtime's cache has for an object's shape and a key. Fails if it has none.
    family: properties
    operands: [object, key]
    with: { query: Query }
    result: true

  - name: HasPrototype
    doc: Whether a value is an object that inherits from another. Fails on meeting a proxy.
    family: properties
    operands: [value, prototype]
    result: true

  - name: NextKey
    doc: Does `ForInKey`. Fails unless the object still has the shape that the keys were listed for.
    family: properties
    operands: [object, keys, index]
    result: true

  # Elements. Each index is an int32, and each set of kinds is kept in one way.

  - name: LoadLength
    doc: The length of a dense array.
    family: elements
    operands: [array]
    result: true

  - name: LoadElement
    doc: Reads a dense element.
    family: elements
    operands: [object, index]
    with: { kinds: Elements, missing: Missing }
    result: true

  - name: HasElement
    doc: Whether there is a dense element. Fails if the index is negative.
    family: elements
    operands: [object, index]
    with: { kinds: Elements }
    result: true

  - name: StoreElement
    doc: Writes a value that the kinds admit, within the length or, if it `appends`, at it.
    family: elements
    operands: [object, index, value]
    with: { kinds: Elements, appends: bool }

  - name: PopElement
    doc: Removes an array's last element. Fails if that is missing.
    family: elements
    operands: [array]
    with: { kinds: Elements }
    result: true

  - name: LoadScalarLength
    doc: The length of a typed array or a DataView. Fails if it is out of bounds, or is `Fixed` and zero.
    family: elements
    operands: [array]
    with: { scalar: Scalar, extent: Extent }
    result: true

  - name: LoadScalar
    doc: Reads a typed array. A `Uint32` fails past `i32::MAX` unless it `is_wide`.
    family: elements
    operands: [array, index]
    with: { scalar: Scalar, extent: Extent, is_wide: bool }
    result: true

  - name: StoreScalar
    doc: Writes a number, or a BigInt, to a typed array.
    family: elements
    operands: [array, index, number]
    with: { scalar: Scalar, extent: Extent }

  - name: LoadView
    doc: Reads a DataView. Fails out of bounds, and on a `Uint32` past `i32::MAX` unless it `is_wide`.
    family: elements
    operands: [view, offset]
    with: { scalar: Scalar, extent: Extent, swaps: bool, is_wide: bool }
    result: true

  - name: StoreView
    doc: Writes a number or a BigInt to a DataView. Fails out of bounds.
    family: elements
    operands: [view, offset, number]
    with: { scalar: Scalar, extent: Extent, swaps: bool }

  - name: LoadStringLength
    doc: The length of a string.
    family: elements
    operands: [string]
    result: true

  - name: LoadChar
    doc: Reads a string's code unit. Past the end it fails, or if it `is_lenient`, gives NaN.
    family: elements
    operands: [string, index]
    with: { is_lenient: bool }
    result: true

  - name: LoadLetter
    doc: Makes a string of a string's code unit, or past the end gives undefined. Fails if the index is negative.
    family: elements
    operands: [string, index]
    result: true

  - name: CharToString
    doc: Makes a string of an int32's low 16 bits.
    family: elements
    operands: [code]
    result: true

  # Records and tuples. Each operand is known to be one.

  - name: LoadItemCount
    doc: The length of a tuple, or the number of a record's fields.
    family: compounds
    operands: [compound]
    result: true

  - name: LoadItem
    doc: Reads an item. Fails unless the int32 is in bounds.
    family: compounds
    operands: [compound, index]
    result: true

  - name: LoadKeys
    doc: The tuple of a record's keys.
    family: compounds
    operands: [record]
    result: true

  - name: LoadTwin
    doc: The compound that stands for all that are strictly equal to this one.
    family: compounds
    operands: [compound]
    result: true

  - name: ReplaceField
    doc: Does `WithField` for a primitive and a small record, which has the name at this position.
    family: compounds
    operands: [record, value]
    with: { position: u32 }
    fields: { name: Value }
    result: true

  # Calls. Each callee is known to be callable.

  - name: UseFeedback
    doc: Has the call that follows run with the site's own copy of the callee's feedback.
    family: calls
    fields: { feedback: Value }

  - name: UseLeaf
    doc: Says that the call that follows is of this leaf, with operands that it admits.
    family: calls
    with: { leaf: Leaf }

  - name: Call
    doc: Makes the call, or the construction by a callee that makes its own `this`, as the site has it.
    family: calls
    operands: [callee]
    ends: true

  - name: CallExtreme
    doc: Makes a call of `Math.min` or `Math.max`, whose arguments are guarded numbers, or with `is_int32` integers.
    family: calls
    operands: [callee]
    with: { function: MathFn2, is_int32: bool }
    ends: true

  - name: CallArray
    doc: Makes a call or a construction of `Array`, whose arguments are guarded to be elements of this kind.
    family: calls
    operands: [callee]
    with: { kind: Elements }
    ends: true

  - name: Construct
    doc: Makes the construction, with a new object of this shape as `this`.
    family: calls
    operands: [callee]
    fields: { shape: Shape }
    ends: true

  - name: ConstructAny
    doc: Like `Construct`, for a shape whose id is an int32.
    family: calls
    operands: [callee, shape]
    ends: true

  - name: CallGetter
    doc: Calls with no arguments.
    family: calls
    operands: [callee, this]
    ends: true

  - name: CallSetter
    doc: Calls with one argument.
    family: calls
    operands: [callee, this, value]
    ends: true

  - name: CallTrap
    doc: Calls a function of the library that does an access through a proxy, with the handler as `this`.
    family: calls
    operands: [callee, handler, target, key, proxy, value]
    ends: true

  - name: CallForward
    doc: Calls with the site's `count` arguments, but for the first `skip`.
    family: calls
    operands: [callee, this]
    with: { skip: u32, count: u32 }
    ends: true

  - name: CallBound
    doc: Calls with the first `bound` of two values, and then the site's `count` arguments.
    family: calls
    operands: [callee, this, first, second]
    with: { bound: u32, count: u32 }
    ends: true

  - name: CallApply
    doc: Calls with the boxed, dense elements of an array or of unchanged `arguments`. Fails if there are very many.
    family: calls
    operands: [callee, this, list]
    with: { kinds: Elements }
    ends: true

  - name: ResumeGenerator
    doc: Sends a value to a suspended generator, as its `next` does.
    family: calls
    operands: [generator, sent]
    ends: true
