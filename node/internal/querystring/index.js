'use strict';

const { coded } = require('../errors');

/** @type {(text: string, plusIsSpace?: boolean) => Uint8Array} */
function unescapeBuffer(text, plusIsSpace) {
  const spaced = plusIsSpace ? text.replaceAll('+', ' ') : text;
  const bytes = spaced.replace(/%([\da-f]{2})/gi, (_, digits) => String.fromCharCode(Number.parseInt(digits, 16)));
  return require('../buffer').Buffer.from(bytes, 'latin1');
}

/** @type {(text: string, plusIsSpace?: boolean) => string} */
function unescape(text, plusIsSpace) {
  try {
    return decodeURIComponent(text);
  } catch {
    return unescapeBuffer(text, plusIsSpace).toString();
  }
}

/** @type {(value: unknown) => string} */
function escape(value) {
  const text = `${value}`;
  try {
    return encodeURIComponent(text);
  } catch {
    throw coded(URIError, 'ERR_INVALID_URI', 'URI malformed');
  }
}

function toText(value) {
  return ['string', 'bigint', 'boolean'].includes(typeof value) || Number.isFinite(value) ? `${value}` : '';
}

/** @type {(fields: object, separator?: string, equals?: string, options?: { encodeURIComponent?: Function }) => string} */
function stringify(fields, separator, equals, options) {
  if (typeof fields !== 'object' || fields === null) return '';
  const encode = typeof options?.encodeURIComponent === 'function' ? options.encodeURIComponent : module.exports.escape;
  const pairs = [];
  for (const [name, values] of Object.entries(fields)) {
    const prefix = encode(name) + (equals || '=');
    for (const value of Array.isArray(values) ? values : [values]) pairs.push(prefix + encode(toText(value)));
  }
  return pairs.join(separator || '&');
}

function decoderFor(options) {
  const decode = typeof options?.decodeURIComponent === 'function' ? options.decodeURIComponent : module.exports.unescape;
  if (decode === unescape) {
    return (text) =>
      text.includes('%') && /%[\da-f]{2}/i.test(text) ? unescape(text.replaceAll('+', ' ')) : text.replaceAll('+', ' ');
  }
  return (text) => {
    const escaped = text.replaceAll('+', '%20');
    try {
      return escaped && decode(escaped);
    } catch {
      return unescape(escaped);
    }
  };
}

/**
 * @param {string} query
 * @param {string} [separator]
 * @param {string} [equals]
 * @param {{ maxKeys?: number, decodeURIComponent?: (text: string) => string }} [options]
 * @returns {Record<string, string | string[]>}
 */
function parse(query, separator, equals, options) {
  const fields = Object.create(null);
  if (typeof query !== 'string') return fields;
  const decode = decoderFor(options);
  const limit = typeof options?.maxKeys === 'number' ? options.maxKeys : 1000;
  const mark = `${equals || '='}`;
  for (const pair of query.split(`${separator || '&'}`, limit > 0 && limit < query.length ? limit : undefined)) {
    if (pair === '') continue;
    const at = pair.indexOf(mark);
    const name = decode(at < 0 ? pair : pair.slice(0, at));
    const value = at < 0 ? '' : decode(pair.slice(at + mark.length));
    if (fields[name] === undefined) fields[name] = value;
    else if (Array.isArray(fields[name])) fields[name].push(value);
    else fields[name] = [fields[name], value];
  }
  return fields;
}

module.exports = { unescapeBuffer, unescape, escape, stringify, encode: stringify, parse, decode: parse };
