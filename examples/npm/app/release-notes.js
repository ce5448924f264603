'use strict';

const MarkdownIt = require('markdown-it');
const semver = require('semver');

const markdown = new MarkdownIt();

/**
 * @param {Record<string, string>} notes Markdown for each version
 * @param {string} range the versions to include
 * @returns {string} HTML, newest version first
 */
module.exports = (notes, range) =>
  semver
    .rsort(Object.keys(notes).filter((version) => semver.satisfies(version, range)))
    .map((version) => markdown.render(`## ${version}\n${notes[version]}`))
    .join('');
