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

/**
 * Does a job this many times, and prints the digest of what it gives. A host that times warm starts takes the job instead.
 * @param {number} count
 * @param {(index: number) => string} job
 */
export function repeat(count, job) {
  if (typeof takeJob === "function") return takeJob(job);
  const digest = new Digest();
  for (let index = 0; index < count; index++) digest.add(job(index));
  digest.print();
}
