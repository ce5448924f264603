'use strict';

const { checkFunction } = require('../errors/check');
const { nextTick } = require('../timers/tasks');
const { HINTS, checkArguments, find, getDefaultResultOrder, setDefaultResultOrder } = require('./lookup');

const FAMILY_NAMES = { __proto__: null, IPv4: 4, IPv6: 6 };

/** @type {(hostname: string, options: import('./lookup').Options | number | Function, callback?: Function) => void} */
function lookup(hostname, options, callback) {
  if (typeof options === 'function') [options, callback] = [undefined, options];
  if (typeof options?.family === 'string' && options.family in FAMILY_NAMES) {
    options = { __proto__: options, family: FAMILY_NAMES[options.family] };
  }
  const checked = checkArguments(hostname, options);
  checkFunction(callback, 'callback');
  const found = find(hostname, checked);
  if (checked.all) nextTick(callback, null, found);
  else nextTick(callback, null, found.address, found.family);
}

Object.defineProperty(lookup, Symbol.for('nodejs.util.promisify.custom'), {
  value: (hostname, options) =>
    new Promise((resolve) => lookup(hostname, options, (_, address, family) => resolve(family ? { address, family } : address))),
});

module.exports = {
  lookup,
  getDefaultResultOrder,
  setDefaultResultOrder,
  ...HINTS,
  ...require('./codes'),
  promises: require('./promises'),
};
