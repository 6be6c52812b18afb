//! Register allocation, by regalloc2.

use colobus_masm::target::{ALLOCATABLE, ALLOCATABLE_FLOATS};
use colobus_masm::{FLOAT_SCRATCH, Fpr, Gpr, SCRATCH};
use regalloc2::checker::Checker;
use regalloc2::{
    Algorithm, Block, Ctx, Inst, InstRange, MachineEnv, Operand, Output, PReg, PRegSet, RegClass,
    RegallocOptions, VReg,
};

use crate::Function;
use crate::form::{Clobbers, Constraint};

pub(crate) const fn general(register: Gpr) -> PReg {
    PReg::new(register.0 as usize, RegClass::Int)
}

pub(crate) const fn float(register: Fpr) -> PReg {
    PReg::new(register.0 as usize, RegClass::Float)
}

const fn set_of(generals: &[Gpr], floats: &[Fpr]) -> PRegSet {
    match (generals, floats) {
        ([first, rest @ ..], _) => set_of(rest, floats).with(general(*first)),
        (_, [first, rest @ ..]) => set_of(generals, rest).with(float(*first)),
        _ => PRegSet::empty(),
    }
}

const GENERALS: PRegSet = set_of(ALLOCATABLE, &[]);
const FLOATS: PRegSet = set_of(&[], ALLOCATABLE_FLOATS);

/// Any instruction may overwrite them.
pub(crate) const SCRATCHES: PRegSet = set_of(&[SCRATCH], &[FLOAT_SCRATCH]);

pub type Allocation = Output;

/// Keeps its memory from one function to the next.
pub struct Allocator {
    machine: MachineEnv,
    context: Ctx,
}

impl Default for Allocator {
    fn default() -> Allocator {
        let machine = MachineEnv {
            preferred_regs_by_class: [GENERALS, FLOATS, PRegSet::empty()],
            non_preferred_regs_by_class: [PRegSet::empty(); 3],
            scratch_by_class: [Some(general(SCRATCH)), Some(float(FLOAT_SCRATCH)), None],
            fixed_stack_slots: Vec::new(),
        };
        Allocator { machine, context: Ctx::default() }
    }
}

impl Allocator {
    /// If it `prunes`, needless moves are removed. With `checks`, regalloc2's checker proves the result. A caller that
    /// never asks for it does not link it.
    #[inline]
    pub fn allocate(
        &mut self,
        function: &Function<'_>,
        prunes: bool,
        checks: bool,
    ) -> Result<&Allocation, String> {
        let options = RegallocOptions { verbose_log: false, validate_ssa: checks, algorithm: Algorithm::Ion };
        regalloc2::run_with_ctx(function, &self.machine, &options, &mut self.context)
            .map_err(|it| it.to_string())?;
        let output = &mut self.context.output;
        if prunes {
            crate::moves::prune(function, output);
        }
        if checks {
            let mut checker = Checker::new(function, &self.machine);
            checker.prepare(output);
            checker.run().map_err(|errors| format!("{errors:?}"))?;
        }
        Ok(output)
    }
}

impl Function<'_> {
    fn ending_at(&self, inst: Inst) -> Option<&crate::function::BlockData> {
        let block = &self.blocks[self.blocks.partition_point(|block| block.instrs.end <= inst.index())];
        (block.instrs.end == inst.index() + 1).then_some(block)
    }
}

impl regalloc2::Function for Function<'_> {
    fn num_insts(&self) -> usize {
        self.instrs.len()
    }

    fn num_blocks(&self) -> usize {
        self.blocks.len()
    }

    fn entry_block(&self) -> Block {
        Block(0)
    }

    fn block_insns(&self, block: Block) -> InstRange {
        let instrs = &self.blocks[block.index()].instrs;
        InstRange::new(Inst::new(instrs.start), Inst::new(instrs.end))
    }

    fn block_succs(&self, block: Block) -> &[Block] {
        &self.blocks[block.index()].successors
    }

    fn block_preds(&self, block: Block) -> &[Block] {
        &self.blocks[block.index()].predecessors
    }

    fn block_params(&self, block: Block) -> &[VReg] {
        &self.blocks[block.index()].params
    }

    fn is_block_cold(&self, block: Block) -> bool {
        self.blocks[block.index()].is_cold
    }

    fn is_ret(&self, inst: Inst) -> bool {
        self.ending_at(inst).is_some_and(|block| block.successors.is_empty())
    }

    fn is_branch(&self, inst: Inst) -> bool {
        self.ending_at(inst).is_some_and(|block| !block.successors.is_empty())
    }

    fn branch_blockparams(&self, block: Block, _: Inst, _: usize) -> &[VReg] {
        &self.blocks[block.index()].arguments
    }

    fn inst_operands(&self, inst: Inst) -> &[Operand] {
        &self.operands[self.instrs[inst.index()].operands.clone()]
    }

    fn inst_clobbers(&self, inst: Inst) -> PRegSet {
        let form = self.instrs[inst.index()].op.form();
        let mut clobbered = match form.clobbers {
            Clobbers::Nothing => return PRegSet::empty(),
            Clobbers::Floats => FLOATS,
            Clobbers::All => FLOATS | GENERALS,
        };
        match form.out {
            Some(Constraint::In(result)) => clobbered.remove(general(result)),
            Some(Constraint::InFloat(result)) => clobbered.remove(float(result)),
            _ => {}
        }
        clobbered
    }

    fn num_vregs(&self) -> usize {
        self.vreg_count
    }

    fn spillslot_size(&self, _: RegClass) -> usize {
        1
    }
}
