//! The places at which a debugger can pause.

use colobus_masm::*;

use super::Compiler;
use crate::generated::Debugging;

impl Debugging for Compiler<'_> {
    fn waypoint(&mut self, index: u32) {
        let debug = self.code.debug.as_ref().expect("only debuggable code has waypoints");
        let flag = debug.waypoints()[index as usize].flag_address();
        let tell = self.runtime_call();
        self.masm.with_slow_path(
            |masm, is_wanted| {
                masm.branch(Cond::is_stepping(), is_wanted);
                masm.mov(W64, RESULT, Arg::Constant(flag as u64));
                masm.mov(W32, RESULT, RESULT.at(0));
                masm.branch(!W32.zero(RESULT), is_wanted);
            },
            tell,
        );
    }
}
