//! Calls: to JavaScript, inlined or not, and to the runtime.

use colobus_abi::{Special, Types};
use colobus_bytecode::{IcId, Instr, Operand, Pc, Reg, RegList};

use super::generated::{Calls, Generic};
use super::{Builder, Inlining};
use crate::capture::{Site, Stub};
use crate::graph::At;
use crate::{Area, Catch, Op, Target, Test, Value};

/// What a caller pushes.
#[derive(Clone)]
pub struct Invocation {
    pub callee: Value,
    pub this: Value,
    pub new_target: Value,
    pub args: Vec<Value>,
    pub constructs: bool,
}

impl Builder<'_> {
    /// The frame whose handler an exception from the current instruction reaches, and that handler.
    fn handler(&self) -> Option<(usize, Pc, Catch)> {
        if !self.frame().instr.op().info().throws {
            return None;
        }
        self.frames.iter().enumerate().rev().find_map(|(depth, frame)| {
            let handler = frame.code.handler_at(frame.pc)?;
            let has_run = frame.instance.sites[frame.code.decode(handler).0.ic()?.0 as usize].has_run;
            Some((depth, handler, if has_run { Catch::Compiled } else { Catch::Cold }))
        })
    }

    /// Adds a call, and goes on with what follows if it does not throw.
    pub fn emit_call(&mut self, op: Op, inputs: &[Value]) -> Value {
        self.note_effects(op);
        let handler = self.handler();
        let resume = self.resume_during(handler.map_or(Catch::Nowhere, |(.., catch)| catch));
        let result = self.graph.append(At { block: self.current(), resume: Some(resume) }, op, inputs);
        if let Some((depth, handler, Catch::Compiled)) = handler
            && let [Some(returned), Some(threw)] = self.fork(Test::Succeeded, &[result], true)
        {
            self.graph[threw].is_cold = true;
            self.add_edge(depth, threw, handler);
            self.enter(returned);
        }
        result
    }

    pub(super) fn end_in_throw(&mut self) {
        let block = self.current();
        self.graph[block].is_cold = true;
        self.finish(Op::Unreachable, &[], &[]);
    }

    /// Calls the current instruction's runtime function.
    pub(super) fn call_runtime(&mut self) -> Value {
        let instr = self.frame().instr;
        let mut words = Vec::new();
        let mut list = None;
        instr.for_each_operand(|operand| {
            words.push(match operand {
                Operand::In(reg) => self.get(reg),
                Operand::Int(int) => self.get(int),
                Operand::Const(id) => self.constant(id),
                Operand::Special(special) => self.graph.special(special),
                Operand::U32(number) => self.graph.raw(number.into()),
                Operand::Bool(flag) => self.graph.raw(flag.into()),
                Operand::Ic(ic) if instr.op().info().has_site => self.graph.raw(self.site(ic).address),
                Operand::Actuals => self.graph.float(Op::FramePointer, None),
                Operand::Args(args) => return list = Some(args),
                _ => return,
            });
        });
        if let Some(list) = list {
            words.push(self.graph.raw(list.len() as u64));
            words.extend(list.iter().map(|reg| self.get(reg)));
        }
        let writes = if instr.op().info().throws { Area::ALL } else { Area::FIELD };
        self.emit_call(Op::Runtime { op: instr.op(), writes }, &words)
    }

    /// The inputs of the current instruction's cache.
    fn cache_inputs(&mut self) -> Vec<Value> {
        let instr = self.frame().instr;
        let mut inputs = Vec::new();
        instr.for_each_operand(|operand| match operand {
            Operand::In(reg) => inputs.push(self.get(reg)),
            Operand::Int(int) => inputs.push(self.get(int)),
            _ => {}
        });
        inputs
    }

    fn call_cache(&mut self, site: &Site) -> Value {
        let mut inputs = self.cache_inputs();
        inputs.resize(3, self.graph.special(Special::Undefined));
        inputs.push(self.graph.raw(site.address));
        self.emit_call(Op::Cache, &inputs)
    }

    /// Does the current instruction without the stubs that were captured.
    pub fn fall_back(&mut self, call: Option<&Invocation>) {
        let Some(call) = call else {
            let result = match self.frame().instr.ic().map(|ic| self.site(ic)).filter(|site| site.is_learning)
            {
                Some(site) => self.call_cache(site),
                None => self.call_runtime(),
            };
            return if self.frame().instr.op().info().falls_through {
                self.conclude(result)
            } else {
                self.end_in_throw()
            };
        };
        let mut unfit = Vec::new();
        if !call.constructs {
            for test in [Test::Is(Types::CELL), Test::Callable] {
                if self.block.is_some() {
                    let [passed, failed] = self.fork(test, &[call.callee], true);
                    if let Some(block) = failed {
                        self.graph[block].is_cold = true;
                        unfit.push(block);
                    }
                    if let Some(block) = passed {
                        self.enter(block);
                    }
                }
            }
            if self.block.is_some() {
                self.call_directly(call, Target::Unknown);
            }
        }
        if call.constructs || self.join(&unfit) {
            let head = [call.callee, if call.constructs { call.new_target } else { call.this }];
            let result = self
                .emit_call(Op::CallAnything { constructs: call.constructs }, &[&head, &*call.args].concat());
            self.conclude(result);
        }
    }

    fn call_directly(&mut self, call: &Invocation, target: Target) {
        let inputs = [&[call.callee, call.this, call.new_target], &*call.args].concat();
        let result = self.emit_call(Op::Call { target, constructs: call.constructs }, &inputs);
        self.conclude(result);
    }

    /// Ends a stub with a call whose result is the instruction's.
    pub fn invoke(&mut self, call: Invocation, stub: &Stub) {
        let Some(index) = stub.inlined.filter(|_| !self.graph[self.current()].is_cold) else {
            return self.call_directly(&call, stub.target);
        };
        let caller = self.resume_during(Catch::Nowhere);
        self.push_frame(index, Some(Inlining { caller, call: call.clone(), returns: Vec::new() }));
        let code = self.frame().code;
        let head = [(Reg::CALLEE, call.callee), (Reg::NEW_TARGET, call.new_target), (Reg::THIS, call.this)];
        let parameters = (0..code.parameter_count).map(Reg::parameter).zip(call.args);
        for (reg, value) in head.into_iter().chain(parameters) {
            self.set(reg, value);
        }
        self.build_range(0, code.units.len() as Pc);
        let returns = self.frames.pop().and_then(|frame| frame.inlining).map(|inlining| inlining.returns);
        for (block, result) in returns.unwrap_or_default() {
            self.enter(block);
            let sides = if call.constructs {
                self.fork(Test::Is(Types::OBJECT), &[result], true)
            } else {
                [Some(block), None]
            };
            for (side, value) in sides.into_iter().zip([result, call.this]) {
                if let Some(side) = side {
                    self.enter(side);
                    self.conclude(value);
                }
            }
        }
        self.block = None;
    }

    fn call_site(&mut self, callee: Reg, this: Value, new_target: Option<Reg>, args: RegList<'_>, ic: IcId) {
        let call = Invocation {
            callee: self.get(callee),
            this,
            new_target: new_target
                .map(|reg| self.get(reg))
                .unwrap_or_else(|| self.graph.special(Special::Undefined)),
            args: args.iter().map(|reg| self.get(reg)).collect(),
            constructs: new_target.is_some(),
        };
        self.transpile(self.site(ic), &[call.callee, call.this], Some(&call));
    }
}

impl Calls for Builder<'_> {
    fn call(&mut self, _: Reg, callee: Reg, args: RegList<'_>, ic: IcId) {
        let this = self.graph.special(Special::Undefined);
        self.call_site(callee, this, None, args, ic);
    }

    fn call_method(&mut self, _: Reg, callee: Reg, this: Reg, args: RegList<'_>, ic: IcId) {
        let this = self.get(this);
        self.call_site(callee, this, None, args, ic);
    }

    fn new_op(&mut self, _: Reg, callee: Reg, new_target: Reg, args: RegList<'_>, ic: IcId) {
        let this = self.graph.special(Special::Hole);
        self.call_site(callee, this, Some(new_target), args, ic);
    }
}

impl Generic for Builder<'_> {
    fn generic(&mut self) {
        let instr = self.frame().instr;
        let Some(ic) = instr.ic().filter(|_| instr.op().info().ic.is_some()) else {
            return self.fall_back(None);
        };
        let inputs = self.cache_inputs();
        if matches!(instr, Instr::GetProp { .. }) && Some(inputs[0]) == self.frame().local_arguments {
            let count = self.argument_count();
            return self.conclude(count);
        }
        self.transpile(self.site(ic), &inputs, None);
    }
}
