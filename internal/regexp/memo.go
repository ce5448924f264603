package regexp

const (
	pageBits = 256
	// maxPages bounds the memo at about 100 MB. A full one is emptied, which only costs time.
	maxPages = 1 << 20
)

// memoPoint is a place in a program where failures are remembered. Whether a match from there
// fails depends on the position and the state of the enclosing loops, and on nothing else.
//
// In a lookaround, failure means not reaching the lookaround's end, and is noted when the matcher
// backtracks past the point. Elsewhere success ends the match, so arriving twice proves a failure.
type memoPoint struct {
	loop   *enclosingLoop
	inLook bool
}

// enclosingLoop is an opLoop around a memoPoint, within the same lookaround.
type enclosingLoop struct {
	outer      *enclosingLoop
	register   int32
	mayBeEmpty bool
	// states counts the values of its counter, doubled for whether the iteration is empty so far.
	states uint64
}

func newEnclosingLoop(loop *instruction, outer *enclosingLoop) *enclosingLoop {
	highest := loop.max
	if highest == unbounded {
		highest = loop.min
	}
	return &enclosingLoop{outer, loop.arg, loop.mayBeEmpty, 2 * (uint64(highest) + 1)}
}

type pageKey struct {
	point, number int32
	loops         uint64
}

// page has a bit for each of some neighbouring positions.
type page [pageBits / 64]uint64

type recentPage struct {
	key  pageKey
	page *page
}

// memo is sparse, so that it costs in proportion to the work done and not to the subject.
type memo struct {
	pages map[pageKey]*page
	// recent saves most look-ups in pages. It has an entry for each point.
	recent []recentPage
	// aliases gives small numbers to states of loops that would overflow a pageKey.
	aliases map[uint64]uint64
}

// failure returns the word and the bit that say whether a match has failed in the current state.
func (m *Matcher) failure(p *program, point int32, pos int) (word *uint64, bit uint64) {
	if m.memo == nil || len(m.memo.pages)+len(m.memo.aliases) >= maxPages {
		m.memo = &memo{map[pageKey]*page{}, make([]recentPage, len(p.memoPoints)), map[uint64]uint64{}}
	}
	key := pageKey{point, int32(pos / pageBits), m.loopState(p.memoPoints[point].loop, pos)}
	recent := &m.memo.recent[point]
	if recent.page == nil || recent.key != key {
		m.fuel -= 8
		*recent = recentPage{key, m.memo.pages[key]}
		if recent.page == nil {
			recent.page = new(page)
			m.memo.pages[key] = recent.page
		}
	}
	return &recent.page[pos%pageBits/64], 1 << (pos & 63)
}

// loopState numbers the state of loop and those around it.
func (m *Matcher) loopState(loop *enclosingLoop, pos int) (state uint64) {
	for states := uint64(1); loop != nil; loop = loop.outer {
		m.fuel--
		if states >= 1<<31 {
			alias, known := m.memo.aliases[state]
			if !known {
				alias = uint64(len(m.memo.aliases))
				m.memo.aliases[state] = alias
			}
			state, states = alias, 2*maxPages
		}
		state = state*loop.states + 2*uint64(m.registers[loop.register])
		if loop.mayBeEmpty && m.registers[loop.register+1] == pos {
			state++
		}
		states *= loop.states
	}
	return state
}
