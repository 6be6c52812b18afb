//! Compiles a CacheIR program. A stub is called with its inputs boxed, and returns its result in `RESULT`.

mod arithmetic;
mod bigints;
mod calls;
mod compounds;
mod elements;
mod properties;

use colobus_abi::{self as abi, Class, Helper, Types, frame, layout};
use colobus_cacheir::{Field, Guards, Id, Program, Values};
use colobus_masm::*;

use crate::VALUES;

const TEMP: Gpr = T7;

struct Compiler {
    masm: Masm,
    /// Goes on to the next stub.
    fail: Label,
    /// What is known of each value.
    types: [Types; Id::LIMIT],
    /// The feedback that the call is to use, if not the callee's own.
    fork: Option<Field>,
}

fn reg(id: Id) -> Gpr {
    VALUES[usize::from(id.0)]
}

fn data(field: Field) -> Address {
    STUB.at(layout::STUB_DATA + i32::from(field.0) * 8)
}

pub fn compile_stub(program: &Program) -> Assembly {
    let mut masm = Masm::new(Kind::Stub);
    let fail = masm.defer(|masm| {
        masm.mov(W64, STUB, STUB.at(layout::STUB_NEXT));
        masm.jump_to(STUB.at(layout::STUB_CODE));
    });
    let mut compiler = Compiler { masm, fail, types: [Types::ANY; _], fork: None };
    for instr in &program.instrs {
        instr.dispatch(&mut compiler);
    }
    compiler.masm.finish()
}

impl Compiler {
    fn known(&self, id: Id) -> Types {
        self.types[usize::from(id.0)]
    }

    fn learn(&mut self, id: Id, types: Types) {
        self.types[usize::from(id.0)] = self.known(id) & types;
    }

    fn fail_unless(&mut self, cond: Cond) {
        self.masm.branch(!cond, self.fail);
    }

    /// Guards that a value is an object, by a test that only objects among cells pass.
    fn guard_object(&mut self, id: Id, test: impl FnOnce(&mut Masm, Gpr) -> Cond) {
        self.masm.guard_cell(reg(id), self.known(id), self.fail);
        let passes = test(&mut self.masm, reg(id));
        self.fail_unless(passes);
        self.learn(id, Types::OBJECT);
    }

    fn count_hit(&mut self) {
        self.masm.increment(STUB.at(layout::STUB_HITS));
    }

    fn box_int32(&mut self, result: Id, int: Gpr) {
        self.masm.box_int32(reg(result), int);
        self.learn(result, Types::INT32);
    }

    fn box_double(&mut self, result: Id, double: Fpr) {
        self.masm.box_double(reg(result), double);
        self.learn(result, Types::DOUBLE);
    }

    /// Boxes an unsigned integer. Unless it `is_wide`, it fails past `i32::MAX`.
    fn box_uint32(&mut self, result: Id, int: Gpr, is_wide: bool) {
        if !is_wide {
            self.masm.guard_not_negative(int, self.fail);
            return self.masm.box_int32(reg(result), int);
        }
        self.masm.with_slow_path(
            |masm, large| {
                masm.guard_not_negative(int, large);
                masm.box_int32(reg(result), int);
            },
            move |masm| {
                masm.int_to_double(W64, F0, int);
                masm.box_double(reg(result), F0);
            },
        );
    }

    fn unbox_number(&mut self, dst: Fpr, number: Id) {
        self.masm.unbox_number(dst, reg(number), self.known(number) & Types::NUMBER);
    }
}

impl Guards for Compiler {
    fn guard_type(&mut self, value: Id, types: Types) {
        self.masm.guard_types(reg(value), self.known(value), types, self.fail);
        self.learn(value, types);
    }

    fn guard_type_name(&mut self, value: Id, name: abi::TypeName) {
        self.masm.guard_type_name(reg(value), self.known(value), name, self.fail);
    }

    fn guard_attached(&mut self, view: Id) {
        let is_attached = self.masm.test_attached(reg(view));
        self.fail_unless(is_attached);
    }

    fn guard_shape(&mut self, object: Id, shape: Field) {
        self.guard_object(object, |masm, object| {
            masm.mov(W32, SCRATCH, data(shape));
            W32.equal(SCRATCH, object.at(0))
        });
    }

    fn guard_value(&mut self, value: Id, expected: Field) {
        let is_same = W64.equal(reg(value), data(expected));
        self.fail_unless(is_same);
    }

    fn guard_feedback(&mut self, callee: Id, feedback: Field) {
        self.guard_class(callee, Class::Function);
        self.masm.mov(W64, TEMP, reg(callee).at(layout::CALLABLE_FEEDBACK));
        let is_same = W64.equal(TEMP, data(feedback));
        self.fail_unless(is_same);
    }

    fn guard_class(&mut self, object: Id, class: Class) {
        self.guard_object(object, |_, object| Cond::has_class(object, class));
    }

    fn guard_suspended(&mut self, generator: Id) {
        self.fail_unless(!W32.negative(reg(generator).at(layout::field(abi::coroutine::POINT))));
    }

    fn guard_callable(&mut self, callee: Id) {
        self.guard_object(callee, Masm::test_callable);
    }

    fn guard_elements(&mut self, object: Id, kinds: abi::Elements) {
        self.guard_object(object, |_, object| Cond::has_elements(object, kinds));
    }
}

impl Values for Compiler {
    fn load_const(&mut self, result: Id, value: Field) {
        self.masm.mov(W64, reg(result), data(value));
    }

    fn load_argument(&mut self, result: Id, index: u32) {
        self.masm.mov(W64, reg(result), pushed(frame::FIRST_ARGUMENT + index as i32));
    }

    fn load_new_target(&mut self, result: Id) {
        self.masm.mov(W64, reg(result), pushed(frame::NEW_TARGET));
    }

    fn load_site(&mut self, result: Id) {
        self.masm.mov(W64, reg(result), ENTRY);
    }

    fn call_helper(&mut self, result: Id, first: Id, second: Id, helper: Helper) {
        let (lhs, rhs) = (reg(first), reg(second));
        if helper == Helper::CompareStrings(abi::Compare::Equal) {
            return self
                .masm
                .materialize_boolean(reg(result), |masm, no| masm.guard_equal_strings(lhs, rhs, no));
        }
        self.masm.call_helper(helper, lhs.into(), rhs.into());
        self.masm.mov(W64, reg(result), SCRATCH);
    }

    fn return_op(&mut self, value: Id) {
        self.count_hit();
        self.masm.mov(W64, RESULT, reg(value));
        self.masm.ret();
    }
}
