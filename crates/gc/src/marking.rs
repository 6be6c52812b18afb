//! The client's thread's part in marking: the roots, the opaque and the large cells, the marker's own work when no
//! helper keeps up with the program, and the pause in which marking ends.

use std::cell::RefCell;
use std::rc::Rc;

use colobus_threads::{Relay, Worker};

use crate::evacuate::Candidates;
use crate::major::Phase;
use crate::marker::{Marker, Orders, Reports};
use crate::pause::Pause;
use crate::{CellPtr, Client, Tracer, tuning, verify};

/// What a minor collection has traced.
#[derive(Default)]
pub(crate) struct Changes {
    pub orders: Orders,
    pub opaque: Vec<usize>,
}

/// What the client's thread has yet to trace or to send.
#[derive(Default)]
struct Backlog {
    orders: Orders,
    reports: Reports,
    /// Opaque cells whose memory is already counted, each with the items that an earlier visit has left.
    again: Vec<(usize, Option<usize>)>,
    /// What caches hold, until they have been reviewed.
    cached: Option<Vec<usize>>,
    /// What the white opaque cells own.
    external_bytes: usize,
}

pub(crate) struct Marking {
    /// Shared only so that the marker can be held while a minor collection adds to the rest.
    relay: Rc<Relay<Marker>>,
    backlog: Backlog,
    candidates: Candidates,
    /// The heap's count when marking began.
    first_external_bytes: usize,
}

impl Marking {
    pub fn keep(&mut self, cell: CellPtr) {
        self.backlog.orders.found.push(cell.address());
    }

    pub fn add_changes(&mut self, mut changes: Changes) {
        self.backlog.orders.take_from(&mut changes.orders);
        self.backlog.again.extend(changes.opaque.into_iter().map(|cell| (cell, None)));
    }
}

impl Backlog {
    fn add_visited(&mut self, tracer: &mut Tracer<'_>) {
        self.orders.found.append(&mut tracer.found);
        self.cached.as_mut().unwrap_or(&mut self.orders.found).append(&mut tracer.cached);
        self.orders.ephemerons.append(&mut tracer.ephemerons);
    }

    fn has_cells(&self) -> bool {
        !(self.reports.opaque.is_empty() && self.reports.large.is_empty() && self.again.is_empty())
    }
}

impl<C: Client> Pause<'_, C> {
    fn with_marking<T>(&self, visit: impl FnOnce(&mut Marking) -> T) -> T {
        visit(self.heap.marking.borrow_mut().as_mut().expect("a major collection is marking"))
    }

    /// Every cell is old and white.
    pub fn begin_marking(&mut self) {
        let heap = self.heap;
        let candidates = Candidates::choose(heap, self.evacuation);
        let marker = Marker::new::<C>(heap.region.whites(), candidates.allowances(heap));
        heap.major_number.update(|number| number.wrapping_add(1));
        heap.marking.replace(Some(Box::new(Marking {
            relay: Relay::new(marker).into(),
            backlog: Backlog { cached: self.client.wants_review().then(Vec::new), ..Backlog::default() },
            candidates,
            first_external_bytes: heap.external_bytes.get(),
        })));
        heap.phase.set(Phase::Marking);
        self.send_roots();
    }

    /// Gives the memory that they own. The stacks have been scanned in this pause.
    fn send_roots(&mut self) -> usize {
        let mut tracer = Tracer::major(self.heap);
        for &root in &self.stack_roots {
            tracer.visit(root);
        }
        self.client.trace_roots(&mut tracer);
        self.with_marking(|marking| marking.backlog.add_visited(&mut tracer));
        tracer.external_bytes
    }

    /// Goes on marking for as long as the pause may and the pace asks. Says whether marking has ended.
    pub fn mark(&mut self) -> bool {
        let relay = self.with_marking(|marking| marking.relay.clone());
        let progress = self.progress();
        self.exchange(&relay, None);
        self.heap.books.borrow_mut().stats.helped_cells += (self.progress() - progress) as u64;
        // With no helper to take them meanwhile, the orders would only pile up.
        while self.budget.is_bounded() && self.trace_backlog() && !self.budget.is_spent() {}
        self.exchange(&relay, None);

        let wanted = self.wanted_progress();
        let has_ended = (self.progress() < wanted || !relay.is_helped())
            && relay
                .with_worker(|marker| self.drain(&relay, marker, wanted) && self.try_to_end(&relay, marker));
        if !has_ended && let Some(helpers) = self.heap.helpers() {
            relay.ask_for_help(&helpers);
        }
        has_ended
    }

    fn progress(&self) -> usize {
        self.with_marking(|marking| marking.backlog.reports.progress)
    }

    /// Sends the orders and fetches the reports. If this thread has the marker, it says whether that has work.
    fn exchange(&self, relay: &Relay<Marker>, marker: Option<&mut Marker>) -> bool {
        self.with_marking(|Marking { backlog, .. }| {
            relay.with_mail(|mail| {
                mail.orders.take_from(&mut backlog.orders);
                let has_work = marker.is_some_and(|marker| marker.exchange(mail));
                backlog.reports.take_from(&mut mail.reports);
                has_work
            })
        })
    }

    /// Works until nothing is left, which it says, or until it has made the progress that is wanted or the pause is over.
    fn drain(&mut self, relay: &Relay<Marker>, marker: &mut Marker, wanted: usize) -> bool {
        // However far ahead it is, it does enough to catch up with a small minor collection.
        let mut least_pieces = tuning::LEAST_PIECES_PER_STEP;
        loop {
            if self.exchange(relay, Some(marker)) {
                marker.work();
            } else if !self.trace_backlog() {
                return true;
            }
            least_pieces = least_pieces.saturating_sub(1);
            if self.budget.is_spent() || least_pieces == 0 && self.progress() >= wanted {
                self.exchange(relay, Some(marker));
                return false;
            }
        }
    }

    /// Traces some of the cells that the marker cannot, and says whether there were any.
    fn trace_backlog(&self) -> bool {
        self.with_marking(|Marking { backlog, .. }| {
            let has_cells = backlog.has_cells();
            let mut tracer = Tracer::major(self.heap);
            for _ in 0..tuning::CELLS_PER_PIECE {
                if let Some(cell) = backlog.reports.opaque.pop() {
                    tracer.external_bytes = 0;
                    self.trace_opaque(backlog, &mut tracer, cell, None);
                    backlog.external_bytes += tracer.external_bytes;
                } else if let Some((cell, items_left)) = backlog.again.pop() {
                    self.trace_opaque(backlog, &mut tracer, cell, items_left);
                } else if let Some(word) = backlog.reports.large.pop() {
                    self.reach_large(backlog, word);
                }
                if tracer.found.len() + tracer.cached.len() + tracer.ephemerons.len() > tuning::PIECE_WORDS {
                    break;
                }
            }
            backlog.add_visited(&mut tracer);
            has_cells
        })
    }

    fn trace_opaque(&self, backlog: &mut Backlog, tracer: &mut Tracer<'_>, cell: usize, left: Option<usize>) {
        tracer.items_left = left;
        // SAFETY: the cell is old, and none is freed while marking lasts.
        self.client.trace_opaque(unsafe { CellPtr::at(cell) }, tracer);
        if let Some(left @ 1..) = tracer.items_left {
            backlog.again.push((cell, Some(left)));
        }
    }

    /// The word may be anything. If the cell has slid since it was read, its owner is sent again.
    fn reach_large(&self, backlog: &mut Backlog, word: usize) {
        let heap = self.heap;
        let Some(large) = heap.books.borrow().large.containing(word) else { return };
        if large.reached_in.replace(heap.major_number.get()) == heap.major_number.get() {
            return;
        }
        let cell = large.cell().address();
        // SAFETY: the cell is not freed.
        let contents = unsafe { C::contents(heap.region.base, cell) }.expect("no large cell is opaque");
        backlog.orders.spans.extend(contents.spans(cell).into_iter().filter(|span| !span.is_empty()));
        if contents.link != 0 {
            backlog.orders.found.push(contents.link);
        }
    }

    /// Marking ends if all that the roots and the young cells lead to can be marked in this pause.
    fn try_to_end(&mut self, relay: &Relay<Marker>, marker: &mut Marker) -> bool {
        self.promote_all();
        let root_bytes = self.send_roots();
        let roots = self.with_marking(|Marking { backlog, .. }| {
            backlog.orders.found.len() + backlog.orders.ephemerons.len()
        });
        self.budget.extend_for_ending(roots);
        if !self.drain(relay, marker, usize::MAX) {
            return false;
        }
        let heap = self.heap;
        if let Some(mut cached) = self.with_marking(|marking| marking.backlog.cached.take()) {
            self.client.review_caches(&Tracer::major(heap));
            self.with_marking(|marking| marking.backlog.orders.found.append(&mut cached));
            if !self.drain(relay, marker, usize::MAX) {
                return false;
            }
        }
        let marking = heap.marking.take().expect("a major collection is marking");
        heap.note_marked(marking.backlog.reports.progress);
        let noted_bytes = heap.external_bytes.get() - marking.first_external_bytes;
        heap.external_bytes.set(marking.backlog.external_bytes + root_bytes + noted_bytes);
        heap.phase.set(Phase::Pruning);
        verify::nothing_reaches_white(heap, self.client, "missing marking barrier");

        let mut tracer = Tracer::major(heap);
        tracer.asked = (!marking.candidates.is_empty()).then(RefCell::default);
        self.client.sweep_weak(&tracer);
        if let Some(asked) = tracer.asked {
            for cell in asked.into_inner() {
                marker.referrers.pin(cell, cell.wrapping_sub(heap.region.base));
            }
            marking.candidates.evacuate(heap, self.client, &marker.referrers);
        }
        true
    }
}
