use colobus_masm::*;

use crate::*;

/// At least this many bytes of code that is never run.
fn fill(masm: &mut Masm, bytes: u32) {
    let after = masm.label();
    masm.jump(after);
    let end = masm.offset() + bytes;
    while masm.offset() < end {
        masm.trap();
    }
    masm.bind(after);
}

/// Each kind of branch, on whether `T0` is one rather than zero.
fn conditions() -> [Cond; 3] {
    [W32.any_bits(T0, 1), !W64.zero(T0), W32.above(T0, 0)]
}

/// Around the reach of each kind of branch.
const DISTANCES: [u32; 9] = [0, 120, 128, 20 << 10, (32 << 10) - 16, 33 << 10, 1_030_000, 1 << 20, 3 << 20];

#[test]
fn branches_reach_any_distance_forwards() {
    for cond in conditions() {
        for distance in DISTANCES {
            let program = Program::new(|masm, target| {
                masm.branch(cond, target);
                fill(masm, distance);
            });
            assert_eq!([0, 1].map(|bit| program.run(&State::new().with(T0, bit)).1), [false, true]);
        }
    }
}

#[test]
fn branches_reach_any_distance_backwards() {
    for cond in conditions() {
        for distance in DISTANCES {
            let program = Program::new(|masm, target| {
                let start = masm.label();
                masm.jump(start);
                let back = masm.here();
                masm.jump(target);
                masm.bind(start);
                fill(masm, distance);
                masm.branch(cond, back);
            });
            assert_eq!([0, 1].map(|bit| program.run(&State::new().with(T0, bit)).1), [false, true]);
        }
    }
}

/// Every step has slow paths and a constant of its own, all of which are megabytes away.
#[test]
fn a_huge_function_reaches_its_slow_paths_and_its_constants() {
    const STEPS: u64 = 60_000;
    let constant = |step: u64| step.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let program = Program::new(|masm, _| {
        for step in 0..STEPS {
            masm.add(W64, T1, T1, constant(step));
            masm.detour_if(W64.any_bits(T1, 1 << 20), move |masm| masm.add(W64, T2, T2, step));
            masm.detour_if(W64.above(T1, T3), |masm| masm.add(W64, T4, T4, 1));
            masm.float(colobus_abi::Arith::Add, F0, F0, step as f64 + 0.25);
        }
    });
    let before = State::new().with(T1, 0).with(T2, 0).with(T3, 1 << 63).with(T4, 0).with(F0, 0);
    let [mut sum, mut steps, mut count] = [0u64; 3];
    for step in 0..STEPS {
        sum = sum.wrapping_add(constant(step));
        steps += if sum & 1 << 20 != 0 { step } else { 0 };
        count += u64::from(sum > 1 << 63);
    }
    let total: f64 = (0..STEPS).map(|step| step as f64 + 0.25).sum();
    program.check(
        &before,
        &before.clone().with(T1, sum).with(T2, steps).with(T4, count).with(F0, total.to_bits()),
        (),
    );
}

#[test]
fn a_switch_takes_its_case_or_goes_on() {
    for count in [1, 3, 20_000] {
        let program = Program::new(|masm, found| {
            // This branch must stay in reach across the table.
            masm.branch(W64.any_bits(T1, 1), found);
            let case = |case: u32| {
                move |masm: &mut Masm| {
                    masm.mov(W32, T2, case);
                    masm.jump(found);
                }
            };
            let targets = (0..count).map(|index| masm.defer(case(index))).collect();
            masm.switch(T0, targets);
        });
        for index in [0, count - 1, count, u32::MAX] {
            let before = State::new().with(T0, index.into()).with(T1, 0);
            let after = if index < count { before.clone().with(T2, index.into()) } else { before.clone() };
            assert_eq!(program.run(&before), (after, index < count));
        }
        assert!(program.run(&State::new().with(T0, 1 << 30).with(T1, 1)).1);
    }
}

fn install(emit: impl FnOnce(&mut Masm)) -> Code {
    let mut masm = Masm::new(Kind::Stub);
    emit(&mut masm);
    let assembly = masm.finish();
    ARENA.with(|arena| arena.install(&assembly.bytes).unwrap())
}

#[test]
fn a_frame_has_the_same_slots_on_every_processor() {
    use colobus_abi::frame;
    let callee = install(|masm| {
        masm.mov(W64, T1, pushed(frame::CALLEE));
        masm.enter_frame(11, 13);
        masm.mov(W64, T2, slot(frame::ARGUMENT_COUNT));
        masm.mov(W64, T3, slot(frame::OWNER));
        masm.mov(W64, T4, slot(frame::POSITION));
        masm.sub(W64, T5, FP, SP);
        masm.leave_frame();
        masm.ret_and_drop(16);
    });
    let program = Program::new(|masm, _| {
        masm.push_words(&[5.into(), 7.into()]);
        masm.call_from_anywhere(callee.address() as u64);
    });
    program.check(
        &State::new(),
        &State::new().with(T1, 5).with(T2, 7).with(T3, 11).with(T4, 13).with(T5, 16),
        (),
    );
}

#[test]
fn called_code_can_change_what_was_pushed_and_jump_on() {
    let last = install(|masm| {
        masm.mov(W64, T1, pushed(colobus_abi::frame::CALLEE));
        masm.ret_and_drop(16);
    });
    let first = install(|masm| {
        let return_address = masm.take_return_address(T7);
        masm.push(9);
        masm.give_return_address(return_address);
        masm.mov(W32, T7, 0);
        masm.jump_to(last.address() as u64);
    });
    let program = Program::new(|masm, _| {
        masm.enter_stub_frame();
        masm.push(8);
        masm.call(MEMORY);
        masm.sub(W64, T2, FP, SP);
        masm.leave_frame();
    });
    let before = State::new().with(MEMORY, first.address() as u64);
    program.check(&before, &before.clone().with(T1, 9).with(T2, 16).with(T7, 0), ());
}
