//! [`eval`](https://tc39.es/ecma262/#sec-eval-x), as an indirect call meets it.

use colobus_vm::{Blueprint, NativeDef};

pub static EVAL: Blueprint =
    Blueprint::function(NativeDef::new("eval", 1, |cx, args| cx.eval(args.get(0))), &[]);
