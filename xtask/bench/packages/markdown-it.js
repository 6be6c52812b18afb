// @ts-check
// Renders Markdown with links found in its text.

import MarkdownIt from "markdown-it";

const text = `# "Notes" -- (c) &copy;

Some *nested **emphasis***, \`code\`, <b>tags</b>, www.example.com and [a link](http://bücher.example/ä "title").

1. one
   - ~~two~~

> | a | b |
> |:--|--:|
> | 1 | 2 |

\`\`\`js
1 < 2
\`\`\`
`;
console.log(new MarkdownIt({ linkify: true, typographer: true }).render(text));
