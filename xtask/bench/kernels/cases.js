// Numeric kernels, each of which `cases.rs` has too, in safe Rust. A score is runs a second, once warm.

/** @typedef {() => ArrayLike<number>} Run */

const WARM_UP_MS = 300;
const MEASURE_MS = 300;
const SIDE = 256;
const COUNT = SIDE * SIDE;
const ORDER = 128;

/** @type {Map<string, () => Run>} */
const cases = new Map();

/**
 * Declares a kernel.
 * @param {string} name
 * @param {() => Run} setUp Gives a function whose result is the same each time.
 */
function kernel(name, setUp) {
  cases.set(name, setUp);
}

/**
 * @param {string} name
 * @param {number} answer The digest of what the Rust version gives.
 */
function measure(name, answer) {
  const run = /** @type {() => Run} */ (cases.get(name))();
  /** @param {number} duration */
  const runsPerSecond = (duration) => {
    const start = Date.now();
    let runs = 0;
    for (; Date.now() - start < duration; runs++) run();
    return (runs * 1000) / (Date.now() - start);
  };
  runsPerSecond(WARM_UP_MS);
  const score = runsPerSecond(MEASURE_MS);
  const digest = Array.from(run()).reduce((digest, item) => (digest * 31 + Math.floor(Math.abs(item) * 64)) % 1000003, 0);
  if (digest !== answer) throw new Error(`${name} gave ${digest}, and not ${answer}`);
  print(`score ${score.toPrecision(4)}`);
}

/** @param {number} length */
function noise(length) {
  let state = 1;
  return Array.from({ length }, () => (state = (Math.imul(state, 1103515245) + 12345) | 0) >>> 24);
}

kernel("grayscale", () => {
  const source = Uint8ClampedArray.from(noise(COUNT * 4));
  const target = new Uint8ClampedArray(COUNT * 4);
  return () => {
    for (let i = 0; i < source.length; i += 4) {
      const gray = (77 * source[i] + 150 * source[i + 1] + 29 * source[i + 2]) >> 8;
      target[i] = target[i + 1] = target[i + 2] = gray;
      target[i + 3] = source[i + 3];
    }
    return target;
  };
});

kernel("contrast", () => {
  const source = Uint8Array.from(noise(COUNT));
  const target = new Uint8ClampedArray(COUNT);
  return () => {
    for (let i = 0; i < source.length; i++) target[i] = (source[i] - 128) * 1.3 + 140;
    return target;
  };
});

kernel("threshold", () => {
  const source = Uint8Array.from(noise(COUNT));
  const target = new Uint8Array(COUNT);
  return () => {
    for (let i = 0; i < source.length; i++) target[i] = source[i] > 100 ? 255 : 0;
    return target;
  };
});

kernel("blur", () => {
  const source = Uint8Array.from(noise(COUNT));
  const target = new Uint8Array(COUNT);
  return () => {
    for (let y = 1; y < SIDE - 1; y++) {
      for (let x = 1; x < SIDE - 1; x++) {
        const at = y * SIDE + x;
        const above = source[at - SIDE - 1] + source[at - SIDE] + source[at - SIDE + 1];
        const level = source[at - 1] + source[at] + source[at + 1];
        const below = source[at + SIDE - 1] + source[at + SIDE] + source[at + SIDE + 1];
        target[at] = (above + level + below) / 9;
      }
    }
    return target;
  };
});

kernel("mix", () => {
  const left = Float32Array.from(noise(COUNT / 8));
  const right = left.slice().reverse();
  const mixed = new Float32Array(COUNT / 8);
  return () => {
    for (let i = 0; i < mixed.length; i++) mixed[i] = left[i] * 0.7 + right[i] * 0.3;
    return mixed;
  };
});

kernel("matrix-rows", () => {
  const a = Float64Array.from(noise(ORDER * ORDER));
  const b = a.slice().reverse();
  const c = new Float64Array(ORDER * ORDER);
  return () => {
    c.fill(0);
    for (let i = 0; i < ORDER; i++) {
      for (let k = 0; k < ORDER; k++) {
        for (let j = 0; j < ORDER; j++) c[i * ORDER + j] += a[i * ORDER + k] * b[k * ORDER + j];
      }
    }
    return c;
  };
});

kernel("matrix-dots", () => {
  const a = Float64Array.from(noise(ORDER * ORDER));
  const b = a.slice().reverse();
  const c = new Float64Array(ORDER * ORDER);
  return () => {
    for (let i = 0; i < ORDER; i++) {
      for (let j = 0; j < ORDER; j++) {
        let sum = 0;
        for (let k = 0; k < ORDER; k++) sum += a[i * ORDER + k] * b[k * ORDER + j];
        c[i * ORDER + j] = sum;
      }
    }
    return c;
  };
});

kernel("statistics", () => {
  const samples = Int32Array.from(noise(COUNT));
  return () => {
    let sum = 0;
    let least = samples[0];
    let greatest = samples[0];
    for (let i = 0; i < samples.length; i++) {
      sum += samples[i];
      least = Math.min(least, samples[i]);
      if (samples[i] > greatest) greatest = samples[i];
    }
    return [sum, least, greatest];
  };
});

kernel("crc32", () => {
  const bytes = Uint8Array.from(noise(COUNT));
  const table = Int32Array.from({ length: 256 }, (_, entry) => {
    for (let bit = 0; bit < 8; bit++) entry = entry & 1 ? 0xedb88320 ^ (entry >>> 1) : entry >>> 1;
    return entry;
  });
  return () => {
    let crc = -1;
    for (let i = 0; i < bytes.length; i++) crc = table[(crc ^ bytes[i]) & 255] ^ (crc >>> 8);
    return [~crc >>> 0];
  };
});

kernel("adler32", () => {
  const bytes = Uint8Array.from(noise(COUNT));
  return () => {
    let low = 1;
    let high = 0;
    for (let i = 0; i < bytes.length; i++) {
      low = (low + bytes[i]) % 65521;
      high = (high + low) % 65521;
    }
    return [low, high];
  };
});

kernel("sieve", () => {
  const isComposite = new Uint8Array(COUNT);
  return () => {
    isComposite.fill(0);
    for (let prime = 2; prime * prime < COUNT; prime++) {
      if (isComposite[prime]) continue;
      for (let multiple = prime * prime; multiple < COUNT; multiple += prime) isComposite[multiple] = 1;
    }
    return isComposite;
  };
});

kernel("mandelbrot", () => {
  const escapes = new Uint8Array(64 * 64);
  return () => {
    for (let pixel = 0; pixel < escapes.length; pixel++) {
      const real = (pixel & 63) / 24 - 2;
      const imaginary = (pixel >> 6) / 24 - 1.3;
      let x = 0;
      let y = 0;
      let turns = 0;
      for (; turns < 100 && x * x + y * y < 4; turns++) {
        const next = x * x - y * y + real;
        y = 2 * x * y + imaginary;
        x = next;
      }
      escapes[pixel] = turns;
    }
    return escapes;
  };
});

kernel("n-body", () => {
  const places = noise(64 * 3).map((place) => place + 0.5);
  return () => {
    const bodies = [];
    for (let i = 0; i < places.length; i += 3) {
      bodies.push({ x: places[i], y: places[i + 1], z: places[i + 2], vx: 0.1, vy: 0.1, vz: 0.1, mass: i + 0.5 });
    }
    for (let step = 0; step < 10; step++) {
      for (let i = 0; i < bodies.length; i++) {
        const a = bodies[i];
        for (let j = i + 1; j < bodies.length; j++) {
          const b = bodies[j];
          const dx = a.x - b.x;
          const dy = a.y - b.y;
          const dz = a.z - b.z;
          const square = dx * dx + dy * dy + dz * dz + 0.01;
          const pull = 0.01 / (square * Math.sqrt(square));
          a.vx -= dx * b.mass * pull;
          a.vy -= dy * b.mass * pull;
          a.vz -= dz * b.mass * pull;
          b.vx += dx * a.mass * pull;
          b.vy += dy * a.mass * pull;
          b.vz += dz * a.mass * pull;
        }
      }
      for (const body of bodies) {
        body.x += body.vx;
        body.y += body.vy;
        body.z += body.vz;
      }
    }
    return bodies.map((body) => body.x + body.y + body.z);
  };
});
