package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"queens.test/queens.git/internal/benchset"
	"queens.test/queens.git/internal/text/phrase"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/files"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat/budget"
	"queens.test/queens.git/internal/sat/cnffile"
)

// largeFile is the size from which a smaller encoding is worth a note.
const largeFile = 500e6

type encodeFlags struct {
	problem         problemFlags
	encodings       []string
	output, packing string
	shuffle         *uint64
	stats           bool
	export          cnffile.Export
	set             benchset.Set
}

func (a *app) encodeCommand() *cobra.Command {
	f := encodeFlags{export: cnffile.Export{Format: cnffile.DIMACS, Cubes: 64}, set: benchset.Set{Timeout: time.Minute, Jobs: runtime.NumCPU()}}
	cmd := &cobra.Command{
		Use:   "encode PROBLEM...",
		Short: "Write a formula, or a benchmark set, for other solvers",
		Long: `Writes the formula, with a header from which "decode" finds the board again.
Variable row*N+col+1 means a queen on that square, unless the encoding is pruned,
shuffled, log or order. For a large board use compact+cols: the default grows with N³.

If -o is a folder, it writes a benchmark set: one file for each problem and
encoding, and manifest.csv with the answer to each. The same command goes on
with a set that was interrupted.

` + problemHelp + `
A set also takes ranges (4..12), folders and .tar.gz archives.`,
		Example: `  queens encode 8 -o queens8.cnf
  queens encode 500 --encoding compact+cols -o queens500.cnf.xz
  queens encode 1000 --encoding sequential --stats
  queens encode pool --encoding compact+cols,pairwise+cols --compress xz -o set/`,
		Args: takes(1, math.MaxInt),
		RunE: func(cmd *cobra.Command, args []string) error { return a.encode(cmd.Context(), f, args) },
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&f.encodings, "encoding", []string{encode.Encoding{}.String()}, encodingUsage+"; a set takes several")
	complete(cmd, "encoding", completeList(encodingChoices))
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.Replace(name, "encodings", "encoding", 1)) // as compare spells it
	})
	flags.StringVarP(&f.output, "output", "o", "-", "write to the file `PATH`, packed if it ends in .gz or .xz, or to a folder if it ends in /")
	formatFlag(cmd, &f.export.Format, "the file format", cnffile.Formats())
	choiceFlag(cmd, &f.export.Projection, "projection", "the comment that lists the board's variables (default ind, if there are others)", cnf.Projections())
	seedFlag(cmd, &f.shuffle, "shuffle", "permute variables, clauses and literals, and flip signs")
	numberFlag(cmd, &f.export.Cubes, "cubes", "about how many cubes an icnf file has", cnffile.MaxCubes)
	flags.BoolVar(&f.stats, "stats", false, "print the size, and write no formula")
	flags.BoolVar(&f.export.Force, "force", false, "write even more than 4 GB")
	choiceFlag(cmd, &f.packing, "compress", "pack the files of a set", []string{"xz", "gz"})
	durationFlag(cmd, &f.set.Timeout, "timeout", "in a set, the answer is unknown if the reference needs longer")
	numberFlag(cmd, &f.set.Jobs, "jobs", "files of a set to write at once", maxThreads)
	f.problem.add(cmd)
	return cmd
}

func (a *app) encode(ctx context.Context, f encodeFlags, args []string) error {
	encodings, err := mapOrFail(f.encodings, encode.Parse)
	if err != nil {
		return err
	}
	if f.shuffle != nil {
		for i, e := range encodings {
			encodings[i] = e.Shuffled(*f.shuffle)
		}
	}
	if f.export.Projection == cnf.Project && !f.stats {
		a.note(`do not check proofs against this file: the comments that clasp needs after "p cnf" make drat-trim accept any binary proof`)
	}
	info, err := os.Stat(f.output)
	isFolder := err == nil && info.IsDir() || os.IsPathSeparator(f.output[len(f.output)-1])
	switch {
	case len(encodings) == 0:
		return errors.New("--encoding has an empty value; give it one, or leave it out")
	case isFolder && f.stats:
		return errors.New("--stats is for one formula; the manifest of a set has the size of each")
	case isFolder:
		return a.encodeSet(ctx, f, encodings, args)
	case len(args) > 1 || len(encodings) > 1:
		return errors.New("several formulas need a folder: add -o DIR/, with the slash")
	case f.packing != "" && !strings.HasSuffix(f.output, "."+f.packing):
		return fmt.Errorf("--compress is for a set, in -o DIR/; one file is packed if its name ends in .%s", f.packing)
	}
	return a.encodeOne(ctx, f, encodings[0], args)
}

func (a *app) encodeSet(ctx context.Context, f encodeFlags, encodings []encode.Encoding, args []string) (err error) {
	set := f.set
	set.Dir, set.Encodings, set.Export = f.output, encodings, f.export
	if f.packing != "" {
		set.Packing = "." + f.packing
	}
	if set.Problems, err = a.problems(f.problem, args); err != nil {
		return err
	}
	var rows []benchset.Row
	err = a.withProgress(ctx, "writing", func(ctx context.Context) (err error) {
		rows, err = set.Write(ctx)
		return err
	})
	if err != nil {
		return err
	}
	answers := make(map[benchset.Answer]int)
	for _, row := range rows {
		answers[row.Answer]++
	}
	a.note(fmt.Sprintf("%s lists %s: %d sat, %d unsat and %d unknown", filepath.Join(set.Dir, benchset.ManifestFile),
		phrase.Counted(len(rows), "formula"), answers[benchset.Satisfiable], answers[benchset.Unsatisfiable], answers[benchset.Unknown]))
	if answers[benchset.Unknown] > 0 {
		a.note("the same command with a longer --timeout tries the unknown ones again")
	}
	return nil
}

func (a *app) encodeOne(ctx context.Context, f encodeFlags, encoding encode.Encoding, args []string) (err error) {
	if files.Same(args[0], f.output) {
		return fmt.Errorf("%s is the problem that is read, so the formula would replace it", f.output)
	}
	x := f.export
	x.Encoding = encoding
	if x.Problem, err = a.problem(f.problem, args); err != nil {
		return err
	}
	if f.stats {
		return a.printSize(x)
	}
	size, err := x.Check()
	if err != nil {
		return err
	}
	if size.Bytes > largeFile {
		a.note(fmt.Sprintf("writing %d clauses, about %.1f GB unpacked%s", size.Clauses, float64(size.Bytes)/1e9, budget.Advice(x.Encoding, x.Problem, size, true)))
	}
	if f.output == "-" {
		return x.Write(&meteredWriter{ctx: ctx, w: a.stdout})
	}
	return a.withProgress(ctx, "writing", func(ctx context.Context) error {
		return files.WriteContext(ctx, f.output, func(w io.Writer) error { return x.Write(&meteredWriter{ctx: ctx, w: w, total: size.Bytes}) })
	})
}

func (a *app) printSize(x cnffile.Export) error {
	size, err := x.Size()
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(a.stdout, "variables  %d\nauxiliary  %d\nclauses    %d\nliterals   %d\nbytes      about %d\n",
		size.Variables, size.Auxiliary, size.Clauses, size.Literals, size.Bytes)
	return err
}

// A meteredWriter reports progress, and fails once its context has ended.
type meteredWriter struct {
	ctx         context.Context
	w           io.Writer
	done, total int64
}

func (m *meteredWriter) Write(p []byte) (int, error) {
	if err := m.ctx.Err(); err != nil {
		return 0, err
	}
	m.done += int64(len(p))
	run.Progress(m.ctx, m.done, m.total)
	return m.w.Write(p)
}
