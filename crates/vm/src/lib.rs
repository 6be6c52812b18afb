//! The values, objects, interpreter and inline caches of the Colobus JavaScript engine.
