'use strict';

const { Hono } = require('hono');

module.exports = new Hono().get('/users/:id', (c) => c.json({ id: c.req.param('id'), tab: c.req.query('tab') }));
