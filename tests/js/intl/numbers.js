const format = (locale, options, value) => new Intl.NumberFormat(locale, options).format(value);

assertEq((12.5).toLocaleString("de-DE", { style: "currency", currency: "EUR" }), "12,50\u00a0€");
assertEq((12345678.9).toLocaleString("en-IN"), "1,23,45,678.9");
assertEq((12345678901234567890n).toLocaleString("ar-EG"), "١٢٬٣٤٥٬٦٧٨٬٩٠١٬٢٣٤٬٥٦٧٬٨٩٠");
assertEq([1000.5, 2].toLocaleString("de", { minimumFractionDigits: 2 }), "1.000,50,2,00");
assertEq(format("en", { notation: "compact" }, 999999), "1M");
assertEq(format("en", { maximumFractionDigits: 20 }, "0.12345678901234567891"), "0.12345678901234567891");

// The locale's own data wins over the root's, wherever ICU4X files it.
assertEq(format("en-US", { style: "unit", unit: "liter" }, 2), "2 L");
assertEq(format("en-US", { style: "unit", unit: "meter", unitDisplay: "narrow" }, 2), "2m");
assertEq(format("fr", { style: "currency", currency: "JPY" }, 2), "2\u00a0JPY");

// Each plural form is found.
const days = [0, 1, 2, 3, 11, 100].map((count) => format("ar-u-nu-latn", { style: "unit", unit: "day", unitDisplay: "long" }, count));
assertEq(days.join(), "0 يوم,يوم,يومان,3 أيام,11 يومًا,100 يوم");

// A formatter that is kept for one call is not used for another's locale or options.
for (let turn = 0; turn < 600; turn++) {
  assertEq((1000.5).toLocaleString(turn % 2 ? "de" : "en"), turn % 2 ? "1.000,5" : "1,000.5");
  const digits = { minimumIntegerDigits: 1 + (turn % 21), minimumFractionDigits: 1 + (turn % 20), useGrouping: false };
  assertEq((0).toLocaleString("en", digits).length, 3 + (turn % 21) + (turn % 20));
}
