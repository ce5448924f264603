package realm

import "iter"

// PieceSize is how many bytes even the slowest hash or decoder gets through in a few milliseconds.
const PieceSize = 1 << 18

// StopIfCancelled ends the script as an interrupt would, which goja notices only between instructions.
func (r *Realm) StopIfCancelled() {
	if ctx := r.Loader.Context(); ctx.Err() != nil {
		r.Check(r.Loader.Do(ctx, func() error { return nil })) // which fails with the context's cause
	}
}

// Pieces yields the offset and bytes of each piece of memory, and stops the script between two if it is cancelled.
func (r *Realm) Pieces(memory []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		for at := 0; at < len(memory); at += PieceSize {
			if at > 0 {
				r.StopIfCancelled()
			}
			if !yield(at, memory[at:min(at+PieceSize, len(memory))]) {
				return
			}
		}
	}
}

// abandons reports whether work on so many bytes is worth a goroutine.
func (r *Realm) abandons(size int) bool {
	return size > 4*PieceSize && r.Loader.Context().Done() != nil
}

// Snapshot returns what work given to Abandonable with the same size may read in place of a script's memory.
func (r *Realm) Snapshot(size int, memory []byte) []byte {
	if !r.abandons(size) {
		return memory
	}
	snapshot := make([]byte, len(memory))
	for at, piece := range r.Pieces(memory) {
		copy(snapshot[at:], piece)
	}
	return snapshot
}

// Abandonable returns the result of work that cannot be done in pieces, and goes over size bytes. If the script is
// cancelled first, work runs to its end unheeded. So its cost must be bounded, it must change nothing that scripts see,
// and it must read nothing that they can change: see Snapshot.
func Abandonable[T any](r *Realm, size int, work func() T) T {
	if !r.abandons(size) {
		return work()
	}
	r.StopIfCancelled()
	var result T
	panicked := make(chan any, 1)
	go func() {
		defer func() { panicked <- recover() }()
		result = work()
	}()
	select {
	case value := <-panicked:
		if value != nil {
			panic(value)
		}
	case <-r.Loader.Context().Done():
		r.StopIfCancelled()
	}
	return result
}
