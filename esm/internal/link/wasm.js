'use strict';

const { Module, Instance, LinkError } = globalThis.WebAssembly;

/** The exports of each instance by its module's namespace, so that two modules share a global and not its value. */
const exportsByNamespace = new WeakMap();

const isReserved = (name) => name.startsWith('wasm:') || name.startsWith('wasm-js:');

/**
 * @typedef {object} Declared
 * @property {string[]} specifiers The modules that it imports from.
 * @property {string[]} names Its exports.
 * @property {(() => unknown)[]} getters One for each of names.
 * @property {(own: object, ...imported: object[]) => void} instantiate Takes namespaces, in the order of specifiers.
 */

/** @type {(content: ArrayBuffer, filename: string) => WebAssembly.Module} */
exports.compile = (content, filename) => {
  try {
    return new Module(content);
  } catch (error) {
    error.message = `${filename}: ${error.message}`;
    throw error;
  }
};

/** @type {(module: WebAssembly.Module, url: string) => Declared} */
exports.declare = (module, url) => {
  const imported = Module.imports(module);
  const exported = Module.exports(module);
  for (const { module: from, name } of imported) {
    if (from.startsWith('wasm-js:')) throw new LinkError(`Invalid Wasm import "${from}" in ${url}`);
    if (from.startsWith('wasm:')) throw new LinkError(`The built-in imports of "${from}" are not supported, in ${url}`);
    if (isReserved(name)) throw new LinkError(`Invalid Wasm import name "${name}" in ${url}`);
  }
  for (const { name } of exported) if (isReserved(name)) throw new LinkError(`Invalid Wasm export name "${name}" in ${url}`);

  const specifiers = [...new Set(imported.map((each) => each.module))];
  let values;
  return {
    specifiers,
    names: exported.map(({ name }) => name),
    getters: exported.map(({ name }, i) => () => {
      if (!values) throw new ReferenceError(`Cannot access '${name}' before initialization`);
      return values[i];
    }),
    instantiate(own, ...namespaces) {
      const imports = { __proto__: null };
      specifiers.forEach((specifier, i) => {
        imports[specifier] = exportsByNamespace.get(namespaces[i]) ?? namespaces[i];
      });
      const made = new Instance(module, imports).exports;
      exportsByNamespace.set(own, made);
      values = exported.map(({ name, kind }) => (kind === 'global' ? unwrap(made[name]) : made[name]));
    },
  };
};

function unwrap(global) {
  try {
    return global.value;
  } catch {
    return undefined; // a v128 has no value in JavaScript
  }
}
