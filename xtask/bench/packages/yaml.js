// @ts-check
// Edits a document and keeps its comments.

import { parse, parseDocument, stringify } from "yaml";

const text = `# Services
base: &base { retries: 3, ratio: .5 }
web:
  <<: *base
  ports: [80, 0x1BB] # both
  note: >
    folded
    text
`;
console.log(parse(text, { merge: true }));
const document = parseDocument(text);
document.addIn(["web", "ports"], 8080);
document.set("owner", "yes: no");
console.log(String(document), stringify({ lines: "a\nb", when: new Date(0), none: null }));
console.log(parseDocument("a: [1\nb: 2").errors.map((error) => [error.code, error.linePos?.[0]]));
