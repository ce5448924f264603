'use strict';

// The language is Intl's default. All else comes from os and process, which tell nothing of the host unless it is revealed.

const { checkInternal, expose, internal } = require('node:internal/web/idl');

const PLATFORMS = { darwin: 'MacIntel', win32: 'Win32' };

class Navigator {
  #languages;

  constructor(key = undefined) {
    checkInternal(key);
  }

  get hardwareConcurrency() {
    return require('node:os').availableParallelism();
  }

  get language() {
    return this.languages[0];
  }

  get languages() {
    this.#languages ??= Object.freeze([globalThis.Intl?.Collator?.().resolvedOptions().locale ?? 'en-US']);
    return this.#languages;
  }

  get userAgent() {
    return `Node.js/${Number.parseInt(require('node:process').versions.node, 10)}`;
  }

  get platform() {
    const os = require('node:os');
    const { arch, platform } = require('node:process');
    return PLATFORMS[platform] ?? `${os.type()} ${{ x64: 'x86_64', ia32: 'i686' }[arch] ?? arch}`;
  }
}

expose(Navigator);
delete Navigator.prototype[Symbol.toStringTag]; // Node's has none

module.exports = { Navigator, navigator: new Navigator(internal) };
