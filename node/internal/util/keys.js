'use strict';

/**
 * Every KeyObject and CryptoKey, for what tests, compares or clones values without loading crypto.
 * @type {WeakMap<object, { kind: 'KeyObject' | 'CryptoKey', copy: () => object, equals: (other: object) => boolean }>}
 */
exports.knownKeys = new WeakMap();
