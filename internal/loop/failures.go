package loop

import (
	"github.com/dop251/goja"
)

// Listeners emit the process object's events. Each returns whether anything listened.
type Listeners struct {
	Uncaught    goja.Callable // (error, origin)
	Unhandled   goja.Callable // (reason, promise)
	HandledLate goja.Callable // (promise)
}

// Uncaught offers an error to the scripts' listeners. It returns nil if one took it, or if err is nil.
func (l *Loop) Uncaught(err error) error {
	if err == nil {
		return nil
	}
	thrown := l.host.Thrown(err)
	if thrown == nil {
		return err
	}
	if err = l.uncaught(err, thrown, "uncaughtException"); err == nil {
		l.caught++
		l.Scopes.Exit(0)
	}
	return err
}

func (l *Loop) uncaught(err error, thrown goja.Value, origin string) error {
	heard, listenerErr := l.emit(l.Listeners.Uncaught, thrown, l.loader.Runtime().ToValue(origin))
	switch {
	case heard:
		return nil
	case listenerErr != nil:
		if err = listenerErr; l.host.Thrown(err) == nil {
			return err
		}
	case err == nil:
		err = l.host.Failure(thrown)
	}
	if l.Fatal != nil {
		return l.Fatal(err)
	}
	return err
}

// A failure is an uncaught error with the async context that it was thrown in.
type failure struct {
	err   error
	store goja.Value
}

// Report is Uncaught for a value that was thrown inside a promise job.
func (l *Loop) Report(thrown goja.Value) {
	if err := l.uncaught(nil, thrown, "uncaughtException"); err != nil && l.stopped == nil {
		l.failures = append(l.failures, failure{err, l.Store})
	}
}

// Fail is Report for a value that no listener may take.
func (l *Loop) Fail(thrown goja.Value) {
	err := l.host.Failure(thrown)
	if l.Fatal != nil {
		err = l.Fatal(err)
	}
	if err != nil && l.stopped == nil {
		l.failures = append(l.failures, failure{err, l.Store})
	}
}

func (l *Loop) emit(listener goja.Callable, arguments ...goja.Value) (heard bool, err error) {
	if listener == nil {
		return false, nil
	}
	result, err := listener(goja.Undefined(), arguments...)
	return err == nil && result.ToBoolean(), err
}

// rejections are promises that had no handler when they were rejected.
type rejections struct {
	queue       []*goja.Promise
	unreported  map[*goja.Promise]goja.Value // with the async context of the rejection
	handledLate []*goja.Promise
}

func (l *Loop) trackRejection(promise *goja.Promise, operation goja.PromiseRejectionOperation) {
	r := &l.rejections
	switch {
	case operation == goja.PromiseRejectionReject:
		if r.unreported == nil {
			r.unreported = map[*goja.Promise]goja.Value{}
		}
		r.queue, r.unreported[promise] = append(r.queue, promise), l.Store
		if s := l.Scopes; s != nil && s.Rejected != nil {
			s.call(s.Rejected, s.vm.ToValue(promise))
		}
	case r.unreported[promise] != nil:
		if delete(r.unreported, promise); len(r.unreported) == 0 {
			r.queue = nil
		}
	default:
		r.handledLate = append(r.handledLate, promise)
	}
}

func (r *rejections) pending() bool { return len(r.unreported) > 0 || len(r.handledLate) > 0 }

// reportRejections stops at the first that no script takes; the others wait for the next call.
func (l *Loop) reportRejections() error {
	r, vm := &l.rejections, l.loader.Runtime()
	for len(r.handledLate) > 0 {
		if _, err := l.emit(l.Listeners.HandledLate, vm.ToValue(shift(&r.handledLate))); err != nil {
			return l.Uncaught(err)
		}
	}
	// What the listeners reject must have its chance to be handled first.
	for left := len(r.queue); left > 0 && len(r.queue) > 0; left-- {
		promise := shift(&r.queue)
		store := r.unreported[promise]
		if store == nil {
			continue
		}
		delete(r.unreported, promise)
		outer := l.enter(store)
		heard, err := l.emit(l.Listeners.Unhandled, promise.Result(), vm.ToValue(promise))
		if err != nil {
			err = l.Uncaught(err)
		} else if !heard {
			err = l.uncaught(nil, promise.Result(), "unhandledRejection")
		}
		l.enter(outer)
		if err != nil {
			l.Culprit = store
			return err
		}
	}
	return nil
}
