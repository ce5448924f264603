'use strict';

// Operations on directories. Each is an Operation of forms.js.

const { invalidArgValue } = require('../errors');
const { checkBoolean, checkInteger, checkObject } = require('../errors/check');
const { below, encodeName, toCreationMode, toOptions, toPath } = require('./arguments');
const { S_IFDIR, S_IFLNK } = require('./constants');
const { markChanges } = require('./pending');
const { toDirent, toStats } = require('./stats');
const { attempt, native, refusal } = require('./system');

const LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789';

function isDirectory(path) {
  return native.exists(path) && toStats(native.stat(path, true, false)).isDirectory();
}

function list(root, { encoding, recursive, withFileTypes }, syscall) {
  const read = (dir, typed) => attempt(() => native.list(dir, typed), syscall, dir);
  if (!recursive && !withFileTypes) return read(root, false).map((name) => encodeName(name, encoding));
  const found = [];
  const pending = [[root, '']];
  for (const [dir, prefix] of pending) {
    for (const [name, type] of read(dir, true)) {
      const relative = below(prefix, name);
      found.push(withFileTypes ? toDirent(encodeName(name, encoding), type, dir) : encodeName(relative, encoding));
      if (!recursive) continue;
      const path = require('../path').join(dir, name);
      if (type === S_IFDIR || (type === S_IFLNK && syscall === 'scandir' && isDirectory(path))) pending.push([path, relative]);
    }
  }
  return found;
}

/** Returns the first directory that it had to make. */
function makeAll(path, mode) {
  try {
    native.mkdir(path, mode);
    return path;
  } catch (code) {
    if (code === 'EEXIST' && isDirectory(path)) return undefined;
    if (code === 'EEXIST' && !native.exists(path.replace(/\/+$/, ''))) throw 'ENOENT'; // a dangling link
    const parent = require('../path').dirname(path);
    if (code !== 'ENOENT' || parent === path || path === '') throw code;
    const first = makeAll(parent, mode);
    if (!isDirectory(path)) native.mkdir(path, mode);
    return first ?? path;
  }
}

function removeTree(path) {
  for (const [name, type] of attempt(() => native.list(path, true), 'scandir', path)) {
    const child = below(path, name);
    if (type === S_IFDIR) removeTree(child);
    else attempt(() => native.unlink(child), 'unlink', child);
  }
  attempt(() => native.rmdir(path), 'rmdir', path);
}

function makeTemporary(prefix) {
  for (let triesLeft = 100; ; triesLeft--) {
    const path = prefix + Array.from({ length: 6 }, () => LETTERS[native.random(LETTERS.length)]).join('');
    try {
      native.mkdir(path, 0o700);
      return path;
    } catch (code) {
      if (code !== 'EEXIST' || triesLeft === 0) throw code;
    }
  }
}

/** @type {Record<string, import('./forms').Operation>} */
module.exports = {
  readdir(path, settings) {
    const [options, name] = [toOptions(settings), toPath(path)];
    checkBoolean(options.recursive ?? false, 'options.recursive');
    return () => list(name, options, 'scandir');
  },
  opendir(path, settings) {
    const [{ bufferSize = 32, encoding, recursive }, name] = [toOptions(settings), toPath(path)];
    checkInteger(bufferSize, 'options.bufferSize', 1, 2 ** 32 - 1);
    return () => new (require('./dir').Dir)(name, list(name, { encoding, recursive, withFileTypes: true }, 'opendir'));
  },
  mkdir(path, settings) {
    const name = toPath(path);
    const isMode = typeof settings === 'number' || typeof settings === 'string';
    const { recursive = false, mode } = isMode ? { mode: settings } : (settings ?? {});
    const permissions = toCreationMode(mode, 0o777);
    const make = checkBoolean(recursive, 'options.recursive') ? makeAll : native.mkdir;
    return () => attempt(() => make(name, permissions), 'mkdir', name);
  },
  mkdtemp(prefix, settings) {
    const [{ encoding }, start] = [toOptions(settings), toPath(prefix, 'prefix')];
    return () => attempt(() => encodeName(makeTemporary(start), encoding), 'mkdtemp', `${start}XXXXXX`);
  },
  rmdir(path, options = {}) {
    const name = toPath(path);
    if (checkObject(options, 'options').recursive !== undefined)
      throw invalidArgValue('options.recursive', options.recursive, 'is no longer supported');
    return () => attempt(() => native.rmdir(name), 'rmdir', name);
  },
  rm(path, options = {}) {
    const name = toPath(path);
    const { force = false, recursive = false, maxRetries = 0, retryDelay = 0 } = checkObject(options, 'options');
    checkInteger(maxRetries, 'options.maxRetries', 0, 2 ** 32 - 1);
    checkInteger(retryDelay, 'options.retryDelay', 0, 2 ** 31 - 1);
    checkBoolean(force, 'options.force');
    checkBoolean(recursive, 'options.recursive');
    return () => {
      const numbers = attempt(() => native.stat(name, false, force), 'lstat', name);
      if (!numbers) return;
      if (!toStats(numbers).isDirectory()) attempt(() => native.unlink(name), 'unlink', name);
      else if (recursive) removeTree(name);
      else
        throw refusal('ERR_FS_EISDIR', 'Path is a directory', {
          code: 'EISDIR',
          message: 'is a directory',
          path: name,
          syscall: 'rm',
        });
    };
  },
};

markChanges(module.exports, 'mkdir mkdtemp rm rmdir');
