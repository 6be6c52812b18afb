//! How this crate's types go in a heap image.

use colobus_persist::persist;

use crate::{Class, FieldType, Location, Special};

persist!(Class as u8: |&class| class as u8, |index| Class::from_index(index.into()));
persist!(FieldType as u8: |&ty| ty as u8, |index| FieldType::from_index(index.into()));
persist!(struct Location { 0 });
persist!(
    enum Special {
        Null,
        False,
        True,
        Undefined,
        Hole,
    }
);
