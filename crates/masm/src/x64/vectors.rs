//! Vectors of eight lanes, with AVX2.

use colobus_abi::{Arith, Bitwise, Half, VectorOp};
use dynasmrt::DynasmApi;

use super::encode::{Flags, Reach, Vex, asm};
use crate::*;

const TEMP: u8 = FLOAT_SCRATCH.0;
/// With a rounding mode, raises no exception.
const QUIETLY: i8 = 8;

impl Masm {
    /// The register whose low half is this half of a vector.
    fn lowered(&mut self, half: Half, src: u8) -> u8 {
        if half == Half::Low {
            return src;
        }
        asm!(self; vextracti128 Rx(TEMP), Ry(src), 1);
        TEMP
    }
}

impl Vectors for Masm {
    fn vector(&mut self, op: VectorOp, Fpr(dst): Fpr, [Fpr(a), Fpr(b), Fpr(c)]: [Fpr; 3]) {
        macro_rules! binary {
            ($name:ident) => { asm!(self; $name Ry(dst), Ry(a), Ry(b)) };
        }
        macro_rules! widen {
            ($name:ident, $half:expr) => {{
                let src = self.lowered($half, a);
                asm!(self; $name Ry(dst), Rx(src))
            }};
        }
        macro_rules! narrow {
            ($name:ident) => {
                asm!(self; $name Rx(TEMP), Ry(b); $name Rx(dst), Ry(a); vinserti128 Ry(dst), Ry(dst), Rx(TEMP), 1)
            };
        }
        match op {
            VectorOp::Copy => asm!(self; vmovaps Ry(dst), Ry(a)),
            VectorOp::And => binary!(vpand),
            VectorOp::Or => binary!(vpor),
            VectorOp::Xor => binary!(vpxor),
            VectorOp::Clear => binary!(vpandn),
            VectorOp::Select => asm!(self; vblendvps Ry(dst), Ry(c), Ry(b), Ry(a)),
            VectorOp::Add => binary!(vpaddd),
            VectorOp::Sub => binary!(vpsubd),
            VectorOp::Mul => binary!(vpmulld),
            VectorOp::Min => binary!(vpminsd),
            VectorOp::Max => binary!(vpmaxsd),
            VectorOp::Equal => binary!(vpcmpeqd),
            VectorOp::Greater => binary!(vpcmpgtd),
            VectorOp::Shift(Bitwise::Shl, count) => asm!(self; vpslld Ry(dst), Ry(a), count as i8),
            VectorOp::Shift(Bitwise::Shr, count) => asm!(self; vpsrad Ry(dst), Ry(a), count as i8),
            VectorOp::Shift(_, count) => asm!(self; vpsrld Ry(dst), Ry(a), count as i8),
            VectorOp::IntToSingle => asm!(self; vcvtdq2ps Ry(dst), Ry(a)),
            VectorOp::Single(Arith::Add) => binary!(vaddps),
            VectorOp::Single(Arith::Sub) => binary!(vsubps),
            VectorOp::Single(Arith::Mul) => binary!(vmulps),
            VectorOp::Single(_) => binary!(vdivps),
            VectorOp::SignExtend(half) => widen!(vpmovsxdq, half),
            VectorOp::ZeroExtend(half) => widen!(vpmovzxdq, half),
            VectorOp::IntToDouble(half) => widen!(vcvtdq2pd, half),
            VectorOp::SingleToDouble(half) => widen!(vcvtps2pd, half),
            VectorOp::LowWords | VectorOp::HighWords => {
                // The shuffle works within each half of the registers, which leaves the middle quarters swapped.
                let picks: u8 = if op == VectorOp::LowWords { 0b10_00_10_00 } else { 0b11_01_11_01 };
                let in_order: u8 = 0b11_01_10_00;
                // dynasm encodes this one with its sources swapped.
                self.vex(Vex::SHUFFLE, dst, a, Fpr(b).into());
                self.ops.push(picks);
                asm!(self; vpermq Ry(dst), Ry(dst), in_order as i8);
            }
            VectorOp::TruncateToInt => narrow!(vcvttpd2dq),
            VectorOp::RoundToInt => narrow!(vcvtpd2dq),
            VectorOp::DoubleToSingle => narrow!(vcvtpd2ps),
            VectorOp::Double(Arith::Add) => binary!(vaddpd),
            VectorOp::Double(Arith::Sub) => binary!(vsubpd),
            VectorOp::Double(Arith::Mul) => binary!(vmulpd),
            VectorOp::Double(_) => binary!(vdivpd),
            VectorOp::Floor => asm!(self; vroundpd Ry(dst), Ry(a), QUIETLY | 1),
            VectorOp::Ceil => asm!(self; vroundpd Ry(dst), Ry(a), QUIETLY | 2),
            VectorOp::Trunc => asm!(self; vroundpd Ry(dst), Ry(a), QUIETLY | 3),
            VectorOp::Sqrt => asm!(self; vsqrtpd Ry(dst), Ry(a)),
            VectorOp::DoubleMin => binary!(vminpd),
            VectorOp::DoubleEqual => binary!(vcmpeqpd),
            VectorOp::DoubleLess => binary!(vcmpltpd),
            VectorOp::DoubleLessEqual => binary!(vcmplepd),
            VectorOp::Unordered => binary!(vcmpunordpd),
        }
    }

    fn splat(&mut self, width: Width, dst: Fpr, src: Address) {
        self.vex(if width == W64 { Vex::BROADCAST_64 } else { Vex::BROADCAST_32 }, dst.0, 0, src.into());
    }

    fn load_vector(&mut self, width: Width, dst: Fpr, src: Address) {
        let op = match width {
            W8 => Vex::LOAD_BYTES,
            W16 => Vex::LOAD_SHORTS,
            _ => Vex::LOAD_256,
        };
        self.vex(op, dst.0, 0, src.into());
    }

    fn store_vector(&mut self, width: Width, dst: Address, src: Fpr) {
        if width == W32 {
            return self.vex(Vex::STORE_256, src.0, 0, dst.into());
        }
        asm!(self; vextracti128 Rx(TEMP), Ry(src.0), 1; vpackusdw Rx(TEMP), Rx(src.0), Rx(TEMP));
        if width == W8 {
            asm!(self; vpackuswb Rx(TEMP), Rx(TEMP), Rx(TEMP));
        }
        self.vex(if width == W8 { Vex::STORE_64 } else { Vex::STORE_128 }, TEMP, 0, dst.into());
    }

    fn branch_any_negative(&mut self, src: Fpr, target: Label) {
        asm!(self; vtestps Ry(src.0), Ry(src.0));
        self.jump_on(Flags::EQUAL.is(false), Reach::Any, target);
    }

    /// SSE is slow while the upper halves hold anything.
    fn end_vectors(&mut self) {
        asm!(self; vzeroupper);
    }
}
