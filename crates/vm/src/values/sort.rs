//! A stable sort that, unlike the standard library's, can be interrupted.

use crate::{Cx, JsResult};

/// If it fails, some items may be lost and others repeated. The caller reserves room for half of them.
pub fn sort<T: Copy>(cx: &Cx, items: &mut [T], is_less: impl Fn(&T, &T) -> JsResult<bool>) -> JsResult<()> {
    merge_sort(cx, items, &mut Vec::with_capacity(items.len() / 2), &is_less)
}

fn merge_sort<T: Copy>(
    cx: &Cx,
    items: &mut [T],
    spare: &mut Vec<T>,
    is_less: &impl Fn(&T, &T) -> JsResult<bool>,
) -> JsResult<()> {
    let middle = items.len() / 2;
    if middle == 0 {
        return Ok(());
    }
    merge_sort(cx, &mut items[..middle], spare, is_less)?;
    merge_sort(cx, &mut items[middle..], spare, is_less)?;
    cx.poll()?;
    if !is_less(&items[middle], &items[middle - 1])? {
        return Ok(());
    }
    spare.clear();
    for step in cx.steps(0..middle) {
        spare.extend_from_slice(&items[step?]);
    }
    let mut left = 0;
    let mut right = middle;
    while left < middle {
        cx.poll()?;
        let takes_right = right < items.len() && is_less(&items[right], &spare[left])?;
        items[left + right - middle] = if takes_right { items[right] } else { spare[left] };
        *(if takes_right { &mut right } else { &mut left }) += 1;
    }
    Ok(())
}
