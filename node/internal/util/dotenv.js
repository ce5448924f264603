'use strict';

const { checkString } = require('../errors/check');

/**
 * Reads the text of a .env file.
 * @param {string} content
 * @returns {Record<string, string>}
 */
exports.parseEnv = function parseEnv(content) {
  const assignment = /^[ \t]*(?:export +)?([^#=\s][^=\n]*)=[ \t]*(?:"([^"]*)"|'([^']*)'|`([^`]*)`|(["'`].*|[^#\n]*)).*/gm;
  const variables = new Map();
  for (const [, name, double, single, backquoted, bare] of checkString(content, 'content')
    .replaceAll('\r', '')
    .matchAll(assignment)) {
    variables.set(name.trim(), double?.replaceAll('\\n', '\n') ?? single ?? backquoted ?? bare.trim());
  }
  const sorted = { __proto__: null };
  for (const name of [...variables.keys()].sort()) sorted[name] = variables.get(name);
  return sorted;
};
