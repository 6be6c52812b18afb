const huge = "a".repeat(2 ** 26);
assertThrows(RangeError, () => new Intl.Locale(huge));
assertThrows(RangeError, () => new Intl.DateTimeFormat("en", { timeZone: huge }));
assertThrows(RangeError, () => Intl.getCanonicalLocales(Array.from({ length: 5000 }, (_, index) => `en-x-${index}`)));
assertThrows(RangeError, () => (1n << 200000n).toLocaleString());
