'use strict';

// fs.cp and its forms.

const { coded } = require('../errors');
const { checkBoolean, checkFunction, checkInteger, checkObject } = require('../errors/check');
const { dirname, isAbsolute, join, resolve } = require('../path');
const { toPath } = require('./arguments');
const { promised } = require('./forms');
const fs = require('./index');
const { changing, during } = require('./pending');
const { refusal } = require('./system');

const SWITCHES = {
  dereference: false,
  errorOnExist: false,
  force: true,
  preserveTimestamps: false,
  recursive: false,
  verbatimSymlinks: false,
};

const refuse = (code, summary, errno, message, path) => refusal(code, summary, { code: errno, message, path, syscall: 'cp' });
const invalid = (message, path) => refuse('ERR_FS_CP_EINVAL', 'Invalid src or dest', 'EINVAL', message, path);
const taken = (path) => refuse('ERR_FS_CP_EEXIST', 'Target already exists', 'EEXIST', `${path} already exists`, path);

function checkPair(from, to, source, target, options) {
  if (target && source.ino === target.ino && source.dev === target.dev) throw invalid('src and dest cannot be the same', to);
  if (target && source.isDirectory() !== target.isDirectory()) {
    const [code, errno, old, next] = source.isDirectory()
      ? ['ERR_FS_CP_DIR_TO_NON_DIR', 'EISDIR', 'non-directory', 'directory']
      : ['ERR_FS_CP_NON_DIR_TO_DIR', 'ENOTDIR', 'directory', 'non-directory'];
    throw refuse(code, `Cannot overwrite ${old} with ${next}`, errno, `cannot overwrite ${old} ${to} with ${next} ${from}`, to);
  }
  if (!source.isDirectory()) return;
  if (realPathOfNew(resolve(to)).startsWith(join(fs.realpathSync(from), '/'))) {
    throw invalid(`cannot copy ${from} to a subdirectory of self ${to}`, to);
  }
  if (!options.recursive)
    throw refuse('ERR_FS_EISDIR', 'Path is a directory', 'EISDIR', `${from} is a directory (not copied)`, from);
}

function realPathOfNew(path) {
  let known = path;
  while (known !== '/' && !fs.existsSync(known)) known = dirname(known);
  return join(fs.realpathSync(known), path.slice(known.length));
}

const isWithin = (path, dir) => join(path, '/').startsWith(join(dir, '/'));

/** Refuses to replace a link to a directory when one of the two leads into the other. */
function checkLinks(from, source, target, to) {
  if (!fs.existsSync(from) || !fs.statSync(from).isDirectory()) return;
  if (isWithin(target, source)) throw invalid(`cannot copy ${source} to a subdirectory of self ${target}`, to);
  if (isWithin(source, target)) {
    const summary = 'Cannot overwrite symlink in subdirectory of self';
    throw refuse('ERR_FS_CP_SYMLINK_TO_SUBDIRECTORY', summary, 'EINVAL', `cannot overwrite ${target} with ${source}`, to);
  }
}

function copyLink(from, to, target, options) {
  const text = fs.readlinkSync(from);
  if (target?.isSymbolicLink()) {
    checkLinks(from, resolve(dirname(from), text), resolve(dirname(to), fs.readlinkSync(to)), to);
    fs.unlinkSync(to);
  }
  fs.symlinkSync(options.verbatimSymlinks || isAbsolute(text) ? text : resolve(dirname(from), text), to);
}

function copyFile(from, to, source, target, options) {
  if (target && !options.force) {
    if (options.errorOnExist) throw taken(to);
    return;
  }
  // Only a file that could not be written through is removed first, so that a failure loses less.
  if (target && (target.isSymbolicLink() || target.nlink > 1 || !(target.mode & 0o200))) fs.unlinkSync(to);
  fs.copyFileSync(from, to, options.mode);
  if (options.preserveTimestamps) fs.utimesSync(to, source.atime, source.mtime);
}

/** Yields each of the filter's answers and is sent it back, so that a caller can await it. */
function* copy(from, to, options) {
  if (options.filter && !(yield options.filter(from, to))) return;
  const stat = options.dereference ? fs.statSync : fs.lstatSync;
  const [source, target] = [stat(from), stat(to, { throwIfNoEntry: false })];
  checkPair(from, to, source, target, options);
  if (!target) fs.mkdirSync(source.isDirectory() ? to : dirname(to), { recursive: true });
  if (source.isDirectory()) {
    if (target && options.errorOnExist && !options.force) throw taken(to);
    for (const name of fs.readdirSync(from)) yield* copy(join(from, name), join(to, name), options);
    if (!target) fs.chmodSync(to, source.mode);
  } else if (source.isSymbolicLink()) {
    copyLink(from, to, target, options);
  } else if (source.isFIFO() || source.isSocket()) {
    const [code, kind] = source.isFIFO() ? ['ERR_FS_CP_FIFO_PIPE', 'FIFO pipe'] : ['ERR_FS_CP_SOCKET', 'socket file'];
    throw refuse(code, `Cannot copy a ${kind}`, 'EINVAL', `cannot copy a ${kind}: ${to}`, to);
  } else {
    copyFile(from, to, source, target, options);
  }
}

function plan(source, target, settings = {}) {
  const options = { ...SWITCHES, ...checkObject(settings, 'options') };
  checkInteger(options.mode ?? 0, 'mode', 0, 7);
  for (const name of Object.keys(SWITCHES)) checkBoolean(options[name], `options.${name}`);
  if (options.filter !== undefined) checkFunction(options.filter, 'options.filter');
  if (options.dereference && options.verbatimSymlinks) {
    const message = 'Option "dereference" cannot be used in combination with option "verbatimSymlinks"';
    throw coded(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', message);
  }
  return copy(toPath(source, 'src'), toPath(target, 'dest'), options);
}

/** @type {(source: unknown, target: unknown, options?: object) => void} */
exports.copyNow = (...args) => {
  const steps = plan(...args);
  for (let step = steps.next(); !step.done; step = steps.next(step.value)) {
    if (typeof step.value?.then === 'function') {
      const message = 'Expected boolean to be returned from the "filter" function but got an instance of Promise.';
      throw coded(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
    }
  }
};

/**
 * Throws at once for a wrong argument.
 * @type {(source: unknown, target: unknown, options?: object) => Promise<void>}
 */
exports.copyLater = (...args) => {
  const steps = plan(...args);
  const run = async () => {
    let step = await promised(changing(() => steps.next()));
    while (!step.done) step = steps.next(await step.value);
  };
  return args[2]?.filter ? during(`cp to '${toPath(args[1])}'`, run) : run();
};
