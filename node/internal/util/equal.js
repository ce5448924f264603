'use strict';

const { getPrototypeOf, is, keys, getOwnPropertySymbols, hasOwn } = Object;
const { propertyIsEnumerable, toString } = Object.prototype;

const isObject = (value) => typeof value === 'object' && value !== null;
const isSameClass = (a, b) =>
  getPrototypeOf(a) === getPrototypeOf(b) ||
  (a.constructor !== undefined && a.constructor === b.constructor && !hasOwn(a, 'constructor'));
const isIndex = (key) => typeof key === 'string' && String(key >>> 0) === key;
const bytesOf = (value) =>
  ArrayBuffer.isView(value) ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength) : new Uint8Array(value);

const boxes = {
  isNumberObject: Number,
  isStringObject: String,
  isBooleanObject: Boolean,
  isBigIntObject: BigInt,
  isSymbolObject: Symbol,
};
const kinds = ['isDate', 'isRegExp', 'isSet', 'isMap', 'isTypedArray', 'isDataView', 'isAnyArrayBuffer', 'isNativeError'].concat(
  'isWeakMap',
  'isWeakSet',
  'isPromise',
  keys(boxes),
);

/** Returns the name of the test in util.types that a value passes, if its properties are not all there is to it. */
function kindOf(value, tag) {
  if (Array.isArray(value)) return 'isArray';
  if (value instanceof Error) return 'isNativeError';
  if (tag === '[object Object]') return undefined;
  const types = require('./types');
  return kinds.find((kind) => types[kind](value)) ?? (tag === '[object URL]' ? 'isURL' : undefined);
}

/** Reports whether `wanted` occurs in `items` in order, with anything in between. */
function hasSubsequence(items, wanted, same) {
  let found = 0;
  for (let i = 0; i < items.length && found < wanted.length; i++) if (same(items[i], wanted[found])) found++;
  return found === wanted.length;
}

/** Reports whether each of `wanted` can have one of `items` to itself. */
function canPair(items, wanted, same) {
  const owners = new Map();
  const claim = (want, tried) => {
    const free = items.findIndex((item, i) => !owners.has(i) && same(item, want));
    if (free >= 0) return owners.set(free, want);
    // Loose and partial equality are not transitive, so an earlier choice may have to give way.
    for (const [i, owner] of owners) {
      if (!tried.has(i) && same(items[i], want) && claim(owner, tried.add(i))) return owners.set(i, want);
    }
    return false;
  };
  return wanted.every((want) => claim(want, new Set()));
}

class Comparison {
  constructor(strict, partial, prototypes) {
    this.strict = strict;
    this.partial = partial;
    this.prototypes = prototypes;
    this.openActual = new Set();
    this.openExpected = new Set();
  }

  values(a, b) {
    if (is(a, b)) return true;
    // biome-ignore lint/suspicious/noDoubleEquals: this is what loose means
    if (!isObject(a) || !isObject(b)) return !this.strict && !isObject(a) && !isObject(b) && a == b;
    if (this.prototypes && !isSameClass(a, b)) return false;
    const tag = toString.call(a);
    if (tag !== toString.call(b)) return false;
    const kind = kindOf(a, tag);
    if (kind !== kindOf(b, tag)) return false;

    // A cycle must close on both sides at once.
    const { openActual, openExpected } = this;
    if (openActual.has(a) || openExpected.has(b)) return openActual.has(a) && openExpected.has(b);
    openActual.add(a);
    openExpected.add(b);
    const equal = this.contents(a, b, kind) && this.properties(a, b, kind);
    openActual.delete(a);
    openExpected.delete(b);
    return equal;
  }

  sizes(a, b) {
    return this.partial ? a >= b : a === b;
  }

  contents(a, b, kind) {
    switch (kind) {
      case undefined:
        return true;
      case 'isArray':
        if (!this.sizes(a.length, b.length)) return false;
        return (
          !this.partial ||
          hasSubsequence(
            a.filter(() => true),
            b.filter(() => true),
            (x, y) => this.values(x, y),
          )
        );
      case 'isDate':
        return is(Date.prototype.getTime.call(a), Date.prototype.getTime.call(b));
      case 'isRegExp':
        return a.source === b.source && a.flags === b.flags && a.lastIndex === b.lastIndex;
      case 'isURL':
        return a.href === b.href;
      case 'isSet':
      case 'isMap':
        return this.collections(a, b, kind === 'isMap');
      case 'isTypedArray':
        return this.elements(a, b);
      case 'isDataView':
      case 'isAnyArrayBuffer':
        return this.elements(bytesOf(a), bytesOf(b));
      case 'isNativeError':
        return this.errors(a, b);
      default: {
        // What is not a box is a promise or a weak collection, whose contents cannot be seen.
        const unbox = boxes[kind]?.prototype.valueOf;
        return unbox !== undefined && is(unbox.call(a), unbox.call(b));
      }
    }
  }

  elements(a, b) {
    if (!this.sizes(a.length, b.length)) return false;
    if (a.length > b.length) return hasSubsequence(a, b, is);
    if (!this.strict) return a.every((element, i) => element === b[i]);
    return require('../buffer').Buffer.compare(bytesOf(a), bytesOf(b)) === 0;
  }

  errors(a, b) {
    const isUnset = (key) => b[key] === undefined || (key === 'message' && b[key] === '');
    const same = (key) => (this.partial && isUnset(key)) || this.values(a[key], b[key]);
    return ['message', 'name', 'cause', 'errors'].every(same) && this.sizes(hasOwn(a, 'cause'), hasOwn(b, 'cause'));
  }

  collections(a, b, isMap) {
    if (!this.sizes(a.size, b.size)) return false;
    const isShared = (key) => a.has(key) && b.has(key) && (!isMap || this.values(a.get(key), b.get(key)));
    const shared = new Set([...b.keys()].filter(isShared));
    const rest = (collection) => [...collection.keys()].filter((key) => !shared.has(key));
    return canPair(rest(a), rest(b), (x, y) => this.values(x, y) && (!isMap || this.values(a.get(x), b.get(y))));
  }

  keysOf(value, kind) {
    let names = keys(value);
    if (kind === 'isTypedArray') names = names.slice(value.length);
    else if (kind === 'isArray' && this.partial) names = names.filter((key) => !isIndex(key));
    if (this.strict) {
      for (const symbol of getOwnPropertySymbols(value)) if (propertyIsEnumerable.call(value, symbol)) names.push(symbol);
    }
    return names;
  }

  properties(a, b, kind) {
    const wanted = this.keysOf(b, kind);
    if (!this.partial && this.keysOf(a, kind).length !== wanted.length) return false;
    for (const key of wanted) {
      const present = this.partial ? hasOwn(a, key) : propertyIsEnumerable.call(a, key);
      if (!present || !this.values(a[key], b[key])) return false;
    }
    return true;
  }
}

/** @type {(actual: unknown, expected: unknown, skipPrototype?: boolean) => boolean} */
exports.isDeepStrictEqual = function isDeepStrictEqual(actual, expected, skipPrototype) {
  return new Comparison(true, false, !skipPrototype).values(actual, expected);
};

/** @type {(actual: unknown, expected: unknown) => boolean} */
exports.isDeepEqual = (actual, expected) => new Comparison(false, false, false).values(actual, expected);

/** @type {(actual: unknown, expected: unknown) => boolean} */
exports.isPartialDeepStrictEqual = (actual, expected) => new Comparison(true, true, false).values(actual, expected);
