'use strict';

// Node's side of the differential test. It reads a JSON list of { request, from, importing }
// and prints, for each, the file that it leads to or the error's class and code.

const { readFileSync } = require('node:fs');
const { createRequire, isBuiltin, registerHooks } = require('node:module');
const { fileURLToPath, pathToFileURL } = require('node:url');

if (!process.version.startsWith('v26.')) throw new Error(`This needs Node 26, not ${process.version}. Set NODE.`);

const askings = JSON.parse(readFileSync(0, 'utf8'));
const answers = [];

function answer(importing, resolve) {
  askings.forEach((asking, index) => {
    if (asking.importing !== importing) return;
    try {
      answers[index] = resolve(asking);
    } catch (error) {
      answers[index] = `${error.name} [${error.code ?? ''}]`;
    }
  });
}

answer(false, ({ request, from }) => {
  const found = createRequire(from).resolve(request);
  return isBuiltin(found) ? found.replace(/^(node:)?/, 'node:') : found;
});

// import.meta.resolve does not insist that the file exists, so only a hook gets import's own answer.
registerHooks({
  resolve(specifier, context, next) {
    answer(true, ({ request, from }) => {
      const { url } = next(request, { ...context, parentURL: pathToFileURL(from).href });
      return url.startsWith('file:') ? fileURLToPath(url) : url;
    });
    return next(specifier, context);
  },
});
import('node:os').then(() => console.log(JSON.stringify(answers)));
