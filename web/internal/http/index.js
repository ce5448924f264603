'use strict';

const { openSocketsWith } = require('node:internal/http/agent');
const { defineLazily } = require('node:internal/http/lazy');

openSocketsWith((options, secure) => require('./call').openSocket(options, secure));

/**
 * Adds to node's http module the members that use the network.
 * @type {(http: object) => void}
 */
module.exports = (http) => {
  defineLazily(http, {
    ClientRequest: () => require('./client').ClientRequest,
    IncomingMessage: () => require('./incoming').IncomingMessage,
    OutgoingMessage: () => require('./outgoing').OutgoingMessage,
    Server: () => require('./server').Server,
    ServerResponse: () => require('./response').ServerResponse,
    createServer: () => require('./server').createServer,
    MessageEvent: () => globalThis.MessageEvent,
    WebSocket: () => globalThis.WebSocket,
  });
  function request(url, options, callback) {
    return new (require('./client').ClientRequest)(url, options, callback);
  }
  function get(url, options, callback) {
    return request(url, options, callback).end();
  }
  Object.assign(http, { get, request });
};
