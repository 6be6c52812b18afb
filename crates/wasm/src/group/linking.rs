//! Which group a new instance is to be in.
//!
//! It has a new one, unless it would otherwise be wrong or slow. Wasmtime's structs and arrays cannot leave their store,
//! and a table that two groups share is copied whenever control passes between them.

use colobus_vm::{Cx, JsResult, Payload, Value};
use wasmtime::{ArrayRef, ArrayRefPre, ArrayType, FieldType, Mutability, RootScope, StorageType};

use super::{Group, Item, Resident};
use crate::calls::Export;
use crate::calls::failure::OrThrow;
use crate::compile::Outline;
use crate::engine::engine;
use crate::interface::errors::LINK_ERROR;
use crate::interface::{global, table};
use crate::limits::{CROWDED_BYTES, CROWDED_INSTANCES, OBJECT_ROOM_BYTES, ROOMY_HEAP_BYTES};
use crate::runtime::Runtime;
use crate::values::may_be_object;

fn resident(cx: &Cx, import: Value) -> Option<Payload<Resident>> {
    table::BRAND.payload(cx, import).or_else(|| global::BRAND.payload(cx, import))
}

impl Group {
    pub fn for_instance(cx: &Cx, outline: &Outline, imports: &[Value]) -> JsResult<Group> {
        let mut for_state = None;
        let mut for_calls = None;
        let mut for_speed = None;
        for &import in imports {
            if let Some(export) = Export::of(cx, import).filter(|export| export.signature.has_objects) {
                for_calls.get_or_insert(export.group);
            }
            let Some(resident) = resident(cx, import) else { continue };
            let (home, item) = resident.place();
            if home.instance_count() == 0 {
                continue;
            }
            if may_be_object(&resident.content_type()) {
                if *for_state.get_or_insert(home) != home {
                    return Err(LINK_ERROR.throw(
                        cx,
                        "Tables or globals that can hold structs and arrays cannot be imported from two unlinked instances",
                    ));
                }
            } else if matches!(item, Item::Table(_))
                // One that puts its functions in the table may be kept alive by it anyway.
                && (home.instance_count() < CROWDED_INSTANCES || outline.has_element_segments)
            {
                for_speed.get_or_insert(home);
            }
        }
        if let Some(group) = for_state.or(for_calls).or(for_speed) {
            return Ok(group);
        }
        if !outline.has_objects {
            return Group::new(cx);
        }
        let common = &Runtime::of(cx).common_group;
        let has_room =
            |group: &Group| group.instance_count() < CROWDED_INSTANCES && group.all_bytes() < CROWDED_BYTES;
        let group = common.get().filter(has_room).map_or_else(|| Group::for_objects(cx), Ok)?;
        common.set(Some(group));
        Ok(group)
    }

    /// Wasmtime has a first size only for the heaps of all stores. An array that is garbage at once enlarges this one's.
    fn for_objects(cx: &Cx) -> JsResult<Group> {
        let group = Group::new(cx)?;
        if cx.heap.limit() >= ROOMY_HEAP_BYTES {
            let bytes = ArrayType::new(engine(cx)?, FieldType::new(Mutability::Const, StorageType::I8));
            let allocator = ArrayRefPre::new(group, bytes);
            ArrayRef::new_from_i8_slice(RootScope::new(group), &allocator, &vec![0; OBJECT_ROOM_BYTES])
                .or_throw(cx, group)?;
        }
        Ok(group)
    }
}
