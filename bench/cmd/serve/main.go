// Serve compares a hono route behind web.Handler with the same route on Node, in requests for each second of CPU.
//
//	go run ./cmd/serve -node /path/to/node26
package main

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/cjs/cjs/bench/internal/rig"
)

const clients, warmUp = 32, 3200

func main() {
	var flags rig.Flags
	flags.Register(flag.CommandLine)
	requests := flag.Int("requests", 32_000, "how many to measure")
	child := flag.String("child", "", "serve the app in this `folder`, as the comparison has this command do")
	profile := flag.String("cpuprofile", "", "write the Go server's profile to this `file`")
	flag.Parse()
	var err error
	if *child != "" {
		err = serve(*child, *profile)
	} else {
		err = compare(context.Background(), flags, max(*requests/clients, 1)*clients, *profile)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func compare(ctx context.Context, flags rig.Flags, requests int, profile string) error {
	r, err := flags.Open(ctx, "serving")
	if err != nil {
		return err
	}
	defer func() { _ = r.Close() }()
	node, _, err := r.Node(ctx)
	if err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	dir := filepath.Dir(r.Modules)
	script := filepath.Join(dir, "node.js")
	var ours float64
	for _, server := range []struct {
		name    string
		command []string
	}{
		{"web.Handler", []string{self, "-child", dir, "-cpuprofile", profile}},
		{"node --jitless", []string{node, "--jitless", script}},
		{"node --jitless, Node's own Response", []string{node, "--jitless", script, "standard"}},
	} {
		// The difference leaves out starting and warming up.
		short, err := cpuTime(ctx, server.command, warmUp)
		if err != nil {
			return fmt.Errorf("%s: %w", server.name, err)
		}
		long, err := cpuTime(ctx, server.command, warmUp+requests)
		if err != nil {
			return fmt.Errorf("%s: %w", server.name, err)
		}
		rate := float64(requests) / (long - short).Seconds()
		if ours == 0 {
			ours = rate
		}
		fmt.Printf("%-36s %6.0f requests per CPU second; web.Handler has %.2f of that\n", server.name, rate, ours/rate)
	}
	return nil
}

// cpuTime starts a server, which prints its address and ends with its input, and returns what so many requests cost it.
func cpuTime(ctx context.Context, command []string, requests int) (time.Duration, error) {
	server := exec.CommandContext(ctx, command[0], command[1:]...)
	server.Env, server.Stderr = append(os.Environ(), "GOMAXPROCS=1"), os.Stderr
	input, err := server.StdinPipe()
	if err != nil {
		return 0, err
	}
	output, err := server.StdoutPipe()
	if err != nil {
		return 0, err
	}
	if err := server.Start(); err != nil {
		return 0, err
	}
	address, err := bufio.NewReader(output).ReadString('\n')
	if err == nil {
		err = load("http://"+strings.TrimSpace(address), requests)
	}
	if err := errors.Join(err, input.Close(), server.Wait()); err != nil {
		return 0, err
	}
	return server.ProcessState.UserTime() + server.ProcessState.SystemTime(), nil
}

func load(origin string, requests int) error {
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: clients}, Timeout: time.Minute}
	defer client.CloseIdleConnections()
	var all sync.WaitGroup
	var failures [clients]error
	for i := range clients {
		all.Go(func() {
			for left := requests / clients; left > 0 && failures[i] == nil; left-- {
				failures[i] = ask(client, origin)
			}
		})
	}
	all.Wait()
	return errors.Join(failures[:]...)
}

func ask(client *http.Client, origin string) error {
	response, err := client.Get(origin + "/users/7?tab=posts")
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	if err == nil && string(body) != `{"id":"7","tab":"posts"}` {
		return fmt.Errorf("got %s: %q", response.Status, body)
	}
	return err
}
