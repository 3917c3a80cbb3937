package encode

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"queens.test/queens.git/internal/text/phrase"
)

// Parse returns a built-in encoding, written as NAME[:PARAM][+MODIFIER]...,
// such as "pairwise", "commander:4" or "product+cols+unique". Three names, as in
// "ladder/product/pairwise+cols", are for the rows, the columns and the diagonals.
func Parse(spec string) (Encoding, error) {
	words := strings.Split(strings.ToLower(strings.TrimSpace(spec)), "+")
	e, err := parseMixed(words[0])
	if err != nil {
		return Encoding{}, err
	}
	for _, word := range words[1:] {
		if strings.Contains(word, "/") {
			return Encoding{}, fmt.Errorf("encoding %q: modifiers come last, as in ROWS/COLUMNS/DIAGONALS+cols", spec)
		}
		i := slices.Index(modifierNames, word)
		if i < 0 {
			return Encoding{}, phrase.Unknown("modifier", word, modifierNames)
		}
		e.modifiers |= 1 << i
	}
	return e, nil
}

func parseMixed(word string) (Encoding, error) {
	names := strings.Split(word, "/")
	if len(names) == 1 {
		return parseBuiltin(word)
	}
	if len(names) != int(lineKinds) {
		return Encoding{}, fmt.Errorf("encoding %q: a mixed encoding has three names, as in ROWS/COLUMNS/DIAGONALS", word)
	}
	var mixed Encoding
	for kind, name := range names {
		e, err := parseBuiltin(name)
		if err != nil {
			return Encoding{}, err
		}
		if !e.Direct() {
			return Encoding{}, fmt.Errorf("encoding %q: %s is a model of the whole board, and cannot be mixed; the at-most-one with bits is bitwise, and with an order ladder", word, name)
		}
		names[kind], mixed.atMostOne[kind], mixed.oneModel[kind] = e.name, e.atMostOne[kind], e.oneModel[kind]
	}
	mixed.name = strings.Join(names, "/")
	if len(slices.Compact(names)) == 1 {
		mixed.name = names[0]
	}
	return mixed, nil
}

func parseBuiltin(word string) (Encoding, error) {
	name, text, hasParameter := strings.Cut(word, ":")
	name = cmp.Or(aliases[name], name)
	known := slices.Concat(builtins, models)
	i := slices.IndexFunc(known, func(b builtin) bool { return b.Name == name })
	if i < 0 {
		return Encoding{}, unknownEncoding(name, known)
	}
	b := known[i]
	switch parameter, err := strconv.Atoi(text); {
	case !hasParameter:
	case b.with == nil:
		return Encoding{}, fmt.Errorf("encoding %q: %s takes no parameter", word, name)
	case text == "sqrt":
		b.Name, b.atMostOne = name+":sqrt", withRoot(b.with)
	case err != nil || parameter < 2:
		return Encoding{}, fmt.Errorf("encoding %q: %s must be a whole number, 2 or more, or sqrt", word, b.Parameter)
	default:
		b.Name, b.atMostOne = fmt.Sprintf("%s:%d", name, parameter), b.with(parameter)
	}
	return b.encoding(), nil
}

func unknownEncoding(name string, known []builtin) error {
	var names []string
	for _, b := range known {
		names = append(names, b.Name)
	}
	return phrase.Unknown("encoding", name, names)
}
