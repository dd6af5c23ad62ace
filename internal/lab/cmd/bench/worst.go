package main

import (
	"context"
	"errors"
	"fmt"
	"log"
)

const (
	forwardedTarget  = 2
	deadlockedTarget = 3
)

// allForwarded closes the direct route to every tenant, so that only a port-forward gives the right answer.
func (b *bench) allForwarded(ctx context.Context) (err error) {
	log.Print("measuring port-forwards")
	f, plugin := b.fleet, b.plugin().with("-A", "-o", "json")
	tenants := firstTenants(f.size)
	direct, err := b.admin.compare(ctx, b.runs, plugin)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, f.move(tenants, f.front)) }()
	if err := f.move(tenants, f.closed); err != nil {
		return err
	}
	if err := b.admin.checkPlugin(ctx, b.plugin().with("-A"), expected{tenants: tenants}); err != nil {
		return err
	}
	forwarded, err := b.admin.compare(ctx, b.runs, plugin)
	if err != nil {
		return err
	}
	b.rows = append(b.rows, slowdownRow(fmt.Sprintf("%d tenants, all by port-forward", f.size), "itself by the direct route", direct[0], forwarded[0], forwardedTarget))
	return nil
}

// allDeadlocked measures a second fleet of the same size, in a lab of its own.
func (b *bench) allDeadlocked(ctx context.Context, usual fleetWall) error {
	log.Printf("loading %d deadlocked tenants", usual.size)
	f, err := startFleet(ctx)
	if err != nil {
		return err
	}
	defer f.close()
	tenants := deadlockedTenants(usual.size)
	if err := f.grow(ctx, tenants); err != nil {
		return err
	}
	admin, err := b.newUser(f.lab.Management.Kubeconfig(""))
	if err != nil {
		return err
	}
	if err := admin.checkPlugin(ctx, b.plugin().with("-A"), expected{tenants: tenants}); err != nil {
		return err
	}
	costs, err := admin.compare(ctx, b.runs, b.plugin().with("-A", "-o", "json"))
	if err != nil {
		return err
	}
	b.rows = append(b.rows, slowdownRow(fmt.Sprintf("%d tenants, all deadlocked", usual.size), "itself with one in ten", cost{wall: usual.plugin}, costs[0], deadlockedTarget))
	return nil
}

func slowdownRow(name, beside string, usual, worst cost, target float64) row {
	slowdown := wallRow(name, beside, usual, worst, cost{}, target)
	slowdown.floor = figure{}
	return slowdown
}
