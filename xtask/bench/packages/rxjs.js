// @ts-check
// Combines streams of values, at once and on timers. The package's modules import each other without extensions.

import { catchError, concatMap, delay, from, interval, lastValueFrom, of, range, retry, take, toArray, zip } from "rxjs";
import { bufferCount, filter, map, scan } from "rxjs/operators";

range(1, 12).pipe(filter((n) => n % 2 === 0), scan((sum, n) => sum + n, 0), bufferCount(4)).subscribe((sums) => console.log(sums));
const letters = from("abc").pipe(concatMap((letter) => of(letter).pipe(delay(2))));
console.log(await lastValueFrom(zip(interval(1).pipe(take(3)), letters).pipe(toArray())));

let tries = 0;
const failing = of(1).pipe(
  map(() => {
    throw new Error(`try ${++tries}`);
  }),
);
console.log(await lastValueFrom(failing.pipe(retry(2), catchError((error) => of(error.message)))));
