'use strict';

const path = require('node:path');
const webpack = require('webpack');

const output = {
  path: path.join(__dirname, '..', 'dist'),
  publicPath: '/static/',
  chunkFilename: '[name].[contenthash:8].js',
  library: 'App',
  clean: { keep: '.gitignore' },
};

webpack({ mode: 'production', devtool: 'source-map', context: __dirname, entry: './src/app.js', output }, (error, stats) => {
  if (error || stats.hasErrors()) throw error ?? new Error(stats.toString('errors-only'));
});
