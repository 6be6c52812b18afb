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

pub trait Arithmetic {
    /// The `+` operator.
    fn add(&mut self, dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId);
    /// The `-` operator.
    fn sub(&mut self, dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId);
    /// The `*` operator.
    fn mul(&mut self, dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId);
    /// The `/` operator.
    fn div(&mut self, dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId);
    /// The `%` operator.
    fn rem(&mut self, dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId);
    /// The `**` operator.
    fn pow(&mut self, dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId);
    /// The `&` operator.
    fn bit_and(&mut self, dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId);
    /// The `|` operator.
    fn bit_or(&mut self, dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId);
    /// The `^` operator.
    fn bit_xor(&mut self, dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId);
    /// The `<<` operator.
    fn shl(&mut self, dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId);
    /// The `>>` operator.
    fn shr(&mut self, dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId);
    /// The `>>>` operator.
    fn ushr(&mut self, dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId);
    /// Unary `-`.
    fn neg(&mut self, dst: Reg, value: Reg, ic: IcId);
    /// The `~` operator.
    fn bit_not(&mut self, dst: Reg, value: Reg, ic: IcId);
    /// ToNumeric, plus one.
    fn inc(&mut self, dst: Reg, value: Reg, ic: IcId);
    /// ToNumeric, minus one.
    fn dec(&mut self, dst: Reg, value: Reg, ic: IcId);
    /// Unary `+`.
    fn to_number(&mut self, dst: Reg, value: Reg, ic: IcId);
    /// The value of `x++` and `x--`.
    fn to_numeric(&mut self, dst: Reg, value: Reg, ic: IcId);
}

pub trait Comparisons {
    /// The `==` operator.
    fn equal(&mut self, dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId);
    /// The `===` operator.
    fn strict_equal(&mut self, dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId);
    /// The `<` operator.
    fn less(&mut self, dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId);
    /// The `<=` operator.
    fn less_equal(&mut self, dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId);
    /// The `>` operator.
    fn greater(&mut self, dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId);
    /// The `>=` operator.
    fn greater_equal(&mut self, dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId);
    /// Branches on `==`.
    fn jump_if_equal(&mut self, lhs: Reg, rhs: RegOrInt, sense: bool, target: Pc, ic: IcId);
    /// Branches on `===`.
    fn jump_if_strict_equal(&mut self, lhs: Reg, rhs: RegOrInt, sense: bool, target: Pc, ic: IcId);
    /// Branches on `<`.
    fn jump_if_less(&mut self, lhs: Reg, rhs: RegOrInt, sense: bool, target: Pc, ic: IcId);
    /// Branches on `<=`.
    fn jump_if_less_equal(&mut self, lhs: Reg, rhs: RegOrInt, sense: bool, target: Pc, ic: IcId);
    /// Branches on `>`.
    fn jump_if_greater(&mut self, lhs: Reg, rhs: RegOrInt, sense: bool, target: Pc, ic: IcId);
    /// Branches on `>=`.
    fn jump_if_greater_equal(&mut self, lhs: Reg, rhs: RegOrInt, sense: bool, target: Pc, ic: IcId);
}

pub trait Properties {
    /// Reads `object.name`.
    fn get_prop(&mut self, dst: Reg, object: Reg, name: ConstId, ic: IcId);
    /// Assigns to `object.name`.
    fn set_prop(&mut self, object: Reg, name: ConstId, value: Reg, strict: bool, ic: IcId);
    /// CreateDataPropertyOrThrow, for literals and class fields.
    fn define_prop(&mut self, object: Reg, name: ConstId, value: Reg, ic: IcId);
    /// Reads `object[key]`.
    fn get_elem(&mut self, dst: Reg, object: Reg, key: RegOrInt, ic: IcId);
    /// Assigns to `object[key]`.
    fn set_elem(&mut self, object: Reg, key: RegOrInt, value: Reg, strict: bool, ic: IcId);
    /// Reads a global lexical or a property of the global object. With `lenient`, a missing one is undefined.
    fn get_global(&mut self, dst: Reg, name: ConstId, lenient: bool, ic: IcId);
    /// Assigns to a global lexical or a property of the global object.
    fn set_global(&mut self, name: ConstId, value: Reg, strict: bool, ic: IcId);
}

pub trait Debugging {
    /// A place at which a debugger can pause. Only debuggable code has it.
    fn waypoint(&mut self, index: u32);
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
             + Arithmetic
             + Comparisons
             + Properties
             + Debugging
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
        Instr::Add { dst, lhs, rhs, ic } => compiler.add(dst, lhs, rhs, ic),
        Instr::Sub { dst, lhs, rhs, ic } => compiler.sub(dst, lhs, rhs, ic),
        Instr::Mul { dst, lhs, rhs, ic } => compiler.mul(dst, lhs, rhs, ic),
        Instr::Div { dst, lhs, rhs, ic } => compiler.div(dst, lhs, rhs, ic),
        Instr::Rem { dst, lhs, rhs, ic } => compiler.rem(dst, lhs, rhs, ic),
        Instr::Pow { dst, lhs, rhs, ic } => compiler.pow(dst, lhs, rhs, ic),
        Instr::BitAnd { dst, lhs, rhs, ic } => compiler.bit_and(dst, lhs, rhs, ic),
        Instr::BitOr { dst, lhs, rhs, ic } => compiler.bit_or(dst, lhs, rhs, ic),
        Instr::BitXor { dst, lhs, rhs, ic } => compiler.bit_xor(dst, lhs, rhs, ic),
        Instr::Shl { dst, lhs, rhs, ic } => compiler.shl(dst, lhs, rhs, ic),
        Instr::Shr { dst, lhs, rhs, ic } => compiler.shr(dst, lhs, rhs, ic),
        Instr::Ushr { dst, lhs, rhs, ic } => compiler.ushr(dst, lhs, rhs, ic),
        Instr::Neg { dst, value, ic } => compiler.neg(dst, value, ic),
        Instr::BitNot { dst, value, ic } => compiler.bit_not(dst, value, ic),
        Instr::Inc { dst, value, ic } => compiler.inc(dst, value, ic),
        Instr::Dec { dst, value, ic } => compiler.dec(dst, value, ic),
        Instr::ToNumber { dst, value, ic } => compiler.to_number(dst, value, ic),
        Instr::ToNumeric { dst, value, ic } => compiler.to_numeric(dst, value, ic),
        Instr::Equal { dst, lhs, rhs, ic } => compiler.equal(dst, lhs, rhs, ic),
        Instr::StrictEqual { dst, lhs, rhs, ic } => compiler.strict_equal(dst, lhs, rhs, ic),
        Instr::Less { dst, lhs, rhs, ic } => compiler.less(dst, lhs, rhs, ic),
        Instr::LessEqual { dst, lhs, rhs, ic } => compiler.less_equal(dst, lhs, rhs, ic),
        Instr::Greater { dst, lhs, rhs, ic } => compiler.greater(dst, lhs, rhs, ic),
        Instr::GreaterEqual { dst, lhs, rhs, ic } => compiler.greater_equal(dst, lhs, rhs, ic),
        Instr::JumpIfEqual { lhs, rhs, sense, target, ic } => {
            compiler.jump_if_equal(lhs, rhs, sense, target, ic)
        }
        Instr::JumpIfStrictEqual { lhs, rhs, sense, target, ic } => {
            compiler.jump_if_strict_equal(lhs, rhs, sense, target, ic)
        }
        Instr::JumpIfLess { lhs, rhs, sense, target, ic } => {
            compiler.jump_if_less(lhs, rhs, sense, target, ic)
        }
        Instr::JumpIfLessEqual { lhs, rhs, sense, target, ic } => {
            compiler.jump_if_less_equal(lhs, rhs, sense, target, ic)
        }
        Instr::JumpIfGreater { lhs, rhs, sense, target, ic } => {
            compiler.jump_if_greater(lhs, rhs, sense, target, ic)
        }
        Instr::JumpIfGreaterEqual { lhs, rhs, sense, target, ic } => {
            compiler.jump_if_greater_equal(lhs, rhs, sense, target, ic)
        }
        Instr::GetProp { dst, object, name, ic } => compiler.get_prop(dst, object, name, ic),
        Instr::SetProp { object, name, value, strict, ic } => {
            compiler.set_prop(object, name, value, strict, ic)
        }
        Instr::DefineProp { object, name, value, ic } => compiler.define_prop(object, name, value, ic),
        Instr::GetElem { dst, object, key, ic } => compiler.get_elem(dst, object, key, ic),
        Instr::SetElem { object, key, value, strict, ic } => {
            compiler.set_elem(object, key, value, strict, ic)
        }
        Instr::GetGlobal { dst, name, lenient, ic } => compiler.get_global(dst, name, lenient, ic),
        Instr::SetGlobal { name, value, strict, ic } => compiler.set_global(name, value, strict, ic),
        Instr::Waypoint { index } => compiler.waypoint(index),
        _ => compiler.generic(),
    }
}
