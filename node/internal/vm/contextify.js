'use strict';

const { constantNames } = require('./builtins');

const { defineProperty, deleteProperty, get, getOwnPropertyDescriptor, ownKeys, set } = Reflect;

/**
 * Returns a global object that keeps its properties in sandbox, and finds the rest in builtins.
 * @type {(sandbox: object, builtins: object) => object}
 */
function contextify(sandbox, builtins) {
  const inSandbox = (key) => !constantNames.includes(key) && key in sandbox;

  // A proxy may call a property permanent only if its target has it so.
  function describe(key) {
    const descriptor = inSandbox(key) ? getOwnPropertyDescriptor(sandbox, key) : undefined;
    if (descriptor?.configurable === false) defineProperty(builtins, key, descriptor);
    return descriptor ?? getOwnPropertyDescriptor(builtins, key);
  }

  const global = new Proxy(builtins, {
    __proto__: null,
    has: (_, key) => key in sandbox || key in builtins,
    get(_, key, receiver) {
      if (!inSandbox(key)) return get(builtins, key, receiver);
      const value = sandbox[key];
      return value === sandbox && getOwnPropertyDescriptor(builtins, key)?.writable !== false ? global : value;
    },
    set(_, key, value, receiver) {
      if (receiver !== global) return set(inSandbox(key) ? sandbox : builtins, key, value, receiver);
      return getOwnPropertyDescriptor(builtins, key)?.writable !== false && set(sandbox, key, value);
    },
    getOwnPropertyDescriptor: (_, key) => describe(key),
    defineProperty(_, key, descriptor) {
      if (constantNames.includes(key)) return defineProperty(builtins, key, descriptor);
      Object.defineProperty(sandbox, key, descriptor);
      describe(key);
      return true;
    },
    deleteProperty: (_, key) => deleteProperty(sandbox, key) && deleteProperty(builtins, key),
    ownKeys: () => [...new Set([...ownKeys(sandbox), ...ownKeys(builtins)])],
    preventExtensions: () => false,
  });
  builtins.globalThis = global;
  return global;
}

module.exports = { contextify };
