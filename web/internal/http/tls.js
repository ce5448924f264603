'use strict';

const { Duplex } = require('node:stream');
const { notSupported } = require('node:internal/errors');
const { extend, inherit } = require('node:internal/stream/base');

/**
 * Fails when it is read or written, and not before: HTTP clients make one while they load, to look at its handle.
 * @constructor
 * @param {Duplex} [socket]
 */
function TLSSocket(socket) {
  Duplex.call(this);
  this.encrypted = true;
  this._handle = { _parentWrap: socket };
  // A program that only waits for the handshake must hear that there will be none.
  this.on('newListener', (event) => /^(secure|connect)/.test(String(event)) && this._read());
}

inherit(TLSSocket, Duplex);

extend(TLSSocket, {
  _read() {
    this.destroy(notSupported('tls.TLSSocket'));
  },
  _write(_chunk, _encoding, callback) {
    callback(notSupported('tls.TLSSocket'));
  },
});

/** @type {(tls: object) => void} */
module.exports = (tls) => {
  tls.TLSSocket = TLSSocket;
};
