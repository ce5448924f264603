package survey

import "slices"

// Cycles returns one shortest cycle for each group of files that all lead to each other. It starts and ends with the same file.
func (s *Survey) Cycles() [][]*File {
	var cycles [][]*File
	groupOf, seen := s.groups(), map[*File]bool{}
	for _, file := range s.Files {
		if group := groupOf[file]; !seen[group] {
			seen[group] = true
			if cycle := shortestCycle(file, groupOf); cycle != nil {
				cycles = append(cycles, cycle)
			}
		}
	}
	return cycles
}

// groups is Tarjan's algorithm for strongly connected components. It names each by one of its files.
func (s *Survey) groups() map[*File]*File {
	groupOf, order := map[*File]*File{}, map[*File]int{}
	var stack []*File
	var visit func(*File) (earliest int)
	visit = func(file *File) int {
		start := len(stack)
		stack, order[file] = append(stack, file), len(order)+1
		earliest := order[file]
		for _, next := range file.Requires {
			if order[next] == 0 {
				earliest = min(earliest, visit(next))
			} else if groupOf[next] == nil {
				earliest = min(earliest, order[next])
			}
		}
		if earliest == order[file] {
			for _, member := range stack[start:] {
				groupOf[member] = file
			}
			stack = stack[:start]
		}
		return earliest
	}
	for _, file := range s.Files {
		if order[file] == 0 {
			visit(file)
		}
	}
	return groupOf
}

func shortestCycle(start *File, groupOf map[*File]*File) []*File {
	cameFrom := map[*File]*File{}
	for queue := []*File{start}; len(queue) > 0; queue = queue[1:] {
		for _, next := range queue[0].Requires {
			if next == start {
				cycle := []*File{start}
				for file := queue[0]; file != nil; file = cameFrom[file] {
					cycle = append(cycle, file)
				}
				slices.Reverse(cycle)
				return cycle
			}
			if cameFrom[next] == nil && groupOf[next] == groupOf[start] {
				cameFrom[next], queue = queue[0], append(queue, next)
			}
		}
	}
	return nil
}
