//! Making the objects that the parser has read. Those in one text tend to have the same keys, so a
//! few recent shapes are kept, and an object that fits one is made in a single step.

use colobus_vm::{Cx, Intrinsic, JsResult, Key, Layout, Object, Shape, Value, tuning};

const RECENT_SHAPES: usize = 32;

/// Lives on the stack, which keeps the shapes alive.
#[derive(Default)]
pub struct ObjectBuilder {
    recent: [Option<Shape>; RECENT_SHAPES],
}

impl ObjectBuilder {
    pub fn build(&mut self, cx: &Cx, keys: &[Key], values: &[Value]) -> JsResult<Object> {
        let (Some(&first), Some(&last)) = (keys.first(), keys.last()) else { return Ok(Object::plain(cx)) };
        let hash = first.hash().rotate_left(7) ^ last.hash() ^ keys.len() as u32;
        let recent = &mut self.recent[hash as usize % RECENT_SHAPES];
        let has_keys =
            |shape: &Shape| shape.properties().map(|property| property.key).eq(keys.iter().copied());
        if let Some(shape) = recent.filter(has_keys) {
            return Ok(Object::with_shape(cx, shape, values));
        }
        let room =
            if keys.len() > tuning::MAX_LITERAL_INLINE_PROPERTIES as usize { 0 } else { keys.len() as u8 };
        let root = Shape::root(cx, Some(cx.intrinsic(Intrinsic::ObjectPrototype)), Layout::plain(room));
        let object = Object::with_shape(cx, root, &[]);
        if room == 0 {
            object.make_unique(cx);
        }
        for (&key, &value) in keys.iter().zip(values) {
            cx.poll()?;
            object.create(cx, key, value)?;
        }
        *recent = Some(object.shape(cx)).filter(|shape| !shape.is_unique).or(*recent);
        Ok(object)
    }
}
