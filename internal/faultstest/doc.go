// Package faultstest holds only tests. They fail each call to a filesystem in turn, and demand the right value or an error.
package faultstest
