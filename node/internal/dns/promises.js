'use strict';

module.exports = { ...require('./codes') };
