package main

import (
	"os"
	"path/filepath"

	"github.com/spf13/afero"
	"github.com/spf13/cobra"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/internal/files"
)

// resolutionFlags are the flags of every command that resolves requests.
type resolutionFlags struct {
	conditions []string
	bundler    bool
}

func (f *resolutionFlags) addTo(command *cobra.Command) {
	command.Flags().StringArrayVarP(&f.conditions, "conditions", "C", nil,
		"also match the condition `NAME` in \"exports\" and \"imports\"; !NAME drops one (repeatable)")
	command.Flags().BoolVar(&f.bundler, "bundler", false, "accept JSX, all of TypeScript, and imports without extensions")
}

func (f *resolutionFlags) options() []cjs.Option {
	support := esm.Support()
	if f.bundler {
		support = esm.Support(esm.WithBundlerRules())
	}
	return []cjs.Option{support, cjs.WithConditions(f.conditions...)}
}

// hostRegistry returns a Registry that finds on this machine what node would.
func (f *resolutionFlags) hostRegistry(more ...cjs.Option) (*cjs.Registry, error) {
	folders, err := globalFolders()
	if err != nil {
		return nil, err
	}
	return cjs.NewRegistry(afero.NewOsFs(), append(append(f.options(), cjs.WithGlobalFolders(folders...)), more...)...), nil
}

// globalFolders lists where Node looks after the last node_modules, less the
// folder that belongs to its own installation.
func globalFolders() ([]string, error) {
	candidates := filepath.SplitList(os.Getenv("NODE_PATH"))
	if home, err := os.UserHomeDir(); err == nil {
		candidates = append(candidates, filepath.Join(home, ".node_modules"), filepath.Join(home, ".node_libraries"))
	}
	var folders []string
	for _, candidate := range candidates {
		if candidate == "" {
			continue
		}
		folder, err := filepath.Abs(candidate)
		if err != nil {
			return nil, err
		}
		folders = append(folders, filepath.ToSlash(folder))
	}
	return folders, nil
}

// hostPath spells a file from the command line as scripts see it. To the shell
// "tool" is a file, while to require() it would be a package.
func hostPath(name string) (string, error) {
	absolute, err := filepath.Abs(name)
	return files.New(afero.NewOsFs()).FromHost(absolute), err
}
