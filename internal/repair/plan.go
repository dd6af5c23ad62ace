// Package repair is the only code that writes: one bootstrap-token Secret, in a tenant.
package repair

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"cozy-diagnose/internal/collect"
	"cozy-diagnose/internal/collect/capi"
	"cozy-diagnose/internal/collect/provider"
	"cozy-diagnose/internal/diagnose"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/inspect"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/source/live"
	"cozy-diagnose/internal/token"
)

type Repairer struct {
	inspect.Inspector
	Connector *live.Connector
	// Replace allows a Secret with other contents to be overwritten.
	Replace bool
	// Actor is who the Secret's annotation names.
	Actor string
}

// Action is the write that a plan calls for.
type Action string

const (
	Create Action = "create"
	Update Action = "update"
	// Recreate is for a Secret whose type is wrong or whose data is frozen.
	Recreate Action = "delete and create"
)

// Plan is one repair, as shown before it is confirmed. It prints no secret.
type Plan struct {
	Release        facts.Ref
	Route, Address string
	Source, Secret facts.Ref
	Action         Action
	// Changes name the keys, and never their values.
	Changes []string
	Undo    string
	// Workers says whether any wait to join, and since when. If none does, the token may have been revoked on purpose.
	Workers string

	token token.Token
	// now is by the management cluster's clock.
	now time.Time
	// existing is nil when there is no Secret.
	existing *corev1.Secret
}

var ErrAlreadyRight = errors.New("the token is already right")

func (r *Repairer) diagnoseAgain(ctx context.Context, release facts.Ref) (diagnose.Diagnosis, error) {
	inspector := r.Inspector
	inspector.Progress = nil
	fresh, err := inspector.Run(ctx, collect.Only(release))
	if err != nil || len(fresh.Diagnoses) != 1 {
		return diagnose.Diagnosis{}, cmp.Or(err, errors.New("the release was deleted during this run"))
	}
	return fresh.Diagnoses[0], nil
}

// open plans a repair on fresh reads, and writes nothing. The caller closes the connection, even after an error.
// ErrAlreadyRight comes with a plan, and any other error is a refusal.
func (r *Repairer) open(ctx context.Context, diagnosis diagnose.Diagnosis) (*Plan, *live.Connection, error) {
	if diagnosis.Repair.LookAgain {
		var err error
		if diagnosis, err = r.diagnoseAgain(ctx, diagnosis.Entry.Ref); err != nil {
			return nil, nil, err
		}
	}
	if state := diagnosis.Repair.State; state != diagnose.Repairable && state != diagnose.AlreadyRight {
		return nil, nil, errors.New(diagnosis.Repair.Reason)
	}
	ctx, cancel := source.WithTimeout(ctx, r.Timeout)
	defer cancel()
	tenant := diagnosis.Entry.Tenant
	var current token.Token
	secret, err := read.Fetch[corev1.Secret](ctx, r.Management, tenant.TokenSource)
	if err == nil {
		current, err = token.FromRelease(secret.Data)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("the release's token in %s: %w", tenant.TokenSource, err)
	}
	// A webhook that refuses the Secret may quote it.
	r.Scrubber.Add(current.Bearer(), strings.TrimPrefix(current.Bearer(), current.ID()+"."))
	diagnosed := tenant.Token.OrZero()
	if current.ID() != diagnosed.ID {
		return nil, nil, errors.New("the release's token changed during this run")
	}
	connection, err := r.connect(ctx, tenant)
	if err != nil {
		return nil, nil, err
	}
	plan := &Plan{
		Release: diagnosis.Entry.Ref, Source: tenant.TokenSource, Secret: diagnosed.SecretRef,
		token: current.InGroup(tenant.TokenGroup), now: r.now(), Workers: describeWaiting(tenant, r.now()),
		Undo: r.Shell.InTenant(tenant, token.Namespace, "delete", "secret", current.SecretName()),
	}
	plan.Route, plan.Address = connection.Route()
	if plan.existing, err = readSecret(ctx, connection, current); err != nil {
		return nil, connection, fmt.Errorf("cannot tell whether %s exists: %w", plan.Secret, err)
	}
	if plan.existing != nil {
		r.Scrubber.Add(string(plan.existing.Data["token-secret"]))
	}
	switch err = r.decide(plan); {
	case err != nil:
	// The diagnosis checked no reason to refuse, since the token was right. It may have just been revoked on purpose.
	case diagnosis.Repair.State == diagnose.AlreadyRight:
		err = fmt.Errorf("%s was right a moment ago, and has been changed or deleted since", plan.Secret)
	case plan.Action == Recreate && creationDenied(ctx, connection):
		err = errCannotCreate
	}
	return plan, connection, err
}

// connect reaches the tenant, and accepts only a server certificate from the release's own CA.
func (r *Repairer) connect(ctx context.Context, tenant *facts.Tenant) (*live.Connection, error) {
	management, name := r.Management, tenant.ClusterRef.Name
	ca, err := capi.ReadCA(ctx, management, tenant.ClusterRef)
	if err != nil {
		return nil, fmt.Errorf("the release's CA, Secret %s-ca, is needed to identify the tenant: %w", name, err)
	}
	if r.isManagementCA(ca) {
		return nil, fmt.Errorf("the CA in Secret %s-ca is the management cluster's own, so it does not identify a tenant", name)
	}
	lookup := provider.FindKubeconfig(ctx, management, tenant)
	if lookup.Err != nil && !r.Connector.HasOverride() {
		return nil, fmt.Errorf("%s: %w", lookup.Ref, lookup.Err)
	}
	lookup.Target.PinnedCA = ca
	connection, err := r.Connector.Open(ctx, lookup.Target)
	if err != nil {
		return nil, fmt.Errorf("the tenant's API: %w", err)
	}
	return connection, nil
}

// isManagementCA looks both at what the management kubeconfig trusts and at what its server presents.
func (r *Repairer) isManagementCA(ca []byte) bool {
	trusted := capi.KeyFingerprints(r.Connector.ManagementConfig.CAData)
	shared := slices.ContainsFunc(capi.KeyFingerprints(ca), func(key string) bool { return slices.Contains(trusted, key) })
	return shared || live.ChainsTo(r.Connector.Management.ServedCertificates(), ca)
}

// readSecret returns nil only for a fresh NotFound.
func readSecret(ctx context.Context, tenant source.Reader, current token.Token) (*corev1.Secret, error) {
	secret, err := read.Decoded[corev1.Secret](tenant.Get(ctx, source.Secret, token.Namespace, current.SecretName()))
	if errors.Is(err, source.ErrNotFound) {
		return nil, nil
	}
	return secret, err
}

func (r *Repairer) now() time.Time { return time.Now().Add(r.Connector.Management.Skew()) }

func (p *Plan) isValid(secret *corev1.Secret) bool {
	return secret != nil && len(p.token.Validate(secret, p.now).Faults) == 0
}

func (r *Repairer) decide(plan *Plan) error {
	existing, wanted := plan.existing, plan.token.Secret()
	switch {
	case existing == nil:
		plan.Action, plan.Changes = Create, changedKeys(nil, wanted.Data)
		return nil
	case plan.isValid(existing):
		return ErrAlreadyRight
	case existing.DeletionTimestamp != nil:
		return fmt.Errorf("%s is being deleted", plan.Secret)
	case !r.Replace:
		return fmt.Errorf("%s exists with other contents, and --replace is not given", plan.Secret)
	}
	plan.Action, plan.Changes = Update, changedKeys(existing.Data, wanted.Data)
	if existing.Type != wanted.Type {
		plan.Changes = append([]string{fmt.Sprintf("change the type from %s to %s", existing.Type, wanted.Type)},
			plan.Changes...)
	}
	if existing.Type != wanted.Type || ptr.Deref(existing.Immutable, false) {
		plan.Action = Recreate
		if len(existing.Finalizers) > 0 {
			return fmt.Errorf("%s must be deleted to be corrected, and it has a finalizer", plan.Secret)
		}
	}
	return nil
}

func changedKeys(have, want map[string][]byte) (changes []string) {
	describe := func(verb string, keys sets.Set[string]) {
		if len(keys) > 0 {
			changes = append(changes, verb+" "+strings.Join(sets.List(keys), ", "))
		}
	}
	old, wanted := sets.KeySet(have), sets.KeySet(want)
	changed := old.Intersection(wanted)
	maps.DeleteFunc(changed, func(key string, _ sets.Empty) bool { return bytes.Equal(have[key], want[key]) })
	describe("add", wanted.Difference(old))
	describe("change", changed)
	describe("remove", old.Difference(wanted))
	return changes
}
