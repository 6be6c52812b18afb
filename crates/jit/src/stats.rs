//! Running totals, for `--stats` and `$jit.stats()`.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::time::Instant;

pub struct Stats(RefCell<BTreeMap<(&'static str, Cow<'static, str>), u64>>);

impl Default for Stats {
    fn default() -> Stats {
        Stats(RefCell::new(colobus_vm::JIT_TOTALS.into_iter().map(|name| ((name, "".into()), 0)).collect()))
    }
}

impl Stats {
    pub(crate) fn add(&self, name: &'static str, amount: u64) {
        self.add_part(name, "", amount);
    }

    /// Adds to one part of a total, such as the bailouts that had one reason.
    pub(crate) fn add_part(&self, name: &'static str, part: impl Into<Cow<'static, str>>, amount: u64) {
        *self.0.borrow_mut().entry((name, part.into())).or_default() += amount;
    }

    pub(crate) fn add_time(&self, name: &'static str, start: Instant) {
        self.add(name, start.elapsed().as_micros() as u64);
    }

    /// Every total by name. A part is named `total.part`.
    pub fn totals(&self) -> Vec<(String, u64)> {
        let spell =
            |name: &str, part: &str| if part.is_empty() { name.to_owned() } else { format!("{name}.{part}") };
        self.0.borrow().iter().map(|((name, part), &total)| (spell(name, part), total)).collect()
    }
}
