//! The last part of an image: the functions that had left the interpreter, and what their sites had learned.

use std::sync::Arc;

use colobus_cacheir::Program;
use colobus_gc::CellPtr;
use colobus_persist::{Reader, Writer};

use crate::{Cx, Feedback, Handle, Tier, Value, WarmCode, ic, tuning};

/// Functions that have their stubs back, and still need code.
#[derive(Default)]
pub(super) struct Warmth {
    /// Each with whether it had been optimized.
    functions: Vec<(Handle, bool)>,
    programs: Vec<Arc<Program>>,
}

/// Comes after every cell has been written.
pub(super) fn save(cx: &Cx, cells: &[CellPtr], out: &mut Writer) {
    let functions = cells.iter().filter_map(|&cell| Feedback::from_value(Value::cell(cell)));
    let warm: Vec<_> = functions.filter(|feedback| feedback.tier() >= Tier::Baseline).collect();
    out.write(&warm);
    out.write(&warm.iter().map(|feedback| feedback.tier() == Tier::Optimized).collect::<Vec<_>>());
    ic::save_stubs(cx, &warm, out);
}

impl Warmth {
    /// `None` if the heap has no room for it. It allocates no cell.
    pub fn load(cx: &Cx, input: &mut Reader<'_>) -> Option<Warmth> {
        let (warm, were_hot): (Vec<Feedback>, Vec<bool>) = input.read();
        let units: usize = warm.iter().map(|feedback| feedback.code().units.len()).sum();
        if !cx.heap.has_room_for(units * tuning::WARM_BYTES_PER_UNIT) {
            return None;
        }
        for feedback in &warm {
            feedback.prepare_again(cx);
        }
        let programs = ic::load_stubs(cx, &warm, input);
        let handles = warm.into_iter().map(|feedback| Handle::new(cx, feedback.into()));
        Some(Warmth { functions: handles.zip(were_hot).collect(), programs })
    }

    pub fn compile(self, cx: &Cx, code: &WarmCode) {
        let Some(jit) = cx.jit().filter(|_| !self.functions.is_empty()) else { return };
        let feedback_of =
            |handle: &Handle| handle.get(cx).and_then(Feedback::from_value).expect("it is kept");
        let functions = self.functions.iter().map(|(handle, _)| feedback_of(handle).get_function().clone());
        jit.adopt_code(cx, code, &functions.collect::<Vec<_>>(), &self.programs);
        for (handle, was_hot) in &self.functions {
            jit.rewarm(cx, feedback_of(handle), *was_hot);
        }
    }
}
