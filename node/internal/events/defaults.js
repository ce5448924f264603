'use strict';

/** events.defaultMaxListeners, which holds for an EventTarget as for an EventEmitter. */
exports.maxListeners = 10;
