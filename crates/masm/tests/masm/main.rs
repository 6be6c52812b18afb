//! Each portable operation is run on edge values, with its operands in each kind of place, and must change
//! nothing but its destination. `encodings` reads the same operations back with a disassembler.

#![cfg(all(any(target_arch = "x86_64", target_arch = "aarch64"), unix))]

mod control;
mod doubles;
mod encodings;
mod integers;
mod memory;

use std::rc::Rc;

use colobus_exec::{Arena, Code};
use colobus_masm::target::{ALLOCATABLE, ALLOCATABLE_FLOATS};
use colobus_masm::*;

/// What the code under test starts from and leaves. It stands in for the context, so that code can reach it.
#[derive(Clone, Debug, PartialEq)]
#[repr(C)]
struct State {
    context: [u64; 32],
    general: [u64; 32],
    floats: [u64; 32],
    memory: [u64; 8],
}

const MEMORY: Address = CX.at(std::mem::offset_of!(State, memory) as i32);

impl State {
    /// Each word differs from the others.
    fn new() -> State {
        let word = |index: usize| 0x0101_0101_0101_0101 * (index as u64 + 1);
        State {
            context: [0; 32],
            general: std::array::from_fn(word),
            floats: std::array::from_fn(|index| word(index + 32)),
            memory: std::array::from_fn(|index| word(index + 64)),
        }
    }

    /// Puts bits in a register or in the first word of memory. A constant has them already.
    fn set(&mut self, place: impl Into<Arg>, bits: u64) {
        match place.into() {
            Arg::Register(register) => self.general[usize::from(register.0)] = bits,
            Arg::Float(register) => self.floats[usize::from(register.0)] = bits,
            Arg::Memory(_) => self.memory[0] = bits,
            _ => {}
        }
    }

    fn with(mut self, place: impl Into<Arg>, bits: u64) -> State {
        self.set(place, bits);
        self
    }
}

thread_local! {
    static ARENA: Rc<Arena> = Arena::new().unwrap();
    static ENTER: (Code, u32) = {
        let none = Callbacks { interpret: 0, native: 0, bail_out: 0, invalidated: 0, returned: 0, miss: 0, number: 0 };
        let (assembly, thunks) = Thunks::assemble(&none);
        (ARENA.with(|arena| arena.install(&assembly.bytes).unwrap()), thunks.enter)
    };
}

struct Program(Code);

impl Program {
    /// The code may take its label, which `run` reports.
    fn new(emit: impl FnOnce(&mut Masm, Label)) -> Program {
        let home = |offset: usize, number: u8| CX.at(offset as i32 + i32::from(number) * 8);
        let general =
            ALLOCATABLE.iter().map(|&it| (it.into(), home(std::mem::offset_of!(State, general), it.0)));
        let floats =
            ALLOCATABLE_FLOATS.iter().map(|&it| (it.into(), home(std::mem::offset_of!(State, floats), it.0)));
        let homes: Vec<(Arg, Address)> = general.chain(floats).collect();

        let mut masm = Masm::new(Kind::Stub);
        for &(register, home) in &homes {
            masm.load_word(register, home);
        }
        let jumped = masm.label();
        emit(&mut masm, jumped);
        for has_jumped in [false, true] {
            if has_jumped {
                masm.bind(jumped);
            }
            for &(register, home) in &homes {
                masm.store(W64, home, register);
            }
            masm.mov(W32, RESULT, u32::from(has_jumped));
            masm.ret();
        }
        let assembly = masm.finish();
        Program(ARENA.with(|arena| arena.install(&assembly.bytes).unwrap()))
    }

    /// Gives the state afterwards, and whether the label was taken.
    fn run(&self, before: &State) -> (State, bool) {
        type Enter = extern "C" fn(&mut State, *mut u64, usize, u64) -> u64;
        let enter = ENTER.with(|(code, offset)| code.address() + *offset as usize);
        // SAFETY: that is the thunk's signature.
        let enter = unsafe { std::mem::transmute::<usize, Enter>(enter) };
        let mut state = before.clone();
        let mut stack = [0u64; 4096];
        let has_jumped = enter(&mut state, stack.as_mut_ptr_range().end, self.0.address(), 0) != 0;
        state.context = before.context;
        (state, has_jumped)
    }

    #[track_caller]
    fn check(&self, before: &State, after: &State, case: impl std::fmt::Debug) {
        assert_eq!(self.run(before), (after.clone(), false), "{case:x?}");
    }
}

/// The ends of each width, and of each kind of immediate.
fn edge_words() -> Vec<u64> {
    let magnitudes =
        [0, 1, 2, 3, 31, 32, 63, 64, 0x7f, 0x80, 0xff, 0xfff, 0x1000, 0x1001, 0xffff, 0x1_0000, 0x12_3456];
    let large = [0xff_f000, 0x100_0000, 0x7fff_ffff, 0x8000_0000, 0xffff_ffff, 1 << 32, 0x1234_5678_9abc];
    let words =
        [i64::MAX as u64, 1 << 63, 0x5555_5555_5555_5555, 0x0123_4567_89ab_cdef, 1 << 49, (1 << 49) - 7];
    magnitudes
        .into_iter()
        .chain(large)
        .chain(words)
        .flat_map(|word: u64| [word, word.wrapping_neg()])
        .collect()
}

fn unsigned(width: Width, word: u64) -> u64 {
    word & (u64::MAX >> (64 - width.bits()))
}

fn signed(width: Width, word: u64) -> i64 {
    (word << (64 - width.bits())) as i64 >> (64 - width.bits())
}

/// A destination and two operands, with each way of being the same register, and the registers that some
/// instruction treats specially.
const REGISTER_TRIPLES: [[Gpr; 3]; 9] = [
    [T3, T4, T5],
    [T0, T0, T1],
    [T1, T0, T1],
    [T2, T6, T6],
    [T2, T2, T2],
    [T2, T3, T2],
    [T3, T1, T2],
    [ENTRY, TABLE, STUB],
    [TABLE, ENTRY, T7],
];

/// Calls `each` with a program for each place of the operands, and with each pair of edge values in them.
fn for_each_binary(
    emit: impl Fn(&mut Masm, Gpr, Gpr, Arg, Label),
    mut each: impl FnMut(&Program, State, Gpr, [u64; 2]),
) {
    let words = edge_words();
    let mut try_on = |[dst, lhs]: [Gpr; 2], rhs: Arg, rights: &[u64]| {
        let program = Program::new(|masm, label| emit(masm, dst, lhs, rhs, label));
        for &left in &words {
            for &right in rights.iter().filter(|&&right| rhs != lhs.into() || right == left) {
                each(&program, State::new().with(lhs, left).with(rhs, right), dst, [left, right]);
            }
        }
    };
    for [dst, lhs, rhs] in REGISTER_TRIPLES {
        try_on([dst, lhs], rhs.into(), &words);
    }
    for registers in [[T0, T0], [T7, ENTRY]] {
        try_on(registers, MEMORY.into(), &words);
        for &constant in &words {
            try_on(registers, constant.into(), &[constant]);
        }
    }
}
