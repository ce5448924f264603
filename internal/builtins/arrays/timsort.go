package arrays

import "slices"

// gallopAfter is how many elements in a row one run must supply before a merge searches ahead in it.
const gallopAfter = 7

// seekRunsFrom is the length below which V8 only inserts.
const seekRunsFrom = 8

type run struct{ start, length int }

type sorter[T any] struct {
	list, spare []T
	less        func(a, b T) bool
	runs        []run
	patience    int // gallopAfter, adapted to the data
}

// timSort is a stable sort that compares the pairs that V8 does, so a comparator that contradicts itself gives Node's order too.
func timSort[T any](list []T, less func(a, b T) bool) {
	s := sorter[T]{list: list, less: less, patience: gallopAfter}
	if len(list) < seekRunsFrom {
		s.insertFrom(list, 1)
		return
	}
	shortest, odd := len(list), 0
	for ; shortest >= 64; shortest >>= 1 {
		odd |= shortest & 1
	}
	for start := 0; start < len(list); {
		rest := list[start:]
		sorted := s.leadingRun(rest)
		length := max(sorted, min(shortest+odd, len(rest)))
		s.insertFrom(rest[:length], sorted)
		s.runs = append(s.runs, run{start, length})
		start += length
		s.balance()
	}
	for len(s.runs) > 1 {
		s.mergeWithShorterNeighbor()
	}
}

// leadingRun returns how many elements at the start are in order, after turning them round if they descend.
func (s *sorter[T]) leadingRun(list []T) int {
	if len(list) == 1 {
		return 1
	}
	length, descending := 2, s.less(list[1], list[0])
	for length < len(list) && s.less(list[length], list[length-1]) == descending {
		length++
	}
	if descending {
		slices.Reverse(list[:length])
	}
	return length
}

func (s *sorter[T]) insertFrom(list []T, sorted int) {
	for i := sorted; i < len(list); i++ {
		element := list[i]
		place := bisect(0, i, func(at int) bool { return !s.less(element, list[at]) })
		copy(list[place+1:], list[place:i])
		list[place] = element
	}
}

// balance merges until each run is longer than the two after it together.
func (s *sorter[T]) balance() {
	outweighed := func(i int) bool { return i >= 0 && s.runs[i].length <= s.runs[i+1].length+s.runs[i+2].length }
	for len(s.runs) > 1 {
		switch n := len(s.runs) - 2; {
		case outweighed(n-1) || outweighed(n-2):
			s.mergeWithShorterNeighbor()
		case s.runs[n].length <= s.runs[n+1].length:
			s.mergeAt(n)
		default:
			return
		}
	}
}

// mergeWithShorterNeighbor merges the last run but one.
func (s *sorter[T]) mergeWithShorterNeighbor() {
	n := len(s.runs) - 2
	if n > 0 && s.runs[n-1].length < s.runs[n+1].length {
		n--
	}
	s.mergeAt(n)
}

// mergeAt merges a run with the next, leaving out the ends that are in place.
func (s *sorter[T]) mergeAt(n int) {
	start, middle := s.runs[n].start, s.runs[n+1].start
	end := middle + s.runs[n+1].length
	s.runs[n].length = end - start
	s.runs = slices.Delete(s.runs, n+1, n+2)

	if start += s.countUpTo(s.list[start:middle], s.list[middle], 0); start == middle {
		return
	}
	if end = middle + s.countBelow(s.list[middle:end], s.list[middle-1], end-middle-1); end == middle {
		return
	}
	if middle-start <= end-middle {
		s.mergeForward(s.list[start:end], middle-start)
	} else {
		s.mergeBackward(s.list[start:end], middle-start)
	}
}

// mergeForward expects the right run to have the least element, and the left one the greatest.
func (s *sorter[T]) mergeForward(out []T, middle int) {
	s.spare = append(s.spare[:0], out[:middle]...)
	left, right := s.spare, out[middle:]
	move := func(from *[]T, count int) int {
		out, *from = out[copy(out, (*from)[:count]):], (*from)[count:]
		return count
	}
	move(&right, 1)
	s.alternate(mergeSteps{
		done:        func() bool { return len(left) <= 1 || len(right) == 0 },
		rightIsNext: func() bool { return s.less(right[0], left[0]) },
		moveLeft:    func() { move(&left, 1) },
		moveRight:   func() { move(&right, 1) },
		gallopLeft:  func() int { return move(&left, s.countUpTo(left, right[0], 0)) },
		gallopRight: func() int { return move(&right, s.countBelow(right, left[0], 0)) },
	})
	move(&right, len(right))
	move(&left, len(left))
}

// mergeBackward is mergeForward from the other end, for a right run that is the shorter.
func (s *sorter[T]) mergeBackward(out []T, middle int) {
	s.spare = append(s.spare[:0], out[middle:]...)
	left, right := out[:middle], s.spare
	move := func(from *[]T, count int) int {
		kept, free := len(*from)-count, len(out)-count
		copy(out[free:], (*from)[kept:])
		out, *from = out[:free], (*from)[:kept]
		return count
	}
	move(&left, 1)
	s.alternate(mergeSteps{
		done:        func() bool { return len(right) <= 1 || len(left) == 0 },
		rightIsNext: func() bool { return !s.less(right[len(right)-1], left[len(left)-1]) },
		moveLeft:    func() { move(&left, 1) },
		moveRight:   func() { move(&right, 1) },
		gallopLeft:  func() int { return move(&left, len(left)-s.countUpTo(left, right[len(right)-1], len(left)-1)) },
		gallopRight: func() int { return move(&right, len(right)-s.countBelow(right, left[len(left)-1], len(right)-1)) },
	})
	move(&left, len(left))
	move(&right, len(right))
}

// mergeSteps are a merge in either direction. A gallop moves all that come next from one run, and returns how many.
type mergeSteps struct {
	done, rightIsNext       func() bool
	moveLeft, moveRight     func()
	gallopLeft, gallopRight func() int
}

// alternate merges one by one until a run keeps winning, and then gallops for as long as that pays.
func (s *sorter[T]) alternate(m mergeSteps) {
	for !m.done() {
		for left, right := 0, 0; max(left, right) < s.patience; {
			if m.rightIsNext() {
				m.moveRight()
				left, right = 0, right+1
			} else {
				m.moveLeft()
				left, right = left+1, 0
			}
			if m.done() {
				return
			}
		}
		s.patience++
		for left, right := gallopAfter, 0; max(left, right) >= gallopAfter; {
			s.patience = max(1, s.patience-1)
			if left = m.gallopLeft(); m.done() {
				return
			}
			if m.moveRight(); m.done() {
				return
			}
			if right = m.gallopRight(); m.done() {
				return
			}
			if m.moveLeft(); m.done() {
				return
			}
		}
		s.patience++
	}
}

func (s *sorter[T]) countBelow(list []T, key T, hint int) int {
	return gallop(len(list), hint, func(at int) bool { return s.less(list[at], key) })
}

func (s *sorter[T]) countUpTo(list []T, key T, hint int) int {
	return gallop(len(list), hint, func(at int) bool { return !s.less(key, list[at]) })
}

// gallop is bisect for an answer near hint. It first steps away from that, twice as far each time.
func gallop(length, hint int, before func(int) bool) int {
	near, far := 0, 1
	if before(hint) {
		for hint+far < length && before(hint+far) {
			near, far = far, 2*far+1
		}
		return bisect(hint+near+1, min(hint+far, length), before)
	}
	for far <= hint && !before(hint-far) {
		near, far = far, 2*far+1
	}
	return bisect(max(hint-far+1, 0), hint-near, before)
}

// bisect returns the first index from low to high for which before is false, or high.
func bisect(low, high int, before func(int) bool) int {
	for low < high {
		if middle := low + (high-low)/2; before(middle) {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}
