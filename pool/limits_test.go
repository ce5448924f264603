package pool_test

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/mount"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/pool"
)

const (
	counter = "let uses = 0; module.exports = () => ++uses"
	broken  = "throw new Error('broken')"
)

// inSite runs test on a fake clock, with a site whose /app.js is app.
func inSite(t *testing.T, app string, config pool.Config, test func(*testing.T, *site)) {
	synctest.Test(t, func(t *testing.T) {
		s := &site{t: t, fs: afero.NewMemMapFs()}
		s.registry = cjs.NewRegistry(s.fs, cjs.WithDir("/"))
		s.write("/app.js", app)
		if config.Prepare == nil {
			config.Prepare = prepare
		}
		s.Pool = pool.New(s.registry, config)
		defer s.Close()
		test(t, s)
	})
}

func (s *site) edit(app string) {
	s.write("/app.js", app)
	s.registry.Invalidate("/app.js")
}

func (s *site) hold(d time.Duration) {
	_ = s.Use(s.t.Context(), func(*cjs.Loader) error { time.Sleep(d); return nil })
}

func TestReasons(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var told []pool.Reason
		registry := cjs.NewRegistry(mount.FS(newFiles()))
		runtimes := pool.New(registry, pool.Config{
			Size: 1, Prepare: prepare, MaxUses: 2, MaxAge: time.Hour, OnRetire: func(why pool.Reason) { told = append(told, why) },
		})
		for _, code := range []string{"(function f() { f() })()", "setTimeout(() => {}, 1)", "", "", ""} {
			_, _ = run(t.Context(), runtimes, code)
		}
		time.Sleep(time.Hour)
		_, _ = run(t.Context(), runtimes, "")
		registry.Invalidate("/lib.json")
		_, _ = run(t.Context(), runtimes, "")
		runtimes.Close()
		want := []pool.Reason{pool.Interrupted, pool.Busy, pool.Spent, pool.Expired, pool.Outdated}
		counts := map[pool.Reason]int64{}
		for _, why := range want {
			counts[why] = 1
		}
		if !slices.Equal(told, want) || !maps.Equal(runtimes.Retired(), counts) {
			t.Errorf("got %v, %v", told, runtimes.Retired())
		}
	})
}

func TestWaitingTime(t *testing.T) {
	inSite(t, counter, pool.Config{Size: 1}, func(t *testing.T, s *site) {
		go s.hold(time.Second)
		synctest.Wait()
		s.want("1", "2")
		if got := s.Stats(); got != (pool.Stats{Idle: 1, Prepared: 1, Waits: 1, Waited: time.Second}) {
			t.Errorf("got %+v", got)
		}
	})
}

func TestWarm(t *testing.T) {
	inSite(t, broken, pool.Config{Size: 3}, func(t *testing.T, s *site) {
		if err := s.Warm(t.Context()); err == nil || s.Stats() != (pool.Stats{Failed: 1}) {
			t.Errorf("got %v, %+v", err, s.Stats())
		}
		for _, prepared := range []int64{3, 6} {
			s.edit(counter)
			if err := s.Warm(t.Context()); err != nil || s.Stats() != (pool.Stats{Idle: 3, Prepared: prepared, Failed: 1}) {
				t.Errorf("got %v, %+v", err, s.Stats())
			}
		}
		s.Close()
		if err := s.Warm(t.Context()); !errors.Is(err, pool.ErrClosed) {
			t.Errorf("after Close: %v", err)
		}
	})
}

func TestWarmHeedsItsContext(t *testing.T) {
	stuck := func(ctx context.Context, _ *cjs.Loader) error { <-ctx.Done(); return ctx.Err() }
	inSite(t, "", pool.Config{Prepare: stuck}, func(t *testing.T, s *site) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if err := s.Warm(ctx); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
	})
}

func TestFailingPrepareIsNotRepeated(t *testing.T) {
	for name, mend := range map[string]func(*site){
		"an invalidation": func(s *site) { s.edit(counter) },
		"a pause":         func(s *site) { s.write("/app.js", counter); time.Sleep(time.Second) },
	} {
		inSite(t, broken, pool.Config{Size: 2}, func(t *testing.T, s *site) {
			for range 50 {
				if _, err := s.call(); err == nil || !strings.Contains(err.Error(), "broken") {
					t.Fatalf("got %v", err)
				}
			}
			if failed := s.Stats().Failed; failed != 2 {
				t.Errorf("before %s, %d preparations failed", name, failed)
			}
			mend(s)
			s.want("1", "2")
		})
	}
}

func TestFailuresSideBySideCountAsOne(t *testing.T) {
	var down atomic.Bool
	down.Store(true)
	inSite(t, counter, pool.Config{Size: 8, Prepare: func(context.Context, *cjs.Loader) error {
		if time.Sleep(time.Millisecond); down.Load() {
			return errors.New("down")
		}
		return nil
	}}, func(t *testing.T, s *site) {
		var uses sync.WaitGroup
		for range 8 {
			uses.Go(func() { s.hold(0) })
		}
		uses.Wait()
		down.Store(false)
		if err := s.Use(t.Context(), func(*cjs.Loader) error { return nil }); err != nil {
			t.Error(err)
		}
	})
}

func TestMaxUsesHoldsForThoseThatWait(t *testing.T) {
	inSite(t, counter, pool.Config{Size: 1, MaxUses: 1, KeepLastGood: true}, func(t *testing.T, s *site) {
		var uses sync.WaitGroup
		uses.Go(func() { s.hold(time.Second) })
		synctest.Wait()
		for range 8 {
			uses.Go(func() {
				if got, err := s.call(); got != "1" {
					t.Errorf("got use %q, %v", got, err)
				}
			})
		}
		uses.Wait()
	})
}

func TestKeepLastGood(t *testing.T) {
	var reported atomic.Int64
	config := pool.Config{Size: 4, MaxUses: 3, KeepLastGood: true, OnPrepareError: func(error) { reported.Add(1) }}
	inSite(t, counter, config, func(t *testing.T, s *site) {
		s.want("1")
		s.edit(broken)
		s.want("2", "3", "4")
		if err := s.Warm(t.Context()); err == nil || reported.Load() != 3 {
			t.Errorf("Warm gave %v, after %d reports", err, reported.Load())
		}
		// With the one good runtime taken, others wait for it.
		var uses sync.WaitGroup
		uses.Go(func() { s.hold(time.Second) })
		synctest.Wait()
		for range 8 {
			uses.Go(func() {
				if _, err := s.call(); err != nil {
					t.Error(err)
				}
			})
		}
		uses.Wait()
		s.want("13")
		s.edit(counter)
		s.want("1", "2", "3", "1")
		if got := s.Retired(); !maps.Equal(got, map[pool.Reason]int64{pool.Outdated: 1, pool.Spent: 1}) {
			t.Errorf("retired %v", got)
		}
	})
}

func TestLastGoodRuntimeIsLost(t *testing.T) {
	inSite(t, "module.exports = function f() { f() }", pool.Config{KeepLastGood: true}, func(t *testing.T, s *site) {
		s.hold(0)
		s.edit(broken)
		_, _ = s.call()
		if _, err := s.call(); err == nil || !strings.Contains(err.Error(), "broken") {
			t.Errorf("got %v", err)
		}
	})
}

func TestOutputOfEachUse(t *testing.T) {
	var own strings.Builder
	config := pool.Config{Size: 1, Prepare: func(ctx context.Context, loader *cjs.Loader) error {
		if _, err := node.Enable(loader, node.Config{Stdout: &own, Stderr: &own}); err != nil {
			return err
		}
		_, err := loader.Require(ctx, "./app")
		return err
	}}
	inSite(t, `console.log('loading'); setTimeout(console.log, 5, 'standing');
		module.exports = async name => {
			console.log(name); console.error('error');
			await new Promise(done => setTimeout(() => done(process.stdout.write('timer ')), 10));
			require('fs').writeSync(1, 'end'); setTimeout(console.log, 5, 'left by', name).unref();
		}`, config, func(t *testing.T, s *site) {
		for _, name := range []string{"a", "b"} {
			var stdout, stderr strings.Builder
			ctx := node.WithOutput(t.Context(), &stdout, &stderr)
			err := s.Use(ctx, func(loader *cjs.Loader) error {
				app, err := loader.Require(ctx, "./app")
				if err == nil {
					_, err = node.From(loader).Call(ctx, app, "", name)
				}
				return err
			})
			if err != nil || stdout.String() != name+"\ntimer end" || stderr.String() != "error\n" {
				t.Errorf("%s printed %q and %q (%v)", name, &stdout, &stderr, err)
			}
		}
		if own.String() != "loading\nstanding\nleft by a\n" {
			t.Errorf("the runtime printed %q", &own)
		}
	})
}

func TestUseThatServesManyRequests(t *testing.T) {
	for name, c := range map[string]struct {
		config   pool.Config
		event    func(*site)
		admitted int
	}{
		"no limit": {admitted: 10},
		"MaxUses":  {config: pool.Config{MaxUses: 4}, admitted: 3},
		"Fresh":    {config: pool.Config{Fresh: true}},
		"MaxAge":   {config: pool.Config{MaxAge: time.Second}, event: func(*site) { time.Sleep(time.Second) }},
		"an edit":  {event: func(s *site) { s.edit(counter) }},
		"Close":    {event: func(s *site) { go s.Close(); synctest.Wait() }},
	} {
		inSite(t, counter, c.config, func(t *testing.T, s *site) {
			var lease seam.Lease
			admitted := 0
			err := s.Use(seam.WithLease(t.Context(), &lease), func(*cjs.Loader) error {
				if c.event != nil {
					c.event(s)
				}
				for admitted < 10 && lease.Admit() {
					admitted++
				}
				return nil
			})
			if err != nil || admitted != c.admitted || lease.Fresh() != c.config.Fresh {
				t.Errorf("%s: admitted %d more (%v)", name, admitted, err)
			}
		})
	}
}
