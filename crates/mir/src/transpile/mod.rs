//! Turns a site's CacheIR stubs into MIR.
//!
//! The guards of each stub but the last become branches to the next. What fits no stub bails out, so
//! that the site learns. At a site that has stopped learning it goes to the op's runtime function, and at one that
//! keeps meeting new shapes, to the stubs that the site has by then.

mod arithmetic;
mod bigints;
mod calls;
mod compounds;
mod elements;
mod properties;
mod twins;

use colobus_abi::{self as abi, Class, Helper, Reason, Types};
use colobus_cacheir::{Field, Guards, Id, Instr, Values};
use smallvec::SmallVec;

use crate::build::{Builder, Invocation, MAX_INLINE_ELEMENTS};
use crate::capture::{Literal, Site, Stub};
use crate::simplify::Verdict;
use crate::{Block, Op, Repr, ShapeId, ShapeSet, Test, Value};

struct Transpiler<'b, 'a> {
    builder: &'b mut Builder<'a>,
    site: &'a Site,
    stub: &'a Stub,
    /// It and the stubs that it stands for.
    twins: twins::Twins<'a>,
    call: Option<&'b Invocation>,
    /// Each is boxed.
    values: [Value; Id::LIMIT],
    /// The blocks that go on to the next stub, if there is one.
    next: Option<Vec<Block>>,
    /// The blocks that go to the runtime function.
    generic: Vec<Block>,
    /// What the stub has said of the call that it ends in.
    leaf: Option<abi::Leaf>,
    /// A check is known to fail, so the current block cannot be reached.
    is_dead: bool,
}

impl<'a> Builder<'a> {
    pub(crate) fn transpile(&mut self, site: &'a Site, inputs: &[Value], call: Option<&Invocation>) {
        let Some(stub) = site.stubs.first() else {
            return if site.is_generic { self.fall_back(call) } else { self.bail(Reason::NeverRan) };
        };
        let mut values = [self.get(0); Id::LIMIT];
        values[..inputs.len()].copy_from_slice(inputs);
        let mut transpiler = Transpiler {
            builder: self,
            site,
            stub,
            twins: twins::Twins::new(),
            call,
            values,
            next: None,
            generic: Vec::new(),
            leaf: None,
            is_dead: false,
        };
        transpiler.run();
        let generic = transpiler.generic;
        if self.join(&generic) {
            self.fall_back(call);
        }
    }
}

/// The input that a stub first guards to be an object.
fn receiver(stub: &Stub) -> Option<Id> {
    match *stub.program.instrs.first()? {
        Instr::GuardShape { object, .. }
        | Instr::GuardClass { object, .. }
        | Instr::GuardElements { object, .. } => Some(object),
        _ => None,
    }
}

impl Transpiler<'_, '_> {
    fn run(&mut self) {
        let stubs = &self.site.stubs;
        let groups = twins::group(stubs, self.builder.graph.capture.joins_twins);
        if let Some(id) = receiver(self.stub)
            .filter(|&id| stubs.len() > 1 && stubs.iter().all(|stub| receiver(stub) == Some(id)))
        {
            self.guard(id, Test::Is(Types::CELL), None);
        }
        let inputs = self.values;
        for (index, twins) in groups.iter().enumerate() {
            let stub = twins[0];
            self.stub = stub;
            self.twins = twins.clone();
            self.values = inputs;
            self.leaf = None;
            self.next = (index + 1 < groups.len()).then(Vec::new);
            for instr in &stub.program.instrs {
                if std::mem::take(&mut self.is_dead) {
                    self.builder.finish(Op::Unreachable, &[], &[]);
                    break;
                }
                instr.dispatch(self);
            }
            if !self.builder.join(&self.next.take().unwrap_or_default()) {
                break;
            }
        }
    }

    fn get(&self, id: Id) -> Value {
        self.values[usize::from(id.0)]
    }

    fn set(&mut self, id: Id, value: Value) {
        self.values[usize::from(id.0)] = self.builder.graph.boxed(value);
    }

    fn define(&mut self, result: Id, op: Op, inputs: &[Value]) {
        let value = self.builder.emit(op, inputs);
        self.set(result, value);
    }

    fn word(&self, field: Field) -> u64 {
        self.stub.data[usize::from(field.0)]
    }

    fn int32(&mut self, id: Id) -> Value {
        self.builder.unbox(self.get(id), Repr::Int32)
    }

    fn double(&mut self, id: Id) -> Value {
        self.builder.unbox(self.get(id), Repr::Double)
    }

    fn is_local_arguments(&self, id: Id) -> bool {
        Some(self.get(id)) == self.builder.frame().local_arguments
    }

    /// Goes on in `block`, where a test had this outcome, and gives its first input as known there.
    fn go_on(&mut self, block: Option<Block>, test: Test, sense: bool, value: Value) -> Value {
        self.is_dead |= block.is_none();
        let block = block.unwrap_or_else(|| self.builder.graph.add_block(true));
        self.builder.enter(block);
        self.builder.emit(Op::Refine { types: test.implied_types(sense) }, &[value])
    }

    /// Goes on only if a test's outcome is `sense`, and gives its first input as checked.
    fn check(&mut self, test: Test, inputs: &[Value], sense: bool) -> Value {
        if !self.site.is_generic {
            let checked = self.builder.emit(Op::Guard { test, sense }, inputs);
            let is_hopeless = matches!(self.builder.graph[checked].op, Op::Guard { .. })
                && matches!(self.builder.graph.decide(test, inputs), Verdict::Known(outcome) if outcome != sense);
            if is_hopeless {
                self.builder.bail(Reason::NoStub);
                return self.go_on(None, test, sense, checked);
            }
            return checked;
        }
        let [passed, failed] = self.builder.fork(test, inputs, sense);
        if let Some(block) = failed {
            self.builder.graph[block].is_cold = true;
            self.generic.push(block);
        }
        self.go_on(passed, test, sense, inputs[0])
    }

    /// Like `check`, but if `others` is given, the other outcome goes there.
    fn divert(
        &mut self,
        test: Test,
        inputs: &[Value],
        sense: bool,
        others: Option<&mut Vec<Block>>,
    ) -> Value {
        let Some(others) = others else { return self.check(test, inputs, sense) };
        let [passed, failed] = self.builder.fork(test, inputs, sense);
        others.extend(failed);
        self.go_on(passed, test, sense, inputs[0])
    }

    /// Concludes the instruction with a constant in these blocks, after `check`. The stub's result must be
    /// the one that is missing there.
    fn conclude_missing(&mut self, blocks: &[Block], bits: u64, check: impl FnOnce(&mut Self)) {
        let present = self.builder.current();
        let is_dead = self.is_dead;
        if self.builder.join(blocks) {
            check(self);
            let value = self.builder.graph.constant(bits);
            self.builder.conclude(value);
        }
        self.builder.enter(present);
        self.is_dead = is_dead;
    }

    /// A check that tells stubs apart.
    fn guard(&mut self, id: Id, test: Test, other: Option<Value>) {
        let inputs: Vec<_> = [self.get(id)].into_iter().chain(other).collect();
        let checked = self.check_or_try_next(test, &inputs);
        self.set(id, checked);
    }

    fn check_or_try_next(&mut self, test: Test, inputs: &[Value]) -> Value {
        let mut next = self.next.take();
        let checked = self.divert(test, inputs, true, next.as_mut());
        self.next = next;
        checked
    }

    fn guard_object(&mut self, id: Id, test: Test) {
        if !self.is_local_arguments(id) {
            self.guard(id, Test::Is(Types::CELL), None);
            self.guard(id, test, None);
        }
    }

    fn new_sized_array(&mut self, inputs: [Value; 2]) -> Value {
        let graph = &mut self.builder.graph;
        let length = graph
            .bits(inputs[0])
            .filter(|_| graph.types(inputs[0]) == Types::INT32)
            .map(|bits| bits as u32 as usize);
        match (length, &self.site.literal) {
            (Some(holes @ ..=MAX_INLINE_ELEMENTS), &Some(Literal::Array { kind, length, .. })) => {
                let values = vec![graph.special(abi::Special::Hole); holes];
                self.builder.make_array(values, if holes == 0 { kind } else { kind.holey() }, length)
            }
            _ => self.builder.emit_call(Op::ThrowingHelper { helper: Helper::NewSizedArray }, &inputs),
        }
    }

    /// The result of an op that gives no value when it fails.
    fn attempt(&mut self, op: Op, inputs: &[Value]) -> Value {
        let result = self.builder.emit(op, inputs);
        self.check(Test::Succeeded, &[result], true)
    }
}

impl Guards for Transpiler<'_, '_> {
    fn guard_type(&mut self, value: Id, types: Types) {
        self.guard(value, Test::Is(types), None);
        // A native may answer from an argument's type alone, as `isNaN` does, or may throw for a fraction.
        if types == Types::INT32 && self.call.is_some() && !self.is_dead {
            let int = self.int32(value);
            self.builder.emit(Op::KeepInt32, &[int]);
        }
    }

    fn guard_type_name(&mut self, value: Id, name: abi::TypeName) {
        self.guard(value, Test::TypeOf(name), None);
    }

    fn guard_attached(&mut self, view: Id) {
        self.guard(view, Test::Attached, None);
    }

    fn guard_shape(&mut self, object: Id, shape: Field) {
        let count = if twins::first_shape(self.stub) == Some(shape) { self.twins.len() } else { 1 };
        let ids: SmallVec<[_; ShapeSet::LIMIT]> =
            self.twins[..count].iter().map(|twin| twin.data[usize::from(shape.0)] as u32).collect();
        let is_stable = ids.iter().all(|id| self.builder.graph.facts().shapes[id].is_stable);
        let test = match ids[..] {
            [id] => Test::Shape { id: ShapeId(id), is_stable },
            _ => Test::Shapes { set: ShapeSet::new(&ids), is_stable },
        };
        self.guard_object(object, test);
    }

    fn guard_value(&mut self, value: Id, expected: Field) {
        let constant = self.builder.graph.constant(self.word(expected));
        self.guard(value, Test::Same, Some(constant));
        self.set(value, constant);
    }

    fn guard_feedback(&mut self, callee: Id, feedback: Field) {
        self.guard_class(callee, Class::Function);
        self.guard(callee, Test::Feedback(self.word(feedback)), None);
    }

    fn guard_class(&mut self, object: Id, class: Class) {
        self.guard_object(object, Test::Class(class));
    }

    fn guard_suspended(&mut self, generator: Id) {
        let point = self.builder.suspension_point(self.get(generator));
        let inputs = [point, self.builder.graph.int32(0)];
        self.check_or_try_next(Test::Int32(abi::Compare::GreaterEqual), &inputs);
    }

    fn guard_callable(&mut self, callee: Id) {
        self.guard_object(callee, Test::Callable);
    }

    fn guard_elements(&mut self, object: Id, kinds: abi::Elements) {
        self.guard_object(object, Test::Elements(kinds));
    }
}

impl Values for Transpiler<'_, '_> {
    fn load_const(&mut self, result: Id, value: Field) {
        let constant = self.builder.graph.constant(self.word(value));
        self.set(result, constant);
    }

    fn load_argument(&mut self, result: Id, index: u32) {
        self.set(result, self.invocation().args[index as usize]);
    }

    fn load_new_target(&mut self, result: Id) {
        self.set(result, self.invocation().new_target);
    }

    fn load_site(&mut self, result: Id) {
        let address = self.builder.graph.raw(self.site.address);
        self.set(result, address);
    }

    fn call_helper(&mut self, result: Id, first: Id, second: Id, helper: Helper) {
        let inputs = [self.get(first), self.get(second)];
        let value = match helper {
            Helper::CompareStrings(abi::Compare::Equal) => {
                self.builder.emit(Op::Test { test: Test::EqualStrings, sense: true }, &inputs)
            }
            Helper::NewSizedArray => self.new_sized_array(inputs),
            Helper::Random => self.builder.emit(Op::Random, &[]),
            _ if helper.can_throw() => self.builder.emit_call(Op::ThrowingHelper { helper }, &inputs),
            _ => self.builder.emit(Op::Helper { helper }, &inputs),
        };
        self.set(result, value);
    }

    fn return_op(&mut self, value: Id) {
        self.builder.conclude(self.get(value));
    }
}
