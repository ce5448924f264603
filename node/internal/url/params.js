'use strict';

const { coded } = require('../errors');
const { checkFunction } = require('../errors/check');
const { INSPECT, expose, invalidThis, requireArguments } = require('./interface');
const native = require('./native');

/** @typedef {[name: string, value: string]} Pair */

const CONNECT = Symbol('connect');
const toText = (value) => native.wellFormed(`${value}`);
const decodeQuery = (query) => native.decodeForm(query[0] === '?' ? query.slice(1) : query);

function pairsFrom(init) {
  if (init === undefined) return [];
  if (Object(init) !== init) return decodeQuery(`${init}`);
  const iterate = init[Symbol.iterator];
  if (iterate === undefined || iterate === null)
    return [...new Map(Object.keys(init).map((key) => [toText(key), toText(init[key])]))];
  if (typeof iterate !== 'function') throw coded(TypeError, 'ERR_ARG_NOT_ITERABLE', 'Query pairs must be iterable');
  return Array.from(init, (entry) => {
    const pair = Object(entry) === entry && typeof entry[Symbol.iterator] === 'function' ? [...entry] : [];
    if (pair.length !== 2) throw coded(TypeError, 'ERR_INVALID_TUPLE', 'Each query pair must be an iterable [name, value] tuple');
    return pair.map(toText);
  });
}

function showValue(value, options) {
  return require('../util/inspect').inspect(value, { ...options, depth: options.depth === null ? null : options.depth - 1 });
}

// It reads the list afresh at each step, as the list may change meanwhile.
class PairIterator {
  #list;
  #select;
  #index = 0;

  constructor(list, select) {
    this.#list = list;
    this.#select = select;
  }

  static #check(value) {
    if (Object(value) !== value || !(#list in value)) throw invalidThis('URLSearchParamsIterator');
  }

  next() {
    PairIterator.#check(this);
    const pair = this.#list()[this.#index];
    if (pair === undefined) return { value: undefined, done: true };
    this.#index++;
    return { value: this.#select(pair), done: false };
  }

  [INSPECT](depth, options) {
    PairIterator.#check(this);
    if (depth < 0) return options.stylize('[Object]', 'special');
    const rest = this.#list().slice(this.#index).map(this.#select);
    const items = rest.map((item) => showValue(item, options));
    const isTall = showValue(rest, options).includes('\n');
    return `URLSearchParams Iterator {${isTall ? `\n  ${items.join(',\n  ')}` : ` ${items.join(', ')}`} }`;
  }
}
Object.setPrototypeOf(PairIterator.prototype, Object.getPrototypeOf(Object.getPrototypeOf([].keys())));
expose(PairIterator, 'URLSearchParams Iterator');

class URLSearchParams {
  /** @type {Pair[]} */
  #pairs;
  #changed;

  /** @param {string | Iterable<Pair> | Record<string, string>} [init] */
  constructor(init = undefined) {
    this.#pairs = pairsFrom(init);
  }

  static #check(value) {
    if (Object(value) !== value || !(#pairs in value)) throw invalidThis('URLSearchParams');
  }

  // Takes a URL's query, and tells the URL of each later change.
  [CONNECT](query, changed) {
    this.#pairs = decodeQuery(query);
    this.#changed = changed;
  }

  #matcher(name, value) {
    const wantedName = toText(name);
    const wantedValue = value === undefined ? undefined : toText(value);
    return (pair) => pair[0] === wantedName && (wantedValue === undefined || pair[1] === wantedValue);
  }

  get size() {
    URLSearchParams.#check(this);
    return this.#pairs.length;
  }

  append(name, value) {
    URLSearchParams.#check(this);
    requireArguments(arguments.length, 'name', 'value');
    this.#pairs.push([toText(name), toText(value)]);
    this.#changed?.();
  }

  delete(name, value = undefined) {
    URLSearchParams.#check(this);
    requireArguments(arguments.length, 'name');
    const matches = this.#matcher(name, value);
    this.#pairs = this.#pairs.filter((pair) => !matches(pair));
    this.#changed?.();
  }

  get(name) {
    URLSearchParams.#check(this);
    requireArguments(arguments.length, 'name');
    return this.#pairs.find(this.#matcher(name))?.[1] ?? null;
  }

  getAll(name) {
    URLSearchParams.#check(this);
    requireArguments(arguments.length, 'name');
    return this.#pairs.filter(this.#matcher(name)).map((pair) => pair[1]);
  }

  has(name, value = undefined) {
    URLSearchParams.#check(this);
    requireArguments(arguments.length, 'name');
    return this.#pairs.some(this.#matcher(name, value));
  }

  set(name, value) {
    URLSearchParams.#check(this);
    requireArguments(arguments.length, 'name', 'value');
    const replacement = [toText(name), toText(value)];
    const first = this.#pairs.findIndex((pair) => pair[0] === replacement[0]);
    this.#pairs = this.#pairs.filter((pair) => pair[0] !== replacement[0]);
    this.#pairs.splice(first < 0 ? this.#pairs.length : first, 0, replacement);
    this.#changed?.();
  }

  sort() {
    URLSearchParams.#check(this);
    this.#pairs.sort((a, b) => (a[0] < b[0] ? -1 : Number(a[0] > b[0])));
    this.#changed?.();
  }

  #iterate(select) {
    return new PairIterator(() => this.#pairs, select);
  }

  entries() {
    URLSearchParams.#check(this);
    return this.#iterate((pair) => [pair[0], pair[1]]);
  }

  forEach(callback, receiver = undefined) {
    URLSearchParams.#check(this);
    checkFunction(callback, 'callback');
    for (let i = 0; i < this.#pairs.length; i++) callback.call(receiver, this.#pairs[i][1], this.#pairs[i][0], this);
  }

  keys() {
    URLSearchParams.#check(this);
    return this.#iterate((pair) => pair[0]);
  }

  values() {
    URLSearchParams.#check(this);
    return this.#iterate((pair) => pair[1]);
  }

  toString() {
    URLSearchParams.#check(this);
    return this.#pairs.map((pair) => `${native.encodeField(pair[0])}=${native.encodeField(pair[1])}`).join('&');
  }

  [INSPECT](depth, options) {
    URLSearchParams.#check(this);
    if (depth < 0) return options.stylize('[Object]', 'special');
    const show = (pair, colors) => pair.map((text) => showValue(text, { ...options, colors })).join(' => ');
    const items = this.#pairs.map((pair) => show(pair, options.colors));
    const { name } = this.constructor;
    if (items.length === 0) return `${name} {}`;
    const fits = this.#pairs.map((pair) => show(pair, false)).join(', ').length <= options.breakLength;
    return fits ? `${name} { ${items.join(', ')} }` : `${name} {\n  ${items.join(',\n  ')} }`;
  }
}
expose(URLSearchParams);
Object.defineProperty(URLSearchParams.prototype, Symbol.iterator, {
  value: URLSearchParams.prototype.entries,
  writable: true,
  configurable: true,
});

module.exports = { CONNECT, URLSearchParams };
