package node_test

import (
	"os"
	"runtime"
	"strconv"
	"testing"

	"github.com/cjs/cjs/node"
)

func TestOSHidesTheHost(t *testing.T) {
	got, _ := start(t, `const os = require('os');
		module.exports = JSON.stringify([os.hostname(), os.cpus().length, os.networkInterfaces(), os.loadavg(), os.totalmem(),
			os.release(), os.type(), os.homedir(), os.tmpdir(), os.userInfo()])`, node.Config{})
	const want = `["localhost",1,{},[0,0,0],4294967296,"6.0.0","Linux","/","/tmp",` +
		`{"uid":65534,"gid":65534,"username":"nobody","homedir":"/","shell":null}]`
	if got.String() != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestOSRevealsTheHost(t *testing.T) {
	got, _ := start(t, `const os = require('os');
		module.exports = [os.hostname(), os.availableParallelism(), os.freemem() <= os.totalmem()].join()`, node.Config{RevealHost: true})
	name, err := os.Hostname()
	if err != nil {
		t.Fatal(err)
	}
	if want := name + "," + strconv.Itoa(runtime.NumCPU()) + ",true"; got.String() != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
