//go:build unix

package bridge

import (
	"os"
	"syscall"
)

func ours(info os.FileInfo) bool { return int(info.Sys().(*syscall.Stat_t).Uid) == os.Getuid() }
