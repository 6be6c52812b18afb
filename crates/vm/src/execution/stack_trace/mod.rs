//! The `stack` of an error, as V8 has it. Capturing notes only which function was where, and on what receiver. The
//! text is made when a script first reads it, so its heading has the name and the message of that moment.
//!
//! A *record* is a list: the text or the hole, and then a [`Trail`] for each frame. An error keeps it in its one
//! internal field, and any other object under a private name.

mod awaiters;
mod caller;
mod foreign;
mod names;
mod site;
mod site_object;
mod source_maps;
mod trail;

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use colobus_abi::Class;
use colobus_bytecode::{Function, Pc};
pub use foreign::{ForeignSite, ForeignSites};
pub use names::in_source as name_in_source;
pub use site::{CallSite, SourceLocation};
pub use source_maps::{SourceMaps, SourceReader};
use trail::Trail;

use crate::{
    Args, Attributes, Cx, Extension, Gc, GcVec, Intrinsic, JsResult, JsString, List, Name, NativeDef, Object,
    OwnProperty, StringBuilder, ToKey, Trace, Tracer, Value, limits,
};

type Record = Gc<List<Value>>;

const TEXT: usize = 0;
const FIRST_FRAME: usize = 1;
/// The frames that there is room for at first, and that a limit's error has.
const USUAL_FRAMES: usize = 10;

/// What is known of things that have no record.
#[derive(Default)]
struct Unrecorded {
    /// The last value that was thrown and is no error, and where.
    thrown: Cell<Option<(Value, Trail)>>,
    /// Where a script was stopped, and whether each function was constructing. It keeps nothing in the heap alive.
    stop: RefCell<Vec<(Arc<Function>, Pc, bool)>>,
    /// `Error.prepareStackTrace` is running, and is not called again meanwhile.
    is_preparing: Cell<bool>,
}

impl Trace for Unrecorded {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        if let Some((value, trail)) = self.thrown.get() {
            value.trace(tracer);
            trail.words().trace(tracer);
        }
    }
}

impl Extension for Unrecorded {}

/// A record as it is made. A usual one is gathered on the machine stack, and then copied at once.
struct Recording {
    earlier: Option<GcVec>,
    words: [Value; FIRST_FRAME + USUAL_FRAMES * Trail::WORDS],
    len: usize,
}

impl Recording {
    #[inline(always)]
    fn push(&mut self, cx: &Cx, trail: Trail) {
        if self.len + Trail::WORDS > self.words.len() {
            self.flush(cx);
        }
        let [owner, receiver, position] = trail.words();
        self.words[self.len] = owner;
        self.words[self.len + 1] = receiver;
        self.words[self.len + 2] = position;
        self.len += Trail::WORDS;
    }

    #[cold]
    fn flush(&mut self, cx: &Cx) {
        let earlier = self.earlier.get_or_insert_with(|| GcVec::new(cx));
        for &word in &self.words[..self.len] {
            earlier.push_modest(cx, word);
        }
        self.len = 0;
    }

    fn finish(mut self, cx: &Cx) -> Record {
        if self.earlier.is_none() {
            return List::from_slice(cx, &self.words[..self.len]);
        }
        self.flush(cx);
        self.earlier.expect("it was flushed").into_list()
    }
}

impl Cx {
    /// Notes the running functions, from the caller of `above` if it is given, and then those that await them. `first`
    /// goes before them.
    pub(crate) fn capture_stack(&self, mut above: Option<Object>, first: Option<SourceLocation>) -> Record {
        let limit = self.intrinsic(Intrinsic::Error).get_named(self, Name::StackTraceLimit);
        let limit = limit.and_then(|limit| limit.value.as_number());
        let text = if limit.is_some() { Value::HOLE } else { Value::UNDEFINED };
        let mut recording = Recording { earlier: None, words: [text; _], len: FIRST_FRAME };
        if let Some(location) = first {
            recording.push(self, Trail::of_location(self, location));
        }
        let mut room = (limit.unwrap_or(0.0) as usize).min(limits::MAX_TRACE_FRAMES);
        let mut next = self.frame();
        let mut child = None;
        let foreign = self.foreign_sites();
        while room > 0
            && let Some(frame) = next
        {
            if let Some(list) = foreign.filter(|_| above.is_none()) {
                for site in list(self, frame.address(), room) {
                    recording.push(self, Trail::of_foreign(self, &site));
                    room -= 1;
                }
            }
            self.visit_activations(frame, child, &mut |activation| match above {
                Some(function) if activation.is_of(function) => above = None,
                None if room > 0 => {
                    recording.push(self, Trail::of_activation(self, activation));
                    room -= 1;
                }
                _ => {}
            });
            child = next;
            next = frame.caller();
        }
        if room > 0 {
            for trail in awaiters::of_running_job(self).take(room) {
                recording.push(self, trail);
            }
        }
        recording.finish(self)
    }

    /// The `stack` that every error of this realm starts with.
    pub(crate) fn stack_property(&self) -> OwnProperty {
        static GET: NativeDef = NativeDef::new("", 0, get_stack).hidden();
        static SET: NativeDef = NativeDef::new("", 1, set_stack);
        let attributes = Attributes::CONFIGURABLE | Attributes::ACCESSOR;
        let value = self.realm().stack_accessors(self, || {
            let [get, set] = [&GET, &SET].map(|def| Object::native(self, def, &[]).into());
            OwnProperty::accessor(self, get, set, attributes).value
        });
        OwnProperty { value, attributes }
    }

    /// `Error.captureStackTrace`
    pub fn capture_stack_trace(&self, object: Object, above: Object) -> JsResult<()> {
        let record = self.capture_stack(Some(above), None);
        let key = Name::Stack.to_key(self);
        if !matches!(object.class(), Class::Error | Class::Ordinary) {
            let text = OwnProperty::data(stack_of(self, object, record)?, Attributes::HIDDEN);
            return object.define(self, key, text.into());
        }
        object.define(self, key, self.stack_property().into())?;
        if object.class() == Class::Error {
            object.set_internal(self, 0, Value::cell(record));
        } else if let Some(earlier) = object.find_named(self, Name::PrivateStack.to_key(self)) {
            object.write_named(self, earlier, Value::cell(record));
        } else {
            object.add(self, Name::PrivateStack, Value::cell(record), Attributes::WRITABLE);
        }
        Ok(())
    }

    /// Where an error was made, from the innermost frame out. For any other value, where it was thrown,
    /// if it was the last such.
    pub fn call_sites(&self, thrown: Value) -> Vec<CallSite> {
        if let Some(record) = thrown.as_object().and_then(|object| own_record(self, object)) {
            return trails_in(record).map(|trail| trail.site(self)).collect();
        }
        let last = self.extensions.get::<Unrecorded>().thrown.get().filter(|last| last.0 == thrown);
        last.map(|(_, trail)| trail.site(self)).into_iter().collect()
    }

    /// The running functions, from the innermost out.
    pub fn current_call_sites(&self) -> impl Iterator<Item = CallSite> {
        let running = self.stack_trace().map(|activation| Trail::of_activation(self, activation));
        running
            .chain(awaiters::of_running_job(self))
            .take(limits::MAX_TRACE_FRAMES)
            .map(|trail| trail.site(self))
    }

    /// Notes where a script throws something that has no trace of its own.
    pub(crate) fn note_throw(&self, thrown: Value) {
        if thrown.as_class(Class::Error).is_none() {
            let place = self.stack_trace().next().map(|activation| (thrown, Trail::of_place(activation)));
            self.extensions.get::<Unrecorded>().thrown.set(place);
        }
    }

    /// Notes where a script is being stopped. It allocates nothing in the heap, which may be full.
    pub(crate) fn note_stop(&self) {
        let places = self.stack_trace().filter_map(|activation| {
            Some((activation.feedback.function.clone()?, activation.pc, activation.is_constructing))
        });
        let places = places.take(USUAL_FRAMES).collect();
        self.extensions.get::<Unrecorded>().stop.replace(places);
    }

    /// Where the script that is being stopped was. The frames have no receivers, and leave out native functions.
    pub fn stopped_call_sites(&self) -> Vec<CallSite> {
        let places = self.extensions.get::<Unrecorded>().stop.borrow();
        let sites = places.iter().map(|(function, pc, is_constructing)| CallSite {
            is_constructing: *is_constructing,
            ..CallSite::within(function, function.compiled().and_then(|code| code.position_at(*pc)))
        });
        sites.collect()
    }
}

fn own_record(cx: &Cx, object: Object) -> Option<Record> {
    match object.class() {
        Class::Error => object.internal(0).as_list(),
        _ => object.get_named(cx, Name::PrivateStack)?.value.as_list(),
    }
}

fn trails_in(record: Record) -> impl Iterator<Item = Trail> {
    let starts = (FIRST_FRAME..record.len()).step_by(Trail::WORDS);
    let trails =
        starts.map(move |start| Trail::from_words(std::array::from_fn(|index| record.at(start + index))));
    // V8 has one frame for a static block and the initializer that calls it.
    let mut follows_block = false;
    trails.filter(move |trail| !std::mem::replace(&mut follows_block, trail.is_in_static_block()))
}

fn get_stack(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    // A proxy cannot show its target's fields, but reading through one should work.
    if let Some(target) = args.this().as_object().and_then(Object::proxy_target) {
        return target.get(cx, Name::Stack);
    }
    let mut chain = std::iter::successors(args.this().as_object(), |object| object.shape(cx).prototype());
    let found = chain.find_map(|object| Some((object, own_record(cx, object)?)));
    found.map_or(Ok(Value::UNDEFINED), |(holder, record)| stack_of(cx, holder, record))
}

fn set_stack(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let Some(object) = args.this().as_object() else { return Ok(Value::UNDEFINED) };
    match own_record(cx, object) {
        Some(record) => record.set(cx, TEXT, args.get(0)),
        None => {
            let stack = crate::Descriptor::data(args.get(0), Attributes::HIDDEN);
            object.define_own(cx, Name::Stack.to_key(cx), stack)?;
        }
    }
    Ok(Value::UNDEFINED)
}

fn stack_of(cx: &Cx, holder: Object, record: Record) -> JsResult<Value> {
    if record.at(TEXT).is_hole() {
        let is_preparing = &cx.extensions.get::<Unrecorded>().is_preparing;
        let constructor = cx.intrinsic(Intrinsic::Error);
        let prepare = if is_preparing.get() {
            Value::UNDEFINED
        } else {
            constructor.get(cx, Name::PrepareStackTrace)?
        };
        let stack = if prepare.is_callable() {
            let sites = site_object::list(cx, trails_in(record))?;
            is_preparing.set(true);
            let prepared = cx.call(prepare, constructor.into(), &[holder.into(), sites.into()]);
            is_preparing.set(false);
            prepared?
        } else {
            usual_text(cx, holder, record)?.into()
        };
        record.set(cx, TEXT, stack);
    }
    Ok(record.at(TEXT))
}

fn usual_text(cx: &Cx, holder: Object, record: Record) -> JsResult<JsString> {
    let mut text = StringBuilder::new();
    text.append_string(cx, cx.error_heading(holder)?)?;
    let maps = cx.source_maps();
    for trail in trails_in(record) {
        // A line may have cost the decoding of a map.
        cx.poll()?;
        let line = format!("\n    at {}", trail.site(cx).text(Some(&maps)));
        text.append_string(cx, JsString::from_utf8(cx, &line))?;
    }
    text.finish(cx)
}
