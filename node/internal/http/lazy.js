'use strict';

/**
 * Gives a module members that load when they are first read.
 * @type {(target: object, loaders: Record<string, () => unknown>) => void}
 */
exports.defineLazily = (target, loaders) => {
  for (const [name, load] of Object.entries(loaders)) {
    const settle = (owner, value) => {
      Reflect.defineProperty(owner, name, { value, writable: true, enumerable: true, configurable: true });
      return value;
    };
    Object.defineProperty(target, name, {
      enumerable: true,
      configurable: true,
      get: () => settle(target, load()),
      set(value) {
        settle(this, value);
      },
    });
  }
};
