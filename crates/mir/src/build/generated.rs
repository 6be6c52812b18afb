//! Generated from `crates/bytecode/ops.yaml` by `cargo xtask gen`. Do not edit.

use colobus_abi::Special;
use colobus_bytecode::{ConstId, IcId, Instr, Pc, Reg, RegList, RegOrInt, Targets};

pub trait Moves {
    /// Copies a register or an integer.
    fn move_op(&mut self, dst: Reg, value: RegOrInt);
    /// Loads undefined, null, a boolean or the hole.
    fn load_special(&mut self, dst: Reg, value: Special);
    /// Loads a number, a string, a BigInt or a tuple.
    fn load_const(&mut self, dst: Reg, value: ConstId);
    /// Reads an internal field of an object that is known to have it.
    fn get_field(&mut self, dst: Reg, object: Reg, field: u32);
}

pub trait Control {
    /// Jumps. Only a `LoopHead` may be the target of a jump backwards, of any kind.
    fn jump(&mut self, target: Pc);
    /// Branches on ToBoolean.
    fn jump_if_truthy(&mut self, value: Reg, sense: bool, target: Pc);
    /// Branches on identity with a special value.
    fn jump_if_special(&mut self, value: Reg, special: Special, sense: bool, target: Pc);
    /// Branches on whether the value is null or undefined.
    fn jump_if_nullish(&mut self, value: Reg, sense: bool, target: Pc);
    /// Branches on whether the value is an object.
    fn jump_if_object(&mut self, value: Reg, sense: bool, target: Pc);
    /// Jumps to `targets[value - low]` if the value is a number that selects one, else goes on.
    fn switch(&mut self, value: Reg, low: u32, targets: Targets<'_>);
    /// Starts each turn of a loop. It takes interrupts, and is where a frame changes tier.
    fn loop_head(&mut self, ic: IcId);
    /// Leaves the function.
    fn return_op(&mut self, value: Reg);
    /// Takes the pending exception. Every handler starts with it.
    fn catch(&mut self, dst: Reg, ic: IcId);
}

pub trait Predicates {
    /// The `!` operator.
    fn not(&mut self, dst: Reg, value: Reg);
    /// Tests identity with a special value.
    fn is_special(&mut self, dst: Reg, value: Reg, special: Special);
    /// Tests for null or undefined.
    fn is_nullish(&mut self, dst: Reg, value: Reg);
    /// Compares `typeof value` with a literal. `expected` is a `TypeName`.
    fn type_of_is(&mut self, dst: Reg, value: Reg, expected: u32);
}

pub trait Scopes {
    /// Loads the scope record that the running function closed over, or undefined.
    fn load_callee_scope(&mut self, dst: Reg);
    /// Makes a scope record. The first `holes` of its `slots` start as the hole, the rest as undefined.
    fn new_scope(&mut self, dst: Reg, parent: Reg, slots: u32, holes: u32);
    /// Copies a record of `slots` slots, for the next turn of a loop.
    fn copy_scope(&mut self, dst: Reg, scope: Reg, slots: u32);
    /// Reads a captured variable. With `once`, it never changes after it first holds something other than undefined or the hole.
    fn get_slot(&mut self, dst: Reg, scope: Reg, hops: u32, slot: u32, once: bool);
    /// Writes a captured variable.
    fn set_slot(&mut self, scope: Reg, hops: u32, slot: u32, value: Reg);
    /// Throws a ReferenceError if the value is the hole. The name `this` stands for an uncalled `super()`.
    fn check_initialized(&mut self, value: Reg, name: ConstId);
    /// Makes a function object.
    fn new_closure(&mut self, dst: Reg, function: ConstId, scope: Reg);
}

pub trait Calls {
    /// Calls with an undefined `this`.
    fn call(&mut self, dst: Reg, callee: Reg, args: RegList<'_>, ic: IcId);
    /// Calls with a `this`.
    fn call_method(&mut self, dst: Reg, callee: Reg, this: Reg, args: RegList<'_>, ic: IcId);
    /// Constructs, for `new` and `super()`.
    fn new_op(&mut self, dst: Reg, callee: Reg, new_target: Reg, args: RegList<'_>, ic: IcId);
}

pub trait Coroutines {
    /// Starts a function that can suspend. If `new.target` holds a coroutine, restores its registers and goes on after its `Suspend`.
    fn resume(&mut self);
    /// Saves the live registers in the coroutine and returns `value`. On resumption, `dst` is the value sent.
    fn suspend(&mut self, dst: Reg, coroutine: Reg, value: Reg, point: u32);
}

pub trait Debugging {
    /// A place at which a debugger can pause. Only debuggable code has it.
    fn waypoint(&mut self, index: u32);
}

pub trait Literals {
    /// Makes a plain object whose first properties are the distinct, non-index `names` with these values. `spare` more are expected.
    fn new_object(&mut self, dst: Reg, names: ConstId, spare: u32, values: RegList<'_>, ic: IcId);
    /// Makes an array of these values. A hole is an elision.
    fn new_array(&mut self, dst: Reg, values: RegList<'_>, ic: IcId);
    /// Makes an `arguments` object that is not mapped. It comes before any write to a parameter.
    fn new_arguments(&mut self, dst: Reg, callee: Reg, strict: bool);
    /// Makes an array of the arguments after the first `skip`.
    fn new_rest(&mut self, dst: Reg, skip: u32);
    /// Makes an array from a list of primitives.
    fn new_const_array(&mut self, dst: Reg, values: ConstId, ic: IcId);
}

pub trait Compounds {
    /// Makes a tuple of these primitives.
    fn new_tuple(&mut self, dst: Reg, items: RegList<'_>);
    /// Makes a record of these primitives, under a tuple of as many sorted `keys`.
    fn new_record(&mut self, dst: Reg, keys: ConstId, values: RegList<'_>);
}

pub trait Generic {
    /// Compiles the current instruction through its cache if it has one, and its runtime function if not.
    fn generic(&mut self);
}

pub fn dispatch(
    compiler: &mut (
             impl Generic
             + Moves
             + Control
             + Predicates
             + Scopes
             + Calls
             + Coroutines
             + Debugging
             + Literals
             + Compounds
         ),
    instr: Instr<'_>,
) {
    match instr {
        Instr::Move { dst, value } => compiler.move_op(dst, value),
        Instr::LoadSpecial { dst, value } => compiler.load_special(dst, value),
        Instr::LoadConst { dst, value } => compiler.load_const(dst, value),
        Instr::GetField { dst, object, field } => compiler.get_field(dst, object, field),
        Instr::Jump { target } => compiler.jump(target),
        Instr::JumpIfTruthy { value, sense, target } => compiler.jump_if_truthy(value, sense, target),
        Instr::JumpIfSpecial { value, special, sense, target } => {
            compiler.jump_if_special(value, special, sense, target)
        }
        Instr::JumpIfNullish { value, sense, target } => compiler.jump_if_nullish(value, sense, target),
        Instr::JumpIfObject { value, sense, target } => compiler.jump_if_object(value, sense, target),
        Instr::Switch { value, low, targets } => compiler.switch(value, low, targets),
        Instr::LoopHead { ic } => compiler.loop_head(ic),
        Instr::Return { value } => compiler.return_op(value),
        Instr::Catch { dst, ic } => compiler.catch(dst, ic),
        Instr::Not { dst, value } => compiler.not(dst, value),
        Instr::IsSpecial { dst, value, special } => compiler.is_special(dst, value, special),
        Instr::IsNullish { dst, value } => compiler.is_nullish(dst, value),
        Instr::TypeOfIs { dst, value, expected } => compiler.type_of_is(dst, value, expected),
        Instr::LoadCalleeScope { dst } => compiler.load_callee_scope(dst),
        Instr::NewScope { dst, parent, slots, holes } => compiler.new_scope(dst, parent, slots, holes),
        Instr::CopyScope { dst, scope, slots } => compiler.copy_scope(dst, scope, slots),
        Instr::GetSlot { dst, scope, hops, slot, once } => compiler.get_slot(dst, scope, hops, slot, once),
        Instr::SetSlot { scope, hops, slot, value } => compiler.set_slot(scope, hops, slot, value),
        Instr::CheckInitialized { value, name } => compiler.check_initialized(value, name),
        Instr::NewClosure { dst, function, scope } => compiler.new_closure(dst, function, scope),
        Instr::Call { dst, callee, args, ic } => compiler.call(dst, callee, args, ic),
        Instr::CallMethod { dst, callee, this, args, ic } => {
            compiler.call_method(dst, callee, this, args, ic)
        }
        Instr::New { dst, callee, new_target, args, ic } => {
            compiler.new_op(dst, callee, new_target, args, ic)
        }
        Instr::Resume {} => compiler.resume(),
        Instr::Suspend { dst, coroutine, value, point } => compiler.suspend(dst, coroutine, value, point),
        Instr::Waypoint { index } => compiler.waypoint(index),
        Instr::NewObject { dst, names, spare, values, ic } => {
            compiler.new_object(dst, names, spare, values, ic)
        }
        Instr::NewArray { dst, values, ic } => compiler.new_array(dst, values, ic),
        Instr::NewArguments { dst, callee, strict } => compiler.new_arguments(dst, callee, strict),
        Instr::NewRest { dst, skip } => compiler.new_rest(dst, skip),
        Instr::NewConstArray { dst, values, ic } => compiler.new_const_array(dst, values, ic),
        Instr::NewTuple { dst, items } => compiler.new_tuple(dst, items),
        Instr::NewRecord { dst, keys, values } => compiler.new_record(dst, keys, values),
        _ => compiler.generic(),
    }
}
