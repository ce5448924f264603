//go:build !linux && !darwin

package process

import (
	"errors"
	"fmt"
)

func hostUsage() ([]any, error) {
	return nil, fmt.Errorf("process.cpuUsage and process.resourceUsage: %w", errors.ErrUnsupported)
}
