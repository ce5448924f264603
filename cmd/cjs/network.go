package main

import (
	"fmt"
	"net"
	"slices"

	"github.com/spf13/cobra"

	"github.com/cjs/cjs/internal/direct"
	"github.com/cjs/cjs/internal/hostlist"
	"github.com/cjs/cjs/web"
)

// everyHost is the value of a bare --allow-net.
const everyHost = "*"

type networkFlags struct{ hosts []string }

func (f *networkFlags) addAllowNet(command *cobra.Command) {
	command.Flags().StringSliceVar(&f.hosts, "allow-net", nil, "let the script reach and listen on `HOSTS`, or on any")
	command.Flags().Lookup("allow-net").NoOptDefVal = everyHost
}

// network returns what --allow-net grants.
func (f *networkFlags) network() (web.Config, error) {
	if len(f.hosts) == 0 {
		return web.Config{}, nil
	}
	if slices.Equal(f.hosts, []string{everyHost}) {
		return web.Config{Transport: direct.New(new(net.Dialer).DialContext), Listen: net.Listen}, nil
	}
	list, err := hostlist.Parse(f.hosts)
	if err != nil {
		return web.Config{}, fmt.Errorf("--allow-net: %w", err)
	}
	listen := func(network, address string) (net.Listener, error) {
		if err := list.CheckListen(address); err != nil {
			return nil, err
		}
		return net.Listen(network, address)
	}
	return web.Config{Transport: web.Allow(f.hosts...), Listen: listen}, nil
}
