package casetest

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// Install copies the npm project in dir to a scratch folder, runs
// `npm ci --ignore-scripts` there, and returns the folder's real path.
//
// The folder is kept for as long as the lock file stays the same, and test
// binaries that run at once share it, so tests must not write to it.
func Install(t testing.TB, dir string) string {
	t.Helper()
	root, err := Installed(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	return root
}

// Installed is [Install] for a caller that is not a test.
func Installed(ctx context.Context, dir string) (string, error) {
	scratch, err := install(ctx, dir, os.TempDir(), npmCI)
	if err != nil {
		return "", fmt.Errorf("installing %s: %w", dir, err)
	}
	return scriptPath(scratch)
}

// An installer fills dir/node_modules from the lock file beside it.
type installer func(ctx context.Context, dir string) error

func npmCI(ctx context.Context, dir string) error {
	npm := exec.CommandContext(ctx, "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error")
	npm.Dir = dir
	if output, err := npm.CombinedOutput(); err != nil {
		return fmt.Errorf("npm ci: %w\n%s", err, output)
	}
	return nil
}

func install(ctx context.Context, dir, parent string, fill installer) (string, error) {
	if _, err := os.Stat(filepath.Join(dir, "node_modules")); err == nil {
		return "", fmt.Errorf("%s has a node_modules folder of its own: delete it", dir)
	}
	lockFile, err := os.ReadFile(filepath.Join(dir, "package-lock.json"))
	if err != nil {
		return "", err
	}
	lockDigest := sha256.Sum256(lockFile)
	scratch := filepath.Join(parent, fmt.Sprintf("cjs-test-%d-%x", os.Getuid(), lockDigest[:6]))
	if err := os.MkdirAll(scratch, 0o700); err != nil {
		return "", err
	}
	unlock, err := lockedfile.MutexAt(scratch + ".lock").Lock()
	if err != nil {
		return "", err
	}
	defer unlock()

	// Copy only after a change: another binary may be reading these files.
	project := os.DirFS(dir)
	digest, err := treeDigest(project)
	if err != nil {
		return "", err
	}
	err = once(filepath.Join(scratch, ".copied-"+digest), func() error { return replaceProject(scratch, project) })
	if err != nil {
		return "", err
	}
	return scratch, once(filepath.Join(scratch, "node_modules", ".installed"), func() error { return fill(ctx, scratch) })
}

// once does work unless the stamp file says that an earlier call finished it.
func once(stamp string, work func() error) error {
	if _, err := os.Stat(stamp); err == nil {
		return nil
	}
	if err := work(); err != nil {
		return err
	}
	return os.WriteFile(stamp, nil, 0o600)
}

// replaceProject makes scratch a copy of project, but keeps its node_modules.
func replaceProject(scratch string, project fs.FS) error {
	entries, err := os.ReadDir(scratch)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if entry.Name() == "node_modules" {
			continue
		}
		if err := os.RemoveAll(filepath.Join(scratch, entry.Name())); err != nil {
			return err
		}
	}
	return os.CopyFS(scratch, project)
}

func treeDigest(tree fs.FS) (string, error) {
	var listing []byte
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(tree, name)
		listing = fmt.Appendf(listing, "%x %s\n", sha256.Sum256(data), name)
		return err
	})
	return fmt.Sprintf("%x", sha256.Sum256(listing)), err
}
