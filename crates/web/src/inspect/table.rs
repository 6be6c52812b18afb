//! `console.table`.

use colobus_builtins::operations::{is_array, iterate};
use colobus_builtins::{Table, remaining_items};
use colobus_vm::{Class, Cx, GcVec, JsResult, JsString, Key, Object, Value, type_error};
use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use super::objects::gives_entries;
use super::{Options, inspect_with};
use crate::text::{Tally, text_of};

/// The elements that a cell shows of an array.
const MAX_ITEMS: usize = 3;
/// A cell shows only the class of an object with more properties.
const MAX_PROPERTIES: usize = 2;

/// Gives `None` for data that has no rows. `columns` is undefined, or an array of those to show.
pub fn table(cx: &Cx, data: Value, columns: Value) -> JsResult<Option<String>> {
    if !columns.is_undefined() && !is_array(cx, columns)? {
        return Err(type_error!(cx, "The columns of a table must be an array, not {}", cx.describe(columns)));
    }
    let Some(data) = data.as_object().filter(|data| !data.is_callable()) else { return Ok(None) };
    let grid = Grid { cx, held: Tally::new(cx) };
    let columns = match data.class() {
        Class::Map => grid.of_collection(true, Table(data).cursor().flat_map(<[Value; 2]>::from))?,
        Class::Set => grid.of_collection(false, Table(data).cursor().map(|(key, _)| key))?,
        class @ (Class::MapIterator | Class::SetIterator) if gives_entries(cx, data) => {
            let entries = remaining_items(cx, data).filter_map(Value::as_object);
            let parts = entries.flat_map(|entry| (0..2).filter_map(move |index| entry.dense_element(index)));
            grid.of_collection(class == Class::MapIterator, parts)?
        }
        Class::MapIterator | Class::SetIterator => grid.of_collection(false, remaining_items(cx, data))?,
        _ => grid.of_properties(data, columns)?,
    };
    grid.render(&columns).map(Some)
}

/// The keys that `Object.keys` gives.
fn names(cx: &Cx, object: Object) -> JsResult<GcVec<Key>> {
    let mut names = GcVec::new(cx);
    for &key in object.own_keys(cx)?.iter().filter(|key| key.as_symbol().is_none()) {
        cx.poll()?;
        if object.is_enumerable(cx, key)? {
            names.push(cx, key)?;
        }
    }
    Ok(names)
}

/// Its heading, and then its cells as far as the last that is not empty.
type Column = Vec<String>;

struct Grid<'a> {
    cx: &'a Cx,
    held: Tally,
}

impl Grid<'_> {
    /// Sets the cell in a row after the last that the column has. The heading is row zero.
    fn put(&self, column: &mut Column, row: usize, text: String) -> JsResult<()> {
        let added = (row + 1).saturating_sub(column.len());
        self.held.add(self.cx, text.len() + added * size_of::<String>())?;
        column.resize(row, String::new());
        column.push(text);
        Ok(())
    }

    fn cell(&self, value: Value) -> JsResult<String> {
        let cx = self.cx;
        let is_crowded = match value.as_object() {
            Some(object) if !object.is_callable() && !is_array(cx, value)? => {
                names(cx, object)?.len() > MAX_PROPERTIES
            }
            _ => false,
        };
        let levels = usize::from(!is_crowded);
        inspect_with(
            cx,
            value,
            Options { levels, max_items: MAX_ITEMS, line_width: usize::MAX, ..Options::default() },
        )
    }

    /// With `has_keys`, the items are a key and then its value in turn.
    fn of_collection(&self, has_keys: bool, items: impl Iterator<Item = Value>) -> JsResult<Vec<Column>> {
        let mut all = GcVec::<Value>::new(self.cx);
        for item in items {
            self.cx.poll()?;
            all.push(self.cx, item)?;
        }
        let headings: &[&str] = if has_keys { &["Key", "Values"] } else { &["Values"] };
        let mut columns = vec![vec!["(iteration index)".to_owned()]];
        columns.extend(headings.iter().map(|&heading| vec![heading.to_owned()]));
        for (index, items) in all.chunks(headings.len()).enumerate() {
            self.put(&mut columns[0], index + 1, index.to_string())?;
            for (column, &item) in columns[1..].iter_mut().zip(items) {
                self.put(column, index + 1, self.cell(item)?)?;
            }
        }
        Ok(columns)
    }

    /// A row for each property of `data`, and a column for each property of those.
    fn of_properties(&self, data: Object, wanted: Value) -> JsResult<Vec<Column>> {
        let cx = self.cx;
        let mut chosen = GcVec::<Key>::new(cx);
        if !wanted.is_undefined() {
            iterate(cx, wanted, |name| chosen.push(cx, name.to_js_string(cx).map(Value::from)?.to_key(cx)?))?;
        }
        // Its keys are the columns' names, in the order that they are shown.
        let order = Object::plain(cx);
        let mut named = FxHashMap::<String, Column>::default();
        let mut indices = vec!["(index)".to_owned()];
        let mut values = vec!["Values".to_owned()];
        for (row, &index) in (1..).zip(names(cx, data)?.iter()) {
            self.put(&mut indices, row, text_of(cx, index.to_value(cx))?)?;
            let item = data.get(cx, index)?;
            let own_names = match item.as_object() {
                _ if !wanted.is_undefined() => None,
                Some(object) => Some(names(cx, object)?),
                None => {
                    self.put(&mut values, row, self.cell(item)?)?;
                    continue;
                }
            };
            for &key in own_names.as_ref().unwrap_or(&chosen).iter() {
                let cell = match item.as_object() {
                    Some(object) if object.get_own(cx, key)?.is_some() => self.cell(object.get(cx, key)?)?,
                    _ => String::new(),
                };
                let name = text_of(cx, key.to_value(cx))?;
                if !named.contains_key(&name) {
                    self.held.add(cx, 2 * name.len())?;
                    order.create(cx, key, Value::UNDEFINED)?;
                }
                self.put(named.entry(name).or_insert_with_key(|name| vec![name.clone()]), row, cell)?;
            }
        }
        let mut columns = vec![indices];
        for key in names(cx, order)?.iter() {
            columns.extend(named.remove(&text_of(cx, key.to_value(cx))?));
        }
        if values.len() > 1 {
            columns.push(values);
        }
        Ok(columns)
    }

    fn render(&self, columns: &[Column]) -> JsResult<String> {
        let cx = self.cx;
        let mut widths = vec![0; columns.len()];
        for (column, width) in columns.iter().zip(&mut widths) {
            for cell in column {
                cx.poll()?;
                *width = cell.width().max(*width);
            }
        }
        let rows = columns[0].len();
        let row_bytes: usize = widths.iter().map(|width| width + "│  ".len()).sum();
        // A rule takes three bytes for each of a row's.
        JsString::check_length(cx, row_bytes.saturating_mul(rows + 9))?;
        let rule = |joint| widths.iter().map(|width| "─".repeat(width + 2)).collect::<Vec<_>>().join(joint);
        let mut text = format!("┌{}┐\n", rule("┬"));
        for row in 0..rows {
            for (column, width) in columns.iter().zip(&widths) {
                cx.poll()?;
                let cell = column.get(row).map_or("", String::as_str);
                text.extend(["│ ", cell, &" ".repeat(width - cell.width() + 1)]);
            }
            text += "│\n";
            if row == 0 {
                text += &format!("├{}┤\n", rule("┼"));
            }
        }
        Ok(text + &format!("└{}┘", rule("┴")))
    }
}
