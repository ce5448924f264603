'use strict';

// fetch decodes a body and keeps the headers that it came with, so a handler that passes them on would mislabel it.

const { arrivalOf } = require('./headers');

/**
 * Stands for one fetched response. Its header fields and its body keep it when they are put in another Response.
 * @typedef {{ hasBody: boolean, isDecoded: boolean }} Arrival
 */

/** @type {(key: string, field: Arrival | undefined, body: import('./body').Body | null) => boolean} */
function isStale(key, field, body) {
  switch (key) {
    case 'connection':
    case 'keep-alive':
    case 'transfer-encoding':
      return field !== undefined || body?.arrival !== undefined;
    case 'content-encoding':
      return Boolean(body?.arrival?.isDecoded || field?.isDecoded);
    case 'content-length':
      if (body === null) return Boolean(field?.hasBody);
      return Boolean(body.arrival?.isDecoded) || (field !== undefined && field !== body.arrival);
    default:
      return false;
  }
}

/**
 * Returns raw, less the headers that were true only of the way that a fetched response came.
 * @type {(raw: string[], state: import('./response').ResponseState) => string[]}
 */
exports.withoutStale = (raw, { arrival, headers, body }) =>
  raw.filter((_, index) => {
    const key = raw[index & ~1].toLowerCase();
    return !isStale(key, arrival ?? (headers && arrivalOf(headers, key)), body);
  });
