package bridge

import (
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// keepBridges is how long a bridge stays in the cache. Each build of a static library leaves one.
const keepBridges = 30 * 24 * time.Hour

// cacheDir returns a folder that only this user can write to, since what lies there is run.
func cacheDir() (string, error) {
	if home, err := os.UserCacheDir(); err == nil {
		if dir := filepath.Join(home, "queens", "ipasir"); makePrivate(dir) == nil {
			return dir, nil
		}
	}
	dir, err := filepath.Abs(filepath.Join(os.TempDir(), fmt.Sprint("queens-ipasir-", os.Getuid())))
	if err == nil {
		err = makePrivate(dir)
	}
	if err != nil {
		return "", fmt.Errorf("there is no folder to link it in: %w", err)
	}
	return dir, nil
}

func makePrivate(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	info, err := os.Lstat(dir)
	if err == nil && (!info.IsDir() || !ours(info) || info.Mode().Perm()&0o022 != 0) {
		err = fmt.Errorf("others may write to %s", dir)
	}
	return err
}

// prune is housekeeping, so its errors are of no account.
func prune(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > keepBridges {
			_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
}

// touch keeps a bridge that is in use from being pruned.
func touch(program string) error { return os.Chtimes(program, time.Time{}, time.Now()) }
