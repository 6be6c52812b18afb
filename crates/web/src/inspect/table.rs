//! `console.table`.

use colobus_vm::{Cx, JsResult, JsString, Object, Value};
use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use super::inspect;

/// The enumerable properties of an object, with their names.
fn visit(cx: &Cx, object: Object, mut each: impl FnMut(String, Value) -> JsResult<()>) -> JsResult<()> {
    for &key in object.own_keys(cx)?.iter().filter(|key| key.as_symbol().is_none()) {
        if object.is_enumerable(cx, key)? {
            each(key.to_string(), object.get(cx, key)?)?;
        }
    }
    Ok(())
}

/// A row for each property of `data`, and a column for each property of those.
pub fn table(cx: &Cx, data: Object) -> JsResult<String> {
    let (mut columns, mut rows) = (FxHashMap::<String, usize>::default(), vec![vec!["(index)".to_owned()]]);
    let mut size = 0;
    visit(cx, data, |index, item| {
        let mut row = vec![index];
        let mut put = |name: String, value| {
            let column = *columns.entry(name).or_insert_with_key(|name| {
                rows[0].push(name.clone());
                rows[0].len() - 1
            });
            row.resize(row.len().max(column + 1), String::new());
            row[column] = inspect(cx, value)?.lines().map(str::trim).collect::<Vec<_>>().join(" ");
            size += row[column].len();
            JsString::check_length(cx, size + rows.len() * rows[0].len() * size_of::<String>())
        };
        item.as_object()
            .map(|item| visit(cx, item, &mut put))
            .unwrap_or_else(|| put("Values".into(), item))?;
        rows.push(row);
        Ok(())
    })?;
    let width =
        |column| rows.iter().filter_map(|row| row.get(column)).map(|cell: &String| cell.width()).max();
    let widths: Vec<usize> = (0..rows[0].len()).filter_map(width).collect();
    JsString::check_length(cx, rows.len() * widths.iter().map(|width| width + 5).sum::<usize>())?;
    let rule = |joint| widths.iter().map(|width| "─".repeat(width + 2)).collect::<Vec<_>>().join(joint);
    let line = |row: &Vec<String>| {
        let cells = row.iter().map(String::as_str).chain(std::iter::repeat("")).zip(&widths);
        cells
            .map(|(cell, width)| format!("│ {cell}{} ", " ".repeat(width - cell.width())))
            .collect::<String>()
            + "│\n"
    };
    let body: String = rows[1..].iter().map(line).collect();
    Ok(format!("┌{}┐\n{}├{}┤\n{body}└{}┘", rule("┬"), line(&rows[0]), rule("┼"), rule("┴")))
}
