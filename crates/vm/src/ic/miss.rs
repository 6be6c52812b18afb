//! What baseline code does when no stub fits.

use colobus_bytecode::{Instr, Operand, Reg};

use super::{IcEntry, attach};
use crate::{Cx, Frame, JsResult, Value, ops};

#[repr(C)]
pub struct Missed {
    /// The op's result, or the callee. `None` if it threw.
    value: Option<Value>,
    /// Not zero if the call that the site has pushed is still to be made.
    calls: usize,
}

/// Attaches a stub if it can, and does the operation.
///
/// # Safety
/// The innermost frame is a stub's, called by the entry's site. As many of the three words as the
/// site has inputs are values.
pub unsafe extern "C" fn miss(cx: &Cx, entry: &IcEntry, first: u64, second: u64, third: u64) -> Missed {
    let feedback = entry.feedback();
    let (instr, _) = feedback.code().decode(feedback.code().ic_sites[entry.id().0 as usize]);
    entry.note_seen();
    cx.slow_counts.add(crate::Slow::Miss, instr.op());
    if let (Instr::Call { .. } | Instr::CallMethod { .. } | Instr::New { .. }, Some(frame)) =
        (&instr, cx.frame())
    {
        return Missed { value: prepare_call(cx, entry, &instr, frame).ok(), calls: 1 };
    }
    let mut words = [0; 6];
    let mut word_count = 0;
    let mut inputs = [Value::UNDEFINED; 3];
    let mut input_count = 0;
    instr.for_each_operand(|operand| {
        words[word_count] = match operand {
            Operand::In(_) | Operand::Int(_) => {
                // SAFETY: the caller's promise.
                inputs[input_count] = unsafe { Value::from_bits([first, second, third][input_count]) };
                input_count += 1;
                inputs[input_count - 1].bits()
            }
            Operand::Const(id) => feedback.ics().constant(id).bits(),
            Operand::U32(number) => number.into(),
            Operand::Bool(flag) => flag.into(),
            Operand::Ic(_) => std::ptr::from_ref(entry) as u64,
            _ => return,
        };
        word_count += 1;
    });
    attach::attach(cx, entry, &instr, &inputs[..input_count], None);
    let glue = ops::GLUE[instr.op() as usize].expect("an op with a cache has a runtime function");
    // SAFETY: the words are the op's operands, in order.
    Missed { value: unsafe { glue(cx, words.as_ptr()) }, calls: 0 }
}

/// Checks the callee and makes `this`. The stub's frame lies just where the callee's will.
fn prepare_call(cx: &Cx, entry: &IcEntry, instr: &Instr<'_>, frame: Frame) -> JsResult<Value> {
    let (callee, is_new) = (frame.get(Reg::CALLEE), matches!(instr, Instr::New { .. }));
    let function = callee
        .as_object()
        .filter(|callee| if is_new { callee.is_constructor() } else { callee.is_callable() });
    let function = function.ok_or_else(|| ops::throw_bad_callee(cx, callee, is_new))?;
    attach::attach(cx, entry, instr, &[callee, frame.get(Reg::THIS)], Some(frame));
    if is_new {
        if entry.is_megamorphic() {
            function.cache_construction(cx, frame.get(Reg::NEW_TARGET));
        }
        frame.set(Reg::THIS, cx.create_this(function, frame.get(Reg::NEW_TARGET))?);
    }
    Ok(callee)
}
