//! The portable interface, which each back end implements.

use colobus_abi::Arith;

use crate::{Address, Arg, Cond, Fpr, Gpr, Label, Masm, Width};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alu {
    Add,
    Sub,
    Mul,
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shift {
    Left,
    Right,
    RightSigned,
}

impl Shift {
    pub fn right(is_signed: bool) -> Shift {
        if is_signed { Shift::RightSigned } else { Shift::Right }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatFn {
    Floor,
    Ceil,
    Trunc,
    Sqrt,
    Abs,
    /// To the nearest single, and back.
    Fround,
}

/// Every operation takes any operands, and its destination may be one of them, unless it says otherwise. A back
/// end picks the shortest instructions that it has for those operands.
///
/// Where one instruction cannot take them, a back end may use [`crate::SCRATCH`], which is then not among them:
/// for two operands in memory, an [`Arg::AddressOf`] or an [`Arg::Float`] that is not simply moved, a constant of more
/// than 32 bits, and where an operation says so. Arithmetic is on 32 or 64 bits.
pub trait Instructions {
    /// Copies or loads, with zero extension. An address, and a double's bits, are moved as 64 bits.
    fn mov(&mut self, width: Width, dst: Gpr, src: impl Into<Arg>);
    /// Loads 8 or 16 bits, and extends their sign to 32.
    fn load_signed(&mut self, width: Width, dst: Gpr, src: Address);
    /// From 32 bits to 64.
    fn sign_extend(&mut self, dst: Gpr, src: Gpr);
    /// A double is stored as 64 bits.
    fn store(&mut self, width: Width, dst: Address, src: impl Into<Arg>);
    /// Stores words one after another.
    fn store_words(&mut self, first: Address, words: &[Arg]);
    /// Loads registers of either kind from words that follow one another. The address uses none of them.
    fn load_words(&mut self, registers: &[Arg], first: Address);
    /// Pushes words on the JS stack, so that the first is at the lowest address. If there are several, none is
    /// found through the stack pointer.
    fn push_words(&mut self, words: &[Arg]);

    /// Gives `if_true`, which is in a register or in memory that can always be read, or `otherwise`. The condition
    /// is on integers.
    fn select(&mut self, cond: Cond, width: Width, dst: Gpr, if_true: impl Into<Arg>, otherwise: Gpr);
    /// Gives one or zero. For a condition on doubles it may use both scratch registers.
    fn set_if(&mut self, cond: Cond, dst: Gpr);

    /// Wraps on overflow.
    fn alu(&mut self, op: Alu, width: Width, dst: Gpr, lhs: Gpr, rhs: impl Into<Arg>);
    /// Adds, subtracts or multiplies signed numbers, and jumps if the result does not fit. A sum or a difference has
    /// then wrapped. A difference whose destination is only its right operand uses the scratch register.
    fn checked(&mut self, op: Alu, width: Width, dst: Gpr, lhs: Gpr, rhs: impl Into<Arg>, overflow: Label);
    /// Adds or subtracts unsigned words, and jumps if the result does not fit. `dst` is neither operand.
    fn checked_unsigned(&mut self, op: Alu, dst: Gpr, lhs: Gpr, rhs: Gpr, overflow: Label);
    /// Multiplies unsigned words, and jumps if the result does not fit. `dst` and `temp` are the target's
    /// `DIVISION_RESULTS` if it has any, and are neither operand.
    fn checked_unsigned_product(&mut self, dst: Gpr, temp: Gpr, lhs: Gpr, rhs: Gpr, overflow: Label);
    /// The divisor is not zero, and the quotient fits. The results are neither operand, and are either the
    /// target's `DIVISION_RESULTS` or apart from them. Without `wants_remainder` the second is only a temp.
    /// It may use the scratch register.
    fn divide(
        &mut self,
        width: Width,
        is_signed: bool,
        results: [Gpr; 2],
        operands: [Gpr; 2],
        wants_remainder: bool,
    );
    /// The count is taken modulo the width. One in a register other than the target's `SHIFT_COUNT` may use the
    /// scratch register.
    fn shift(&mut self, op: Shift, width: Width, dst: Gpr, src: Gpr, count: impl Into<Arg>);
    /// Of 32 bits, by 1 to 31.
    fn rotate_left(&mut self, dst: Gpr, src: Gpr, count: u8);
    fn negate(&mut self, width: Width, dst: Gpr, src: Gpr);
    /// Of 32 bits. It may use the scratch register.
    fn count_leading_zeros(&mut self, dst: Gpr, src: Gpr);
    /// Of 64 bits, in place.
    fn reverse_bytes(&mut self, word: Gpr);
    /// Adds one to 32 bits in memory.
    fn increment(&mut self, counter: Address);
    /// Subtracts from 32 bits in memory, and jumps if they are then negative.
    fn count_down(&mut self, counter: Address, amount: u8, expired: Label);

    /// Copies or loads 64 bits.
    fn mov_double(&mut self, dst: Fpr, src: impl Into<Arg>);
    fn load_single(&mut self, dst: Fpr, src: Address);
    /// It may use the floating-point scratch register.
    fn store_single(&mut self, dst: Address, src: Fpr);
    /// Any operator but the remainder. If `dst` is only the right operand, it may use the floating-point scratch
    /// register.
    fn float(&mut self, op: Arith, dst: Fpr, lhs: Fpr, rhs: impl Into<Arg>);
    /// It may use the floating-point scratch register.
    fn float_fn(&mut self, function: FloatFn, dst: Fpr, src: Fpr);
    /// NaN if either is, and negative zero is less than zero.
    fn float_min_max(&mut self, is_max: bool, dst: Fpr, lhs: Fpr, rhs: Fpr);
    /// From a signed integer.
    fn int_to_double(&mut self, width: Width, dst: Fpr, src: Gpr);
    /// Rounds toward zero, to 32 bits. What does not fit gives some int32.
    fn double_to_int(&mut self, dst: Gpr, src: Fpr);
    /// Rounds toward zero, modulo 2^32. For a double too large for the processor to do that, `slowly` is emitted to
    /// give the result instead.
    fn wrap_double(&mut self, dst: Gpr, src: Fpr, slowly: impl FnOnce(&mut Masm) + 'static);
    /// Rounds to the nearest of 0 to 255, halves to even, and NaN to zero. It may use the floating-point scratch
    /// register.
    fn clamp_double(&mut self, dst: Gpr, src: Fpr);

    fn jump(&mut self, target: Label);
    /// A comparison of a double with one that is in no register may use the floating-point scratch register.
    fn branch(&mut self, cond: Cond, target: Label);
    /// Like [`Instructions::branch`], to a label that is only a few instructions ahead.
    fn branch_near(&mut self, cond: Cond, target: Label);
    /// Jumps to `targets[index]`, or goes on if there is none. It may use the scratch register.
    fn switch(&mut self, index: Gpr, targets: Vec<Label>);
    fn jump_to(&mut self, target: impl Into<Arg>);
    /// Calls from code that has a frame, and so has put its own return address away. The next offset is the one
    /// that the call returns to.
    fn call(&mut self, target: impl Into<Arg>);
    /// Calls from any code, even a stub with no frame, which can still return afterwards.
    fn call_from_anywhere(&mut self, target: impl Into<Arg>);
    /// Returns, and then takes some bytes off the JS stack.
    fn ret_and_drop(&mut self, bytes: u8);
    /// Puts the return address and the frame pointer on the JS stack, and points the frame pointer at them.
    fn link_frame(&mut self);
    /// Undoes [`Instructions::link_frame`], wherever the stack pointer is.
    fn leave_frame(&mut self);
    /// At the start of called code, takes the return address off the JS stack if it is there. Gives the register that
    /// has it, which may be `temp`.
    fn take_return_address(&mut self, temp: Gpr) -> Gpr;
    /// Puts back what [`Instructions::take_return_address`] gave.
    fn give_return_address(&mut self, address: Gpr);
    fn trap(&mut self);
    /// Pads with no-ops.
    fn align(&mut self, alignment: u32);
}

macro_rules! shorthands {
    ($($name:ident: $op:ident),*) => {$(
        pub fn $name(&mut self, width: Width, dst: Gpr, lhs: Gpr, rhs: impl Into<Arg>) {
            self.alu(Alu::$op, width, dst, lhs, rhs);
        }
    )*};
}

impl Masm {
    shorthands!(add: Add, sub: Sub, mul: Mul, and: And, or: Or, xor: Xor);

    /// Copies or loads 64 bits into a register of either kind.
    pub fn load_word(&mut self, register: Arg, src: impl Into<Arg>) {
        match register {
            Arg::Register(dst) => self.mov(Width::W64, dst, src),
            Arg::Float(dst) => self.mov_double(dst, src),
            other => unreachable!("{other:?} is no register"),
        }
    }

    pub fn push(&mut self, word: impl Into<Arg>) {
        self.push_words(&[word.into()]);
    }

    pub fn ret(&mut self) {
        self.ret_and_drop(0);
    }
}
