package node_test

import (
	"io/fs"
	"testing"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/node"
)

func TestRefusingFsKeepsFilesUnread(t *testing.T) {
	withoutFs := cjs.WithPolicy(func(access cjs.Access) error {
		if access.Filename == "fs" {
			return fs.ErrPermission
		}
		return nil
	})
	for _, route := range []string{
		"process.loadEnvFile('/.env')",
		"test((t) => attempt(() => t.assert.fileSnapshot('', '/.env')))",
		"test[Symbol.for('cjs.testRun')].find('/.env')",
		"test.mock.module('fs')",
	} {
		source := `const test = require('node:test');
			module.exports = new Promise((resolve) => {
				const attempt = (fn) => { try { return fn() } catch (error) { resolve(error.code) } };
				Promise.resolve(attempt(() => ` + route + `)).then(() => resolve('allowed'));
			})`
		loader, process := newProcess(t, map[string]string{"/main.js": source, "/.env": "A=1"}, node.Config{}, withoutFs)
		result, err := loader.Require(t.Context(), "./main")
		if err == nil {
			result, err = process.Await(t.Context(), result)
		}
		if err != nil || result.String() != "ERR_ACCESS_DENIED" {
			t.Errorf("%s: got %v, %v", route, result, err)
		}
	}
}
