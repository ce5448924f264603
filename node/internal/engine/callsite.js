'use strict';

/** A frame as Error.prepareStackTrace sees it. goja records no receiver and no function, only a name and a place. */
class CallSite {
  #name;
  #file;
  #line;
  #column;

  /** @param {[name: string, file: string, line: number, column: number]} frame */
  constructor(frame) {
    [this.#name, this.#file, this.#line, this.#column] = frame;
  }

  getFunctionName() {
    return this.#name || null;
  }

  getFileName() {
    return this.isEval() ? undefined : this.#file;
  }

  getScriptNameOrSourceURL() {
    return this.getFileName();
  }

  getLineNumber() {
    return this.#line;
  }

  getColumnNumber() {
    return this.#column;
  }

  isEval() {
    return this.#file === '' || this.#file === '<eval>';
  }

  getEvalOrigin() {
    return this.isEval() ? 'eval at <anonymous>' : undefined;
  }

  toString() {
    const place = `${this.getFileName() ?? '<anonymous>'}:${this.#line}:${this.#column}`;
    return this.#name ? `${this.#name} (${place})` : place;
  }
}

// What V8 answers for a plain call of a strict function, or when it does not know.
const unrecorded = {
  getThis: undefined,
  getFunction: undefined,
  getTypeName: null,
  getMethodName: null,
  getPromiseIndex: null,
  getEnclosingLineNumber: null,
  getEnclosingColumnNumber: null,
  isToplevel: true,
  isNative: false,
  isConstructor: false,
  isAsync: false,
  isPromiseAll: false,
};
for (const [name, answer] of Object.entries(unrecorded)) {
  Object.defineProperty(CallSite.prototype, name, { value: () => answer, writable: true, configurable: true });
}

module.exports = { CallSite };
