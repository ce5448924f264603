'use strict';

// Serves app.js as hono's manual says to on Node, until standard input ends.
const { serve } = require('@hono/node-server');

const overrideGlobalObjects = process.argv[2] !== 'standard';
serve({ fetch: require('./app').fetch, hostname: '127.0.0.1', port: 0, overrideGlobalObjects }, ({ port }) => console.log(`127.0.0.1:${port}`));
process.stdin.on('end', () => process.exit()).resume();
