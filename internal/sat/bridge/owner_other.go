//go:build !unix

package bridge

import "os"

func ours(os.FileInfo) bool { return false }
