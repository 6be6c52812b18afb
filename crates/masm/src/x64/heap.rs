//! Allocating cells, and the write barrier.

use colobus_abi::{Special, Types};
use colobus_gc::size_class;
use colobus_vm::compiled::{Service, layout};

use super::*;
use crate::Word;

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
        let run = CX.at(layout::CX_RUNS + size_class::of(size) as i32 * layout::RUN_SIZE);
        let done = self.label();
        let slow = self.defer(move |masm| {
            call(masm);
            masm.jump(done);
        });
        self.bump(dst, run, dst.at(size_class::round_up(size) as i32), slow);
        self.bind(done);
    }

    /// Allocates an object with room for as many words as `capacity` holds, which is overwritten.
    pub fn allocate_object(&mut self, dst: Gpr, capacity: Gpr, temp: Gpr) {
        // Up to here, each word has a size class, whose number is that of the words.
        const EXACT: usize = 14;
        const { assert!(size_class::of(layout::field(EXACT as u32) as usize) == EXACT) };
        let (run, done) = (CX.at(layout::CX_RUNS).indexed(temp, 1), self.label());
        let slow = self.defer(move |masm| {
            masm.call_service(Service::Allocate, &[capacity.into()]);
            masm.mov(W64, dst, SCRATCH);
            masm.jump(done);
        });
        self.multiply_imm(W32, temp, capacity, layout::RUN_SIZE);
        self.multiply_imm(W32, capacity, capacity, 8);
        self.alu_imm(Alu::Add, W32, capacity, layout::field(0));
        self.alu_imm(Alu::Cmp, W32, capacity, layout::field(EXACT as u32));
        self.branch(Cond::Above, slow);
        self.bump(dst, run, dst.at(0).indexed(capacity, 1), slow);
        self.bind(done);
    }

    fn bump(&mut self, dst: Gpr, run: Address, end: Address, empty: Label) {
        self.mov(W64, dst, run.plus(layout::RUN_CURSOR));
        self.alu(Alu::Cmp, W64, dst, run.plus(layout::RUN_END));
        self.branch(Cond::Equal, empty);
        self.lea(W64, SCRATCH, end);
        self.store(W64, run.plus(layout::RUN_CURSOR), SCRATCH);
    }

    /// Allocates a cell that starts with these words.
    pub fn new_cell(&mut self, dst: Gpr, size: usize, words: impl IntoIterator<Item = Arg>) {
        self.allocate(dst, size);
        (0..).zip(words).for_each(|(index, word)| self.store_word(dst.at(index * 8), word));
    }

    /// Makes a scope record whose first `holes` slots hold the hole, and the rest undefined.
    pub fn new_scope(&mut self, dst: Gpr, parent: Arg, slots: u32, holes: u32) {
        let contents =
            (0..slots).map(|slot| if slot < holes { Special::Hole } else { Special::Undefined }.into());
        let head = [Arg::Constant(colobus_vm::Scope::header_bits(slots)), parent];
        self.new_cell(
            dst,
            (layout::SCOPE_SLOTS + slots as i32 * 8) as usize,
            head.into_iter().chain(contents),
        );
    }

    /// Follows a store of what may be a cell into the cell that is the address's base.
    pub fn barrier(&mut self, written: Address) {
        self.alu_imm(Alu::Cmp, W8, written.base.at(layout::CELL_STATE), 0);
        self.detour_if(Cond::NotEqual, move |masm| {
            masm.push(written.base);
            masm.lea(W64, SCRATCH, written);
            masm.call(Word::Barrier.address());
        });
    }

    /// The barrier for a run of words. A large cell is remembered by cards, and each is touched.
    pub fn barrier_range(&mut self, first: Address, count: usize) {
        const STRIDE: usize = 32;
        let last = count.checked_sub(1).filter(|&last| last >= STRIDE);
        (0..count).step_by(STRIDE).chain(last).for_each(|index| self.barrier(first.plus(index as i32 * 8)));
    }

    /// Stores a value of one of the `known` types in a cell.
    pub fn store_value(&mut self, dst: Address, value: impl Into<Arg>, known: Types) {
        self.store_word(dst, value);
        if known.intersects(Types::CELL) {
            self.barrier(dst);
        }
    }
}
