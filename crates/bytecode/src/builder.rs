//! Assembles instructions into a [`Code`]. The method for each op is generated.
//!
//! An instruction that control cannot reach is dropped as it is written, and so is a jump to the next.

use colobus_abi::Special;
use rustc_hash::FxHashMap;

use crate::encoding::split;
use crate::{
    Code, ConstId, Constant, DebugInfo, EvalSite, Function, Handler, Instr, Liveness, Op, Pc, Position,
    Positions, Reg, RegOrInt, ResumePoint, Span, StackLimit, SyntaxError, Text, Waypoint, WaypointKind,
};

/// A jump target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(u32);

#[derive(Clone, Copy, Default)]
struct LabelState {
    offset: Option<Pc>,
    is_used: bool,
}

/// A jump operand that is waiting for its label's offset.
struct Fixup {
    instruction: Pc,
    operand: usize,
    label: Label,
}

#[derive(Default)]
pub struct CodeBuilder {
    units: Vec<u16>,
    /// Where the instruction being written starts.
    start: Pc,
    /// Control cannot reach the next instruction.
    is_unreachable: bool,
    /// The instruction being written is one that control cannot reach.
    is_dropping: bool,
    /// The target of the last instruction, if that is a `Jump` which nothing has been placed after.
    last_jump: Option<Label>,
    suspensions: u32,
    eval_sites: Vec<EvalSite>,
    labels: Vec<LabelState>,
    fixups: Vec<Fixup>,
    constants: Vec<Constant>,
    strings: FxHashMap<Text, ConstId>,
    numbers: FxHashMap<u64, ConstId>,
    ic_sites: Vec<Pc>,
    handlers: Vec<(Pc, Pc, Label)>,
    positions: Positions,
    /// The memory of the constants, without functions.
    constant_bytes: usize,
    /// That of the functions, and of the texts in `strings`.
    other_bytes: usize,
    pub(crate) debug: Option<Box<DebugInfo>>,
}

impl CodeBuilder {
    /// A builder with room for a typical function of so many bytes of source.
    pub fn for_source(bytes: usize) -> CodeBuilder {
        let statements = bytes.min(1 << 12) / 16 + 4;
        CodeBuilder {
            units: Vec::with_capacity(statements * 10),
            labels: Vec::with_capacity(statements),
            fixups: Vec::with_capacity(statements / 2),
            constants: Vec::with_capacity(statements / 2),
            ic_sites: Vec::with_capacity(statements),
            positions: Positions::with_capacity(statements * 2),
            ..CodeBuilder::default()
        }
    }

    /// The memory held.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.units)
            + size_of_val(&*self.eval_sites)
            + size_of_val(&*self.labels)
            + size_of_val(&*self.fixups)
            + size_of_val(&*self.ic_sites)
            + size_of_val(&*self.handlers)
            + self.numbers.capacity() * size_of::<(u64, ConstId)>()
            + self.positions.bytes()
            + self.constant_bytes
            + self.other_bytes
            + self.debug.as_ref().map_or(0, |debug| size_of_val(&*debug.waypoints))
    }

    /// Where the next instruction will start.
    pub fn pc(&self) -> Pc {
        self.units.len() as Pc
    }

    pub fn label(&mut self) -> Label {
        self.labels.push(LabelState::default());
        Label(self.labels.len() as u32 - 1)
    }

    pub fn bind(&mut self, label: Label) {
        if self.last_jump.take().is_some_and(|target| target == label) {
            let jump = self.fixups.pop().expect("a jump has a target").instruction;
            self.units.truncate(jump as usize);
            self.positions.truncate(jump + 1);
            let regions = self.debug.iter_mut().flat_map(|debug| debug.regions.iter_mut().rev());
            for (start, _) in regions.take_while(|(start, _)| *start > jump) {
                *start = jump;
            }
        }
        let offset = Some(self.pc());
        let state = &mut self.labels[label.0 as usize];
        state.offset = offset;
        self.is_unreachable &= !state.is_used;
    }

    /// The number that the next `Suspend` must have.
    pub fn suspensions(&self) -> u32 {
        self.suspensions
    }

    pub(crate) fn eval_site(&mut self, site: EvalSite) -> u32 {
        self.eval_sites.push(site);
        self.eval_sites.len() as u32 - 1
    }

    /// Adds a constant without looking for an equal one.
    pub(crate) fn fresh_constant(&mut self, constant: Constant) -> ConstId {
        self.constant_bytes += constant.bytes();
        self.constants.push(constant);
        ConstId(self.constants.len() as u32 - 1)
    }

    pub fn constant(&mut self, constant: Constant) -> ConstId {
        let fresh = ConstId(self.constants.len() as u32);
        let id = match &constant {
            Constant::String(text) => *self.strings.entry(text.clone()).or_insert(fresh),
            Constant::Number(number) => *self.numbers.entry(number.to_bits()).or_insert(fresh),
            _ => fresh,
        };
        if id == fresh {
            self.other_bytes += match constant {
                Constant::String(_) => constant.bytes(),
                Constant::Function(_) => size_of::<Function>(),
                _ => 0,
            };
            self.fresh_constant(constant);
        }
        id
    }

    /// Sends exceptions thrown from `start` up to here to `target`.
    pub fn end_try(&mut self, start: Pc, target: Label) {
        self.last_jump = None;
        if start < self.pc() {
            self.handlers.push((start, self.pc(), target));
            self.labels[target.0 as usize].is_used = true;
        }
    }

    /// Says where the next instructions come from.
    pub fn position(&mut self, offset: u32, subject: Span) {
        let pc = self.pc();
        self.positions.truncate(pc);
        if self.positions.last().is_none_or(|last| (last.offset, last.subject) != (offset, subject)) {
            self.positions.push(Position { pc, offset, subject });
        }
    }

    /// The place that was last given for the next instructions.
    pub(crate) fn offset(&self) -> u32 {
        self.positions.last().map_or(0, |last| last.offset)
    }

    #[cold]
    pub(crate) fn add_waypoint(&mut self, kind: WaypointKind, offset: u32) {
        let pc = self.pc();
        let Some(debug) = self.debug.as_mut().filter(|_| !self.is_unreachable) else { return };
        let index = debug.waypoints.len() as u32;
        debug.waypoints.push(Waypoint::new(kind, offset, pc));
        if kind != WaypointKind::Debugger {
            self.waypoint(index);
        }
    }

    pub fn finish(
        mut self,
        parameter_count: u32,
        local_count: u32,
        limit: StackLimit<'_>,
    ) -> Result<Code, SyntaxError> {
        let limit = limit.holding(self.bytes());
        let offset = |label: Label| self.labels[label.0 as usize].offset.expect("every label used is bound");
        for fixup in &self.fixups {
            let distance = offset(fixup.label).wrapping_sub(fixup.instruction);
            self.units[fixup.operand..][..2].copy_from_slice(&split(distance));
        }
        let handlers =
            self.handlers.iter().map(|&(start, end, target)| Handler { start, end, target: offset(target) });
        let mut code = Code {
            handlers: flatten(handlers.collect()),
            units: exact(self.units),
            parameter_count,
            local_count,
            constants: self.constants.into(),
            ic_sites: exact(self.ic_sites),
            positions: self.positions.finish(),
            table_bytes: self.constant_bytes,
            eval_sites: self.eval_sites.into(),
            ..Code::default()
        };
        drop((self.labels, self.fixups, self.strings, self.numbers));
        if let Some(mut debug) = self.debug {
            limit.check_memory(debug.entered.len() * code.slot_count() / 8).map_err(|error| *error)?;
            debug.pin(&code);
            code.table_bytes += debug.bytes();
            code.debug = Some(debug);
        }
        let liveness = Liveness::within(&code, limit).map_err(|error| *error)?;
        let at_entry = liveness.before(&code, 0);
        code.initialized = at_entry.iter(&code).filter(|reg| reg.is_local()).collect();
        if matches!(code.decode(0).0, Instr::Resume {}) {
            code.resume_points = resume_points(&code, &liveness, limit).map_err(|error| *error)?;
            code.table_bytes += code.resume_points.iter().map(ResumePoint::bytes).sum::<usize>();
            code.most_saved = code.resume_points.iter().map(|point| point.saved.len()).max().unwrap_or(0);
        }
        Ok(code)
    }

    pub(crate) fn begin(&mut self, op: Op) {
        self.start = self.pc();
        self.is_dropping = self.is_unreachable;
        self.last_jump.take_if(|_| !self.is_dropping);
        self.is_unreachable |= !op.info().falls_through;
        self.suspensions += u32::from(op == Op::Suspend && !self.is_dropping);
        self.put(op as u16 * 2);
    }

    fn put(&mut self, unit: u16) {
        if !self.is_dropping {
            self.units.push(unit);
        }
    }

    pub(crate) fn put_reg(&mut self, reg: Reg) {
        self.put(reg.0 as u16);
    }

    pub(crate) fn put_reg_or_int(&mut self, operand: RegOrInt) {
        match operand {
            RegOrInt::Reg(reg) => self.put_reg(reg),
            RegOrInt::Int(_) if self.is_dropping => {}
            RegOrInt::Int(int) => {
                self.units[self.start as usize] |= 1;
                self.put_u32(int as u32);
            }
        }
    }

    pub(crate) fn put_u32(&mut self, value: u32) {
        for unit in split(value) {
            self.put(unit);
        }
    }

    pub(crate) fn put_bool(&mut self, value: bool) {
        self.put(value.into());
    }

    pub(crate) fn put_special(&mut self, special: Special) {
        self.put(special as u16);
    }

    pub(crate) fn put_target(&mut self, label: Label) {
        if self.is_dropping {
            return;
        }
        self.labels[label.0 as usize].is_used = true;
        self.last_jump = (self.units[self.start as usize] == Op::Jump as u16 * 2).then_some(label);
        self.fixups.push(Fixup { instruction: self.start, operand: self.units.len(), label });
        self.put_u32(0);
    }

    pub(crate) fn put_regs(&mut self, regs: &[Reg]) {
        self.put_length(regs.len());
        for &reg in regs {
            self.put_reg(reg);
        }
    }

    pub(crate) fn put_targets(&mut self, labels: &[Label]) {
        self.put_length(labels.len());
        for &label in labels {
            self.put_target(label);
        }
    }

    pub(crate) fn put_ic(&mut self) {
        if self.is_dropping {
            return;
        }
        self.put_u32(self.ic_sites.len() as u32);
        self.ic_sites.push(self.start);
    }

    fn put_length(&mut self, length: usize) {
        self.put(length.try_into().expect("the emitter splits long lists"));
    }
}

/// A short list is copied, which leaves its roomy buffer whole for the next function. A long one is cut to size.
fn exact<T: Copy>(list: Vec<T>) -> Box<[T]> {
    const MOST_COPIED_BYTES: usize = 1 << 16;
    if size_of_val(&*list) <= MOST_COPIED_BYTES { list.as_slice().into() } else { list.into() }
}

fn resume_points(
    code: &Code,
    liveness: &Liveness,
    limit: StackLimit<'_>,
) -> Result<Box<[ResumePoint]>, Box<SyntaxError>> {
    let mut points = Vec::new();
    let mut bytes = liveness.bytes(code);
    for (_, instr, next) in code.instructions() {
        if let Instr::Suspend { dst, point, .. } = instr {
            assert_eq!(point as usize, points.len(), "suspensions are numbered in order");
            let live = liveness.before(code, next);
            let saved = live.iter(code).filter(|&reg| reg != dst && reg != Reg::CALLEE).collect();
            let point = ResumePoint { pc: next, dst, saved };
            bytes += point.bytes();
            limit.check_memory(bytes)?;
            points.push(point);
        }
    }
    Ok(points.into())
}

/// Splits nested handlers, listed as they end, so that each stretch of code has only its innermost.
fn flatten(nested: Vec<Handler>) -> Box<[Handler]> {
    // The stretches that the handlers so far cover, outermost only.
    let mut flat = Vec::new();
    let mut covered = Vec::<Handler>::new();
    for handler in nested {
        let mut end = handler.end;
        while let Some(inner) = covered.pop_if(|inner| inner.start >= handler.start) {
            flat.push(Handler { start: inner.end, end, ..handler });
            end = inner.start;
        }
        flat.push(Handler { end, ..handler });
        covered.push(handler);
    }
    flat.retain(|handler| handler.start < handler.end);
    flat.sort_unstable_by_key(|handler| handler.start);
    flat.into()
}
