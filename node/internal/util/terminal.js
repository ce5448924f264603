'use strict';

// The helpers that write for a terminal.

const { invalidArgType, invalidArgValue } = require('../errors');
const { checkBoolean, checkObject, checkOneOf, checkString } = require('../errors/check');
const stdio = require('../process/stdio');
const { colors, wantsColor } = require('./colors');

function codesOf(format) {
  if (typeof format !== 'string' || !format.startsWith('#')) {
    return colors[checkOneOf(format, 'format', Object.getOwnPropertyNames(colors))];
  }
  if (!/^#([0-9a-fA-F]{3}){1,2}$/.test(format))
    throw invalidArgValue('format', format, 'must be a valid hex color (#RGB or #RRGGBB)');
  const digits = format.length === 4 ? format.replace(/\w/g, '$&$&') : format;
  return [['38;2', ...digits.match(/\w\w/g).map((pair) => Number.parseInt(pair, 16))].join(';'), 39];
}

/** Turns a style on again wherever text nested in it turns it off. */
function wrap(text, [on, off]) {
  const open = `\x1b[${on}m`;
  const close = `\x1b[${off}m`;
  // Bold and dim share their closing code, so one does not replace the other.
  const reopen = off === 22 ? close + open : open;
  return { open, close, text: text.replaceAll(close, (_, at) => (at + close.length < text.length ? reopen : close)) };
}

/** @type {typeof import('util').styleText} */
exports.styleText = (format, text, options = {}) => {
  checkString(text, 'text');
  const validateStream = checkBoolean(checkObject(options, 'options').validateStream ?? true, 'options.validateStream');
  const stream = options.stream ?? undefined;
  if (validateStream && stream !== undefined) {
    if (![stream?.write, stream?.pipe, stream?.getReader, stream?.getWriter].some((method) => typeof method === 'function')) {
      throw invalidArgType('stream', ['ReadableStream', 'WritableStream', 'Stream'], stream);
    }
  }
  const styles = [format].flat().flatMap((name) => (name === 'none' ? [] : [codesOf(name)]));
  if (validateStream && !wantsColor(stream ?? stdio.terminalAt(1))) return text;
  let [before, inside, after] = ['', text, ''];
  for (const codes of styles) {
    const styled = wrap(inside, codes);
    [before, inside, after] = [before + styled.open, styled.text, styled.close + after];
  }
  return before + inside + after;
};

/** @type {(text: string) => string} */
exports.stripVTControlCharacters = (text) => {
  return checkString(text, 'str').includes('\x1b') || text.includes('\x9b') ? require('./native').stripEscapes(text) : text;
};

function isDebugging(section) {
  const wanted = require('../process/env').NODE_DEBUG;
  if (!wanted) return false;
  const pattern = wanted
    .replace(/[^\w*,]/g, '\\$&')
    .replaceAll('*', '.*')
    .replaceAll(',', '|');
  return new RegExp(`^(?:${pattern.toUpperCase()})$`).test(section);
}

/** @type {typeof import('util').debuglog} */
exports.debuglog = (name, onFirstUse) => {
  const section = String(name).toUpperCase();
  const enabled = isDebugging(section);
  const log = (...args) => {
    if (!enabled) return;
    const text = require('./format').formatList({ colors: wantsColor(stdio.terminalAt(2)) }, args);
    stdio.write(2, `${section} ${require('../process').pid}: ${text}\n`);
  };
  let used = false;
  const logger = (...args) => {
    const isFirst = !used;
    used = true;
    if (isFirst && typeof onFirstUse === 'function') onFirstUse(log);
    log(...args);
  };
  for (const fn of [log, logger])
    Object.defineProperty(fn, 'enabled', { get: () => enabled, enumerable: true, configurable: true });
  return logger;
};
