//! BigInts that fit a word.

use colobus_abi::BigIntSize;
use colobus_abi::cell::kind;
use colobus_abi::layout::{BIGINT_DIGITS, BIGINT_LEN, BIGINT_SIGN};

use crate::*;

// The length and the sign are read and written as one word, which the digits follow.
const _: () = assert!(BIGINT_LEN == 8 && BIGINT_SIGN == 12 && BIGINT_DIGITS == 16);

impl Masm {
    pub fn guard_bigint_size(&mut self, bigint: Gpr, size: BigIntSize, fail: Label) {
        let (width, most) = match size {
            BigIntSize::Int64 => (W32, 1),
            BigIntSize::Uint64 => (W64, 1),
            BigIntSize::Short => (W32, BigIntSize::SHORT_DIGITS as i32),
        };
        self.branch(width.above(bigint.at(BIGINT_LEN), most), fail);
        if size == BigIntSize::Int64 {
            // A negative one's magnitude may be greater by one.
            self.load_sign_mask(bigint);
            self.add(W64, SCRATCH, SCRATCH, bigint.at(BIGINT_DIGITS));
            self.branch(W64.negative(SCRATCH), fail);
        }
    }

    fn load_sign_mask(&mut self, bigint: Gpr) {
        self.mov(W32, SCRATCH, bigint.at(BIGINT_SIGN));
        self.negate(W64, SCRATCH, SCRATCH);
    }

    /// The value modulo 2^64. `dst` may be `bigint`.
    pub fn bigint_to_word(&mut self, dst: Gpr, bigint: Gpr) {
        self.load_sign_mask(bigint);
        self.mov(W64, dst, bigint.at(BIGINT_DIGITS));
        self.xor(W64, dst, dst, SCRATCH);
        self.sub(W64, dst, dst, SCRATCH);
    }

    pub fn new_bigint(&mut self, dst: Gpr, word: Gpr, is_signed: bool) {
        self.new_cell(dst, BIGINT_DIGITS as usize + 8, &[kind::BIGINT.into()]);
        self.set_if(!W64.zero(word), SCRATCH);
        self.store_words(dst.at(BIGINT_LEN), &[SCRATCH.into(), word.into()]);
        if is_signed {
            self.detour_if(W64.negative(word), move |masm| {
                masm.store(W32, dst.at(BIGINT_SIGN), 1);
                masm.negate(W64, SCRATCH, word);
                masm.store(W64, dst.at(BIGINT_DIGITS), SCRATCH);
            });
        }
    }

    /// The condition that a signed word is an int32.
    pub fn test_fits_int32(&mut self, word: Gpr) -> Cond {
        self.sign_extend(SCRATCH, word);
        W64.equal(SCRATCH, word)
    }
}
