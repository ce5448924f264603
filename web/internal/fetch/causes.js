'use strict';

// The errors of undici, Node's client, which packages tell apart by the code of fetch's `cause`.

/** @type {(name: string, code: string, message: string) => Error} */
exports.named = (name, code, message) => Object.assign(new Error(message), { name, code });

/** @type {() => Error} */
exports.wrongLength = () =>
  exports.named(
    'RequestContentLengthMismatchError',
    'UND_ERR_REQ_CONTENT_LENGTH_MISMATCH',
    'Request body length does not match content-length header',
  );

/** @type {(error: NodeJS.ErrnoException) => Error} */
exports.causeOf = (error) =>
  error.code === 'ECONNRESET' && error.syscall === undefined
    ? exports.named('SocketError', 'UND_ERR_SOCKET', 'other side closed')
    : error;
