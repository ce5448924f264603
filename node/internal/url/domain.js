'use strict';

const { requireArguments } = require('./interface');
const native = require('./native');
const { URL } = require('./whatwg');

/**
 * Returns "" for what is not a domain.
 * @type {(domain: string) => string}
 */
function domainToASCII(domain) {
  requireArguments(arguments.length, 'domain');
  const text = `${domain}`;
  return /^[\\/]|@|:\d*$/.test(text) ? '' : (URL.parse(`http://${text}`)?.hostname ?? '');
}

/** @type {(domain: string) => string} */
function domainToUnicode(...given) {
  return native.toUnicode(domainToASCII(...given));
}

module.exports = { domainToASCII, domainToUnicode };
