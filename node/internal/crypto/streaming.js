'use strict';

// Hashes and ciphers are Transform streams, but few are used as such. A proxy in their prototype
// chain loads the stream module, and sets an object up as a stream, when a script first looks there.

/** Where an instance keeps its state, an object with the stream's `options`. */
const STATE = Symbol('state');

const transform = () => require('../stream').Transform;

function awaken(object) {
  const state = object[STATE];
  if (!state || state.isStream) return;
  state.isStream = true;
  transform().call(object, { ...state.options, decodeStrings: false });
}

const base = new Proxy(
  {},
  {
    getPrototypeOf: () => transform().prototype,
    has: (_, key) => key in transform().prototype,
    get(plain, key, object) {
      if (key === 'then' || key in plain) return Reflect.get(plain, key, object);
      awaken(object);
      return Reflect.get(Object.hasOwn(object, key) ? object : transform().prototype, key, object);
    },
    set: (plain, key, value, object) => Reflect.set(object[STATE]?.isStream ? transform().prototype : plain, key, value, object),
  },
);

/**
 * Makes a constructor's instances Transform streams with the given methods.
 * @param {Function} Class
 * @param {object} methods
 */
function defineTransform(Class, methods) {
  Object.assign(Class.prototype, methods, { [STATE]: undefined });
  Object.setPrototypeOf(Class.prototype, base);
}

module.exports = { STATE, defineTransform };
