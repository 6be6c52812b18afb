//! Records and tuples, as their literals.

use colobus_vm::{Compound, JsResult};

use super::layout::Block;
use super::{Inspector, literal};

impl Inspector<'_> {
    pub(super) fn compound(&mut self, compound: Compound) -> JsResult<String> {
        let (cx, depth, items) = (self.cx, self.ancestors.len(), compound.items());
        if depth >= self.options.levels && !items.is_empty() {
            return Ok(format!("[{:?}]", compound.class()));
        }
        let (open, close) = compound.brackets();
        let mut block = Block { open: open.into(), close, is_list: compound.is_tuple(), ..Block::default() };
        self.ancestors.push(cx, compound.wrap(cx))?;
        self.latest_depth = depth;
        for (index, &item) in items.iter().enumerate().take(self.options.max_items) {
            let key = compound.keys().map(|keys| keys.items()[index].to_key(cx)).transpose()?;
            let label = match key {
                Some(key) => literal::key(cx, key)? + ": ",
                None => String::new(),
            };
            self.held.add(cx, label.len())?;
            block.entries.push(label + &self.nested(item)?);
            block.numbers += usize::from(item.is_number() || item.as_bigint().is_some());
        }
        self.ancestors.pop();
        block.omit(items.len().saturating_sub(self.options.max_items), "more item");
        block.render(self.cx, self.indent, self.latest_depth - depth, &self.options)
    }
}
