//! Vectors of four lanes, with NEON.

use colobus_abi::{Arith, Bitwise, Half, VectorOp};
use dynasmrt::DynasmApi;

use super::FLOAT_TEMP;
use super::encode::asm;
use crate::*;

const TEMP: u8 = FLOAT_SCRATCH.0;
const OTHER_TEMP: u8 = FLOAT_TEMP.0;

impl Masm {
    /// A register that holds the address.
    fn pointer_to(&mut self, address: Address) -> u8 {
        self.mov(W64, SCRATCH, Arg::AddressOf(address));
        SCRATCH.0
    }
}

impl Vectors for Masm {
    fn vector(&mut self, op: VectorOp, Fpr(dst): Fpr, [Fpr(a), Fpr(b), Fpr(c)]: [Fpr; 3]) {
        macro_rules! unary {
            ($name:ident $lanes:ident) => { asm!(self; $name V(dst).$lanes, V(a).$lanes) };
        }
        macro_rules! binary {
            ($name:ident $lanes:ident) => { binary!($name $lanes, a, b) };
            ($name:ident $lanes:ident, $lhs:ident, $rhs:ident) => {
                asm!(self; $name V(dst).$lanes, V($lhs).$lanes, V($rhs).$lanes)
            };
        }
        macro_rules! to_int {
            ($name:ident) => {
                asm!(self
                    ; $name V(TEMP).D2, V(b).D2
                    ; $name V(dst).D2, V(a).D2
                    ; sqxtn V(dst).S2, V(dst).D2
                    ; sqxtn2 V(dst).S4, V(TEMP).D2
                )
            };
        }
        match op {
            VectorOp::Copy => unary!(mov B16),
            VectorOp::And => binary!(and B16),
            VectorOp::Or => binary!(orr B16),
            VectorOp::Xor => binary!(eor B16),
            VectorOp::Clear => binary!(bic B16, b, a),
            VectorOp::Select => asm!(self
                ; mov V(TEMP).B16, V(a).B16
                ; bsl V(TEMP).B16, V(b).B16, V(c).B16
                ; mov V(dst).B16, V(TEMP).B16
            ),
            VectorOp::Add => binary!(add S4),
            VectorOp::Sub => binary!(sub S4),
            VectorOp::Mul => binary!(mul S4),
            VectorOp::Min => binary!(smin S4),
            VectorOp::Max => binary!(smax S4),
            VectorOp::Equal => binary!(cmeq S4),
            VectorOp::Greater => binary!(cmgt S4),
            VectorOp::Shift(Bitwise::Shl, count) => asm!(self; shl V(dst).S4, V(a).S4, u32::from(count)),
            VectorOp::Shift(Bitwise::Shr, count) => asm!(self; sshr V(dst).S4, V(a).S4, u32::from(count)),
            VectorOp::Shift(_, count) => asm!(self; ushr V(dst).S4, V(a).S4, u32::from(count)),
            VectorOp::IntToSingle => unary!(scvtf S4),
            VectorOp::Single(Arith::Add) => binary!(fadd S4),
            VectorOp::Single(Arith::Sub) => binary!(fsub S4),
            VectorOp::Single(Arith::Mul) => binary!(fmul S4),
            VectorOp::Single(_) => binary!(fdiv S4),
            VectorOp::SignExtend(Half::Low) => asm!(self; sxtl V(dst).D2, V(a).S2),
            VectorOp::SignExtend(Half::High) => asm!(self; sxtl2 V(dst).D2, V(a).S4),
            VectorOp::ZeroExtend(Half::Low) => asm!(self; uxtl V(dst).D2, V(a).S2),
            VectorOp::ZeroExtend(Half::High) => asm!(self; uxtl2 V(dst).D2, V(a).S4),
            VectorOp::IntToDouble(half) => {
                self.vector(VectorOp::SignExtend(half), Fpr(dst), [Fpr(a); 3]);
                asm!(self; scvtf V(dst).D2, V(dst).D2);
            }
            VectorOp::SingleToDouble(Half::Low) => asm!(self; fcvtl V(dst).D2, V(a).S2),
            VectorOp::SingleToDouble(Half::High) => asm!(self; fcvtl2 V(dst).D2, V(a).S4),
            VectorOp::LowWords => binary!(uzp1 S4),
            VectorOp::HighWords => binary!(uzp2 S4),
            VectorOp::TruncateToInt => to_int!(fcvtzs),
            VectorOp::RoundToInt => to_int!(fcvtns),
            VectorOp::DoubleToSingle => asm!(self
                ; fcvtn V(TEMP).S2, V(a).D2
                ; fcvtn2 V(TEMP).S4, V(b).D2
                ; mov V(dst).B16, V(TEMP).B16
            ),
            VectorOp::Double(Arith::Add) => binary!(fadd D2),
            VectorOp::Double(Arith::Sub) => binary!(fsub D2),
            VectorOp::Double(Arith::Mul) => binary!(fmul D2),
            VectorOp::Double(_) => binary!(fdiv D2),
            VectorOp::Floor => unary!(frintm D2),
            VectorOp::Ceil => unary!(frintp D2),
            VectorOp::Trunc => unary!(frintz D2),
            VectorOp::Sqrt => unary!(fsqrt D2),
            VectorOp::DoubleMin => binary!(fmin D2),
            VectorOp::DoubleEqual => binary!(fcmeq D2),
            VectorOp::DoubleLess => binary!(fcmgt D2, b, a),
            VectorOp::DoubleLessEqual => binary!(fcmge D2, b, a),
            VectorOp::Unordered => asm!(self
                ; fcmeq V(TEMP).D2, V(a).D2, V(a).D2
                ; fcmeq V(OTHER_TEMP).D2, V(b).D2, V(b).D2
                ; and V(dst).B16, V(TEMP).B16, V(OTHER_TEMP).B16
                ; mvn V(dst).B16, V(dst).B16
            ),
        }
    }

    fn splat(&mut self, width: Width, Fpr(dst): Fpr, src: Address) {
        let pointer = self.pointer_to(src);
        if width == W64 {
            asm!(self; ld1r {V(dst).D2 * 1}, [XSP(pointer)]);
        } else {
            asm!(self; ld1r {V(dst).S4 * 1}, [XSP(pointer)]);
        }
    }

    fn load_vector(&mut self, width: Width, Fpr(dst): Fpr, src: Address) {
        let pointer = self.pointer_to(src);
        match width {
            W8 => {
                asm!(self; ldr S(dst), [XSP(pointer)]; uxtl V(dst).H8, V(dst).B8; uxtl V(dst).S4, V(dst).H4)
            }
            W16 => asm!(self; ldr D(dst), [XSP(pointer)]; uxtl V(dst).S4, V(dst).H4),
            _ => asm!(self; ldr Q(dst), [XSP(pointer)]),
        }
    }

    fn store_vector(&mut self, width: Width, dst: Address, Fpr(src): Fpr) {
        let pointer = self.pointer_to(dst);
        match width {
            W8 => {
                asm!(self; xtn V(TEMP).H4, V(src).S4; xtn V(TEMP).B8, V(TEMP).H8; str S(TEMP), [XSP(pointer)])
            }
            W16 => asm!(self; xtn V(TEMP).H4, V(src).S4; str D(TEMP), [XSP(pointer)]),
            _ => asm!(self; str Q(src), [XSP(pointer)]),
        }
    }

    fn branch_any_negative(&mut self, Fpr(src): Fpr, target: Label) {
        asm!(self; sminv S(TEMP), V(src).S4; fmov W(SCRATCH.0), S(TEMP));
        self.branch(W32.negative(SCRATCH), target);
    }

    fn end_vectors(&mut self) {}
}
