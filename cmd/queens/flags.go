package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"queens.test/queens.git/internal/benchset"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"queens.test/queens.git/internal/text/phrase"
)

// A value is a flag that a function parses.
type value struct {
	kind, shown string
	parse       func(string) error
}

func (v *value) Type() string          { return v.kind }
func (v *value) String() string        { return v.shown }
func (v *value) Set(text string) error { return v.parse(text) }

func names[S ~string](choices []S) []string {
	list := make([]string, len(choices))
	for i, c := range choices {
		list[i] = string(c)
	}
	return list
}

func choose[S ~string](kind, text string, choices []S) (S, error) {
	if choice := S(strings.ToLower(text)); slices.Contains(choices, choice) {
		return choice, nil
	}
	return "", phrase.Unknown(kind, text, choices)
}

// choiceFlag adds a flag that takes one of the choices. *p is its default.
func choiceFlag[S ~string](cmd *cobra.Command, p *S, name, usage string, choices []S) {
	cmd.Flags().Var(&value{"NAME", string(*p), func(text string) (err error) {
		*p, err = choose(name, text, choices)
		return err
	}}, name, usage+": "+strings.Join(names(choices), ", "))
	complete(cmd, name, cobra.FixedCompletions(names(choices), cobra.ShellCompDirectiveNoFileComp))
}

// formatFlag adds --format. *p is its default, the form that people read.
// Every command takes both "table" and "text" as names for that form.
func formatFlag[S ~string](cmd *cobra.Command, p *S, usage string, choices []S) {
	plain := *p
	choiceFlag(cmd, p, "format", usage, choices)
	flag := cmd.Flags().Lookup("format").Value.(*value)
	parseChoice := flag.parse
	flag.parse = func(text string) error {
		if strings.EqualFold(text, "table") || strings.EqualFold(text, "text") {
			text = string(plain)
		}
		return parseChoice(text)
	}
}

// acceptPlainFormat lets a command with only one form of output take --format
// table and --format text too. Its help does not offer a flag that changes nothing.
func acceptPlainFormat(cmd *cobra.Command) {
	if cmd.Flags().Lookup("format") == nil {
		formatFlag(cmd, new("text"), "", []string{"text"})
		cmd.Flags().Lookup("format").Hidden = true
	}
}

func complete(cmd *cobra.Command, flag string, with cobra.CompletionFunc) {
	_ = cmd.RegisterFlagCompletionFunc(flag, with) // it fails only for a flag that does not exist
}

// numberFlag adds a flag that takes a whole number from 1 to most. *p is its default.
func numberFlag(cmd *cobra.Command, p *int, name, usage string, most int) {
	cmd.Flags().Var(&value{"N", strconv.Itoa(*p), func(text string) (err error) {
		*p, err = strconv.Atoi(text)
		if err != nil || *p < 1 || *p > most {
			return fmt.Errorf("it must be a whole number from 1 to %d", most)
		}
		return nil
	}}, name, usage)
}

// durationFlag adds a flag that takes a time such as 90s or 2h, or bare seconds.
func durationFlag(cmd *cobra.Command, p *time.Duration, name, usage string) {
	shown := "" // Zero is no limit, and the help shows no default for it.
	if *p != 0 {
		shown = p.String()
	}
	cmd.Flags().Var(&value{"TIME", shown, func(text string) (err error) {
		*p, err = parseDuration(text)
		if err != nil || *p <= 0 {
			return errors.New("it must be a time above zero, such as 500ms, 90s or 2h")
		}
		return nil
	}}, name, usage)
}

func parseDuration(text string) (time.Duration, error) {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	return time.ParseDuration(text)
}

func parseCount(text string) (int64, error) { return strconv.ParseInt(text, 10, 64) }

// rangeFlag adds a flag that takes MIN..MAX, where either end may be left out. Its absence leaves *p nil.
func rangeFlag[T int64 | time.Duration](cmd *cobra.Command, p **benchset.Range[T], name, usage string, parse func(string) (T, error)) {
	cmd.Flags().Var(&value{"MIN..MAX", "", func(text string) error {
		from, to, isRange := strings.Cut(text, "..")
		least, errLeast := parse(cmp.Or(from, "0"))
		most, errMost := parse(cmp.Or(to, "0"))
		if !isRange || errLeast != nil || errMost != nil || least < 0 || least+most == 0 || to != "" && most < max(least, 1) {
			return errors.New("it must be MIN..MAX, MIN.. or ..MAX, with MAX above zero and not below MIN")
		}
		*p = &benchset.Range[T]{Min: least, Max: most}
		return nil
	}}, name, usage)
}

// seedFlag adds a flag whose absence leaves *p nil.
func seedFlag(cmd *cobra.Command, p **uint64, name, usage string) {
	cmd.Flags().Var(&value{"SEED", "", func(text string) error {
		seed, err := strconv.ParseUint(text, 10, 64)
		*p = &seed
		if err != nil {
			return errors.New("a seed is a whole number, 0 or more")
		}
		return nil
	}}, name, usage)
}

var byteUnits = map[string]float64{
	"": 1, "b": 1, "kb": 1e3, "mb": 1e6, "gb": 1e9, "tb": 1e12,
	"k": 1 << 10, "m": 1 << 20, "g": 1 << 30, "t": 1 << 40, "kib": 1 << 10, "mib": 1 << 20, "gib": 1 << 30, "tib": 1 << 40,
}

func memoryFlag(cmd *cobra.Command, p *int64, usage string) {
	cmd.Flags().Var(&value{"SIZE", "", func(text string) error {
		text = strings.ToLower(text)
		digits := strings.TrimRight(text, "kmgtib")
		number, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
		size := number * byteUnits[text[len(digits):]]
		*p = int64(size)
		if err != nil || !(size >= 1e6 && size < 1<<60) {
			return errors.New("it must be a size of 1MB or more, such as 512MiB or 4G")
		}
		return nil
	}}, "memory", usage)
}

// refuseEmptyValues keeps an unset shell variable from passing for a flag that was left out.
func refuseEmptyValues(cmd *cobra.Command, _ []string) (err error) {
	cmd.Flags().Visit(func(f *pflag.Flag) {
		list, isList := f.Value.(pflag.SliceValue)
		if f.Value.Type() == "string" && f.Value.String() == "" || isList && slices.Contains(list.GetSlice(), "") {
			err = fmt.Errorf("--%s has an empty value; give it one, or leave it out", f.Name)
		}
	})
	return err
}
