//! [Structured data](https://tc39.es/ecma262/#sec-structured-data): buffers and what reads them as bytes.

pub mod array_buffer;
pub mod atomics;
pub mod data_view;
pub mod wait;
