//! Property access. Reads try the summary in the cache entry before its stubs.

use colobus_abi::cell::ELEMENTS_OFFSET;
use colobus_abi::{Elements, Special, Types};
use colobus_bytecode::{ConstId, IcId, Reg, RegOrInt};
use colobus_masm::*;
use colobus_vm::compiled::layout;

use super::{Compiler, entry};
use crate::generated::{Generic, Properties};

impl Compiler<'_> {
    /// Emits a fast path, which may take its label to run the cache instead, and stores the result.
    fn with_fast_path(&mut self, dst: Reg, ic: IcId, emit: impl FnOnce(&mut Masm, Label, Label)) {
        let (site, done) = (self.site(), self.masm.label());
        let slow = self.masm.defer(move |masm| {
            site.call_cache(masm, ic);
            masm.jump(done);
        });
        emit(&mut self.masm, slow, done);
        self.masm.bind(done);
        self.store(dst);
    }
}

/// Replaces the object in `rax` by its property at the location in `rcx`.
fn load_property(masm: &mut Masm) {
    let address = masm.resolve_location(RAX, RCX);
    masm.mov(W64, RAX, address);
}

impl Properties for Compiler<'_> {
    fn get_prop(&mut self, dst: Reg, object: Reg, _: ConstId, ic: IcId) {
        self.load(RAX, object);
        self.with_fast_path(dst, ic, |masm, slow, done| {
            let not_own = masm.defer(move |masm| {
                masm.alu(Alu::Cmp, W32, RCX, entry(ic).plus(layout::ENTRY_OTHER_SHAPE));
                masm.branch(Cond::NotEqual, slow);
                masm.mov(W64, RAX, entry(ic).plus(layout::ENTRY_VALUE));
                masm.jump(done);
            });
            masm.guard_cell(RAX, Types::ANY, slow);
            masm.mov(W32, RCX, RAX.at(0));
            masm.alu(Alu::Cmp, W32, RCX, entry(ic).plus(layout::ENTRY_SHAPE));
            masm.branch(Cond::NotEqual, not_own);
            masm.mov(W16, RCX, entry(ic).plus(layout::ENTRY_LOCATION));
            load_property(masm);
        });
    }

    fn set_prop(&mut self, _: Reg, _: ConstId, _: Reg, _: bool, _: IcId) {
        self.generic();
    }

    fn define_prop(&mut self, _: Reg, _: ConstId, _: Reg, _: IcId) {
        self.generic();
    }

    fn get_elem(&mut self, dst: Reg, object: Reg, key: RegOrInt, ic: IcId) {
        self.load_inputs(&[object.into(), key]);
        self.with_fast_path(dst, ic, |masm, slow, _| {
            masm.guard_cell(RAX, Types::ANY, slow);
            masm.guard_types(
                RDX,
                if let RegOrInt::Int(_) = key { Types::INT32 } else { Types::ANY },
                Types::INT32,
                slow,
            );
            masm.mov(W8, RCX, entry(ic).plus(layout::ENTRY_LOCATION));
            masm.test(W8, RCX, RAX.at(ELEMENTS_OFFSET));
            masm.branch(Cond::ZERO, slow);
            masm.load_elements(RCX, RAX, Elements::BOXED);
            masm.mov(W32, RSI, RDX);
            masm.alu(Alu::Cmp, W32, RSI, RCX.at(layout::LIST_LEN));
            masm.branch(Cond::AboveOrEqual, slow);
            masm.mov(W64, RCX, item(RCX, RSI));
            let is_hole = masm.test_special(RCX, Special::Hole);
            masm.branch(is_hole, slow);
            masm.mov(W64, RAX, RCX);
        });
    }

    fn set_elem(&mut self, _: Reg, _: RegOrInt, _: Reg, _: bool, _: IcId) {
        self.generic();
    }

    fn get_global(&mut self, dst: Reg, _: ConstId, _: bool, ic: IcId) {
        self.with_fast_path(dst, ic, |masm, slow, _| {
            masm.mov(W16, RCX, entry(ic).plus(layout::ENTRY_LOCATION));
            masm.test(W32, RCX, RCX);
            masm.branch(Cond::ZERO, slow);
            masm.mov(W64, RAX, entry(ic).plus(layout::ENTRY_VALUE));
            load_property(masm);
        });
    }

    fn set_global(&mut self, _: ConstId, _: Reg, _: bool, _: IcId) {
        self.generic();
    }
}
