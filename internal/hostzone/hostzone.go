// Package hostzone lets the command ask intl for the host's time zone, which intl's own API never reads.
package hostzone

// Name stands for [time.Local] as the TimeZone of an intl.Config. No zone or environment variable can be spelled so.
const Name = "\x00host"
