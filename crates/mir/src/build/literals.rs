//! Object and array literals, and `arguments`.

use colobus_abi::cell::kind;
use colobus_abi::value::DOUBLE_HOLE;
use colobus_abi::{Class, Elements, Types};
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
        let (size, no_slots) = (self.graph.facts().shapes[&shape].object_size, self.graph.raw(0));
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

    fn make_array(&mut self, dst: Reg, values: Vec<Value>, kind: Elements) {
        let (realm, length) = (&self.graph.facts().realm, values.len() as u64);
        let list = if values.is_empty() {
            self.graph.constant(realm.empty_list)
        } else {
            let items: Vec<_> = values.into_iter().map(|value| self.element(value, kind)).collect();
            let header = if kind.is_within(Elements::DOUBLE) { kind::RAW } else { kind::VALUES };
            let sizes = self.graph.raw(length << 32 | length);
            self.allocate(Type::INTERNAL, None, header.into(), [sizes].into_iter().chain(items))
        };
        let array = self.make_object(realm.array_shape, Class::Array, kind, vec![list]);
        self.set(dst, array);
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
        let Some(Literal::Object { shape, admits }) = &self.site(ic).literal else { return self.generic() };
        let words = values.iter().zip(admits).map(|(reg, &types)| {
            let value = self.get(reg);
            self.expect(value, types)
        });
        let words = words.collect();
        let object = self.make_object(*shape, Class::Ordinary, Elements::NONE, words);
        self.set(dst, object);
    }

    fn new_array(&mut self, dst: Reg, values: RegList<'_>, ic: IcId) {
        match self.site(ic).literal {
            Some(Literal::Array(kind)) if values.len() <= MAX_INLINE_ELEMENTS => {
                let values = values.iter().map(|reg| self.get(reg)).collect();
                self.make_array(dst, values, kind);
            }
            _ => self.generic(),
        }
    }

    fn new_arguments(&mut self, dst: Reg, callee: Reg, strict: bool) {
        let (callee, inlined) = (self.get(callee), self.inlined_arguments());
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
            Some(rest) => self.make_array(dst, rest, Elements::PACKED_ANY),
            None => self.generic(),
        }
    }
}
