'use strict';

// Walks only where a pattern leads, and leaves the matching of each name to path.matchesGlob.

const { invalidArgType } = require('../errors');
const { checkObject, checkString } = require('../errors/check');
const { basename, dirname, join, matchesGlob, resolve } = require('../path');
const { toPath } = require('./arguments');
const { S_IFDIR, S_IFMT } = require('./constants');
const { toDirent, toStats } = require('./stats');
const { native } = require('./system');

/** Choices may hold slashes, so they are spelled out before a pattern is split. */
function expandChoices(pattern) {
  const group = /\{([^{}]*,[^{}]*)\}/.exec(pattern);
  if (!group) return [pattern];
  const [before, after] = [pattern.slice(0, group.index), pattern.slice(group.index + group[0].length)];
  return group[1].split(',').flatMap((choice) => expandChoices(before + choice + after));
}

/** What cannot be read does not match. */
function orNothing(work) {
  try {
    return work();
  } catch (thrown) {
    if (typeof thrown !== 'string') throw thrown;
  }
}

class Search {
  found = new Map();

  constructor({ cwd = '.', exclude, withFileTypes }) {
    if (exclude !== undefined && typeof exclude !== 'function' && !Array.isArray(exclude)) {
      throw invalidArgType('options.exclude', ['function', 'string[]'], exclude);
    }
    Object.assign(this, { cwd: toPath(cwd, 'options.cwd'), exclude, withFileTypes });
  }

  describe(path, type) {
    if (!this.withFileTypes) return path;
    const whole = path.startsWith('/') ? path : join(this.cwd, path);
    return toDirent(basename(whole), type, dirname(whole));
  }

  excludes(path, type) {
    if (typeof this.exclude === 'function') return this.exclude(this.describe(path, type));
    const whole = resolve(this.cwd, path);
    return this.exclude?.some((pattern) => matchesGlob(pattern.startsWith('/') ? whole : path, pattern.replace(/^\.\//, '')));
  }

  enter(path, type, segments) {
    if (!this.excludes(path, type)) this.walk(path, type, segments);
  }

  walk(path, type, segments) {
    if (segments.length === 0) return void this.found.set(path, this.describe(path, type));
    const [segment, ...rest] = segments;
    if (!/[*?[({]/.test(segment)) {
      const numbers = orNothing(() => native.stat(`${resolve(this.cwd, path)}/${segment}`, false, true));
      if (numbers) this.enter(join(path, segment), toStats(numbers).mode & S_IFMT, rest);
      return;
    }
    const entries = orNothing(() => native.list(resolve(this.cwd, path), true));
    if (entries && segment === '**') this.walk(path, type, rest);
    for (const [name, kind] of entries ?? []) {
      if (segment !== '**') {
        if (matchesGlob(name, segment)) this.enter(join(path, name), kind, rest);
      } else if (!name.startsWith('.') && (kind === S_IFDIR || rest.length === 0)) {
        this.enter(join(path, name), kind, kind === S_IFDIR ? segments : rest);
      }
    }
  }
}

/** @type {import('./forms').Operation} */
exports.glob = (patterns, options = {}) => {
  const search = new Search(checkObject(options, 'options'));
  const spelled = [patterns].flat().flatMap((pattern) => expandChoices(checkString(pattern, 'patterns')));
  return () => {
    for (const pattern of spelled) if (pattern) search.walk(pattern.startsWith('/') ? '/' : '.', S_IFDIR, pattern.split('/'));
    return [...search.found.values()];
  };
};
