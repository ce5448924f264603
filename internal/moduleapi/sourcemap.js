// The body of a function of (exports, checkObject, decode, sourceURL), which sourcemap.go supplies.

/** @typedef {{ sources: string[], names?: string[], mappings: string }} Payload */

/** Copies a payload and its lists, so that neither side's edits reach the other. */
function copy(payload) {
  return Object.fromEntries(Object.entries(payload).map(([key, value]) => [key, Array.isArray(value) ? [...value] : value]));
}

class SourceMap {
  #payload;
  #lineLengths;
  #maps;
  #find;

  /**
   * @param {Payload | { sections: { offset: { line: number, column: number }, map: Payload }[] }} payload
   * @param {{ lineLengths?: number[] }} [options]
   */
  constructor(payload, { lineLengths } = {}) {
    checkObject(payload, 'payload');
    this.#payload = copy(payload);
    const sections = payload.sections || [{ offset: { line: 0, column: 0 }, map: payload }];
    this.#maps = sections.map(({ map }) => ({ sources: [...map.sources], names: [...(map.names ?? [])] }));
    this.#find = decode(sections);
    if (Array.isArray(lineLengths) && lineLengths.length > 0) this.#lineLengths = lineLengths;
  }

  get payload() {
    return copy(this.#payload);
  }

  /** @returns {number[] | undefined} */
  get lineLengths() {
    return this.#lineLengths?.slice();
  }

  /**
   * @param {number} line from 0
   * @param {number} column from 0
   */
  findEntry(line, column) {
    const found = this.#find(line, column);
    if (!found) return {};
    const [generatedLine, generatedColumn, section, source, originalLine, originalColumn, name] = found;
    const { sources, names } = this.#maps[section];
    return { generatedLine, generatedColumn, originalSource: sources[source], originalLine, originalColumn, name: names[name] };
  }

  /**
   * @param {number} line from 1
   * @param {number} column from 1
   */
  findOrigin(line, column) {
    const entry = this.findEntry(line - 1, column - 1);
    if (entry.originalSource === undefined) return {};
    return {
      name: entry.name,
      fileName: entry.originalSource,
      lineNumber: line - entry.generatedLine + entry.originalLine,
      columnNumber: column - entry.generatedColumn + entry.originalColumn,
    };
  }
}

/**
 * Reads the text of a map in dir. A broken one is as good as none.
 * @param {string} text
 * @param {string} dir
 * @param {number[]} lineLengths
 * @returns {SourceMap | undefined}
 */
function parse(text, dir, lineLengths) {
  try {
    const payload = JSON.parse(text);
    payload.sources = payload.sources.map((source) => sourceURL(dir, `${payload.sourceRoot || ''}${source}`));
    payload.sourceRoot = '';
    return new SourceMap(payload, { lineLengths });
  } catch {
    return undefined;
  }
}

Object.assign(exports, { SourceMap, parse });
