//! Reads from a record or a tuple that this code makes are its operands, so that it is often never made.

use colobus_abi::layout;

use crate::graph::At;
use crate::{Graph, Op, Type, Value};

impl Graph<'_> {
    pub(crate) fn simplify_compound(&mut self, at: At, op: Op, inputs: &[Value]) -> Option<Value> {
        let part = match (op, inputs) {
            (Op::LoadItem, &[_, index]) => Part::Item(self.as_int32(index)? as u32),
            (Op::Load { offset, ty: Type::INT32, .. }, _) if offset == layout::COMPOUND_LEN => Part::Count,
            (Op::Load { offset, ty: Type::TUPLE, .. }, _) if offset == layout::COMPOUND_KEYS => Part::Keys,
            _ => return None,
        };
        let mut source = inputs[0];
        while let (Op::ReplaceField { position }, &[record, _, value]) = self.definition(source) {
            if part == Part::Item(position) {
                return Some(value);
            }
            source = record;
        }
        match (self.definition(source), part) {
            ((Op::NewRecord, &[keys, ..]), Part::Keys) => Some(keys),
            ((Op::NewTuple, items) | (Op::NewRecord, [_, items @ ..]), Part::Count) => {
                Some(self.int32(items.len() as i32))
            }
            ((Op::NewTuple, items) | (Op::NewRecord, [_, items @ ..]), Part::Item(index)) => {
                items.get(index as usize).copied()
            }
            _ => (source != inputs[0]).then(|| self.emit(at, op, &[&[source], &inputs[1..]].concat())),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Count,
    Keys,
    Item(u32),
}
