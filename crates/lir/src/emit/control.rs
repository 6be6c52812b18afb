//! Tests, and the ends of blocks.

use colobus_abi::value::DOUBLE_HOLE;
use colobus_abi::{Types, layout};
use colobus_masm::*;
use colobus_mir::{Repr, Test, Type};

use super::generated::Control;
use super::{Generator, Operand};

impl Generator<'_> {
    /// The condition that the test holds, if one can say that.
    fn condition(&mut self, test: Test, value: Operand, others: &[Operand]) -> Option<Cond> {
        let masm = &mut self.masm;
        Some(match test {
            Test::Truthy if value.is_double() => Cond::is_truthy(value.into()),
            Test::Truthy if value.ty.repr != Repr::Value => !W32.zero(value),
            Test::Is(
                types @ (Types::INT32 | Types::NUMBER | Types::UNDEFINED | Types::NULL | Types::NULLISH),
            ) => masm.test_types(value.into(), types),
            Test::Succeeded => !Cond::threw(value.into()),
            Test::Shape { id, .. } => W32.equal(Gpr::from(value).at(0), id.0),
            Test::Class(class) => Cond::has_class(value.into(), class),
            Test::Elements(kinds) => Cond::has_elements(value.into(), kinds),
            Test::Callable => masm.test_callable(value.into()),
            Test::Attached => masm.test_attached(value.into()),
            Test::Feedback(feedback) => W64.equal(Gpr::from(value).at(layout::CALLABLE_FEEDBACK), feedback),
            Test::Same => W64.equal(value, others[0]),
            Test::Int32(op) => W32.compare(op, true, value, others[0]),
            Test::Below => W32.below(value, others[0]),
            Test::Word { op, is_signed } => W64.compare(op, is_signed, value, others[0]),
            Test::Double(op) => Cond::doubles(op, value.into(), others[0]),
            Test::DoubleHole => {
                masm.mov(W64, SCRATCH, value);
                masm.shift(Shift::Right, W64, SCRATCH, SCRATCH, 32);
                W32.equal(SCRATCH, DOUBLE_HOLE >> 32)
            }
            _ => return None,
        })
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
            Test::Shapes { set, .. } => {
                return self.masm.branch_shapes(value.into(), set.ids().map(|id| id.0), sense, target);
            }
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
            | Test::Shapes { .. }
            | Test::Class(_)
            | Test::Elements(_)
            | Test::Callable
            | Test::Attached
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
        let no = self.masm.label();
        let done = self.masm.label();
        self.jump_if(test, value, others, !sense, no);
        self.masm.mov(W64, dst, 1);
        self.masm.jump(done);
        self.masm.bind(no);
        self.masm.mov(W64, dst, 0);
        self.masm.bind(done);
    }

    fn guard(&mut self, value: Operand, others: &[Operand], test: Test, sense: bool) {
        let exit = self.exit();
        self.jump_if(test, value, others, !sense, exit);
    }

    fn assert(&mut self, value: Operand, others: &[Operand], test: Test) {
        let unknown = Operand { ty: Type { types: Types::ANY, ..value.ty }, ..value };
        let trap = self.masm.defer(Masm::trap);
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
            self.check_stack(FP);
        }
        self.masm.leave_and_return();
    }

    fn bail(&mut self, _: colobus_abi::Reason) {
        self.leave_by_exit()(&mut self.masm);
    }

    fn unreachable(&mut self) {
        self.masm.trap();
    }
}
