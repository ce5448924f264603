'use strict';

// Scripts have no resolver. These lookups need none, and servers make them before they listen.

const { coded, invalidArgType, invalidArgValue } = require('../errors');
const { checkBoolean, checkNumber, checkOneOf, checkString } = require('../errors/check');
const { isIP } = require('../net');

/** @typedef {{ address: string, family: 4 | 6 }} Address */
/** @typedef {{ family?: number, all?: boolean, order?: string }} Options */

/** The flags of lookup, as on Linux. */
const HINTS = { ADDRCONFIG: 32, ALL: 16, V4MAPPED: 8 };
exports.HINTS = HINTS;

const FAMILIES = [0, 4, 6];
const ORDERS = ['verbatim', 'ipv4first', 'ipv6first'];
let defaultOrder = 'verbatim';

/** @type {() => string} */
exports.getDefaultResultOrder = () => defaultOrder;

/** @type {(order: string) => void} */
exports.setDefaultResultOrder = (order) => {
  defaultOrder = checkOneOf(order, 'dnsOrder', ORDERS);
};

/** @type {(hostname: unknown, options: unknown) => Options} */
exports.checkArguments = (hostname, options) => {
  if (hostname) checkString(hostname, 'hostname');
  if (typeof options === 'number') return { family: checkOneOf(options, 'family', FAMILIES) };
  if (options !== undefined && typeof options !== 'object') throw invalidArgType('options', ['object', 'integer'], options);
  const { all, family, hints, order, verbatim } = options ?? {};
  const known = HINTS.ADDRCONFIG | HINTS.ALL | HINTS.V4MAPPED;
  if (checkNumber(hints ?? 0, 'options.hints') & ~known) throw invalidArgValue('hints', hints);
  checkOneOf(family ?? 0, 'options.family', FAMILIES);
  checkBoolean(all ?? false, 'options.all');
  checkBoolean(verbatim ?? true, 'options.verbatim');
  checkOneOf(order ?? 'verbatim', 'options.order', ORDERS);
  return { all, family, order: order ?? (typeof verbatim === 'boolean' ? 'verbatim' : undefined) };
};

/** @type {(hostname: string, options: Options) => Address | Address[]} */
exports.find = (hostname, { all, family, order }) => {
  if (!hostname) throw invalidArgValue('hostname', hostname, 'must be a non-empty string');
  let found = [{ address: hostname, family: isIP(hostname) }];
  if (hostname.toLowerCase() === 'localhost') {
    found = ['127.0.0.1', '::1']
      .map((address) => ({ address, family: isIP(address) }))
      .filter((each) => !family || each.family === family);
    if ((order ?? defaultOrder) === 'ipv6first') found.reverse();
  } else if (!found[0].family) {
    const reason = 'only localhost and IP addresses can be looked up. A host can supply its own lookup with Process.Extend.';
    throw coded(Error, 'ERR_NOT_SUPPORTED', `dns.lookup of '${hostname}' is not supported: ${reason}`);
  }
  return all ? found : found[0];
};
