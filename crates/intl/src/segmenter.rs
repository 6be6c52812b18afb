//! [`Intl.Segmenter`](https://tc39.es/ecma402/#segmenter-objects).
//!
//! The boundaries of a string are found as they are needed, a window at a time, and kept for all its iterators.

use colobus_builtins::operations::branded_this;
use colobus_vm::persist::persist;
use colobus_vm::{
    Args, Blueprint, Brand, Chars, Cx, Intrinsic, JsResult, JsString, Member, Name, Object, Value,
    iterator_result, range_error,
};
use icu_segmenter::options::{SentenceBreakOptions, WordBreakOptions};
use icu_segmenter::{GraphemeClusterSegmenter, SentenceSegmenter, WordSegmenter};

use crate::baked::ROOT_HAS_IT;
use crate::locale::negotiate::{Negotiation, Resolved};
use crate::options::{Choice, Options, Record, choices};
use crate::service::{self, Service, class};

/// How many code units are looked at first. ICU4X takes quadratic time in a run of Chinese or Thai.
const WINDOW: usize = 1 << 10;
/// A boundary this near the end of a window may depend on what follows.
const MARGIN: usize = 1 << 7;
const MAX_WINDOW: usize = 1 << 22;

choices! {
    Granularity { Grapheme = "grapheme", Word = "word", Sentence = "sentence" }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Settings {
    locale: Resolved,
    granularity: Granularity,
}

persist!(struct Settings { locale, granularity });

pub struct Segmenter {
    settings: Settings,
    rules: Rules,
}

enum Rules {
    Grapheme,
    Word(Box<WordSegmenter>),
    Sentence(Box<SentenceSegmenter>),
}

class!(
    Segmenter,
    0,
    service::construct::<Segmenter>,
    [
        service::resolved_options::<Segmenter>(),
        Member::method("segment", 1, |cx, args| {
            let segmenter = branded_this(cx, args, &BRAND)?;
            let text = args.get(0).to_js_string(cx)?;
            let fields = [segmenter.into(), text.into(), Object::array(cx, &[]).into()];
            Ok(SEGMENTS.create(cx, Some(cx.intrinsic(&SEGMENTS_PROTOTYPE)), &fields).into())
        }),
    ]
);

/// Its fields are the segmenter, the string, and an array with the end of each segment found so far. The end of one that
/// is like a word is negative.
static SEGMENTS: Brand = Brand::new("Segments", 3).shown_as(crate::service::OPAQUE);
/// Its fields are the segments and the number of the next.
static ITERATOR: Brand = Brand::new("Segmenter String Iterator", 2).shown_as(crate::service::OPAQUE);

static SEGMENTS_PROTOTYPE: Blueprint = Blueprint::object(&[&[
    Member::method("containing", 1, containing),
    Member::method("[Symbol.iterator]", 0, |cx, args| {
        let fields = [branded_this(cx, args, &SEGMENTS)?.into(), 0.into()];
        Ok(ITERATOR.create(cx, Some(cx.intrinsic(&ITERATOR_PROTOTYPE)), &fields).into())
    })
    .keyed(Name::SymbolIterator),
]]);

static ITERATOR_PROTOTYPE: Blueprint = Blueprint::object(&[&[
    Member::method("next", 0, next),
    Member::to_string_tag("Segmenter String Iterator"),
]])
.inheriting(Intrinsic::IteratorPrototype);

impl Service for Segmenter {
    type Settings = Settings;

    fn read(cx: &Cx, locales: Value, options: Value) -> JsResult<Settings> {
        let (negotiation, options) = Negotiation::of_arguments(cx, locales, options, Options::strict)?;
        let granularity = options.choice("granularity")?.unwrap_or(Granularity::Grapheme);
        Ok(Settings { locale: negotiation.resolved, granularity })
    }

    fn build(settings: Settings) -> Segmenter {
        let language = settings.locale.facts.locale.into_locale().id;
        let rules = match settings.granularity {
            Granularity::Grapheme => Rules::Grapheme,
            Granularity::Word => {
                let mut options = WordBreakOptions::default();
                options.content_locale = Some(&language);
                Rules::Word(WordSegmenter::try_new_dictionary(options).expect(ROOT_HAS_IT).into())
            }
            Granularity::Sentence => {
                let mut options = SentenceBreakOptions::default();
                options.content_locale = Some(&language);
                Rules::Sentence(SentenceSegmenter::try_new(options).expect(ROOT_HAS_IT).into())
            }
        };
        Segmenter { settings, rules }
    }

    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn resolved_options(&self, cx: &Cx) -> JsResult<Value> {
        let record = Record::new(cx).text("locale", self.settings.locale.tag().as_str());
        Ok(record.text("granularity", self.settings.granularity.name()).finish())
    }
}

impl Rules {
    /// The ends of the first segments of a text, each with whether it is like a word.
    fn ends(&self, text: &[u16]) -> Vec<(usize, bool)> {
        let plain = |end| (end, false);
        match self {
            Rules::Grapheme => {
                GraphemeClusterSegmenter::new().segment_utf16(text).skip(1).take(WINDOW).map(plain).collect()
            }
            Rules::Word(words) => {
                let ends = words.as_borrowed().segment_utf16(text).iter_with_word_type();
                ends.skip(1).take(WINDOW).map(|(end, kind)| (end, kind.is_word_like())).collect()
            }
            Rules::Sentence(sentences) => {
                sentences.as_borrowed().segment_utf16(text).skip(1).take(WINDOW).map(plain).collect()
            }
        }
    }

    /// Like [`Rules::ends`], for a text of any length that is not empty. It gives at least one.
    fn sure_ends(&self, cx: &Cx, text: Chars<'_>) -> JsResult<Vec<(usize, bool)>> {
        let mut window = WINDOW;
        while window <= MAX_WINDOW {
            cx.poll()?;
            let mut ends = self.ends(&text.slice(0..window.min(text.len())).to_utf16(cx)?);
            if window < text.len() {
                // The segment that the window cuts short can also move the boundary at its own start.
                ends.truncate(ends.len().saturating_sub(2));
                ends.retain(|(end, _)| end + MARGIN <= window);
            }
            if !ends.is_empty() {
                return Ok(ends);
            }
            window *= 2;
        }
        Err(range_error!(cx, "Cannot segment a text that has no two boundaries in {MAX_WINDOW} characters"))
    }
}

/// A view of an object of [`SEGMENTS`].
struct Segments {
    segmenter: Object,
    text: JsString,
    ends: Object,
}

impl Segments {
    fn of(object: Value) -> Segments {
        let read = || {
            let object = object.as_object()?;
            let (segmenter, text) = (object.field(0).as_object()?, object.field(1).as_string()?);
            Some(Segments { segmenter, text, ends: object.field(2).as_object()? })
        };
        read().expect("the brand proves it")
    }

    fn count(&self) -> u64 {
        self.ends.array_length().into()
    }

    fn signed_end(&self, cx: &Cx, number: u64) -> JsResult<i32> {
        self.ends.get(cx, number)?.to_int32(cx)
    }

    /// Where a segment starts, if those before it have been found.
    fn start(&self, cx: &Cx, number: u64) -> JsResult<usize> {
        number.checked_sub(1).map_or(Ok(0), |before| Ok(self.signed_end(cx, before)?.unsigned_abs() as usize))
    }

    /// Finds segments until one holds the position, which is in the text.
    fn reach(&self, cx: &Cx, position: usize) -> JsResult<()> {
        loop {
            let start = self.start(cx, self.count())?;
            if start > position {
                return Ok(());
            }
            let segmenter = service::held::<Segmenter>(self.segmenter);
            for (end, is_word) in segmenter.rules.sure_ends(cx, self.text.chars(cx)?.skip(start))? {
                let end = (start + end) as i32;
                self.ends.append_values(cx, &[if is_word { -end } else { end }.into()])?;
            }
        }
    }

    /// [CreateSegmentDataObject](https://tc39.es/ecma402/#sec-createsegmentdataobject)
    fn describe(&self, cx: &Cx, number: u64) -> JsResult<Value> {
        let (start, end) = (self.start(cx, number)?, self.signed_end(cx, number)?);
        let has_words = service::held::<Segmenter>(self.segmenter).settings.granularity == Granularity::Word;
        let record = Record::new(cx)
            .value("segment", Value::from(self.text.substring(cx, start..end.unsigned_abs() as usize)?))
            .value("index", Value::from(start))
            .value("input", Value::from(self.text))
            .flag("isWordLike", has_words.then_some(end < 0));
        Ok(record.finish())
    }
}

/// <https://tc39.es/ecma402/#sec-%segmentsprototype%.containing>
fn containing(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let segments = Segments::of(branded_this(cx, args, &SEGMENTS)?.into());
    let position = usize::try_from(args.get(0).to_saturated(cx)?).ok().filter(|&it| it < segments.text.len());
    let Some(position) = position else { return Ok(Value::UNDEFINED) };
    segments.reach(cx, position)?;
    let mut numbers = 0..segments.count();
    while numbers.end - numbers.start > 1 {
        let middle = numbers.start.midpoint(numbers.end);
        if segments.start(cx, middle)? <= position {
            numbers.start = middle;
        } else {
            numbers.end = middle;
        }
    }
    segments.describe(cx, numbers.start)
}

/// <https://tc39.es/ecma402/#sec-%segmentiteratorprototype%.next>
fn next(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let iterator = branded_this(cx, args, &ITERATOR)?;
    let segments = Segments::of(iterator.field(0));
    let number = iterator.field(1).to_length(cx)?;
    let start = segments.start(cx, number)?;
    if start == segments.text.len() {
        return Ok(iterator_result(cx, Value::UNDEFINED, true));
    }
    segments.reach(cx, start)?;
    iterator.set_field(cx, 1, (number + 1).into());
    Ok(iterator_result(cx, segments.describe(cx, number)?, false))
}
