//! Regular expressions for the Colobus JavaScript engine.
