//! Stubs that do the same for different shapes become one, whose guard passes any of those. It needs no branch, so it
//! can be hoisted and shared as a guard of one shape is.

use std::sync::Arc;

use colobus_cacheir::{Field, FieldKind, Instr, Slot};
use smallvec::{SmallVec, smallvec};

use crate::ShapeSet;
use crate::capture::Stub;

/// The first stands for them all.
pub type Twins<'a> = SmallVec<[&'a Stub; ShapeSet::LIMIT]>;

/// The field with the shape that a stub starts by guarding.
pub fn first_shape(stub: &Stub) -> Option<Field> {
    if let Instr::GuardShape { shape, .. } = *stub.program.instrs.first()? { Some(shape) } else { None }
}

fn are_twins(stub: &Stub, other: &Stub) -> bool {
    let Some(Field(guarded)) = first_shape(stub).filter(|_| Arc::ptr_eq(&stub.program, &other.program))
    else {
        return false;
    };
    let guarded = usize::from(guarded);
    let is_own = |stub: &Stub, index: usize| Slot::from(stub.data[index]).shape == stub.data[guarded] as u32;
    let is_alike = |(index, kind): (usize, &FieldKind)| {
        let [first, second] = [stub, other].map(|stub| stub.data[index]);
        index == guarded
            || first == second
            || *kind == FieldKind::Slot
                && is_own(stub, index)
                && is_own(other, index)
                && Slot::from(first).offset == Slot::from(second).offset
    };
    stub.program.fields.iter().enumerate().all(is_alike)
}

pub fn group(stubs: &[Stub], is_enabled: bool) -> SmallVec<[Twins<'_>; 2]> {
    let mut groups = SmallVec::<[Twins<'_>; 2]>::new();
    for stub in stubs {
        let fits =
            |twins: &&mut Twins<'_>| is_enabled && twins.len() < ShapeSet::LIMIT && are_twins(twins[0], stub);
        match groups.iter_mut().find(fits) {
            Some(twins) => twins.push(stub),
            None => groups.push(smallvec![stub]),
        }
    }
    groups
}
