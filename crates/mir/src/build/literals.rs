//! Object and array literals, and `arguments`.

use colobus_abi::cell::kind;
use colobus_abi::value::DOUBLE_HOLE;
use colobus_abi::{Class, Elements, Reason, Types, layout};
use colobus_bytecode::{ConstId, Constant, IcId, Instr, Reg, RegList};
use colobus_cacheir::Instr as CacheInstr;

use super::generated::{Generic, Literals};
use super::{Builder, analysis};
use crate::capture::Literal;
use crate::{Op, Repr, Test, Type, Value};

/// A list up to this long fills its cell exactly. A longer one is left to the runtime.
pub const MAX_INLINE_ELEMENTS: usize = 14;

impl Builder<'_> {
    /// Makes an object of a shared shape, with its internal fields and properties.
    pub fn make_object(&mut self, shape: u32, class: Class, elements: Elements, words: Vec<Value>) -> Value {
        let header = u64::from(shape) | (class as u64) << 32 | u64::from(elements.0) << 40;
        let size = self.graph.facts().shapes[&shape].object_size;
        let no_slots = self.graph.raw(0);
        self.allocate(Type::OBJECT, Some(size), header, [no_slots].into_iter().chain(words))
    }

    fn expect(&mut self, value: Value, types: Types) -> Value {
        self.emit(Op::Guard { test: Test::Is(types), sense: true }, &[value])
    }

    fn element(&mut self, value: Value, kind: Elements) -> Value {
        let is_double = kind.is_within(Elements::DOUBLE);
        match self.graph.types(value) {
            Types::HOLE if is_double => self.graph.raw(DOUBLE_HOLE),
            Types::HOLE => value,
            _ if is_double => {
                let number = self.expect(value, Types::NUMBER);
                self.unbox(number, Repr::Double)
            }
            _ if kind.is_within(Elements::INT32) => self.expect(value, Types::INT32),
            _ => value,
        }
    }

    /// Makes an array. If it is empty, and likely to come to some length, it gets room for a few values.
    pub fn make_array(&mut self, values: Vec<Value>, kind: Elements, usual_length: u32) -> Value {
        let realm = &self.graph.facts().realm;
        let length = values.len() as u64;
        let capacity = match (length, usual_length) {
            (0, 1..=6) => 6,
            (0, 7..) => MAX_INLINE_ELEMENTS as u64,
            _ => length,
        };
        let list = if capacity == 0 {
            self.graph.constant(realm.empty_list)
        } else {
            let items: Vec<_> = values.into_iter().map(|value| self.element(value, kind)).collect();
            let header = if kind.is_within(Elements::DOUBLE) { kind::RAW } else { kind::VALUES };
            let sizes = self.graph.raw(capacity << 32 | length);
            let size = layout::LIST_ITEMS as u32 + capacity as u32 * 8;
            self.allocate(Type::INTERNAL, Some(size), header.into(), [sizes].into_iter().chain(items))
        };
        self.make_object(realm.array_shape, Class::Array, kind, vec![list])
    }

    /// The elements of a packed array of boxed values that has just been made.
    pub fn fresh_elements(&self, array: Value) -> Option<Vec<Value>> {
        let graph = &self.graph;
        let (Op::Allocate { .. }, words) = graph.definition(array) else { return None };
        Test::Elements(Elements::PACKED_INT32.union(Elements::PACKED_ANY))
            .of_header(graph.bits(words[0])?)
            .filter(|&is_packed| is_packed && graph.origin(array) >= self.first_unchanged)?;
        let (_, list) = graph.definition(words[layout::ARRAY_ELEMENTS as usize / 8]);
        Some(list.get(layout::LIST_ITEMS as usize / 8..).unwrap_or_default().to_vec())
    }

    /// For a literal of which nothing is known.
    fn unknown_literal(&mut self, ic: IcId) {
        if self.site(ic).has_run { self.generic() } else { self.bail(Reason::NeverRan) }
    }

    /// Whether all that is done with `arguments` is to read its length and elements, and to pass it to `apply`.
    fn is_only_read(&self, arguments: Reg) -> bool {
        let frame = self.frame();
        let all_stubs = |ic, fits: fn(&CacheInstr) -> bool| {
            !self.site(ic).is_generic
                && self.site(ic).stubs.iter().all(|stub| stub.program.instrs.iter().any(fits))
        };
        analysis::instructions(frame.code, frame.next, frame.code.units.len() as u32).all(|instr| {
            let mut uses = 0;
            instr.for_each_input(|reg| uses += usize::from(reg == arguments));
            let is_read = || match instr {
                Instr::GetProp { name, .. } => {
                    matches!(&frame.code.constants[name.0 as usize], Constant::String(name) if name.to_string() == "length")
                }
                Instr::GetElem { object, ic, .. } if object == arguments => {
                    all_stubs(ic, |instr| matches!(instr, CacheInstr::LoadElement { .. }))
                }
                Instr::CallMethod { args, ic, .. } if args.iter().nth(1) == Some(arguments) => {
                    all_stubs(ic, |instr| matches!(instr, CacheInstr::CallApply { .. }))
                }
                _ => false,
            };
            instr.output() != Some(arguments) && (uses == 0 || uses == 1 && is_read())
        })
    }
}

impl Literals for Builder<'_> {
    fn new_object(&mut self, dst: Reg, _: ConstId, _: u32, values: RegList<'_>, ic: IcId) {
        let Some(Literal::Object { shape, admits }) = &self.site(ic).literal else {
            return self.unknown_literal(ic);
        };
        let words = values.iter().zip(admits).map(|(reg, &types)| {
            let value = self.get(reg);
            self.expect(value, types)
        });
        let words = words.collect();
        let object = self.make_object(*shape, Class::Ordinary, Elements::NONE, words);
        self.set(dst, object);
    }

    fn new_array(&mut self, dst: Reg, values: RegList<'_>, ic: IcId) {
        let Some(Literal::Array { kind, length, .. }) =
            self.site(ic).literal.as_ref().filter(|_| values.len() <= MAX_INLINE_ELEMENTS)
        else {
            return self.unknown_literal(ic);
        };
        let values = values.iter().map(|reg| self.get(reg)).collect();
        let array = self.make_array(values, *kind, *length);
        self.set(dst, array);
    }

    fn new_const_array(&mut self, dst: Reg, _: ConstId, ic: IcId) {
        let Some(Literal::Array { kind, length, constants }) = &self.site(ic).literal else {
            return self.unknown_literal(ic);
        };
        let values = constants.iter().map(|&bits| self.graph.constant(bits)).collect();
        let array = self.make_array(values, *kind, *length);
        self.set(dst, array);
    }

    fn new_arguments(&mut self, dst: Reg, callee: Reg, strict: bool) {
        let callee = self.get(callee);
        let inlined = self.inlined_arguments();
        let op = Op::NewArguments { is_strict: strict, is_inlined: inlined.is_some() };
        let inputs: Vec<_> =
            [callee].into_iter().chain(inlined.unwrap_or_default().iter().copied()).collect();
        let arguments = self.emit(op, &inputs);
        self.set(dst, arguments);
        if self.is_only_read(dst) && self.frame().code.resume_points.is_empty() {
            self.frame_mut().local_arguments = Some(arguments);
        }
    }

    fn new_rest(&mut self, dst: Reg, skip: u32) {
        match self.inlined_arguments().map(|args| args.get(skip as usize..).unwrap_or_default().to_vec()) {
            Some(rest) => {
                let array = self.make_array(rest, Elements::PACKED_ANY, 0);
                self.set(dst, array);
            }
            None => self.generic(),
        }
    }
}
