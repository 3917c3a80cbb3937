package analysis

import (
	"slices"
	"strings"

	"queens.test/queens.git/encode"
	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/text/phrase"
)

// split takes apart lists of names with commas between them. A name that has
// commas of its own, as a command may, stays whole if it is among the known.
// An encoding may be spelt in any way that names it.
func split(lists, known []string) []string {
	var names []string
	for _, list := range lists {
		for words := strings.Split(list, ","); len(words) > 0; {
			length := len(words)
			for length > 1 && !slices.Contains(known, strings.Join(words[:length], ",")) {
				length--
			}
			name := strings.Join(words[:length], ",")
			if e, err := encode.Parse(name); err == nil && !slices.Contains(known, name) && slices.Contains(known, e.String()) {
				name = e.String()
			}
			names, words = append(names, name), words[length:]
		}
	}
	return names
}

// resolve is split with an error for one that is not known.
func resolve(kind string, lists, known []string) ([]string, error) {
	names := split(lists, known)
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, phrase.Unknown(kind, name, known)
		}
	}
	return names, nil
}

// ContenderNames resolves lists of names, of which each is an engine, an
// encoding, or both with a space between.
func ContenderNames(kind string, lists []string, contenders []results.Contender) ([]string, error) {
	known := slices.Concat(namesIn(Engine, contenders), namesIn(Encoding, contenders))
	for _, c := range contenders {
		if c.Encoding != "" {
			known = append(known, c.String())
		}
	}
	return resolve(kind, lists, known)
}

func namesIn(d Dimension, contenders []results.Contender) []string {
	var names []string
	for _, c := range contenders {
		if name := d.OfContender(c); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func isNamed(c results.Contender, names []string) bool {
	return slices.Contains(names, c.Engine) || slices.Contains(names, c.Encoding) || slices.Contains(names, c.String())
}

func (a *Analysis) named(name string) []int {
	return indices(a.Plan.Contenders, func(c results.Contender) bool { return isNamed(c, []string{name}) })
}

func indices[T any](items []T, wanted func(T) bool) []int {
	var found []int
	for i, item := range items {
		if wanted(item) {
			found = append(found, i)
		}
	}
	return found
}
