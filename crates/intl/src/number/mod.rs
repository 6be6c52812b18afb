//! [`Intl.NumberFormat`](https://tc39.es/ecma402/#numberformat-objects), and `toLocaleString` for numbers.

pub mod affixes;
pub mod currency;
pub mod digits;
mod format;
pub mod notation;
pub mod quantity;
pub mod settings;
pub mod units;

use colobus_builtins::operations::primitive_this;
use colobus_vm::{Args, Class, Cx, JsResult, Member, NativeDef, Value};

use crate::parts::{Form, Parts};
use crate::service::{self, Service, class, legacy};
pub use format::NumberFormat;
use quantity::Quantity;
use settings::Settings;

class!(
    NumberFormat,
    0,
    legacy::construct::<NumberFormat>,
    [
        legacy::resolved_options::<NumberFormat>(),
        Member::method("formatToParts", 1, |cx, args| {
            format(cx, &*service::this(cx, args)?, args.get(0), Form::Parts)
        }),
        Member::getter("format", |cx, args| {
            Ok(service::bound(cx, legacy::unwrap::<NumberFormat>(cx, args)?, &FORMAT))
        }),
        Member::method("formatRange", 2, |cx, args| format_range(cx, args, Form::Text)),
        Member::method("formatRangeToParts", 2, |cx, args| format_range(cx, args, Form::Parts)),
    ]
);

static FORMAT: NativeDef =
    NativeDef::new("", 1, |cx, args| format(cx, &service::captured(args), args.get(0), Form::Text));

pub const NUMBER_METHODS: &[Member] =
    &[Member::method("toLocaleString", 0, |cx, args| to_locale_string(cx, args, Class::Number))];
pub const BIGINT_METHODS: &[Member] =
    &[Member::method("toLocaleString", 0, |cx, args| to_locale_string(cx, args, Class::BigInt))];

impl Service for NumberFormat {
    type Settings = Settings;

    fn read(cx: &Cx, locales: Value, options: Value) -> JsResult<Settings> {
        Settings::read(cx, locales, options)
    }

    fn build(settings: Settings) -> NumberFormat {
        NumberFormat::new(settings)
    }

    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn resolved_options(&self, cx: &Cx) -> JsResult<Value> {
        Ok(self.settings.record(cx))
    }
}

fn format(cx: &Cx, formatter: &NumberFormat, value: Value, form: Form) -> JsResult<Value> {
    let number = formatter.round(Quantity::from_value(cx, value)?);
    let mut out = Parts::new(form);
    formatter.write(&mut out, &number);
    out.to_value(cx, "")
}

fn format_range(cx: &Cx, args: Args<'_>, form: Form) -> JsResult<Value> {
    let formatter = service::this::<NumberFormat>(cx, args)?;
    let [start, end] = Quantity::range(cx, args)?.map(|it| formatter.round(it));
    let mut out = Parts::new(form);
    formatter.write_range(&mut out, &start, &end);
    out.to_value(cx, "source")
}

fn to_locale_string(cx: &Cx, args: Args<'_>, class: Class) -> JsResult<Value> {
    let number = primitive_this(cx, args, class)?;
    format(cx, &*service::from_arguments(cx, args.get(0), args.get(1))?, number, Form::Text)
}
