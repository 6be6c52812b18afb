//! [Text encodings](https://encoding.spec.whatwg.org/#api), and base64.

mod base64;
pub(crate) mod decoder;
mod encoder;
pub(crate) mod stream;

use colobus_vm::Member;

pub const GLOBALS: &[Member] = &[
    Member::added("TextEncoder", &encoder::CONSTRUCTOR),
    Member::added("TextDecoder", &decoder::CONSTRUCTOR),
];

pub const BASE64_GLOBALS: &[Member] =
    &[Member::method("atob", 1, base64::decode), Member::method("btoa", 1, base64::encode)];
