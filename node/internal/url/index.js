'use strict';

const { checkObject } = require('../errors/check');
const { domainToASCII, domainToUnicode } = require('./domain');
const { fileURLToPath, fileURLToPathBuffer, pathToFileURL } = require('./file');
const legacy = require('./legacy');
const { URL, URLSearchParams } = require('./whatwg');

/** @type {(url: URL | object | string, options?: Record<'auth' | 'fragment' | 'search' | 'unicode', boolean>) => string} */
function format(url, options) {
  if (!(url instanceof URL)) return legacy.format(url);
  const { auth, fragment, search, unicode } = options ? checkObject(options, 'options') : {};
  const shown = new URL(url.href);
  if (!(auth ?? true)) Object.assign(shown, { username: '', password: '' });
  if (!(fragment ?? true)) shown.hash = '';
  if (!(search ?? true)) shown.search = '';
  const { href, hostname } = shown;
  if (!unicode || !hostname.includes('xn--')) return href;
  const start = href.indexOf(shown.username || shown.password ? '@' : '//');
  return href.slice(0, start) + href.slice(start).replace(hostname, () => domainToUnicode(hostname));
}

/** @type {(url: URL) => Record<string, string | number>} */
function urlToHttpOptions(url) {
  const { protocol, hostname, hash, search, pathname, href, port, username, password } = checkObject(url, 'url');
  const options = Object.assign(Object.create(null), url, {
    protocol,
    hostname: hostname?.[0] === '[' ? hostname.slice(1, -1) : hostname,
    hash,
    search,
    pathname,
    path: `${pathname || ''}${search || ''}`,
    href,
  });
  if (port !== '') options.port = Number(port);
  if (username || password) options.auth = `${decodeURIComponent(username)}:${decodeURIComponent(password)}`;
  return options;
}

module.exports = {
  Url: legacy.Url,
  parse: legacy.parse,
  resolve: (base, reference) => legacy.parse(base, false, true).resolve(reference),
  resolveObject: (base, reference) => (base ? legacy.parse(base, false, true).resolveObject(reference) : reference),
  format,
  URL,
  URLSearchParams,
  domainToASCII,
  domainToUnicode,
  pathToFileURL,
  fileURLToPath,
  fileURLToPathBuffer,
  urlToHttpOptions,
};
