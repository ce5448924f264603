'use strict';

// A response that a script made itself, as light-my-request does, goes to its socket as the bytes of HTTP/1.1.

const { Buffer } = require('node:buffer');
const { STATUS_CODES } = require('node:internal/http');
const { headText } = require('./outgoing');

/**
 * Returns the sending half of an Exchange.
 * @type {(response: import('./response').ServerResponse) => Pick<Exchange, 'inform' | 'send' | 'begin'>}
 */
exports.exchangeOver = (response) => {
  function write(pieces, done) {
    const send = (socket) => socket.write(Buffer.concat(pieces.map(bytesOf)), (error) => done?.(error ?? null));
    if (response.socket) send(response.socket);
    else response.once('socket', send);
  }
  const bytesOf = (piece) => (typeof piece === 'string' ? Buffer.from(piece, 'latin1') : piece);
  function frame(chunk) {
    if (!chunk?.length) return [];
    return response.chunkedEncoding ? [`${chunk.length.toString(16)}\r\n`, chunk, '\r\n'] : [chunk];
  }
  const ending = (chunk, trailers) => (response.chunkedEncoding ? [...frame(chunk), headText('0', trailers)] : frame(chunk));
  return {
    inform: (status, headers) => write([headText(`HTTP/1.1 ${status} ${STATUS_CODES[status] ?? 'unknown'}`, headers)]),
    send: (_status, _headers, body, done) => write([response._header, ...ending(body && Buffer.from(body), [])], done),
    begin() {
      write([response._header]);
      return {
        write: (chunk, done) => write(frame(chunk), done),
        end: (chunk, trailers, done) => write(ending(chunk, trailers), done),
      };
    },
  };
};
