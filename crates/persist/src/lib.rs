//! An encoding of Rust values in the machine's byte order, with their sharing kept.
//!
//! Only the build that wrote the bytes reads them, after checking their sum. So the format has no versions, and
//! reading what was not written is a bug, which panics. Unlike serde's, these readers and writers carry
//! state: which `Arc`s and `Rc`s have been met, and the [`Links`] to whatever the caller saves by itself. The crate knows
//! no type of the engine's: each implements [`Persist`] where it is defined.

#![forbid(unsafe_code)]

mod links;
mod sharing;
mod standard;

pub use links::{Links, Targets};
pub use sharing::{MAX_DEPTH, Shared};

pub trait Persist: Sized {
    fn save(&self, out: &mut Writer);
    fn load(input: &mut Reader<'_>) -> Self;

    fn save_all(items: &[Self], out: &mut Writer) {
        for item in items {
            item.save(out);
        }
    }

    fn load_all(count: usize, input: &mut Reader<'_>) -> Vec<Self> {
        (0..count).map(|_| input.read()).collect()
    }
}

#[derive(Default)]
pub struct Writer {
    pub bytes: Vec<u8>,
    pub links: Links,
    written: sharing::Written,
    /// What was written is of no use if this passes [`MAX_DEPTH`].
    pub greatest_depth: usize,
}

impl Writer {
    #[inline]
    pub fn write(&mut self, value: &impl Persist) {
        value.save(self);
    }

    pub fn write_slice<T: Persist>(&mut self, items: &[T]) {
        self.write(&items.len());
        T::save_all(items, self);
    }
}

pub struct Reader<'a> {
    pub bytes: &'a [u8],
    pub targets: Targets,
    met: sharing::Met,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Reader<'a> {
        Reader { bytes, targets: Targets::default(), met: sharing::Met::default() }
    }

    #[inline]
    pub fn read<T: Persist>(&mut self) -> T {
        T::load(self)
    }

    #[inline]
    pub fn take(&mut self, len: usize) -> &'a [u8] {
        self.bytes.split_off(..len).expect("an image is read as it was written")
    }
}

/// Implements [`Persist`] field by field. Every field and variant must be named, so that adding one fails to
/// compile here. The fields after a semicolon are not saved, and come back as their defaults.
#[macro_export]
macro_rules! persist {
    (struct $name:ident { $($field:tt),* $(; $($dropped:ident),*)? }) => {
        impl $crate::Persist for $name {
            fn save(&self, _out: &mut $crate::Writer) {
                $(_out.write(&self.$field);)*
            }

            fn load(_input: &mut $crate::Reader<'_>) -> Self {
                $name { $($field: _input.read(),)* $($($dropped: Default::default(),)*)? }
            }
        }
    };
    (enum $name:ident { $($variant:ident $(($($part:ident),*))? $({ $($field:ident),* $(,)? })?),* $(,)? }) => {
        const _: () = {
            enum Tag { $($variant),* }

            impl $crate::Persist for $name {
                fn save(&self, out: &mut $crate::Writer) {
                    match self {$(
                        $name::$variant $(($($part),*))? $({ $($field),* })? => {
                            out.write(&(Tag::$variant as u8));
                            $($(out.write($part);)*)? $($(out.write($field);)*)?
                        }
                    )*}
                }

                fn load(input: &mut $crate::Reader<'_>) -> Self {
                    match [$(Tag::$variant),*][usize::from(input.read::<u8>())] {$(
                        Tag::$variant => {
                            $($(let $part = input.read();)*)? $($(let $field = input.read();)*)?
                            $name::$variant $(($($part),*))? $({ $($field),* })?
                        }
                    )*}
                }
            }
        };
    };
    ($name:ty as $form:ty: $save:expr, $load:expr) => {
        impl $crate::Persist for $name {
            #[inline]
            fn save(&self, out: &mut $crate::Writer) {
                let convert: fn(&Self) -> $form = $save;
                out.write(&convert(self));
            }

            #[inline]
            fn load(input: &mut $crate::Reader<'_>) -> Self {
                let convert: fn($form) -> Self = $load;
                convert(input.read())
            }
        }
    };
    (flags $name:ty: $bits:ty) => {
        $crate::persist!($name as $bits: |flags| flags.bits(), <$name>::from_bits_retain);
    };
}
