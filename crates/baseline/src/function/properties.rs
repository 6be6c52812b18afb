//! Property access. Reads try the summary in the cache entry before its stubs.

use colobus_abi::cell::ELEMENTS_OFFSET;
use colobus_abi::{Elements, Special, Types, layout};
use colobus_bytecode::{ConstId, IcId, Reg, RegOrInt};
use colobus_masm::*;

use super::{Compiler, entry};
use crate::generated::{Generic, Properties};

impl Compiler<'_> {
    /// Emits a fast path, which may take its label to run the cache instead, and stores the result.
    fn with_fast_path(&mut self, dst: Reg, ic: IcId, fast: impl FnOnce(&mut Masm, Label)) {
        let site = self.site();
        self.masm.with_slow_path(fast, move |masm| site.call_cache(masm, ic));
        self.store(dst);
    }
}

/// Replaces the object in `RESULT` by its property at the location in `T2`.
fn load_property(masm: &mut Masm) {
    let address = masm.resolve_location(RESULT, T2);
    masm.mov(W64, RESULT, address);
}

impl Properties for Compiler<'_> {
    fn get_prop(&mut self, dst: Reg, object: Reg, _: ConstId, ic: IcId) {
        self.load(RESULT, object);
        self.with_fast_path(dst, ic, |masm, slow| {
            masm.guard_cell(RESULT, Types::ANY, slow);
            masm.mov(W32, T2, RESULT.at(0));
            masm.with_slow_path(
                |masm, not_own| {
                    masm.branch(!W32.equal(T2, entry(ic).plus(layout::ENTRY_SHAPE)), not_own);
                    masm.mov(W16, T2, entry(ic).plus(layout::ENTRY_LOCATION));
                    load_property(masm);
                },
                move |masm| {
                    masm.branch(!W32.equal(T2, entry(ic).plus(layout::ENTRY_OTHER_SHAPE)), slow);
                    masm.mov(W64, RESULT, entry(ic).plus(layout::ENTRY_VALUE));
                },
            );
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
        self.with_fast_path(dst, ic, |masm, slow| {
            masm.guard_cell(RESULT, Types::ANY, slow);
            masm.guard_types(
                T1,
                if let RegOrInt::Int(_) = key { Types::INT32 } else { Types::ANY },
                Types::INT32,
                slow,
            );
            masm.mov(W8, T2, entry(ic).plus(layout::ENTRY_LOCATION));
            masm.branch(!W8.any_bits(T2, RESULT.at(ELEMENTS_OFFSET)), slow);
            masm.load_elements(T2, RESULT, Elements::BOXED);
            masm.mov(W32, T3, T1);
            masm.branch(!W32.below(T3, T2.at(layout::LIST_LEN)), slow);
            masm.mov(W64, T2, item(T2, T3));
            let is_hole = W64.equal(T2, Special::Hole);
            masm.branch(is_hole, slow);
            masm.mov(W64, RESULT, T2);
        });
    }

    fn set_elem(&mut self, _: Reg, _: RegOrInt, _: Reg, _: bool, _: IcId) {
        self.generic();
    }

    fn get_global(&mut self, dst: Reg, _: ConstId, _: bool, ic: IcId) {
        self.with_fast_path(dst, ic, |masm, slow| {
            masm.mov(W16, T2, entry(ic).plus(layout::ENTRY_LOCATION));
            masm.branch(W32.zero(T2), slow);
            masm.mov(W64, RESULT, entry(ic).plus(layout::ENTRY_VALUE));
            load_property(masm);
        });
    }

    fn set_global(&mut self, _: ConstId, _: Reg, _: bool, _: IcId) {
        self.generic();
    }
}
