'use strict';

const { coded } = require('../errors');
const { checkInternal, expose, internal } = require('../web/idl');
const { link } = require('./keys');

/**
 * What a CryptoKey holds. Scripts see only copies, so they cannot grant themselves a usage.
 * @typedef {{ type: KeyType, extractable: boolean, algorithm: KeyAlgorithm, usages: KeyUsage[], object: import('crypto').KeyObject }} Slots
 */

/** @type {(value: unknown) => Slots | undefined} */
let slotsOf;

function copyAlgorithm(algorithm) {
  const copy = { ...algorithm };
  if (copy.hash) copy.hash = { ...copy.hash };
  if (copy.publicExponent) copy.publicExponent = new Uint8Array(copy.publicExponent);
  return copy;
}

function own(key) {
  const slots = slotsOf(key);
  if (!slots) throw coded(TypeError, 'ERR_INVALID_THIS', 'Value of "this" must be of type CryptoKey');
  return slots;
}

class CryptoKey {
  #slots;
  #algorithm;
  #usages;

  static {
    slotsOf = (value) => (typeof value === 'object' && value !== null && #slots in value ? value.#slots : undefined);
  }

  constructor(key = undefined, slots = undefined) {
    checkInternal(key);
    this.#slots = slots;
    link(this, slots.object, () => new CryptoKey(internal, slots));
  }

  get type() {
    return own(this).type;
  }

  get extractable() {
    return own(this).extractable;
  }

  get algorithm() {
    const { algorithm } = own(this);
    this.#algorithm ??= copyAlgorithm(algorithm);
    return this.#algorithm;
  }

  get usages() {
    const { usages } = own(this);
    this.#usages ??= [...usages];
    return this.#usages;
  }

  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    if (depth < 0) return this;
    const { type, extractable, algorithm, usages } = own(this);
    const shown = { type, extractable, algorithm: copyAlgorithm(algorithm), usages: [...usages] };
    return `CryptoKey ${inspect(shown, { ...options, depth: options.depth === null ? null : options.depth - 1 })}`;
  }
}
expose(CryptoKey);

/** @type {(object: Slots['object'], algorithm: KeyAlgorithm, extractable: boolean, usages: KeyUsage[]) => CryptoKey} */
const newCryptoKey = (object, algorithm, extractable, usages) =>
  new CryptoKey(internal, { type: object.type, extractable, algorithm, usages, object });

module.exports = { CryptoKey, newCryptoKey, slotsOf };
