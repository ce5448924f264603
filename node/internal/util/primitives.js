'use strict';

const namedEscapes = { '\b': '\\b', '\t': '\\t', '\n': '\\n', '\f': '\\f', '\r': '\\r', '\\': '\\\\' };
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what needs escaping
const unprintable = /[\x00-\x1f\\\x7f-\x9f]/g;

function escapeCharacter(character) {
  return namedEscapes[character] ?? `\\x${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
}

/** @type {(text: string) => string} */
function escapeText(text) {
  const escaped = text.replace(unprintable, escapeCharacter);
  if (escaped.isWellFormed()) return escaped;
  return Array.from(escaped, (point) => (point.isWellFormed() ? point : `\\u${point.charCodeAt(0).toString(16)}`)).join('');
}

/**
 * Picks the quotation mark that needs no escaping.
 * @type {(text: string) => string}
 */
function quote(text) {
  const escaped = escapeText(text);
  if (!text.includes("'")) return `'${escaped}'`;
  if (!text.includes('"')) return `"${escaped}"`;
  if (!text.includes('`') && !text.includes('${')) return `\`${escaped}\``;
  return `'${escaped.replaceAll("'", "\\'")}'`;
}

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** @type {(number: number | bigint, separated?: boolean) => string} */
function numeral(number, separated) {
  let text = Object.is(number, -0) ? '-0' : `${number}`;
  if (separated && !text.includes('e')) {
    const [whole, fraction] = text.split('.');
    text = whole.replace(/\B(?=(\d{3})+$)/g, '_') + (fraction ? `.${fraction.replace(/\d{3}(?=\d)/g, '$&_')}` : '');
  }
  return typeof number === 'bigint' ? `${text}n` : text;
}

function showString(view, whole, stylize) {
  const { maxStringLength, compact, breakLength } = view.options;
  const excess = whole.length - (maxStringLength ?? Infinity);
  const text = excess > 0 ? whole.slice(0, maxStringLength) : whole;
  const rest = excess > 0 ? `... ${counted(excess, 'more character')}` : '';
  if (compact === true || text.length <= 16 || text.length <= breakLength - view.indent - 4 || !text.includes('\n')) {
    return stylize(quote(text), 'string') + rest;
  }
  const lines = text.match(/[^\n]*\n|[^\n]+/g).map((line) => stylize(quote(line), 'string'));
  return lines.join(` +\n${' '.repeat(view.indent + 2)}`) + rest;
}

/**
 * @param {import('./inspect').View} view
 * @param {unknown} value
 * @param {(text: string, style: string) => string} [stylize]
 * @returns {string}
 */
function showPrimitive(view, value, stylize = view.stylize) {
  const type = typeof value;
  if (type === 'string') return showString(view, value, stylize);
  if (type === 'number' || type === 'bigint') return stylize(numeral(value, view.options.numericSeparator), type);
  return stylize(String(value), value === null ? 'null' : type);
}

module.exports = { counted, escapeText, numeral, quote, showPrimitive };
