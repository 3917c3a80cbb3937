package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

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
	problem          problemFlags
	encoding, output string
	shuffle          *uint64
	stats            bool
	export           cnffile.Export
}

func (a *app) encodeCommand() *cobra.Command {
	f := encodeFlags{export: cnffile.Export{Format: cnffile.DIMACS, Cubes: 64}}
	cmd := &cobra.Command{
		Use:   "encode PROBLEM",
		Short: "Write the formula for another solver",
		Long: `Writes the formula, with a header from which "decode" finds the board again.
Variable row*N+col+1 means a queen on that square, unless the encoding is pruned,
shuffled, log or order. For a large board use compact+cols: the default grows with N³.

` + problemHelp,
		Example: `  queens encode 8 -o queens8.cnf
  queens encode 500 --encoding compact+cols -o queens500.cnf.xz
  queens encode 1000 --encoding sequential --stats`,
		Args: takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error { return a.encode(cmd.Context(), f, args) },
	}
	encodingFlag(cmd, &f.encoding)
	cmd.Flags().StringVarP(&f.output, "output", "o", "-", "write to `FILE`, packed if it ends in .gz or .xz")
	formatFlag(cmd, &f.export.Format, "the file format", cnffile.Formats())
	choiceFlag(cmd, &f.export.Projection, "projection", "the comment that lists the board's variables (default ind, if there are others)", cnf.Projections())
	seedFlag(cmd, &f.shuffle, "shuffle", "permute variables, clauses and literals, and flip signs")
	numberFlag(cmd, &f.export.Cubes, "cubes", "about how many cubes an icnf file has", cnffile.MaxCubes)
	cmd.Flags().BoolVar(&f.stats, "stats", false, "print the size, and write no formula")
	cmd.Flags().BoolVar(&f.export.Force, "force", false, "write even more than 4 GB")
	f.problem.add(cmd)
	return cmd
}

func (a *app) encode(ctx context.Context, f encodeFlags, args []string) (err error) {
	if files.Same(args[0], f.output) {
		return fmt.Errorf("%s is the problem that is read, so the formula would replace it", f.output)
	}
	x := f.export
	if x.Encoding, err = encode.Parse(f.encoding); err != nil {
		return err
	}
	if f.shuffle != nil {
		x.Encoding = x.Encoding.Shuffled(*f.shuffle)
	}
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
	if x.Projection == cnf.Project {
		a.note(`do not check proofs against this file: the comments that clasp needs after "p cnf" make drat-trim accept any binary proof`)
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
