const pages = new Map([
  ['/', () => import(/* webpackChunkName: "home" */ './home.js')],
  ['/about', () => import(/* webpackChunkName: "about" */ './about.js')],
]);

/** @type {(path: string) => Promise<string | null>} */
export const render = async (path) => (pages.has(path) ? (await pages.get(path)()).default() : null);
