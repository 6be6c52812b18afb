//! Reading the text, and testing its characters. Each test goes on if it passes, and leaves if not.

use colobus_regexp::ir::{Assertion, Bitmap, ClassId, Guard, Step};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, InstBuilder, Value};

use super::Translator;
use super::emit::ACCESS;

type Ranges = [(u32, u32)];

const LEAD: (u32, u32) = (0xd800, 0xdbff);
const TRAIL: (u32, u32) = (0xdc00, 0xdfff);
/// More ranges than this are searched for in a table.
const MAX_INLINE_RANGES: usize = 3;

/// The runs of Latin-1 characters that are in the set, or that are not.
pub fn latin1_ranges(set: &Bitmap, are_members: bool) -> Vec<(u32, u32)> {
    let all: Vec<u8> = (0..=u8::MAX).filter(|&c| set.contains(c) == are_members).collect();
    all.chunk_by(|a, b| a + 1 == *b).map(|run| (run[0].into(), run[run.len() - 1].into())).collect()
}

fn bitmap(is_member: impl Fn(u8) -> bool) -> Bitmap {
    let mut words = [0; 4];
    for c in (0..=u8::MAX).filter(|&c| is_member(c)) {
        words[usize::from(c / 64)] |= 1 << (c % 64);
    }
    Bitmap(words)
}

impl Translator<'_, '_> {
    pub(super) fn address_of(&mut self, position: Value) -> Value {
        let offset = if self.is_wide { self.builder.ins().ishl_imm_s(position, 1) } else { position };
        self.builder.ins().iadd(self.text, offset)
    }

    /// The unit at `position + offset`, which is within the text.
    pub(super) fn unit_at(&mut self, position: Value, offset: i32) -> Value {
        let address = self.address_of(position);
        if self.is_wide {
            self.builder.ins().uload16(I64, ACCESS, address, offset * 2)
        } else {
            self.builder.ins().uload8(I64, ACCESS, address, offset)
        }
    }

    /// The unit on one side of a position. Leaves if there is none.
    fn unit_beside(&mut self, position: Value, is_before: bool, none: Block) -> Value {
        let edge = if is_before { self.constant(0) } else { self.length };
        self.leave_if(IntCC::Equal, position, edge, none);
        self.unit_at(position, -i32::from(is_before))
    }

    pub(super) fn refuse_split_pair(&mut self, position: Value, fail: Block) {
        if self.is_wide {
            let [whole] = self.new_blocks();
            for (is_before, half) in [(false, TRAIL), (true, LEAD)] {
                let unit = self.unit_beside(position, is_before, whole);
                self.leave_on_range(unit, half, false, whole);
            }
            self.jump(fail);
            self.enter(whole);
        }
    }

    /// Reads one character, and gives it with the position beyond it.
    fn read(&mut self, step: Step, position: Value, fail: Block) -> (Value, Value) {
        let direction = if step.backward { -1 } else { 1 };
        let unit = self.unit_beside(position, step.backward, fail);
        let beyond = self.add(position, direction);
        if !(step.pairs && self.is_wide) {
            return (unit, beyond);
        }
        let [done] = self.new_blocks();
        let results = [(); 2].map(|()| self.builder.declare_var(I64));
        self.builder.def_var(results[0], unit);
        self.builder.def_var(results[1], beyond);
        let (near, far) = if step.backward { (TRAIL, LEAD) } else { (LEAD, TRAIL) };
        self.leave_on_range(unit, near, false, done);
        let other = self.unit_beside(beyond, step.backward, done);
        self.leave_on_range(other, far, false, done);
        let (lead, trail) = if step.backward { (other, unit) } else { (unit, other) };
        let high = self.builder.ins().ishl_imm_s(lead, 10);
        let sum = self.builder.ins().iadd(high, trail);
        let code_point = self.add(sum, 0x10000 - i64::from((LEAD.0 << 10) + TRAIL.0));
        let past_pair = self.add(beyond, direction);
        self.builder.def_var(results[0], code_point);
        self.builder.def_var(results[1], past_pair);
        self.fall_into(done);
        (self.builder.use_var(results[0]), self.builder.use_var(results[1]))
    }

    /// Reads a member of a class, and gives the position beyond it.
    pub(super) fn member(&mut self, class: ClassId, step: Step, position: Value, fail: Block) -> Value {
        let class = &self.program.classes[class as usize];
        let (character, beyond) = self.read(step, position, fail);
        self.require_in(character, &class.latin1, &class.beyond_latin1, fail);
        beyond
    }

    pub(super) fn require_in(&mut self, character: Value, latin1: &Bitmap, beyond: &Ranges, fail: Block) {
        if !self.is_wide {
            return self.require_latin1(character, latin1, fail);
        }
        let [high, passed] = self.new_blocks();
        self.leave_if_constant(IntCC::UnsignedGreaterThan, character, 0xff, high);
        self.require_latin1(character, latin1, fail);
        self.jump(passed);
        self.enter(high);
        if beyond.len() > MAX_INLINE_RANGES {
            self.search_ranges(character, beyond, passed, fail);
        } else {
            for &range in beyond {
                self.leave_on_range(character, range, true, passed);
            }
            self.jump(fail);
        }
        self.enter(passed);
    }

    fn require_latin1(&mut self, character: Value, set: &Bitmap, fail: Block) {
        match (&latin1_ranges(set, true)[..], &latin1_ranges(set, false)[..]) {
            (_, []) => {}
            ([], _) => self.leave(fail),
            (&[members], _) => self.leave_on_range(character, members, false, fail),
            (_, &[others]) => self.leave_on_range(character, others, true, fail),
            _ => {
                let is_member =
                    self.look_up(&std::array::from_fn(|c| set.contains(c as u8).into()), character);
                self.leave_if_constant(IntCC::Equal, is_member, 0, fail);
            }
        }
    }

    /// A binary search, without branches, for the last range that starts at or below the character.
    fn search_ranges(&mut self, character: Value, ranges: &Ranges, found: Block, fail: Block) {
        const RANGE_BYTES: usize = size_of::<[u32; 2]>();
        let bytes: Vec<u8> =
            ranges.iter().flat_map(|&(first, last)| [first, last]).flat_map(u32::to_le_bytes).collect();
        let mut cursor = self.table(&bytes);
        let mut count = ranges.len();
        while count > 1 {
            let middle = self.add(cursor, (count / 2 * RANGE_BYTES) as i64);
            let first = self.builder.ins().uload32(ACCESS, middle, 0);
            let is_reached = self.builder.ins().icmp(IntCC::UnsignedLessThanOrEqual, first, character);
            cursor = self.builder.ins().select(is_reached, middle, cursor);
            count -= count / 2;
        }
        for (offset, is_outside) in [(0, IntCC::UnsignedLessThan), (4, IntCC::UnsignedGreaterThan)] {
            let bound = self.builder.ins().uload32(ACCESS, cursor, offset);
            self.leave_if(is_outside, character, bound, fail);
        }
        self.jump(found);
    }

    /// `has_next` says that the position is known not to be the end.
    pub(super) fn require_guard(&mut self, guard: &Guard, position: Value, has_next: bool, fail: Block) {
        if *guard == Guard::ALWAYS {
            return;
        }
        let [passed] = self.new_blocks();
        if !has_next {
            self.leave_if(IntCC::Equal, position, self.length, if guard.end { passed } else { fail });
        }
        let unit = self.unit_at(position, 0);
        self.require_in(
            unit,
            &guard.latin1,
            if guard.beyond_latin1 { &[(0x100, 0xffff)] } else { &[] },
            fail,
        );
        self.fall_into(passed);
    }

    /// Consumes fixed text, comparing up to four bytes at once.
    pub(super) fn literal(&mut self, units: &[u16], fail: Block) {
        let bytes: Option<Vec<u8>> = if self.is_wide {
            Some(units.iter().flat_map(|unit| unit.to_le_bytes()).collect())
        } else {
            units.iter().map(|&unit| unit.try_into().ok()).collect()
        };
        let Some(bytes) = bytes else { return self.leave(fail) };
        let position = self.builder.use_var(self.position);
        let end = self.add(position, units.len() as i64);
        self.leave_if(IntCC::UnsignedGreaterThan, end, self.length, fail);
        let mut offset = 0;
        while offset < bytes.len() {
            let address = self.address_of(position);
            let at = offset as i32;
            let (actual, size) = match bytes.len() - offset {
                1 => (self.builder.ins().uload8(I64, ACCESS, address, at), 1),
                2 | 3 => (self.builder.ins().uload16(I64, ACCESS, address, at), 2),
                _ => (self.builder.ins().uload32(ACCESS, address, at), 4),
            };
            let wanted =
                bytes[offset..offset + size].iter().rfold(0, |word, &byte| word << 8 | u32::from(byte));
            self.leave_if_constant(IntCC::NotEqual, actual, wanted, fail);
            offset += size;
        }
        self.set_position(end);
    }

    pub(super) fn assertion(&mut self, assertion: Assertion, position: Value, fail: Block) {
        let [holds] = self.new_blocks();
        match assertion {
            Assertion::InputStart => self.leave_if_constant(IntCC::NotEqual, position, 0, fail),
            Assertion::InputEnd => self.leave_if(IntCC::NotEqual, position, self.length, fail),
            Assertion::LineStart | Assertion::LineEnd => {
                let unit = self.unit_beside(position, assertion == Assertion::LineStart, holds);
                self.require_in(unit, &bitmap(|c| matches!(c, b'\n' | b'\r')), &[(0x2028, 0x2029)], fail);
            }
            Assertion::WordBoundary { negated, folded } => {
                let (same, different) = if negated { (holds, fail) } else { (fail, holds) };
                let [after_other] = self.new_blocks();
                self.require_word(position, true, folded, after_other);
                self.require_word(position, false, folded, different);
                self.jump(same);
                self.enter(after_other);
                self.require_word(position, false, folded, same);
                self.jump(different);
                return self.enter(holds);
            }
        }
        self.fall_into(holds);
    }

    fn require_word(&mut self, position: Value, is_before: bool, folded: bool, fail: Block) {
        let unit = self.unit_beside(position, is_before, fail);
        let beyond: &Ranges = if folded { &[(0x17f, 0x17f), (0x212a, 0x212a)] } else { &[] };
        self.require_in(unit, &bitmap(|c| c.is_ascii_alphanumeric() || c == b'_'), beyond, fail);
    }
}
