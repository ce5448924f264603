'use strict';

// Scripts see slash-separated paths on every host.
module.exports = require('./posix');
