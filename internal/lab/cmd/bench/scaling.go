package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"time"

	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
)

// Saved input that is scalingFactor times as large may cost scalingTarget times as much.
const (
	scalingFactor = 10
	scalingTarget = 12

	faultAge = 2 * time.Hour
)

// scalingCase is saved input that can have any size. Every release in it must have the same root cause.
type scalingCase struct {
	name      string
	rootCause report.Code
	saves     bool
	grow      func(w *scenario.World, size int)
}

var scalingCases = []scalingCase{
	{name: "crashing Pods, each with an Event", rootCause: "WorkloadDegraded", grow: func(w *scenario.World, size int) {
		set := w.Release.AddStatefulSet("set", slices.Repeat([]scenario.SetPod{crashingPod}, size)...)
		for at := range size {
			warn(w, "v1", "Pod", set.PodName(at), "BackOff", "Back-off restarting failed container")
		}
	}},
	{name: "Events of one Pod", rootCause: "WorkloadDegraded", grow: func(w *scenario.World, size int) {
		set := w.Release.AddStatefulSet("set", crashingPod)
		for at := range size {
			warn(w, "v1", "Pod", set.PodName(0), "Unhealthy", fmt.Sprint("Readiness probe failed: attempt ", at))
		}
	}},
	{name: "unready workloads of a Ready release", rootCause: "WorkloadDegraded", grow: addWorkloads},
	{name: "unready workloads in a failed wait", rootCause: "WorkloadNotReady", grow: func(w *scenario.World, size int) {
		addWorkloads(w, size)
		w.Release.Fail(faultAge, scenario.UnnamedTimeout()).GiveUp()
	}},
	{name: "releases, with `--save`", rootCause: "WorkloadDegraded", saves: true, grow: func(w *scenario.World, size int) {
		for at := range size - 1 {
			w.AddRelease(fmt.Sprint("app", at))
		}
		for _, release := range w.Releases {
			release.Workload().Break(faultAge, scenario.Crashes())
		}
	}},
}

var crashingPod = scenario.SetPod{Age: faultAge, Fault: scenario.Crashes()}

func warn(w *scenario.World, apiVersion, kind, name, reason, message string) {
	w.Events = append(w.Events, scenario.Event{
		APIVersion: apiVersion, Kind: kind, Name: name, Type: "Warning", Reason: reason, Message: message, Age: time.Minute,
	})
}

// addWorkloads adds, by turns, a Deployment whose Pod crashes and a StatefulSet whose Pod is refused.
func addWorkloads(w *scenario.World, size int) {
	for at := range size {
		name := fmt.Sprint("part", at)
		if at%2 == 1 {
			w.Release.AddStatefulSet(name).Refused = 1
			warn(w, "apps/v1", "StatefulSet", name, "FailedCreate", "exceeded quota: compute")
			continue
		}
		deployment := *w.Release.Workload()
		deployment.Name, deployment.Labels = name, map[string]string{"app": name}
		deployment.Break(faultAge, scenario.Crashes())
		w.Release.Workloads = append(w.Release.Workloads, &deployment)
	}
}

// scaling goes by CPU time, which other work on the machine changes far less than it does wall time.
func (b *bench) scaling(ctx context.Context) error {
	offline, err := b.newUser(nil)
	if err != nil {
		return err
	}
	for _, c := range scalingCases {
		log.Printf("measuring %s", c.name)
		var commands []command
		for _, size := range []int{b.scale, b.scale * scalingFactor} {
			plugin, err := b.prepareScaling(ctx, offline, c, size)
			if err != nil {
				return fmt.Errorf("%d %s: %w", size, c.name, err)
			}
			commands = append(commands, plugin)
		}
		costs, err := offline.compare(ctx, b.runs, commands...)
		if err != nil {
			return err
		}
		b.rows = append(b.rows, scalingRows(c.name, b.scale, costs[0], costs[1])...)
	}
	return nil
}

// prepareScaling writes the input and returns the command to measure, once that has given the right answer.
func (b *bench) prepareScaling(ctx context.Context, offline *user, c scalingCase, size int) (command, error) {
	world := scenario.Flux(scenario.Options{Now: time.Now()})
	c.grow(world, size)
	var input bytes.Buffer
	if err := json.NewEncoder(&input).Encode(map[string]any{"apiVersion": "v1", "kind": "List", "items": world.Management()}); err != nil {
		return command{}, err
	}
	path := filepath.Join(b.dir, fmt.Sprintf("saved-%d.json", size))
	if err := os.WriteFile(path, input.Bytes(), 0o600); err != nil {
		return command{}, err
	}
	plugin := b.directPlugin().with("-A", "--from", path, "-o", "json")
	output, err := offline.output(ctx, plugin)
	if err != nil {
		return command{}, err
	}
	var got report.Report
	if err := json.Unmarshal(output, &got); err != nil {
		return command{}, fmt.Errorf("the plugin's report: %w", err)
	}
	right := slices.DeleteFunc(got.Releases, func(r report.Release) bool { return r.RootCause != c.rootCause })
	if len(right) != len(world.Releases) {
		return command{}, fmt.Errorf("%d of %d releases have the root cause %s", len(right), len(world.Releases), c.rootCause)
	}
	if c.saves {
		plugin.creates = path + ".tar.gz"
		plugin = plugin.with("--save", plugin.creates)
	}
	return plugin, nil
}

func scalingRows(name string, size int, small, large cost) []row {
	name, beside := fmt.Sprintf("%d %s", size*scalingFactor, name), fmt.Sprintf("itself with %d", size)
	cpu := slowdownRow(name+", CPU time", beside, cost{wall: small.cpu}, cost{wall: large.cpu}, scalingTarget)
	memory := memoryRow(name+", peak memory", beside, small, large, cost{}, scalingTarget)
	memory.floor = figure{}
	return []row{cpu, memory}
}
