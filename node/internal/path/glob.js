'use strict';

const { notSupported } = require('../errors');

const BRACES = /\{([^{}]*,[^{}]*)\}|\{(-?\d+)\.\.(-?\d+)\}/;
const TOKEN = /([?*+@!])\(([^()]*)\)|\[([!^]?)(\]?[^\]]*)\]|\*+|[\s\S]/g;

function expandBraces(pattern) {
  const found = BRACES.exec(pattern);
  if (!found) return [pattern];
  const [text, list, first, last] = found;
  const choices = list?.split(',') ?? Array.from({ length: Math.abs(last - first) + 1 }, (_, i) => Math.min(first, last) + i);
  const after = pattern.slice(found.index + text.length);
  return choices.flatMap((choice) => expandBraces(pattern.slice(0, found.index) + choice + after));
}

function toRegExpSource(glob) {
  return glob.replace(TOKEN, (token, operator, choices, negation, members, offset) => {
    if (operator) {
      const group = `(?:${choices.split('|').map(toRegExpSource).join('|')})`;
      if (operator === '!') return `(?!${group}${toRegExpSource(glob.slice(offset + token.length))}$).*`;
      return operator === '@' ? group : group + operator;
    }
    if (members?.includes('[:')) throw notSupported('A POSIX character class in path.matchesGlob');
    if (members) return `[${negation ? '^' : ''}${members.replace(']', '\\]')}]`;
    if (token[0] === '*') return '.*';
    return token === '?' ? '.' : token.replace(/[$()+.[\]^{|}]/g, '\\$&');
  });
}

function matchesName(name, glob) {
  if (name === glob) return true;
  if (name === '' || name === '.' || name === '..') return false;
  if (name[0] === '.' && !/^(?:\.|\[\.\]|[?*+@]\((?:[^)]*\|)?\.)/.test(glob)) return false;
  return new RegExp(`^${toRegExpSource(glob)}$`, 's').test(name);
}

function matchesSegments(names, globs) {
  if (globs.length === 0) return names.length === 0 || (names.length === 1 && names[0] === '');
  if (names.length === 0) return false;
  if (globs[0] !== '**') return matchesName(names[0], globs[0]) && matchesSegments(names.slice(1), globs.slice(1));
  if (globs.length === 1) return names.every((name) => name[0] !== '.');
  return matchesSegments(names, globs.slice(1)) || (names[0][0] !== '.' && matchesSegments(names.slice(1), globs));
}

/** @type {(path: string, pattern: string, segmentsOf: (path: string) => string[]) => boolean} */
exports.matches = (path, pattern, segmentsOf) =>
  expandBraces(pattern).some((glob) => matchesSegments(segmentsOf(path), segmentsOf(glob)));
