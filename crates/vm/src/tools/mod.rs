//! What looks at a runtime from outside its scripts: the journal, heap images and the debugger.
//!
//! A tool may know every room, but never machine code. No room names a tool: one with something to tell asks
//! [`crate::Cx`] whether anything is listening.

pub mod debugger;
mod image;
pub mod journal;

pub use image::ImageCache;
