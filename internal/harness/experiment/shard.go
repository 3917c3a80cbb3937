package experiment

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/text/phrase"
)

// MaxShards is the most shards that work can be divided into.
const MaxShards = 1_000_000

// A Shard is the share of the work whose numbers leave Index when divided by
// Of. The zero Shard is all of it.
type Shard struct{ Index, Of int }

// ParseShard reads "I/K".
func ParseShard(text string) (Shard, error) {
	index, of, _ := strings.Cut(text, "/")
	i, errIndex := strconv.Atoi(index)
	k, errOf := strconv.Atoi(of)
	if errIndex != nil || errOf != nil || i < 0 || i >= k || k > MaxShards {
		return Shard{}, fmt.Errorf("a shard is I/K, with I from 0 to K-1 and K at most %d, such as 0/8", MaxShards)
	}
	return Shard{i, k}, nil
}

func (s Shard) holds(number int) bool { return s.Of == 0 || number%s.Of == s.Index }

// size returns how many of the numbers below total the shard holds.
func (s Shard) size(total int) int {
	of := max(1, s.Of)
	return (total - s.Index + of - 1) / of
}

// Incomplete is the error of a folder that lacks some of its pieces.
type Incomplete struct {
	Shards []int // those with work left, in order
	Of     int
}

// incomplete returns the error for the missing pieces or problems, or nil if there are none.
func incomplete(missing []int, shards int) *Incomplete {
	if len(missing) == 0 {
		return nil
	}
	e := &Incomplete{Of: shards}
	for _, number := range missing {
		e.Shards = append(e.Shards, number%shards)
	}
	slices.Sort(e.Shards)
	e.Shards = slices.Compact(e.Shards)
	return e
}

func (e *Incomplete) Error() string {
	if e.Of == 1 {
		return "the results are incomplete; run the same command again to finish them (as one shard, number 0)"
	}
	return fmt.Sprintf("the results are incomplete: %d of %d shards have work left\nmissing shards: %s", len(e.Shards), e.Of, e.Array())
}

// Array lists the shards as "sbatch --array" takes them, such as "0-2,5".
func (e *Incomplete) Array() string {
	return strings.Join(phrase.Ranges(e.Shards, "-"), ",")
}

// Missing returns the shards of an experiment that have work left, or nil if
// there are none. f is nil if nothing has been stored yet.
func Missing(m results.Manifest, f *results.Folder, shards int) (*Incomplete, error) {
	if m.Count != nil {
		_, missing, err := sumPieces(f, *m.Count, Shard{})
		return incomplete(missing, shards), err
	}
	_, unfinished, err := loadProblems(f, *m.Compare)
	return incomplete(problemsOf(unfinished), shards), err
}
