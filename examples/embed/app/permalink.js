'use strict';

const slug = require('title-slug');
const site = require('./site.json');

/**
 * @param {string} title
 * @returns {string} the address of the post with that title
 */
module.exports = (title) => `${site.base}/${slug(title)}`;
