//! Numbers, text and Rust's own containers.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{BuildHasher, Hash};
use std::sync::OnceLock;

use indexmap::IndexMap;
use smallvec::SmallVec;

use crate::{Persist, Reader, Writer, persist};

macro_rules! numbers {
    ($($ty:ty)*) => {$(
        impl Persist for $ty {
            #[inline]
            fn save(&self, out: &mut Writer) {
                out.bytes.extend_from_slice(&self.to_ne_bytes());
            }

            #[inline]
            fn load(input: &mut Reader<'_>) -> Self {
                <$ty>::from_ne_bytes(input.take(size_of::<$ty>()).as_chunks().0[0])
            }

            fn load_all(count: usize, input: &mut Reader<'_>) -> Vec<Self> {
                input.take(count * size_of::<$ty>()).as_chunks().0.iter().copied().map(<$ty>::from_ne_bytes).collect()
            }
        }
    )*};
}

numbers!(u8 u16 i16 u32 u64 u128 f64);

persist!(usize as u64: |&size| size as u64, |size| size as usize);
persist!(bool as u8: |&flag| flag.into(), |byte| byte != 0);
persist!(String as Vec<u8>: |text| text.clone().into(), |bytes| String::from_utf8(bytes).expect("it was a string"));
persist!(Box<str> as String: |text| text.to_string(), Into::into);

impl<T: Persist> Persist for Option<T> {
    #[inline]
    fn save(&self, out: &mut Writer) {
        out.write(&self.is_some());
        if let Some(value) = self {
            value.save(out);
        }
    }

    #[inline]
    fn load(input: &mut Reader<'_>) -> Self {
        input.read::<bool>().then(|| input.read())
    }
}

impl<A: Persist, B: Persist> Persist for (A, B) {
    fn save(&self, out: &mut Writer) {
        out.write(&self.0);
        out.write(&self.1);
    }

    fn load(input: &mut Reader<'_>) -> Self {
        (input.read(), input.read())
    }
}

impl<T: Persist, const N: usize> Persist for [T; N] {
    fn save(&self, out: &mut Writer) {
        T::save_all(self, out);
    }

    fn load(input: &mut Reader<'_>) -> Self {
        std::array::from_fn(|_| input.read())
    }
}

/// Types that are saved as what they hold.
macro_rules! wrappers {
    ($($ty:ty $(where $bound:path)? => |$it:ident, $out:ident| $save:expr, $load:expr;)*) => {$(
        impl<T: Persist $(+ $bound)?> Persist for $ty {
            #[inline]
            fn save(&self, $out: &mut Writer) {
                let $it = self;
                $save
            }

            #[inline]
            fn load(input: &mut Reader<'_>) -> Self {
                $load(input)
            }
        }
    )*};
}

fn list<T: Persist, List: From<Vec<T>>>(input: &mut Reader<'_>) -> List {
    T::load_all(input.read(), input).into()
}

fn wrapped<T: Persist, Wrapper: From<T>>(input: &mut Reader<'_>) -> Wrapper {
    input.read::<T>().into()
}

wrappers! {
    Vec<T> => |items, out| out.write_slice(items), list::<T, _>;
    Box<[T]> => |items, out| out.write_slice(items), list::<T, _>;
    SmallVec<[T; 1]> => |items, out| out.write_slice(items), |input: &mut Reader<'_>| (0..input.read::<usize>()).map(|_| input.read()).collect();
    Box<T> => |value, out| out.write(&**value), wrapped::<T, _>;
    Cell<T> where Copy => |cell, out| out.write(&cell.get()), wrapped::<T, _>;
    RefCell<T> => |cell, out| out.write(&*cell.borrow()), wrapped::<T, _>;
    OnceCell<T> => |cell, out| out.write_slice(cell.get().map_or(&[], std::slice::from_ref)), |input| {
        list::<T, Vec<T>>(input).pop().map(OnceCell::from).unwrap_or_default()
    };
    OnceLock<T> => |cell, out| out.write_slice(cell.get().map_or(&[], std::slice::from_ref)), |input| {
        list::<T, Vec<T>>(input).pop().map(OnceLock::from).unwrap_or_default()
    };
}

fn save_map<'a, K: Persist + 'a, V: Persist + 'a>(
    entries: impl ExactSizeIterator<Item = (&'a K, &'a V)>,
    out: &mut Writer,
) {
    out.write(&entries.len());
    for (key, value) in entries {
        out.write(key);
        out.write(value);
    }
}

impl<K: Persist + Ord, V: Persist> Persist for BTreeMap<K, V> {
    fn save(&self, out: &mut Writer) {
        save_map(self.iter(), out);
    }

    fn load(input: &mut Reader<'_>) -> Self {
        input.read::<Vec<(K, V)>>().into_iter().collect()
    }
}

impl<K: Persist + Eq + Hash, V: Persist, S: BuildHasher + Default> Persist for HashMap<K, V, S> {
    fn save(&self, out: &mut Writer) {
        save_map(self.iter(), out);
    }

    fn load(input: &mut Reader<'_>) -> Self {
        (0..input.read::<usize>()).map(|_| input.read::<(K, V)>()).collect()
    }
}

impl<K: Persist + Eq + Hash, V: Persist> Persist for IndexMap<K, V> {
    fn save(&self, out: &mut Writer) {
        save_map(self.iter(), out);
    }

    fn load(input: &mut Reader<'_>) -> Self {
        input.read::<Vec<(K, V)>>().into_iter().collect()
    }
}

impl<T: Persist + Copy + Eq + Hash, S: BuildHasher + Default> Persist for HashSet<T, S> {
    fn save(&self, out: &mut Writer) {
        out.write(&self.iter().copied().collect::<Vec<_>>());
    }

    fn load(input: &mut Reader<'_>) -> Self {
        input.read::<Vec<T>>().into_iter().collect()
    }
}
