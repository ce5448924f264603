'use strict';

// Operations on descriptors and on what files hold. Each is an Operation of forms.js.

const { coded, invalidArgType, invalidArgValue, outOfRange } = require('../errors');
const { checkBoolean, checkInteger } = require('../errors/check');
const {
  isUTF8,
  stopIfAborted,
  toBuffer,
  toBytes,
  toCreationMode,
  toData,
  toDescriptor,
  toFlags,
  toOptions,
  toPath,
} = require('./arguments');
const { COPYFILE_EXCL, COPYFILE_FICLONE_FORCE, O_RDONLY, O_RDWR } = require('./constants');
const { abortable } = require('./forms');
const { changing, markChanges } = require('./pending');
const { toStats } = require('./stats');
const { attempt, native } = require('./system');

const OWN_POSITION = -1;

/** Lends a descriptor, opening and closing it if the subject is a path. */
function using(subject, flags, mode, use) {
  if (typeof subject === 'number') return use(subject);
  const fd = attempt(() => native.open(subject, flags, mode), 'open', subject);
  try {
    return use(fd);
  } finally {
    attempt(() => native.close(fd), 'close');
  }
}

const toSubject = (value) => (Number.isInteger(value) ? toDescriptor(value) : toPath(value));
const toWritePosition = (value) => (Number.isSafeInteger(value) && value >= 0 ? value : OWN_POSITION);
const toLength = (value = 0) => Math.max(0, checkInteger(value, 'len'));
const isOptions = (value) => typeof value === 'object' && value !== null;

function toReadPosition(value, length) {
  if (typeof value === 'bigint') {
    const last = 2n ** 63n - 1n - BigInt(length);
    if (value < -1n || value > last) throw outOfRange('position', `>= -1 && <= ${last}`, value);
    // Either is past the end of any file.
    return Math.min(Number(value), Number.MAX_SAFE_INTEGER);
  }
  if (typeof (value ?? 0) !== 'number') throw invalidArgType('position', ['bigint', 'integer'], value);
  return checkInteger(value ?? OWN_POSITION, 'position', -1);
}

function part(bytes, offset, length) {
  const start = checkInteger(offset ?? 0, 'offset', 0);
  if (start > bytes.length) throw outOfRange('offset', `<= ${bytes.length}`, start);
  const room = bytes.length - start;
  const size = length ?? room;
  if (size < 0) throw outOfRange('length', '>= 0', size);
  if (size > room) throw outOfRange('length', `<= ${room}`, size);
  return bytes.subarray(start, start + checkInteger(size, 'length'));
}

function toViews(buffers) {
  if (!Array.isArray(buffers) || !buffers.every(ArrayBuffer.isView))
    throw invalidArgType('buffers', 'ArrayBufferView[]', buffers);
  return buffers.map((buffer) => toBytes(buffer, 'buffers'));
}

const vectored = (direction) => (fd, buffers, position) => {
  toDescriptor(fd);
  const views = toViews(buffers);
  const start = toWritePosition(position);
  return () => {
    let total = 0;
    for (const view of views) {
      const count = attempt(() => native[direction](fd, view, start === OWN_POSITION ? start : start + total), direction);
      total += count;
      if (count < view.length) break;
    }
    return total;
  };
};

const onDescriptor = (syscall, binding) => (fd) => {
  toDescriptor(fd);
  return () => attempt(() => binding(fd), syscall);
};

const storing = (defaultFlag) => (file, content, settings) => {
  const { encoding, flag, mode, flush, signal } = toOptions(settings);
  checkBoolean(flush ?? false, 'options.flush');
  const data = toData(content, encoding, 'data');
  const [subject, flags, permissions] = [toSubject(file), toFlags(flag || defaultFlag), toCreationMode(mode, 0o666)];
  return () => {
    stopIfAborted(signal);
    using(subject, flags, permissions, (fd) => {
      attempt(() => native.write(fd, data, OWN_POSITION), 'write');
      if (flush) attempt(() => native.sync(fd), 'fsync');
    });
  };
};

function readWhole(fd, read) {
  try {
    return attempt(() => read(fd), 'read');
  } catch (error) {
    if (error.code !== 'EFBIG') throw error;
    throw coded(RangeError, 'ERR_FS_FILE_TOO_LARGE', `File size (${toStats(native.fstat(fd)).size}) is greater than 2 GiB`);
  }
}

/** Moves a file's bytes into the memory that the caller supplied, or that its function does. */
function intoSupplied(supply, bytes) {
  const [name, view] = typeof supply === 'function' ? ['options.buffer()', supply(bytes.length)] : ['options.buffer', supply];
  const room = toBytes(view, name);
  if (room.length < bytes.length) {
    throw invalidArgValue(`${name}.byteLength`, room.length, `is smaller than the file size of ${bytes.length} bytes`);
  }
  room.set(bytes);
  return toBuffer(room.buffer, room.byteOffset, bytes.length);
}

function copyFile(from, to, mode) {
  const exclusive = mode & COPYFILE_EXCL;
  const source = native.open(from, O_RDONLY, 0);
  try {
    const stats = toStats(native.fstat(source));
    if (stats.isDirectory()) throw 'EISDIR';
    if (mode & COPYFILE_FICLONE_FORCE) throw 'ENOTSUP';
    const existing = exclusive ? undefined : native.stat(to, true, true);
    if (existing && toStats(existing).ino === stats.ino && toStats(existing).dev === stats.dev) return;
    const target = native.open(to, toFlags(exclusive ? 'wx' : 'w'), stats.mode | 0o200);
    try {
      native.copy(source, target);
      native.chmod(target, stats.mode, true);
    } finally {
      native.close(target);
    }
  } finally {
    native.close(source);
  }
}

/** @type {Record<string, import('./forms').Operation>} */
module.exports = {
  open(path, flags, mode) {
    const args = [toPath(path), toFlags(flags), toCreationMode(mode, 0o666)];
    const work = () => attempt(() => native.open(...args), 'open', args[0]);
    // With no one left to write to it, opening would only empty the file.
    return args[1] === O_RDONLY ? work : changing(work, 'drop');
  },
  close: onDescriptor('close', native.close),
  fsync: onDescriptor('fsync', native.sync),
  fdatasync: onDescriptor('fdatasync', native.sync),
  read(fd, buffer, ...rest) {
    toDescriptor(fd);
    const bytes = toBytes(buffer, 'buffer');
    const [offset, length, position] = isOptions(rest[0]) ? [rest[0].offset, rest[0].length, rest[0].position] : rest;
    if (bytes.length === 0 && length > 0) throw invalidArgValue('buffer', buffer, 'is empty and cannot be written');
    const into = part(bytes, offset, length === undefined || length === null ? length : Math.trunc(length) || 0);
    const from = toReadPosition(position, into.length);
    return () => (into.length === 0 ? 0 : attempt(() => native.read(fd, into, from), 'read'));
  },
  write(fd, content, ...rest) {
    toDescriptor(fd);
    let data, position;
    if (ArrayBuffer.isView(content)) {
      // As in Node, a null offset stands for the options, and what follows it is ignored.
      const [offset, length, at] = typeof rest[0] === 'object' ? [rest[0]?.offset, rest[0]?.length, rest[0]?.position] : rest;
      [data, position] = [part(toBytes(content, 'buffer'), offset, typeof length === 'number' ? length : undefined), at];
    } else {
      [data, position] = [toData(content, rest[1], 'buffer'), rest[0]];
    }
    return () => attempt(() => native.write(fd, data, toWritePosition(position)), 'write');
  },
  readv: vectored('read'),
  writev: vectored('write'),
  ftruncate(fd, length) {
    const args = [toDescriptor(fd), toLength(length)];
    return () => attempt(() => native.truncate(...args), 'ftruncate');
  },
  truncate(path, length) {
    const [name, size] = [toPath(path), toLength(length)];
    return () => using(name, O_RDWR, 0, (fd) => attempt(() => native.truncate(fd, size), 'ftruncate'));
  },
  readFile(file, settings) {
    const { encoding, flag, signal, buffer } = toOptions(settings);
    const [subject, flags] = [toSubject(file), toFlags(flag)];
    if (buffer !== undefined && typeof buffer !== 'function' && !ArrayBuffer.isView(buffer)) {
      throw invalidArgType('options.buffer', ['function', 'Buffer', 'TypedArray', 'DataView'], buffer);
    }
    return abortable(signal, () => {
      const asText = isUTF8(encoding) && !buffer;
      const content = using(subject, flags, 0o666, (fd) => readWhole(fd, asText ? native.readText : native.readBytes));
      if (asText) return content;
      const bytes = buffer ? intoSupplied(buffer, toBuffer(content)) : toBuffer(content);
      return encoding ? bytes.toString(encoding) : bytes;
    });
  },
  writeFile: storing('w'),
  appendFile: storing('a'),
  copyFile(source, target, mode) {
    const [from, to] = [toPath(source, 'src'), toPath(target, 'dest')];
    checkInteger(mode ?? 0, 'mode', 0, 7);
    return () => attempt(() => copyFile(from, to, mode), 'copyfile', from, to);
  },
};

markChanges(module.exports, 'appendFile copyFile fdatasync fsync ftruncate truncate write writeFile writev');
