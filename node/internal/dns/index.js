'use strict';

// The flags of lookup, as on Linux. HTTP clients import them by name, whether or not they resolve anything.

module.exports = { ADDRCONFIG: 32, ALL: 16, V4MAPPED: 8, ...require('./codes') };
