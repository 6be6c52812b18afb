//! The loops of vector kernels. A kernel's invariants are on the stack while it runs.

use colobus_abi::layout;
use colobus_masm::*;
use colobus_mir::kernel::{MAX_REDUCTIONS, Place, Reduction, Source, Step, Vector};

use super::generated::Kernels;
use super::{Generator, Operand, words};

const _: () = assert!(Word::Totals as usize + MAX_REDUCTIONS.div_ceil(2) <= layout::JIT_WORDS);

fn register(vector: Vector) -> Fpr {
    Fpr(vector.0 as u8)
}

fn width(place: Place) -> Width {
    [W8, W16, W32][place.size.ilog2() as usize]
}

fn total(index: u32) -> Address {
    Word::Totals.address().plus(index as i32 * 4)
}

struct Running<'a> {
    masm: &'a mut Masm,
    lanes: u32,
    pointers: &'a [Operand],
    /// How many turns have been done.
    done: Gpr,
    leave: Label,
}

impl Running<'_> {
    fn address(&mut self, place: Place) -> Address {
        let pointer = self.pointers[place.pointer].at;
        let base = if let Arg::Register(register) = pointer { register } else { SCRATCH };
        self.masm.mov(W64, base, pointer);
        base.at(place.offset).indexed(self.done, place.stride)
    }

    fn step(&mut self, step: Step) {
        match step {
            Step::Set(dst, Source::Splat { invariant, is_wide }) => {
                self.masm.splat(if is_wide { W64 } else { W32 }, register(dst), SP.at(invariant as i32 * 8));
            }
            Step::Set(dst, Source::Numbers) => {
                let pairs =
                    (0..u64::from(self.lanes)).step_by(2).map(|lane| Arg::Constant(lane | (lane + 1) << 32));
                self.masm.push_words(&pairs.collect::<Vec<_>>());
                self.masm.load_vector(W32, register(dst), SP.at(0));
                self.masm.add(W64, SP, SP, self.lanes * 4);
            }
            Step::Set(dst, Source::Load(place)) => {
                let address = self.address(place);
                self.masm.load_vector(width(place), register(dst), address);
            }
            Step::Set(dst, Source::Apply(op, operands)) => {
                self.masm.vector(op, register(dst), operands.map(register))
            }
            Step::LeaveIf(vector) => self.masm.branch_any_negative(register(vector), self.leave),
            Step::Store(place, src) => {
                let address = self.address(place);
                self.masm.store_vector(width(place), address, register(src));
            }
        }
    }

    /// Puts a total's shares together in the scratch register.
    fn reduce(&mut self, reduction: Reduction, shares: Vector) {
        self.masm.sub(W64, SP, SP, self.lanes * 4);
        self.masm.store_vector(W32, SP.at(0), register(shares));
        self.masm.mov(W32, SCRATCH, SP.at(0));
        for share in (1..self.lanes).map(|lane| SP.at(lane as i32 * 4)) {
            match reduction {
                Reduction::WrappingSum | Reduction::ExactSum => self.masm.add(W32, SCRATCH, SCRATCH, share),
                Reduction::And => self.masm.and(W32, SCRATCH, SCRATCH, share),
                Reduction::Or => self.masm.or(W32, SCRATCH, SCRATCH, share),
                Reduction::Xor => self.masm.xor(W32, SCRATCH, SCRATCH, share),
                Reduction::Min => self.masm.select(W32.greater(SCRATCH, share), W32, SCRATCH, share, SCRATCH),
                Reduction::Max => self.masm.select(W32.less(SCRATCH, share), W32, SCRATCH, share, SCRATCH),
            }
        }
    }
}

impl Kernels for Generator<'_> {
    fn vector_loop(&mut self, done: Gpr, turns: Gpr, inputs: &[Operand], kernel: u32) {
        let graph = self.function.graph;
        let kernel = graph.kernel(kernel);
        let (pointers, invariants) = inputs.split_at(kernel.pointers);
        self.masm.push_words(&words(&[], invariants));
        let leave = self.masm.label();
        let lanes = graph.capture.vector_lanes.into();
        let mut running = Running { masm: &mut self.masm, lanes, pointers, done, leave };
        for &step in &kernel.setup {
            running.step(step);
        }
        running.masm.mov(W32, done, 0);
        running.masm.align(16);
        let pass = running.masm.here();
        running.masm.branch(Cond::is_poll_due(), leave);
        for &step in &kernel.body {
            running.step(step);
        }
        running.masm.add(W32, done, done, lanes);
        running.masm.branch(W32.below(done, turns), pass);
        running.masm.bind(leave);
        for (index, &(reduction, shares)) in (0..).zip(&kernel.totals) {
            running.reduce(reduction, shares);
            running.masm.store(W32, total(index), SCRATCH);
        }
        self.masm.end_vectors();
        self.reset_stack();
    }

    fn vector_total(&mut self, dst: Gpr, _: Operand, index: u32) {
        self.masm.mov(W32, dst, total(index));
    }

    fn first_item(&mut self, dst: Gpr, list: Gpr) {
        self.masm.add(W64, dst, list, layout::LIST_ITEMS);
    }
}
