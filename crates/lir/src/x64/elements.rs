//! Reading and writing words, elements and characters.

use colobus_abi::{Elements as Kinds, Scalar};
use colobus_masm::*;
use colobus_mir::Repr;
use colobus_vm::compiled::layout;

use super::generated::Elements;
use super::{Generator, Operand};

fn address(base: Gpr, index: Operand, offset: i32, scalar: Option<Scalar>) -> Address {
    let size = scalar.map_or(8, Scalar::size);
    index.int().map_or_else(
        || base.at(offset).indexed(index.into(), size as u8),
        |index| base.at(offset + index * size as i32),
    )
}

impl Elements for Generator<'_> {
    fn load(
        &mut self,
        dst: Operand,
        base: Gpr,
        index: Operand,
        _: Arg,
        offset: i32,
        scalar: Option<Scalar>,
        swaps: bool,
    ) {
        let place = address(base, index, offset, scalar);
        let src = if swaps { Word::Swapped.address() } else { place };
        scalar.filter(|_| swaps).inspect(|&scalar| self.masm.copy_swapped(scalar, src, place, SCRATCH));
        match (scalar, dst.ty.repr) {
            (Some(scalar), Repr::Double) => self.masm.load_float(scalar, dst.into(), src),
            (Some(scalar), _) => self.masm.load_integer(scalar, dst.into(), src),
            (None, Repr::Double) => self.masm.sse(Sse::Load, dst.into(), src),
            (None, repr) => self.masm.mov(if repr == Repr::Int32 { W32 } else { W64 }, dst.into(), src),
        }
    }

    fn store(
        &mut self,
        base: Gpr,
        index: Operand,
        _: Arg,
        value: Operand,
        offset: i32,
        scalar: Option<Scalar>,
        swaps: bool,
        needs_barrier: bool,
    ) {
        let place = address(base, index, offset, scalar);
        let dst = if swaps { Word::Swapped.address() } else { place };
        match (scalar, value.constant()) {
            (None | Some(Scalar::Float64 | Scalar::BigInt64 | Scalar::BigUint64), _) => {
                self.store_word(dst, value)
            }
            (Some(Scalar::Float32), Some(bits)) => {
                self.masm.store_imm(W32, dst, (f64::from_bits(bits) as f32).to_bits() as i32)
            }
            (Some(Scalar::Float32), None) => self.masm.store_float(Scalar::Float32, dst, value.into()),
            (Some(scalar), Some(bits)) => self.masm.store_imm(Width::of(scalar), dst, bits as i32),
            (Some(scalar), None) => self.masm.store(Width::of(scalar), dst, value.into()),
        }
        scalar.filter(|_| swaps).inspect(|&scalar| self.masm.copy_swapped(scalar, place, dst, SCRATCH));
        if needs_barrier {
            self.masm.barrier(dst);
        }
    }

    fn append(&mut self, dst: Gpr, object: Gpr, index: Gpr, value: Operand, kinds: Kinds) {
        self.attempt(dst, |masm, fail| {
            masm.prepare_append(dst, object, index, kinds, fail);
            match value.constant() {
                Some(bits) => masm.store_word(item(dst, index), Arg::Constant(bits)),
                None if value.is_double() => masm.store_double(item(dst, index), value.into()),
                None => masm.store_value(item(dst, index), value, value.ty.types),
            }
        });
    }

    fn store_length(&mut self, list: Gpr, length: Gpr) {
        self.masm.store(W32, list.at(layout::LIST_LEN), length);
    }

    fn load_char(&mut self, dst: Gpr, string: Gpr, index: Gpr) {
        self.masm.load_char(dst, string, index);
    }

    fn char_to_string(&mut self, dst: Gpr, code: Gpr) {
        self.masm.char_to_string(dst, code);
    }
}
