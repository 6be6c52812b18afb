//! A body on its way from a script to the host.

use std::fmt;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use http_body::{Frame, SizeHint};

use crate::task::Task;
use crate::{Bytes, Error, Function, Object, Promise, Result, Value};

/// The body of a script's `Request` or `Response`, as an [`http_body::Body`].
///
/// One that was made from text or bytes is a single frame, and has an exact size. A stream is read a chunk for each
/// frame, and each is a wait that runs the runtime, as awaiting a [`Promise`] does. Dropping the body before its end
/// cancels the stream, when the runtime is next waited for.
pub struct Body(State);

enum State {
    Whole(::bytes::Bytes),
    Streaming(Stream),
    Ended,
}

type Read = Pin<Box<dyn Future<Output = Result<Option<Bytes>>>>>;

struct Stream {
    read: Function,
    cancel: Function,
    pending: Option<Read>,
}

impl Body {
    /// From text, bytes or a `Reading`.
    pub(super) fn new(source: Value) -> Result<Body> {
        let contents =
            match source.look(|raw| (raw.is_string(), colobus_vm::View::from_value(raw).is_some()))? {
                (true, _) => source.to::<String>()?.into_bytes(),
                // A blob or a clone may share them.
                (_, true) => source.to::<Bytes>()?.to_vec()?,
                _ => {
                    let reading = source.to::<Object>()?;
                    let stream =
                        Stream { read: reading.get("read")?, cancel: reading.get("cancel")?, pending: None };
                    return Ok(Body(State::Streaming(stream)));
                }
            };
        Ok(Body(if contents.is_empty() { State::Ended } else { State::Whole(contents.into()) }))
    }
}

impl Stream {
    fn poll_chunk(&mut self, context: &mut Context<'_>) -> Poll<Result<Option<::bytes::Bytes>>> {
        let read = match &mut self.pending {
            Some(read) => read,
            None => self.pending.insert(self.read.call::<Promise<Option<Bytes>>>(())?.into_future()),
        };
        let chunk = ready!(read.as_mut().poll(context));
        self.pending = None;
        Poll::Ready(Ok(chunk?.map(Bytes::into_vec).transpose()?.map(Into::into)))
    }

    /// No script runs here, where there would be nobody to hear of its errors.
    fn cancel_later(&self) -> Result<()> {
        let realm = self.cancel.realm();
        let cancel = self.cancel.clone();
        realm.engine()?.events.spawn(Task::new(realm, async move { cancel.call(()) })?);
        Ok(())
    }
}

impl http_body::Body for Body {
    type Data = ::bytes::Bytes;
    type Error = Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Self::Data>>>> {
        let chunk = match &mut self.0 {
            State::Whole(contents) => Some(std::mem::take(contents)),
            State::Streaming(stream) => match ready!(stream.poll_chunk(context))? {
                Some(chunk) => return Poll::Ready(Some(Ok(Frame::data(chunk)))),
                None => None,
            },
            State::Ended => None,
        };
        self.0 = State::Ended;
        Poll::Ready(chunk.map(|chunk| Ok(Frame::data(chunk))))
    }

    fn is_end_stream(&self) -> bool {
        matches!(self.0, State::Ended)
    }

    fn size_hint(&self) -> SizeHint {
        match &self.0 {
            State::Whole(contents) => SizeHint::with_exact(contents.len() as u64),
            State::Streaming(_) => SizeHint::new(),
            State::Ended => SizeHint::with_exact(0),
        }
    }
}

impl Drop for Body {
    fn drop(&mut self) {
        if let State::Streaming(stream) = &self.0 {
            // It fails only if the runtime is gone, and the stream with it.
            _ = stream.cancel_later();
        }
    }
}

impl fmt::Debug for Body {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Body").field("size", &http_body::Body::size_hint(self).exact()).finish()
    }
}
