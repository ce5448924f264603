'use strict';

// Matches the members of two Sets or Maps that are not the same objects.

const { kindOf } = require('./native');

const DEPTH = 6;
const MOST_ELEMENTS = 256;
const FEW = 8;

/** Gives equal values the same number, and most others different ones. It runs no getter and no trap. */
class Fingerprints {
  numbers = new Map();
  /** By depth, so that where a cycle was entered does not matter. */
  known = Array.from({ length: DEPTH + 1 }, () => new Map());

  numberFor(key) {
    if (!this.numbers.has(key)) this.numbers.set(key, this.numbers.size);
    return this.numbers.get(key);
  }

  of(value, depth = DEPTH) {
    if (typeof value !== 'object' || value === null) return this.numberFor(value);
    if (depth === 0) return -1;
    const known = this.known[depth];
    if (!known.has(value)) known.set(value, this.numberFor(this.parts(value, depth - 1).join()));
    return known.get(value);
  }

  parts(value, depth) {
    const inner = (item) => this.of(item, depth);
    const property = (key) => inner(Object.getOwnPropertyDescriptor(value, key)?.value);
    const first = (length, part) => Array.from({ length: Math.min(length, MOST_ELEMENTS) }, (_, i) => part(i));
    const kind = kindOf(value);
    switch (kind) {
      case 'Proxy':
        return [];
      case 'Array':
      case 'TypedArray':
      case 'String':
        return first(value.length, property);
      case 'ArrayBuffer':
        return value.byteLength > 0 ? this.parts(new Uint8Array(value), depth) : [];
      case 'Date':
      case 'Number':
        return [globalThis[kind].prototype.valueOf.call(value)];
      case 'RegExp':
        return [Reflect.get(RegExp.prototype, 'source', value)];
      case 'Error':
        return [property('message')];
      case 'Set':
      case 'Map':
        return Array.from(globalThis[kind].prototype.entries.call(value), (entry) => entry.map(inner).join(':')).sort();
      default:
        return Object.keys(value)
          .sort()
          .map((key) => `${key}:${property(key)}`);
    }
  }
}

/**
 * Reports whether each of `wanted` can have one of `items` to itself. Fingerprints only say which to try first.
 * @template T
 * @param {T[]} items
 * @param {T[]} wanted
 * @param {(item: T, want: T) => boolean} same
 * @param {boolean} isTransitive if not, an earlier choice may have to give way
 * @returns {boolean}
 */
exports.canPair = (items, wanted, same, isTransitive) => {
  const owners = new Map();
  let fingerprints;
  let alike;

  function sortItems() {
    fingerprints = new Fingerprints();
    alike = new Map();
    for (let i = items.length - 1; i >= 0; i--) {
      const fingerprint = fingerprints.of(items[i]);
      if (!alike.has(fingerprint)) alike.set(fingerprint, []);
      alike.get(fingerprint).push(i);
    }
  }

  function guess(want, position) {
    if (items.length <= FEW) return false;
    if (!alike) {
      if (same(items[position], want)) return owners.set(position, want);
      sortItems();
    }
    const candidates = alike.get(fingerprints.of(want)) ?? [];
    while (owners.has(candidates.at(-1))) candidates.pop();
    const found = candidates.findLast((i) => !owners.has(i) && same(items[i], want));
    return found !== undefined && owners.set(found, want);
  }

  function claim(want, tried) {
    const free = items.findIndex((item, i) => !owners.has(i) && same(item, want));
    if (free >= 0) return owners.set(free, want);
    if (isTransitive) return false;
    for (const [i, owner] of owners) {
      if (!tried.has(i) && same(items[i], want) && claim(owner, tried.add(i))) return owners.set(i, want);
    }
    return false;
  }

  return wanted.every((want, position) => guess(want, position) || claim(want, new Set()));
};
