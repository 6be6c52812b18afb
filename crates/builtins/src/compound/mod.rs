//! The library of [records and tuples](https://tc39.es/proposal-record-tuple/), which a realm has only on request.

pub mod record;
pub mod tuple;

use colobus_vm::{Args, Cx, Intrinsic, JsResult, Member, type_error};

use crate::operations::callee_name;

pub const GLOBALS: &[Member] =
    &[Member::intrinsic("Record", Intrinsic::Record), Member::intrinsic("Tuple", Intrinsic::Tuple)];

fn refuse_new(cx: &Cx, args: Args<'_>) -> JsResult<()> {
    args.new_target().map_or(Ok(()), |_| Err(type_error!(cx, "{} is not a constructor", callee_name(args))))
}
