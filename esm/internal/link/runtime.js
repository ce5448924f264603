'use strict';

/** @type {(object: object) => object} */
exports.preventExtensions = Object.preventExtensions;

/**
 * Reads a named import of a module that is not an ES module.
 * @type {(exported: unknown, name: string) => unknown}
 */
exports.ownValue = (exported, name) => {
  try {
    return Object.hasOwn(exported, name) ? exported[name] : undefined;
  } catch {
    return undefined;
  }
};

/**
 * Runs the body of a module that has a top-level await, which yields what it awaits.
 * @type {(body: Generator, fulfil: () => void, reject: (reason: unknown) => void) => void}
 */
exports.drive = (body, fulfil, reject) => {
  const run = async () => {
    for (let step = body.next(); !step.done; ) {
      let value;
      try {
        value = await step.value;
      } catch (reason) {
        step = body.throw(reason);
        continue;
      }
      step = body.next(value);
    }
  };
  run().then(fulfil, reject);
};

function attributesOf(options = {}) {
  if (Object(options) !== options) throw new TypeError('The second argument of import() must be an object');
  const { with: attributes = {} } = options;
  if (Object(attributes) !== attributes) throw new TypeError("The 'with' option of import() must be an object");
  if (Object.values(attributes).some((value) => typeof value !== 'string'))
    throw new TypeError('Import attribute values must be strings');
  return { ...attributes };
}

/**
 * Makes a module's import().
 * @param {(specifier: string, attributes: Record<string, string>) => [namespace: object, end: Promise<void>]} start
 * @param {() => Function | undefined} tracer
 * @param {string} parentURL
 * @returns {(specifier: unknown, options?: unknown) => Promise<object>}
 */
exports.newImport = (start, tracer, parentURL) => {
  const load = async (specifier, options) => {
    const text = `${specifier}`;
    const attributes = attributesOf(options);
    await undefined;
    const started = start(text, attributes);
    await started[1];
    return started[0];
  };
  return (specifier, options) => {
    const trace = tracer();
    return trace ? trace(() => load(specifier, options), specifier, parentURL) : load(specifier, options);
  };
};
