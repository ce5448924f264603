'use strict';

const { checkString } = require('../errors/check');
const { cwd, namingFunctions, route, simplify } = require('./common');

// Most paths are normal already, and searching them is far cheaper than taking them apart.
const isPlain = (path) => path[0] !== '.' && !path.includes('/.') && !path.includes('//');

/** @type {(...paths: string[]) => string} */
function resolve(...paths) {
  let whole = '';
  for (let i = paths.length - 1; i >= 0 && whole[0] !== '/'; i--) {
    const path = typeof paths[i] === 'string' ? paths[i] : checkString(paths[i], `paths[${i}]`);
    if (path !== '') whole = whole === '' ? path : `${path}/${whole}`;
  }
  if (whole[0] !== '/') whole = `${cwd()}/${whole}`;
  if (isPlain(whole) && !whole.endsWith('/')) return whole;
  const rooted = whole[0] === '/';
  return (rooted ? '/' : '') + simplify(whole.split('/'), rooted).join('/') || '.';
}

/** @type {(path: string) => string} */
function normalize(path) {
  if (isPlain(checkString(path, 'path'))) return path || '.';
  const rooted = path[0] === '/';
  const rest = simplify(path.split('/'), rooted).join('/');
  if (rooted && rest === '') return '/';
  return `${rooted ? '/' : ''}${rest || '.'}${path.endsWith('/') ? '/' : ''}`;
}

/** @type {(...paths: string[]) => string} */
function join(...paths) {
  let whole = '';
  for (let i = 0; i < paths.length; i++) {
    if (checkString(paths[i], 'path') !== '') whole = whole === '' ? paths[i] : `${whole}/${paths[i]}`;
  }
  return normalize(whole);
}

/** @type {(from: string, to: string) => string} */
function relative(from, to) {
  const segments = (path, name) => resolve(checkString(path, name)).split('/').filter(Boolean);
  return route(segments(from, 'from'), segments(to, 'to'), String).join('/');
}

module.exports = {
  resolve,
  normalize,
  isAbsolute: (path) => checkString(path, 'path')[0] === '/',
  join,
  relative,
  toNamespacedPath: (path) => path,
  ...namingFunctions({
    sep: '/',
    slashed: (path) => path,
    rootLength: (path) => (path[0] === '/' ? 1 : 0),
    driveLength: () => 0,
  }),
  sep: '/',
  delimiter: ':',
  get win32() {
    return require('./win32');
  },
};
module.exports.posix = module.exports;
module.exports._makeLong = module.exports.toNamespacedPath;
