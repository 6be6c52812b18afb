//! Boxing, unboxing, and testing the types of values.

use colobus_abi::cell::{CLASS_OFFSET, ELEMENTS_OFFSET, kind};
use colobus_abi::value::UNDEFINED_BIT;
use colobus_abi::{Class, Elements, Special, TypeName, Types};
use colobus_vm::compiled::layout;

use super::*;

/// The sets that one comparison tests for, cheapest first. The last six need a cell.
const TESTS: [Types; 14] = [
    Types::INT32,
    Types::NUMBER,
    Types::CELL,
    Types::UNDEFINED,
    Types::NULL,
    Types::HOLE,
    Types::NULLISH,
    Types::BOOLEAN,
    Types::OBJECT,
    Types::STRING,
    Types::SYMBOL,
    Types::BIGINT,
    Types::RECORD,
    Types::TUPLE,
];

impl Masm {
    /// The high half of `src` must be clear. `dst` may be `src`.
    pub fn box_int32(&mut self, dst: Gpr, src: Gpr) {
        self.lea(W64, dst, src.at(0).indexed(TAG, 1));
    }

    pub fn box_double(&mut self, dst: Gpr, src: Xmm) {
        self.double_to_bits(dst, src);
        self.alu(Alu::Sub, W64, dst, TAG);
    }

    /// Boxes one or zero. `dst` may be `src`.
    pub fn box_boolean(&mut self, dst: Gpr, src: Gpr) {
        self.lea(W32, dst, src.at(Special::False as i32));
    }

    pub fn box_condition(&mut self, cond: Cond, dst: Gpr) {
        self.set_if(cond, dst);
        self.box_boolean(dst, dst);
    }

    /// Converts a number, of one of the `known` types.
    pub fn unbox_number(&mut self, dst: Xmm, value: Gpr, known: Types) {
        if !known.intersects(Types::DOUBLE) {
            return self.int_to_double(W32, dst, value);
        }
        self.lea(W64, SCRATCH, value.at(0).indexed(TAG, 1));
        self.bits_to_double(dst, SCRATCH);
        if known.intersects(Types::INT32) {
            let is_int32 = self.test_types(value, Types::INT32);
            self.skip_if(is_int32.is(false), |masm| masm.int_to_double(W32, dst, value));
        }
    }

    /// Converts a `NUMBER_LIKE` value to a boxed number.
    pub fn to_number(&mut self, dst: Gpr, value: Gpr) {
        self.mov(W64, dst, value);
        let is_number = self.test_types(value, Types::NUMBER);
        self.skip_if(is_number, |masm| {
            masm.alu_imm(Alu::And, W32, dst, 1);
            masm.box_int32(dst, dst);
            let is_undefined = masm.test_special(value, Special::Undefined);
            masm.skip_if(is_undefined.is(false), |masm| {
                masm.mov_imm(dst, colobus_abi::value::box_double(f64::NAN))
            });
        });
    }

    pub fn test_special(&mut self, value: impl Into<Place>, special: Special) -> Cond {
        self.alu_imm(Alu::Cmp, W64, value, special as i32);
        Cond::Equal
    }

    /// Gives the condition that a value is in one of the sets that a single comparison tests for.
    pub fn test_types(&mut self, value: Gpr, types: Types) -> Cond {
        let mut compare_id = |id: u32, cond| {
            self.alu_imm(Alu::Cmp, W32, value.at(0), id as i32);
            cond
        };
        match types {
            Types::OBJECT => compare_id(kind::FIRST_SHAPE, Cond::AboveOrEqual),
            Types::STRING => compare_id(kind::STRING, Cond::Equal),
            Types::SYMBOL => compare_id(kind::SYMBOL, Cond::Equal),
            Types::BIGINT => compare_id(kind::BIGINT, Cond::Equal),
            Types::RECORD => compare_id(kind::RECORD, Cond::Equal),
            Types::TUPLE => compare_id(kind::TUPLE, Cond::Equal),
            Types::UNDEFINED => self.test_special(value, Special::Undefined),
            Types::NULL => self.test_special(value, Special::Null),
            Types::HOLE => self.test_special(value, Special::Hole),
            Types::INT32 => {
                self.alu(Alu::Cmp, W64, value, TAG);
                Cond::AboveOrEqual
            }
            Types::NUMBER => {
                self.test(W64, value, TAG);
                Cond::NOT_ZERO
            }
            Types::CELL => {
                self.test(W64, value, CX.at(layout::CX_NOT_CELL_MASK));
                Cond::ZERO
            }
            Types::NULLISH => self.test_pair(value, UNDEFINED_BIT as i32, Special::Undefined),
            Types::BOOLEAN => self.test_pair(value, 1, Special::True),
            _ => unreachable!("no single comparison tests for {types:?}"),
        }
    }

    /// Tests for either of two specials that differ in one bit.
    fn test_pair(&mut self, value: Gpr, bit: i32, greater: Special) -> Cond {
        self.mov(W64, SCRATCH, value);
        self.alu_imm(Alu::Or, W64, SCRATCH, bit);
        self.test_special(SCRATCH, greater)
    }

    /// Jumps if a value, which has one of the `known` types, is not of a `wanted` one.
    pub fn guard_types(&mut self, value: Gpr, mut known: Types, wanted: Types, fail: Label) {
        let mut pass = None;
        while !known.is_within(wanted) {
            let (good, bad) = (known & wanted, known - wanted);
            if good == Types::NONE {
                self.jump(fail);
                break;
            }
            let usable = &TESTS[..if known.is_within(Types::CELL) { TESTS.len() } else { 8 }];
            let find = |fits: &dyn Fn(Types) -> bool| {
                let splits = |part: Types| part != Types::NONE && part != known && fits(part);
                usable.iter().copied().find(|&test| splits(test & known))
            };
            // The test, the outcome that settles the matter, and whether the value has then passed.
            let (test, outcome, passes) = find(&|part| part == good)
                .map(|test| (test, false, false))
                .or_else(|| find(&|part| part == bad).map(|test| (test, true, false)))
                .or_else(|| find(&|part| good.is_within(part)).map(|test| (test, false, false)))
                .or_else(|| find(&|part| bad.is_within(part)).map(|test| (test, false, true)))
                .or_else(|| find(&|part| part.is_within(good)).map(|test| (test, true, true)))
                .or_else(|| find(&|part| part.is_within(bad)).map(|test| (test, true, false)))
                .expect("the tests tell any two types apart");
            let cond = self.test_types(value, test).is(outcome);
            let target = if passes { *pass.get_or_insert_with(|| self.label()) } else { fail };
            self.branch(cond, target);
            known = if outcome { known - test } else { known & test };
        }
        pass.inspect(|&pass| self.bind(pass));
    }

    /// Jumps if whether the value has one of the `types` is `sense`.
    pub fn branch_types(&mut self, value: Gpr, known: Types, types: Types, sense: bool, target: Label) {
        self.guard_types(value, known, if sense { Types::ANY - types } else { types }, target);
    }

    pub fn guard_cell(&mut self, value: Gpr, known: Types, fail: Label) {
        self.guard_types(value, known, Types::CELL, fail);
    }

    pub fn test_class(&mut self, cell: Gpr, class: Class) -> Cond {
        self.alu_imm(Alu::Cmp, W8, cell.at(CLASS_OFFSET), class as i32);
        Cond::Equal
    }

    pub fn test_elements(&mut self, cell: Gpr, kinds: Elements) -> Cond {
        self.test_imm(W8, cell.at(ELEMENTS_OFFSET), kinds.0.into());
        Cond::NOT_ZERO
    }

    pub fn test_callable(&mut self, cell: Gpr) -> Cond {
        self.mov(W8, SCRATCH, cell.at(CLASS_OFFSET));
        self.alu_imm(Alu::Sub, W32, SCRATCH, 1);
        self.alu_imm(Alu::Cmp, W32, SCRATCH, Class::LAST_CALLABLE as i32);
        Cond::Below
    }

    /// Jumps unless `typeof value` is `name`.
    pub fn guard_type_name(&mut self, value: Gpr, known: Types, name: TypeName, fail: Label) {
        if let Some(types) = name.types() {
            return self.guard_types(value, known, types, fail);
        }
        let pass = self.label();
        if name == TypeName::Object {
            self.branch_types(value, known, Types::NULL, true, pass);
        }
        self.guard_types(value, known, Types::OBJECT, fail);
        let is_callable = self.test_callable(value);
        self.branch(is_callable.is(name == TypeName::Object), fail);
        self.bind(pass);
    }

    /// Jumps if the value's ToBoolean is `sense`.
    pub fn branch_truthy(&mut self, value: Gpr, mut known: Types, sense: bool, target: Label) {
        const SPECIAL: Types = Types::BOOLEAN.union(Types::NULLISH).union(Types::HOLE);
        let after = self.label();
        let groups =
            [Types::OBJECT, Types::INT32, Types::DOUBLE, SPECIAL, Types::STRING, Types::BIGINT, Types::CELL];
        for group in groups {
            let present = known & group;
            let is_constant =
                present.is_within(Types::NULLISH) || matches!(group, Types::OBJECT | Types::CELL);
            if present == Types::NONE {
                continue;
            } else if is_constant && (group != SPECIAL) == sense {
                self.branch_types(value, known, group, true, target);
            } else if is_constant && present != known {
                self.branch_types(value, known, group, true, after);
            } else if !is_constant {
                let other = self.label();
                self.guard_types(value, known, group, other);
                let is_truthy = self.test_truthy(value, group);
                self.branch(is_truthy.is(sense), target);
                if present != known {
                    self.jump(after);
                }
                self.bind(other);
            }
            known = known - group;
        }
        self.bind(after);
    }

    fn test_truthy(&mut self, value: Gpr, group: Types) -> Cond {
        let count: Place = match group {
            Types::INT32 => value.into(),
            Types::STRING => value.at(layout::STRING_LEN).into(),
            Types::BIGINT => value.at(layout::BIGINT_LEN).into(),
            Types::DOUBLE => {
                self.unbox_number(FLOAT_SCRATCH, value, Types::DOUBLE);
                return self.test_double_truthy(FLOAT_SCRATCH);
            }
            _ => return self.test_special(value, Special::True),
        };
        self.alu_imm(Alu::Cmp, W32, count, 0);
        Cond::NotEqual
    }

    /// An unordered comparison also says "equal", so NaN is falsy.
    pub fn test_double_truthy(&mut self, value: Xmm) -> Cond {
        self.sse_constant(Sse::Compare, value, 0.0);
        Cond::NotEqual
    }

    /// Gives `values[1]` if `emit` goes on, and `values[0]` if it takes its label. `dst` may be one of its inputs.
    pub fn materialize(&mut self, dst: Gpr, values: [u64; 2], emit: impl FnOnce(&mut Masm, Label)) {
        let (no, done) = (self.label(), self.label());
        emit(self, no);
        self.mov_imm(dst, values[1]);
        self.jump(done);
        self.bind(no);
        self.mov_imm(dst, values[0]);
        self.bind(done);
    }

    /// Like [`Masm::materialize`], for a boxed boolean.
    pub fn materialize_boolean(&mut self, dst: Gpr, emit: impl FnOnce(&mut Masm, Label)) {
        self.materialize(dst, [Special::False.bits(), Special::True.bits()], emit);
    }
}
