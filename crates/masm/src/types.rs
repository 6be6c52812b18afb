//! Boxing, unboxing, and testing the types of values.

use colobus_abi::cell::{CLASS_OFFSET, ELEMENTS_OFFSET, kind};
use colobus_abi::value::{UNDEFINED_BIT, box_double};
use colobus_abi::{Class, Elements, Special, TypeName, Types, layout};

use crate::*;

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

impl Cond {
    pub fn has_class(cell: Gpr, class: Class) -> Cond {
        W8.equal(cell.at(CLASS_OFFSET), class as i32)
    }

    pub fn has_elements(cell: Gpr, kinds: Elements) -> Cond {
        W8.any_bits(cell.at(ELEMENTS_OFFSET), u32::from(kinds.0))
    }
}

impl Masm {
    /// `dst` may be `src`.
    pub fn box_int32(&mut self, dst: Gpr, src: Gpr) {
        self.add(W64, dst, src, TAG);
    }

    pub fn box_double(&mut self, dst: Gpr, src: Fpr) {
        self.mov(W64, dst, src);
        self.sub(W64, dst, dst, TAG);
    }

    /// Boxes one or zero. `dst` may be `src`.
    pub fn box_boolean(&mut self, dst: Gpr, src: Gpr) {
        self.add(W32, dst, src, Special::False);
    }

    /// `dst` may be an operand of the condition.
    pub fn box_condition(&mut self, cond: Cond, dst: Gpr) {
        self.set_if(cond, dst);
        self.box_boolean(dst, dst);
    }

    /// Converts a number, of one of the `known` types.
    pub fn unbox_number(&mut self, dst: Fpr, value: Gpr, known: Types) {
        if !known.intersects(Types::DOUBLE) {
            return self.int_to_double(W32, dst, value);
        }
        self.add(W64, SCRATCH, value, TAG);
        self.mov_double(dst, SCRATCH);
        if known.intersects(Types::INT32) {
            let is_int32 = self.test_types(value, Types::INT32);
            self.detour_if(is_int32, move |masm| masm.int_to_double(W32, dst, value));
        }
    }

    /// Converts a `NUMBER_LIKE` value to a boxed number.
    pub fn to_number(&mut self, dst: Gpr, value: Gpr) {
        self.mov(W64, dst, value);
        let is_number = self.test_types(value, Types::NUMBER);
        self.skip_if(is_number, |masm| {
            masm.and(W32, dst, dst, 1);
            masm.box_int32(dst, dst);
            masm.skip_if(!W64.equal(value, Special::Undefined), |masm| {
                masm.mov(W64, dst, box_double(f64::NAN))
            });
        });
    }

    /// Gives the condition that a value is in one of the sets that a single comparison tests for. Like any
    /// condition that a sequence gives, it may read the scratch register.
    pub fn test_types(&mut self, value: Gpr, types: Types) -> Cond {
        let id = value.at(0);
        match types {
            Types::OBJECT => !W32.below(id, kind::FIRST_SHAPE),
            Types::STRING => W32.equal(id, kind::STRING),
            Types::SYMBOL => W32.equal(id, kind::SYMBOL),
            Types::BIGINT => W32.equal(id, kind::BIGINT),
            Types::RECORD => W32.equal(id, kind::RECORD),
            Types::TUPLE => W32.equal(id, kind::TUPLE),
            Types::UNDEFINED => W64.equal(value, Special::Undefined),
            Types::NULL => W64.equal(value, Special::Null),
            Types::HOLE => W64.equal(value, Special::Hole),
            Types::INT32 => !W64.below(value, TAG),
            Types::NUMBER => W64.any_bits(value, TAG),
            Types::CELL => !W64.any_bits(value, target::NOT_CELL_MASK),
            Types::NULLISH => self.test_pair(value, UNDEFINED_BIT, Special::Undefined),
            Types::BOOLEAN => self.test_pair(value, 1, Special::True),
            _ => unreachable!("no single comparison tests for {types:?}"),
        }
    }

    /// Tests for either of two specials that differ in one bit.
    fn test_pair(&mut self, value: Gpr, bit: u64, greater: Special) -> Cond {
        self.or(W64, SCRATCH, value, bit);
        W64.equal(SCRATCH, greater)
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
        if let Some(pass) = pass {
            self.bind(pass);
        }
    }

    /// Jumps if whether the value has one of the `types` is `sense`.
    pub fn branch_types(&mut self, value: Gpr, known: Types, types: Types, sense: bool, target: Label) {
        self.guard_types(value, known, if sense { Types::ANY - types } else { types }, target);
    }

    pub fn guard_cell(&mut self, value: Gpr, known: Types, fail: Label) {
        self.guard_types(value, known, Types::CELL, fail);
    }

    pub fn test_callable(&mut self, cell: Gpr) -> Cond {
        self.mov(W8, SCRATCH, cell.at(CLASS_OFFSET));
        self.sub(W32, SCRATCH, SCRATCH, 1);
        W32.below(SCRATCH, Class::LAST_CALLABLE as i32)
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
        match group {
            Types::INT32 => !W32.zero(value),
            Types::STRING => !W32.zero(value.at(layout::STRING_LEN)),
            Types::BIGINT => !W32.zero(value.at(layout::BIGINT_LEN)),
            Types::DOUBLE => {
                self.unbox_number(FLOAT_SCRATCH, value, Types::DOUBLE);
                Cond::is_truthy(FLOAT_SCRATCH)
            }
            _ => W64.equal(value, Special::True),
        }
    }

    /// Gives `values[1]` if `emit` goes on, and `values[0]` if it takes its label. `dst` may be one of its inputs.
    pub fn materialize(&mut self, dst: Gpr, values: [u64; 2], emit: impl FnOnce(&mut Masm, Label)) {
        let no = self.label();
        let done = self.label();
        emit(self, no);
        self.mov(W64, dst, values[1]);
        self.jump(done);
        self.bind(no);
        self.mov(W64, dst, values[0]);
        self.bind(done);
    }

    /// Like [`Masm::materialize`], for a boxed boolean.
    pub fn materialize_boolean(&mut self, dst: Gpr, emit: impl FnOnce(&mut Masm, Label)) {
        self.materialize(dst, [Special::False.bits(), Special::True.bits()], emit);
    }
}
