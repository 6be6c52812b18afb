//! BigInts that fit a word.

use colobus_abi::BigIntSize;
use colobus_abi::cell::kind;
use colobus_vm::compiled::layout::{BIGINT_DIGITS, BIGINT_LEN, BIGINT_SIGN};

use super::*;

// The length and the sign are read and written as one word.
const _: () = assert!(BIGINT_SIGN == BIGINT_LEN + 4);

impl Masm {
    pub fn guard_bigint_size(&mut self, bigint: Gpr, size: BigIntSize, fail: Label) {
        let (width, most) = match size {
            BigIntSize::Int64 => (W32, 1),
            BigIntSize::Uint64 => (W64, 1),
            BigIntSize::Short => (W32, BigIntSize::SHORT_DIGITS as i32),
        };
        self.alu_imm(Alu::Cmp, width, bigint.at(BIGINT_LEN), most);
        self.branch(Cond::Above, fail);
        if size == BigIntSize::Int64 {
            // A negative one's magnitude may be greater by one.
            self.load_sign_mask(bigint);
            self.alu(Alu::Add, W64, SCRATCH, bigint.at(BIGINT_DIGITS));
            self.branch(Cond::Negative, fail);
        }
    }

    fn load_sign_mask(&mut self, bigint: Gpr) {
        self.mov(W32, SCRATCH, bigint.at(BIGINT_SIGN));
        self.unary(Unary::Neg, W64, SCRATCH);
    }

    /// The value modulo 2^64.
    pub fn bigint_to_word(&mut self, dst: Gpr, bigint: Gpr) {
        self.load_sign_mask(bigint);
        self.mov(W64, dst, bigint.at(BIGINT_DIGITS));
        self.alu(Alu::Xor, W64, dst, SCRATCH);
        self.alu(Alu::Sub, W64, dst, SCRATCH);
    }

    /// `dst` is not `word`.
    pub fn new_bigint(&mut self, dst: Gpr, word: Gpr, is_signed: bool) {
        self.new_cell(dst, BIGINT_DIGITS as usize + 8, [Arg::Constant(kind::BIGINT.into())]);
        self.store(W64, dst.at(BIGINT_DIGITS), word);
        self.test(W64, word, word);
        self.set_if(Cond::NOT_ZERO, SCRATCH);
        self.store(W64, dst.at(BIGINT_LEN), SCRATCH);
        if is_signed {
            self.test(W64, word, word);
            self.detour_if(Cond::Negative, move |masm| {
                masm.store_imm(W32, dst.at(BIGINT_SIGN), 1);
                masm.unary(Unary::Neg, W64, dst.at(BIGINT_DIGITS));
            });
        }
    }
}
