exports.from = 'lib.js';
