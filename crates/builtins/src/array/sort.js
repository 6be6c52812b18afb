// Sorting with a comparator: a stable merge sort of runs. A list is an array without holes, so
// reading and writing within its length never reaches a prototype.
"use strict";

/** @typedef {(a: any, b: any) => any} Comparator */

/**
 * https://tc39.es/ecma262/#sec-array.prototype.sort
 * @param {Comparator=} compare
 */
function sort(compare) {
  checkComparator(compare);
  const object = thisObject(this, "Array.prototype.sort");
  const length = lengthOf(object);
  writeSorted(object, length, sortList(readForSort(object, length, true), compare));
  return object;
}

/**
 * https://tc39.es/ecma262/#sec-array.prototype.tosorted
 * @param {Comparator=} compare
 */
function toSorted(compare) {
  checkComparator(compare);
  const object = thisObject(this, "Array.prototype.toSorted");
  return sortList(readForSort(object, lengthOf(object), false), compare);
}

/** @param {unknown} compare */
function checkComparator(compare) {
  if (compare !== undefined && typeof compare !== "function") {
    throwTypeError("The comparison function must be either a function or undefined");
  }
}

/**
 * Sorts a list in which any undefined is already at the end.
 * @param {unknown[]} list
 * @param {Comparator=} compare
 */
function sortList(list, compare) {
  let count = list.length;
  while (count > 0 && list[count - 1] === undefined) count--;
  if (count < 2) return list;
  if (compare === undefined) sortByText(list, count);
  else mergeSort(list, count, compare);
  return list;
}

/**
 * Sorts the first `count` values of a list in place.
 * @param {unknown[]} list
 * @param {number} count
 * @param {Comparator} compare
 */
function mergeSort(list, count, compare) {
  let width = count;
  while (width > 32) width = (width + 1) >>> 1;
  for (let start = 0; start < count; start += width) {
    sortRun(list, start, start + width < count ? start + width : count, compare);
  }
  if (width === count) return;
  const spare = readForSort(list, count, false);
  for (; width < count; width *= 2) {
    for (let middle = width; middle < count; middle += 2 * width) {
      mergeRuns(list, spare, middle - width, middle, middle + width < count ? middle + width : count, compare);
    }
  }
}

/**
 * Extends by binary insertion whatever order the range starts with. Programs whose comparators are
 * not consistent have come to rely on this sequence of comparisons for short arrays.
 * @param {unknown[]} list
 * @param {number} start
 * @param {number} end
 * @param {Comparator} compare
 */
function sortRun(list, start, end, compare) {
  if (end - start < 2) return;
  const isDescending = +compare(list[start + 1], list[start]) < 0;
  let next = start + 2;
  while (next < end && +compare(list[next], list[next - 1]) < 0 === isDescending) next++;
  for (let low = start, high = next - 1; isDescending && low < high; low++, high--) {
    const lower = list[low];
    list[low] = list[high];
    list[high] = lower;
  }
  for (; next < end; next++) {
    const value = list[next];
    let low = start;
    for (let high = next; low < high; ) {
      const middle = (low + high) >> 1;
      if (+compare(value, list[middle]) < 0) high = middle;
      else low = middle + 1;
    }
    for (let index = next; index > low; index--) list[index] = list[index - 1];
    list[low] = value;
  }
}

/**
 * Merges two sorted ranges that meet at `middle`.
 * @param {unknown[]} list
 * @param {unknown[]} spare
 * @param {number} start
 * @param {number} middle
 * @param {number} end
 * @param {Comparator} compare
 */
function mergeRuns(list, spare, start, middle, end, compare) {
  if (!(+compare(list[middle], list[middle - 1]) < 0)) return;
  for (let index = start; index < middle; index++) spare[index] = list[index];
  let left = start;
  let right = middle;
  let next = start;
  while (left < middle && right < end) {
    const first = spare[left];
    const second = list[right];
    if (+compare(second, first) < 0) {
      list[next++] = second;
      right++;
    } else {
      list[next++] = first;
      left++;
    }
  }
  while (left < middle) list[next++] = spare[left++];
}
