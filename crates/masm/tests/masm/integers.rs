use colobus_abi::Compare;
use colobus_masm::*;

use crate::*;

#[test]
fn arithmetic_wraps() {
    for op in [Alu::Add, Alu::Sub, Alu::Mul, Alu::And, Alu::Or, Alu::Xor] {
        for width in [W32, W64] {
            for_each_binary(
                |masm, dst, lhs, rhs, _| masm.alu(op, width, dst, lhs, rhs),
                |program, before, dst, [a, b]| {
                    let result = match op {
                        Alu::Add => a.wrapping_add(b),
                        Alu::Sub => a.wrapping_sub(b),
                        Alu::Mul => a.wrapping_mul(b),
                        Alu::And => a & b,
                        Alu::Or => a | b,
                        Alu::Xor => a ^ b,
                    };
                    program.check(
                        &before,
                        &before.clone().with(dst, unsigned(width, result)),
                        (op, width, a, b),
                    );
                },
            );
        }
    }
}

fn exact(op: Alu, a: i128, b: i128) -> Option<i128> {
    match op {
        Alu::Add => a.checked_add(b),
        Alu::Sub => a.checked_sub(b),
        _ => a.checked_mul(b),
    }
}

#[test]
fn checked_arithmetic_jumps_on_overflow() {
    for op in [Alu::Add, Alu::Sub, Alu::Mul] {
        for width in [W32, W64] {
            for_each_binary(
                |masm, dst, lhs, rhs, overflow| masm.checked(op, width, dst, lhs, rhs, overflow),
                |program, before, dst, [a, b]| {
                    let result = exact(op, signed(width, a).into(), signed(width, b).into()).unwrap();
                    let overflows = i128::from(signed(width, result as u64)) != result;
                    let (mut after, has_jumped) = program.run(&before);
                    let wrapped = unsigned(width, result as u64);
                    if overflows && op == Alu::Mul {
                        after.set(dst, wrapped);
                    }
                    assert_eq!(
                        (after, has_jumped),
                        (before.with(dst, wrapped), overflows),
                        "{op:?} {a:x} {b:x}"
                    );
                },
            );
        }
    }
}

#[test]
fn unsigned_words_jump_on_overflow() {
    let [dst, temp] = target::DIVISION_RESULTS.unwrap_or([T0, T1]);
    for op in [Alu::Add, Alu::Sub, Alu::Mul] {
        let program = Program::new(|masm, overflow| match op {
            Alu::Mul => masm.checked_unsigned_product(dst, temp, T5, T6, overflow),
            _ => masm.checked_unsigned(op, dst, T5, T6, overflow),
        });
        for a in edge_words() {
            for b in edge_words() {
                let (after, has_jumped) = program.run(&State::new().with(T5, a).with(T6, b));
                let result = exact(op, a.into(), b.into()).and_then(|result| u64::try_from(result).ok());
                assert_eq!(
                    (!has_jumped).then_some(after.general[usize::from(dst.0)]),
                    result,
                    "{op:?} {a:x} {b:x}"
                );
            }
        }
    }
}

#[test]
fn division_gives_a_quotient_and_a_remainder() {
    let preferred = target::DIVISION_RESULTS.unwrap_or([T0, T1]);
    for (results, operands) in [(preferred, [T2, T7]), ([T7, T2], preferred), ([T3, T4], [T1, T0])] {
        for (width, is_signed) in [(W32, false), (W32, true), (W64, false), (W64, true)] {
            let program = Program::new(|masm, _| masm.divide(width, is_signed, results, operands, true));
            let read =
                |word| if is_signed { i128::from(signed(width, word)) } else { unsigned(width, word).into() };
            for a in edge_words() {
                for b in edge_words().into_iter().filter(|&b| read(b) != 0) {
                    let [quotient, remainder] = [read(a) / read(b), read(a) % read(b)];
                    if read(quotient as u64) == quotient {
                        let before = State::new().with(operands[0], a).with(operands[1], b);
                        let after = before.clone().with(results[0], unsigned(width, quotient as u64));
                        program.check(
                            &before,
                            &after.with(results[1], unsigned(width, remainder as u64)),
                            (a, b),
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn a_rotation_is_of_32_bits() {
    for count in [1, 13, 31] {
        let emit = |masm: &mut Masm, dst, src, _, _| masm.rotate_left(dst, src, count);
        for_each_binary(emit, |program, before, dst, [a, _]| {
            let result = (a as u32).rotate_left(count.into());
            program.check(&before, &before.clone().with(dst, result.into()), (count, a));
        });
    }
}

#[test]
fn shifts_take_their_count_modulo_the_width() {
    for op in [Shift::Left, Shift::Right, Shift::RightSigned] {
        for width in [W32, W64] {
            let emit = |masm: &mut Masm, dst, lhs, rhs, _| {
                // A count is never in memory.
                if let Arg::Memory(_) = rhs {
                    masm.mov(W64, T5, rhs);
                    masm.shift(op, width, dst, lhs, T5);
                    masm.mov(W64, T5, State::new().general[usize::from(T5.0)]);
                } else {
                    masm.shift(op, width, dst, lhs, rhs);
                }
            };
            for_each_binary(emit, |program, before, dst, [a, b]| {
                let count = b % u64::from(width.bits());
                let result = match op {
                    Shift::Left => a << count,
                    Shift::Right => unsigned(width, a) >> count,
                    Shift::RightSigned => (signed(width, a) >> count) as u64,
                };
                program.check(&before, &before.clone().with(dst, unsigned(width, result)), (op, width, a, b));
            });
        }
    }
}

#[test]
fn unary_operations() {
    type Case = (fn(&mut Masm, Gpr, Gpr), fn(u64) -> u64);
    let cases: [Case; 9] = [
        (|masm, dst, src| masm.mov(W8, dst, src), |word| word & 0xff),
        (|masm, dst, src| masm.mov(W16, dst, src), |word| word & 0xffff),
        (|masm, dst, src| masm.mov(W32, dst, src), |word| word & 0xffff_ffff),
        (|masm, dst, src| masm.mov(W64, dst, src), |word| word),
        (|masm, dst, src| masm.sign_extend(dst, src), |word| word as i32 as u64),
        (|masm, dst, src| masm.negate(W32, dst, src), |word| (word as u32).wrapping_neg().into()),
        (|masm, dst, src| masm.negate(W64, dst, src), u64::wrapping_neg),
        (|masm, dst, src| masm.count_leading_zeros(dst, src), |word| (word as u32).leading_zeros().into()),
        (
            |masm, dst, src| {
                masm.mov(W64, dst, src);
                masm.reverse_bytes(dst);
            },
            u64::swap_bytes,
        ),
    ];
    for (index, (emit, model)) in cases.into_iter().enumerate() {
        for &dst in ALLOCATABLE {
            for src in [dst, T3, TABLE] {
                let program = Program::new(|masm, _| emit(masm, dst, src));
                for word in edge_words() {
                    let before = State::new().with(src, word);
                    program.check(&before, &before.clone().with(dst, model(word)), (index, dst, src, word));
                }
            }
        }
    }
}

#[test]
fn every_constant_can_be_made() {
    let halves = [0, 1, 0x8000, 0xfffe, 0xffff];
    let patterns = (0..halves.len().pow(4)).map(|number| {
        (0..4).map(|place| halves[number / halves.len().pow(place) % halves.len()] << (16 * place)).sum()
    });
    for bits in patterns.chain(edge_words()) {
        let program = Program::new(|masm, _| masm.mov(W64, T6, bits));
        program.check(&State::new(), &State::new().with(T6, bits), bits);
    }
}

/// Checks a condition as a branch of either sense, as a number, and as a selection.
fn check_condition(cond: impl Fn(Gpr, Arg) -> Cond, holds: impl Fn(u64, u64) -> bool) {
    for sense in [true, false] {
        for_each_binary(
            |masm, _, lhs, rhs, target| masm.branch(cond(lhs, rhs).is(sense), target),
            |program, before, _, [a, b]| {
                assert_eq!(
                    program.run(&before),
                    (before, holds(a, b) == sense),
                    "{:?} {a:x} {b:x}",
                    cond(T0, b.into())
                );
            },
        );
    }
    for_each_binary(
        |masm, dst, lhs, rhs, _| masm.set_if(cond(lhs, rhs), dst),
        |program, before, dst, [a, b]| {
            program.check(&before, &before.clone().with(dst, holds(a, b).into()), (a, b))
        },
    );
}

#[test]
fn comparisons() {
    for &op in Compare::ALL {
        for width in [W32, W64] {
            check_condition(
                |lhs, rhs| width.compare(op, true, lhs, rhs),
                |a, b| op.apply(signed(width, a), signed(width, b)),
            );
            check_condition(
                |lhs, rhs| width.compare(op, false, lhs, rhs),
                |a, b| op.apply(unsigned(width, a), unsigned(width, b)),
            );
        }
    }
}

#[test]
fn tests_of_bits() {
    for width in [W32, W64] {
        check_condition(|lhs, rhs| width.any_bits(lhs, rhs), |a, b| unsigned(width, a & b) != 0);
    }
}

#[test]
fn conditions_read_memory_of_any_width() {
    for width in [W8, W16, W32, W64] {
        for constant in edge_words() {
            for rhs in [Arg::Constant(constant), T3.into()] {
                let below = Program::new(|masm, target| masm.branch(width.below(MEMORY, rhs), target));
                let equal = Program::new(|masm, target| masm.branch(width.equal(MEMORY, rhs), target));
                let any_bits = Program::new(|masm, target| masm.branch(width.any_bits(MEMORY, rhs), target));
                for word in edge_words() {
                    let before = State::new().with(MEMORY, word).with(T3, constant);
                    let [a, b] = [word, constant].map(|word| unsigned(width, word));
                    let outcomes = [&below, &equal, &any_bits].map(|program| program.run(&before).1);
                    assert_eq!(outcomes, [a < b, a == b, a & b != 0], "{width:?} {word:x} {rhs:x?}");
                }
            }
        }
    }
}

#[test]
fn selection_gives_one_operand_or_the_other() {
    for [dst, otherwise, if_true] in REGISTER_TRIPLES {
        for if_true in [Arg::from(if_true), MEMORY.into()] {
            let program = Program::new(|masm, _| {
                masm.select(W64.below(otherwise, if_true), W64, dst, if_true, otherwise)
            });
            for (a, b) in [(1, u64::MAX), (u64::MAX, 1), (5, 5)] {
                let before = State::new().with(otherwise, a).with(if_true, b);
                let greater = if if_true == otherwise.into() { b } else { a.max(b) };
                program.check(&before, &before.clone().with(dst, greater), (dst, otherwise, if_true, a, b));
            }
        }
    }
}
