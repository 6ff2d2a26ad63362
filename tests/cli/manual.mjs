// What the README and the pages under docs/ tell a reader to type.
import { globSync, readFileSync } from 'node:fs';

const pages = ['README.md', ...globSync('docs/*.md').sort()].map((file) => ({
  file,
  text: readFileSync(file, 'utf8'),
}));

/** The code blocks in one language, each with its page. */
export const blocks = (language) =>
  pages.flatMap(({ file, text }) =>
    [...text.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms'))].map(([, code]) => ({ file, code })),
  );

/** The JSON blocks that are requests or saved states; `request` is the request itself. */
export const documents = blocks('json')
  .map(({ file, code }) => ({ file, document: JSON.parse(code) }))
  .map((found) => ({ ...found, request: found.document.request ?? found.document }))
  .filter(({ request }) => request.task);
