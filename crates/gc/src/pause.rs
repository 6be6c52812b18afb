//! The ways in which a client stops for the collector.

use std::time::{Duration, Instant};

use crate::evacuate::Evacuation;
use crate::major::Phase;
use crate::{CellPtr, Client, Collection, Heap, stack, tuning};

/// How long a major collection may go on for in one pause.
pub(crate) enum Budget {
    Endless,
    Until(Instant),
    /// Pieces of work, so that a run under stress can be repeated.
    Pieces(usize),
}

impl Budget {
    /// Comes after each piece of work.
    pub fn is_spent(&mut self) -> bool {
        match self {
            Budget::Endless => false,
            Budget::Until(deadline) => Instant::now() >= *deadline,
            Budget::Pieces(left) => {
                *left = left.saturating_sub(1);
                *left == 0
            }
        }
    }

    pub fn is_bounded(&self) -> bool {
        !matches!(self, Budget::Endless)
    }

    /// Marking ends only if the roots can be traced in one pause, however many they are.
    pub fn extend_for_ending(&mut self, roots: usize) {
        let pieces = roots / tuning::ROOTS_PER_PIECE + tuning::LEAST_PIECES_PER_STEP;
        match self {
            Budget::Endless => {}
            Budget::Until(deadline) => {
                *deadline = (*deadline).max(Instant::now() + tuning::PIECE_TIME * pieces as u32);
            }
            Budget::Pieces(left) => *left += pieces,
        }
    }
}

pub(crate) struct Pause<'a, C> {
    pub heap: &'a Heap,
    pub client: &'a C,
    pub budget: Budget,
    pub evacuation: Evacuation,
    /// The program has nothing else to do, so all free pages are to go back.
    pub is_idle: bool,
    /// Marking is to use the whole budget, and not only to keep up with the program.
    pub is_eager: bool,
    /// There has been a minor collection in this pause, which found `stack_roots`.
    pub has_scanned: bool,
    pub stack_roots: Vec<CellPtr>,
    /// Some cell may be young.
    pub has_young: bool,
    pub has_done_major_work: bool,
}

impl<C: Client> Pause<'_, C> {
    pub fn promote_all(&mut self) {
        if self.has_young {
            self.minor(false);
        }
    }

    /// How many cells the marker should have traced by now.
    pub fn wanted_progress(&self) -> usize {
        let is_eager = self.is_eager || self.heap.config.stress.is_some();
        if is_eager { usize::MAX } else { self.heap.wanted_progress() }
    }

    /// A major collection from its start, which frees all that is dead now.
    fn whole_major(&mut self) {
        self.abandon_marking();
        self.promote_all();
        self.continue_major();
        self.begin_major();
        self.continue_major();
    }
}

impl Heap {
    fn pause<C: Client>(&self, client: &C, budget: Budget, work: impl FnOnce(&mut Pause<'_, C>)) {
        #[inline(never)]
        fn run<C: Client>(pause: &mut Pause<'_, C>, work: impl FnOnce(&mut Pause<'_, C>)) {
            work(pause);
        }

        let started = Instant::now();
        let mut pause = Pause {
            heap: self,
            client,
            budget,
            evacuation: Evacuation::Brief,
            is_idle: false,
            is_eager: false,
            has_scanned: false,
            stack_roots: Vec::new(),
            has_young: true,
            has_done_major_work: false,
        };
        run(&mut pause, work);
        stack::scrub();
        self.plan_next_pause();
        let time = started.elapsed();
        client
            .note_pause(if pause.has_done_major_work { Collection::Major } else { Collection::Minor }, time);
        let stats = &mut self.books.borrow_mut().stats;
        stats.major_steps += u64::from(pause.has_done_major_work);
        stats.total_pause += time;
        stats.longest_pause = stats.longest_pause.max(time);
    }

    /// Does what [is due](Heap::is_due): a minor collection, or a step of a major one.
    pub fn advance(&self, client: &impl Client) {
        if self.config.stress.is_some() {
            let pieces = 1 + self.books.borrow().arenas.live_cells / tuning::STRESS_CELLS_PER_PIECE;
            return self.pause(client, Budget::Pieces(pieces), |pause| {
                pause.minor(true);
                if self.phase.get() == Phase::Idle && (self.is_stress_major_due() || self.is_major_due()) {
                    pause.begin_major();
                }
                pause.continue_major();
            });
        }
        self.pause(client, Budget::Until(Instant::now() + self.step_time()), |pause| {
            if self.young_bytes.get() >= self.books.borrow().pace.young_budget {
                pause.minor(true);
                if self.phase.get() == Phase::Idle && self.is_major_due() {
                    pause.begin_major();
                }
            }
            pause.continue_major();
        });
    }

    /// Frees all that is dead, however long that takes.
    pub fn collect(&self, client: &impl Client) {
        self.pause(client, Budget::Endless, |pause| pause.whole_major());
    }

    /// Collects, moves what it can out of sparse arenas, and gives all free pages back to the system.
    pub fn compact(&self, client: &impl Client) {
        self.compact_arenas(client);
        // Large cells come from the system's allocator, which keeps what they free.
        colobus_os::trim_allocator();
    }

    fn compact_arenas(&self, client: &impl Client) {
        self.pause(client, Budget::Endless, |pause| {
            pause.is_idle = true;
            pause.whole_major();
            for arena in &mut self.books.borrow_mut().arenas.all {
                arena.is_stuck = false;
            }
            pause.evacuation = Evacuation::Thorough;
            for _ in 0..=tuning::COMPACTION_PARTS {
                let in_use = self.books.borrow().arenas.bytes_in_use();
                pause.whole_major();
                if in_use < self.books.borrow().arenas.bytes_in_use() + tuning::EVACUATED_BYTES {
                    break;
                }
            }
            let arenas = &self.books.borrow().arenas;
            for (index, arena) in arenas.all.iter().enumerate() {
                if let Some(size) = arena.cell_size()
                    && arena.is_emptier_than(tuning::COMPACT_BELOW_PERCENT)
                {
                    self.region.release_gaps(index, size);
                }
            }
            self.region.release_bitmaps(arenas.all.len());
        });
    }

    /// Makes a heap that is not in use smaller, in one short pause. Says whether there is no more to do.
    pub fn shrink(&self, client: &impl Client) -> bool {
        if self.held_bytes() > tuning::QUICKLY_COMPACTED_BYTES {
            return self.collect_for(client, tuning::STEP_TIME);
        }
        self.compact_arenas(client);
        true
    }

    /// Works on a major collection for about this long, and starts one unless nothing has been allocated since the last.
    /// Says whether there is no more to do.
    pub fn collect_for(&self, client: &impl Client, time: Duration) -> bool {
        let is_done = || self.phase.get() == Phase::Idle && !self.has_changed_since_major();
        if !is_done() {
            let budget = Instant::now().checked_add(time).map_or(Budget::Endless, Budget::Until);
            self.pause(client, budget, |pause| {
                pause.is_idle = true;
                pause.is_eager = true;
                loop {
                    if self.phase.get() == Phase::Idle {
                        pause.begin_major();
                    }
                    pause.continue_major();
                    if self.phase.get() != Phase::Idle || is_done() || pause.budget.is_spent() {
                        break;
                    }
                }
            });
        }
        is_done()
    }

    /// The program has stopped running for now. In a process with many heaps, this gives back the room that is past its share.
    #[inline]
    pub fn shed(&self, client: &impl Client) {
        let Some(share) = self.excess_share() else { return };
        self.pause(client, Budget::Endless, |pause| {
            pause.minor(false);
            if self.phase.get() == Phase::Idle && self.is_major_due() {
                pause.begin_major();
            }
            pause.budget = Budget::Until(Instant::now() + tuning::STEP_TIME);
            pause.continue_major();
            let arenas = &mut self.books.borrow_mut().arenas;
            arenas.sort_free();
            arenas.release(&self.region, share / 2, usize::MAX);
        });
    }
}
