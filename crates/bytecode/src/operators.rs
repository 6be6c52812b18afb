//! The operators that ops apply to numbers.

use colobus_abi::{Arith, Bitwise, Compare};

use crate::Op;

impl Op {
    /// A unary op applies it with 1, or for `Neg`, with -1.
    pub fn arith(self) -> Option<Arith> {
        Some(match self {
            Op::Add | Op::Inc => Arith::Add,
            Op::Sub | Op::Dec => Arith::Sub,
            Op::Mul | Op::Neg => Arith::Mul,
            Op::Div => Arith::Div,
            Op::Rem => Arith::Rem,
            _ => return None,
        })
    }

    /// `BitNot` applies it with -1.
    pub fn bitwise(self) -> Option<Bitwise> {
        Some(match self {
            Op::BitAnd => Bitwise::And,
            Op::BitOr => Bitwise::Or,
            Op::BitXor | Op::BitNot => Bitwise::Xor,
            Op::Shl => Bitwise::Shl,
            Op::Shr => Bitwise::Shr,
            Op::Ushr => Bitwise::Ushr,
            _ => return None,
        })
    }

    pub fn compare(self) -> Option<Compare> {
        Some(match self {
            Op::Equal | Op::StrictEqual | Op::JumpIfEqual | Op::JumpIfStrictEqual => Compare::Equal,
            Op::Less | Op::JumpIfLess => Compare::Less,
            Op::LessEqual | Op::JumpIfLessEqual => Compare::LessEqual,
            Op::Greater | Op::JumpIfGreater => Compare::Greater,
            Op::GreaterEqual | Op::JumpIfGreaterEqual => Compare::GreaterEqual,
            _ => return None,
        })
    }
}
