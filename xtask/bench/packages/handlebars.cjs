// @ts-check
// Compiles templates with helpers and partials.

const Handlebars = require("handlebars");

Handlebars.registerHelper("money", (cents) => (cents / 100).toFixed(2));
Handlebars.registerPartial("line", "<li>{{@index}} {{name}}: {{money price}}{{#unless stock}} (sold out){{/unless}}</li>");
const page = Handlebars.compile("<h1>{{title}}</h1>{{{title}}}<ul>{{#each items}}{{> line}}{{else}}none{{/each}}</ul>");
console.log(page({ title: "A & B", items: [{ name: "<tea>", price: 350, stock: 2 }, { name: "jam", price: 1299 }] }));
console.log(page({ items: [] }), Handlebars.precompile("{{a.b}}"));
