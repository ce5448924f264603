module.exports = [require('a') === require('b'), require('@w/lib')].join();
