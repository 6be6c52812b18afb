// @ts-check
// Reads and writes CSV.

const Papa = require("papaparse");

const text = 'name;size;note\r\nAda;1.5;"says ""hi""; twice"\r\nBob;true;"two\nlines"\r\nCy;3\r\n';
const { data, errors, meta } = Papa.parse(text, { header: true, dynamicTyping: true, skipEmptyLines: true });
console.log(data, errors.map((error) => error.code), meta.delimiter);
console.log(JSON.stringify(Papa.unparse([...data, { name: "=1+1" }], { escapeFormulae: true })));
