package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"queens.test/queens.git/encode"
	"queens.test/queens.git/internal/benchset"
	"queens.test/queens.git/internal/engines"
	"queens.test/queens.git/internal/files"
	"queens.test/queens.git/internal/harness/worker"
	"queens.test/queens.git/internal/problems/boardfile"
	"queens.test/queens.git/internal/problems/generate"
)

type generateFlags struct {
	pool     benchset.Pool
	count    int
	seed     *uint64
	out      string
	hardness benchset.Hardness
	solver   solverFlags
	encoding string
}

func (a *app) generateCommand() *cobra.Command {
	f := generateFlags{pool: benchset.Pool{Instances: 1, Tries: 1000, Timeout: time.Minute, Jobs: runtime.NumCPU()}, seed: new(uint64(1))}
	cmd := &cobra.Command{
		Use:   "generate FAMILY SIZES",
		Short: "Make random problems, with a chosen answer or hardness",
		Long: `Makes random problems as CSPLib files. SIZES is a size, or a range such as 20..22.

  diagonals    Excluded diagonals. This is the hard family: from N=20, one without
               a solution takes a SAT solver seconds to minutes.
  blocked      Blocked squares. Easy up to N=50 or so.
  completion   Given queens. Easy for every solver, at any size.
  pigeonhole   One blocked column, so there is no solution. Hard in an encoding
               without +cols, and trivial with it.

By default about half of the problems have a solution. --answer, --conflicts and
--time keep only some of them. If too few are found, the exit code is 3.
"queens encode DIR -o SET/" turns the problems into formulas.`,
		Example: `  queens generate completion 20 --count 10 --seed 1 > twenty.param
  queens generate diagonals 20..22 --instances 10 --answer unsat --out pool
  queens generate diagonals 16 --instances 5 --conflicts 5000..20000 --engine cadical --out pool`,
		Args:      takes(2, 2),
		ValidArgs: names(generate.Families()),
		RunE:      func(cmd *cobra.Command, args []string) error { return a.generate(cmd, f, args) },
	}
	flags := cmd.Flags()
	numberFlag(cmd, &f.pool.Instances, "instances", "how many problems of each size", 1_000_000)
	flags.StringVar(&f.out, "out", "", "write files into `DIR`; without it, one problem goes to standard output")
	flags.IntVar(&f.count, "count", 0, "the number `K` of queens, squares, diagonals or columns in a problem")
	seedFlag(cmd, &f.seed, "seed", "the seed of the first candidate; the others count on from it (default 1)")
	choiceFlag(cmd, &f.pool.Answer, "answer", "keep the problems with this answer, which the backtracker finds", []benchset.Answer{benchset.Satisfiable, benchset.Unsatisfiable})
	rangeFlag(cmd, &f.hardness.Conflicts, "conflicts", "keep the problems on which the solver's conflicts are in this range, such as 1000..5000 or 1000..", parseCount)
	rangeFlag(cmd, &f.hardness.Time, "time", "keep the problems on which the solver's time is in this range, such as 1s..10s or 1m..", parseDuration)
	a.addSolverFlags(cmd, &f.solver, "lister", "counter")
	encodingFlag(cmd, &f.encoding)
	numberFlag(cmd, &f.pool.Tries, "tries", "give up on a size after `N` rejected candidates in a row", math.MaxInt32)
	durationFlag(cmd, &f.pool.Timeout, "timeout", "give up on a size if one candidate is still undecided after this time; a range of --time overrides it for the solver")
	numberFlag(cmd, &f.pool.Jobs, "jobs", "candidates to try at once", maxThreads)
	return cmd
}

func (a *app) generate(cmd *cobra.Command, f generateFlags, args []string) (err error) {
	pool := f.pool
	if pool.Family, err = choose("family", args[0], generate.Families()); err != nil {
		return err
	}
	if pool.Sizes, err = boardfile.Sizes(args[1]); err != nil {
		return err
	}
	if f.out == "" && pool.Instances*len(pool.Sizes) > 1 {
		return errors.New("several problems need a folder: add --out DIR")
	}
	if pool.Hardness, err = a.hardness(cmd, f); err != nil {
		return err
	}
	pool.Seed = *f.seed
	if cmd.Flags().Changed("count") {
		pool.Count = &f.count
	}
	save := func(in benchset.Instance) error {
		text, err := in.Text()
		switch {
		case err != nil:
			return err
		case f.out == "":
			_, err = a.stdout.Write(text)
			return err
		}
		if err := os.MkdirAll(f.out, 0o777); err != nil {
			return err
		}
		return files.Create(filepath.Join(f.out, in.FileName()), text)
	}
	return a.withProgress(cmd.Context(), "generating", func(ctx context.Context) error { return pool.Draw(ctx, save) })
}

// hardness returns nil unless the flags select by a solver's work.
func (a *app) hardness(cmd *cobra.Command, f generateFlags) (*benchset.Hardness, error) {
	h := f.hardness
	if h.Conflicts == nil && h.Time == nil {
		if f.solver.engine != "" || len(f.solver.user) > 0 || cmd.Flags().Changed("encoding") {
			return nil, errors.New("a solver and an encoding serve only to measure hardness: add --conflicts or --time")
		}
		return nil, nil
	}
	entry, err := a.entry(f.solver)
	if err != nil {
		return nil, fmt.Errorf("the solver that measures --conflicts or --time: %w", err)
	}
	encoding, err := encode.Parse(f.encoding)
	if err != nil {
		return nil, err
	}
	spec := engines.Spec{Contender: entry.Contender(cmd.Context()), Threads: 1}
	spec.Encoding, h.Name = encoding.String(), entry.Name
	h.Engine, err = worker.Engine(a.catalog, spec)
	return &h, err
}
