'use strict';

const native = require('./native');

const { getPrototypeOf, is, keys, getOwnPropertySymbols, hasOwn } = Object;
const { propertyIsEnumerable, toString } = Object.prototype;

// Listing the indices of an array that is longer costs more than comparing its elements.
const SHORT_ARRAY = 64;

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
  'isKeyObject',
  'isCryptoKey',
  keys(boxes),
);

/** What Node's classes keep under symbols, where a strict comparison sees it, and ours keep private. By tag. */
const hiddenFields = {
  __proto__: null,
  '[object AbortSignal]': ['aborted', 'reason'],
  '[object Blob]': ['size', 'type'],
  '[object CustomEvent]': ['type', 'detail'],
  '[object Event]': ['type'],
  '[object File]': ['size', 'type', 'name', 'lastModified'],
  '[object PerformanceMark]': ['name', 'startTime', 'detail'],
  '[object PerformanceMeasure]': ['name', 'startTime', 'duration', 'detail'],
  '[object TextDecoder]': ['encoding', 'fatal', 'ignoreBOM'],
};

/** Returns the name of the test in util.types that a value passes, if its properties are not all there is to it. */
function kindOf(value, tag) {
  if (Array.isArray(value)) return 'isArray';
  if (value instanceof Error) return 'isNativeError';
  if (tag === '[object Object]') return undefined;
  const types = require('./types');
  return kinds.find((kind) => types[kind](value)) ?? (tag === '[object URL]' ? 'isURL' : undefined);
}

/** Goes by keys, since a sparse array may be very long. */
const presentElements = (array) =>
  keys(array)
    .filter(isIndex)
    .map((index) => array[index]);

/** Reports whether `wanted` occurs in `items` in order, with anything in between. */
function hasSubsequence(items, wanted, same) {
  let found = 0;
  for (let i = 0; i < items.length && found < wanted.length; i++) if (same(items[i], wanted[found])) found++;
  return found === wanted.length;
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
    const equal =
      this.contents(a, b, kind) &&
      this.properties(a, b, kind) &&
      !(this.strict && hiddenFields[tag]?.some((key) => !this.values(a[key], b[key])));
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
        return !this.partial || hasSubsequence(presentElements(a), presentElements(b), (x, y) => this.values(x, y));
      case 'isDate':
        return is(Date.prototype.getTime.call(a), Date.prototype.getTime.call(b));
      case 'isRegExp':
        return a.source === b.source && a.flags === b.flags && a.lastIndex === b.lastIndex;
      case 'isURL':
        return a.href === b.href;
      case 'isKeyObject':
        return require('./keys').knownKeys.get(a).equals(b);
      case 'isCryptoKey':
        return (
          ['extractable', 'algorithm', 'usages'].every((key) => this.values(a[key], b[key])) &&
          require('./keys').knownKeys.get(a).equals(b)
        );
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
    if (!this.strict && toString.call(a).includes('Float')) return a.every((element, i) => element === b[i]);
    const bytes = bytesOf(a);
    return native.commonPrefix(bytes, bytesOf(b)) === bytes.length;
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
    if (shared.size === b.size) return true;
    const rest = (collection) => {
      const unshared = [...collection.keys()].filter((key) => !shared.has(key));
      return isMap ? unshared.map((key) => [key, collection.get(key)]) : unshared;
    };
    const same = isMap ? (x, y) => this.values(x[0], y[0]) && this.values(x[1], y[1]) : (x, y) => this.values(x, y);
    return require('./pairing').canPair(rest(a), rest(b), same, this.strict && !this.partial);
  }

  /** Returns how many elements two arrays begin with that are present and equal. */
  equalElements(a, b) {
    const length = Math.min(a.length, b.length);
    let i = 0;
    while (i < length && hasOwn(a, i) && hasOwn(b, i) && this.values(a[i], b[i])) i++;
    return i;
  }

  /** Leaves out the indices below `compared`. */
  keysOf(value, kind, compared) {
    let names;
    if (kind === 'isTypedArray' || (compared > 0 && compared >= value.length)) names = native.namedKeys(value, false);
    else if (compared > 0) names = keys(value).filter((key) => !isIndex(key) || key >= compared);
    else names = keys(value);
    if (this.strict) {
      for (const symbol of getOwnPropertySymbols(value)) if (propertyIsEnumerable.call(value, symbol)) names.push(symbol);
    }
    return names;
  }

  properties(a, b, kind) {
    let compared = 0;
    if (kind === 'isArray' && this.partial) {
      compared = 2 ** 32 - 1;
    } else if (kind === 'isArray' && a.length > SHORT_ARRAY) {
      compared = this.equalElements(a, b);
      if (hasOwn(a, compared) && hasOwn(b, compared)) return false;
    }
    const wanted = this.keysOf(b, kind, compared);
    if (!this.partial && this.keysOf(a, kind, compared).length !== wanted.length) return false;
    for (const key of wanted) {
      const present = propertyIsEnumerable.call(a, key);
      if (!present || !this.values(a[key], b[key])) return false;
    }
    return true;
  }
}

/**
 * Maps the lists of more than `long` elements, on the way to the first difference, to the index at which they part.
 * @type {(actual: unknown, expected: unknown, long: number) => Map<object, number>}
 */
exports.partingPoints = (actual, expected, long) => {
  const points = new Map();
  class Search extends Comparison {
    contents(a, b, kind) {
      if (kind === 'isArray' && Math.max(a.length, b.length) > long) {
        const index = this.equalElements(a, b);
        points.set(a, index).set(b, index);
        if (hasOwn(a, index) && hasOwn(b, index)) return false;
      } else if (kind === 'isTypedArray' || kind === 'isDataView' || kind === 'isAnyArrayBuffer') {
        const offset = native.commonPrefix(bytesOf(a), bytesOf(b));
        for (const list of [a, b]) {
          if (kind === 'isDataView') points.set(list.buffer, list.byteOffset + offset);
          else points.set(list, Math.floor(offset / (list.BYTES_PER_ELEMENT ?? 1)));
        }
      }
      return super.contents(a, b, kind);
    }
  }
  new Search(true, false, false).values(actual, expected);
  return points;
};

/** @type {(actual: unknown, expected: unknown, skipPrototype?: boolean) => boolean} */
exports.isDeepStrictEqual = function isDeepStrictEqual(actual, expected, skipPrototype) {
  return new Comparison(true, false, !skipPrototype).values(actual, expected);
};

/** @type {(actual: unknown, expected: unknown) => boolean} */
exports.isDeepEqual = (actual, expected) => new Comparison(false, false, false).values(actual, expected);

/** @type {(actual: unknown, expected: unknown) => boolean} */
exports.isPartialDeepStrictEqual = (actual, expected) => new Comparison(true, true, false).values(actual, expected);
