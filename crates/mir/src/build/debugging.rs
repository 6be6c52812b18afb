//! Debuggable code. Only baseline code pauses, so optimized code bails out wherever it may have to.

use colobus_abi::Reason;

use super::Builder;
use super::generated::Debugging;
use crate::Op;

impl Builder<'_> {
    /// Comes at the start of the code and of each turn of a loop, so that stepping never passes optimized code by.
    pub(super) fn heed_debugger(&mut self) {
        if self.graph.capture.is_debuggable {
            self.frame_mut().before = None;
            self.emit(Op::HeedDebugger, &[]);
        }
    }
}

impl Debugging for Builder<'_> {
    /// A fuse pops if the waypoint is armed or disarmed after the capture.
    fn waypoint(&mut self, index: u32) {
        let debug = self.frame().code.debug.as_ref().expect("only debuggable code has waypoints");
        if debug.waypoints()[index as usize].is_armed() {
            self.bail(Reason::Debugger);
        }
    }
}
