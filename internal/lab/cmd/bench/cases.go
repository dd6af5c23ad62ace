package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/rig"
)

// Targets are upper limits. A fleet of another size is measured, and not judged.
var fleetTargets = map[int]struct{ wall, memory, wallWithPods, memoryWithPods, requests float64 }{
	50:  {wall: 1.0, memory: 0.55, requests: 12},
	500: {wall: 0.7, memory: 0.12, wallWithPods: 0.5, memoryWithPods: 0.1, requests: 12},
}

const (
	// Linear growth is 1. The rest allows for noise between the two fleets, which are measured minutes apart.
	growthTarget     = 1.1
	singleTarget     = 1.0
	roundTripsTarget = 8
	timeoutsTarget   = 2

	roundTrip     = 50 * time.Millisecond
	silentTenants = 50
	silentTimeout = 2 * time.Second
	// singleRunFactor gives more runs to the case that is over in milliseconds.
	singleRunFactor = 5

	exitBroken = 1
)

type bench struct {
	*workspace
	settings
	fleet *fleet
	admin *user

	rows      []row
	breakdown string
}

func (b *bench) kubectl() command { return command{argv: []string{b.fleet.lab.Kubectl()}} }
func (b *bench) floor() command   { return command{argv: []string{b.program("floor")}} }

func (b *bench) plugin() command {
	return command{argv: []string{b.fleet.lab.Kubectl(), "cozy-diagnose"}, status: exitBroken}
}

func (b *bench) directPlugin() command {
	return command{argv: []string{b.program(rig.BinaryName)}, status: exitBroken}
}

// fleetWall is how long -A took on one fleet.
type fleetWall struct {
	size          int
	plugin, floor time.Duration
}

func (b *bench) measure(ctx context.Context, sizes []int) error {
	var previous fleetWall
	for _, size := range sizes {
		log.Printf("loading %d tenants", size)
		if err := b.fleet.grow(ctx, firstTenants(size)); err != nil {
			return err
		}
		if size == sizes[0] {
			if err := b.exporterGrowth(ctx); err != nil || b.onlyExporter {
				return err
			}
		}
		log.Printf("measuring %d tenants", size)
		took, err := b.wholeFleet(ctx)
		if err != nil {
			return err
		}
		if previous.size > 0 {
			b.rows = append(b.rows, growthRow(previous, took))
		} else if err := b.allForwarded(ctx); err != nil {
			return err
		}
		previous = took
	}
	for _, measure := range []func(context.Context) error{b.oneCluster, b.oneDatabase, b.snapshot, b.deadNode, b.exporterPeak, b.silence} {
		if err := measure(ctx); err != nil {
			return err
		}
	}
	if err := b.allDeadlocked(ctx, previous); err != nil {
		return err
	}
	return b.scaling(ctx)
}

func (b *bench) wholeFleet(ctx context.Context) (fleetWall, error) {
	size, target := b.fleet.size, fleetTargets[b.fleet.size]
	pluginRequests, floorRequests, err := b.checkAndCount(ctx)
	if err != nil {
		return fleetWall{}, err
	}
	costs, err := b.admin.compare(ctx, b.runs,
		b.kubectl().with("get", "helmreleases", "-A", "-o", "json"), b.kubectl().with("get", "helmreleases,pods", "-A", "-o", "json"),
		b.plugin().with("-A", "-o", "json"), b.plugin().with("-A"), b.floor())
	if err != nil {
		return fleetWall{}, err
	}
	kubectl, withPods, json, text, floor := costs[0], costs[1], costs[2], costs[3], costs[4]
	const beside, besideWithPods = "`kubectl get helmreleases -A -o json`", "`kubectl get helmreleases,pods -A -o json`"
	b.rows = append(b.rows,
		wallRow(fmt.Sprintf("`-A`, wall time, %d tenants", size), besideWithPods, withPods, text, floor, target.wallWithPods),
		memoryRow(fmt.Sprintf("`-A`, peak memory, %d tenants", size), "the same", withPods, text, floor, target.memoryWithPods),
		wallRow(fmt.Sprintf("`-A -o json`, wall time, %d tenants", size), beside, kubectl, json, floor, target.wall),
		wallRow(fmt.Sprintf("`-A`, wall time, %d tenants", size), "the same", kubectl, text, floor, target.wall),
		memoryRow(fmt.Sprintf("`-A -o json`, peak memory, %d tenants", size), "the same", kubectl, json, floor, target.memory),
		memoryRow(fmt.Sprintf("`-A`, peak memory, %d tenants", size), "the same", kubectl, text, floor, target.memory),
		requestsRow(size, len(pluginRequests), len(floorRequests), target.requests),
	)
	b.breakdown = breakdown(pluginRequests)
	return fleetWall{size, json.wall, floor.wall}, nil
}

// checkAndCount is untimed, and the only run with a proxy before the management cluster.
func (b *bench) checkAndCount(ctx context.Context) (plugin, floor []request, err error) {
	requests, tenants := &b.fleet.requests, firstTenants(b.fleet.size)
	proxy, err := b.fleet.lab.Management.Proxy(lab.Before(requests.noteManagement))
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = proxy.Close() }()
	counted, err := b.newUser(b.fleet.lab.Management.Kubeconfig(proxy.URL()))
	if err != nil {
		return nil, nil, err
	}
	// The floor goes first, so that the servers' first use after loading counts against no deadline of the plugin's.
	floor, floorErr := requests.record(func() error { return counted.checkFloor(ctx, b.floor(), tenants) })
	plugin, err = requests.record(func() error { return counted.checkPlugin(ctx, b.plugin().with("-A"), expected{tenants: tenants}) })
	return plugin, floor, errors.Join(floorErr, err)
}

func (b *bench) oneCluster(ctx context.Context) error {
	log.Print("measuring one cluster")
	t := deadlockedTenant
	selected := []string{"-n", t.namespace(), t.release()}
	direct, floor := b.directPlugin().with(selected...), b.floor().with(t.namespace(), t.release())
	if err := errors.Join(b.admin.checkPlugin(ctx, direct, expected{tenants: []tenant{t}, clusterOnly: true}), b.admin.checkFloor(ctx, floor, []tenant{t})); err != nil {
		return err
	}
	near, err := b.admin.compare(ctx, b.runs*singleRunFactor,
		direct, floor, b.plugin().with(selected...), b.kubectl().with("get", "helmreleases", "-n", t.namespace()))
	if err != nil {
		return err
	}
	b.rows = append(b.rows,
		wallRow("One deadlocked cluster, wall time, run directly", "`kubectl get helmreleases -n NS`", near[3], near[0], near[1], singleTarget),
		wallRow("One deadlocked cluster, wall time, through kubectl", "the same", near[3], near[2], near[1], noTarget),
	)
	far, err := b.fromAfar(ctx, t, direct, floor)
	if err != nil {
		return err
	}
	b.rows = append(b.rows, row{
		name: fmt.Sprintf("One cluster, round trips of %s added", roundTrip), beside: "itself with no delay, " + duration(near[0].wall),
		plugin: added(near[0], far[0], roundTrip), floor: added(near[1], far[1], roundTrip), target: roundTripsTarget,
	})
	return nil
}

// fromAfar returns the costs of the plugin and the floor with both APIs one roundTrip away.
func (b *bench) fromAfar(ctx context.Context, t tenant, plugin, floor command) (costs []cost, err error) {
	f, tenants := b.fleet, []tenant{t}
	management, err := lab.Delayed(f.lab.Management.Address(), roundTrip)
	if err != nil {
		return nil, err
	}
	defer func() { _ = management.Close() }()
	front, err := lab.Delayed(f.front.Address(), roundTrip)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, f.move(tenants, f.front), front.Close()) }()
	// A port-forward already pays the delay on its way to the management cluster.
	if err := f.move(tenants, front); err != nil {
		return nil, err
	}
	far, err := b.newUser(f.lab.Management.Kubeconfig(management.URL()))
	if err != nil {
		return nil, err
	}
	if err := far.checkPlugin(ctx, plugin, expected{tenants: tenants, clusterOnly: true}); err != nil {
		return nil, err
	}
	return far.compare(ctx, b.runs*singleRunFactor, plugin, floor)
}

// silence makes the first tenants silent on both routes, so that the rest of the fleet queues behind them.
func (b *bench) silence(ctx context.Context) (err error) {
	log.Print("measuring silent tenants")
	f := b.fleet
	tenants, silent := firstTenants(f.size), firstTenants(min(silentTenants, f.size))
	plugin := b.plugin().with("-A", "--timeout", silentTimeout.String())
	if err := b.admin.checkPlugin(ctx, plugin, expected{tenants: tenants}); err != nil {
		return err
	}
	before, err := b.admin.compare(ctx, b.runs, plugin)
	if err != nil {
		return err
	}

	nowhere, err := lab.Silent()
	if err != nil {
		return err
	}
	defer func() {
		f.forward(nil, f.front)
		err = errors.Join(err, f.move(silent, f.front), nowhere.Close())
	}()
	f.forward(silent, nowhere)
	if err := f.move(silent, nowhere); err != nil {
		return err
	}
	// If every tenant is silent, the status depends on what the management cluster alone proves.
	plugin.status = 0
	plugin = plugin.with("--fail-on", "never")
	if err := b.admin.checkPlugin(ctx, plugin, expected{tenants: tenants, silent: silent}); err != nil {
		return err
	}
	after, err := b.admin.compare(ctx, b.runs, plugin)
	if err != nil {
		return err
	}
	b.rows = append(b.rows, row{
		name:   fmt.Sprintf("%d silent tenants of %d, timeouts of %s added", len(silent), f.size, silentTimeout),
		beside: "itself with none silent, " + duration(before[0].wall),
		plugin: added(before[0], after[0], silentTimeout), target: timeoutsTarget,
	})
	return nil
}
