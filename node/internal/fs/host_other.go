//go:build !linux && !darwin

package fs

import "time"

func setLinkTimes(string, time.Time, time.Time) error { return errUnsupported }

func capacityOf(string) ([]any, error) { return nil, errUnsupported }
