//! [Streams](https://streams.spec.whatwg.org/), which are the scripts in this folder.

pub mod compression;
