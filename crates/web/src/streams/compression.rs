//! What `compression.js` asks of flate2.

use std::cell::RefCell;
use std::io::{self, Write};

use colobus_vm::{Args, Blueprint, Cx, JsResult, Payload, Trace, Tracer, Value, View, type_error};
use flate2::Compression;
use flate2::write::{DeflateDecoder, DeflateEncoder, GzDecoder, GzEncoder, ZlibDecoder, ZlibEncoder};

use crate::platform::bytes::{for_each_stride, source};
use crate::platform::{native, table};
use crate::text::text_of;

pub static NATIVES: Blueprint =
    table(&[&[native("start", start), native("write", write), native("finish", finish)]]);

/// Roughly what a compressor's tables and window take. A decompressor's take less.
const CODER_BYTES: usize = 320 << 10;

/// One call of `write` makes a bounded amount of output.
trait Coder: Write {
    fn output(&mut self) -> &mut Vec<u8>;
    fn end(&mut self) -> io::Result<()>;
}

macro_rules! coders {
    ($($coder:ident)*) => {$(
        impl Coder for $coder<Vec<u8>> {
            fn output(&mut self) -> &mut Vec<u8> {
                self.get_mut()
            }

            fn end(&mut self) -> io::Result<()> {
                self.try_finish()
            }
        }
    )*};
}

coders!(DeflateDecoder DeflateEncoder GzDecoder GzEncoder ZlibDecoder ZlibEncoder);

/// It has no codec, so a snapshot refuses it by this name.
struct CompressionInProgress {
    coder: RefCell<Box<dyn Coder + Send>>,
    compresses: bool,
}

impl Trace for CompressionInProgress {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.count_external(CODER_BYTES);
    }
}

fn start(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let compresses = args.get(1).is_truthy();
    let level = Compression::default();
    cx.reserve(CODER_BYTES)?;
    cx.note_external(CODER_BYTES);
    let coder: Box<dyn Coder + Send> = match (text_of(cx, args.get(0))?.as_str(), compresses) {
        ("gzip", true) => Box::new(GzEncoder::new(Vec::new(), level)),
        ("gzip", false) => Box::new(GzDecoder::new(Vec::new())),
        ("deflate", true) => Box::new(ZlibEncoder::new(Vec::new(), level)),
        ("deflate", false) => Box::new(ZlibDecoder::new(Vec::new())),
        (_, true) => Box::new(DeflateEncoder::new(Vec::new(), level)),
        (_, false) => Box::new(DeflateDecoder::new(Vec::new())),
    };
    Ok(Value::cell(cx.new_payload(|| CompressionInProgress { coder: RefCell::new(coder), compresses })))
}

/// The first two arguments of a call: what `start` gave, and an array for the output.
struct Work<'a> {
    cx: &'a Cx,
    state: Payload<CompressionInProgress>,
    output: Value,
}

impl<'a> Work<'a> {
    fn new(cx: &'a Cx, args: Args<'_>) -> Work<'a> {
        Work { cx, state: args.get(0).as_payload().expect("`start` made it"), output: args.get(1) }
    }

    /// Does one thing, and hands over what it made.
    fn step<T>(&self, step: impl FnOnce(&mut dyn Coder) -> io::Result<T>) -> JsResult<T> {
        let cx = self.cx;
        cx.poll()?;
        let result = step(&mut **self.state.coder.borrow_mut());
        let made = std::mem::take(self.state.coder.borrow_mut().output());
        if !made.is_empty() {
            self.output.to_object(cx)?.push_dense(cx, View::from_vec(cx, made)?.into())?;
        }
        result.map_err(|error| type_error!(cx, "The compressed data is not valid: {error}"))
    }
}

fn write(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let work = Work::new(cx, args);
    let mut has_excess = false;
    for_each_stride(cx, source(cx, args.get(2))?, |mut piece| {
        while !piece.is_empty() && !has_excess {
            let taken = work.step(|coder| coder.write(piece))?;
            has_excess = taken == 0;
            piece = &piece[taken..];
        }
        Ok(())
    })?;
    if !work.state.compresses {
        work.step(|coder| coder.flush())?;
    }
    if has_excess {
        return Err(type_error!(cx, "More follows the end of the compressed data"));
    }
    Ok(Value::UNDEFINED)
}

fn finish(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let work = Work::new(cx, args);
    // A decoder does not say whether it has met the end of its data, but only then does it refuse more.
    if !work.state.compresses && !matches!(work.state.coder.borrow_mut().write(&[0]), Ok(0)) {
        return Err(type_error!(cx, "The compressed data is cut short"));
    }
    work.step(|coder| coder.end()).map(Value::from)
}
