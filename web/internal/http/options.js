'use strict';

// The arguments of http.request, and which of its options a transport can honour.

const { coded } = require('node:internal/errors');

const isURL = (value) => Boolean(value?.href && value.protocol && value.auth === undefined && value.path === undefined);

/** @type {(url?: string | URL | object, options?: object | Function, callback?: Function) => { options: object, callback?: Function }} */
function readArguments(first, second, third) {
  if (typeof first !== 'string' && !isURL(first)) return { options: { ...first }, callback: second };
  const { URL, urlToHttpOptions } = require('node:url');
  const located = urlToHttpOptions(typeof first === 'string' ? new URL(first) : first);
  if (typeof second === 'function') return { options: { ...located }, callback: second };
  return { options: { ...located, ...second }, callback: third };
}

/** @type {(what: string) => Error} */
function unsupported(what) {
  return coded(Error, 'ERR_NOT_SUPPORTED', `${what} is not supported: the host's web.Config.Transport makes every connection.`);
}

const never = () => false;
const isEmpty = (value) => !value;

// Each tells whether a value asks for no more than a transport does by default.
const connectionOptions = Object.entries({
  socketPath: isEmpty,
  lookup: (lookup) => lookup === require('node:dns').lookup,
  localAddress: isEmpty,
  localPort: isEmpty,
  blockList: never,
  family: (family, { host }) => !family || require('node:net').isIP(host) !== 0,
  insecureHTTPParser: isEmpty,
  proxyEnv: (env) => !(env.http_proxy || env.HTTP_PROXY || env.https_proxy || env.HTTPS_PROXY),
});

const secureOptions = Object.entries({
  ca: isEmpty,
  cert: isEmpty,
  key: isEmpty,
  pfx: isEmpty,
  crl: isEmpty,
  secureContext: never,
  pskCallback: never,
  sigalgs: never,
  secureOptions: isEmpty,
  ecdhCurve: (curve) => curve === 'auto',
  rejectUnauthorized: (rejects) => rejects !== false,
  checkServerIdentity: (check) => check === require('node:tls').checkServerIdentity,
  servername: (name, { host }) => !name || name === host,
  minVersion: (version) => version !== 'TLSv1.3',
  maxVersion: (version) => version === 'TLSv1.3',
  secureProtocol: (method) => /^(TLS|SSLv23)(_client)?_method$/.test(method),
  // Go has none of these suites to leave out.
  ciphers: (list) => /^(DEFAULT|HIGH)(:!(aNULL|eNULL|NULL|LOW|EXPORT|SSLv2|MD5|RC4|DES|3DES|PSK|SRP|CAMELLIA))*$/.test(list),
});

/**
 * Returns the error for the first option that a transport cannot honour.
 * @type {(options: object, secure: boolean) => Error | undefined}
 */
function refusalOf(options, secure) {
  const isRefused = (rule) => options[rule[0]] !== undefined && options[rule[0]] !== null && !rule[1](options[rule[0]], options);
  const refused = connectionOptions.find(isRefused) ?? (secure ? secureOptions.find(isRefused) : undefined);
  return refused && unsupported(`The option ${refused[0] === 'rejectUnauthorized' ? 'rejectUnauthorized: false' : refused[0]}`);
}

module.exports = { readArguments, refusalOf, unsupported };
