'use strict';

// The legacy resolve: RFC 3986, except that the base may itself be relative.

const { simplify } = require('../path/common');
const { HIERARCHICAL, Url, complete, parse } = require('./legacy');

const copy = (...sources) => complete(Object.assign(new Url(), ...sources));

function mergePaths(base, reference, rooted) {
  const whole = reference[0] === '/' ? reference : base.slice(0, base.lastIndexOf('/') + 1) + reference;
  const absolute = rooted || whole[0] === '/';
  const segments = (whole[0] === '/' ? whole.slice(1) : whole).split('/');
  // Empty segments count in a URL, so each is held by a "/", which no segment can be.
  const held = segments.map((segment) => segment || '/');
  const kept = simplify(held, absolute).map((segment) => (segment === '/' ? '' : segment));
  const namesFolder = (segments.at(-1) === '.' || segments.at(-1) === '..') && (absolute || segments.length > 1);
  if (namesFolder && kept.at(-1) !== '') kept.push('');
  return (absolute ? '/' : '') + kept.join('/') || null;
}

function changeProtocol(base, reference) {
  const { protocol, host, pathname, search, hash } = reference;
  if (!HIERARCHICAL.includes(protocol)) return copy(reference);
  if (host || protocol === 'file:') return copy(reference, { slashes: base.slashes || reference.slashes });
  return parse(`${protocol}//${(pathname ?? '').replace(/^\/+/, '')}${search ?? ''}${hash ?? ''}`);
}

// In "mailto:me@example.org" and its like, the host counts as the path's first segment.
function followOpaque(base, reference) {
  const pathOf = (url) => (url.host ?? '') + (url.pathname ?? '');
  const path = mergePaths(reference.host ? '' : pathOf(base), pathOf(reference), false) ?? '';
  const [host, ...segments] = path.replace(/^(?:\.\.(?:\/|$))+/, '').split('/');
  const { auth, search, query, hash } = reference;
  const pathname = segments.length > 0 ? `/${segments.join('/')}` : null;
  const [hostname, port = null] = host.split(/:(?=\d+$)/);
  return copy(base, { auth: auth ?? base.auth, host, hostname, port, pathname, search, query, hash });
}

/** @type {(base: Url, reference: Url) => Url} */
exports.follow = (base, reference) => {
  const { protocol, slashes, host, pathname, search, query, hash } = reference;
  if (slashes && !protocol) return copy(reference, { protocol: base.protocol });
  if (protocol && protocol !== base.protocol) return changeProtocol(base, reference);
  if (!host && !pathname) return copy(base, search === null ? { hash } : { search, query, hash });
  if (base.protocol && !HIERARCHICAL.includes(base.protocol)) return followOpaque(base, reference);
  if (host) {
    const auth = reference.auth ?? (host === base.host ? base.auth : null);
    return copy(reference, { auth, pathname: pathname && mergePaths('', pathname, true) });
  }
  return copy(base, { pathname: mergePaths(base.pathname ?? '', pathname, Boolean(base.host)), search, query, hash });
};
