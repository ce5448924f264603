'use strict';

// Walks only where a pattern leads.

const { invalidArgType } = require('../errors');
const { checkBoolean, checkInteger, checkObject, checkString } = require('../errors/check');
const { basename, dirname, join, matchesGlob, relative, resolve } = require('../path');
const { expandBraces, isLiteral, nameMatcher } = require('../path/glob');
const { toPath } = require('./arguments');
const { S_IFDIR, S_IFLNK, S_IFMT } = require('./constants');
const { toDirent, toStats } = require('./stats');
const { native } = require('./system');

/** What cannot be read does not match. */
function orNothing(work) {
  try {
    return work();
  } catch (thrown) {
    if (typeof thrown !== 'string') throw thrown;
  }
}

const typeAt = (path, follow) => {
  const numbers = orNothing(() => native.stat(path, follow, true));
  return numbers && toStats(numbers).mode & S_IFMT;
};

/** A step is a name, `**`, or a function that tests a name. */
const stepsOf = (pattern) => pattern.split('/').map((glob) => (glob === '**' || isLiteral(glob) ? glob : nameMatcher(glob)));

class Search {
  found = new Map();

  constructor({ cwd, exclude, withFileTypes, followSymlinks, maxDepth }) {
    if (typeof exclude !== 'function' && !Array.isArray(exclude ?? [])) {
      throw invalidArgType('options.exclude', ['function', 'string[]'], exclude);
    }
    this.cwd = toPath(cwd ?? '.', 'options.cwd');
    this.withFileTypes = withFileTypes;
    this.refuses = typeof exclude === 'function' ? exclude : undefined;
    this.excluded = Array.isArray(exclude) ? exclude.map((glob, i) => checkString(glob, `options.exclude[${i}]`)) : [];
    this.followsLinks = checkBoolean(followSymlinks ?? false, 'options.followSymlinks');
    this.maxDepth = (maxDepth ?? Infinity) === Infinity ? Infinity : checkInteger(maxDepth, 'options.maxDepth', 0);
  }

  describe(path, type, text = path) {
    if (!this.withFileTypes) return text;
    const whole = path.startsWith('/') ? path : join(this.cwd, path);
    return toDirent(basename(whole), type, dirname(whole));
  }

  isExcluded(path, type) {
    const slash = type === S_IFDIR ? '/' : '';
    return this.excluded.some((glob) =>
      matchesGlob((glob[0] === '/' ? resolve(this.cwd, path) : path) + slash, glob.replace(/^\.\//, '')),
    );
  }

  isTooDeep(path) {
    if (this.maxDepth === Infinity) return false;
    const names = relative(this.cwd, resolve(this.cwd, path)).split('/');
    return names.filter((name) => name !== '' && name !== '..').length > this.maxDepth;
  }

  /** A link back to a folder on the way here would never end. */
  leadsOn(path, type) {
    if (type !== S_IFLNK || !this.followsLinks) return type === S_IFDIR;
    let step = resolve(this.cwd, path);
    if (typeAt(step, true) !== S_IFDIR) return false;
    const realpath = (name) => orNothing(() => native.realpath(name));
    const target = realpath(step);
    while (step !== '/') {
      step = dirname(step);
      if (realpath(step) === target) return false;
    }
    return true;
  }

  enter(path, type, steps) {
    if (this.isTooDeep(path) || this.isExcluded(path, type)) return;
    if (steps.length === 0 || !this.refuses?.(this.describe(path, type))) this.walk(path, type, steps);
  }

  /** `**` hands the step after it the folder's entries, less those that were refused. */
  walk(path, type, steps, listed) {
    if (steps.length === 0) return void this.found.set(path, this.describe(path, type));
    const [step, ...rest] = steps;
    if (typeof step === 'string' && step !== '**' && (!listed || ['', '.', '..'].includes(step))) {
      const kind = typeAt(`${resolve(this.cwd, path)}/${step}`, false);
      if (kind) this.enter(join(path, step), kind, rest);
      return;
    }
    let entries = listed ?? orNothing(() => native.list(resolve(this.cwd, path), true));
    if (entries && step === '**') {
      // As in Node, the function is asked about bare names here, and elsewhere about the paths of folders.
      if (this.refuses) entries = entries.filter(([name, kind]) => !this.refuses(this.describe(join(path, name), kind, name)));
      this.walk(path, type, rest, entries);
    }
    for (const [name, kind] of entries ?? []) {
      if (step === '**' ? name[0] === '.' : typeof step === 'string' ? name !== step : !step(name)) continue;
      const child = join(path, name);
      if (this.leadsOn(child, kind)) this.enter(child, kind, step === '**' ? steps : rest);
      else if (rest.length === 0) this.enter(child, kind, rest);
    }
  }
}

/** @type {import('./forms').Operation} */
exports.glob = (patterns, options = {}) => {
  const search = new Search(checkObject(options, 'options'));
  // Choices may hold slashes, so they are spelled out before a pattern is split.
  const spelled = [patterns].flat().flatMap((pattern) => expandBraces(checkString(pattern, 'patterns').replaceAll('\\', '/')));
  return () => {
    for (const pattern of spelled) if (pattern) search.walk(pattern.startsWith('/') ? '/' : '.', S_IFDIR, stepsOf(pattern));
    return [...search.found.values()];
  };
};
