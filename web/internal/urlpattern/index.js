'use strict';

// https://urlpattern.spec.whatwg.org/, with Node's errors and its reading of arguments.

const { coded } = require('node:internal/errors');
const { URL } = require('node:internal/url/whatwg');
const { expose } = require('node:internal/web/idl');
const { SPECIAL, canonical, matchesSpecial } = require('./canonical');
const { Component, SYNTAX, anything } = require('./component');
const { COMPONENTS, componentsOf, resolve, toInit } = require('./init');

const RESULT_KEYS = ['inputs', ...COMPONENTS].sort();

const isDictionary = (value) => value === undefined || typeof value === 'object' || typeof value === 'function';

function checkType(holds, message) {
  if (!holds) throw coded(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

function compile(input, baseURL, ignoreCase) {
  let init = input;
  if (typeof input === 'string') {
    init = { ...require('./split').split(input), baseURL };
    if (baseURL === undefined && init.protocol === undefined) throw new TypeError('A relative pattern needs a base URL');
  } else if (baseURL !== undefined) {
    throw new TypeError('An object takes its base URL as its baseURL property');
  }
  const patterns = resolve(init, true);
  if (SPECIAL.get(patterns.protocol) === patterns.port) patterns.port = '';
  const component = (name, encode = canonical[name], ...options) =>
    patterns[name] === '*' ? anything : new Component(patterns[name], encode, ...options);
  const protocol = component('protocol');
  return {
    protocol,
    username: component('username'),
    password: component('password'),
    hostname: component(
      'hostname',
      /^(\[.|[{\\]\[)/s.test(patterns.hostname) ? canonical.ipv6 : canonical.hostname,
      SYNTAX.hostname,
    ),
    port: component('port'),
    pathname: matchesSpecial(protocol)
      ? component('pathname', canonical.pathname, SYNTAX.pathname, ignoreCase)
      : component('pathname', canonical.opaquePathname, SYNTAX.plain, ignoreCase),
    search: component('search', canonical.search, SYNTAX.plain, ignoreCase),
    hash: component('hash', canonical.hash, SYNTAX.plain, ignoreCase),
  };
}

/** Returns the components of what test or exec was given, and its inputs, or null if it is no URL. */
function subjectOf(method, input, baseURL) {
  checkType(typeof input === 'string' || isDictionary(input), 'URLPattern input needs to be a string or an object');
  checkType(baseURL === undefined || baseURL === null || typeof baseURL === 'string', 'baseURL must be a string');
  if (typeof input === 'string') {
    const inputs = (baseURL === undefined ? [input] : [input, `${baseURL}`]).map((text) => text.toWellFormed());
    const url = URL.parse(...inputs);
    if (url) return Object.assign(componentsOf(url), { inputs });
    // The standard matches no relative URL without a base. Node gives it one with no scheme and no host.
    const relative = baseURL === undefined && URL.parse(inputs[0], 'dummy://');
    return relative ? Object.assign(componentsOf(relative), { protocol: '', inputs }) : null;
  }
  if (baseURL !== undefined) throw coded(TypeError, 'ERR_OPERATION_FAILED', `Failed to ${method} URLPattern`);
  const init = toInit(input);
  try {
    return { ...resolve(init, false), inputs: [init] };
  } catch {
    return null;
  }
}

class URLPattern {
  /** @type {Record<string, Component>} */
  #components;

  constructor(input = undefined, ...rest) {
    checkType(typeof input === 'string' || isDictionary(input), 'Input must be an object or a string');
    const hasBase = rest.length > 1 || typeof rest[0] === 'string';
    const [base, options] = hasBase ? rest : [undefined, rest[0]];
    checkType(typeof (base ?? '') === 'string', 'second argument must be a string');
    checkType(isDictionary(options), hasBase ? 'options must be an object' : 'second argument must be a string or object');
    const pattern = typeof input === 'string' ? input.toWellFormed() : toInit(input);
    const ignoreCase = Boolean(options?.ignoreCase);
    try {
      this.#components = compile(pattern, hasBase ? `${base}` : undefined, ignoreCase);
    } catch (cause) {
      const error = coded(TypeError, 'ERR_INVALID_URL_PATTERN', 'Failed to construct URLPattern');
      throw Object.defineProperty(error, 'cause', { value: cause, writable: true, configurable: true });
    }
  }

  get protocol() {
    return this.#components.protocol.pattern;
  }

  get username() {
    return this.#components.username.pattern;
  }

  get password() {
    return this.#components.password.pattern;
  }

  get hostname() {
    return this.#components.hostname.pattern;
  }

  get port() {
    return this.#components.port.pattern;
  }

  get pathname() {
    return this.#components.pathname.pattern;
  }

  get search() {
    return this.#components.search.pattern;
  }

  get hash() {
    return this.#components.hash.pattern;
  }

  get hasRegExpGroups() {
    return COMPONENTS.some((name) => this.#components[name].hasRegExpGroups);
  }

  exec(input = undefined, baseURL = undefined) {
    const subject = subjectOf('exec', input, baseURL);
    if (!subject) return null;
    const result = { __proto__: null };
    for (const key of RESULT_KEYS) {
      result[key] = key === 'inputs' ? subject.inputs : this.#components[key].exec(subject[key]);
      if (!result[key]) return null;
    }
    return result;
  }

  test(input = undefined, baseURL = undefined) {
    const subject = subjectOf('test', input, baseURL);
    return subject !== null && COMPONENTS.every((name) => this.#components[name].test(subject[name]));
  }
}

expose(URLPattern);

module.exports = { URLPattern };
