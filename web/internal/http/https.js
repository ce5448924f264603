'use strict';

const { defineLazily } = require('node:internal/http/lazy');

// This is what lets an Agent open sockets.
require('./index');

/**
 * Adds to node's https module the members that use the network.
 * @type {(https: object) => void}
 */
module.exports = (https) => {
  function request(...given) {
    const { options, callback } = require('./options').readArguments(...given);
    return new (require('./client').ClientRequest)({ ...options, _defaultAgent: https.globalAgent }, callback);
  }
  function get(url, options, callback) {
    return request(url, options, callback).end();
  }
  defineLazily(https, { Server: () => require('./secure').Server, createServer: () => require('./secure').createServer });
  Object.assign(https, { get, request });
};
