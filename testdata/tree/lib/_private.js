exports.from = 'lib/_private.js';
