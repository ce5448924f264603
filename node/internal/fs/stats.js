'use strict';

const { S_IFBLK, S_IFCHR, S_IFDIR, S_IFIFO, S_IFLNK, S_IFMT, S_IFREG, S_IFSOCK } = require('./constants');

const TYPE = Symbol('type');
const FIELDS = ['dev', 'mode', 'nlink', 'uid', 'gid', 'rdev', 'blksize', 'ino', 'size', 'blocks'];
// Go has no portable birth time, so the last change of status stands in, as on filesystems that keep none.
const TIME_POSITIONS = Object.entries({ atime: 10, mtime: 12, ctime: 14, birthtime: 14 });
const DIRENT_TYPES = [0, S_IFREG, S_IFDIR, S_IFLNK, S_IFIFO, S_IFSOCK, S_IFCHR, S_IFBLK];
const QUESTIONS = {
  isFile: S_IFREG,
  isDirectory: S_IFDIR,
  isSymbolicLink: S_IFLNK,
  isBlockDevice: S_IFBLK,
  isCharacterDevice: S_IFCHR,
  isFIFO: S_IFIFO,
  isSocket: S_IFSOCK,
};

/** @constructor */
function Stats(...values) {
  [...FIELDS, ...TIME_POSITIONS.map(([name]) => `${name}Ms`)].forEach((name, i) => {
    this[name] = values[i];
  });
}

class BigIntStats {}

class Dirent {
  /**
   * @param {string | Buffer} name
   * @param {number} type one of the UV_DIRENT constants
   * @param {string} parentPath
   */
  constructor(name, type, parentPath) {
    this.name = name;
    this.parentPath = parentPath;
    this[TYPE] = type;
  }
}

for (const [name, type] of Object.entries(QUESTIONS)) {
  Stats.prototype[name] = BigIntStats.prototype[name] = function () {
    return (Number(this.mode) & S_IFMT) === type;
  };
  const value = function () {
    return DIRENT_TYPES[this[TYPE]] === type;
  };
  Object.defineProperty(Dirent.prototype, name, { value, writable: true, configurable: true });
}

for (const [name] of TIME_POSITIONS) {
  const date = {
    enumerable: true,
    configurable: true,
    get() {
      const value = new Date(Math.round(Number(this[`${name}Ms`])));
      if (Object.hasOwn(this, 'mode')) Reflect.defineProperty(this, name, own(value));
      return value;
    },
    set(value) {
      Object.defineProperty(this, name, own(value));
    },
  };
  Object.defineProperty(Stats.prototype, name, date);
  Object.defineProperty(BigIntStats.prototype, name, date);
}

function own(value) {
  return { value, writable: true, enumerable: true, configurable: true };
}

/** @type {(numbers: number[], options?: { bigint?: boolean }) => Stats | BigIntStats} */
function toStats(numbers, options) {
  const big = options?.bigint;
  const stats = Object.create(big ? BigIntStats.prototype : Stats.prototype);
  for (let i = 0; i < FIELDS.length; i++) stats[FIELDS[i]] = big ? BigInt(numbers[i]) : numbers[i];
  if (!big) {
    for (const [name, at] of TIME_POSITIONS) stats[`${name}Ms`] = numbers[at] * 1e3 + numbers[at + 1] / 1e6;
    return stats;
  }
  const nanoseconds = (at) => BigInt(numbers[at]) * 1000000000n + BigInt(numbers[at + 1]);
  for (const [name, at] of TIME_POSITIONS) stats[`${name}Ms`] = nanoseconds(at) / 1000000n;
  for (const [name, at] of TIME_POSITIONS) stats[`${name}Ns`] = nanoseconds(at);
  return stats;
}

/** @type {(name: string | Buffer, modeType: number, parentPath: string) => Dirent} */
const toDirent = (name, modeType, parentPath) => new Dirent(name, DIRENT_TYPES.indexOf(modeType), parentPath);

module.exports = { Dirent, Stats, toDirent, toStats };
