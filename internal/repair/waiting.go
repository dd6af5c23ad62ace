package repair

import (
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"cozy-diagnose/internal/facts"
)

// describeWaiting tells whoever confirms a plan whether any worker needs the token.
func describeWaiting(tenant *facts.Tenant, now time.Time) string {
	if !tenant.Pools.IsPresent() {
		return "unread, so it is not known whether any is waiting to join"
	}
	waiting, since := 0, now
	for _, pool := range tenant.Pools.OrZero() {
		for _, worker := range pool.Workers {
			if worker.NodeName == "" {
				// A health check may keep replacing the Machines, so the pool's shortage can be older than they are.
				waiting, since = waiting+1, facts.Earliest(since, worker.Created, pool.ShortSince)
			}
		}
	}
	if waiting == 0 {
		return "none is waiting to join. The token may have been revoked on purpose"
	}
	return fmt.Sprintf("%d waiting to join, since %s (%s)", waiting, facts.Timestamp(since),
		duration.HumanDuration(now.Sub(since)))
}
