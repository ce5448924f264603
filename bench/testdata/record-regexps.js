/**
 * Puts a package to work on installed files, and reports each match that it asks for.
 * @param {"marked" | "highlight.js" | "semver"} name
 * @param {(path: string) => object} load requires a file in node_modules
 * @param {(path: string) => string} read reads a file in node_modules
 * @param {(source: string, flags: string, subject: string, start: number) => void} record
 */
module.exports = (name, load, read, record) => {
  const jobs = {
    marked() {
      const { marked } = load("marked/lib/marked.umd.js");
      for (const file of ["marked/README.md", "semver/README.md"]) marked.parse(read(file));
    },
    "highlight.js"() {
      const highlighter = load("highlight.js/lib/core.js");
      for (const [language, file] of [
        ["javascript", "semver/classes/range.js"],
        ["typescript", "highlight.js/types/index.d.ts"],
        ["json", "marked/package.json"],
        ["css", "highlight.js/styles/github.css"],
        ["markdown", "marked/README.md"],
      ]) {
        highlighter.registerLanguage(language, load(`highlight.js/lib/languages/${language}.js`));
        highlighter.highlight(read(file), { language });
      }
    },
    semver() {
      const semver = load("semver/index.js");
      for (const dependent of ["marked", "highlight.js", "semver"]) {
        const { version, devDependencies } = JSON.parse(read(`${dependent}/package.json`));
        for (const range of [...Object.values(devDependencies), "1.2 - 3.4.5", ">=1.0.0-rc.1 <2 || ~3.x"]) {
          semver.satisfies(version, range);
          semver.satisfies(`${version}-beta.2+build.7`, range);
          semver.coerce(range);
        }
      }
    },
  };
  const { exec } = RegExp.prototype;
  RegExp.prototype.exec = function (subject) {
    record(this.source, this.flags, String(subject), this.global || this.sticky ? this.lastIndex : 0);
    return exec.call(this, subject);
  };
  jobs[name]();
};
