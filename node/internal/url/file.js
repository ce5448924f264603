'use strict';

const { coded, invalidArgType, invalidArgValue } = require('../errors');
const { checkString } = require('../errors/check');
const native = require('./native');
const { URL } = require('./whatwg');

/**
 * Accepts other implementations of URL too, but not what the legacy parser returns.
 * @type {(value: unknown) => boolean}
 */
const isURL = (value) => Boolean(value?.href && value.protocol && value.auth === undefined && value.path === undefined);

function invalidPath(url, reason) {
  return Object.assign(coded(TypeError, 'ERR_INVALID_FILE_URL_PATH', `File URL path ${reason}`), { input: url });
}

function toWindowsPath(url) {
  if (/%2f|%5c/i.test(url.pathname)) throw invalidPath(url, 'must not include encoded \\ or / characters');
  const path = decodeURIComponent(url.pathname.replaceAll('/', '\\'));
  if (url.hostname !== '') return `\\\\${native.toUnicode(url.hostname)}${path}`;
  if (!/^\\[a-z]:/i.test(path)) throw invalidPath(url, 'must be absolute');
  return path.slice(1);
}

function checkFileURL(location, windows) {
  const url = typeof location === 'string' ? new URL(location) : location;
  if (!isURL(url)) throw invalidArgType('path', ['string', 'URL'], url);
  if (url.protocol !== 'file:') throw coded(TypeError, 'ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file');
  if (!windows && url.hostname !== '') {
    const { platform } = require('../process/native').current();
    throw coded(TypeError, 'ERR_INVALID_FILE_URL_HOST', `File URL host must be "localhost" or empty on ${platform}`);
  }
  return url;
}

/** @type {(location: string | URL, options?: { windows?: boolean }) => string} */
function fileURLToPath(location, options) {
  const url = checkFileURL(location, options?.windows);
  if (options?.windows) return toWindowsPath(url);
  if (url.pathname.includes('%2F') || url.pathname.includes('%2f'))
    throw invalidPath(url, 'must not include encoded / characters');
  return decodeURIComponent(url.pathname);
}

/** @type {(location: string | URL, options?: { windows?: boolean }) => Buffer} */
function fileURLToPathBuffer(location, options) {
  const { Buffer } = require('../buffer');
  const url = checkFileURL(location, options?.windows);
  const decode = (text) => require('../querystring').unescapeBuffer(text);
  if (!options?.windows) return decode(url.pathname);
  const path = decode(url.pathname.replaceAll('/', '\\'));
  if (url.hostname !== '') return Buffer.concat([Buffer.from(`\\\\${native.toUnicode(url.hostname)}`), path]);
  if (!/^\\[a-z]:/i.test(path.latin1Slice())) throw invalidPath(url, 'must be absolute');
  return path.subarray(1);
}

function fromNetworkPath(path) {
  const [host, ...segments] = path.replace(/^\\\\(?:\?\\UNC\\)?/, '').split('\\');
  if (segments.length === 0) throw invalidArgValue('path', path, 'Missing UNC resource path');
  if (host === '') throw invalidArgValue('path', path, 'Empty UNC servername');
  return new URL(`file://${host === '?' ? '' : host}/${native.encodePath(segments.join('/'))}`);
}

/** @type {(path: string, options?: { windows?: boolean }) => URL} */
function pathToFileURL(path, options) {
  checkString(path, 'path');
  const windows = options?.windows;
  if (windows && path.startsWith('\\\\')) return fromNetworkPath(path);
  let whole = windows ? require('../path/win32').resolve(path).replaceAll('\\', '/') : require('../path').resolve(path);
  if ((path.endsWith('/') || (windows && path.endsWith('\\'))) && !whole.endsWith('/')) whole += '/';
  return new URL(`file://${whole[0] === '/' ? '' : '/'}${native.encodePath(whole)}`);
}

module.exports = { fileURLToPath, fileURLToPathBuffer, isURL, pathToFileURL };
