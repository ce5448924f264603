exports.from = 'lib/index.js';
