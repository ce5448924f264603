'use strict';

/**
 * Lets a module's create… functions be called with new, as packages do since Node's are plain functions.
 * @type {(exports: object) => void}
 */
exports.allowNew = (exports) => {
  for (const name of Object.keys(exports)) {
    if (!name.startsWith('create')) continue;
    const create = exports[name];
    function factory(...args) {
      return create(...args);
    }
    exports[name] = Object.defineProperties(factory, { name: { value: name }, length: { value: create.length } });
  }
};
