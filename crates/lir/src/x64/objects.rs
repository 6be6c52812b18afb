//! Cells, and named properties.

use colobus_abi::{Location, Special};
use colobus_masm::*;
use colobus_mir::ShapeId;
use colobus_vm::compiled::Service;

use super::generated::Objects;
use super::{Generator, Operand};

impl Generator<'_> {
    /// Emits what may take its label, and then gives no value.
    pub(super) fn attempt(&mut self, dst: Gpr, emit: impl FnOnce(&mut Masm, Label)) {
        let done = self.masm.label();
        let fail = self.masm.defer(move |masm| {
            masm.mov_imm(dst, 0);
            masm.jump(done);
        });
        emit(&mut self.masm, fail);
        self.masm.bind(done);
    }
}

impl Objects for Generator<'_> {
    fn allocate(&mut self, dst: Gpr, words: &[Operand], size: u32) {
        self.masm.allocate(dst, size as usize);
        (0..).zip(words).for_each(|(index, &word)| self.store_word(dst.at(index * 8), word));
    }

    fn set_shape(&mut self, object: Gpr, shape: ShapeId) {
        self.masm.store_imm(W32, object.at(0), shape.0 as i32);
    }

    fn grow_slots(&mut self, object: Gpr, location: Location) {
        self.masm.call_service(Service::GrowSlots, &[object.into(), Arg::Constant(location.0.into())]);
    }

    fn intern(&mut self, dst: Gpr, key: Gpr) {
        self.masm.intern(dst, key);
    }

    fn megamorphic_load(&mut self, dst: Gpr, object: Gpr, key: Gpr, temp: Gpr) {
        self.attempt(dst, |masm, fail| masm.megamorphic_load(dst, object, key, temp, fail));
    }

    fn megamorphic_store(&mut self, dst: Gpr, object: Gpr, key: Gpr, value: Gpr, temp: Gpr) {
        self.attempt(dst, |masm, fail| {
            masm.megamorphic_store(object, key, value, [temp, dst], fail);
            masm.load_word(dst, Special::Undefined);
        });
    }

    fn next_key(&mut self, dst: Gpr, object: Gpr, keys: Gpr, index: Gpr) {
        self.attempt(dst, |masm, fail| masm.next_key(dst, object, keys, index, fail));
    }
}
