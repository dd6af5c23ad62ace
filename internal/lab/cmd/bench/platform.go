package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"path/filepath"

	"cozy-diagnose/internal/lab/scenario"
)

const (
	saveTarget     = 1.5
	fromTarget     = 1.0
	deadNodeTarget = 1.5
)

// oneDatabase asks about a database that is down, by the name of one of its Pods.
func (b *bench) oneDatabase(ctx context.Context) (err error) {
	log.Print("measuring one database")
	t := deadNodeTenant
	defer func() { err = errors.Join(err, b.fleet.setDeadNode(t.node(), false)) }()
	if err := b.fleet.setDeadNode(t.node(), true); err != nil {
		return err
	}
	plugin := b.directPlugin().with("-n", t.namespace(), "pod/"+scenario.DatabasePod)
	if err := b.admin.checkPlugin(ctx, plugin, expected{tenants: []tenant{t}, databaseOnly: true, deadNode: t.node()}); err != nil {
		return err
	}
	costs, err := b.admin.compare(ctx, b.runs*singleRunFactor, b.kubectl().with("get", "helmreleases", "-n", t.namespace()), plugin)
	if err != nil {
		return err
	}
	b.rows = append(b.rows, slowdownRow("One database that is down, by `pod/NAME`, run directly", "`kubectl get helmreleases -n NS`", costs[0], costs[1], singleTarget))
	return nil
}

// snapshot saves the fleet, and reads it back.
func (b *bench) snapshot(ctx context.Context) error {
	log.Print("measuring snapshots")
	kept, want := filepath.Join(b.dir, "kept.tar.gz"), expected{tenants: firstTenants(b.fleet.size)}
	live, from := b.plugin().with("-A"), b.plugin().with("--from", kept)
	if err := b.admin.checkPlugin(ctx, live.with("--save", kept), want); err != nil {
		return err
	}
	if err := b.admin.checkPlugin(ctx, from, want); err != nil {
		return err
	}
	save := live.with("--save", filepath.Join(b.dir, "timed.tar.gz"))
	save.creates = save.argv[len(save.argv)-1]
	costs, err := b.admin.compare(ctx, b.runs, live, save, from)
	if err != nil {
		return err
	}
	b.rows = append(b.rows,
		slowdownRow(fmt.Sprintf("`-A --save`, %d tenants", b.fleet.size), "`-A`", costs[0], costs[1], saveTarget),
		slowdownRow("`--from` that snapshot", "`-A`", costs[0], costs[2], fromTarget),
	)
	return nil
}

// deadNode kills the Node beneath the apps of a tenth of the tenants.
func (b *bench) deadNode(ctx context.Context) (err error) {
	log.Print("measuring a dead Node")
	plugin, node := b.plugin().with("-A"), deadNodeTenant.node()
	before, err := b.admin.compare(ctx, b.runs, plugin)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.fleet.setDeadNode(node, false)) }()
	if err := b.fleet.setDeadNode(node, true); err != nil {
		return err
	}
	if err := b.admin.checkPlugin(ctx, plugin, expected{tenants: firstTenants(b.fleet.size), deadNode: node}); err != nil {
		return err
	}
	after, err := b.admin.compare(ctx, b.runs, plugin)
	if err != nil {
		return err
	}
	b.rows = append(b.rows, slowdownRow("`-A` with one Node dead under a tenth of the tenants", "`-A`", before[0], after[0], deadNodeTarget))
	return nil
}
