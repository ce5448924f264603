'use strict';

// Prints what each core module exports, and the globals: one line for each module and kind.
// Under Node it records the names that node/internal/leftout fills in:
//
//   node --no-warnings tools/surface.js > node/internal/leftout/surface.txt
//
// A test runs it under this library, and writes docs/core-modules.md from the difference.

const { builtinModules } = require('module');

const LEFT_OUT = Symbol.for('cjs.leftOut');
const isPublic = (name) => /^[A-Za-z]\w*$/.test(name);

function kindOf(owner, name) {
  try {
    const value = owner[name];
    if (value?.[LEFT_OUT] === true) return undefined;
    if (typeof value === 'function') return 'function';
    return Object(value) === value ? 'object' : 'value';
  } catch {
    return undefined;
  }
}

function print(path, owner, names, kinds = ['function', 'object', 'value']) {
  for (const kind of kinds) {
    const matching = names.filter((name) => isPublic(name) && kindOf(owner, name) === kind);
    if (matching.length > 0) console.log([path, kind, ...matching.sort()].join(' '));
  }
}

print('globalThis', globalThis, Object.getOwnPropertyNames(globalThis));

for (const name of builtinModules) {
  let exported;
  try {
    exported = require(name);
  } catch {
    continue;
  }
  const members = Object.keys(exported);
  print(name, exported, members);
  for (const member of members.filter((key) => isPublic(key) && key !== 'env' && kindOf(exported, key) === 'object')) {
    print(`${name}.${member}`, exported[member], Object.keys(exported[member]), ['function']);
  }
}
