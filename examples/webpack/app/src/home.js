/** @type {() => string} */
export default () => '<h1>Home</h1><a href="/about">The other page</a>';
