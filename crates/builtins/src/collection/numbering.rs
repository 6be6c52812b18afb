//! Numbers for a table's entries, which outlast the moves from one list to the next.
//!
//! An entry's number is the position that it would have had if nothing had ever moved. So a cursor in any old
//! list can find its place in the newest, and no list in between has to be kept for its sake.

use colobus_vm::{Cx, Gc, JsResult, List, Value};

/// Runs of entries whose numbers rise with their positions, each as its first position and then its first
/// number. The last run has no end. Without a list, each number is its position.
#[derive(Clone, Copy)]
pub struct Numbering(Option<Gc<List<u64>>>);

impl Numbering {
    pub fn from_value(value: Value) -> Numbering {
        Numbering(value.as_words())
    }

    pub fn to_value(self) -> Value {
        self.0.map_or(Value::UNDEFINED, Value::cell)
    }

    fn run_count(self) -> usize {
        self.0.map_or(1, |runs| runs.len() / 2)
    }

    /// The first position and the first number of a run.
    fn run(self, index: usize) -> (u64, u64) {
        self.0.map_or((0, 0), |runs| (runs.at(index * 2), runs.at(index * 2 + 1)))
    }

    /// The last run that `has_begun`, or else the first.
    fn last_run(self, has_begun: impl Fn(u64, u64) -> bool) -> usize {
        let Some(runs) = self.0 else { return 0 };
        let (runs, _) = runs.items().as_chunks();
        runs.partition_point(|[position, number]| has_begun(position.get(), number.get())).saturating_sub(1)
    }

    pub fn number_at(self, position: usize) -> u64 {
        let (start, number) = self.run(self.last_run(|start, _| start <= position as u64));
        number + (position as u64 - start)
    }

    /// The position of the first entry that has this number or a greater one.
    pub fn position_of(self, number: u64) -> usize {
        let index = self.last_run(|_, first| first <= number);
        let (start, first) = self.run(index);
        let end = if index + 1 < self.run_count() { self.run(index + 1).0 } else { u64::MAX };
        end.min(start + number.saturating_sub(first)) as usize
    }

    /// The numbering of a list that has, from `start` on and `stride` apart, the entries at the rising
    /// positions `kept`. The last of those is where the next entry would have gone.
    pub fn compacted(
        self,
        cx: &Cx,
        kept: impl Iterator<Item = usize>,
        start: usize,
        stride: usize,
    ) -> JsResult<Numbering> {
        let mut runs = smallvec::SmallVec::<[u64; 8]>::new();
        let mut old_run = 0;
        let mut expected = None;
        for (old, new) in kept.zip((start as u64..).step_by(stride)) {
            cx.poll()?;
            while old_run + 1 < self.run_count() && self.run(old_run + 1).0 <= old as u64 {
                old_run += 1;
            }
            let (run_start, first) = self.run(old_run);
            let number = first + (old as u64 - run_start);
            if expected != Some(number) {
                runs.extend([new, number]);
            }
            expected = Some(number + stride as u64);
        }
        let list = List::try_with_capacity(cx, runs.len())?;
        list.try_extend(cx, runs.into_iter())?;
        Ok(Numbering(Some(list)))
    }
}
