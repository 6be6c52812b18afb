// @ts-check

/** A running FNV-1a hash of all that a driver produces. */
export class Digest {
  hash = 0x811c9dc5;
  length = 0;

  /** @param {string | Uint8Array} data */
  add(data) {
    let hash = this.hash;
    for (let i = 0; i < data.length; i++) {
      hash = Math.imul(hash ^ (typeof data === "string" ? data.charCodeAt(i) : data[i]), 0x01000193);
    }
    this.hash = hash;
    this.length += data.length;
  }

  print() {
    print(`${this.length} units, digest ${(this.hash >>> 0).toString(16)}`);
  }
}
