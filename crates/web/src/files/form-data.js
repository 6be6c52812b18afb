// Forms. https://xhr.spec.whatwg.org/#interface-formdata

const { TypeError } = require("natives");
const { SafeMap, each, filter, map, push } = require("platform/originals.js");
const { State, construct, find, interfaces, makeIterable, needs, toState, toWellFormed, unwrap, wrap } =
  require("platform/idl.js");
const { BlobState, FileState, makeFile } = require("files/blob.js");

/** The value is a string or a `File`. @typedef {{name: string, value: string | object}} Entry */

class FormState extends State {
  /** @param {Entry[]} entries */
  constructor(entries) {
    super();
    this.entries = entries;
  }

  pairs() {
    return this.entries;
  }

  /** @param {string} name */
  first(name) {
    for (let index = 0; index < this.entries.length; index++) {
      if (this.entries[index].name === name) return this.entries[index];
    }
    return undefined;
  }

  get isShownWhole() {
    return true;
  }

  show() {
    const groups = new SafeMap();
    each(this.entries, ({ name, value }) => {
      if (!groups.has(name)) groups.set(name, []);
      push(groups.get(name), value);
    });
    const shown = {};
    groups.forEach((values, name) => defineElement(shown, name, values.length === 1 ? values[0] : values));
    return shown;
  }
}

/** @param {string} method @param {IArguments} given The name, the value and perhaps a file's name. @returns {Entry} */
function toEntry(method, given) {
  needs(method, 2, given.length);
  const name = toWellFormed(given[0]);
  const blob = given.length > 2 ? toState(given[1], BlobState, "a Blob") : find(given[1], BlobState);
  if (blob === undefined) return { name, value: toWellFormed(given[1]) };
  const fileName = given.length > 2 && given[2] !== undefined ? toWellFormed(given[2]) : undefined;
  const isFile = blob instanceof FileState;
  if (isFile && fileName === undefined) return { name, value: blob.object };
  return { name, value: makeFile(blob.contents, blob.type, fileName ?? "blob", isFile ? blob.lastModified : undefined) };
}

/** @param {string} method @param {IArguments} given */
function toName(method, given) {
  needs(method, 1, given.length);
  return toWellFormed(given[0]);
}

class FormData {
  constructor(form = undefined) {
    if (form !== undefined) throw new TypeError("FormData takes no form, since there is no document");
    return construct(new.target, FormData, new FormState([]));
  }

  append(_name, _value) {
    const form = unwrap(this, FormState);
    const entry = toEntry("append", arguments);
    push(form.entries, entry);
  }

  delete(_name) {
    const form = unwrap(this, FormState);
    const name = toName("delete", arguments);
    form.entries = filter(form.entries, (entry) => entry.name !== name);
  }

  get(_name) {
    return unwrap(this, FormState).first(toName("get", arguments))?.value ?? null;
  }

  getAll(_name) {
    const form = unwrap(this, FormState);
    const name = toName("getAll", arguments);
    const found = filter(form.entries, (entry) => entry.name === name);
    return map(found, (entry) => entry.value);
  }

  has(_name) {
    return unwrap(this, FormState).first(toName("has", arguments)) !== undefined;
  }

  set(_name, _value) {
    const form = unwrap(this, FormState);
    const entry = toEntry("set", arguments);
    const first = form.first(entry.name);
    if (first === undefined) return push(form.entries, entry);
    first.value = entry.value;
    form.entries = filter(form.entries, (other) => other === first || other.name !== entry.name);
  }
}

makeIterable(FormData, FormState);

/** @param {Entry[]} entries */
function makeForm(entries) {
  return wrap(FormData, new FormState(entries));
}

module.exports = { ...interfaces({ FormData }), FormState, makeForm };
