//! Shorthands for Cranelift's builder. Every value is 64 bits wide, and none is negative.

use colobus_regexp::ir::Register;
use cranelift_codegen::ir::condcodes::{CondCode, IntCC};
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{Block, InstBuilder, JumpTableData, MemFlagsData, Value};

use super::Translator;
use crate::compiled::Outcome;

/// Every access is to memory that is known to be there.
pub const ACCESS: MemFlagsData = MemFlagsData::new().with_notrap();
/// The bytes in a register, or in a word of the stack.
pub const WORD: i32 = size_of::<u32>() as i32;

impl Translator<'_, '_> {
    pub(super) fn new_blocks<const COUNT: usize>(&mut self) -> [Block; COUNT] {
        [(); COUNT].map(|()| self.builder.create_block())
    }

    pub(super) fn enter(&mut self, block: Block) {
        self.builder.switch_to_block(block);
    }

    pub(super) fn jump(&mut self, target: Block) {
        self.builder.ins().jump(target, &[]);
    }

    /// Jumps to a block, and goes on in it.
    pub(super) fn fall_into(&mut self, block: Block) {
        self.jump(block);
        self.enter(block);
    }

    pub(super) fn branch(&mut self, condition: Value, then: Block, otherwise: Block) {
        self.builder.ins().brif(condition, then, &[], otherwise, &[]);
    }

    /// Goes to `targets[index]`.
    pub(super) fn jump_table(&mut self, index: Value, targets: &[Block]) {
        let calls: Vec<_> =
            targets.iter().map(|&target| self.builder.func.dfg.block_call(target, &[])).collect();
        let (&default, cases) = calls.split_last().expect("a table has a target");
        let table = self.builder.create_jump_table(JumpTableData::new(default, cases));
        let index = self.builder.ins().ireduce(I32, index);
        self.builder.ins().br_table(index, table);
    }

    /// Goes to `exit` if the comparison holds, and otherwise on.
    pub(super) fn leave_if(&mut self, condition: IntCC, left: Value, right: Value, exit: Block) {
        let holds = self.builder.ins().icmp(condition, left, right);
        let next = self.builder.create_block();
        self.branch(holds, exit, next);
        self.enter(next);
    }

    pub(super) fn leave_if_constant(
        &mut self,
        condition: IntCC,
        left: Value,
        right: impl Into<i64>,
        exit: Block,
    ) {
        let right = self.constant(right);
        self.leave_if(condition, left, right, exit);
    }

    /// Goes to `exit` if whether the value lies in `first..=last` is as `is_within` says.
    pub(super) fn leave_on_range(
        &mut self,
        value: Value,
        (first, last): (u32, u32),
        is_within: bool,
        exit: Block,
    ) {
        let (condition, value, bound) = if first == last {
            (IntCC::Equal, value, first)
        } else {
            (IntCC::UnsignedLessThanOrEqual, self.add(value, -i64::from(first)), last - first)
        };
        let condition = if is_within { condition } else { condition.complement() };
        self.leave_if_constant(condition, value, bound, exit);
    }

    /// Goes to `exit` whatever happens. What is emitted next is never reached.
    pub(super) fn leave(&mut self, exit: Block) {
        let [unreached] = self.new_blocks();
        self.jump(exit);
        self.enter(unreached);
    }

    pub(super) fn constant(&mut self, value: impl Into<i64>) -> Value {
        self.builder.ins().iconst(I64, value.into())
    }

    pub(super) fn add(&mut self, value: Value, amount: impl Into<i64>) -> Value {
        match amount.into() {
            0 => value,
            amount => self.builder.ins().iadd_imm_s(value, amount),
        }
    }

    pub(super) fn set_position(&mut self, position: Value) {
        self.builder.def_var(self.position, position);
    }

    pub(super) fn register(&mut self, register: Register) -> Value {
        self.builder.ins().uload32(ACCESS, self.memory, register as i32 * WORD)
    }

    pub(super) fn set_register(&mut self, register: Register, value: Value) {
        self.builder.ins().istore32(ACCESS, value, self.memory, register as i32 * WORD);
    }

    pub(super) fn set_register_to(&mut self, register: Register, value: u32) {
        let value = self.constant(value);
        self.set_register(register, value);
    }

    /// The address of a copy of `bytes` that lives as long as the code.
    pub(super) fn table(&mut self, bytes: &[u8]) -> Value {
        let tables = &mut self.needs.tables;
        let index = tables.iter().position(|table| **table == *bytes).unwrap_or_else(|| {
            tables.push(bytes.into());
            tables.len() - 1
        });
        let address = tables[index].as_ptr().expose_provenance();
        self.constant(address as i64)
    }

    /// `table[index]`.
    pub(super) fn look_up(&mut self, table: &[u8; 256], index: Value) -> Value {
        let table = self.table(table);
        let address = self.builder.ins().iadd(table, index);
        self.builder.ins().uload8(I64, ACCESS, address, 0)
    }

    pub(super) fn poll(&mut self) {
        let word = self.builder.ins().atomic_load(I64, MemFlagsData::trusted(), self.interrupt);
        self.leave_if_constant(IntCC::Equal, word, -1, self.interrupted);
    }

    pub(super) fn finish(&mut self, outcome: Outcome) {
        let outcome = self.builder.ins().iconst(I32, outcome as i64);
        self.builder.ins().return_(&[outcome]);
    }
}
