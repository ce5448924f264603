'use strict';

// As much of a page as webpack's runtime touches: elements that load a file when they are added.

/**
 * @typedef {object} Host
 * @property {Record<string, string>} location the parts of the page's URL
 * @property {(reference: string) => string} resolve
 * @property {(...attempts: Array<() => void>) => void} post
 * @property {(url: string, isStylesheet: boolean) => boolean} load runs a script or finds a stylesheet
 */

/**
 * @param {Host} host
 * @returns {(url: string, run: () => void) => void} runs an entry script as the current one
 */
exports.install = (host) => {
  class Element {
    #attributes = new Map();
    #listeners = [];
    #started = false;
    childNodes = [];
    parentNode = null;
    onload = null;
    onerror = null;

    constructor(tagName) {
      this.tagName = tagName;
    }

    setAttribute(name, value) {
      this.#attributes.set(name, String(value));
    }

    getAttribute(name) {
      return this.#attributes.get(name) ?? null;
    }

    removeAttribute(name) {
      this.#attributes.delete(name);
    }

    addEventListener(type, listener) {
      this.#listeners.push({ type, listener });
    }

    appendChild(child) {
      child.parentNode?.removeChild(child);
      this.childNodes.push(child);
      child.parentNode = this;
      if (!child.#started) child.#start();
      return child;
    }

    insertBefore(child) {
      return this.appendChild(child);
    }

    removeChild(child) {
      this.childNodes = this.childNodes.filter((other) => other !== child);
      child.parentNode = null;
      return child;
    }

    #start() {
      const isStylesheet = this.tagName === 'LINK' && this.rel === 'stylesheet';
      const url = isStylesheet ? this.href : this.src;
      if (!url) return;
      this.#started = true;
      const load = () => {
        // As in a browser, a script that throws has still loaded.
        let found = true;
        try {
          asCurrent(this, () => {
            found = host.load(url, isStylesheet);
          });
        } finally {
          host.post(() => this.#fire(found ? 'load' : 'error'));
        }
      };
      host.post(load, load, () => this.#fire('error'));
    }

    #fire(type) {
      const event = { type, target: this, currentTarget: this };
      this[`on${type}`]?.(event);
      for (const added of this.#listeners) if (added.type === type) added.listener.call(this, event);
    }
  }

  for (const name of ['src', 'href']) {
    Object.defineProperty(Element.prototype, name, {
      get() {
        return this.getAttribute(name) === null ? '' : host.resolve(this.getAttribute(name));
      },
      set(value) {
        this.setAttribute(name, value);
      },
    });
  }

  const location = { ...host.location, toString: () => location.href };
  const document = {
    baseURI: location.href,
    currentScript: null,
    head: new Element('HEAD'),
    createElement(tag) {
      if (/^(script|link)$/i.test(tag)) return new Element(tag.toUpperCase());
      const error = new Error(
        `document.createElement('${tag}') is not supported: this page loads webpack's chunks, and has no DOM`,
      );
      throw Object.assign(error, { code: 'ERR_NOT_SUPPORTED' });
    },
    getElementsByTagName: (tag) =>
      [document.head, ...document.head.childNodes].filter((node) => node.tagName === tag.toUpperCase()),
  };

  function asCurrent(script, run) {
    document.currentScript = script;
    try {
      run();
    } finally {
      document.currentScript = null;
    }
  }

  Object.assign(globalThis, { window: globalThis, self: globalThis, document, location });
  return (url, run) => asCurrent(Object.assign(new Element('SCRIPT'), { src: url }), run);
};
