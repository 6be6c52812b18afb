//! Generated from `crates/bytecode/ops.yaml` by `cargo xtask gen`. Do not edit.

use colobus_bytecode::Instr;

use super::{Generator, Input};
use crate::Frame;

impl Generator<'_> {
    pub(super) fn dispatch(
        &mut self,
        instr: &Instr<'_>,
        inputs: [Input; 3],
        frame: Option<Frame>,
    ) -> Option<()> {
        match *instr {
            Instr::Add { .. } => self.on_binary(instr.op(), inputs[0], inputs[1]),
            Instr::Sub { .. } => self.on_binary(instr.op(), inputs[0], inputs[1]),
            Instr::Mul { .. } => self.on_binary(instr.op(), inputs[0], inputs[1]),
            Instr::Div { .. } => self.on_binary(instr.op(), inputs[0], inputs[1]),
            Instr::Rem { .. } => self.on_binary(instr.op(), inputs[0], inputs[1]),
            Instr::Pow { .. } => self.on_binary(instr.op(), inputs[0], inputs[1]),
            Instr::BitAnd { .. } => self.on_binary(instr.op(), inputs[0], inputs[1]),
            Instr::BitOr { .. } => self.on_binary(instr.op(), inputs[0], inputs[1]),
            Instr::BitXor { .. } => self.on_binary(instr.op(), inputs[0], inputs[1]),
            Instr::Shl { .. } => self.on_binary(instr.op(), inputs[0], inputs[1]),
            Instr::Shr { .. } => self.on_binary(instr.op(), inputs[0], inputs[1]),
            Instr::Ushr { .. } => self.on_binary(instr.op(), inputs[0], inputs[1]),
            Instr::Neg { .. } => self.on_unary(instr.op(), inputs[0]),
            Instr::BitNot { .. } => self.on_unary(instr.op(), inputs[0]),
            Instr::Inc { .. } => self.on_unary(instr.op(), inputs[0]),
            Instr::Dec { .. } => self.on_unary(instr.op(), inputs[0]),
            Instr::ToNumber { .. } => self.on_unary(instr.op(), inputs[0]),
            Instr::ToNumeric { .. } => self.on_unary(instr.op(), inputs[0]),
            Instr::Equal { .. } => self.on_compare(instr.op(), inputs[0], inputs[1]),
            Instr::StrictEqual { .. } => self.on_compare(instr.op(), inputs[0], inputs[1]),
            Instr::Less { .. } => self.on_compare(instr.op(), inputs[0], inputs[1]),
            Instr::LessEqual { .. } => self.on_compare(instr.op(), inputs[0], inputs[1]),
            Instr::Greater { .. } => self.on_compare(instr.op(), inputs[0], inputs[1]),
            Instr::GreaterEqual { .. } => self.on_compare(instr.op(), inputs[0], inputs[1]),
            Instr::JumpIfEqual { .. } => self.on_compare(instr.op(), inputs[0], inputs[1]),
            Instr::JumpIfStrictEqual { .. } => self.on_compare(instr.op(), inputs[0], inputs[1]),
            Instr::JumpIfLess { .. } => self.on_compare(instr.op(), inputs[0], inputs[1]),
            Instr::JumpIfLessEqual { .. } => self.on_compare(instr.op(), inputs[0], inputs[1]),
            Instr::JumpIfGreater { .. } => self.on_compare(instr.op(), inputs[0], inputs[1]),
            Instr::JumpIfGreaterEqual { .. } => self.on_compare(instr.op(), inputs[0], inputs[1]),
            Instr::InstanceOf { .. } => self.on_instance_of(inputs[0], inputs[1]),
            Instr::In { .. } => self.on_in(inputs[0], inputs[1]),
            Instr::ToString { .. } => self.on_to_string(inputs[0]),
            Instr::ToPropertyKey { .. } => self.on_to_property_key(inputs[0]),
            Instr::ToObject { .. } => self.on_to_object(inputs[0]),
            Instr::CoerceThis { .. } => self.on_coerce_this(inputs[0]),
            Instr::GetProp { name, .. } => self.on_get_prop(inputs[0], self.name(name)),
            Instr::SetProp { name, .. } => self.on_set_prop(inputs[0], self.name(name), inputs[1]),
            Instr::DefineProp { name, .. } => self.on_define_prop(inputs[0], self.name(name), inputs[1]),
            Instr::GetElem { .. } => self.on_get_elem(inputs[0], inputs[1]),
            Instr::SetElem { .. } => self.on_set_elem(inputs[0], inputs[1], inputs[2]),
            Instr::DefineElem { .. } => self.on_define_elem(inputs[0], inputs[1], inputs[2]),
            Instr::GetGlobal { name, .. } => self.on_get_global(self.name(name)),
            Instr::SetGlobal { name, .. } => self.on_set_global(self.name(name), inputs[0]),
            Instr::CheckItem { .. } => self.on_check_item(inputs[0]),
            Instr::WithField { name, .. } => self.on_with_field(inputs[0], self.name(name), inputs[1]),
            Instr::GetPrototype { .. } => self.on_get_prototype(inputs[0]),
            Instr::GetSuper { .. } => self.on_get_super(inputs[0], inputs[1], inputs[2]),
            Instr::Call { .. } => self.on_call(instr, inputs, frame?),
            Instr::CallMethod { .. } => self.on_call(instr, inputs, frame?),
            Instr::New { .. } => self.on_new(instr, inputs, frame?),
            Instr::ForInKey { .. } => self.on_for_in_key(inputs[0], inputs[1], inputs[2]),
            Instr::ArrayCursor { .. } => self.on_array_cursor(inputs[0]),
            Instr::IsIterationPlain { .. } => self.on_is_iteration_plain(),
            Instr::ArrayStep { .. } => self.on_array_step(inputs[0], inputs[1]),
            _ => None,
        }
    }
}
