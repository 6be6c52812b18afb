//! The conversions of `http::Request` and `http::Response`.

use colobus_vm::{self as vm, Chars, JsString};
use http::header::HOST;
use http::uri::Authority;
use http::{HeaderMap, HeaderName, HeaderValue, Request, Response, StatusCode, request};

use super::feed::Feed;
use super::{Body, call_module};
use crate::error::Cause;
use crate::{Error, FromJs, IntoJs, Realm, Result, Value};

/// Makes a `Request`. A URI that is only a path takes `http://` and the `Host` header, or else `localhost`.
impl<B: http_body::Body<Error: Into<Cause>> + 'static> IntoJs for Request<B> {
    fn into_js(self, realm: &Realm) -> Result<Value> {
        let (head, body) = self.into_parts();
        let arguments = (head.method.as_str(), whole_url(&head)?, Headers(head.headers), Feed(body));
        call_module(realm, "makeRequest", arguments)
    }

    fn declared_type() -> String {
        "Request".into()
    }
}

/// Makes a `Response`.
impl<B: http_body::Body<Error: Into<Cause>> + 'static> IntoJs for Response<B> {
    fn into_js(self, realm: &Realm) -> Result<Value> {
        call_module(realm, "makeResponse", (IncomingResponse(self),))
    }

    fn declared_type() -> String {
        "Response".into()
    }
}

/// Takes a `Request`, whose body is then used.
impl FromJs for Request<Body> {
    fn from_js(value: Value) -> Result<Self> {
        call_module(value.realm(), "readRequest", (&value,)).map(|OutgoingRequest(request)| request)
    }

    fn declared_type() -> String {
        "Request".into()
    }
}

/// Takes a `Response`, whose body is then used.
impl FromJs for Response<Body> {
    fn from_js(value: Value) -> Result<Self> {
        let (status, headers, body): (u16, Value, Value) =
            call_module(value.realm(), "readResponse", (&value,))?;
        let mut response = Response::new(Body::new(body)?);
        *response.status_mut() = StatusCode::from_u16(status).map_err(Error::conversion)?;
        *response.headers_mut() = Headers::from_js(headers)?.0;
        Ok(response)
    }

    fn declared_type() -> String {
        "Response".into()
    }
}

fn whole_url(head: &request::Parts) -> Result<String> {
    let uri = &head.uri;
    if uri.scheme().is_some() {
        return Ok(uri.to_string());
    }
    if !uri.path().starts_with('/') {
        return Err(Error::conversion(format_args!("The request's target {uri} is not a path")));
    }
    // Only an authority is let through, so that the header cannot change the path.
    let host = head.headers.get(HOST).map_or(&b"localhost"[..], HeaderValue::as_bytes);
    let host = Authority::try_from(host).map_err(|_| Error::conversion("The request's Host is not valid"))?;
    Ok(format!("http://{host}{uri}"))
}

/// What `requestForHost` gives.
pub(super) struct OutgoingRequest(pub Request<Body>);

impl FromJs for OutgoingRequest {
    fn from_js(value: Value) -> Result<Self> {
        let (method, url, headers, body): (String, String, Value, Value) = value.to()?;
        // The body comes first, so that a failure cancels it.
        let request = Request::builder().method(&*method).uri(url).body(Body::new(body)?);
        let mut request = request.map_err(Error::conversion)?;
        *request.headers_mut() = Headers::from_js(headers)?.0;
        Ok(OutgoingRequest(request))
    }
}

/// What `responseFrom` takes.
pub(super) struct IncomingResponse<B>(pub Response<B>);

impl<B: http_body::Body<Error: Into<Cause>> + 'static> IntoJs for IncomingResponse<B> {
    fn into_js(self, realm: &Realm) -> Result<Value> {
        let (head, body) = self.0.into_parts();
        let reason = head.status.canonical_reason().unwrap_or_default();
        (head.status.as_u16(), reason, Headers(head.headers), Feed(body)).into_js(realm)
    }
}

/// Names and values by turns, with a character for each byte.
struct Headers(HeaderMap);

impl IntoJs for Headers {
    fn into_js(self, realm: &Realm) -> Result<Value> {
        realm.make(|cx| {
            let mut list = vm::GcVec::with_capacity(cx, 2 * self.0.len())?;
            for (name, value) in &self.0 {
                for bytes in [name.as_ref(), value.as_bytes()] {
                    list.push(cx, JsString::try_new(cx, Chars::Latin1(bytes))?.into())?;
                }
            }
            Ok(vm::Object::try_array(cx, &list)?.into())
        })
    }
}

impl FromJs for Headers {
    fn from_js(value: Value) -> Result<Self> {
        let mut headers = HeaderMap::new();
        for [name, text] in Vec::<String>::from_js(value)?.as_chunks().0 {
            let key = HeaderName::try_from(name).map_err(Error::conversion)?;
            let bytes: Vec<u8> = text.chars().map(|character| character as u8).collect();
            let value = HeaderValue::try_from(bytes)
                .map_err(|_| Error::conversion(format_args!("The header {name} has a control character")))?;
            headers.try_append(key, value).map_err(|_| Error::conversion("There are too many headers"))?;
        }
        Ok(Headers(headers))
    }
}
