// Package mount makes afero filesystems for scripts to load from: [Dir] for one
// folder on disk, and [FS] for an embedded tree, a zip archive or any other [io/fs.FS].
// [Join] puts several together.
//
// On all, paths are slash-separated and the top of the tree is "/". A relative
// path starts there too, and ".." stops there. Symbolic links inside the tree
// are followed, so pnpm layouts and workspaces resolve as they do on disk.
package mount
