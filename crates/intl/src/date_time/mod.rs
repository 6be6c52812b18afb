//! [`Intl.DateTimeFormat`](https://tc39.es/ecma402/#datetimeformat-objects), and a `Date`'s `toLocale…` methods.
//!
//! The [`settings`] give a skeleton for each kind of value ([`layout`]). It is matched against the locale's
//! [`catalogue`] to give a [`pattern`] ([`matching`]), which is then filled in ([`render`]).

mod calendar;
mod catalogue;
mod layout;
mod matching;
mod numerals;
mod pattern;
mod range;
mod render;
mod settings;
#[cfg(feature = "temporal")]
pub mod temporal;
mod zone;

use std::cell::OnceCell;
use std::rc::Rc;

pub use calendar::Calendar;
use colobus_builtins::operations::class_this;
use colobus_vm::{Args, Class, Cx, JsResult, Member, NativeDef, Value, range_error, type_error};
use jiff::tz::TimeZone;
use layout::{Layout, Subject};
use render::Moment;
pub use settings::{Customs, HourCycle};
use settings::{Purpose, Settings};

use crate::options::Choice;
use crate::parts::{Form, Parts};
use crate::service::{self, Service, class, legacy};

pub struct DateTimeFormat {
    settings: Settings,
    rules: TimeZone,
    /// By [`Subject`].
    layouts: [OnceCell<Option<Box<Layout>>>; Subject::COUNT],
}

class!(
    DateTimeFormat,
    0,
    legacy::construct::<DateTimeFormat>,
    [
        legacy::resolved_options::<DateTimeFormat>(),
        Member::method("formatToParts", 1, |cx, args| {
            service::this::<DateTimeFormat>(cx, args)?.format(
                cx,
                &Input::or_now(cx, args.get(0))?,
                Form::Parts,
            )
        }),
        Member::getter("format", |cx, args| {
            Ok(service::bound(cx, legacy::unwrap::<DateTimeFormat>(cx, args)?, &FORMAT))
        }),
        Member::method("formatRange", 2, |cx, args| format_range(cx, args, Form::Text)),
        Member::method("formatRangeToParts", 2, |cx, args| format_range(cx, args, Form::Parts)),
    ]
);

static FORMAT: NativeDef = NativeDef::new("", 1, |cx, args| {
    service::captured::<DateTimeFormat>(args).format(cx, &Input::or_now(cx, args.get(0))?, Form::Text)
});

pub const DATE_METHODS: &[Member] = &[
    Member::method("toLocaleString", 0, |cx, args| to_locale_string(cx, args, Purpose::Both)),
    Member::method("toLocaleDateString", 0, |cx, args| to_locale_string(cx, args, Purpose::Date)),
    Member::method("toLocaleTimeString", 0, |cx, args| to_locale_string(cx, args, Purpose::Time)),
];

impl Service for DateTimeFormat {
    type Settings = Settings;

    fn read(cx: &Cx, locales: Value, options: Value) -> JsResult<Settings> {
        Settings::read(cx, locales, options, Purpose::Any, None)
    }

    fn build(settings: Settings) -> DateTimeFormat {
        DateTimeFormat { rules: zone::rules(&settings.zone), settings, layouts: Default::default() }
    }

    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn resolved_options(&self, cx: &Cx) -> JsResult<Value> {
        Ok(self.settings.record(cx, self.layout(cx, Subject::Number)?.pattern.skeleton()))
    }
}

/// A value to be formatted.
struct Input {
    /// A `ZonedDateTime` has none, since only its own `toLocaleString` can show it.
    subject: Option<Subject>,
    epoch_ms: f64,
    /// The calendar that a formatter must have to show it, if it matters.
    calendar: Option<&'static str>,
}

impl Input {
    fn number(epoch_ms: f64) -> Input {
        Input {
            subject: Some(Subject::Number),
            epoch_ms: colobus_builtins::calendar::clip(epoch_ms),
            calendar: None,
        }
    }

    /// [ToDateTimeFormattable](https://tc39.es/proposal-temporal/#sec-todatetimeformattable)
    fn new(cx: &Cx, value: Value) -> JsResult<Input> {
        #[cfg(feature = "temporal")]
        if let Some(contents) = colobus_temporal::formattable(cx, value) {
            return Ok(temporal::input(&contents));
        }
        Ok(Input::number(value.to_number(cx)?))
    }

    fn or_now(cx: &Cx, value: Value) -> JsResult<Input> {
        if value.is_undefined() {
            Ok(Input::number(colobus_builtins::current_time()))
        } else {
            Input::new(cx, value)
        }
    }
}

impl DateTimeFormat {
    /// The one that a `toLocale…` method uses.
    fn of_method(cx: &Cx, args: Args<'_>, purpose: Purpose) -> JsResult<Rc<DateTimeFormat>> {
        let (locales, options) = (args.get(0), args.get(1));
        let read = || Settings::read(cx, locales, options, purpose, None);
        service::remembered(cx, locales, options, purpose as usize, read)
    }

    fn rules<'a>(&'a self, cx: &'a Cx) -> &'a TimeZone {
        let runtime_zone = self.settings.is_runtime_zone.then(|| colobus_builtins::zone::current(cx));
        // A formatter from a snapshot may have been made in another.
        runtime_zone
            .filter(|zone| zone.identifier == self.settings.zone)
            .map_or(&self.rules, |zone| &zone.rules)
    }

    fn layout(&self, cx: &Cx, subject: Subject) -> JsResult<&Layout> {
        let layout =
            self.layouts[subject as usize].get_or_init(|| Layout::new(&self.settings, subject).map(Box::new));
        layout
            .as_deref()
            .ok_or_else(|| type_error!(cx, "The value has none of the fields that the options ask for"))
    }

    /// [HandleDateTimeValue](https://tc39.es/proposal-temporal/#sec-temporal-handledatetimevalue)
    fn prepare(&self, cx: &Cx, input: &Input) -> JsResult<(&Layout, Moment)> {
        let calendar = self.settings.calendar;
        let Some(subject) = input.subject else {
            return Err(type_error!(cx, "A ZonedDateTime can be formatted only by its toLocaleString"));
        };
        if input.epoch_ms.is_nan() {
            return Err(range_error!(cx, "Invalid time value"));
        } else if let Some(own) = input.calendar.filter(|&own| own != calendar.name()) {
            return Err(range_error!(
                cx,
                "The value's calendar is {own}, and the format's is {}",
                calendar.name()
            ));
        }
        let offset = match subject.has_zone() {
            true => self.rules(cx).to_offset(colobus_builtins::zone::equivalent(input.epoch_ms)).seconds(),
            false => 0,
        };
        Ok((self.layout(cx, subject)?, Moment::new(calendar, input.epoch_ms, offset)))
    }

    fn format(&self, cx: &Cx, input: &Input, form: Form) -> JsResult<Value> {
        let (layout, moment) = self.prepare(cx, input)?;
        let mut out = Parts::new(form);
        layout.template.write(&mut out, &moment);
        out.to_value(cx, "")
    }
}

fn format_range(cx: &Cx, args: Args<'_>, form: Form) -> JsResult<Value> {
    let this = service::this::<DateTimeFormat>(cx, args)?;
    if args.get(0).is_undefined() || args.get(1).is_undefined() {
        return Err(type_error!(cx, "A range needs a start and an end"));
    }
    let (start, end) = (Input::new(cx, args.get(0))?, Input::new(cx, args.get(1))?);
    if start.subject != end.subject {
        return Err(type_error!(cx, "The start and the end of a range must be of one type"));
    }
    let (layout, start) = this.prepare(cx, &start)?;
    let (_, end) = this.prepare(cx, &end)?;
    let mut out = Parts::new(form);
    layout.write_range(&this.settings, &mut out, &start, &end);
    out.to_value(cx, "source")
}

fn to_locale_string(cx: &Cx, args: Args<'_>, purpose: Purpose) -> JsResult<Value> {
    let time = class_this(cx, args, Class::Date)?.field(0).as_number().unwrap_or(f64::NAN);
    if time.is_nan() {
        return Ok(cx.atom("Invalid Date").into());
    }
    DateTimeFormat::of_method(cx, args, purpose)?.format(cx, &Input::number(time), Form::Text)
}
