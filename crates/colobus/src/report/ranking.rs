//! Which of a journal's notes are worth telling, and in what order.

use std::cmp::Reverse;
use std::time::Duration;

use colobus_abi::Reason;
use colobus_bytecode::FunctionKind;
use colobus_vm::Change;
use colobus_vm::journal::{Log, Note, Obstacle, Topic};
use colobus_vm::tuning::{MAX_STUBS, SAMPLE_INTERVAL};

/// Code that is reached late costs any function a bailout or two. From this many on, they are news.
const MANY_BAILOUTS: u64 = 3;

/// How much of its function's time a note is likely to explain, against others. Zero if it is not news.
/// `bailouts` counts all those of the function.
fn gravity(note: &Note, bailouts: u64) -> u32 {
    let is_crowded = note.cases.len() > usize::from(MAX_STUBS);
    match note.topic {
        Topic::NotOptimized(_) => 64,
        Topic::Shapes if is_crowded => 32,
        Topic::Callees => 16,
        Topic::Keys if is_crowded => 8,
        Topic::Uncached => 8,
        Topic::Operands if note.is_mixed => 8,
        Topic::Fuse { change, is_prototype } => {
            let is_lasting = matches!(change, Change::IndexedPrototype | Change::DetachedBuffer);
            if is_prototype || is_lasting || !note.lost.is_empty() { 16 } else { 4 }
        }
        Topic::Bailout(Reason::NeverRan) => u32::from(bailouts >= MANY_BAILOUTS),
        Topic::Bailout(_) => 4 * note.count.min(16) as u32,
        Topic::NotInlined(_) if note.cases.is_empty() => 0,
        Topic::NotInlined(Obstacle::Recursive | Obstacle::TooDeep | Obstacle::CallerFull) => 1,
        Topic::NotInlined(_) => 2,
        Topic::Shapes | Topic::Keys | Topic::Operands => 0,
    }
}

/// The notes that are news, the gravest first.
pub fn ranked(log: &Log) -> Vec<&Note> {
    let mut bailouts = vec![0; log.functions.len()];
    // A top level runs once, so it cannot but reach new code after each of its loops.
    let can_repeat = |note: &Note| {
        !matches!(
            log.functions[note.site.function].function.info.kind,
            FunctionKind::Script | FunctionKind::Module
        )
    };
    for note in log.notes.iter().filter(|note| matches!(note.topic, Topic::Bailout(_)) && can_repeat(note)) {
        bailouts[note.site.function] += note.count;
    }
    // An inlined function's time is hidden in its hosts', so it is taken to have a share of theirs.
    let mut guests = vec![1; log.functions.len()];
    for &host in log.functions.iter().flat_map(|function| &function.hosts) {
        guests[host] += 1;
    }
    let heat = |id: usize| {
        let shares = log.functions[id].hosts.iter().map(|&host| log.functions[host].time / guests[host]);
        log.functions[id].time + shares.sum::<Duration>()
    };
    let total: Duration = log.functions.iter().map(|function| function.time).sum();
    let weight = |note: &Note| {
        let time = match note.topic {
            // It slows code anywhere, and by no telling how much.
            Topic::Fuse { .. } if note.victims.is_empty() => total / 16,
            Topic::Fuse { .. } => note.victims.iter().map(|&victim| heat(victim)).sum(),
            _ => heat(note.site.function),
        };
        (time + SAMPLE_INTERVAL) * gravity(note, bailouts[note.site.function])
    };
    let mut notes: Vec<_> = log.notes.iter().map(|note| (weight(note), note)).collect();
    notes.retain(|(weight, _)| !weight.is_zero());
    notes.sort_by_key(|&(weight, _)| Reverse(weight));
    notes.into_iter().map(|(_, note)| note).collect()
}
