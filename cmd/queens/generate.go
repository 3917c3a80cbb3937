package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"

	"github.com/spf13/cobra"

	"queens.test/queens.git/internal/files"
	"queens.test/queens.git/internal/problems/boardfile"
	"queens.test/queens.git/internal/problems/generate"
)

type generateFlags struct {
	count, instances int
	seed             *uint64
	out              string
}

func (a *app) generateCommand() *cobra.Command {
	f := generateFlags{instances: 1}
	cmd := &cobra.Command{
		Use:   "generate completion|blocked|diagonals|pigeonhole N",
		Short: "Make random instances as CSPLib files",
		Long: `Makes a seeded instance with given queens, blocked squares or excluded diagonals.
By default it has as many as leave about half of all instances satisfiable, which
is where solvers work hardest.

A pigeonhole instance has a blocked column, so N queens must share N-1 columns. It
has no solution and, in an encoding without +cols, no short refutation.`,
		Example: `  queens generate completion 20 --count 10 --seed 1 > twenty.param
  queens generate blocked 16 --instances 100 --out blocked16`,
		Args:      takes(2, 2),
		ValidArgs: names(generate.Families()),
		RunE: func(cmd *cobra.Command, args []string) error {
			family, err := choose("kind", args[0], generate.Families())
			if err != nil {
				return err
			}
			n, err := strconv.Atoi(args[1])
			if err != nil {
				return fmt.Errorf("the size %q is not a whole number", args[1])
			}
			if !cmd.Flags().Changed("count") {
				f.count = family.Count(n)
			}
			return a.generate(cmd.Context(), f, family, n)
		},
	}
	cmd.Flags().IntVar(&f.count, "count", 0, "the number `K` of queens, squares, diagonals or columns in an instance (default the threshold, or 1 column)")
	f.seed = new(uint64(1))
	seedFlag(cmd, &f.seed, "seed", "the seed of the first instance; the others count on from it (default 1)")
	numberFlag(cmd, &f.instances, "instances", "how many instances; more than 1 needs --out", 1_000_000)
	cmd.Flags().StringVar(&f.out, "out", "", "write files into `DIR`, not to standard output")
	return cmd
}

func (a *app) generate(ctx context.Context, f generateFlags, family generate.Family, n int) error {
	if f.out == "" && f.instances > 1 {
		return errors.New("several instances need a folder: add --out DIR")
	}
	for i := range uint64(f.instances) {
		c, err := family.New(n, f.count, *f.seed+i)
		if err != nil {
			return err
		}
		write := func(w io.Writer) error { return boardfile.WriteParam(w, family.Kind(), n, c) }
		if f.out == "" {
			return write(a.stdout)
		}
		path := filepath.Join(f.out, fmt.Sprintf("%s-%d-%d-%d.param", family, n, f.count, *f.seed+i))
		var text bytes.Buffer
		if err := cmp.Or(ctx.Err(), write(&text), os.MkdirAll(f.out, 0o777)); err != nil {
			return err
		}
		if err := files.Create(path, text.Bytes()); err != nil {
			return err
		}
	}
	return nil
}
