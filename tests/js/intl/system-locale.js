// env: LC_ALL=de_CH.UTF-8 LANGUAGE=en
assertEq((1234.5).toLocaleString(), "1'234.5");
assertEq(new Intl.DateTimeFormat().resolvedOptions().locale, "de-CH");
