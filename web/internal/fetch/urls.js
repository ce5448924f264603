'use strict';

const { isPlainTarget } = require('./native');

/** @type {(text: string, base?: string) => URL} */
const toURL = (text, base) => new (require('node:internal/url/whatwg').URL)(text, base);

/** @type {(text: string, message?: string) => URL} */
function parseURL(text, message = `Failed to parse URL from ${text}`) {
  try {
    return toURL(text);
  } catch (cause) {
    throw new TypeError(message, { cause });
  }
}

/** @type {(href: string) => string} */
const withoutFragment = (href) => href.split('#', 1)[0];

// Nearly every request names the same host as the one before.
let lastAuthority, lastOrigin;

/**
 * The URL that a client asked for, or null if its Host and target make none.
 * @type {(exchange: import('../wire/types').Exchange) => string | null}
 */
function urlOfExchange({ headers, secure, target }) {
  let index = 0;
  while (index < headers.length && headers[index] !== 'Host') index += 2;
  const authority = (secure ? 'https://' : 'http://') + (headers[index + 1] || 'localhost');
  try {
    if (authority !== lastAuthority) {
      lastOrigin = toURL(authority).origin;
      lastAuthority = authority;
    }
    if (isPlainTarget(target)) return lastOrigin + target;
    // A target that starts with two slashes is still a path.
    return (target[0] === '/' ? toURL(lastOrigin + target) : toURL(target, lastOrigin)).href;
  } catch {
    return null;
  }
}

module.exports = { parseURL, toURL, urlOfExchange, withoutFragment };
