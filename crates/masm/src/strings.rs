//! Reading, comparing and interning strings.

use colobus_abi::cell::{FLAGS_OFFSET, kind, string_flags};
use colobus_abi::{Compare, Helper, Service, Special, layout};

use crate::*;

fn has_flag(string: Gpr, flag: u8) -> Cond {
    W8.any_bits(string.at(FLAGS_OFFSET), u32::from(flag))
}

impl Masm {
    /// Gives a string's atom, or an int32 if it is an index. A symbol stays as it is. `dst` may be `key`.
    pub fn intern(&mut self, dst: Gpr, key: Gpr) {
        self.mov(W64, dst, key);
        self.detour_if(!has_flag(dst, string_flags::ATOM), move |masm| {
            masm.skip_if(!W32.equal(dst.at(0), kind::STRING), |masm| {
                masm.call_service(Service::Intern, &[dst.into()]);
                masm.unwind_unless_value(SCRATCH);
                masm.mov(W64, dst, SCRATCH);
            });
        });
    }

    /// Reads the code unit at an index that is in bounds. `dst` may be an input.
    pub fn load_char(&mut self, dst: Gpr, string: Gpr, index: Gpr) {
        self.detour_if(has_flag(string, string_flags::ROPE), move |masm| {
            masm.call_service(Service::Flatten, &[string.into()]);
            masm.unwind_unless_value(SCRATCH);
        });
        self.mov(W64, SCRATCH, string.at(layout::STRING_CHARS));
        self.with_slow_path(
            |masm, wide| {
                masm.branch(has_flag(string, string_flags::WIDE), wide);
                masm.mov(W8, dst, SCRATCH.at(0).indexed(index, 1));
            },
            move |masm| masm.mov(W16, dst, SCRATCH.at(0).indexed(index, 2)),
        );
    }

    /// Makes a string of an int32's low 16 bits. `dst` may be `code`.
    pub fn char_to_string(&mut self, dst: Gpr, code: Gpr) {
        self.mov(W16, dst, code);
        self.with_slow_path(
            |masm, wide| {
                masm.branch(W32.above(dst, 0xff), wide);
                masm.mov(W64, dst, CX.at(layout::CX_UNIT_STRINGS).indexed(dst, 8));
            },
            move |masm| {
                masm.call_helper(Helper::CharToString, dst.into(), dst.into());
                masm.mov(W64, dst, SCRATCH);
            },
        );
    }

    /// Joins two strings as `JsString::concat` does, if that is by a rope of modest length and there is room at hand.
    pub fn try_make_rope(&mut self, dst: Gpr, [lhs, rhs]: [Gpr; 2], [len, temp]: [Gpr; 2], fail: Label) {
        /// A longer one may be near a limit.
        const MODEST_LENGTH: u32 = 1 << 20;
        self.mov(W32, len, lhs.at(layout::STRING_LEN));
        self.mov(W32, temp, rhs.at(layout::STRING_LEN));
        self.branch(W32.zero(len), fail);
        self.branch(W32.zero(temp), fail);
        self.add(W32, len, len, temp);
        self.sub(W32, temp, len, layout::MIN_ROPE_LENGTH);
        self.branch(W32.above(temp, MODEST_LENGTH), fail);
        self.try_allocate(dst, layout::ROPE_SIZE, fail);
        self.mov(W64, temp, lhs.at(0));
        self.or(W64, temp, temp, rhs.at(0));
        let flag_bits = |flags: u8| u64::from(flags) << (FLAGS_OFFSET * 8);
        self.and(W64, temp, temp, flag_bits(string_flags::WIDE));
        self.or(W64, temp, temp, flag_bits(string_flags::ROPE) | u64::from(kind::STRING));
        self.store_words(dst.at(0), &[temp, len, lhs, rhs].map(Arg::from));
    }

    /// Jumps unless two strings have the same text.
    pub fn guard_equal_strings(&mut self, lhs: Gpr, rhs: Gpr, differ: Label) {
        self.with_slow_path(
            |masm, compare| {
                masm.skip_if(W64.equal(lhs, rhs), |masm| {
                    masm.mov(W32, SCRATCH, lhs.at(layout::STRING_LEN));
                    masm.branch(!W32.equal(SCRATCH, rhs.at(layout::STRING_LEN)), differ);
                    masm.branch(!has_flag(lhs, string_flags::ATOM), compare);
                    masm.branch(!has_flag(rhs, string_flags::ATOM), compare);
                    masm.jump(differ);
                });
            },
            move |masm| {
                masm.call_helper(Helper::CompareStrings(Compare::Equal), lhs.into(), rhs.into());
                masm.branch(!W64.equal(SCRATCH, Special::True), differ);
            },
        );
    }
}
