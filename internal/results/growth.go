package results

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"queens.test/queens.git/board"
)

// A key tells one problem or contender of a plan from the others, wherever it stands.
type key struct {
	name     string
	repeated int // how many before it have that name
}

func keysOf[T any](items []T, name func(T) string) []key {
	seen := make(map[string]int)
	keys := make([]key, len(items))
	for i, item := range items {
		keys[i] = key{name(item), seen[name(item)]}
		seen[name(item)]++
	}
	return keys
}

func (p Plan) problemKeys() []key {
	return keysOf(p.Problems, func(p Problem) string { return p.Name })
}

func (p Plan) contenderKeys() []key { return keysOf(p.Contenders, Contender.String) }

// slots number keys in the order in which a folder first saw them.
type slots map[key]int

func (s slots) add(keys []key) {
	for _, k := range keys {
		if _, known := s[k]; !known {
			s[k] = len(s)
		}
	}
}

func (s slots) of(keys []key) []int {
	numbers := make([]int, len(keys))
	for i, k := range keys {
		numbers[i] = s[k]
	}
	return numbers
}

// lacking returns the indices of those keys that others lacks.
func lacking(keys, others []key) (indices []int) {
	has := make(slots)
	has.add(others)
	for i, k := range keys {
		if _, found := has[k]; !found {
			indices = append(indices, i)
		}
	}
	return indices
}

// union returns both lists as one: in the order asked for if that has all
// that is stored, and otherwise with the new items last.
func union[T any](stored, asked []T, storedKeys, askedKeys []key) (all []T, adds, leavesOut bool) {
	added := lacking(askedKeys, storedKeys)
	if len(lacking(storedKeys, askedKeys)) == 0 {
		return slices.Clone(asked), len(added) > 0, false
	}
	all = slices.Clone(stored)
	for _, i := range added {
		all = append(all, asked[i])
	}
	return all, len(added) > 0, true
}

// grow returns the plan that holds both, and whether that is more than is
// stored. Its error says why their samples do not belong together.
func grow(stored, asked Plan) (grown Plan, grew bool, err error) {
	if err := cmp.Or(sameSettings(stored, asked), sameProblems(stored, asked), sameEngines(stored.Contenders, asked.Contenders)); err != nil {
		return Plan{}, false, err
	}
	dimensions := []string{"problems", "engines or encodings", "repeats"}
	adds, leavesOut := []bool{2: asked.Repeat > stored.Repeat}, []bool{2: asked.Repeat < stored.Repeat}
	grown = stored
	if asked.Repeat > stored.Repeat {
		grown = asked
	}
	grown.Problems, adds[0], leavesOut[0] = union(stored.Problems, asked.Problems, stored.problemKeys(), asked.problemKeys())
	grown.Contenders, adds[1], leavesOut[1] = union(stored.Contenders, asked.Contenders, stored.contenderKeys(), asked.contenderKeys())
	// A study has every contender on every problem, so it must not be left with runs that nobody asked for.
	for i, added := range dimensions {
		for j, omitted := range dimensions {
			if i != j && adds[i] && leavesOut[j] {
				return Plan{}, false, fmt.Errorf("this command adds %s, but leaves out some of its %s", added, omitted)
			}
		}
	}
	if was, is := stored.Contenders[0].Version, asked.Contenders[0].Version; !strings.Contains(was, is) {
		grown.Contenders[0].Version = was + ", " + is
	} else {
		grown.Contenders[0].Version = was
	}
	adoptEncoders(grown.Contenders, asked.Contenders)
	return grown, slices.Contains(adds, true) || len(stored.ChangedEncoders(asked)) > 0, nil
}

func sameSettings(stored, asked Plan) error {
	common := min(len(stored.Seeds), len(asked.Seeds))
	var differences []string
	for _, setting := range []struct {
		name string
		same bool
	}{
		{"goal", stored.Goal == asked.Goal},
		{"map", stored.Map == asked.Map},
		{"up-to-symmetry", stored.UpToSymmetry == asked.UpToSymmetry},
		{"memory", stored.Memory == asked.Memory},
		{"proofs", stored.Proofs == asked.Proofs},
		{"seeds", (len(stored.Seeds) == 0) == (len(asked.Seeds) == 0) && slices.Equal(stored.Seeds[:common], asked.Seeds[:common])},
		{"threads", stored.Threads == asked.Threads},
		{"timeout", stored.Timeout == asked.Timeout},
	} {
		if !setting.same {
			differences = append(differences, setting.name)
		}
	}
	if differences != nil {
		return errors.New("it differs in: " + strings.Join(differences, "; "))
	}
	return nil
}

func sameProblems(stored, asked Plan) error {
	known := make(slots)
	known.add(stored.problemKeys())
	for i, k := range asked.problemKeys() {
		if at, found := known[k]; found && !sameBoard(stored.Problems[at].Board, asked.Problems[i].Board) {
			return fmt.Errorf("it differs in: problems, as %s is another board", k.name)
		}
	}
	return nil
}

func sameBoard(p, q board.Problem) bool {
	a, b := p.Constraints(), q.Constraints()
	return p.Size() == q.Size() && a.Unique == b.Unique &&
		slices.Equal(a.Queens, b.Queens) && slices.Equal(a.Blocked, b.Blocked) && slices.Equal(a.Excluded, b.Excluded)
}

// sameEngines refuses a name that has come to mean another program, or another build of it.
// An encoder may change, since it is known by its formulas, which package experiment checks.
func sameEngines(stored, asked []Contender) error {
	for _, was := range stored {
		for _, is := range asked {
			if was.Engine == is.Engine && !was.sameEngine(is) {
				return fmt.Errorf("it differs in: engines or their versions, as %s was %s and is %s", is.Engine, was.build(), is.build())
			}
			if was.Encoding == is.Encoding && (was.Encoder == nil) != (is.Encoder == nil) {
				return fmt.Errorf("it differs in: encodings, as %s was %v and is %v", is.Encoding, was.Encoder, is.Encoder)
			}
		}
	}
	return nil
}

// adoptEncoders gives each contender the encoder that is asked for under its encoding's name.
func adoptEncoders(contenders, asked []Contender) {
	for i, c := range contenders {
		if at := slices.IndexFunc(asked, func(a Contender) bool { return a.Encoding == c.Encoding }); at >= 0 {
			contenders[i].Encoder = asked[at].Encoder
		}
	}
}

// ChangedEncoders returns the encodings of p that other programs make in the plan that is asked for.
func (p Plan) ChangedEncoders(asked Plan) (encodings []string) {
	for _, was := range p.Contenders {
		for _, is := range asked.Contenders {
			if was.Encoding == is.Encoding && was.Encoder.String() != is.Encoder.String() {
				encodings = append(encodings, was.Encoding)
			}
		}
	}
	return encodings
}

func (c Contender) sameEngine(asked Contender) bool {
	switch {
	case c.Encoding == "" && asked.Encoding == "": // a backtracker's version is that of queens, which every release changes
		return true
	case c.Command && c.User == nil: // format 1 has neither the flag nor the part of a fingerprint that looks behind a wrapper
		version, _, _ := strings.Cut(asked.Version, "+")
		return c.Command == asked.Command && (c.Version == asked.Version || c.Version == version)
	case c.Build == "": // formats 1 and 2 know a preset only by the version that it tells
		asked.Build = ""
	}
	return c.build() == asked.build()
}

func (c Contender) build() string {
	if c.User == nil && c.Build != "" && c.Build != c.Version {
		return fmt.Sprintf("%s (%s)", c.Version, c.Build)
	}
	if c.User == nil {
		return c.Version
	}
	return fmt.Sprintf("--%s %q (%s)", c.User.Flag, c.User.Value, c.Version)
}

// String returns the commands and their fingerprints.
func (e *Encoder) String() string {
	if e == nil {
		return "built in"
	}
	return fmt.Sprintf("%q (%s)", strings.Trim(string(e.Command+" | "+e.Preprocess), " |"), e.Version)
}

// sameCount returns why two counts are not one.
func sameCount(stored, asked CountPlan) error {
	switch was, is := stored.Contender, asked.Contender; {
	case !sameBoard(stored.Problem, asked.Problem):
		return errors.New("it differs in: problem")
	case was.String() != is.String() || !was.sameEngine(is):
		return errors.New("it differs in: engine")
	case stored.Pieces != asked.Pieces || stored.Division != asked.Division:
		return errors.New("it differs in: division")
	}
	return nil
}
