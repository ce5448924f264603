// Package bind passes Go values and functions to scripts, and takes theirs back.
//
// [Value] and [Decode] convert data much as encoding/json would, without the text in between.
// Both copy: a change on one side never shows on the other. What does not fit is an error
// that says where, such as "items[3].total: want number, got object".
package bind
