package main

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// command is a program, its arguments and the exit status of a good run.
type command struct {
	argv   []string
	status int
	// creates is a file that must not exist before a run, if there is one.
	creates string
}

func (c command) with(arguments ...string) command {
	c.argv = slices.Concat(c.argv, arguments)
	return c
}

// output runs a command untimed.
func (u *user) output(ctx context.Context, c command) ([]byte, error) {
	stdout, _, err := u.run(ctx, c)
	return stdout, err
}

func (u *user) run(ctx context.Context, c command) (stdout, stderr []byte, err error) {
	var complaints bytes.Buffer
	process := exec.CommandContext(ctx, c.argv[0], c.argv[1:]...)
	process.Env, process.Stderr = u.env, &complaints
	stdout, err = process.Output()
	switch {
	case ctx.Err() != nil:
		return nil, nil, ctx.Err()
	case process.ProcessState == nil:
		return nil, nil, err
	}
	return stdout, complaints.Bytes(), c.checkStatus(process.ProcessState.ExitCode(), complaints.Bytes())
}

func (c command) checkStatus(status int, stderr []byte) error {
	if status != c.status {
		return fmt.Errorf("%v: exit status %d, want %d\n%s", c.argv, status, c.status, stderr)
	}
	return nil
}

// cost is what a whole process took.
type cost struct {
	wall, cpu time.Duration
	peakBytes int64
}

func (u *user) time(ctx context.Context, c command) (cost, error) {
	if err := os.RemoveAll(c.creates); err != nil {
		return cost{}, err
	}
	stdout, stderr, err := u.run(ctx, command{argv: []string{u.launcher}}.with(c.argv...))
	if err != nil {
		return cost{}, err
	}
	var took cost
	var status int
	if _, err := fmt.Sscan(string(stdout), &took.wall, &took.cpu, &took.peakBytes, &status); err != nil {
		return cost{}, fmt.Errorf("the launcher printed %q: %w", stdout, err)
	}
	return took, c.checkStatus(status, stderr)
}

// worthLogging is how long a run must be for its user to want a sign of life.
const worthLogging = 3 * time.Second

// compare returns each command's median cost, after a round that warms every cache. The commands take
// turns, and each round starts with a different one, so that drift in the machine falls on all alike.
func (u *user) compare(ctx context.Context, runs int, commands ...command) ([]cost, error) {
	walls, cpus := make([][]time.Duration, len(commands)), make([][]time.Duration, len(commands))
	peaks := make([][]int64, len(commands))
	for round := range runs + 1 {
		for turn := range commands {
			i := (round + turn) % len(commands)
			took, err := u.time(ctx, commands[i])
			if err != nil {
				return nil, err
			}
			if took.wall > worthLogging {
				log.Printf("%s: %s, %d MiB", strings.Join(append([]string{filepath.Base(commands[i].argv[0])}, commands[i].argv[1:]...), " "), duration(took.wall), took.peakBytes>>20)
			}
			if round > 0 {
				walls[i], cpus[i], peaks[i] = append(walls[i], took.wall), append(cpus[i], took.cpu), append(peaks[i], took.peakBytes)
			}
		}
	}
	medians := make([]cost, len(commands))
	for i := range medians {
		medians[i] = cost{wall: median(walls[i]), cpu: median(cpus[i]), peakBytes: median(peaks[i])}
	}
	return medians, nil
}

func median[T ~int64](values []T) T {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
