'use strict';

// The channels on which the loader reports each require and import().

const { TracingChannel } = require('./tracing');

const requires = new TracingChannel('module.require');
const imports = new TracingChannel('module.import');

/** @type {(load: () => unknown, id: string, parentFilename: string) => unknown} */
exports.require = (load, id, parentFilename) => requires.traceSync(load, { __proto__: null, parentFilename, id });

/** @type {(load: () => Promise<object>, url: string, parentURL: string) => Promise<object>} */
exports.import = (load, url, parentURL) => imports.tracePromise(load, { __proto__: null, parentURL, url });
