'use strict';

const { checkString } = require('../errors/check');
const { cwd, namingFunctions, route, simplify } = require('./common');

const ROOT = /^(?:[\\/]{2}[^\\/]+[\\/]+[^\\/]+[\\/]?|(?:[a-z]:)?[\\/]?)/i;
const SHARE = /^[\\/]{2}([^\\/]+)[\\/]+([^\\/]+)/;
const RESERVED_NAME = /^(?:CON|PRN|AUX|NUL|(?:COM|LPT)[1-9¹²³]):/i;

const slashed = (path) => path.replaceAll('\\', '/');
const lowerCase = (text) => text.toLowerCase();
const driveLength = (path) => (/^[a-z]:/i.test(path) ? 2 : 0);
const tidy = (rest, rooted) => simplify(slashed(rest).split('/'), rooted).join('\\');

// A volume is a drive, a network share or a device namespace.
function splitVolume(path) {
  const [prefix, server, share] = SHARE.exec(path) ?? [];
  if (server === '.' || server === '?') return { volume: `\\\\${server}`, rooted: true, rest: path.slice(4) };
  if (prefix) return { volume: `\\\\${server}\\${share}`, rooted: true, rest: path.slice(prefix.length) };
  const rest = path.slice(driveLength(path));
  return { volume: path.slice(0, driveLength(path)), rooted: /^[\\/]/.test(rest), rest };
}

/** @type {(...paths: string[]) => string} */
function resolve(...paths) {
  const whole = { volume: '', rooted: false, rest: '' };
  function prepend(path) {
    const { volume, rooted, rest } = splitVolume(path);
    if (volume && whole.volume && lowerCase(volume) !== lowerCase(whole.volume)) return;
    whole.volume ||= volume;
    if (!whole.rooted) Object.assign(whole, { rooted, rest: `${rest}\\${whole.rest}` });
  }
  for (let i = paths.length - 1; i >= 0 && !(whole.rooted && whole.volume); i--) prepend(checkString(paths[i], `paths[${i}]`));
  if (!(whole.rooted && whole.volume)) prepend(cwd());
  if (!whole.rooted && whole.volume) prepend('\\');
  return whole.volume + (whole.rooted ? '\\' : '') + tidy(whole.rest, whole.rooted) || '.';
}

/** @type {(path: string) => string} */
function normalize(path) {
  const [reserved] = RESERVED_NAME.exec(checkString(path, 'path')) ?? [];
  const { volume, rooted, rest } = reserved
    ? { volume: `.\\${reserved}`, rooted: false, rest: path.slice(reserved.length) }
    : splitVolume(path);
  let tail = tidy(rest, rooted) || (rooted ? '' : '.');
  if (tail && /[\\/]$/.test(path)) tail += '\\';
  // A relative path must not turn into one that names a drive.
  if (!volume && !rooted && (driveLength(tail) || /:(?:[\\/]|$)/.test(path))) return `.\\${tail}`;
  return volume + (rooted ? '\\' : '') + tail;
}

/** @type {(...paths: string[]) => string} */
function join(...paths) {
  const parts = paths.filter((path) => checkString(path, 'path') !== '');
  const whole = parts.join('\\');
  // Only the first part can say that the path is on a network share.
  const joined = /^[\\/]{2}[^\\/]/.test(parts[0] ?? '') ? whole : whole.replace(/^[\\/]{2,}/, '\\');
  // What follows the name of a device must not climb out of the folder.
  if (joined.split('\\').some((part) => RESERVED_NAME.test(part))) return joined.replaceAll('/', '\\');
  return normalize(joined);
}

/** @type {(from: string, to: string) => string} */
function relative(from, to) {
  const ends = [resolve(checkString(from, 'from')), resolve(checkString(to, 'to'))];
  const [source, target] = ends.map((path) => path.split('\\').filter(Boolean));
  if (source.length > 0 && target.length > 0 && lowerCase(source[0]) !== lowerCase(target[0])) return ends[1];
  return route(source, target, lowerCase).join('\\');
}

/** @type {(path: string) => string} */
function toNamespacedPath(path) {
  if (typeof path !== 'string' || path === '') return path;
  const resolved = resolve(path);
  if (resolved.length <= 2) return path;
  if (/^\\\\[^?.]/.test(resolved)) return `\\\\?\\UNC\\${resolved.slice(2)}`;
  return driveLength(resolved) ? `\\\\?\\${resolved}` : resolved;
}

module.exports = {
  resolve,
  normalize,
  isAbsolute: (path) => splitVolume(checkString(path, 'path')).rooted,
  join,
  relative,
  toNamespacedPath,
  ...namingFunctions({ sep: '\\', slashed, rootLength: (path) => ROOT.exec(path)[0].length, driveLength }),
  sep: '\\',
  delimiter: ';',
};
Object.assign(module.exports, { win32: module.exports, posix: require('./posix'), _makeLong: toNamespacedPath });
