/** @type {(name: string, buffered: Function, describe: (value: unknown) => string) => Function} */
(name, buffered, describe) => {
  const streaming = `${name}Streaming`;
  const failure = (Class, code, message) => Object.assign(new Class(message), { code });
  const refusal = (why) => failure(TypeError, 'ERR_WEBASSEMBLY_RESPONSE', `WebAssembly response ${why}`);

  function check(response) {
    if (typeof Response !== 'function') {
      const message = `WebAssembly.${streaming} is not supported without Response, which web.Enable supplies`;
      throw failure(Error, 'ERR_NOT_SUPPORTED', message);
    }
    if (!(response instanceof Response)) {
      const wanted = 'an instance of Response or an Promise resolving to Response';
      throw failure(TypeError, 'ERR_INVALID_ARG_TYPE', `The "source" argument must be ${wanted}. Received ${describe(response)}`);
    }
    const type = response.headers.get('Content-Type');
    if (type !== 'application/wasm') throw refusal(`has unsupported MIME type '${type}'`);
    if (!response.ok) throw refusal(`has status code ${response.status}`);
    if (response.bodyUsed) throw refusal('body has already been used');
  }

  return {
    async [streaming](source, ...rest) {
      if (name === 'instantiate' && rest[0] !== undefined && Object(rest[0]) !== rest[0])
        throw new TypeError(`WebAssembly.${streaming}(): Argument 1 must be an object`);
      const response = await source;
      check(response);
      const content = await response.arrayBuffer();
      try {
        return await buffered(content, ...rest);
      } catch (error) {
        const prefix = `WebAssembly.${name}(): `;
        if (error instanceof Error && `${error.message}`.startsWith(prefix))
          error.message = `WebAssembly.${streaming}(): ${error.message.slice(prefix.length)}`;
        throw error;
      }
    },
  }[streaming];
};
