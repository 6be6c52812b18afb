//! Stubs in a heap image. A stub adds nothing to an image: one that names a cell which is not there anyway is left out,
//! as is one that calls a fork. Its site attaches it again if it is needed.

use std::rc::Rc;
use std::sync::Arc;

use colobus_abi::cell::kind;
use colobus_cacheir::{Field, FieldKind, Program, Slot};
use colobus_persist::{Reader, Writer, persist};
use indexmap::IndexSet;

use super::{Case, IcEntry, SharedProgram, Stub, Summary, attach};
use crate::{Cx, Feedback, Shape, Value, tuning};

/// A stub whose case and summary have the index of a cell in place of each id of a shape and each value's bits.
struct Renamed {
    case: Case,
    summary: Summary,
    /// The stub's referents come first.
    cells: Vec<Value>, // Nothing collects meanwhile.
}

persist!(
    enum Case {
        Other,
        Numbers,
        BigInts,
        Types(number),
        Named(id, key),
        Dense(kinds, id),
        Scalars(class),
        Callee(bits),
        Megamorphic,
        Cached(query),
    }
);
persist!(enum Summary { None, Own { id, location }, Inherited { id, value }, Add { id, location, next }, Global { holder, location }, ArrayLength, Elements(kinds) });

/// Replaces each shape's id. Any other id is that of a kind of cell, and stays.
fn rename_ids(case: &mut Case, summary: &mut Summary, rename: impl Fn(u32) -> Option<u32>) -> Option<()> {
    let of_case = match case {
        Case::Named(id, _) | Case::Dense(_, id) => Some(id),
        _ => None,
    };
    let of_summary = match summary {
        Summary::Own { id, .. } | Summary::Inherited { id, .. } => [Some(id), None],
        Summary::Add { id, next, .. } => [Some(id), Some(next)],
        _ => [None, None],
    };
    for id in of_summary.into_iter().chain([of_case]).flatten().filter(|id| **id >= kind::FIRST_SHAPE) {
        *id = rename(*id)?;
    }
    Some(())
}

impl Renamed {
    /// `None` unless the image has all that the stub names.
    fn new(cx: &Cx, stub: &Stub, out: &Writer) -> Option<Renamed> {
        let mut renamed =
            Renamed { case: stub.case, summary: stub.summary, cells: stub.referents(cx).collect() };
        let Renamed { case, summary, cells } = &mut renamed;
        rename_ids(case, summary, |id| {
            let index =
                cells.iter().position(|&cell| Shape::from_value(cell).is_some_and(|it| it.id() == id))?;
            Some(kind::FIRST_SHAPE + index as u32)
        })?;
        if let Case::Named(_, bits) | Case::Callee(bits) = case {
            // SAFETY: the bits are those of a value. It is looked at only if the image has it, and so it is alive.
            cells.push(unsafe { Value::from_bits(std::mem::take(bits)) });
        }
        let summarized = match *summary {
            Summary::Inherited { value, .. } | Summary::Global { holder: value, .. } => Some(value),
            _ => None,
        };
        let is_saved = |value: &Value| {
            !colobus_abi::value::is_cell(value.bits()) || out.links.has_met(value.bits() as usize)
        };
        cells.iter().chain(&summarized).all(is_saved).then_some(renamed)
    }
}

/// Writes what the sites of these functions have learned.
pub(crate) fn save_stubs(cx: &Cx, functions: &[Feedback], out: &mut Writer) {
    let stubs = functions.iter().flat_map(|it| it.ics().entries()).flat_map(IcEntry::stubs);
    let mut programs: IndexSet<_> = stubs.map(|stub| stub.shared().program.clone()).collect();
    // Those of stubs that are left out will be wanted again too.
    let known = cx.caches.programs.borrow();
    programs.extend(known.values().filter(|it| it.code.get() != 0).map(|it| it.program.clone()));
    out.write(&programs.iter().cloned().collect::<Vec<_>>());
    for feedback in functions {
        let calls = feedback.calls.get().max(tuning::REMEMBERED_CALLS);
        for entry in feedback.ics().entries() {
            let kept: Vec<_> =
                entry.stubs().filter_map(|it| Some((it, Renamed::new(cx, it, out)?))).collect();
            out.write(&[entry.state.get(), entry.ran_inline().into(), kept.len() as u8]);
            for (stub, Renamed { case, summary, cells }) in kept {
                let program = programs.get_index_of(&stub.shared().program).unwrap_or_default();
                let hits =
                    (u64::from(stub.hits.get()) * u64::from(tuning::REMEMBERED_CALLS)).div_ceil(calls.into());
                out.write(&[program as u32, hits as u32, stub.hint, stub.fuses.len() as u32]);
                out.write(&(case, summary));
                for cell in cells {
                    out.write(&cell);
                }
                for (_, &word) in
                    stub.program().fields.iter().zip(&stub.data).filter(|it| *it.0 == FieldKind::Slot)
                {
                    out.write(&Slot::from(word).offset);
                }
                for fuse in &stub.fuses {
                    out.write(fuse);
                }
            }
        }
    }
}

/// Gives functions that have just been prepared what [`save_stubs`] wrote, and gives the programs. It allocates no cell.
pub(crate) fn load_stubs(cx: &Cx, functions: &[Feedback], input: &mut Reader<'_>) -> Vec<Arc<Program>> {
    let programs: Vec<Arc<Program>> = input.read();
    let shared: Vec<_> = programs.iter().map(|program| cx.caches.adopt(program.clone())).collect();
    for feedback in functions {
        feedback.calls.set(tuning::REMEMBERED_CALLS);
        for entry in feedback.ics().entries() {
            let [state, ran_inline, count]: [u8; 3] = input.read();
            for _ in 0..count {
                let stub = load_stub(&shared, input);
                if stub.fuses.iter().all(|fuse| fuse.is_intact()) {
                    attach::install(cx, entry, stub);
                }
            }
            entry.state.set(state);
            entry.inline_ran.set(ran_inline != 0);
        }
    }
    programs
}

fn load_stub(programs: &[Rc<SharedProgram>], input: &mut Reader<'_>) -> Stub {
    let [program, hits, hint, fuse_count]: [u32; 4] = input.read();
    let shared = &programs[program as usize];
    let kinds = &shared.program.fields;
    let (mut case, mut summary) = input.read();
    let mut cells = [Value::UNDEFINED; Field::LIMIT];
    cells[..kinds.len()].fill_with(|| input.read());
    if let Case::Named(_, bits) | Case::Callee(bits) = &mut case {
        *bits = input.read::<Value>().bits();
    }
    let id_of = |cell: Value| Shape::from_value(cell).expect("it was saved as a shape").id();
    rename_ids(&mut case, &mut summary, |index| Some(id_of(cells[(index - kind::FIRST_SHAPE) as usize])));
    let mut data = [0; Field::LIMIT];
    for ((word, kind), cell) in data.iter_mut().zip(kinds).zip(cells) {
        *word = match kind {
            FieldKind::Value => cell.bits(),
            FieldKind::Shape => id_of(cell).into(),
            FieldKind::Slot => Slot { shape: id_of(cell), offset: input.read() }.into(),
        };
    }
    let fuses = (0..fuse_count).map(|_| input.read()).collect();
    Stub {
        hits: hits.into(),
        hint,
        data,
        case,
        summary,
        shared: Some(shared.clone()),
        fuses,
        ..Stub::default()
    }
}
