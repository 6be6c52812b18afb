//! The parser and scope analysis of the Colobus JavaScript engine.
