'use strict';

const { createBuiltins } = require('./builtins');
const { contextify } = require('./contextify');
const native = require('./native');

const main = globalThis;
// biome-ignore lint/security/noGlobalEval: a direct eval is known by this function's identity
const directEval = eval;

const notDefined = (name) => new ReferenceError(`${name} is not defined`);
const redeclared = (name) => new SyntaxError(`Identifier '${name}' has already been declared`);

/** The global scope of a context. Scripts run inside a with statement over it, and call its methods: see enclose.go. */
class Scope {
  #lexicals = new Map();
  #vars = new Set();
  #builtins;
  #sandbox;
  #ownEval;
  #strings;
  #probed;
  #evalIsDirect = false;
  #evaluating = false;

  /**
   * @param {object | undefined} sandbox
   * @param {{ strings: boolean, wasm: boolean }} codeGeneration
   */
  constructor(sandbox, { strings, wasm }) {
    this.#strings = strings;
    this.#builtins = createBuiltins((text) => this.#evaluate(text), wasm);
    this.#ownEval = this.#builtins.eval;
    this.#sandbox = sandbox ?? this.#builtins;
    this.global = sandbox ? contextify(sandbox, this.#builtins) : this.#builtins;
    this.names = new Proxy(Object.create(null), {
      __proto__: null,
      // Every name is claimed, so that none reaches the main context, except the compiler's helpers.
      has: (_, name) => name[0] !== '%' && name !== '$cjs$eval',
      get: (_, name) => (typeof name === 'symbol' ? undefined : this.#read(name)),
      set: (_, name, value) => this.#write(name, value),
      deleteProperty: (_, name) =>
        !this.#lexicals.has(name) && !this.#vars.has(name) && Reflect.deleteProperty(this.global, name),
    });
  }

  /** @type {(enclosed: Function, timeout: number) => unknown} */
  run(enclosed, timeout) {
    return native.within(timeout, enclosed(this.names), this, this.global, main);
  }

  #evaluate(text) {
    if (!this.#strings) throw new EvalError('Code generation from strings disallowed for this context');
    const enclosed = native.enclosed(text, '<eval>', 0, 0);
    this.#evaluating = true;
    return this.run(enclosed, 0);
  }

  #read(name) {
    const lexical = this.#lexicals.get(name);
    if (lexical) return lexical.get();
    const wantsDirectEval = this.#evalIsDirect;
    this.#evalIsDirect = false;
    const value = this.global[name];
    if (value === undefined && name !== this.#probed && !(name in this.global)) throw notDefined(name);
    return wantsDirectEval && value === this.#ownEval ? directEval : value;
  }

  #write(name, value) {
    const lexical = this.#lexicals.get(name);
    if (!lexical) return Reflect.set(this.global, name, value);
    lexical.set(value);
    return true;
  }

  /** @type {(vars: string[], functions: string[], lexicals: [string, Function, Function][]) => void} */
  declare(vars, functions, lexicals) {
    // What an eval declares with let is its own, and its vars can be deleted.
    const lasting = !this.#evaluating;
    this.#evaluating = false;
    const names = [...vars, ...functions];
    for (const name of names) if (this.#lexicals.has(name)) throw redeclared(name);
    if (lasting) {
      for (const [name] of lexicals) if (this.#lexicals.has(name) || this.#vars.has(name)) throw redeclared(name);
      for (const [name, get, set] of lexicals) this.#lexicals.set(name, { get, set });
      for (const name of names) this.#vars.add(name);
    }
    for (const name of names) {
      if (Object.hasOwn(this.#builtins, name) || Object.hasOwn(this.#sandbox, name)) continue;
      const configurable = !lasting || this.#sandbox !== this.#builtins;
      Object.defineProperty(this.#builtins, name, { writable: true, enumerable: true, configurable });
    }
  }

  /** Until endProbe, name may be missing, as the operand of typeof may. */
  probe(name) {
    this.#probed = name;
  }

  endProbe(type) {
    this.#probed = undefined;
    return type;
  }

  expectDirectEval() {
    this.#evalIsDirect = this.#strings;
  }

  checkAssignment(name, value) {
    if (this.#lexicals.has(name)) return value;
    if (!(name in this.global)) throw notDefined(name);
    if (Reflect.getOwnPropertyDescriptor(this.global, name)?.writable === false) {
      throw new TypeError(`Cannot assign to read only property '${name}' of object '#<Object>'`);
    }
    return value;
  }
}

module.exports = { Scope };
