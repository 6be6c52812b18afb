//! What the megamorphic caches can be asked about a shape and a key. Each query has lines of its own.

crate::indexed_enum! {
    pub enum Query {
        /// Where the data property is, own or inherited.
        Load,
        /// Where an assignment, or a definition, puts its value, and the shape that the object then has.
        Store,
        Define,
        /// The same for an assignment that first needs more slots, which only the runtime makes.
        Grow,
        /// The rest are answered by a value. Here it is the function.
        Getter,
        Setter,
        /// The result of `in`.
        Has,
        /// Of a constructor, with the key `prototype`: whether its caller makes its `this`.
        TakesThis,
        /// Of a `new.target`, with the same key: the id of that object's shape.
        InstanceShape,
    }
}
