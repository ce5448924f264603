'use strict';

// https://urlpattern.spec.whatwg.org/#canon-encoding-callbacks

const { URL } = require('node:internal/url/whatwg');

/** The special schemes, with their default ports. */
const SPECIAL = new Map(Object.entries({ http: '80', https: '443', ws: '80', wss: '443', ftp: '21', file: '' }));

function throughSetter(part, value, href = 'https://dummy.invalid/') {
  const url = new URL(href);
  url[part] = value;
  return url[part];
}

// Node keeps a backslash, as a URL of no special scheme does.
const toPath = (value) => throughSetter('pathname', value, 'dummy://a');

function refuse(part, value) {
  throw new TypeError(`"${value}" is not a valid ${part}`);
}

/** Each takes text that is not empty, and returns it as a URL would hold it. */
const canonical = {
  protocol: (value) => (URL.parse(`${value}://dummy.invalid`) ?? refuse('protocol', value)).protocol.slice(0, -1),
  username: (value) => throughSetter('username', value),
  password: (value) => throughSetter('password', value),
  hostname(value) {
    // A setter that fails leaves the old name.
    const hostname = throughSetter('hostname', value);
    return hostname === 'dummy.invalid' && throughSetter('hostname', value, 'https://a/') === 'a'
      ? refuse('hostname', value)
      : hostname;
  },
  ipv6: (value) => (/^[\da-f[\]:]*$/i.test(value) ? value.toLowerCase() : refuse('IPv6 address', value)),
  port(value, protocol) {
    const text = value.replace(/[\t\n\r]/g, '');
    if (!text) return '';
    const port = Number(/^\d+/.exec(text)?.[0]);
    if (!(port <= 65535)) refuse('port', value);
    return SPECIAL.get(protocol) === `${port}` ? '' : `${port}`;
  },
  // The dash keeps a piece from the middle of a path from being read as a dot segment.
  pathname: (value) => (value[0] === '/' ? toPath(value) : toPath(`/-${value}`).slice(2)),
  opaquePathname: (value) => new URL(`dummy:${value}`).pathname,
  search: (value) => throughSetter('search', `?${value}`, 'dummy://a').slice(1),
  hash: (value) => throughSetter('hash', `#${value}`).slice(1),
};

/** @type {(protocol: import('./component').Component) => boolean} */
const matchesSpecial = (protocol) => [...SPECIAL.keys()].some((scheme) => protocol.test(scheme));

module.exports = { SPECIAL, canonical, matchesSpecial };
