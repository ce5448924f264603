'use strict';

// https://urlpattern.spec.whatwg.org/#canon-processing-for-init

const { URL } = require('node:internal/url/whatwg');
const { SPECIAL, canonical } = require('./canonical');
const { escapePattern } = require('./component');

/** @typedef {Partial<Record<(typeof COMPONENTS)[number] | 'baseURL', string>>} Init */

const COMPONENTS = ['protocol', 'username', 'password', 'hostname', 'port', 'pathname', 'search', 'hash'];
const MEMBERS = ['baseURL', ...COMPONENTS].sort();

/** @type {(url: URL) => Init} */
const componentsOf = ({ protocol, username, password, hostname, port, pathname, search, hash }) => ({
  protocol: protocol.slice(0, -1),
  username,
  password,
  hostname,
  port,
  pathname,
  search: search.slice(1),
  hash: hash.slice(1),
});

/**
 * Node passes over members that are not strings, where the standard converts them.
 * @type {(object: object | null | undefined) => Init}
 */
function toInit(object) {
  const init = {};
  for (const name of MEMBERS) {
    const value = object?.[name];
    if (typeof value === 'string') init[name] = value.toWellFormed();
  }
  return init;
}

/** Takes from the base URL what comes before the first component that is given. */
function inherit(init, result, isPattern) {
  const url = new URL(init.baseURL);
  const base = componentsOf(url);
  const literal = isPattern ? escapePattern : String;
  const credentials = isPattern ? [] : ['username', 'password'];
  for (const rest of [['pathname', 'search', 'hash'], credentials]) {
    for (const name of ['protocol', 'hostname', 'port', ...rest]) {
      if (init[name] !== undefined) break;
      result[name] = literal(base[name]);
    }
  }
  const isAbsolute = (isPattern ? /^[\\{]?\// : /^\//).test(init.pathname);
  if (init.pathname === undefined || isAbsolute || url.href[url.protocol.length] !== '/') return;
  const path = literal(base.pathname);
  result.pathname = path.slice(0, path.lastIndexOf('/') + 1) + init.pathname;
}

/** @type {(init: Init, isPattern: boolean) => Init} */
function resolve(init, isPattern) {
  const result = { ...init };
  if (init.protocol) result.protocol = init.protocol.replace(/:$/, '');
  if (init.search) result.search = init.search.replace(/^\?/, '');
  if (init.hash) result.hash = init.hash.replace(/^#/, '');
  if (init.baseURL !== undefined) inherit(init, result, isPattern);
  for (const name of COMPONENTS) {
    result[name] ??= isPattern ? '*' : '';
    if (isPattern || init[name] === undefined || !result[name]) continue;
    const isOpaque = name === 'pathname' && result.protocol && !SPECIAL.has(result.protocol);
    result[name] = canonical[isOpaque ? 'opaquePathname' : name](result[name], result.protocol);
  }
  return result;
}

module.exports = { COMPONENTS, componentsOf, resolve, toInit };
