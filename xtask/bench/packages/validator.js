// @ts-check
// Checks and cleans text, through the default export of CommonJS that Babel wrote.

import validator from "validator";

for (const text of ["ada@example.com", "https://example.com/a?b#c", "2001:db8::1", "4111 1111 1111 1111", "DE89370400440532013000", "2024-02-30"]) {
  const checks = { email: validator.isEmail, url: validator.isURL, ip: validator.isIP, card: validator.isCreditCard, iban: validator.isIBAN, date: validator.isDate };
  console.log(text, Object.entries(checks).flatMap(([name, check]) => (check(text) ? [name] : [])));
}
console.log(validator.normalizeEmail("A.da+news@GoogleMail.com"), validator.escape("<a href='/'>"));
