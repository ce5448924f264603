'use strict';

const { coded } = require('node:internal/errors');

// This is what lets an Agent open sockets.
require('./index');

function createServer() {
  const hint = 'Use http.createServer, and have the host give a TLS listener in web.Config.Listen.';
  throw coded(Error, 'ERR_NOT_SUPPORTED', `An https server is not supported. ${hint}`);
}

/**
 * Adds to node's https module the members that use the network.
 * @type {(https: object) => void}
 */
module.exports = (https) => {
  function request(...given) {
    const { options, callback } = require('./options').readArguments(...given);
    return new (require('./client').ClientRequest)({ ...options, _defaultAgent: https.globalAgent }, callback);
  }
  const get = (url, options, callback) => request(url, options, callback).end();
  function Server() {
    createServer();
  }
  Object.assign(https, { Server, createServer, get, request });
};
