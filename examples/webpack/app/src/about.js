/** @type {() => string} */
export default () => '<h1>About</h1><a href="/">The other page</a>';
