'use strict';

const { expose } = require('node:internal/web/idl');
const { headerValue, lowerToken } = require('./native');
const { byteString, describe, inspectAs, iterable, tooFew } = require('./webidl');

function textOf(value, method, what) {
  if (typeof value !== 'symbol') return `${value}`;
  throw new TypeError(`Headers${method}: ${what} is a symbol, which cannot be converted to a ByteString.`);
}

function refuse(method, text, part) {
  throw new TypeError(`Headers.${method}: "${byteString(text)}" is an invalid header ${part}.`);
}

function checkName(name, method) {
  const text = typeof name === 'string' ? name : textOf(name, `.${method}`, 'name');
  return lowerToken(text) ?? refuse(method, text, 'name');
}

function checkValue(value, method) {
  const text = typeof value === 'string' ? value : textOf(value, `.${method}`, 'value');
  return headerValue(text) ?? refuse(method, text.trim(), 'value');
}

/** @typedef {import('./forward').Arrival} Arrival */

const isIterable = (value) => Object(value) === value && typeof value[Symbol.iterator] === 'function';

let fromRaw, toRaw, arrivalOf, isFetched, copy, setDefault, pairsOf, shownOf;

class Headers {
  /** By lower-case name. @type {Map<string, { name: string, value: string, cookies?: string[], arrival?: Arrival }>} */
  #fields = new Map();
  #sorted;
  #immutable;
  #isFetched;

  /** @param {Iterable<[string, string]> | Record<string, string>} [init] */
  constructor(init = undefined) {
    if (init === undefined) return;
    if (Object(init) !== init) {
      const kinds = 'sequence<sequence<ByteString>>, record<ByteString, ByteString>';
      throw new TypeError(`Headers constructor: Argument 1 could not be converted to one of: ${kinds}.`);
    }
    const iterate = init[Symbol.iterator];
    if (typeof iterate !== 'function') this.#addRecord(init);
    else if (#fields in init && iterate === ownEntries) this.#addAll(init);
    else this.#addPairs(init);
  }

  #addRecord(record) {
    const names = Reflect.ownKeys(record);
    for (let index = 0; index < names.length; index++) {
      const name = names[index];
      if (typeof name === 'symbol') textOf(name, ' constructor', `Key Symbol(${name.description}) in init`);
      const value = record[name];
      if (typeof value === 'symbol') textOf(value, ' constructor', `init["${name}"]`);
      this.#add(checkName(name, 'append'), name, checkValue(value, 'append'));
    }
  }

  #addPairs(pairs) {
    let index = 0;
    for (const each of pairs) {
      if (!isIterable(each)) throw new TypeError(`Headers constructor: init[${index}] (${describe(each)}) is not iterable.`);
      const pair = [...each];
      if (pair.length !== 2) {
        throw new TypeError(`Headers constructor: expected name/value pair to be length 2, found ${pair.length}.`);
      }
      this.#add(checkName(pair[0], 'append'), `${pair[0]}`, checkValue(pair[1], 'append'));
      index++;
    }
  }

  #addAll(other) {
    other.#fields.forEach(({ name, value, cookies, arrival }, key) => {
      this.#fields.set(key, { name, value, cookies: cookies?.slice(), arrival });
    });
    this.#isFetched = other.#isFetched;
  }

  #add(key, name, value) {
    const field = this.#fields.get(key);
    if (field === undefined) {
      this.#put(key, name, value);
    } else {
      field.value += (key === 'cookie' ? '; ' : ', ') + value;
      field.cookies?.push(value);
      field.arrival = undefined;
    }
  }

  #put(key, name, value) {
    this.#fields.set(key, key === 'set-cookie' ? { name, value, cookies: [value] } : { name, value });
  }

  #willChange() {
    if (this.#immutable) throw new TypeError('immutable');
    this.#sorted = undefined;
  }

  append(name, value) {
    if (value === undefined && arguments.length < 2) throw tooFew('Headers.append', 2, arguments.length);
    const key = checkName(name, 'append');
    const text = checkValue(value, 'append');
    this.#willChange();
    this.#add(key, `${name}`, text);
  }

  delete(name) {
    if (arguments.length === 0) throw tooFew('Headers.delete', 1, 0);
    const key = checkName(name, 'delete');
    this.#willChange();
    this.#fields.delete(key);
  }

  get(name) {
    if (name === undefined && arguments.length === 0) throw tooFew('Headers.get', 1, 0);
    return this.#fields.get(checkName(name, 'get'))?.value ?? null;
  }

  has(name) {
    if (name === undefined && arguments.length === 0) throw tooFew('Headers.has', 1, 0);
    return this.#fields.has(checkName(name, 'has'));
  }

  set(name, value) {
    if (value === undefined && arguments.length < 2) throw tooFew('Headers.set', 2, arguments.length);
    const key = checkName(name, 'set');
    const text = checkValue(value, 'set');
    this.#willChange();
    this.#put(key, `${name}`, text);
  }

  getSetCookie() {
    return this.#fields.get('set-cookie')?.cookies.slice() ?? [];
  }

  static {
    fromRaw = (raw, immutable, arrival) => {
      const headers = new Headers();
      for (let index = 0; index < raw.length; index += 2) {
        const key = raw[index].toLowerCase();
        headers.#add(key, key, raw[index + 1]);
      }
      if (arrival !== undefined) for (const field of headers.#fields.values()) field.arrival = arrival;
      headers.#isFetched = arrival !== undefined;
      headers.#immutable = immutable;
      return headers;
    };
    arrivalOf = (headers, key) => headers.#fields.get(key)?.arrival;
    isFetched = (headers) => headers.#isFetched === true;
    toRaw = (headers) => {
      const raw = [];
      headers.#fields.forEach((field) => {
        if (field.cookies === undefined) raw.push(field.name, field.value);
        else for (const cookie of field.cookies) raw.push(field.name, cookie);
      });
      return raw;
    };
    copy = (headers, immutable = headers.#immutable) => {
      const result = new Headers();
      result.#addAll(headers);
      result.#immutable = immutable;
      return result;
    };
    setDefault = (headers, key, value) => {
      if (!headers.#fields.has(key)) headers.#put(key, key, value);
    };
    pairsOf = (headers) => {
      headers.#sorted ??= [...headers.#fields.keys()].sort().flatMap((key) => {
        const { value, cookies = [value] } = headers.#fields.get(key);
        return cookies.map((each) => [key, each]);
      });
      return headers.#sorted;
    };
    shownOf = (headers) => Object.fromEntries(Array.from(headers.#fields.values(), ({ name, value }) => [name, value]));
  }
}

iterable(Headers, pairsOf);
expose(Headers);
inspectAs(Headers, (headers, format) => `Headers ${format(shownOf(headers))}`);

const ownEntries = Headers.prototype.entries;

module.exports = {
  Headers,
  /** @type {(raw: string[], immutable?: boolean, arrival?: Arrival) => Headers} */
  fromRaw,
  /** For a field that is still as fetch got it. @type {(headers: Headers, lowerCaseName: string) => Arrival | undefined} */
  arrivalOf,
  /** Whether they are a fetched response's, or a copy. @type {(headers: Headers) => boolean} */
  isFetched,
  /** @type {(headers: Headers) => string[]} */
  toRaw,
  /** @type {(headers: Headers, immutable?: boolean) => Headers} */
  copy,
  /** For headers that no script has seen yet. @type {(headers: Headers, lowerCaseName: string, value: string) => void} */
  setDefault,
};
