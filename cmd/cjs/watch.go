package main

import (
	"path/filepath"
	"sync"

	"github.com/fsnotify/fsnotify"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/realm"
)

// A hostPath says where on the disk a script's path is.
type hostPath func(name string) string

// diskWatcher invalidates what changes in the folders that a script watches. It costs nothing until there is one.
type diskWatcher struct {
	registry *cjs.Registry
	onDisk   hostPath
	events   *fsnotify.Watcher
	users    map[string]int
	running  sync.WaitGroup
}

// watchDisk lets fs.watch see what other processes do, until the loader's Process closes.
func watchDisk(registry *cjs.Registry, loader *cjs.Loader, onDisk hostPath) {
	if onDisk == nil {
		return
	}
	d := &diskWatcher{registry: registry, onDisk: onDisk, users: map[string]int{}}
	r := realm.Of(loader)
	r.WatchFolder = d.add
	r.OnClose(d.close)
}

func (d *diskWatcher) add(dir string) (release func(), err error) {
	if dir, err = filepath.Abs(d.onDisk(dir)); err != nil {
		return nil, err
	}
	if d.events == nil {
		if d.events, err = fsnotify.NewWatcher(); err != nil {
			return nil, err
		}
		d.running.Go(d.forward)
	}
	// Also when it has users: a folder that was replaced has lost its watch.
	if err := d.events.Add(dir); err != nil {
		return nil, err
	}
	d.users[dir]++
	return func() {
		if d.users[dir]--; d.users[dir] == 0 {
			delete(d.users, dir)
			_ = d.events.Remove(dir) // a deleted folder has lost its watch already
		}
	}, nil
}

func (d *diskWatcher) forward() {
	for {
		select {
		case event, open := <-d.events.Events:
			if !open {
				return
			}
			d.registry.Invalidate(event.Name)
		case _, open := <-d.events.Errors:
			if !open {
				return
			}
			d.registry.Invalidate() // events were lost, so watchers compare everything
		}
	}
}

func (d *diskWatcher) close() {
	if d.events != nil {
		_ = d.events.Close() // the script has ended
		d.running.Wait()
	}
}
