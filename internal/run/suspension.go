package run

import "time"

const (
	heartbeat = 100 * time.Millisecond
	// suspension is a pause between heartbeats that is too long for a busy machine to explain.
	suspension  = 700 * time.Millisecond
	maxAttempts = 3
)

// Unsuspended calls work, and calls it again if this process was suspended
// meanwhile, as by Ctrl-Z or a batch system. The clock runs on during a
// suspension, so the timings and timeouts of that attempt say nothing.
//
// Work reports whether its result stands whatever the clock says, as a wrong answer does.
func Unsuspended(work func() (stands bool)) {
	for range maxAttempts {
		done, paused := make(chan struct{}), make(chan time.Duration, 1)
		go func() { paused <- longestPause(done) }()
		stands := work()
		close(done)
		if stands || <-paused < suspension {
			return
		}
	}
}

// longestPause returns the longest time in which this process did not run, until done is closed.
func longestPause(done <-chan struct{}) (longest time.Duration) {
	beats := time.NewTicker(heartbeat)
	defer beats.Stop()
	for last, ended := time.Now(), false; !ended; {
		select {
		case <-beats.C:
		case <-done:
			ended = true
		}
		now := time.Now()
		longest, last = max(longest, now.Sub(last)), now
	}
	return longest
}
