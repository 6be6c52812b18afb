//! Tests, and the ends of blocks.

use colobus_abi::value::DOUBLE_HOLE;
use colobus_abi::{Compare, Types};
use colobus_masm::*;
use colobus_mir::{Repr, Test, Type};
use colobus_vm::compiled::layout;

use super::arithmetic::alu;
use super::generated::Control;
use super::{Generator, Operand};

impl Generator<'_> {
    /// Sets the flags, if one condition then says whether the test holds.
    fn condition(&mut self, test: Test, value: Operand, others: &[Operand]) -> Option<Cond> {
        let masm = &mut self.masm;
        Some(match test {
            Test::Truthy if value.is_double() => masm.test_double_truthy(value.into()),
            Test::Truthy if value.ty.repr != Repr::Value => {
                masm.test(W32, value.into(), value);
                Cond::NOT_ZERO
            }
            Test::Is(
                types @ (Types::INT32 | Types::NUMBER | Types::UNDEFINED | Types::NULL | Types::NULLISH),
            ) => masm.test_types(value.into(), types),
            Test::Succeeded => masm.test_exception(value.into()).is(false),
            Test::Shape { id, .. } => {
                masm.alu_imm(Alu::Cmp, W32, Gpr::from(value).at(0), id.0 as i32);
                Cond::Equal
            }
            Test::Class(class) => masm.test_class(value.into(), class),
            Test::Elements(kinds) => masm.test_elements(value.into(), kinds),
            Test::Callable => masm.test_callable(value.into()),
            Test::Feedback(feedback) => {
                masm.mov_imm(SCRATCH, feedback);
                masm.compare_word(SCRATCH, Gpr::from(value).at(layout::CALLABLE_FEEDBACK).into())
            }
            Test::Same => masm.compare_word(value.into(), others[0].into()),
            Test::Int32(_) | Test::Below => {
                alu(masm, Alu::Cmp, value.into(), others[0].into());
                if let Test::Int32(compare) = test { Cond::signed(compare) } else { Cond::Below }
            }
            Test::Word { op, is_signed } => {
                masm.compare_word(value.into(), others[0].into());
                Cond::of(op, is_signed)
            }
            Test::DoubleHole => {
                masm.double_to_bits(SCRATCH, value.into());
                masm.shift_imm(Shift::Right, W64, SCRATCH, 32);
                masm.alu_imm(Alu::Cmp, W32, SCRATCH, (DOUBLE_HOLE >> 32) as i32);
                Cond::Equal
            }
            _ => return None,
        })
    }

    fn compare_doubles(&mut self, compare: Compare, lhs: Operand, rhs: Operand, sense: bool, target: Label) {
        rhs.constant().inspect(|_| self.sse(Sse::Load, FLOAT_SCRATCH, rhs));
        let rhs = if rhs.constant().is_some() { FLOAT_SCRATCH } else { rhs.into() };
        self.masm.branch_doubles(compare, lhs.into(), rhs, sense, target);
    }

    /// Jumps if the test's outcome is `sense`.
    fn jump_if(&mut self, test: Test, value: Operand, others: &[Operand], sense: bool, target: Label) {
        if let Some(holds) = self.condition(test, value, others) {
            return self.masm.branch(holds.is(sense), target);
        }
        let known = value.ty.types;
        match test {
            Test::Is(types) => return self.masm.branch_types(value.into(), known, types, sense, target),
            Test::Truthy => return self.masm.branch_truthy(value.into(), known, sense, target),
            Test::Double(compare) => return self.compare_doubles(compare, value, others[0], sense, target),
            _ => {}
        }
        let fails = if sense { self.masm.label() } else { target };
        match test {
            Test::TypeOf(name) => self.masm.guard_type_name(value.into(), known, name, fails),
            Test::Inherits => self.masm.guard_inherits(value.into(), known, others[0].into(), fails),
            Test::BigIntSize(size) => self.masm.guard_bigint_size(value.into(), size, fails),
            Test::NoProxy => self.masm.guard_no_proxy(value.into(), known, fails),
            Test::EqualStrings => self.masm.guard_equal_strings(value.into(), others[0].into(), fails),
            Test::LooselyIdentical => {
                self.masm.guard_loosely_identical(value.into(), others[0].into(), fails)
            }
            Test::Is(_)
            | Test::Truthy
            | Test::Double(_)
            | Test::Succeeded
            | Test::Shape { .. }
            | Test::Class(_)
            | Test::Elements(_)
            | Test::Callable
            | Test::Feedback(_)
            | Test::Same
            | Test::Int32(_)
            | Test::Below
            | Test::Word { .. }
            | Test::DoubleHole => unreachable!("{test:?} was emitted above"),
        }
        if sense {
            self.masm.jump(target);
            self.masm.bind(fails);
        }
    }

    fn successor(&self, index: usize) -> Label {
        self.labels[self.block.successors[index].index()]
    }

    fn go_to(&mut self, target: Label) {
        if self.next != Some(target) {
            self.masm.jump(target);
        }
    }
}

impl Control for Generator<'_> {
    fn set(&mut self, dst: Gpr, value: Operand, others: &[Operand], test: Test, sense: bool) {
        if let Some(holds) = self.condition(test, value, others) {
            return self.masm.set_if(holds.is(sense), dst);
        }
        let (no, done) = (self.masm.label(), self.masm.label());
        self.jump_if(test, value, others, !sense, no);
        self.masm.mov_imm(dst, 1);
        self.masm.jump(done);
        self.masm.bind(no);
        self.masm.mov_imm(dst, 0);
        self.masm.bind(done);
    }

    fn guard(&mut self, value: Operand, others: &[Operand], test: Test, sense: bool) {
        let exit = self.exit();
        self.jump_if(test, value, others, !sense, exit);
    }

    fn assert(&mut self, value: Operand, others: &[Operand], test: Test) {
        let (unknown, trap) =
            (Operand { ty: Type { types: Types::ANY, ..value.ty }, ..value }, self.masm.defer(Masm::trap));
        self.jump_if(test, unknown, others, false, trap);
    }

    fn branch(&mut self, value: Operand, others: &[Operand], test: Test) {
        let is_cold = |index: usize| self.function.blocks[self.block.successors[index].index()].is_cold;
        // The side that is reached without a jump, if either is.
        let stays =
            self.next == Some(self.successor(0)) || self.next != Some(self.successor(1)) && is_cold(1);
        self.jump_if(test, value, others, !stays, self.successor(stays.into()));
        self.go_to(self.successor((!stays).into()));
    }

    fn jump(&mut self) {
        self.go_to(self.successor(0));
    }

    fn switch(&mut self, index: Gpr) {
        let cases = self.block.successors.len() - 1;
        self.masm.switch(index, (0..cases).map(|case| self.successor(case)).collect());
        self.go_to(self.successor(cases));
    }

    fn return_op(&mut self) {
        if self.settings.is_sampled {
            self.check_stack(RBP);
        }
        self.masm.leave_and_return();
    }

    fn bail(&mut self, _: colobus_abi::Reason) {
        self.masm.mov_imm(SCRATCH, self.exits.len() as u64 - 1);
        self.masm.jump_to(Word::Bailout.address());
    }

    fn unreachable(&mut self) {
        self.masm.trap();
    }
}
