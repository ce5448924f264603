'use strict';

const { globSync, statSync } = require('../process').getBuiltinModule('fs'); // which a policy may refuse
const { basename, resolve } = require('../path');

const names = ['*[._-]test', 'test-*', 'test', 'test/**/*'];
const patterns = names.map((name) => `**/${name}.{js,cjs,mjs,ts,cts,mts}`);
const exclude = (path) => basename(path) === 'node_modules';

function filesOf(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isFile()) return [resolve(path)];
  const cwd = resolve(stats ? path : '.');
  const found = globSync(stats ? patterns : path, { cwd, exclude }).map((name) => resolve(cwd, name));
  const files = found.filter((name) => statSync(name).isFile());
  if (!files.length) throw new Error(`Could not find test files in '${path}'`);
  return files;
}

/**
 * @param {string[]} paths files, globs, and folders to search with Node's patterns
 * @returns {string[]} absolute and sorted
 */
exports.find = (paths) => [...new Set(paths.flatMap(filesOf))].sort();
