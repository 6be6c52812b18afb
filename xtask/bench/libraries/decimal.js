// @ts-check
// Works out the repayments of loans, in decimal arithmetic of 40 digits.

import { Decimal } from "decimal.js";
import { repeat } from "./digest.js";
import { below, times } from "./input.js";

Decimal.set({ precision: 40 });

repeat(400, () => {
  const months = 12 * (1 + below(20));
  const rate = new Decimal(1 + below(900)).div(10000).plus(1).ln().div(12).exp().minus(1);
  let owed = new Decimal(`${1000 + below(500000)}.${below(100)}`);
  const payment = owed.times(rate).div(new Decimal(1).minus(rate.plus(1).pow(-months))).toDecimalPlaces(2);
  return times(months, () => (owed = owed.plus(owed.times(rate)).minus(payment)).toFixed(2)).join();
});
