'use strict';

const { checkArguments, find, getDefaultResultOrder, setDefaultResultOrder } = require('./lookup');

/** @type {(hostname: string, options?: import('./lookup').Options | number) => Promise<import('./lookup').Address | import('./lookup').Address[]>} */
function lookup(hostname, options) {
  const checked = checkArguments(hostname, options);
  return new Promise((resolve) => resolve(find(hostname, checked)));
}

module.exports = { lookup, getDefaultResultOrder, setDefaultResultOrder, ...require('./codes') };
