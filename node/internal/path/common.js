'use strict';

// What does not depend on how a path's root is spelled.

const { checkObject, checkString } = require('../errors/check');

/**
 * Asks process.cwd, which tests often replace.
 * @returns {string}
 */
exports.cwd = () => require('../process/native').current().cwd();

/**
 * Drops the empty and "." segments, and lets each ".." cancel the one before it.
 * @param {string[]} segments
 * @param {boolean} rooted whether ".." stops at the start
 * @returns {string[]}
 */
exports.simplify = (segments, rooted) => {
  const kept = [];
  for (let i = 0; i < segments.length; i++) {
    const segment = segments[i];
    if (segment === '..') {
      if (kept.length > 0 && kept[kept.length - 1] !== '..') kept.pop();
      else if (!rooted) kept.push(segment);
    } else if (segment !== '' && segment !== '.') kept.push(segment);
  }
  return kept;
};

function segmentsOf(path) {
  const start = /^\.?\//.test(path) ? [path.slice(0, path.indexOf('/'))] : [];
  return [...start, ...exports.simplify(path.split('/'), false), ...(path.endsWith('/') ? [''] : [])];
}

/**
 * The segments that lead from one folder to another.
 * @param {string[]} from
 * @param {string[]} to
 * @param {(name: string) => string} fold makes equal names identical
 * @returns {string[]}
 */
exports.route = (from, to, fold) => {
  let shared = 0;
  while (shared < from.length && shared < to.length && fold(from[shared]) === fold(to[shared])) shared++;
  return new Array(from.length - shared).fill('..').concat(to.slice(shared));
};

function extensionOf(base) {
  const dot = base.lastIndexOf('.');
  return dot < 1 || base === '..' ? '' : base.slice(dot);
}

/**
 * Makes the functions that take a path's last segment apart.
 * @param {object} syntax
 * @param {string} syntax.sep
 * @param {(path: string) => string} syntax.slashed spells every separator as "/"
 * @param {(path: string) => number} syntax.rootLength
 * @param {(path: string) => number} syntax.driveLength
 */
exports.namingFunctions = ({ sep, slashed, rootLength, driveLength }) => {
  function lastSegment(path, floor) {
    const text = slashed(path);
    let end = text.length;
    while (end > floor && text[end - 1] === '/') end--;
    const start = end > floor ? Math.max(floor, text.lastIndexOf('/', end - 1) + 1) : floor;
    return { start, base: path.slice(start, end) };
  }

  function basename(path, suffix) {
    if (suffix !== undefined) checkString(suffix, 'suffix');
    const { base } = lastSegment(checkString(path, 'path'), driveLength(path));
    if (suffix === path) return '';
    return suffix && suffix !== base && base.endsWith(suffix) ? base.slice(0, -suffix.length) : base;
  }

  return {
    dirname(path) {
      const floor = rootLength(checkString(path, 'path'));
      const { start } = lastSegment(path, floor);
      // POSIX leaves the meaning of two leading slashes to the system, so they are kept.
      if (sep === '/' && floor === 1 && start === 2) return '//';
      return path.slice(0, start > floor ? start - 1 : floor) || '.';
    },
    basename,
    extname: (path) => extensionOf(basename(path)),
    format(parts) {
      const { root, dir, base, name, ext } = checkObject(parts, 'pathObject');
      const folder = dir || root;
      const file = base || `${name || ''}${ext && ext[0] !== '.' ? '.' : ''}${ext || ''}`;
      if (!folder) return file;
      return `${folder}${folder === root ? '' : sep}${file}`;
    },
    parse(path) {
      const floor = rootLength(checkString(path, 'path'));
      const { start, base } = lastSegment(path, floor);
      const ext = extensionOf(base);
      const dir = path.slice(0, start > floor ? start - 1 : floor);
      return { root: path.slice(0, floor), dir, base, ext, name: base.slice(0, base.length - ext.length) };
    },
    matchesGlob(path, pattern) {
      return require('./glob').matches(
        slashed(checkString(path, 'path')),
        checkString(pattern, 'pattern').replaceAll('\\', '/'),
        segmentsOf,
      );
    },
  };
};
