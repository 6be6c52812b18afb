//! The page that `--explore` writes: one file, which asks for nothing else.
//!
//! It holds an index as JSON, and then each script and each function in a compressed part of its own, which
//! the page opens only to show it. A script's text reaches the page as data alone, and the page sets only
//! the text of elements, never their markup.

mod function;
mod index;

use std::io::{self, Write};

use colobus::unstable::vm::Cx;
use serde::Serialize;

use index::Index;

const PAGE: &str = include_str!("page/page.html");
const STYLE: &str = include_str!("page/page.css");
const SCRIPTS: [&str; 7] = [
    include_str!("page/data.js"),
    include_str!("page/list.js"),
    include_str!("page/layout.js"),
    include_str!("page/graph.js"),
    include_str!("page/timeline.js"),
    include_str!("page/function.js"),
    include_str!("page/main.js"),
];

/// Higher levels take several times as long, to save a tenth.
const COMPRESSION_LEVEL: u8 = 2;

fn write_part(out: &mut impl Write, id: &str, part: &impl Serialize) -> io::Result<()> {
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(&serde_json::to_vec(part)?, COMPRESSION_LEVEL);
    writeln!(out, r#"<script type="text/plain" id="{id}">{}</script>"#, data_encoding::BASE64.encode(&packed))
}

pub fn write_page(cx: &Cx, out: &mut impl Write) -> io::Result<()> {
    let journal = cx.journal().expect("the runtime was made to be explored");
    let index = Index::new(journal);
    writeln!(out, "{PAGE}<style>\n{STYLE}</style>")?;
    // Without `<`, nothing in it can end the element or start a comment.
    let json = serde_json::to_string(&index)?.replace('<', "\\u003c");
    writeln!(out, r#"<script type="application/json" id="index">{json}</script>"#)?;
    for (number, source) in index.sources.iter().enumerate() {
        let lines = (1..=source.line_column(u32::MAX).0).map(|line| source.line_text(line));
        write_part(out, &format!("source{number}"), &lines.collect::<Vec<_>>())?;
    }
    for id in 0..index.functions.len() {
        let bytecode = function::bytecode(cx, journal, id);
        write_part(out, &format!("function{id}"), &function::Forms::new(cx, &journal.log(), id, bytecode))?;
    }
    writeln!(out, "<script>\n'use strict';\n{}</script>", SCRIPTS.join("\n"))
}
