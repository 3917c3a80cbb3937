package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const helpWidth = 100

// A flagGroup is a heading in the help, and the names of the flags below it.
type flagGroup struct {
	title string
	flags []string
}

// flagGroups sort the flags of every command. A flag that is in none of them
// is particular to its command, and comes first.
var flagGroups = []flagGroup{
	{"Flags", nil},
	{"Solvers", []string{"engine", "engines", "solver", "lister", "counter", "ipasir"}},
	{"Encodings", []string{"encoding", "encodings", "encoder", "preprocess", "map"}},
	{"Changes to the problem", []string{"queen", "block", "diagonals", "unique"}},
	{"Limits", []string{"timeout", "memory", "threads", "jobs"}},
	{"Stored results", []string{"results", "shard"}},
	{"Output", []string{"format", "view", "metric", "baseline", "rows", "columns", "plots", "scatter"}},
}

// groupedFlags returns the help on the flags of cmd, in the order in which they were added.
func groupedFlags(cmd *cobra.Command) string {
	sets := make([]pflag.FlagSet, len(flagGroups))
	cmd.Flags().SortFlags = false
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if f.Name != "help" {
			i := slices.IndexFunc(flagGroups, func(g flagGroup) bool { return slices.Contains(g.flags, f.Name) })
			sets[max(0, i)].AddFlag(f)
		}
	})
	var help strings.Builder
	for i := range sets {
		if usages := sets[i].FlagUsagesWrapped(helpWidth); usages != "" {
			fmt.Fprintf(&help, "\n%s:\n%s", flagGroups[i].title, usages)
		}
	}
	return help.String()
}

// showUsage replaces cobra's one long list of flags.
func showUsage(cmd *cobra.Command) error {
	_, err := fmt.Fprintf(cmd.OutOrStderr(), "Usage:\n  %s\n\nExamples:\n%s\n%s", cmd.UseLine(), cmd.Example, groupedFlags(cmd))
	return err
}
