//! What the encoders make, as a disassembler reads it. A snapshot for each processor shows that the short forms
//! are chosen, which running the code cannot.

use std::fmt::Write;

use colobus_abi::value::box_int32;
use colobus_abi::{Arith, Compare};
use colobus_masm::target::{ALLOCATABLE, ALLOCATABLE_FLOATS, disassemble};
use colobus_masm::*;

/// The instructions of some code, which may jump to its own start.
fn read(emit: impl FnOnce(&mut Masm, Label)) -> Vec<String> {
    let mut masm = Masm::new(Kind::Stub);
    let start = masm.here();
    emit(&mut masm, start);
    let assembly = masm.finish();
    disassemble(&assembly.bytes[..assembly.data as usize]).into_iter().map(|(_, text)| text).collect()
}

#[test]
fn each_register_is_the_one_that_is_named() {
    let is_x64 = cfg!(target_arch = "x86_64");
    for &first in ALLOCATABLE {
        for &second in ALLOCATABLE.iter().filter(|&&second| second != first) {
            assert_eq!(read(|masm, _| masm.mov(W64, first, second)), [format!("mov {first}, {second}")]);
            let load = read(|masm, _| masm.mov(W64, first, second.at(16)));
            let expected = if is_x64 {
                format!("mov {first}, [{second}+0x10]")
            } else {
                format!("ldr {first}, [{second}, #0x10]")
            };
            assert_eq!(load, [expected]);
            let store = read(|masm, _| masm.store(W64, CX.at(0).indexed(second, 8), first));
            let expected = if is_x64 {
                format!("mov [{CX}+{second}*8], {first}")
            } else {
                format!("str {first}, [{CX}, {second}, lsl #3]")
            };
            assert_eq!(store, [expected]);
        }
    }
    for &first in ALLOCATABLE_FLOATS {
        for &second in ALLOCATABLE_FLOATS {
            let expected = if is_x64 {
                format!("mulsd {first}, {second}")
            } else {
                format!("fmul {first}, {first}, {second}")
            };
            assert_eq!(read(|masm, _| masm.float(Arith::Mul, first, first, second)), [expected]);
        }
    }
}

macro_rules! listing {
    ($start:ident; $($method:ident $arguments:tt;)*) => {{
        let mut text = String::new();
        $(
            let lines = read(|masm, #[allow(unused_variables)] $start| masm.$method $arguments);
            _ = writeln!(text, "{}{}\n    {}", stringify!($method), stringify!($arguments), lines.join("; "));
        )*
        text
    }};
}

#[test]
fn each_operation_takes_its_shortest_form() {
    let text = listing! { start;
        mov(W8, T3, T4);
        mov(W16, T5, T0.at(2));
        mov(W32, T0, T1.at(-4).indexed(T2, 4));
        mov(W64, T0, slot(-40));
        mov(W64, T0, T1.at(0x12_3458));
        mov(W64, T0, Arg::AddressOf(TABLE.at(0x1234)));
        mov(W64, T0, 7);
        mov(W32, T0, -2);
        mov(W64, T0, 0x1_0000);
        mov(W64, T0, 0x5555_5555_5555_5555u64);
        mov(W64, T0, box_int32(5));
        mov(W64, T0, 0x7f12_3456_7890u64);
        mov(W64, T0, F1);
        load_signed(W8, T0, T1.at(0).indexed(T2, 1));
        load_signed(W16, T0, T1.at(0).indexed(T2, 2));
        sign_extend(T0, T1);
        store(W8, T0.at(7), T3);
        store(W16, T0.at(6), 1);
        store(W64, T0.at(8), 0);
        store(W64, T0.at(8), F2);
        store_words(T0.at(16), &[T1.into(), 0.into(), F0.into(), F1.into(), T2.into()]);
        load_words(&[T1.into(), T2.into(), F0.into(), F1.into()], T0.at(-16));
        push_words(&[T1.into(), 10.into(), 10.into(), slot(-3).into(), slot(-4).into()]);
        select(W32.less(T0, T1), W32, T2, T1, T0);
        set_if(W64.above(T0, 5), T3);
        add(W32, T0, T1, T2);
        add(W64, T0, T0, -8);
        add(W32, T0, T1, 0x12_3456);
        sub(W32, T0, T1, slot(-3));
        mul(W32, T0, T1, 8);
        mul(W64, T0, T0, T1);
        and(W32, T0, T0, 0xff);
        or(W64, T0, T1, 8);
        xor(W32, T0, T0, -1);
        checked(Alu::Add, W32, T0, T0, 1, start);
        checked(Alu::Sub, W64, T0, T1, T2, start);
        checked(Alu::Mul, W32, T0, T1, T2, start);
        checked(Alu::Mul, W64, T0, T1, T2, start);
        checked_unsigned(Alu::Sub, T0, T1, T2, start);
        checked_unsigned_product(T0, T1, T2, T3, start);
        divide(W32, true, [T0, T1], [T2, T3], true);
        divide(W64, false, [T0, T1], [T2, T3], false);
        shift(Shift::Left, W32, T0, T0, 3);
        shift(Shift::Right, W64, T0, T1, 32);
        shift(Shift::RightSigned, W32, T0, T0, T2);
        negate(W32, T0, T0);
        count_leading_zeros(T0, T1);
        reverse_bytes(T0);
        increment(T0.at(16));
        count_down(T0.at(16), 4, start);
        mov_double(F0, F1);
        mov_double(F0, T1);
        mov_double(F0, 0.0);
        mov_double(F0, 0.5);
        mov_double(F0, 0.1);
        load_single(F0, T0.at(0).indexed(T1, 4));
        store_single(T0.at(4), F1);
        float(Arith::Add, F0, F0, slot(-3));
        float(Arith::Sub, F0, F1, F2);
        float(Arith::Div, F0, F0, F2);
        float_fn(FloatFn::Floor, F0, F0);
        float_fn(FloatFn::Ceil, F0, F0);
        float_fn(FloatFn::Trunc, F0, F0);
        float_fn(FloatFn::Sqrt, F0, F0);
        float_fn(FloatFn::Abs, F0, F0);
        float_fn(FloatFn::Fround, F0, F0);
        float_min_max(true, F0, F0, F1);
        int_to_double(W32, F0, T1);
        double_to_int(T0, F1);
        clamp_double(T0, F1);
        jump(start);
        branch(W64.zero(T0), start);
        branch(W32.negative(T0), start);
        branch(!W8.any_bits(T0.at(6), 4), start);
        branch(W8.any_bits(T0.at(5), 6), start);
        branch(!W32.equal(T0.at(0), 0x1_2345), start);
        branch(!W32.below(T0, T1.at(8)), start);
        branch(W64.less(T0, -1), start);
        branch(Cond::doubles(Compare::Less, F0, F1), start);
        branch(!Cond::doubles(Compare::Equal, F0, 0.0), start);
        branch(Cond::is_nan(F0), start);
        branch(Cond::is_truthy(F0), start);
        switch(T0, vec![start, start]);
        jump_to(T0.at(8));
        call(T0);
        call_from_anywhere(CX.at(64));
        ret_and_drop(24);
        link_frame();
        leave_frame();
        trap();
    };
    insta::assert_snapshot!(std::env::consts::ARCH, text);
}
