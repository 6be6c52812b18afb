//! A module's frames in stack traces.
//!
//! Wasmtime lists all of a store's frames at once, with nothing to show where scripts come between them. So each call out
//! of a module leaves an [`Exit`], from which its own can be counted.

use std::ptr::NonNull;

use colobus_vm::limits::MAX_SHOWN_NAME;
use colobus_vm::{Cx, ForeignSite, Throw};
use wasmtime::{FrameInfo, Module, WasmBacktrace};

use super::Group;
use super::internals::Stretch;
use crate::limits::TRACED_FRAMES;
use crate::runtime::Runtime;

/// A call out of a module that has yet to return. It is on the machine stack.
pub struct Exit {
    pub(super) group: Group,
    /// Of the native that entered the module.
    pub(super) frame: usize,
    pub(super) stretch: Stretch,
    pub(super) outer: Option<NonNull<Exit>>,
}

/// From the innermost out.
fn exits(cx: &Cx) -> impl Iterator<Item = &Exit> {
    // SAFETY: an exit is listed only while the call that owns it is running.
    let follow = |exit: Option<NonNull<Exit>>| exit.map(|exit| unsafe { exit.as_ref() });
    std::iter::successors(follow(Runtime::of(cx).innermost_exit.get()), move |exit| follow(exit.outer))
}

/// Each of a group's exits, with the number of frames that it has left.
fn exits_of(cx: &Cx, group: Group) -> impl Iterator<Item = (&Exit, usize)> {
    let mut exits = exits(cx).filter(move |exit| exit.group == group).peekable();
    std::iter::from_fn(move || {
        let exit = exits.next()?;
        // An import that is exported is called with no frame between, and sees the stretch of the exit before.
        let is_repeat = exits.peek().is_some_and(|outer| outer.stretch == exit.stretch);
        // SAFETY: its frames stay until the call returns.
        Some((exit, if is_repeat { 0 } else { unsafe { exit.stretch.frame_count(TRACED_FRAMES) } }))
    })
}

/// A [`colobus_vm::ForeignSites`].
pub fn sites(cx: &Cx, frame: usize, most: usize) -> Vec<ForeignSite> {
    let mut sites = Vec::new();
    if frame == cx.frame_address() {
        sites = Runtime::of(cx).trapped_sites.take();
    }
    for exit in exits(cx).take_while(|exit| exit.frame <= frame).filter(|exit| exit.frame == frame) {
        if sites.len() >= most {
            break;
        }
        let trace = WasmBacktrace::force_capture(exit.group);
        let mut frames = trace.frames().iter();
        for (other, count) in exits_of(cx, exit.group) {
            let own = frames.by_ref().take(count);
            if std::ptr::eq(other, exit) {
                sites.extend(own.take(most).map(|frame| exit.group.site(frame)));
                break;
            }
            own.last();
        }
    }
    sites.truncate(most);
    sites
}

impl Group {
    /// Has the error that `throw` makes show the frames that a trap has unwound.
    pub fn throw_trap(self, cx: &Cx, error: &wasmtime::Error, throw: impl FnOnce() -> Throw) -> Throw {
        let frames = error.downcast_ref::<WasmBacktrace>().map_or(&[][..], WasmBacktrace::frames);
        let is_whole = frames.len() < TRACED_FRAMES;
        let outer = if is_whole { exits_of(cx, self).map(|(_, count)| count).sum() } else { 0 };
        let sites = &Runtime::of(cx).trapped_sites;
        sites
            .set(frames[..frames.len().saturating_sub(outer)].iter().map(|frame| self.site(frame)).collect());
        let thrown = throw();
        sites.take();
        thrown
    }

    /// As in V8: `add (wasm://wasm/8f3a01c2:wasm-function[1]:0x3a)`.
    fn site(self, frame: &FrameInfo) -> ForeignSite {
        let modules = self.modules.borrow();
        let mut codes = modules.iter().rev().map(|module| module.code());
        let code = codes.find(|code| Module::same(&code.module, frame.module()));
        let offset = code.zip(frame.module_offset()).map_or(0, |(code, offset)| code.shifts.original(offset));
        let shown = |name: &str| name[..name.floor_char_boundary(MAX_SHOWN_NAME)].to_owned();
        let module = frame.module().name().map(shown);
        let prefix = module.as_ref().map_or(String::new(), |name| format!("{name}-"));
        let names: Vec<String> = module.into_iter().chain(frame.func_name().map(shown)).collect();
        let (digest, index) = (code.map_or(0, |code| code.digest), frame.func_index());
        ForeignSite {
            function_name: names.join("."),
            place: format!("wasm://wasm/{prefix}{digest:08x}:wasm-function[{index}]:{offset:#x}"),
        }
    }
}
