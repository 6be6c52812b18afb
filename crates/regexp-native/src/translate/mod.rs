//! From a program to one Cranelift function, which searches and matches, and calls nothing.
//!
//! The position, the start of the attempt and the top of the backtrack stack are variables; the
//! program's registers stay in memory. Each instruction has a block. What a failure does is in
//! [`backtrack`], and how text is read in [`text`].

mod backtrack;
mod emit;
mod runs;
mod text;
mod vector;

use backtrack::Top;
use colobus_regexp::UNSET;
use colobus_regexp::ir::{Case, Inst, Label, Program, Register, Start, UNBOUNDED};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{AbiParam, Block, InstBuilder, Signature, Value};
use cranelift_codegen::isa::CallConv;
use cranelift_frontend::{FunctionBuilder, Variable};
use vector::Stops;

use crate::compiled::Outcome;

/// Compiling cannot be interrupted, and takes more than linear time, so larger programs are left alone.
const MAX_INSTRUCTIONS: usize = 1000;
const MAX_LITERAL_UNITS: usize = 4000;
/// The registers that all of a program's instructions together may save.
const MAX_SAVED_REGISTERS: usize = 1000;

/// What code needs in order to run.
#[derive(Default)]
pub struct Needs {
    /// The code holds their addresses.
    pub tables: Vec<Box<[u8]>>,
    pub registers: usize,
    /// The words that may be pushed after one check of the stack and before the next.
    pub stack_slack: usize,
}

pub fn is_supported(program: &Program, is_wide: bool) -> bool {
    let is_rare = |inst: &Inst| matches!(*inst, Inst::BackReference { case, step, .. } if case != Case::Exact || step.backward || step.pairs && is_wide);
    program.insts.len() + program.capture_count as usize <= MAX_INSTRUCTIONS
        && program.literals.len() <= MAX_LITERAL_UNITS
        && program.insts.iter().map(|&inst| backtrack::saved_registers(inst).len()).sum::<usize>()
            <= MAX_SAVED_REGISTERS
        && !program.insts.iter().any(is_rare)
}

/// That of `compiled::Entry`.
pub fn signature(convention: CallConv) -> Signature {
    Signature {
        params: vec![AbiParam::new(I64); 7],
        returns: vec![AbiParam::new(I32)],
        call_conv: convention,
    }
}

struct Translator<'a, 'f> {
    builder: &'a mut FunctionBuilder<'f>,
    program: &'a Program,
    is_wide: bool,
    needs: Needs,

    text: Value,
    length: Value,
    memory: Value,
    stack_limit: Value,
    interrupt: Value,
    start: Variable,
    position: Variable,
    stack: Variable,

    /// For each instruction, its block, and what is on top of the stack there if it can be reached.
    blocks: Vec<Block>,
    tops: Vec<Option<Top>>,
    /// For each instruction that pushes an entry, the block that pops it.
    resumptions: Vec<Option<Block>>,
    /// Reads the top entry's tag, and goes to its resumption.
    dispatch: Block,
    attempt_failed: Block,
    interrupted: Block,
    stack_full: Block,
}

pub fn translate(builder: &mut FunctionBuilder<'_>, program: &Program, is_wide: bool) -> Needs {
    let entry = builder.create_block();
    builder.append_block_params_for_function_params(entry);
    builder.switch_to_block(entry);
    let &[text, length, first, last, memory, stack_limit, interrupt] = builder.block_params(entry) else {
        unreachable!("the signature has seven parameters")
    };
    let tops = backtrack::find_tops(program);
    let resumptions = (program.insts.iter().zip(&tops))
        .map(|(&inst, top)| {
            (top.is_some() && backtrack::entry_words(inst) > 0).then(|| builder.create_block())
        })
        .collect();
    let [dispatch, attempt_failed, interrupted, stack_full] = [(); 4].map(|()| builder.create_block());
    let [start, position, stack] = [(); 3].map(|()| builder.declare_var(I64));
    let needs = Needs {
        tables: Vec::new(),
        registers: program.register_count as usize,
        stack_slack: 1 + program.insts.iter().map(|&inst| backtrack::entry_words(inst)).sum::<usize>(),
    };
    let blocks = program.insts.iter().map(|_| builder.create_block()).collect();
    let mut translator = Translator {
        builder,
        program,
        is_wide,
        needs,
        text,
        length,
        memory,
        stack_limit,
        interrupt,
        start,
        position,
        stack,
        blocks,
        tops,
        resumptions,
        dispatch,
        attempt_failed,
        interrupted,
        stack_full,
    };
    translator.search(first, last);
    translator.needs
}

impl Translator<'_, '_> {
    /// The loop over starting positions, around everything else.
    fn search(&mut self, first: Value, last: Value) {
        let program = self.program;
        let [candidate, advance, check, exhausted] = self.new_blocks();
        for register in 2..program.capture_count * 2 {
            self.set_register_to(register, UNSET);
        }
        self.start_stack();
        self.builder.def_var(self.start, first);
        self.jump(candidate);

        self.enter(candidate);
        let start = self.builder.use_var(self.start);
        if let Start::Guarded(guard) = &program.start {
            let [miss, hit] = self.new_blocks();
            self.require_guard(guard, start, program.min_length > 0, miss);
            self.jump(hit);
            self.enter(miss);
            let next = self.add(start, 1);
            self.builder.def_var(self.start, next);
            self.leave_if(IntCC::UnsignedGreaterThan, next, last, exhausted);
            let mut stops = Stops::latin1(&guard.latin1, true);
            if self.is_wide && guard.beyond_latin1 {
                stops.add(0x100, 0xffff);
            }
            let next = self.skip_to(&stops, next);
            self.builder.def_var(self.start, next);
            self.jump(check);
            self.enter(hit);
        }
        if program.unicode {
            self.refuse_split_pair(start, advance);
        }
        self.set_position(start);
        self.jump(self.blocks[0]);

        for (label, &inst) in (0..).zip(&program.insts) {
            if self.tops[label as usize].is_some() {
                self.enter(self.blocks[label as usize]);
                self.instruction(label, inst);
            }
        }
        self.resume_all();

        self.enter(self.attempt_failed);
        self.poll();
        if let Some((class, step)) = program.leading_run {
            let start = self.builder.use_var(self.start);
            let end = self.consume(class, step, start, UNBOUNDED);
            self.builder.def_var(self.start, end);
        }
        self.jump(advance);

        self.enter(advance);
        let start = self.builder.use_var(self.start);
        let next = self.add(start, 1);
        self.builder.def_var(self.start, next);
        self.fall_into(check);
        let next = self.builder.use_var(self.start);
        let is_left = self.builder.ins().icmp(IntCC::UnsignedLessThanOrEqual, next, last);
        self.branch(is_left, candidate, exhausted);

        self.enter(exhausted);
        let next = self.builder.use_var(self.start);
        self.set_register(0, next);
        self.finish(Outcome::NoMatch);
        for (block, outcome) in
            [(self.interrupted, Outcome::Interrupted), (self.stack_full, Outcome::StackFull)]
        {
            self.builder.set_cold_block(block);
            self.enter(block);
            self.finish(outcome);
        }
    }

    fn instruction(&mut self, label: Label, inst: Inst) {
        let program = self.program;
        let fail = self.failure(label);
        let position = self.builder.use_var(self.position);
        self.save_registers(label, inst);
        match inst {
            Inst::Unit(unit) => self.literal(&[unit], fail),
            Inst::Literal { start, len } => {
                self.literal(&program.literals[start as usize..][..len as usize], fail)
            }
            Inst::Class { class, step } => {
                let beyond = self.member(class, step, position, fail);
                self.set_position(beyond);
            }
            Inst::Run { class, step, min, max, gives_back } => {
                let floor = self.require_run(class, step, position, min, fail);
                let end = self.consume(class, step, floor, if max == UNBOUNDED { max } else { max - min });
                self.set_position(end);
                if gives_back {
                    self.push(label, &[floor, end]);
                    return self.go_to(label, label + 2);
                }
            }
            Inst::GiveBack { .. } => unreachable!("it is translated as its run's resumption"),
            Inst::BackReference { group, .. } => self.back_reference(group, fail),
            Inst::Assert(assertion) => self.assertion(assertion, position, fail),
            Inst::Jump(target) => return self.go_to(label, target),
            Inst::Fork(_) => self.push(label, &[position]),
            Inst::Peek { guard, otherwise } => {
                return self.either(label, otherwise, |this, taken| {
                    this.require_guard(&program.guards[guard as usize], position, false, taken);
                });
            }
            Inst::Switch { table } => return self.switch(label, &program.tables[table as usize], position),
            Inst::Fail => return self.jump(fail),
            Inst::Accept => {
                let start = self.builder.use_var(self.start);
                self.set_register(0, start);
                self.set_register(1, position);
                return self.finish(Outcome::Match);
            }
            Inst::SavePosition { register, .. } => self.set_register(register, position),
            Inst::Clear { first, end } => {
                for register in first..end {
                    self.set_register_to(register, UNSET);
                }
            }
            Inst::Zero(register) => self.set_register_to(register, 0),
            Inst::Increment(register) => {
                let count = self.register(register);
                let count = self.add(count, 1);
                self.set_register(register, count);
            }
            Inst::JumpIfBelow { register, limit, target } => {
                return self.jump_on_count(label, register, IntCC::UnsignedLessThan, limit, target);
            }
            Inst::JumpIfAtLeast { register, limit, target } => {
                return self.jump_on_count(label, register, IntCC::UnsignedGreaterThanOrEqual, limit, target);
            }
            Inst::FailIfAt(register) => {
                let saved = self.register(register);
                self.leave_if(IntCC::Equal, saved, position, fail);
            }
            Inst::Preserve { .. } => {}
            Inst::Mark(register) => {
                let stack = self.builder.use_var(self.stack);
                let height = self.builder.ins().isub(stack, self.memory);
                self.set_register(register, position);
                self.set_register(register + 1, height);
            }
            Inst::Cut(register) => {
                let position = self.register(register);
                let height = self.register(register + 1);
                let stack = self.builder.ins().iadd(self.memory, height);
                self.set_position(position);
                self.builder.def_var(self.stack, stack);
            }
        }
        self.go_to(label, label + 1);
    }

    /// Continues at an instruction. Going back is where the stack and the interrupt are checked.
    fn go_to(&mut self, from: Label, target: Label) {
        if target <= from {
            self.check_stack();
            self.poll();
        }
        self.jump(self.blocks[target as usize]);
    }

    /// Goes to `target` if `test` leaves for the block that it is given, and otherwise to the next instruction.
    fn either(&mut self, label: Label, target: Label, test: impl FnOnce(&mut Self, Block)) {
        let taken = if target > label { self.blocks[target as usize] } else { self.builder.create_block() };
        test(self, taken);
        self.go_to(label, label + 1);
        if target <= label {
            self.enter(taken);
            self.go_to(label, target);
        }
    }

    fn jump_on_count(
        &mut self,
        label: Label,
        register: Register,
        condition: IntCC,
        limit: u32,
        target: Label,
    ) {
        let count = self.register(register);
        self.either(label, target, |this, taken| this.leave_if_constant(condition, count, limit, taken));
    }

    /// Looks the next character up in a table of bytes, and jumps on that.
    fn switch(&mut self, label: Label, table: &[Label; 256], position: Value) {
        let mut targets = table.to_vec();
        targets.sort_unstable();
        targets.dedup();
        let next = self.blocks[label as usize + 1];
        self.leave_if(IntCC::Equal, position, self.length, next);
        let unit = self.unit_at(position, 0);
        if self.is_wide {
            self.leave_if_constant(IntCC::UnsignedGreaterThan, unit, 0xff, next);
        }
        let case = self.look_up(&table.map(|target| targets.partition_point(|&it| it < target) as u8), unit);
        let cases: Vec<_> = targets.iter().map(|_| self.builder.create_block()).collect();
        self.jump_table(case, &cases);
        for (block, target) in cases.into_iter().zip(targets) {
            self.enter(block);
            self.go_to(label, target);
        }
    }
}
