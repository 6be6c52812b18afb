# The bytecode. `cargo xtask gen` turns each row into a builder method, a decoder, interpreter
# dispatch, the glue through which compiled code calls its runtime function, and a trait method in
# every tier that its family names.
#
# Operand kinds:
#   Out      the register written; at most one, written after every read
#   In       a register read
#   InOrInt  a register read, or an int32 in the instruction; at most one
#   Args     a list of registers read
#   Actuals  the arguments that the running function received; takes no room
#   Const    an index into the constants
#   Special  undefined, null, a boolean or the hole
#   Jump     a target; a row with one is taken when its result equals its `sense`
#   Jumps    a list of targets
#   u32, bool
#
# Other facts:
#   runtime  the function in `colobus_vm::ops` that is the op's meaning. It takes the operands in
#            order, without Out, Jump and `sense`.
#   ic       the kind of inline cache that the op has. Stubs for `GetProp` come from the method
#            `on_get_prop`, in `vm/src/ic/attach`.
#   site     the op has a cache entry even without `ic`, and its runtime function takes it last
#   flow     `stop` if the next instruction does not follow; `frame` if the op switches frames
#   throws   false if the op can neither throw nor run JavaScript

# The tiers that implement a family by hand. The others call its inline cache if it has one, and
# its runtime function if not.
families:
  moves: [interpreter, baseline, mir]
  control: [interpreter, baseline, mir]
  predicates: [interpreter, baseline, mir]
  scopes: [interpreter, baseline, mir]
  calls: [interpreter, baseline, mir]
  coroutines: [interpreter, baseline, mir]
  arithmetic: [interpreter, baseline]
  comparisons: [interpreter, baseline]
  properties: [interpreter, baseline]
  debugging: [baseline, mir]
  literals: [mir]
  compounds: [mir]
  generic: []

ops:
  # Moves

  - name: Move
    doc: Copies a register or an integer.
    family: moves
    operands: { dst: Out, value: InOrInt }
    throws: false

  - name: LoadSpecial
    doc: Loads undefined, null, a boolean or the hole.
    family: moves
    operands: { dst: Out, value: Special }
    throws: false

  - name: LoadConst
    doc: Loads a number, a string, a BigInt or a tuple.
    family: moves
    operands: { dst: Out, value: Const }
    throws: false

  - name: GetField
    doc: Reads an internal field of an object that is known to have it.
    family: moves
    operands: { dst: Out, object: In, field: u32 }
    throws: false

  # Control

  - name: Jump
    doc: Jumps. Only a `LoopHead` may be the target of a jump backwards, of any kind.
    family: control
    operands: { target: Jump }
    flow: stop
    throws: false

  - name: JumpIfTruthy
    doc: Branches on ToBoolean.
    family: control
    operands: { value: In, sense: bool, target: Jump }
    throws: false

  - name: JumpIfSpecial
    doc: Branches on identity with a special value.
    family: control
    operands: { value: In, special: Special, sense: bool, target: Jump }
    throws: false

  - name: JumpIfNullish
    doc: Branches on whether the value is null or undefined.
    family: control
    operands: { value: In, sense: bool, target: Jump }
    throws: false

  - name: JumpIfObject
    doc: Branches on whether the value is an object.
    family: control
    operands: { value: In, sense: bool, target: Jump }
    throws: false

  - name: Switch
    doc: Jumps to `targets[value - low]` if the value is a number that selects one, else goes on.
    family: control
    operands: { value: In, low: u32, targets: Jumps }
    throws: false

  - name: LoopHead
    doc: Starts each turn of a loop. It takes interrupts, and is where a frame changes tier.
    family: control
    site: true

  - name: Return
    doc: Leaves the function.
    family: control
    operands: { value: In }
    flow: stop
    throws: false

  - name: Catch
    doc: Takes the pending exception. Every handler starts with it.
    family: control
    operands: { dst: Out }
    site: true
    throws: false

  - name: Throw
    doc: Throws the value.
    family: generic
    operands: { value: In }
    runtime: throw
    flow: stop

  - name: Debugger
    doc: Tells the host's hook and the debugger of a `debugger` statement.
    family: generic
    runtime: debugger

  - name: Waypoint
    doc: A place at which a debugger can pause. Only debuggable code has it.
    family: debugging
    operands: { index: u32 }
    runtime: waypoint

  - name: ThrowError
    doc: Throws a new error. `kind` is an `ErrorKind`.
    family: generic
    operands: { kind: u32, message: Const }
    runtime: throw_error
    flow: stop

  # Predicates

  - name: Not
    doc: The `!` operator.
    family: predicates
    operands: { dst: Out, value: In }
    throws: false

  - name: IsSpecial
    doc: Tests identity with a special value.
    family: predicates
    operands: { dst: Out, value: In, special: Special }
    throws: false

  - name: IsNullish
    doc: Tests for null or undefined.
    family: predicates
    operands: { dst: Out, value: In }
    throws: false

  - name: TypeOfIs
    doc: Compares `typeof value` with a literal. `expected` is a `TypeName`.
    family: predicates
    operands: { dst: Out, value: In, expected: u32 }
    throws: false

  - name: TypeOf
    doc: The `typeof` operator.
    family: generic
    operands: { dst: Out, value: In }
    ic: TypeOf
    runtime: type_of
    throws: false

  # Arithmetic

  - name: Add
    doc: The `+` operator.
    family: arithmetic
    operands: { dst: Out, lhs: In, rhs: InOrInt }
    ic: Binary
    runtime: add

  - name: Sub
    doc: The `-` operator.
    family: arithmetic
    operands: { dst: Out, lhs: In, rhs: InOrInt }
    ic: Binary
    runtime: sub

  - name: Mul
    doc: The `*` operator.
    family: arithmetic
    operands: { dst: Out, lhs: In, rhs: InOrInt }
    ic: Binary
    runtime: mul

  - name: Div
    doc: The `/` operator.
    family: arithmetic
    operands: { dst: Out, lhs: In, rhs: InOrInt }
    ic: Binary
    runtime: div

  - name: Rem
    doc: The `%` operator.
    family: arithmetic
    operands: { dst: Out, lhs: In, rhs: InOrInt }
    ic: Binary
    runtime: rem

  - name: Pow
    doc: The `**` operator.
    family: arithmetic
    operands: { dst: Out, lhs: In, rhs: InOrInt }
    ic: Binary
    runtime: pow

  - name: BitAnd
    doc: The `&` operator.
    family: arithmetic
    operands: { dst: Out, lhs: In, rhs: InOrInt }
    ic: Binary
    runtime: bit_and

  - name: BitOr
    doc: The `|` operator.
    family: arithmetic
    operands: { dst: Out, lhs: In, rhs: InOrInt }
    ic: Binary
    runtime: bit_or

  - name: BitXor
    doc: The `^` operator.
    family: arithmetic
    operands: { dst: Out, lhs: In, rhs: InOrInt }
    ic: Binary
    runtime: bit_xor

  - name: Shl
    doc: The `<<` operator.
    family: arithmetic
    operands: { dst: Out, lhs: In, rhs: InOrInt }
    ic: Binary
    runtime: shl

  - name: Shr
    doc: The `>>` operator.
    family: arithmetic
    operands: { dst: Out, lhs: In, rhs: InOrInt }
    ic: Binary
    runtime: shr

  - name: Ushr
    doc: The `>>>` operator.
    family: arithmetic
    operands: { dst: Out, lhs: In, rhs: InOrInt }
    ic: Binary
    runtime: ushr

  - name: Neg
    doc: Unary `-`.
    family: arithmetic
    operands: { dst: Out, value: In }
    ic: Unary
    runtime: neg

  - name: BitNot
    doc: The `~` operator.
    family: arithmetic
    operands: { dst: Out, value: In }
    ic: Unary
    runtime: bit_not

  - name: Inc
    doc: ToNumeric, plus one.
    family: arithmetic
    operands: { dst: Out, value: In }
    ic: Unary
    runtime: inc

  - name: Dec
    doc: ToNumeric, minus one.
    family: arithmetic
    operands: { dst: Out, value: In }
    ic: Unary
    runtime: dec

  - name: ToNumber
    doc: Unary `+`.
    family: arithmetic
    operands: { dst: Out, value: In }
    ic: Unary
    runtime: to_number

  - name: ToNumeric
    doc: The value of `x++` and `x--`.
    family: arithmetic
    operands: { dst: Out, value: In }
    ic: Unary
    runtime: to_numeric

  # Comparisons

  - name: Equal
    doc: The `==` operator.
    family: comparisons
    operands: { dst: Out, lhs: In, rhs: InOrInt }
    ic: Compare
    runtime: equal

  - name: StrictEqual
    doc: The `===` operator.
    family: comparisons
    operands: { dst: Out, lhs: In, rhs: InOrInt }
    ic: Compare
    runtime: strict_equal

  - name: Less
    doc: The `<` operator.
    family: comparisons
    operands: { dst: Out, lhs: In, rhs: InOrInt }
    ic: Compare
    runtime: less

  - name: LessEqual
    doc: The `<=` operator.
    family: comparisons
    operands: { dst: Out, lhs: In, rhs: InOrInt }
    ic: Compare
    runtime: less_equal

  - name: Greater
    doc: The `>` operator.
    family: comparisons
    operands: { dst: Out, lhs: In, rhs: InOrInt }
    ic: Compare
    runtime: greater

  - name: GreaterEqual
    doc: The `>=` operator.
    family: comparisons
    operands: { dst: Out, lhs: In, rhs: InOrInt }
    ic: Compare
    runtime: greater_equal

  - name: JumpIfEqual
    doc: Branches on `==`.
    family: comparisons
    operands: { lhs: In, rhs: InOrInt, sense: bool, target: Jump }
    ic: Compare
    runtime: equal

  - name: JumpIfStrictEqual
    doc: Branches on `===`.
    family: comparisons
    operands: { lhs: In, rhs: InOrInt, sense: bool, target: Jump }
    ic: Compare
    runtime: strict_equal

  - name: JumpIfLess
    doc: Branches on `<`.
    family: comparisons
    operands: { lhs: In, rhs: InOrInt, sense: bool, target: Jump }
    ic: Compare
    runtime: less

  - name: JumpIfLessEqual
    doc: Branches on `<=`.
    family: comparisons
    operands: { lhs: In, rhs: InOrInt, sense: bool, target: Jump }
    ic: Compare
    runtime: less_equal

  - name: JumpIfGreater
    doc: Branches on `>`.
    family: comparisons
    operands: { lhs: In, rhs: InOrInt, sense: bool, target: Jump }
    ic: Compare
    runtime: greater

  - name: JumpIfGreaterEqual
    doc: Branches on `>=`.
    family: comparisons
    operands: { lhs: In, rhs: InOrInt, sense: bool, target: Jump }
    ic: Compare
    runtime: greater_equal

  - name: InstanceOf
    doc: The `instanceof` operator.
    family: generic
    operands: { dst: Out, value: In, constructor: In }
    ic: InstanceOf
    runtime: instance_of

  - name: In
    doc: The `in` operator.
    family: generic
    operands: { dst: Out, key: In, object: In }
    ic: In
    runtime: has_property

  # Conversions

  - name: ToString
    doc: ToString, for a template's substitution.
    family: generic
    operands: { dst: Out, value: In }
    ic: ToString
    runtime: to_string

  - name: ToPropertyKey
    doc: ToPropertyKey. The result is an int32, a string or a symbol.
    family: generic
    operands: { dst: Out, value: In }
    ic: ToPropertyKey
    runtime: to_property_key

  - name: ToObject
    doc: ToObject.
    family: generic
    operands: { dst: Out, value: In }
    ic: ToObject
    runtime: to_object

  - name: CoerceThis
    doc: The `this` of a sloppy function.
    family: generic
    operands: { dst: Out, value: In }
    ic: CoerceThis
    runtime: coerce_this

  # Properties. A `name` is never an array index.

  - name: GetProp
    doc: Reads `object.name`.
    family: properties
    operands: { dst: Out, object: In, name: Const }
    ic: GetProp
    runtime: get_prop

  - name: SetProp
    doc: Assigns to `object.name`.
    family: properties
    operands: { object: In, name: Const, value: In, strict: bool }
    ic: SetProp
    runtime: set_prop

  - name: DefineProp
    doc: CreateDataPropertyOrThrow, for literals and class fields.
    family: properties
    operands: { object: In, name: Const, value: In }
    ic: DefineProp
    runtime: define_prop

  - name: GetElem
    doc: Reads `object[key]`.
    family: properties
    operands: { dst: Out, object: In, key: InOrInt }
    ic: GetElem
    runtime: get_elem

  - name: SetElem
    doc: Assigns to `object[key]`.
    family: properties
    operands: { object: In, key: InOrInt, value: In, strict: bool }
    ic: SetElem
    runtime: set_elem

  - name: DefineElem
    doc: CreateDataPropertyOrThrow with a computed key.
    family: generic
    operands: { object: In, key: In, value: In }
    ic: DefineElem
    runtime: define_elem

  - name: Delete
    doc: The `delete` operator on `object[key]`.
    family: generic
    operands: { dst: Out, object: In, key: In, strict: bool }
    runtime: delete

  - name: GetGlobal
    doc: Reads a global lexical or a property of the global object. With `lenient`, a missing one is undefined.
    family: properties
    operands: { dst: Out, name: Const, lenient: bool }
    ic: GetGlobal
    site: true
    runtime: get_global

  - name: SetGlobal
    doc: Assigns to a global lexical or a property of the global object.
    family: properties
    operands: { name: Const, value: In, strict: bool }
    ic: SetGlobal
    site: true
    runtime: set_global

  - name: HasGlobal
    doc: Whether the name resolves, which strict code must know before it evaluates what to assign.
    family: generic
    operands: { dst: Out, name: Const }
    runtime: has_global

  - name: InitGlobal
    doc: Initializes a global `let`, `const` or `class`.
    family: generic
    operands: { name: Const, value: In }
    runtime: init_global

  - name: DeleteGlobal
    doc: Sloppy `delete name`, for a name that resolves to the global scope.
    family: generic
    operands: { dst: Out, name: Const }
    runtime: delete_global

  - name: DeclareGlobals
    doc: Checks, then creates, the global declarations of a script or (if `deletable`) an eval. Each constant is a list of names.
    family: generic
    operands: { vars: Const, functions: Const, lets: Const, consts: Const, deletable: bool }
    runtime: declare_globals

  - name: DefineGlobalFunction
    doc: CreateGlobalFunctionBinding.
    family: generic
    operands: { name: Const, function: In, deletable: bool }
    runtime: define_global_function

  - name: DeclareHoistedGlobal
    doc: Creates the global `var` for a function in a block, unless something forbids it.
    family: generic
    operands: { name: Const, deletable: bool }
    runtime: declare_hoisted_global

  - name: SetHoistedGlobal
    doc: Assigns a function in a block to its global `var`, unless a lexical binding has the name.
    family: generic
    operands: { name: Const, function: In }
    runtime: set_hoisted_global

  # `with` and `eval`

  - name: FindBinding
    doc: The object if it has a binding of this name, else undefined. `with` heeds `Symbol.unscopables`.
    family: generic
    operands: { dst: Out, object: In, name: Const, is_with: bool }
    runtime: find_binding

  - name: GetBinding
    doc: Reads a binding that `FindBinding` found.
    family: generic
    operands: { dst: Out, object: In, name: Const, strict: bool }
    runtime: get_binding

  - name: SetBinding
    doc: Assigns to a binding that `FindBinding` found.
    family: generic
    operands: { object: In, name: Const, value: In, strict: bool }
    runtime: set_binding

  - name: DeclareEvalVar
    doc: Adds a `var` to the object of those that `eval`s declared in a function, made now if undefined.
    family: generic
    operands: { dst: Out, variables: In, name: Const }
    runtime: declare_eval_var

  - name: DirectEval
    doc: Calls with the elements of a fresh array, as a direct `eval` if the callee is the real one.
    family: generic
    operands: { dst: Out, callee: In, this: In, args: In, scope: In, eval_site: u32 }
    runtime: direct_eval
    site: true

  # Scopes

  - name: LoadCalleeScope
    doc: Loads the scope record that the running function closed over, or undefined.
    family: scopes
    operands: { dst: Out }
    throws: false

  - name: NewScope
    doc: Makes a scope record. The first `holes` of its `slots` start as the hole, the rest as undefined.
    family: scopes
    operands: { dst: Out, parent: In, slots: u32, holes: u32 }
    runtime: new_scope
    throws: false

  - name: CopyScope
    doc: Copies a record of `slots` slots, for the next turn of a loop.
    family: scopes
    operands: { dst: Out, scope: In, slots: u32 }
    runtime: copy_scope
    throws: false

  - name: GetSlot
    doc: Reads a captured variable. With `once`, it never changes after it first holds something other than undefined or the hole.
    family: scopes
    operands: { dst: Out, scope: In, hops: u32, slot: u32, once: bool }
    throws: false

  - name: SetSlot
    doc: Writes a captured variable.
    family: scopes
    operands: { scope: In, hops: u32, slot: u32, value: In }
    throws: false

  - name: CheckInitialized
    doc: Throws a ReferenceError if the value is the hole. The name `this` stands for an uncalled `super()`.
    family: scopes
    operands: { value: In, name: Const }
    runtime: check_initialized

  - name: NewClosure
    doc: Makes a function object.
    family: scopes
    operands: { dst: Out, function: Const, scope: In }
    runtime: new_closure
    throws: false

  # Literals

  - name: NewObject
    doc: Makes a plain object whose first properties are the distinct, non-index `names` with these values. `spare` more are expected.
    family: literals
    operands: { dst: Out, names: Const, spare: u32, values: Args }
    site: true
    runtime: new_object
    throws: false

  - name: NewArray
    doc: Makes an array of these values. A hole is an elision.
    family: literals
    operands: { dst: Out, values: Args }
    site: true
    runtime: new_array
    throws: false

  - name: NewArguments
    doc: Makes an `arguments` object that is not mapped. It comes before any write to a parameter.
    family: literals
    operands: { dst: Out, callee: In, strict: bool, actuals: Actuals }
    runtime: new_arguments
    throws: false

  - name: NewRest
    doc: Makes an array of the arguments after the first `skip`.
    family: literals
    operands: { dst: Out, skip: u32, actuals: Actuals }
    runtime: new_rest
    throws: false

  - name: NewMappedArguments
    doc: Makes a mapped `arguments` object. `slots` lists each parameter's slot in `scope`, or undefined for a shadowed one.
    family: generic
    operands: { dst: Out, callee: In, scope: In, slots: Const, actuals: Actuals }
    runtime: new_mapped_arguments
    throws: false

  - name: NewConstArray
    doc: Makes an array from a list of primitives.
    family: literals
    operands: { dst: Out, values: Const }
    site: true
    runtime: new_const_array

  - name: AppendElements
    doc: Appends to an array literal under construction. A hole is an elision.
    family: generic
    operands: { array: In, values: Args }
    runtime: append_elements

  - name: NewRegExp
    doc: Evaluates a RegExp literal.
    family: generic
    operands: { dst: Out, pattern: Const, flags: Const }
    site: true
    runtime: new_reg_exp

  - name: AppendSpread
    doc: Appends what an iterable gives to an array literal under construction.
    family: generic
    operands: { array: In, iterable: In }
    runtime: append_spread

  - name: CopyProperties
    doc: CopyDataProperties into an object literal. `excluded` is an array of keys, or undefined.
    family: generic
    operands: { object: In, source: In, excluded: In }
    runtime: copy_properties

  - name: CloneObject
    doc: Makes the plain object `{ ...source }`.
    family: generic
    operands: { dst: Out, source: In }
    site: true
    runtime: clone_object

  - name: SetLiteralPrototype
    doc: Gives an object literal the value of its `__proto__` entry as prototype, if that is an object or null.
    family: generic
    operands: { object: In, prototype: In }
    runtime: set_literal_prototype

  - name: GetTemplate
    doc: GetTemplateObject. The constant lists the cooked strings, the raw ones, and a place for the result.
    family: generic
    operands: { dst: Out, strings: Const }
    runtime: get_template

  # Records and tuples

  - name: CheckItem
    doc: Gives a primitive, and throws for an object.
    family: generic
    operands: { dst: Out, value: In }
    ic: CheckItem
    runtime: check_item

  - name: NewTuple
    doc: Makes a tuple of these primitives.
    family: compounds
    operands: { dst: Out, items: Args }
    runtime: new_tuple
    throws: false

  - name: NewRecord
    doc: Makes a record of these primitives, under a tuple of as many sorted `keys`.
    family: compounds
    operands: { dst: Out, keys: Const, values: Args }
    runtime: new_record
    throws: false

  - name: AppendItems
    doc: Appends what an iterable gives to an array that is to become a tuple.
    family: generic
    operands: { array: In, iterable: In }
    runtime: append_items

  - name: ToTuple
    doc: Makes a tuple of such an array.
    family: generic
    operands: { dst: Out, array: In }
    runtime: to_tuple

  - name: DefineField
    doc: Adds a property to an object that is to become a record.
    family: generic
    operands: { object: In, key: In, value: In }
    runtime: define_field

  - name: ToRecord
    doc: Makes the record `#{ ...source }`.
    family: generic
    operands: { dst: Out, source: In }
    ic: ToRecord
    runtime: to_record

  - name: WithField
    doc: "Makes the record `#{ ...record, name: value }`."
    family: generic
    operands: { dst: Out, record: In, name: Const, value: In }
    ic: WithField
    runtime: with_field

  # Classes and methods. A `kind` is a `MethodKind`.

  - name: LinkClass
    doc: Makes the prototype of a new constructor, and links both to the heritage, which is the hole if there is none.
    family: generic
    operands: { dst: Out, constructor: In, heritage: In }
    runtime: link_class

  - name: DefineMethod
    doc: Defines a method, a getter or a setter.
    family: generic
    operands: { object: In, key: In, function: In, kind: u32, enumerable: bool }
    runtime: define_method

  - name: SetFunctionName
    doc: Names a new function after a property key.
    family: generic
    operands: { function: In, key: In, kind: u32 }
    runtime: set_function_name

  - name: NewPrivateName
    doc: Makes the key of a private field or of a brand.
    family: generic
    operands: { dst: Out, description: Const }
    runtime: new_private_name
    throws: false

  - name: GetPrototype
    doc: The prototype of an ordinary object, or null.
    family: generic
    operands: { dst: Out, object: In }
    ic: GetPrototype
    runtime: get_prototype
    throws: false

  - name: GetSuper
    doc: Reads `base[key]` with `this` as the receiver.
    family: generic
    operands: { dst: Out, base: In, key: In, this: In }
    ic: GetSuper
    runtime: get_super

  - name: SetSuper
    doc: Assigns to `base[key]` with `this` as the receiver.
    family: generic
    operands: { base: In, key: In, this: In, value: In, strict: bool }
    runtime: set_super

  # Calls

  - name: Call
    doc: Calls with an undefined `this`.
    family: calls
    operands: { dst: Out, callee: In, args: Args }
    ic: Call
    flow: frame

  - name: CallMethod
    doc: Calls with a `this`.
    family: calls
    operands: { dst: Out, callee: In, this: In, args: Args }
    ic: Call
    flow: frame

  - name: New
    doc: Constructs, for `new` and `super()`.
    family: calls
    operands: { dst: Out, callee: In, new_target: In, args: Args }
    ic: New
    flow: frame

  - name: NewSpread
    doc: Constructs with the elements of an array.
    family: generic
    operands: { dst: Out, callee: In, new_target: In, args: In }
    runtime: new_spread

  - name: ThrowBadResult
    doc: Throws, in the caller's realm, for a derived constructor that returns this primitive and has no `this` to give.
    family: generic
    operands: { value: In }
    runtime: throw_bad_result
    flow: stop

  # Iteration

  - name: ForInKeys
    doc: Lists the keys that `for…in` visits. The object is the result of ToObject.
    family: generic
    operands: { dst: Out, object: In }
    runtime: for_in_keys

  - name: ForInKey
    doc: The key at `index`; undefined if it has since been deleted; the hole after the last.
    family: generic
    operands: { dst: Out, object: In, keys: In, index: In }
    ic: ForInKey
    runtime: for_in_key

  - name: ArrayCursor
    doc: Zero if the value is an array whose iteration no script can observe, else undefined.
    family: generic
    operands: { dst: Out, value: In }
    ic: ArrayCursor
    runtime: array_cursor
    throws: false

  - name: IsIterationPlain
    doc: Whether no script can observe iteration over a new array.
    family: generic
    operands: { dst: Out }
    ic: IsIterationPlain
    runtime: is_iteration_plain
    throws: false

  - name: ArrayStep
    doc: The array's value at a cursor, or the hole if the cursor has reached its length.
    family: generic
    operands: { dst: Out, array: In, cursor: In }
    ic: ArrayStep
    runtime: array_step

  - name: IteratorAt
    doc: The iterator that a cursor has stood for, which closing needs once a script could observe it.
    family: generic
    operands: { dst: Out, array: In, cursor: In }
    runtime: iterator_at

  - name: ThrowNotIterable
    doc: Throws the TypeError for a value that has no iterator.
    family: generic
    operands: { value: In }
    runtime: throw_not_iterable
    flow: stop

  - name: CloseIterator
    doc: IteratorClose. It closes `quietly`, ignoring the outcome, while an exception is on its way.
    family: generic
    operands: { iterator: In, quietly: bool }
    runtime: close_iterator

  - name: NewAsyncFromSync
    doc: CreateAsyncFromSyncIterator.
    family: generic
    operands: { dst: Out, iterator: In, next: In }
    runtime: new_async_from_sync
    throws: false

  # `using`. The resources of a block are kept in an array that scripts never see.

  - name: AddResource
    doc: AddDisposableResource.
    family: generic
    operands: { resources: In, value: In, awaits: bool }
    runtime: add_resource

  - name: DisposeNext
    doc: Disposes of resources until there is something to await, which is the result. The hole once all are done.
    family: generic
    operands: { dst: Out, resources: In }
    runtime: dispose_next

  - name: SuppressError
    doc: The error, wrapped in a SuppressedError with the earlier one unless that is the hole.
    family: generic
    operands: { dst: Out, error: In, earlier: In }
    runtime: suppress_error
    throws: false

  # Modules

  - name: ImportMeta
    doc: The `import.meta` of a module.
    family: generic
    operands: { dst: Out, module: In }
    runtime: import_meta

  - name: ImportCall
    doc: Evaluates `import()` in the script or module that is named `referrer`.
    family: generic
    operands: { dst: Out, referrer: Const, specifier: In, options: In }
    runtime: import_call

  # Generators and async functions

  - name: Resume
    doc: Starts a function that can suspend. If `new.target` holds a coroutine, restores its registers and goes on after its `Suspend`.
    family: coroutines
    flow: frame
    throws: false

  - name: NewCoroutine
    doc: Makes the generator object, or the hidden state, of the running function.
    family: generic
    operands: { dst: Out, callee: In, this: In }
    runtime: new_coroutine

  - name: Suspend
    doc: Saves the live registers in the coroutine and returns `value`. On resumption, `dst` is the value sent.
    family: coroutines
    operands: { dst: Out, coroutine: In, value: In, point: u32 }
    flow: frame
    throws: false

  - name: FinishGenerator
    doc: Marks a generator as finished, and makes its last iterator result.
    family: generic
    operands: { dst: Out, generator: In, value: In }
    runtime: finish_generator

  - name: Await
    doc: Has the coroutine resumed once the value settles. The result is what the `Suspend` that follows must return.
    family: generic
    operands: { dst: Out, coroutine: In, value: In }
    runtime: await_value

  - name: SettleAsync
    doc: Resolves or rejects an async function's promise, which is the result.
    family: generic
    operands: { dst: Out, coroutine: In, value: In, rejects: bool }
    runtime: settle_async
