package fs

import (
	"fmt"
	"maps"
	"runtime"
	"slices"
	"weak"

	"github.com/dop251/goja"
)

// own ties a descriptor to a FileHandle or a stream. It is closed once that has been collected.
func (v *volume) own(fd int, owner *goja.Object) {
	open := v.descriptors[fd]
	if open == nil {
		return
	}
	open.owner = weak.Make(owner)
	// Closing a file that was written may change the filesystem, so that waits for the runtime's goroutine.
	if !open.flags.changes() {
		open.cleanup = runtime.AddCleanup(owner, func(closeFile func() error) { _ = closeFile() }, open.closeFile)
	}
	v.owned[fd] = open
}

// disown undoes own, for a descriptor that a script is closing.
func (v *volume) disown(fd int) {
	if open := v.owned[fd]; open != nil {
		open.cleanup.Stop()
		delete(v.owned, fd)
		v.ownedAtCollection = min(v.ownedAtCollection, len(v.owned))
	}
}

// CloseDropped closes the descriptors whose owners are gone.
func (v *volume) CloseDropped() {
	for fd, open := range v.owned {
		if open.owner.Value() == nil {
			v.closeAbandoned(fd)
		}
	}
}

// hasRoom reports whether another descriptor may be opened, after reclaiming those that were dropped.
func (v *volume) hasRoom() bool {
	// A script that drops handles may make too little garbage to set off the collector.
	const collectEvery = 256
	if len(v.owned) >= v.ownedAtCollection+collectEvery || len(v.owned) > 0 && len(v.descriptors) >= maxDescriptors {
		runtime.GC()
		v.CloseDropped()
		v.ownedAtCollection = len(v.owned)
	}
	return len(v.descriptors) < maxDescriptors
}

// CloseAll closes what scripts left open.
func (v *volume) CloseAll() {
	for fd := range v.descriptors {
		v.closeAbandoned(fd)
	}
}

// closeAbandoned tells the host of a failure, since no script is left to tell.
func (v *volume) closeAbandoned(fd int) {
	open := v.descriptors[fd]
	if err := v.close(fd); err != nil && open.flags.writes() {
		v.realm.Lost = append(v.realm.Lost, fmt.Errorf("close '%s': %w", open.path, err))
	}
}

// Settle notes that no work is left to write the files that are open.
func (v *volume) Settle() {
	for _, open := range v.descriptors {
		open.standing = true
	}
}

// LoseUnfinished tells the host of the files opened for writing since Settle, whose writers are about to be dropped.
func (v *volume) LoseUnfinished() {
	for _, fd := range slices.Sorted(maps.Keys(v.descriptors)) {
		if open := v.descriptors[fd]; open.flags.writes() && !open.standing {
			v.realm.Lost = append(v.realm.Lost, fmt.Errorf("'%s' was still open when the runtime's pending work was dropped", open.path))
		}
	}
}

// Pending reports whether pending.js has changes to make.
func (v *volume) Pending() bool { return v.pending }

// Writing reports whether changes are pending or a file is open for more.
func (v *volume) Writing() bool {
	for _, open := range v.descriptors {
		if open.flags.writes() {
			return true
		}
	}
	return v.pending
}
