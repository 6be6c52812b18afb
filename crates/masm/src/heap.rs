//! Allocating cells, and the write barrier.

use colobus_abi::{Service, Special, Types, layout, size_class};

use crate::*;

impl Masm {
    /// Allocates a cell, which must be initialized before the next is.
    pub fn allocate(&mut self, dst: Gpr, size: usize) {
        let call = move |masm: &mut Masm| {
            masm.call_service(Service::Allocate, &[Arg::Constant(size as u64)]);
            masm.mov(W64, dst, SCRATCH);
        };
        if size > size_class::MAX_SMALL {
            return call(self);
        }
        self.with_slow_path(|masm, empty| masm.try_allocate(dst, size, empty), call);
    }

    /// Allocates an object with room for as many words as `capacity` holds, which is overwritten.
    pub fn allocate_object(&mut self, dst: Gpr, capacity: Gpr, temp: Gpr) {
        // Up to here, each word has a size class, whose number is that of the words.
        const EXACT: usize = 14;
        const { assert!(size_class::of(layout::field(EXACT as u32) as usize) == EXACT) };
        let size = capacity;
        self.shift(Shift::Left, W32, temp, capacity, layout::RUN_SIZE.ilog2());
        self.shift(Shift::Left, W32, size, capacity, 3);
        self.add(W32, size, size, layout::field(0));
        self.with_slow_path(
            |masm, slow| {
                masm.branch(W32.above(size, layout::field(EXACT as u32)), slow);
                masm.add(W64, temp, temp, CX);
                masm.bump(dst, temp.at(layout::CX_RUNS), size.into(), slow);
            },
            move |masm| {
                masm.call_service(Service::Allocate, &[size.into()]);
                masm.mov(W64, dst, SCRATCH);
            },
        );
    }

    /// Like [`Masm::allocate`] for a small cell, but it fails rather than call.
    pub fn try_allocate(&mut self, dst: Gpr, size: usize, fail: Label) {
        let run = CX.at(layout::CX_RUNS + size_class::of(size) as i32 * layout::RUN_SIZE);
        self.bump(dst, run, Arg::Constant(size_class::round_up(size) as u64), fail);
    }

    fn bump(&mut self, dst: Gpr, run: Address, size: Arg, empty: Label) {
        self.mov(W64, dst, run.plus(layout::RUN_CURSOR));
        self.branch(W64.equal(dst, run.plus(layout::RUN_END)), empty);
        self.add(W64, SCRATCH, dst, size);
        self.store(W64, run.plus(layout::RUN_CURSOR), SCRATCH);
    }

    /// Allocates a cell that starts with these words.
    pub fn new_cell(&mut self, dst: Gpr, size: usize, words: &[Arg]) {
        self.allocate(dst, size);
        self.store_words(dst.at(0), words);
    }

    /// Makes a scope record whose first `holes` slots hold the hole, and the rest undefined.
    pub fn new_scope(&mut self, dst: Gpr, parent: Arg, slots: u32, holes: u32) {
        let mut words = vec![layout::scope_header(slots).into(), parent];
        for slot in 0..slots {
            words.push(if slot < holes { Special::Hole } else { Special::Undefined }.into());
        }
        self.new_cell(dst, words.len() * 8, &words);
    }

    /// Follows a store of what may be a cell into the cell that is the address's base.
    pub fn barrier(&mut self, written: Address) {
        self.detour_if(!W8.zero(written.base.at(layout::CELL_STATE)), move |masm| masm.call_barrier(written));
    }

    fn call_barrier(&mut self, written: Address) {
        self.push(written.base);
        self.mov(W64, SCRATCH, Arg::AddressOf(written));
        self.call_from_anywhere(Word::Barrier.address());
    }

    /// The barrier for a run of words. A large cell is remembered by cards, and each is touched.
    pub fn barrier_range(&mut self, first: Address, count: usize) {
        const STRIDE: usize = (1 << layout::CARD_SHIFT) / 8;
        let Some(last) = count.checked_sub(1) else { return };
        self.detour_if(!W8.zero(first.base.at(layout::CELL_STATE)), move |masm| {
            for index in (0..last).step_by(STRIDE).chain([last]) {
                masm.call_barrier(first.plus(index as i32 * 8));
            }
        });
    }

    /// Gives an object another shape, which is as much a pointer as any.
    pub fn set_shape(&mut self, object: Gpr, id: impl Into<Arg>, needs_barrier: bool) {
        self.store(W32, object.at(0), id);
        if needs_barrier {
            self.barrier(object.at(0));
        }
    }

    /// Stores a value of one of the `known` types in a cell.
    pub fn store_value(&mut self, dst: Address, value: impl Into<Arg>, known: Types) {
        self.store(W64, dst, value);
        if known.intersects(Types::CELL) {
            self.barrier(dst);
        }
    }
}
