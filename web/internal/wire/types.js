'use strict';

// What Go hands to the scripts of this package. Callbacks run on the event loop, in the async context of the call that
// gave them, and keep the loop alive until then. Errors have Node's code, errno, syscall, address and port.

/**
 * Names and values in turn, as Latin-1 text. Go gives names in its canonical case.
 * @typedef {string[]} RawHeaders
 */

/**
 * A body that Go reads. Only one read may be under way, which is the backpressure.
 * @typedef {object} Source
 * @property {(done: (error: Error | null, chunk: Uint8Array | null) => void) => void} read null is the end
 * @property {() => void} cancel drops the rest; a read under way is not called back
 * @property {() => RawHeaders} trailers once it has ended
 */

/**
 * A body that Go writes. Calls queue up, and each copies its chunk.
 * @typedef {object} Sink
 * @property {(chunk: Uint8Array, done: (error: Error | null) => void) => void} write calls back once it is flushed
 * @property {(chunk: Uint8Array | null, trailers: RawHeaders, done: (error: Error | null) => void) => void} end
 * @property {() => void} abort breaks the body off, so that the peer cannot take it for whole
 */

/**
 * A request for send(request, done) of client/native, which returns a Call. It follows no redirect.
 * @typedef {object} Outgoing
 * @property {string} method
 * @property {string} url
 * @property {string} [target] the request line's path, where it is not that of url
 * @property {RawHeaders} headers nothing is added but Host and the framing
 * @property {Uint8Array | 'stream' | null} body
 * @property {boolean} [decode] undoes the response's Content-Encoding, within the limit
 * @property {(status: number, headers: RawHeaders) => void} [onInformation] for a 1xx response
 * @property {(connection: Connection & { reused: boolean }) => void} [onConnection] if the transport tells
 */

/**
 * @typedef {object} Call
 * @property {Sink | null} body if the request's is 'stream'
 * @property {() => void} abort ends it at any stage; nothing is called back after that
 */

/** @typedef {{ localAddress: string, localPort: number, remoteAddress: string, remotePort: number }} Connection */

/**
 * What send's done(error, response) gets.
 * @typedef {object} Incoming
 * @property {number} status
 * @property {string} statusText
 * @property {string} version such as '1.1'
 * @property {RawHeaders} headers with those that net/http takes out, such as Transfer-Encoding, put back
 * @property {Source | null} body
 */

/**
 * A request that a server got, and the way to answer it.
 * @typedef {object} Exchange
 * @property {string} method
 * @property {string} target as in the request line
 * @property {string} version
 * @property {boolean} secure
 * @property {RawHeaders} headers with Host
 * @property {Source | null} body
 * @property {() => Connection} connection
 * @property {(status: number, headers: RawHeaders) => void} inform sends a 1xx response
 * @property {(status: number, headers: RawHeaders, body: Uint8Array | string | null, done?: (error: Error | null) => void) => void} send
 *   a whole response, in one step
 * @property {(status: number, headers: RawHeaders) => Sink} begin a response whose body follows
 * @property {() => void} abort drops the connection
 * @property {(reason: string) => void} reword sets the status line's text before send or begin, on a script's own server
 * @property {() => void} linger lets the body be read after the response is complete
 * @property {(listener: () => void) => void} onLeave is called if the client goes before the response is complete
 */
