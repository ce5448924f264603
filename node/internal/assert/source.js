'use strict';

const { callers } = require('../engine/native');

const memberChain = /[\p{ID_Continue}$.?]/u;
const stringsAndBrackets = /(['"`])(?:\\.|(?!\1).)*\1|[()]/g;

/** The call around a column, as far as this line holds it. */
function callAt(line, column) {
  let start = column;
  while (start > 0 && memberChain.test(line[start - 1])) start--;
  const text = line.slice(start);
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(stringsAndBrackets)) {
    if (token === '(') depth++;
    else if (token === ')' && --depth <= 0) return text.slice(0, index + 1);
  }
  return text;
}

/**
 * Quotes the call of the assertion that is failing.
 * @returns {string | undefined} nothing if the caller is not in a file that can be read
 */
exports.describeFalsy = () => {
  const [, file, line, column] = callers(20, false).find(([, name]) => name && !name.startsWith('node:')) ?? [];
  try {
    const source = require('../fs').readFileSync(file.startsWith('file:') ? new URL(file) : file, 'utf8');
    const call = callAt(source.split(/\r\n|[\n\r\u2028\u2029]/)[line - 1], column - 1);
    return call ? `The expression evaluated to a falsy value:\n\n  ${call}\n` : undefined;
  } catch {
    // The failed assertion matters more than a fault in describing it.
    return undefined;
  }
};
