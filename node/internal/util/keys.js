'use strict';

/**
 * Every KeyObject, CryptoKey and X509Certificate, for what tests, compares or clones values without loading crypto.
 * @type {WeakMap<object, { kind: 'KeyObject' | 'CryptoKey' | 'X509Certificate', copy: () => object, equals?: (other: object) => boolean }>}
 */
exports.knownKeys = new WeakMap();
