'use strict';

// The lenient parser that Node had before URL.

const { invalidArgType, invalidArgValue } = require('../errors');
const { checkString } = require('../errors/check');
const { domainToASCII } = require('./domain');
const { invalidURL } = require('./interface');

const FIELDS = ['protocol', 'slashes', 'auth', 'host', 'port', 'hostname', 'hash', 'search', 'query', 'pathname', 'path', 'href'];
const HIERARCHICAL = ['http:', 'https:', 'ftp:', 'gopher:', 'file:', 'ws:', 'wss:'];

const percentEncode = (character) => `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
const isBracketed = (hostname) => hostname[0] === '[' && hostname.endsWith(']');
const isBlank = (character) => character <= ' ' || character === '\u00a0' || character === '\ufeff';

function trim(text) {
  let start = 0;
  let end = text.length;
  while (start < end && isBlank(text[start])) start++;
  while (start < end && isBlank(text[end - 1])) end--;
  return text.slice(start, end);
}

// The second part starts with the first match, and is empty if there is none.
function cutAt(text, pattern) {
  const index = text.search(pattern);
  return index < 0 ? [text, ''] : [text.slice(0, index), text.slice(index)];
}

function cleanHostname(name, input) {
  if (name.length > 255) return '';
  if (isBracketed(name)) return name.toLowerCase();
  if (name.includes(':')) throw invalidArgValue('url', 'Invalid port in url', input);
  const ascii = /[^ -~]/.test(name) ? domainToASCII(name) : name.toLowerCase();
  if ((name && !ascii) || /[[\]]/.test(ascii)) throw invalidURL(input);
  return ascii;
}

// Returns what follows the host.
function readAuthority(url, text, input) {
  const [spaced, tail] = cutAt(text, /[/?#]/);
  const authority = spaced.replace(/[\t\n\r]/g, '');
  const at = authority.lastIndexOf('@');
  if (at >= 0) url.auth = decodeURIComponent(authority.slice(0, at));
  const [host, stray] = cutAt(authority.slice(at + 1), /[ "%';<>\\^`{|}]/);
  const [name, port] = cutAt(host, /:\d*$/);
  const hostname = cleanHostname(name, input);
  url.port = port.slice(1) || null;
  url.host = url.port ? `${hostname}${port}` : hostname;
  url.hostname = isBracketed(hostname) ? hostname.slice(1, -1) : hostname;
  const rest = stray + tail;
  return isBracketed(hostname) && rest[0] !== '/' ? `/${rest}` : rest;
}

// Returns what follows the protocol and the host.
function readOrigin(url, text, slashesDenoteHost, input) {
  const protocol = /^[a-z\d.+-]+:/i.exec(text)?.[0] ?? '';
  const rest = text.slice(protocol.length);
  url.protocol = protocol.toLowerCase() || null;
  if (url.protocol === 'javascript:') return rest;
  if (rest.startsWith('//') && (protocol || slashesDenoteHost || /^\/\/[^@/]+@[^@/]/.test(rest))) {
    url.slashes = true;
    return readAuthority(url, rest.slice(2), input);
  }
  return protocol && !HIERARCHICAL.includes(protocol) ? readAuthority(url, rest, input) : rest;
}

function formatAuthority({ auth, host, hostname, port }) {
  if (!host && !hostname) return '';
  const user = auth ? `${encodeURIComponent(auth).replaceAll('%3A', ':')}@` : '';
  if (host) return user + host;
  return `${user}${hostname.includes(':') && !isBracketed(hostname) ? `[${hostname}]` : hostname}${port ? `:${port}` : ''}`;
}

const prefixed = (mark, text) => (text && text[0] !== mark ? mark + text : text || '');

/** @type {(url: Partial<Url>) => string} */
function formatParts(url) {
  const protocol = url.protocol && !url.protocol.endsWith(':') ? `${url.protocol}:` : url.protocol || '';
  const query = typeof url.query === 'object' && !url.search ? require('../querystring').stringify(url.query) : '';
  const search = prefixed('?', url.search || (query && `?${query}`)).replaceAll('#', '%23');
  let authority = formatAuthority(url);
  let pathname = `${url.pathname || ''}`.replace(/[#?]/g, percentEncode);
  if (url.slashes || (authority && HIERARCHICAL.includes(protocol))) {
    authority = `//${authority}`;
    pathname = prefixed('/', pathname);
  } else if (protocol === 'file:') authority = '//';
  return protocol + authority + pathname + search + prefixed('#', url.hash);
}

/**
 * Fills in the fields that repeat others.
 * @type {(url: Url) => Url}
 */
function complete(url) {
  if (HIERARCHICAL.includes(url.protocol) && url.hostname) url.pathname ||= '/';
  url.path = (url.pathname ?? '') + (url.search ?? '') || null;
  url.href = formatParts(url);
  return url;
}

/** @constructor */
function Url() {
  for (const field of FIELDS) this[field] = null;
}

Object.assign(Url.prototype, {
  parse(input, parseQuery, slashesDenoteHost) {
    const [front, back] = cutAt(trim(checkString(input, 'url')), /[?#]/);
    let rest = front.replaceAll('\\', '/') + back;
    // A request's target, the commonest input, is taken as it is.
    if (slashesDenoteHost || front.includes('@') || !/^\/\/?(?!\/)[^\s#]*$/.test(rest)) {
      rest = readOrigin(this, rest, slashesDenoteHost, input);
      if (this.protocol !== 'javascript:') rest = rest.replace(/[\t\n\r "'<>\\^`{|}]/g, percentEncode);
    }
    const [path, hash] = cutAt(rest, /#/);
    const [pathname, search] = cutAt(path, /\?/);
    this.hash = hash || null;
    this.search = search || null;
    this.pathname = pathname || null;
    if (parseQuery) this.query = require('../querystring').parse(search.slice(1));
    else if (search) this.query = search.slice(1);
    return complete(this);
  },
  format() {
    return formatParts(this);
  },
  resolve(reference) {
    return this.resolveObject(reference).format();
  },
  resolveObject(reference) {
    return require('./resolve').follow(this, parse(reference, false, true));
  },
});

/** @type {(input: string | Url, parseQuery?: boolean, slashesDenoteHost?: boolean) => Url} */
function parse(input, parseQuery, slashesDenoteHost) {
  return input instanceof Url ? input : new Url().parse(input, parseQuery, slashesDenoteHost);
}

/** @type {(url: string | Partial<Url>) => string} */
function format(url) {
  if (typeof url === 'string') return parse(url).href;
  if (typeof url !== 'object' || url === null) throw invalidArgType('urlObject', ['Object', 'string'], url);
  return formatParts(url);
}

module.exports = { HIERARCHICAL, Url, complete, format, parse };
