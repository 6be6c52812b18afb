//! The form of requests, and of the ways in which they fail.

use colobus_vm::Throw;
use serde_json::{Value as Json, json};

use crate::MAX_MESSAGE_BYTES;

/// The codes of JSON-RPC.
const NOT_JSON: i32 = -32700;
const BAD_REQUEST: i32 = -32600;
const NO_SUCH_METHOD: i32 = -32601;
const BAD_PARAMETERS: i32 = -32602;
const REFUSED: i32 = -32000;

pub enum Failure {
    Error { code: i32, message: String },
    Thrown(Throw),
}

impl From<Throw> for Failure {
    fn from(thrown: Throw) -> Failure {
        Failure::Thrown(thrown)
    }
}

pub type Outcome<T = Json> = Result<T, Failure>;

pub fn refused(message: impl Into<String>) -> Failure {
    Failure::Error { code: REFUSED, message: message.into() }
}

pub fn no_such_method(method: &str) -> Failure {
    Failure::Error { code: NO_SUCH_METHOD, message: format!("'{method}' wasn't found") }
}

/// The answer to what is too broken to have an id.
fn complaint(code: i32, message: &str) -> String {
    json!({ "error": { "code": code, "message": message } }).to_string()
}

pub fn too_long() -> String {
    complaint(BAD_REQUEST, &format!("A message cannot be longer than {} MiB", MAX_MESSAGE_BYTES >> 20))
}

pub fn not_text() -> String {
    complaint(NOT_JSON, "A message must be text")
}

pub struct Request {
    pub id: i64,
    pub method: String,
    parameters: Json,
}

impl Request {
    /// The error is the answer to send.
    pub fn parse(text: &str) -> Result<Request, String> {
        if text.len() > MAX_MESSAGE_BYTES {
            return Err(too_long());
        }
        let mut message: Json = serde_json::from_str(text)
            .map_err(|error| complaint(NOT_JSON, &format!("A message must be JSON: {error}")))?;
        let id = message["id"]
            .as_i64()
            .ok_or_else(|| complaint(BAD_REQUEST, "A message must have an integer `id`"))?;
        let Some(method) = message["method"].as_str().map(String::from) else {
            let error = json!({ "code": BAD_REQUEST, "message": "A message must have a string `method`" });
            return Err(json!({ "id": id, "error": error }).to_string());
        };
        Ok(Request { id, method, parameters: message["params"].take() })
    }

    pub fn parameters(&self) -> Parameters<'_> {
        Parameters(&self.parameters)
    }
}

#[derive(Clone, Copy)]
pub struct Parameters<'a>(pub &'a Json);

fn missing(name: &str, wanted: &str) -> Failure {
    Failure::Error { code: BAD_PARAMETERS, message: format!("`{name}` must be {wanted}") }
}

impl<'a> Parameters<'a> {
    pub fn get(self, name: &str) -> Option<Parameters<'a>> {
        self.0.get(name).map(Parameters)
    }

    pub fn object(self, name: &str) -> Outcome<Parameters<'a>> {
        self.get(name).filter(|it| it.0.is_object()).ok_or_else(|| missing(name, "an object"))
    }

    pub fn text(self, name: &str) -> Outcome<&'a str> {
        self.0[name].as_str().ok_or_else(|| missing(name, "a string"))
    }

    pub fn optional_text(self, name: &str) -> Option<&'a str> {
        self.0[name].as_str()
    }

    pub fn count(self, name: &str) -> Outcome<u32> {
        let count = self.0[name].as_u64().and_then(|count| u32::try_from(count).ok());
        count.ok_or_else(|| missing(name, "a whole number"))
    }

    /// False if it is absent.
    pub fn flag(self, name: &str) -> bool {
        self.0[name].as_bool().unwrap_or(false)
    }

    /// Empty if it is absent.
    pub fn list(self, name: &str) -> impl Iterator<Item = Parameters<'a>> + use<'a> {
        self.0[name].as_array().into_iter().flatten().map(Parameters)
    }
}
