use colobus_masm::*;

use crate::*;

const OFFSETS: [i32; 24] = [
    0,
    1,
    -1,
    8,
    -8,
    127,
    128,
    -128,
    -129,
    255,
    256,
    -256,
    -257,
    504,
    512,
    -512,
    -520,
    4095,
    4096,
    32760,
    32768,
    0x123_4568,
    i32::MAX - 64,
    i32::MIN + 64,
];

/// Each kind of address. Once [`aim`] has set its base, it names the first word of the state's memory.
fn addresses() -> impl Iterator<Item = Address> {
    let indices = [None, Some((T7, 1)), Some((T7, 2)), Some((T3, 4)), Some((T3, 8))];
    [T0, ENTRY, TABLE].into_iter().flat_map(move |base| {
        indices.into_iter().flat_map(move |index| OFFSETS.map(|offset| Address { base, index, offset }))
    })
}

/// Runs an access with the address's registers set, and then gives the base its first value back.
fn aim(address: Address, access: impl FnOnce(&mut Masm)) -> Program {
    Program::new(|masm, _| {
        masm.mov(W64, address.base, Arg::AddressOf(MEMORY));
        masm.sub(W64, address.base, address.base, address.offset);
        if let Some((index, scale)) = address.index {
            let distance = State::new().general[usize::from(index.0)].wrapping_mul(scale.into());
            masm.sub(W64, address.base, address.base, distance);
        }
        access(masm);
        masm.mov(W64, address.base, State::new().general[usize::from(address.base.0)]);
    })
}

const WORD: u64 = 0x8899_aabb_ccdd_eeff;

#[test]
fn loads_take_any_address() {
    let before = State::new().with(MEMORY, WORD);
    for address in addresses() {
        let check = |place: Arg, bits, load: &dyn Fn(&mut Masm)| {
            aim(address, load).check(&before, &before.clone().with(place, bits), address);
        };
        for width in [W8, W16, W32, W64] {
            check(T4.into(), unsigned(width, WORD), &|masm| masm.mov(width, T4, address));
        }
        for width in [W8, W16] {
            check(T4.into(), unsigned(W32, signed(width, WORD) as u64), &|masm| {
                masm.load_signed(width, T4, address)
            });
        }
        check(F3.into(), WORD, &|masm| masm.mov_double(F3, address));
        check(T4.into(), WORD, &|masm| {
            masm.mov(W64, address.base, Arg::AddressOf(address));
            masm.mov(W64, T4, address.base.at(0));
        });
        // The destination is part of the address.
        check(T4.into(), WORD - 1, &|masm| {
            masm.mov(W32, T4, 1);
            masm.sub(W64, address.base, T4, address);
            masm.negate(W64, T4, address.base);
        });
    }
}

#[test]
fn stores_take_any_address() {
    let before = State::new().with(MEMORY, 0x1111_1111_1111_1111).with(T4, WORD).with(F3, WORD);
    for address in addresses() {
        for (width, src, bits) in [
            (W8, Arg::from(T4), WORD),
            (W16, T4.into(), WORD),
            (W32, T4.into(), WORD),
            (W64, T4.into(), WORD),
            (W64, F3.into(), WORD),
            (W8, WORD.into(), WORD),
            (W16, WORD.into(), WORD),
            (W32, WORD.into(), WORD),
            (W64, WORD.into(), WORD),
            (W64, 0.into(), 0),
            (W64, MEMORY.plus(8).into(), before.memory[1]),
        ] {
            let kept = before.memory[0] - unsigned(width, before.memory[0]);
            let after = before.clone().with(MEMORY, kept | unsigned(width, bits));
            aim(address, |masm| masm.store(width, address, src)).check(
                &before,
                &after,
                (address, width, src),
            );
        }
    }
}

/// Runs of words of every kind, with neighbours that can and cannot go as a pair, each with its bits.
fn runs(state: &State) -> Vec<Vec<(Arg, u64)>> {
    let general = |register: Gpr| (Arg::from(register), state.general[usize::from(register.0)]);
    let float = |register: Fpr| (Arg::from(register), state.floats[usize::from(register.0)]);
    let constant = |bits: u64| (Arg::from(bits), bits);
    // These are read from where they were loaded from, which no test writes.
    let home = |register: Gpr| {
        let offset = std::mem::offset_of!(State, general) as i32 + i32::from(register.0) * 8;
        (Arg::from(CX.at(offset)), general(register).1)
    };
    let [first, second] = [ALLOCATABLE[0], ALLOCATABLE[1]];
    let words = [general(T5), float(F1), float(F2), constant(0), constant(WORD), home(first), home(second)];
    let mut runs: Vec<_> =
        (1..=5).flat_map(|len| words.windows(len).map(<[_]>::to_vec).collect::<Vec<_>>()).collect();
    runs.extend([vec![home(second), home(first)], vec![constant(10); 3], vec![general(T6), general(T5)]]);
    runs
}

#[test]
fn runs_of_words_are_stored_and_pushed_in_order() {
    let before = State::new();
    for run in runs(&before) {
        let (words, bits): (Vec<_>, Vec<_>) = run.into_iter().unzip();
        let mut after = before.clone();
        after.memory[..bits.len()].copy_from_slice(&bits);
        for address in addresses().filter(|address| address.base == T0 && address.index != Some((T7, 2))) {
            aim(address, |masm| masm.store_words(address, &words)).check(&before, &after, (address, &words));
        }
        let push = Program::new(|masm, _| {
            masm.push_words(&words);
            for offset in (0..).step_by(8).take(words.len()) {
                masm.store(W64, MEMORY.plus(offset), SP.at(offset));
            }
            masm.add(W64, SP, SP, words.len() as u32 * 8);
        });
        push.check(&before, &after, &words);
    }
}

#[test]
fn runs_of_words_are_loaded_in_order() {
    let registers = [T5.into(), T4.into(), F2.into(), F1.into(), T6.into(), F0.into(), STUB.into()];
    let mut after = State::new();
    for (&register, bits) in registers.iter().zip(after.memory) {
        after.set(register, bits);
    }
    for address in addresses() {
        aim(address, |masm| masm.load_words(&registers, address)).check(&State::new(), &after, address);
    }
}

#[test]
fn counters_change_only_their_32_bits() {
    for address in addresses().filter(|address| address.base == T0) {
        let before = State::new().with(MEMORY, 0x7_ffff_ffff);
        aim(address, |masm| masm.increment(address)).check(
            &before,
            &before.clone().with(MEMORY, 7 << 32),
            address,
        );
    }
    let program = Program::new(|masm, expired| masm.count_down(MEMORY, 4, expired));
    for count in [5i32, 4, 3, 0, -1, i32::MAX] {
        let state = |count: i32| State::new().with(MEMORY, 7 << 32 | u64::from(count as u32));
        assert_eq!(program.run(&state(count)), (state(count - 4), count < 4));
    }
}
