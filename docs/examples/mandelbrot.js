// Draws the Mandelbrot set. Try it with `--stats`, or with `--dump=mir --filter=escapeTime`.

class Complex {
  constructor(re, im) {
    this.re = re;
    this.im = im;
  }

  squaredPlus({ re, im }) {
    return new Complex(this.re * this.re - this.im * this.im + re, 2 * this.re * this.im + im);
  }

  get norm() {
    return this.re * this.re + this.im * this.im;
  }
}

function escapeTime(c, limit) {
  let turns = 0;
  for (let z = c; turns < limit && z.norm <= 4; z = z.squaredPlus(c)) turns++;
  return turns;
}

const SHADES = " .:-=+*#%";
const LIMIT = 20_000;
for (let row = -11; row <= 11; row++) {
  const times = Array.from({ length: 72 }, (_, column) => escapeTime(new Complex(column / 26 - 2.1, row / 10), LIMIT));
  console.log(times.map(turns => (turns === LIMIT ? "@" : SHADES[Math.min(turns >> 1, SHADES.length - 1)])).join(""));
}
