use colobus_abi::value::truncate_to_int32;
use colobus_abi::{Arith, Compare, MathFn, MathFn2};
use colobus_masm::*;

use crate::*;

fn edge_doubles() -> Vec<f64> {
    let small = [0.0, 5e-324, 0.1, 0.499_999_999_999_999_94, 0.5, 1.0, 1.5, 2.5, 31.0, 254.5, 255.5, 256.0];
    let large = [2_147_483_647.0, 2_147_483_647.5, 2_147_483_648.0, 4_294_967_297.0, 4_503_599_627_370_495.5];
    let huge = [2f64.powi(53), 2f64.powi(63), 2f64.powi(63) + 2048.0, 2f64.powi(70), f64::MAX, f64::INFINITY];
    small
        .into_iter()
        .chain(large)
        .chain(huge)
        .flat_map(|double| [double, -double])
        .chain([f64::NAN])
        .collect()
}

const LAST: Fpr = ALLOCATABLE_FLOATS[ALLOCATABLE_FLOATS.len() - 1];
const TRIPLES: [[Fpr; 3]; 5] = [[F0, F1, F2], [F3, F3, LAST], [LAST, F1, LAST], [F0, F2, F2], [F1, F1, F1]];

/// Checks a double that is left in a register. Any NaN will do for another.
#[track_caller]
fn check_double(program: &Program, before: State, dst: Fpr, expected: f64) {
    let (after, _) = program.run(&before);
    let bits = after.floats[usize::from(dst.0)];
    let expected = if expected.is_nan() && f64::from_bits(bits).is_nan() { bits } else { expected.to_bits() };
    assert_eq!(after, before.clone().with(dst, expected), "{:?}", before.floats.map(f64::from_bits));
}

/// Calls `each` with a program for each place of the operands, and each pair of edge values in them.
fn for_each_pair(
    takes_any_place: bool,
    emit: impl Fn(&mut Masm, Fpr, Fpr, Arg, Label),
    mut each: impl FnMut(&Program, State, Fpr, [f64; 2]),
) {
    let mut places: Vec<_> = TRIPLES.into_iter().map(|[dst, lhs, rhs]| (dst, lhs, Arg::from(rhs))).collect();
    if takes_any_place {
        places.push((F0, LAST, MEMORY.into()));
        places.extend(edge_doubles().into_iter().map(|constant| (LAST, F1, constant.into())));
    }
    for (dst, lhs, rhs) in places {
        let program = Program::new(|masm, label| emit(masm, dst, lhs, rhs, label));
        for a in edge_doubles() {
            let rights = match rhs {
                Arg::Constant(bits) => vec![f64::from_bits(bits)],
                _ if rhs == lhs.into() => vec![a],
                _ => edge_doubles(),
            };
            for b in rights {
                each(&program, State::new().with(lhs, a.to_bits()).with(rhs, b.to_bits()), dst, [a, b]);
            }
        }
    }
}

#[test]
fn arithmetic() {
    for op in [Arith::Add, Arith::Sub, Arith::Mul, Arith::Div] {
        for_each_pair(
            true,
            |masm, dst, lhs, rhs, _| masm.float(op, dst, lhs, rhs),
            |program, before, dst, [a, b]| check_double(program, before, dst, op.apply(a, b)),
        );
    }
}

#[test]
fn the_lesser_and_the_greater() {
    for function in [MathFn2::Min, MathFn2::Max] {
        for_each_pair(
            false,
            |masm, dst, lhs, rhs, _| {
                let Arg::Float(rhs) = rhs else { unreachable!() };
                masm.math2(function, dst, lhs, rhs);
            },
            |program, before, dst, [a, b]| check_double(program, before, dst, function.apply(a, b)),
        );
    }
}

#[test]
fn functions_that_need_no_call() {
    for &function in MathFn::ALL.iter().filter(|&&function| Masm::inlines(function)) {
        for [dst, src, _] in TRIPLES {
            let program = Program::new(|masm, _| masm.math(function, dst, src));
            for double in edge_doubles() {
                check_double(&program, State::new().with(src, double.to_bits()), dst, function.apply(double));
            }
        }
    }
}

fn check_condition(takes_any_place: bool, cond: impl Fn(Fpr, Arg) -> Cond, holds: impl Fn(f64, f64) -> bool) {
    for sense in [true, false] {
        for_each_pair(
            takes_any_place,
            |masm, _, lhs, rhs, target| masm.branch(cond(lhs, rhs).is(sense), target),
            |program, before, _, [a, b]| {
                assert_eq!(program.run(&before), (before, holds(a, b) == sense), "{a} {b}")
            },
        );
        for_each_pair(
            takes_any_place,
            |masm, _, lhs, rhs, _| masm.set_if(cond(lhs, rhs).is(sense), T3),
            |program, before, _, [a, b]| {
                program.check(&before, &before.clone().with(T3, (holds(a, b) == sense).into()), (a, b));
            },
        );
    }
}

#[test]
fn conditions() {
    for &op in Compare::ALL {
        check_condition(true, |lhs, rhs| Cond::doubles(op, lhs, rhs), |a, b| op.apply(a, b));
    }
    check_condition(false, |double, _| Cond::is_nan(double), |a, _| a.is_nan());
    check_condition(false, |double, _| Cond::is_truthy(double), |a, _| a != 0.0 && !a.is_nan());
}

#[test]
fn doubles_become_integers() {
    const SLOWLY: u32 = 12345;
    let wrap = Program::new(|masm, _| masm.wrap_double(T6, LAST, |masm| masm.mov(W32, T6, SLOWLY)));
    let clamp = Program::new(|masm, _| masm.clamp_double(T6, LAST));
    let exact = Program::new(|masm, fail| masm.double_to_int32(T6, LAST, false, fail));
    for double in edge_doubles() {
        let before = State::new().with(LAST, double.to_bits());
        let result = |program: &Program| {
            let (after, has_jumped) = program.run(&before);
            (!has_jumped).then_some(after.general[usize::from(T6.0)])
        };
        let may_be_slow = double.is_nan() || double.abs() >= 2f64.powi(63);
        if !(may_be_slow && result(&wrap) == Some(SLOWLY.into())) {
            assert_eq!(result(&wrap), Some((truncate_to_int32(double) as u32).into()), "{double}");
        }
        assert_eq!(result(&clamp), Some((double.round_ties_even() as u8).into()), "{double}");
        assert_eq!(
            result(&exact),
            colobus_abi::value::exact_int32(double).map(|int| (int as u32).into()),
            "{double}"
        );
    }
}

#[test]
fn integers_become_doubles() {
    for width in [W32, W64] {
        let program = Program::new(|masm, _| masm.int_to_double(width, LAST, TABLE));
        for word in edge_words() {
            check_double(&program, State::new().with(TABLE, word), LAST, signed(width, word) as f64);
        }
    }
}

#[test]
fn moves_keep_every_bit() {
    for bits in edge_doubles().into_iter().map(f64::to_bits).chain(edge_words()) {
        for src in [Arg::from(F2), T7.into(), MEMORY.into(), bits.into()] {
            let program = Program::new(|masm, _| {
                masm.mov_double(LAST, src);
                masm.mov(W64, T5, LAST);
            });
            let before = State::new().with(src, bits);
            program.check(&before, &before.clone().with(LAST, bits).with(T5, bits), (src, bits));
        }
    }
}

#[test]
fn singles_are_rounded_on_their_way_to_memory() {
    let program = Program::new(|masm, _| {
        masm.store_single(MEMORY.plus(4), LAST);
        masm.load_single(F1, MEMORY.plus(4));
    });
    for double in edge_doubles().into_iter().filter(|double| !double.is_nan()) {
        let before = State::new().with(LAST, double.to_bits()).with(MEMORY, 7);
        let single = double as f32;
        let after = before.clone().with(F1, f64::from(single).to_bits());
        program.check(&before, &after.with(MEMORY, u64::from(single.to_bits()) << 32 | 7), double);
    }
}
