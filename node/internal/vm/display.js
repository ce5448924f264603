'use strict';

const displayed = new WeakSet();

/**
 * Puts the failing line of a script above an error's stack, if the script made the error.
 * @type {(error: unknown, code: string, filename: string, lineOffset: number, columnOffset: number) => void}
 */
function displaySource(error, code, filename, lineOffset, columnOffset) {
  if (!Error.isError(error) || displayed.has(error)) return;
  const { stack } = error;
  if (typeof stack !== 'string') return;
  const [, place = '', row, column] = /^ {4}at (.*):(\d+):(\d+)\)?$/m.exec(stack) ?? [];
  if (place !== filename && !place.endsWith(` (${filename}`)) return;
  const index = row - 1 - Math.max(lineOffset, 0);
  const line = code.split(/\r\n?|[\n\u2028\u2029]/)[index];
  if (line === undefined) return;
  const before = line.slice(0, column - 1 - (index === 0 ? Math.max(columnOffset, 0) : 0)).replace(/\bthrow\s+$/, '');
  displayed.add(error);
  Reflect.set(error, 'stack', `${filename}:${row}\n${line}\n${before.replace(/[^\t]/g, ' ')}^\n\n${stack}`);
}

module.exports = { displaySource };
