package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"queens.test/queens.git/internal/harness/experiment"
	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/text/shellwords"
)

// resultsFlags say where an experiment is stored, and which share of it runs here.
type resultsFlags struct {
	dir   string
	shard experiment.Shard
}

func (f *resultsFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.dir, "results", "", "store the results in `DIR` as they come; the same command goes on where it stopped")
	cmd.Flags().Var(&value{"I/K", "", func(text string) (err error) {
		f.shard, err = experiment.ParseShard(text)
		return err
	}}, "shard", "run only share I of K, counting from 0; needs --results")
}

func (f resultsFlags) sharded() bool { return f.shard.Of > 0 }

// open returns the folder, or nil if nothing is to be stored.
func (f resultsFlags) open(ctx context.Context, m results.Manifest) (*results.Folder, error) {
	switch {
	case f.dir == "" && f.sharded():
		return nil, errors.New("--shard needs --results DIR, where the shards meet")
	case f.dir == "":
		return nil, nil
	}
	if m.Compare != nil {
		if err := experiment.CheckStored(ctx, f.dir, *m.Compare, f.shard); err != nil {
			return nil, err
		}
	}
	folder, err := results.Create(f.dir, m)
	if err == nil && f.sharded() {
		err = folder.SetShards(f.shard.Of)
	}
	return folder, err
}

func (a *app) origin() results.Origin {
	return results.Origin{
		Command: append([]string{"queens"}, a.args...),
		Version: results.OwnVersion(),
		CPU:     results.CPU(),
		Date:    time.Now().UTC().Truncate(time.Second),
	}
}

func (a *app) noteShard(f resultsFlags) {
	a.note(fmt.Sprintf("shard %d/%d is done; %s gives the whole result",
		f.shard.Index, f.shard.Of, shellwords.Join("queens", "report", f.dir)))
}
