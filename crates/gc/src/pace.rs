//! When to collect, and how much to do at a time.
//!
//! A major collection has a *goal*, the size that the old generation should not pass. It starts some way short of that,
//! and the rest is its *runway*. Marking must get through the cells as fast as the program uses up the runway, so the
//! program is stopped to mark only for what a helper leaves undone.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use colobus_threads::Pool;

use crate::heap::Books;
use crate::major::Phase;
use crate::{Heap, tuning};

/// How many heaps the process has.
static HEAPS: AtomicUsize = AtomicUsize::new(0);

/// How many heaps the process has, if they are so many that each must be sparing.
#[inline]
pub fn crowd() -> Option<usize> {
    let heaps = HEAPS.load(Relaxed);
    // Asking for the number of cores reads files, which a process with one runtime is spared.
    (heaps > tuning::HEAPS_PER_CORE && heaps > tuning::HEAPS_PER_CORE * colobus_threads::cores())
        .then_some(heaps)
}

/// The memory that one heap may hold beyond its cells, if there are so many that they cannot each keep what they like.
#[inline]
pub(crate) fn share() -> Option<usize> {
    let heaps = crowd()?;
    let cores = colobus_threads::cores();
    let few = tuning::HEAPS_PER_CORE * cores;
    // One that is not run again keeps the share that it had, so shares fall fast enough for their sum to stay bounded.
    Some(tuning::SHARED_BYTES_PER_CORE * cores / heaps * few / heaps)
}

/// What a minor collection has found, in bytes.
pub(crate) struct Survival {
    pub promoted: usize,
    pub aged: usize,
    /// Of the old cells that it had to trace.
    pub rescanned: usize,
    pub has_aged: bool,
}

pub(crate) struct Pace {
    /// The bytes allocated between minor collections.
    pub young_budget: usize,
    /// What the last of them left young.
    pub aged_bytes: usize,
    /// How many more are to promote all survivors.
    unaged_minors: u32,
    /// How many more are to be blind, and how many last were in a row.
    blind_minors: u32,
    blind_streak: u32,
    /// The old bytes at which a major collection starts, and those by which it should have ended.
    start: usize,
    goal: usize,
    /// The totals when marking last began.
    allocated_at_major: u64,
    promoted_at_major: u64,
    old_bytes_at_major: usize,
    runway: usize,
    white_cells: usize,
    /// The gaps in the arenas then, which nothing had been found to fill.
    unused_bytes: usize,
    /// Of the white cells, the part that the last major collection reached.
    live_fraction: f64,
    /// The last major collection found more sparse arenas than it could empty.
    pub is_fragmented: bool,
    /// What it freed, twice over. It is zero after a whole collection, or one that found too much alive.
    pub expected_garbage: usize,
    /// Of the live bytes, what the old generation may grow by.
    growth_percent: usize,
    /// When marking last began, and when sweeping last ended.
    began_at: Option<Instant>,
    ended_at: Option<Instant>,
}

impl Pace {
    pub fn new(limit: usize) -> Pace {
        HEAPS.fetch_add(1, Relaxed);
        let mut pace = Pace {
            young_budget: Pace::bound_young_budget(0, limit),
            aged_bytes: 0,
            unaged_minors: 0,
            blind_minors: 0,
            blind_streak: 0,
            growth_percent: tuning::GROWTH_PERCENT,
            began_at: None,
            ended_at: None,
            start: 0,
            goal: 0,
            allocated_at_major: 0,
            promoted_at_major: 0,
            old_bytes_at_major: 0,
            runway: 0,
            white_cells: 0,
            unused_bytes: 0,
            live_fraction: 1.0,
            is_fragmented: false,
            expected_garbage: 0,
        };
        pace.set_goal(0, 0, limit);
        pace
    }

    fn bound_young_budget(budget: usize, limit: usize) -> usize {
        let alone = budget.min(tuning::MAX_YOUNG_BYTES).min(limit / 8).max(tuning::MIN_YOUNG_BYTES);
        share().map_or(alone, |share| alone.min(share.max(tuning::MIN_SHARED_YOUNG_BYTES)))
    }

    /// `live` is what the last major collection found, and `promoted` what became old meanwhile.
    fn set_goal(&mut self, live: usize, promoted: usize, limit: usize) {
        let wanted = live / 100 * self.growth_percent;
        let most = tuning::GENEROUS_OLD_GROWTH.max(wanted / 100 * tuning::LARGE_HEAP_PERCENT);
        let mut growth = wanted.min(most).max(tuning::MIN_OLD_GROWTH);
        if let Some(share) = share() {
            growth = growth.min(share.max(tuning::MIN_SHARED_YOUNG_BYTES));
        }
        // Passing the limit stops the program for a whole collection.
        self.goal = (live + growth.max(live)).min(limit - limit / tuning::LIMIT_MARGIN_PARTS);
        // What is promoted on the runway must be traced, and is not freed until the next time, so the runway is short.
        // The limit does not shorten it, since there is as much to mark.
        let runway = (growth.max(live) / tuning::RUNWAY_PARTS).min(self.goal.saturating_sub(live));
        let least = live + promoted + live.min(limit) / tuning::LIMIT_MARGIN_PARTS / 4;
        self.start = (self.goal - runway).max(least);
    }

    pub fn wants_aging(&self) -> bool {
        self.unaged_minors == 0
    }

    pub fn note_blind_minor(&mut self) {
        self.blind_minors = self.blind_minors.saturating_sub(1);
    }

    /// A program whose major collections take up much of its time gets room to have fewer, unless it leaves that in gaps.
    fn adjust_growth(&mut self, live: usize) {
        let now = Instant::now();
        if let (Some(began), Some(ended)) = (self.began_at, self.ended_at.replace(now)) {
            let is_busy = (now - began) * tuning::BUSY_PARTS > now - ended;
            let percent = if is_busy { self.growth_percent * 3 / 2 } else { self.growth_percent * 7 / 8 };
            let most =
                if self.unused_bytes > live { tuning::GROWTH_PERCENT } else { tuning::BUSY_GROWTH_PERCENT };
            self.growth_percent = percent.clamp(tuning::GROWTH_PERCENT, most);
        }
    }

    pub fn note_minor(&mut self, survival: Survival, allocated: usize, limit: usize) {
        let was_aged = std::mem::replace(&mut self.aged_bytes, survival.aged);
        let is_futile =
            was_aged > self.young_budget / tuning::GROW_YOUNG_RATIO && survival.promoted > was_aged / 2;
        if survival.has_aged && is_futile {
            self.unaged_minors = tuning::UNAGED_MINORS;
        } else {
            self.unaged_minors = self.unaged_minors.saturating_sub(1);
        }
        if allocated < self.young_budget {
            return;
        }
        let is_thriving =
            self.unaged_minors > 0 && survival.promoted * 100 > allocated * tuning::BLIND_ABOVE_PERCENT;
        self.blind_streak =
            if is_thriving { (self.blind_streak * 2).clamp(2, tuning::MAX_BLIND_MINORS) } else { 0 };
        self.blind_minors = self.blind_streak;
        let traced = survival.promoted + survival.aged + survival.rescanned;
        let mut budget = self.young_budget;
        if traced > tuning::MAX_TRACED_BYTES || traced < budget / tuning::SHRINK_YOUNG_RATIO {
            budget /= 2;
        } else if traced > budget / tuning::GROW_YOUNG_RATIO && traced < tuning::MAX_TRACED_BYTES / 2 {
            budget *= 2;
        }
        self.young_budget = Pace::bound_young_budget(budget, limit);
    }
}

impl Drop for Pace {
    fn drop(&mut self) {
        HEAPS.fetch_sub(1, Relaxed);
    }
}

impl Heap {
    /// Under stress a run is to be repeatable.
    fn has_spare_core(&self) -> bool {
        self.config.stress.is_none() && colobus_threads::cores() > 1
    }

    /// Another thread is worth working on only if it has a core.
    pub(crate) fn helpers(&self) -> Option<Pool> {
        if self.has_spare_core() { Pool::get() } else { None }
    }

    /// A large cell that is already dead is too much to keep on a guess.
    pub(crate) fn wants_blind_minor(&self) -> bool {
        let Books { pace, large, stats, .. } = &*self.books.borrow();
        let is_turn = match self.config.stress {
            Some(_) => stats.minor_collections.is_multiple_of(tuning::STRESS_BLIND_PERIOD),
            None => pace.blind_minors > 0,
        };
        is_turn && pace.aged_bytes == 0 && large.newborn_bytes < pace.young_budget / 2
    }

    /// The bytes allocated since marking last began.
    pub fn allocated_since_major(&self) -> usize {
        self.stats().allocated_bytes.saturating_sub(self.books.borrow().pace.allocated_at_major) as usize
    }

    pub fn is_collecting(&self) -> bool {
        self.phase.get() != Phase::Idle
    }

    /// Whether another major collection could free anything that the last did not.
    pub(crate) fn has_changed_since_major(&self) -> bool {
        self.allocated_since_major() > tuning::MIN_SHARED_YOUNG_BYTES || self.has_sparse_arenas()
    }

    pub(crate) fn is_major_due(&self) -> bool {
        let old_bytes = self.old_bytes();
        let allocated = self.allocated_since_major();
        let books = self.books.borrow();
        // What was once alive may all be dead, and nothing else would find that out.
        let is_stale = books.arenas.bytes_in_use() + books.large.kept_bytes > tuning::MIN_STALE_BYTES
            && allocated > old_bytes * tuning::STALE_RATIO;
        let is_worth_tidying = books.pace.is_fragmented && allocated > old_bytes / tuning::TIDY_PARTS;
        old_bytes > books.pace.start.min(self.ceiling()) || is_stale || is_worth_tidying
    }

    /// Under stress, how many minor collections share the cost of one walk over the whole heap.
    pub(crate) fn stress_period(&self) -> u64 {
        let books = self.books.borrow();
        let bytes = books.arenas.live_bytes + books.large.kept_bytes;
        tuning::STRESS_MAJOR_PERIOD + (bytes / tuning::STRESS_BYTES_PER_PERIOD) as u64
    }

    pub(crate) fn is_stress_major_due(&self) -> bool {
        self.books.borrow().stats.minor_collections.is_multiple_of(self.stress_period())
    }

    /// Marking is about to begin.
    pub(crate) fn plan_marking(&self) {
        let old_bytes = self.old_bytes();
        let stats = self.stats();
        let books = &mut *self.books.borrow_mut();
        let pace = &mut books.pace;
        pace.began_at = Some(Instant::now());
        pace.allocated_at_major = stats.allocated_bytes;
        pace.promoted_at_major = stats.promoted_bytes;
        pace.old_bytes_at_major = old_bytes;
        pace.runway = pace.goal.saturating_sub(old_bytes).min(old_bytes).max(tuning::STEP_BYTES);
        pace.white_cells = books.arenas.live_cells;
        pace.unused_bytes = books.arenas.bytes_in_use() - books.arenas.live_bytes;
    }

    /// Marking has ended, having reached this many small cells.
    pub(crate) fn note_marked(&self, cells: usize) {
        let pace = &mut self.books.borrow_mut().pace;
        pace.live_fraction = (cells as f64 / pace.white_cells.max(1) as f64).min(1.0);
    }

    /// How many cells the marker should have traced by now.
    pub(crate) fn wanted_progress(&self) -> usize {
        let old_bytes = self.old_bytes();
        let allocated = self.allocated_since_major();
        let pace = &self.books.borrow().pace;
        // A program that promotes nothing must still get to the end.
        let used = old_bytes.saturating_sub(pace.old_bytes_at_major).max(allocated / tuning::STALE_RATIO);
        let elapsed = used as f64 / pace.runway as f64;
        // A helper has the first half of the runway to itself, so that the program does not take work that it would do.
        let due = if self.has_spare_core() { elapsed * 2.0 - 1.0 } else { elapsed };
        // More may be alive than last time. All must be reached by the limit, and at most one runway late.
        let overrun = self.ceiling().saturating_sub(pace.goal).min(pace.runway) as f64 / pace.runway as f64;
        let at_worst = (elapsed - overrun) * 2.0 - 1.0;
        (pace.white_cells as f64 * (due * pace.live_fraction).max(at_worst)) as usize
    }

    /// Steps get longer once the goal is passed.
    pub(crate) fn step_time(&self) -> Duration {
        let is_late = self.is_collecting() && self.old_bytes() > self.books.borrow().pace.goal;
        if is_late { tuning::LATE_STEP_TIME } else { tuning::STEP_TIME }
    }

    /// Sweeping has just ended.
    pub(crate) fn plan_major(&self, is_whole: bool) {
        let old_bytes = self.old_bytes();
        let promoted = (self.stats().promoted_bytes - self.books.borrow().pace.promoted_at_major) as usize;
        let live = old_bytes.saturating_sub(promoted);
        {
            let pace = &mut self.books.borrow_mut().pace;
            let freed = pace.old_bytes_at_major.saturating_sub(live);
            pace.expected_garbage = if is_whole || live > self.limit() { 0 } else { freed * 2 };
            pace.adjust_growth(live);
        }
        let ceiling = self.ceiling();
        self.books.borrow_mut().pace.set_goal(live, promoted, ceiling);
        self.granted_bytes.update(|granted| granted.min(old_bytes + tuning::GRANT_BYTES));
    }

    /// The free arenas that will be needed before the next major collection is over.
    pub(crate) fn wanted_free_bytes(&self) -> usize {
        let old_bytes = self.old_bytes();
        let pace = &self.books.borrow().pace;
        pace.goal.saturating_sub(old_bytes) + pace.young_budget
    }

    pub(crate) fn plan_next_pause(&self) {
        let budget = self.books.borrow().pace.young_budget;
        let step = if self.is_collecting() { self.young_bytes.get() + tuning::STEP_BYTES } else { budget };
        self.due_bytes.set(step.min(budget));
    }

    /// The heap's share, if it holds more than that in young and free arenas.
    #[inline]
    pub(crate) fn excess_share(&self) -> Option<usize> {
        share().filter(|&share| self.young_bytes.get() + self.books.borrow().arenas.free_bytes() > share)
    }

    /// Whether [`Heap::shed`] has anything to do.
    #[inline]
    pub fn is_over_share(&self) -> bool {
        self.excess_share().is_some()
    }

    #[inline]
    pub fn limit(&self) -> usize {
        self.limit.get()
    }

    /// Changes the limit, to no more than the heap was made with.
    pub fn set_limit(&self, bytes: usize) {
        self.limit.set(bytes.min(self.config.limit));
        let pace = &mut self.books.borrow_mut().pace;
        pace.young_budget = Pace::bound_young_budget(pace.young_budget, self.limit());
        self.due_bytes.update(|due| due.min(pace.young_budget));
    }
}
