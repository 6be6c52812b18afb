const huge = "a".repeat(2 ** 26);
assertThrows(RangeError, () => new Intl.Locale(huge));
assertThrows(RangeError, () => new Intl.DateTimeFormat("en", { timeZone: huge }));
assertThrows(RangeError, () => Intl.getCanonicalLocales({ length: 2 ** 53 - 1 }));
assertThrows(RangeError, () => (1n << 200000n).toLocaleString());
