'use strict';

const { Buffer } = require('node:buffer');
const { coded } = require('node:internal/errors');
const { extend, inherit } = require('node:internal/stream/base');
const http = require('./server');

// To pass over one of these would leave a server less safe than it asked to be, or with the wrong certificate.
const refused = [
  'pfx',
  'passphrase',
  'requestCert',
  'SNICallback',
  'ALPNCallback',
  'pskCallback',
  'secureContext',
  'secureProtocol',
  'ciphers',
];

const pem = (given) =>
  [given ?? []]
    .flat()
    .map((each) =>
      Buffer.from(each.pem ?? each)
        .toString()
        .trim(),
    ) // which also drops a byte order mark
    .join('\n');

/**
 * An https server.
 * @constructor
 * @param {{ key?: string | Uint8Array, cert?: string | Uint8Array, minVersion?: string, maxVersion?: string }} [options]
 * @param {Function} [listener]
 */
function Server(options, listener) {
  if (!(this instanceof Server)) return new Server(options, listener);
  http.Server.call(this, options, listener);
  this._credentials = require('../server/native').credentials();
  if (options && typeof options === 'object') this.setSecureContext(options);
}

inherit(Server, http.Server);

extend(Server, {
  setSecureContext(options) {
    const name = refused.find((each) => options[each]);
    if (name)
      throw coded(Error, 'ERR_NOT_SUPPORTED', `The ${name} option of an https server is not supported. Give key and cert.`);
    this._credentials.set(pem(options.cert), pem(options.key), options.minVersion ?? 'TLSv1.2', options.maxVersion ?? 'TLSv1.3');
  },
});

/** @type {(options?: object, listener?: Function) => Server} */
function createServer(options, listener) {
  return new Server(options, listener);
}

module.exports = { Server, createServer };
