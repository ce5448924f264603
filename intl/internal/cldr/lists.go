package cldr

// ListJoints are the texts around the elements of one kind of list. Each pattern is cut at {0} and {1}.
type ListJoints struct{ Pair, Start, Middle, End [3]string }

// Lists has each locale's patterns by type and style, as in "disjunction-short".
var Lists = &Table[map[string]ListJoints]{Name: "lists"}
