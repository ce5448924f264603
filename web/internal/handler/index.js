'use strict';

const flightKey = Symbol('request');

/** @type {(flight: object) => Map<unknown, unknown>} */
const frameOf = (flight) => new Map().set(flightKey, flight);

/**
 * Finds what a module serves with.
 * @param {any} exported its exports or namespace
 * @param {string} request
 * @returns {(exchange: import('../wire/types').Exchange, report: (error: unknown) => void) => void}
 */
function entryOf(exported, request) {
  // The third is a compiled `export default`, reached through an ES module.
  for (const app of [exported, exported?.default, exported?.default?.default]) {
    if (typeof app?.fetch === 'function') {
      const { serve } = require('../fetch/serve');
      const handle = (incoming) => app.fetch(incoming);
      return (exchange, report) => serve(handle, exchange, report);
    }
    if (typeof app === 'function') {
      const { dispatch } = require('../http/dispatch');
      return (exchange, report) => dispatch(app, exchange, report);
    }
  }
  const error = new TypeError(`'${request}' exports neither a fetch function nor a (req, res) listener for web.Handler`);
  error.code = 'ERR_INVALID_HANDLER';
  throw error;
}

module.exports = { entryOf, flightKey, frameOf, lookUp: Map.prototype.get };
