//! Reading and writing words, elements and characters.

use colobus_abi::{Elements as Kinds, Scalar, Types, layout};
use colobus_masm::*;
use colobus_mir::Repr;

use super::generated::Elements;
use super::{Generator, Operand};

fn address(base: Gpr, index: Operand, offset: i32, scalar: Option<Scalar>) -> Address {
    let size = scalar.map_or(8, Scalar::size);
    match index.constant() {
        Some(index) => base.at(offset + index as i32 * size as i32),
        None => base.at(offset).indexed(index.into(), size as u8),
    }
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
        if let (Some(scalar), true) = (scalar, swaps) {
            self.masm.copy_swapped(scalar, src, place, SCRATCH);
        }
        match (scalar, dst.ty.repr) {
            (Some(scalar), Repr::Double) => self.masm.load_float(scalar, dst.into(), src),
            (Some(scalar), _) => self.masm.load_integer(scalar, dst.into(), src),
            (None, Repr::Double) => self.masm.mov_double(dst.into(), src),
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
            (Some(Scalar::Float32), Some(bits)) => {
                self.masm.store(W32, dst, (f64::from_bits(bits) as f32).to_bits())
            }
            (Some(Scalar::Float32), None) => self.masm.store_single(dst, value.into()),
            _ => self.masm.store(scalar.map_or(W64, Width::of), dst, value),
        }
        if let (Some(scalar), true) = (scalar, swaps) {
            self.masm.copy_swapped(scalar, place, dst, SCRATCH);
        }
        if needs_barrier {
            self.masm.barrier(dst);
        }
    }

    fn append(&mut self, dst: Gpr, object: Gpr, index: Gpr, value: Operand, kinds: Kinds) {
        self.attempt(dst, |masm, fail| {
            masm.prepare_append(dst, object, index, kinds, fail);
            // A constant that the code holds is old.
            let may_be_young = value.constant().is_none() && !value.is_double();
            masm.store_value(
                item(dst, index),
                value,
                if may_be_young { value.ty.types } else { Types::NONE },
            );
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
