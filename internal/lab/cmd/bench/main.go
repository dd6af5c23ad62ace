// Bench measures the plugin against the lab, beside kubectl and beside the floor, a bare program that
// makes only the necessary reads. It prints a Markdown table.
//
// The exit status is 1 if a target is missed, and 2 if there is no valid result.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

var errMissed = errors.New("a target was missed")

type settings struct {
	runs, passes int
	onlyExporter bool
	// scale is the smaller size of each saved input.
	scale       int
	onlyScaling bool
}

func main() {
	log.SetFlags(log.Ltime)
	tenants := flag.String("tenants", "50,500", "fleet sizes, ascending")
	var s settings
	flag.IntVar(&s.runs, "runs", 5, "timed runs of each command on a fleet; one cluster gets five times as many")
	flag.IntVar(&s.passes, "passes", exporterPasses, "passes of serve-metrics over the first fleet")
	flag.BoolVar(&s.onlyExporter, "only-exporter", false, "measure nothing but the memory of serve-metrics")
	flag.IntVar(&s.scale, "scale", 200, "Pods, Events, workloads or releases in saved input, which is measured beside ten times as many")
	flag.BoolVar(&s.onlyScaling, "only-scaling", false, "measure nothing but saved input, which needs no lab")
	keep := flag.Bool("keep", false, "leave the loaded lab running until interrupted, for profiling")
	flag.Parse()

	if err := run(*tenants, s, *keep); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		if errors.Is(err, errMissed) {
			os.Exit(1)
		}
		os.Exit(2)
	}
}

func run(tenants string, s settings, keep bool) error {
	sizes, err := parseSizes(tenants)
	if err != nil {
		return err
	}
	if s.runs < 1 || s.passes < 1 || s.scale < 1 {
		return errors.New("-runs, -passes and -scale must be at least 1")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	log.Print("building the programs")
	w, err := newWorkspace(ctx)
	if err != nil {
		return err
	}
	defer w.close()
	b := &bench{workspace: w, settings: s}
	if s.onlyScaling {
		err := b.scaling(ctx)
		fmt.Print(table(b.rows))
		return cmp.Or(err, b.verdict())
	}
	log.Print("starting the lab")
	f, err := startFleet(ctx)
	if err != nil {
		return err
	}
	defer f.close()
	b.fleet = f
	if b.admin, err = w.newUser(f.lab.Management.Kubeconfig("")); err != nil {
		return err
	}

	err = b.report(ctx, sizes)
	if keep && ctx.Err() == nil {
		if err != nil {
			log.Print(err)
		}
		log.Printf("the lab runs until interrupted:\nexport KUBECONFIG=%s PATH=%s:$PATH", b.admin.kubeconfig, w.dir)
		<-ctx.Done()
	}
	return err
}

func (b *bench) report(ctx context.Context, sizes []int) error {
	setup, err := describeSetup(ctx, b.fleet.lab.Kubectl())
	if err != nil {
		return err
	}
	// Rows that took minutes are worth printing even if a later case fails.
	err = b.measure(ctx, sizes)
	if len(b.rows) > 0 {
		fmt.Printf("%s\nMedians of %d runs, and of %d for one cluster.\n%s\n\n%s",
			table(b.rows), b.runs, b.runs*singleRunFactor, setup, b.breakdown)
	}
	return cmp.Or(err, b.verdict())
}

func (b *bench) verdict() error {
	if slices.ContainsFunc(b.rows, row.missed) {
		return errMissed
	}
	return nil
}

func parseSizes(text string) ([]int, error) {
	var sizes []int
	smallest := deadlockEvery
	for field := range strings.SplitSeq(text, ",") {
		size, err := strconv.Atoi(strings.TrimSpace(field))
		if err != nil || size < smallest {
			return nil, fmt.Errorf("-tenants wants ascending numbers from %d up, such as 50,500, not %q", deadlockEvery, text)
		}
		sizes, smallest = append(sizes, size), size+1
	}
	return sizes, nil
}
