package program

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Template is a command line with words that vary from call to call.
// {pick:A|B|C} stands for one of its choices, and {seed} for a number.
//
// The words are filled in before the command is split. So a choice may hold
// several arguments, and a placeholder works inside a script for "sh -c" too.
type Template struct {
	text  string
	words []varyingWord
}

// A varyingWord is a word of a template that has {pick:…} or {seed} in it.
type varyingWord struct {
	text       string
	start, end int // in the template
}

// Choices hold what each varying word of a template has become. An empty one is dropped from the command.
type Choices []string

// An Option is a varying word that is not at its first choice. It is stored in bundles.
type Option struct {
	Word   string `json:"word"`   // as in the template
	Chosen string `json:"chosen"` // what it became
}

func (o Option) String() string {
	if o.Chosen == "" {
		return "nothing for " + o.Word
	}
	return o.Chosen
}

const (
	seedPlaceholder = "{seed}"
	// Seeds start at 1 because MiniSat refuses 0, and they fit a signed 32-bit integer.
	firstSeed, lastSeed = 1, 1_000_000_000

	// pickPattern allows other placeholders in a choice, as in {pick:|--seed={seed}}.
	pickPattern = `\{pick:((?:[^{}]|\{[^{}]*\})*)\}`
	// wordPattern matches what joins a placeholder in one word of a shell.
	wordPattern = `[^\s'";|&<>()]`
)

var (
	pick    = regexp.MustCompile(pickPattern)
	varying = regexp.MustCompile(wordPattern + `*?(?:` + pickPattern + `|\{seed\})(?:` + pickPattern + `|` + wordPattern + `)*`)
)

// ParseTemplate finds the varying words of a command line.
func ParseTemplate(command string) (Template, error) {
	t := Template{text: command}
	for _, span := range varying.FindAllStringIndex(command, -1) {
		t.words = append(t.words, varyingWord{command[span[0]:span[1]], span[0], span[1]})
	}
	withoutPicks := pick.ReplaceAllString(command, "$1")
	if strings.Contains(withoutPicks, "{pick:") {
		return t, errors.New(`a {pick:…} lacks its closing "}", or stands inside another`)
	}
	return t, refuseUnknownPlaceholders(withoutPicks)
}

var (
	knownPlaceholder = regexp.MustCompile(`^\{(cnf|cnf:.*|out|proof|seed)\}$`)
	// anyPlaceholder also captures the sign of a shell's ${variable}.
	anyPlaceholder = regexp.MustCompile(`(\$?)\{[A-Za-z]+(:[^{}]*)?\}`)
	quotedText     = regexp.MustCompile(`'[^']*'|"[^"]*"`)
)

// refuseUnknownPlaceholders keeps a misspelt placeholder from reaching the
// solver, which might ignore it. Text in quotes may be a script with braces of
// its own, as in awk '{print}', so there only a list of choices is refused.
func refuseUnknownPlaceholders(command string) error {
	unquoted := quotedText.ReplaceAllString(command, " ")
	for _, match := range anyPlaceholder.FindAllStringSubmatch(command, -1) {
		placeholder, isVariable := match[0], match[1] != ""
		suspect := strings.Contains(unquoted, placeholder) || strings.Contains(placeholder, "|")
		if suspect && !isVariable && !knownPlaceholder.MatchString(placeholder) {
			return fmt.Errorf("unknown placeholder %s; a command may have {cnf}, {out}, {proof}, {seed} and {pick:A|B|C}", placeholder)
		}
	}
	return nil
}

// First returns the first choice of every placeholder.
func (t Template) First() Choices {
	return t.choose(func(int) int { return 0 }, firstSeed)
}

// Draw returns random choices.
func (t Template) Draw(rng *rand.Rand) Choices {
	return t.choose(rng.IntN, firstSeed+rng.IntN(lastSeed))
}

func (t Template) choose(indexBelow func(n int) int, seed int) Choices {
	choices := make(Choices, len(t.words))
	for i, word := range t.words {
		dropped := false
		filled := pick.ReplaceAllStringFunc(word.text, func(placeholder string) string {
			list := choicesOf(placeholder)
			choice := list[indexBelow(len(list))]
			dropped = dropped || choice == ""
			return choice
		})
		if !dropped {
			choices[i] = strings.ReplaceAll(filled, seedPlaceholder, strconv.Itoa(seed))
		}
	}
	return choices
}

func choicesOf(placeholder string) []string {
	return strings.Split(pick.FindStringSubmatch(placeholder)[1], "|")
}

// Fill returns the command line with those choices.
func (t Template) Fill(choices Choices) string {
	command := t.text
	for i, word := range slices.Backward(t.words) { // so that the earlier words keep their places
		before, after := command[:word.start], command[word.end:]
		if choices[i] == "" {
			before, after = closeGap(before, after)
		}
		command = before + choices[i] + after
	}
	return command
}

// closeGap removes what surrounded a dropped word: its quotes, which would make an empty argument, and a space.
func closeGap(before, after string) (string, string) {
	for _, quote := range []string{`'`, `"`} {
		if strings.HasSuffix(before, quote) && strings.HasPrefix(after, quote) {
			before, after = before[:len(before)-1], after[1:]
		}
	}
	if after == "" || after[0] == ' ' {
		before = strings.TrimSuffix(before, " ")
	}
	return before, after
}

// String returns the command line with its placeholders.
func (t Template) String() string { return t.text }

// Options returns the choices that are not the first.
func (t Template) Options(choices Choices) (options []Option) {
	for i, first := range t.First() {
		if choices[i] != first {
			options = append(options, Option{t.words[i].text, choices[i]})
		}
	}
	return options
}

// Restore is the inverse of [Template.Options]. The options may come from
// another command line, so it also returns those that this one cannot give.
func (t Template) Restore(options []Option) (choices Choices, missing []Option) {
	choices = t.First()
	taken := make([]bool, len(t.words))
	for _, option := range options {
		if i := t.wordFor(option, taken); i >= 0 {
			choices[i], taken[i] = option.Chosen, true
		} else if option.Chosen != "" && !strings.Contains(t.text+" ", " "+option.Chosen+" ") {
			missing = append(missing, option)
		}
	}
	return choices, missing
}

// wordFor returns the index of a word that can become the option, or -1. It prefers the option's own word.
func (t Template) wordFor(option Option, taken []bool) int {
	found := -1
	for i, word := range t.words {
		switch {
		case taken[i] || !word.canBecome(option.Chosen):
		case word.text == option.Word:
			return i
		case found < 0 && option.Chosen != "":
			found = i
		}
	}
	return found
}

// canBecome reports whether some choices turn the word into filled. Nothing
// else may enter a command, since a bundle may come from a stranger.
func (w varyingWord) canBecome(filled string) bool {
	literal := func(text string) string {
		return strings.ReplaceAll(regexp.QuoteMeta(text), regexp.QuoteMeta(seedPlaceholder), `\d+`)
	}
	between := pick.Split(w.text, -1)
	pattern := literal(between[0])
	for i, placeholder := range pick.FindAllString(w.text, -1) {
		var alternatives []string
		for _, choice := range choicesOf(placeholder) {
			if choice == "" && filled == "" {
				return true
			}
			alternatives = append(alternatives, literal(choice))
		}
		pattern += "(?:" + strings.Join(alternatives, "|") + ")" + literal(between[i+1])
	}
	matches, _ := regexp.MatchString("^"+pattern+"$", filled) // a word that is no valid UTF-8 matches nothing
	return matches
}
