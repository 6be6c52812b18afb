//! Stubs for the accessors of a DataView. The callee has been guarded.

use colobus_abi::{Class, Extent, Missing, Scalar, Types};
use colobus_cacheir::Id;

use super::elements::lent_bit;
use super::{Case, Generator, Input};
use crate::{Value, typed_array_field};

fn case(scalar: Scalar, extent: Extent, swaps: bool, stores: bool) -> Case {
    let is_lent = matches!(extent, Extent::Lent(_));
    Case::Types((scalar as u8) << 3 | u8::from(is_lent) << 2 | u8::from(swaps) << 1 | u8::from(stores))
}

impl Generator<'_> {
    /// Guards the view, the offset and the argument at `order`. Gives the offset, the extent, and whether bytes are swapped.
    fn guard_view(
        &mut self,
        view: Input,
        args: &[Value],
        scalar: Scalar,
        order: usize,
    ) -> Option<(Id, Extent, bool)> {
        let length =
            view.value.as_class(Class::DataView)?.internal(typed_array_field::ATTACHED_LENGTH).as_index()?;
        if scalar == Scalar::Float16 || args.first()?.as_index()? + scalar.size() > length {
            return None;
        }
        let extent = self.guard_fixed(view, lent_bit(view), Missing::Fail)?;
        let offset = self.argument(args, 0);
        let offset = self.guard_type(offset, Types::INT32)?;
        let is_little_endian = args.get(order).is_some_and(|flag| flag.is_truthy());
        if args.len() > order {
            let flag = Some(self.argument(args, order)).filter(|flag| !flag.value.is_cell())?;
            self.ir.guard_value(flag.id, flag.value.bits());
        }
        Some((offset, extent, scalar.size() > 1 && is_little_endian != cfg!(target_endian = "little")))
    }

    pub(super) fn get_view(&mut self, view: Input, args: &[Value], scalar: Scalar) -> Option<Id> {
        let (offset, extent, swaps) = self.guard_view(view, args, scalar, 1)?;
        // Only a `Uint32` past `i32::MAX` makes a stub fail that has passed its guards within bounds.
        let case = self::case(scalar, extent, swaps, false);
        let is_wide = scalar == Scalar::Uint32 && self.earlier(case).is_some();
        self.widen(case, is_wide.into());
        Some(self.ir.load_view(view.id, offset, scalar, extent, swaps, is_wide))
    }

    pub(super) fn set_view(&mut self, view: Input, args: &[Value], scalar: Scalar) -> Option<Id> {
        let ((offset, extent, swaps), value) =
            (self.guard_view(view, args, scalar, 2)?, self.argument(args, 1));
        let is_int32 = value.value.is_int32() && self.earlier(case(scalar, extent, swaps, true)).is_none();
        self.widen(case(scalar, extent, swaps, true), (!is_int32).into());
        let numbers = if is_int32 { Types::INT32 } else { Types::NUMBER };
        let value = self.guard_type(value, if scalar.is_bigint() { Types::BIGINT } else { numbers })?;
        self.ir.store_view(view.id, offset, value, scalar, extent, swaps);
        Some(self.constant(Value::UNDEFINED))
    }
}
