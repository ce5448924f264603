'use strict';

// Media types as https://mimesniff.spec.whatwg.org reads and writes them.

const { coded } = require('../errors');

const notToken = /[^!#$%&'*+\-.^_`|~A-Za-z0-9]/;
const notValue = /[^\t -~\x80-\xff]/;

const isToken = (text) => text !== '' && !notToken.test(text);
const trimEnd = (text) => text.replace(/[\t\n\r ]+$/, '');

function badSyntax(part, text, position) {
  const where = position < 0 ? '' : ` at ${position}`;
  return coded(TypeError, 'ERR_INVALID_MIME_SYNTAX', `The MIME syntax for a ${part} in "${text}" is invalid${where}`);
}

function readToken(text, part, source = text) {
  if (!isToken(text)) throw badSyntax(part, source, text.search(notToken));
  return text.toLowerCase();
}

/** The parameters of a media type. */
class MIMEParams {
  #values = new Map();

  delete(name) {
    this.#values.delete(`${name}`.toLowerCase());
  }

  get(name) {
    return this.#values.get(`${name}`.toLowerCase()) ?? null;
  }

  has(name) {
    return this.#values.has(`${name}`.toLowerCase());
  }

  set(name, value) {
    const key = readToken(`${name}`, 'parameter name');
    const text = `${value}`;
    if (notValue.test(text)) throw badSyntax('parameter value', text, text.search(notValue));
    this.#values.set(key, text);
  }

  entries() {
    return this.#values.entries();
  }

  keys() {
    return this.#values.keys();
  }

  values() {
    return this.#values.values();
  }

  [Symbol.iterator]() {
    return this.entries();
  }

  toString() {
    const quoted = (value) => (isToken(value) ? value : `"${value.replace(/["\\]/g, '\\$&')}"`);
    return Array.from(this.#values, ([name, value]) => `${name}=${quoted(value)}`).join(';');
  }

  toJSON() {
    return this.toString();
  }
}

/** A media type such as `text/html;charset=utf-8`. */
class MIMEType {
  #type;
  #subtype;
  #params = new MIMEParams();

  /** @param {string} input */
  constructor(input) {
    const source = `${input}`;
    const parts = /^[\t\n\r ]*([^/]*)\/([^;]*)([\s\S]*)/.exec(trimEnd(source));
    if (!parts) throw badSyntax('type', source, -1);
    this.#type = readToken(parts[1], 'type', source);
    this.#subtype = readToken(trimEnd(parts[2]), 'subtype', source);
    const parameter = /;[\t\n\r ]*([^;=]*)(?:=(?:"((?:[^"\\]|\\[\s\S]?)*)[^;]*|([^;]*)))?/g;
    for (const [, name, quoted, bare = ''] of parts[3].matchAll(parameter)) {
      const value = quoted?.replace(/\\([\s\S])/g, '$1') ?? (trimEnd(bare) || undefined);
      if (value !== undefined && isToken(name) && !notValue.test(value) && !this.#params.has(name)) this.#params.set(name, value);
    }
  }

  /** @type {(input: string) => MIMEType | null} */
  static parse(input) {
    const source = `${input}`;
    try {
      return new MIMEType(source);
    } catch {
      return null;
    }
  }

  get type() {
    return this.#type;
  }

  set type(value) {
    this.#type = readToken(`${value}`, 'type');
  }

  get subtype() {
    return this.#subtype;
  }

  set subtype(value) {
    this.#subtype = readToken(`${value}`, 'subtype');
  }

  get essence() {
    return `${this.#type}/${this.#subtype}`;
  }

  get params() {
    return this.#params;
  }

  toString() {
    const params = this.#params.toString();
    return params ? `${this.essence};${params}` : this.essence;
  }

  toJSON() {
    return this.toString();
  }
}

module.exports = { MIMEParams, MIMEType };
