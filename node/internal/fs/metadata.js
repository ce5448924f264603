'use strict';

// Operations on names and attributes. Each is an Operation of forms.js.

const { checkInteger, checkOneOf, checkSignal } = require('../errors/check');
const { encodeName, toDescriptor, toMode, toOptions, toPath, toSeconds } = require('./arguments');
const { abortable } = require('./forms');
const { markChanges } = require('./pending');
const { toStats } = require('./stats');
const { attempt, native } = require('./system');

const signalOf = (options) => checkSignal(options?.signal, 'options.signal');

const status = (syscall, follow) => (path, options) => {
  const name = toPath(path);
  return abortable(signalOf(options), () => {
    const numbers = attempt(() => native.stat(name, follow, options?.throwIfNoEntry === false), syscall, name);
    return numbers && toStats(numbers, options);
  });
};

const onPath = (syscall) => (path) => {
  const name = toPath(path);
  return () => attempt(() => native[syscall](name), syscall, name);
};

const onPair = (syscall, firstName, secondName) => (first, second) => {
  const names = [toPath(first, firstName), toPath(second, secondName)];
  return () => attempt(() => native[syscall](...names), syscall, ...names);
};

const naming = (syscall) => (path, options) => {
  const { encoding } = toOptions(options);
  const work = onPath(syscall)(path);
  return () => encodeName(work(), encoding);
};

/** A system call's first letter says what it works on: f for a descriptor, l for a link itself. */
const attribute =
  (syscall, binding, check) =>
  (subject, ...values) => {
    const byDescriptor = syscall.startsWith('f');
    const args = [byDescriptor ? toDescriptor(subject) : toPath(subject), ...check(...values), !syscall.startsWith('l')];
    return () => attempt(() => binding(...args), syscall, byDescriptor ? undefined : args[0]);
  };

const CAPACITY_FIELDS = ['type', 'bsize', 'frsize', 'blocks', 'bfree', 'bavail', 'files', 'ffree'];

class StatFs {
  constructor(numbers, convert) {
    for (const [i, field] of CAPACITY_FIELDS.entries()) this[field] = convert(numbers[i]);
  }
}

const toModes = (mode) => [toMode(mode)];
const toOwner = (uid, gid) => [checkInteger(uid, 'uid', -1, 2 ** 32 - 1), checkInteger(gid, 'gid', -1, 2 ** 32 - 1)];
const toTimes = (accessed, modified) => [toSeconds(accessed), toSeconds(modified)];

/** @type {Record<string, import('./forms').Operation>} */
module.exports = {
  stat: status('stat', true),
  lstat: status('lstat', false),
  fstat(fd, options) {
    toDescriptor(fd);
    return abortable(signalOf(options), () => attempt(() => toStats(native.fstat(fd), options), 'fstat'));
  },
  statfs(path, options) {
    const work = onPath('statfs')(path);
    return () => new StatFs(work(), options?.bigint ? BigInt : Number);
  },
  access(path, mode) {
    const [name, wanted] = [toPath(path), checkInteger(mode ?? 0, 'mode', 0, 7)];
    return () => attempt(() => native.access(name, wanted), 'access', name);
  },
  unlink: onPath('unlink'),
  rename: onPair('rename', 'oldPath', 'newPath'),
  link: onPair('link', 'existingPath', 'newPath'),
  symlink(target, path, type) {
    checkOneOf(type, 'type', ['dir', 'file', 'junction', null, undefined]);
    return onPair('symlink', 'target', 'path')(target, path);
  },
  readlink: naming('readlink'),
  realpath: naming('realpath'),
  chmod: attribute('chmod', native.chmod, toModes),
  fchmod: attribute('fchmod', native.chmod, toModes),
  chown: attribute('chown', native.chown, toOwner),
  fchown: attribute('fchown', native.chown, toOwner),
  lchown: attribute('lchown', native.chown, toOwner),
  utimes: attribute('utime', native.utimes, toTimes),
  futimes: attribute('futime', native.utimes, toTimes),
  lutimes: attribute('lutime', native.utimes, toTimes),
};

markChanges(module.exports, 'chmod chown fchmod fchown futimes lchown link lutimes rename symlink unlink utimes');
