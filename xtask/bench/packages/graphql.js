// @ts-check
// Runs queries, good and bad, against a schema.

import { buildSchema, graphql, parse, print } from "graphql";

const schema = buildSchema(`
  enum Genre { POETRY PROSE }
  type Book { title: String!, genre: Genre!, pages: Int }
  type Query { books(genre: Genre, first: Int = 2): [Book!]! }
`);
const books = [{ title: "Odes", genre: "POETRY", pages: 90 }, { title: "Tales", genre: "PROSE", pages: "many" }];
const rootValue = {
  /** @param {{ genre?: string, first: number }} filter */
  books: async ({ genre, first }) => books.filter((book) => !genre || book.genre === genre).slice(0, first),
};
const query = "query ($genre: Genre) { all: books { ...parts } some: books(genre: $genre) { title } } fragment parts on Book { title pages }";
for (const source of [query, "{ books { titel } }", '{ __type(name: "Genre") { enumValues { name } } }']) {
  console.log(JSON.stringify(await graphql({ schema, source, rootValue, variableValues: { genre: "PROSE" } })));
}
console.log(print(parse(query)));
