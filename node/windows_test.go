package node_test

import (
	"strings"
	"testing"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/windowstest"
	"github.com/cjs/cjs/node"
)

// pnpmOnWindows has a project whose two versions of b are told apart only by following junctions.
func pnpmOnWindows(app, main string) *windowstest.Disk {
	store := app + `\node_modules\.pnpm`
	disk := windowstest.New(map[string]string{
		app + `\main.js`: `const fs = require('fs'), assert = require('assert');
			const fails = (code, call) => assert.throws(call, { code });` + main + `; console.log('done')`,
		app + `\cloud\x.js`:                        `module.exports = 'x'`,
		store + `\a@1\node_modules\a\package.json`: `{"main": "lib\\a"}`,
		store + `\a@1\node_modules\a\lib\a.js`:     `module.exports = require('b')`,
		store + `\b@1\node_modules\b\index.js`:     `module.exports = 1`,
		store + `\b@2\node_modules\b\index.js`:     `module.exports = 2`,
		`E:\other.js`:                              `module.exports = __filename`,
	})
	disk.Junction(app+`\node_modules\a`, store+`\a@1\node_modules\a`)
	disk.Junction(app+`\node_modules\b`, store+`\b@2\node_modules\b`)
	disk.Junction(store+`\a@1\node_modules\b`, store+`\b@1\node_modules\b`)
	disk.Junction(app+`\loop`, app+`\loop`)
	disk.InCloud(app + `\cloud`)
	disk.InCloud(app + `\cloud\x.js`)
	disk.HoldOpen(app + `\main.js`)
	return disk
}

const (
	windowsLoading = `
		assert.deepStrictEqual([require('a'), require('b')], [1, 2]);
		assert.equal(require.resolve('a'), __dirname + '/node_modules/.pnpm/a@1/node_modules/a/lib/a.js');
		assert.equal(require('.\\cloud\\x'), 'x');
		assert.equal(require.resolve('.\\x', { paths: ['cloud'] }), __dirname + '/cloud/x.js');
		assert.equal(require('e:\\other'), '/E:/other.js');
		for (const name of ['absent', './no/such', './a?b', '\\\\server\\absent\\x', 'Z:\\x'])
			fails('MODULE_NOT_FOUND', () => require(name))`
	windowsLoop = `fails('MODULE_NOT_FOUND', () => require('./loop'))`

	windowsReading = `
		assert.equal(fs.readFileSync('cloud\\x.js', 'utf8'), "module.exports = 'x'");
		assert(fs.lstatSync('cloud/x.js').isFile() && fs.lstatSync('cloud').isDirectory());
		assert(fs.lstatSync('node_modules/b').isSymbolicLink() && fs.statSync('node_modules/b').isDirectory());
		assert.equal(fs.readlinkSync('node_modules/b'), __dirname + '/node_modules/.pnpm/b@2/node_modules/b');
		assert.equal(fs.realpathSync('node_modules/b'), fs.readlinkSync('node_modules/b'));
		assert.equal(fs.readdirSync('node_modules', { withFileTypes: true }).filter((e) => e.isSymbolicLink()).map((e) => e.name).join(), 'a,b');
		assert.deepStrictEqual(fs.readdirSync('E:\\'), ['other.js']);
		assert.equal(fs.statSync('no/such', { throwIfNoEntry: false }), undefined);
		fails('ENOENT', () => fs.readFileSync('no/such/file'));
		fails('ENOTDIR', () => fs.statSync('main.js/x'));
		fails('ELOOP', () => fs.statSync('loop'))`
	windowsWriting = `
		fs.rmSync('no/such/file', { force: true });
		fails('ENOENT', () => fs.mkdirSync('one/two'));
		fs.mkdirSync('one/two/three', { recursive: true });
		fs.writeFileSync('one\\two\\three\\x.js', 'module.exports = 3');
		assert.equal(require('./one/two/three/x'), 3);
		fails('ENOTEMPTY', () => fs.rmdirSync('one'));
		fs.rmSync('one', { recursive: true });
		assert(!fs.existsSync('one'))`
	windowsRemoving = `
		fs.rmSync('node_modules/b', { recursive: true });
		assert(!fs.existsSync('node_modules/b') && fs.existsSync('node_modules/.pnpm/b@2/node_modules/b/index.js'));
		fails('EBUSY', () => fs.unlinkSync('main.js'));
		fails('EXDEV', () => fs.renameSync('cloud/x.js', 'E:\\x.js'))`
)

func TestWindowsDisk(t *testing.T) {
	scripts := map[string]string{
		"loop":    windowsLoop,
		"loading": windowsLoading, "reading": windowsReading, "writing": windowsWriting, "removing": windowsRemoving,
	}
	overlay := func(disk afero.Fs) afero.Fs { return afero.NewCopyOnWriteFs(disk, afero.NewMemMapFs()) }
	for _, stack := range []struct {
		name, scripts string
		wrap          func(afero.Fs) afero.Fs
	}{
		{"bare", "loading reading writing removing loop", func(disk afero.Fs) afero.Fs { return disk }},
		{"ReadOnlyFs", "loading reading loop", afero.NewReadOnlyFs},
		{"CopyOnWriteFs", "loading reading writing loop", overlay},
		{"both", "loading reading writing loop", func(disk afero.Fs) afero.Fs { return overlay(afero.NewReadOnlyFs(disk)) }},
	} {
		for place, app := range map[string]string{"drive": `D:\app`, "share": `\\server\share\app`} {
			for script := range strings.FieldsSeq(stack.scripts) {
				t.Run(stack.name+"/"+place+"/"+script, func(t *testing.T) {
					loader, err := cjs.NewRegistry(stack.wrap(pnpmOnWindows(app, scripts[script])), cjs.WithDir(app)).Enable(goja.New())
					if err != nil {
						t.Fatal(err)
					}
					var out strings.Builder
					process, err := node.Enable(loader, node.Config{Stdout: &out, Stderr: &out, Writable: true})
					if err != nil {
						t.Fatal(err)
					}
					defer process.Close()
					if status, err := process.Run(t.Context(), app+`\main.js`); status != 0 || err != nil || out.String() != "done\n" {
						t.Errorf("status %d, %v\n%s", status, err, &out)
					}
				})
			}
		}
	}
}
