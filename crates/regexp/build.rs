//! Lists the emoji in one string. The `emojis` crate's own tables are full of pointers, which every process
//! would have to relocate as it starts.

use emojis::{Emoji, UnicodeVersion};

/// That of the ICU data which the other properties come from.
const VERSION: UnicodeVersion = UnicodeVersion::new(17, 0);

fn main() -> std::io::Result<()> {
    let all =
        emojis::iter().flat_map(|emoji| emoji.skin_tones().map_or_else(|| vec![emoji], Iterator::collect));
    let lines: Vec<_> = all.filter(|emoji| emoji.unicode_version() <= VERSION).map(Emoji::as_str).collect();
    let folder = std::env::var_os("OUT_DIR").expect("cargo sets it");
    println!("cargo::rerun-if-changed=build.rs");
    std::fs::write(std::path::Path::new(&folder).join("emoji.txt"), lines.join("\n"))
}
