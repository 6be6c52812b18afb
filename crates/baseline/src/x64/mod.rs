//! The x86-64 back end.

mod function;
mod stub;

use colobus_cacheir::Id;
use colobus_masm::{Gpr, R8, R9, RAX, RCX, RDI, RDX, RSI};

pub use function::compile;
pub use stub::compile_stub;

/// The register of each value in a stub. A site passes its inputs in the first few.
const VALUES: [Gpr; Id::LIMIT] = [RAX, RDX, RCX, RSI, RDI, R8, R9];
