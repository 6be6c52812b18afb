//! The kernels of `cases.js`, with the same loops and the same arithmetic, in safe Rust.
//!
//! It takes the path of a script, runs the kernel that the script is named after, and prints a digest and a score.

#![forbid(unsafe_code)]

use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

const DURATION: Duration = Duration::from_millis(300);
const SIDE: usize = 256;
const COUNT: usize = SIDE * SIDE;
const ORDER: usize = 128;

fn noise<T: From<u8>>(length: usize) -> Vec<T> {
    let mut state = 1u32;
    let next = |_| {
        state = state.wrapping_mul(1103515245).wrapping_add(12345);
        T::from((state >> 24) as u8)
    };
    (0..length).map(next).collect()
}

fn reversed<T: Copy>(items: &[T]) -> Vec<T> {
    items.iter().rev().copied().collect()
}

/// Times a kernel that reads `input` and fills a result of this length.
fn measure<I: ?Sized, T: Copy + Default + Into<f64>>(input: &I, length: usize, run: impl Fn(&I, &mut [T])) {
    let mut result = vec![T::default(); length];
    let mut runs_per_second = || {
        let start = Instant::now();
        let mut runs = 0;
        while start.elapsed() < DURATION {
            run(black_box(input), black_box(&mut result));
            runs += 1;
        }
        f64::from(runs) / start.elapsed().as_secs_f64()
    };
    runs_per_second();
    let score = runs_per_second();
    let digest = result.iter().fold(0, |digest, &item| (digest * 31 + (item.into().abs() * 64.0) as u64) % 1000003);
    println!("digest {digest}\nscore {score:.0}");
}

fn grayscale(source: &[u8], target: &mut [u8]) {
    for i in (0..source.len()).step_by(4) {
        let gray = (77 * source[i] as u32 + 150 * source[i + 1] as u32 + 29 * source[i + 2] as u32) >> 8;
        target[i..i + 3].fill(gray as u8);
        target[i + 3] = source[i + 3];
    }
}

fn contrast(source: &[u8], target: &mut [u8]) {
    // Adding this rounds to even with no call, which `round_ties_even` needs SSE4.1 for.
    const ROUNDER: f64 = (1u64 << 52) as f64;
    for i in 0..source.len() {
        let level = (f64::from(source[i]) - 128.0) * 1.3 + 140.0;
        target[i] = (level.clamp(0.0, 255.0) + ROUNDER).to_bits() as u8;
    }
}

fn threshold(source: &[u8], target: &mut [u8]) {
    for i in 0..source.len() {
        target[i] = if source[i] > 100 { 255 } else { 0 };
    }
}

fn blur(source: &[u8], target: &mut [u8]) {
    let row = |at: usize| source[at - 1] as u32 + source[at] as u32 + source[at + 1] as u32;
    for y in 1..SIDE - 1 {
        for x in 1..SIDE - 1 {
            let at = y * SIDE + x;
            target[at] = ((row(at - SIDE) + row(at) + row(at + SIDE)) / 9) as u8;
        }
    }
}

fn mix([left, right]: &[Vec<f32>; 2], mixed: &mut [f32]) {
    for i in 0..mixed.len() {
        mixed[i] = (f64::from(left[i]) * 0.7 + f64::from(right[i]) * 0.3) as f32;
    }
}

fn matrix_rows([a, b]: &[Vec<f64>; 2], c: &mut [f64]) {
    c.fill(0.0);
    for i in 0..ORDER {
        for k in 0..ORDER {
            for j in 0..ORDER {
                c[i * ORDER + j] += a[i * ORDER + k] * b[k * ORDER + j];
            }
        }
    }
}

fn matrix_dots([a, b]: &[Vec<f64>; 2], c: &mut [f64]) {
    for i in 0..ORDER {
        for j in 0..ORDER {
            let mut sum = 0.0;
            for k in 0..ORDER {
                sum += a[i * ORDER + k] * b[k * ORDER + j];
            }
            c[i * ORDER + j] = sum;
        }
    }
}

fn statistics(samples: &[i32], result: &mut [i32]) {
    let mut sum = 0;
    let mut least = samples[0];
    let mut greatest = samples[0];
    for &sample in samples {
        sum += sample;
        least = least.min(sample);
        greatest = greatest.max(sample);
    }
    result.copy_from_slice(&[sum, least, greatest]);
}

fn crc_table() -> [u32; 256] {
    let step = |entry: u32, _| if entry & 1 != 0 { 0xedb88320 ^ (entry >> 1) } else { entry >> 1 };
    std::array::from_fn(|entry| (0..8).fold(entry as u32, step))
}

fn crc32((bytes, table): &(Vec<u8>, [u32; 256]), result: &mut [u32]) {
    let mut crc = u32::MAX;
    for &byte in bytes {
        crc = table[usize::from(crc as u8 ^ byte)] ^ (crc >> 8);
    }
    result[0] = !crc;
}

fn adler32(bytes: &[u8], result: &mut [u32]) {
    let mut low = 1;
    let mut high = 0;
    for &byte in bytes {
        low = (low + u32::from(byte)) % 65521;
        high = (high + low) % 65521;
    }
    result.copy_from_slice(&[low, high]);
}

fn sieve(_: &(), is_composite: &mut [u8]) {
    is_composite.fill(0);
    for prime in (2..).take_while(|prime| prime * prime < COUNT) {
        if is_composite[prime] == 0 {
            for multiple in (prime * prime..COUNT).step_by(prime) {
                is_composite[multiple] = 1;
            }
        }
    }
}

fn mandelbrot(_: &(), escapes: &mut [u8]) {
    for (pixel, escape) in (0..).zip(escapes) {
        let real = f64::from(pixel & 63) / 24.0 - 2.0;
        let imaginary = f64::from(pixel >> 6) / 24.0 - 1.3;
        let (mut x, mut y) = (0.0, 0.0);
        let mut turns = 0;
        while turns < 100 && x * x + y * y < 4.0 {
            (x, y) = (x * x - y * y + real, 2.0 * x * y + imaginary);
            turns += 1;
        }
        *escape = turns;
    }
}

struct Body {
    place: [f64; 3],
    speed: [f64; 3],
    mass: f64,
}

fn n_body(places: &[f64], result: &mut [f64]) {
    let body = |i: usize| Body {
        place: [0, 1, 2].map(|axis| places[i + axis] + 0.5),
        speed: [0.1; 3],
        mass: i as f64 + 0.5,
    };
    let mut bodies: Vec<_> = (0..places.len()).step_by(3).map(body).collect();
    for _ in 0..10 {
        let mut rest = &mut bodies[..];
        while let [a, others @ ..] = rest {
            for b in others.iter_mut() {
                let apart = [0, 1, 2].map(|axis| a.place[axis] - b.place[axis]);
                let square = apart[0] * apart[0] + apart[1] * apart[1] + apart[2] * apart[2] + 0.01;
                let pull = 0.01 / (square * square.sqrt());
                for axis in 0..3 {
                    a.speed[axis] -= apart[axis] * b.mass * pull;
                    b.speed[axis] += apart[axis] * a.mass * pull;
                }
            }
            rest = others;
        }
        for body in &mut bodies {
            for axis in 0..3 {
                body.place[axis] += body.speed[axis];
            }
        }
    }
    for (sum, body) in result.iter_mut().zip(&bodies) {
        *sum = body.place[0] + body.place[1] + body.place[2];
    }
}

fn main() {
    let script = std::env::args().nth(1).unwrap_or_default();
    let bytes: Vec<u8> = noise(COUNT);
    let samples: Vec<f32> = noise(COUNT / 8);
    let matrix: Vec<f64> = noise(ORDER * ORDER);
    match Path::new(&script).file_stem().and_then(|name| name.to_str()).unwrap_or_default() {
        "grayscale" => measure(&noise(COUNT * 4)[..], COUNT * 4, grayscale),
        "contrast" => measure(&bytes[..], COUNT, contrast),
        "threshold" => measure(&bytes[..], COUNT, threshold),
        "blur" => measure(&bytes[..], COUNT, blur),
        "mix" => measure(&[samples.clone(), reversed(&samples)], COUNT / 8, mix),
        "matrix-rows" => measure(&[matrix.clone(), reversed(&matrix)], ORDER * ORDER, matrix_rows),
        "matrix-dots" => measure(&[matrix.clone(), reversed(&matrix)], ORDER * ORDER, matrix_dots),
        "statistics" => measure(&noise(COUNT)[..], 3, statistics),
        "crc32" => measure(&(bytes, crc_table()), 1, crc32),
        "adler32" => measure(&bytes[..], 2, adler32),
        "sieve" => measure(&(), COUNT, sieve),
        "mandelbrot" => measure(&(), 64 * 64, mandelbrot),
        "n-body" => measure(&noise(64 * 3)[..], 64, n_body),
        other => eprintln!("there is no kernel named {other:?}"),
    }
}
