//! A body on its way from the host to a script, which is read only as fast as the script asks.

use std::pin::Pin;
use std::task::{Context, Poll, ready};

use ::bytes::Buf;

use super::cancellable::Cancellable;
use crate::error::Cause;
use crate::{Bytes, Function, IntoJs, Realm, Result, Value};

pub(super) struct Feed<B>(pub B);

impl<B: http_body::Body<Error: Into<Cause>> + 'static> IntoJs for Feed<B> {
    fn into_js(self, realm: &Realm) -> Result<Value> {
        if self.0.is_end_stream() {
            return ().into_js(realm);
        }
        let body = Cancellable::new(self.0);
        let cancel = body.canceller(realm)?;
        let read = move || {
            let body = body.clone();
            async move {
                let chunk = body.drive(poll_chunk).await.flatten().transpose();
                // What the body holds, such as a connection, must not wait for a collection.
                if !matches!(chunk, Ok(Some(_))) {
                    body.cancel();
                }
                chunk
            }
        };
        (Function::new(realm, "read", read)?, cancel).into_js(realm)
    }
}

struct Chunk(Vec<u8>);

impl IntoJs for Chunk {
    fn into_js(self, realm: &Realm) -> Result<Value> {
        Bytes::new(realm, self.0)?.into_js(realm)
    }
}

/// Passes over trailers and empty frames. A frame's memory is taken over if nothing else shares it.
fn poll_chunk<B: http_body::Body<Error: Into<Cause>>>(
    body: Pin<&mut B>,
    context: &mut Context<'_>,
) -> Poll<Option<Result<Chunk, Cause>>> {
    let Some(frame) = ready!(body.poll_frame(context)) else { return Poll::Ready(None) };
    match frame.map_err(Into::into)?.into_data() {
        Ok(mut data) if data.has_remaining() => {
            let bytes = data.copy_to_bytes(data.remaining());
            drop(data);
            Poll::Ready(Some(Ok(Chunk(bytes.into()))))
        }
        _ => {
            context.waker().wake_by_ref();
            Poll::Pending
        }
    }
}
