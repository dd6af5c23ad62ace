package repair

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/collect"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/source/live"
	"cozy-diagnose/internal/token"
)

// Result is what came of one repair. Its Undo is set when this run wrote the Secret.
type Result = report.FixResult

// Refusal is the result of a repair that wrote nothing, for this reason. ErrAlreadyRight makes it Unchanged.
func Refusal(reason error) Result {
	if errors.Is(reason, ErrAlreadyRight) {
		return Result{Outcome: report.Unchanged, Reason: reason.Error()}
	}
	return Result{Outcome: report.Refused, Reason: reason.Error()}
}

var writtenByAnother = Result{Outcome: report.Unchanged, Reason: "something else wrote the right token first"}

// Apply carries out a confirmed plan. Any time may have passed since, so it first diagnoses and plans again.
// Once the write has begun, cancelling the context no longer stops it.
func (r *Repairer) Apply(ctx context.Context, confirmed *Plan) Result {
	plan, connection, err := r.replan(ctx, confirmed)
	if connection != nil {
		defer connection.Close()
	}
	if ctx.Err() != nil {
		return Refusal(fmt.Errorf("%w before anything was written", context.Cause(ctx)))
	}
	result := writtenByAnother
	if err == nil {
		result = r.write(context.WithoutCancel(ctx), connection, plan)
	} else if !errors.Is(err, ErrAlreadyRight) {
		return Refusal(err)
	}
	if result.Unsuccessful() {
		return result
	}
	if err := verify(context.WithoutCancel(ctx), connection, plan.token); err != nil {
		result.Outcome, result.Reason = report.Failed, fmt.Sprintf("%s, but %v", result.Reason, err)
		return result
	}
	result.Verified = true
	result.Reason += "; verified: the token authenticates and may request certificates"
	return result
}

func (r *Repairer) replan(ctx context.Context, confirmed *Plan) (*Plan, *live.Connection, error) {
	fresh, err := r.diagnoseAgain(ctx, confirmed.Release)
	if err != nil {
		return nil, nil, err
	}
	plan, connection, err := r.open(ctx, fresh)
	switch {
	case plan != nil && !plan.token.Equal(confirmed.token):
		err = errors.New("the release's token changed after the plan was made")
	case err == nil && plan.existing != nil && !sameVersion(plan.existing, confirmed.existing):
		err = fmt.Errorf("%s changed after the plan was made", plan.Secret)
	case err == nil:
		err = collect.CheckStillActive(ctx, r.Management, fresh.Entry)
	}
	return plan, connection, err
}

func sameVersion(a, b *corev1.Secret) bool {
	return a != nil && b != nil && a.UID == b.UID && a.ResourceVersion == b.ResourceVersion
}

// dryRun has the tenant's API server validate the write without storing it.
func (r *Repairer) dryRun(ctx context.Context, confirmed *Plan) Result {
	plan, connection, err := r.replan(ctx, confirmed)
	if connection != nil {
		defer connection.Close()
	}
	if err != nil {
		return Refusal(err)
	}
	ctx, cancel := source.WithTimeout(ctx, r.Timeout)
	defer cancel()
	if err := (secrets{connection: connection, dryRun: true}).apply(ctx, plan, r.secretFor(plan)); err != nil {
		return Refusal(err)
	}
	reason := fmt.Sprintf("the tenant's API server would %s %s", plan.Action, plan.Secret)
	return Result{Outcome: report.DryRun, Reason: reason}
}

func (r *Repairer) secretFor(plan *Plan) *corev1.Secret {
	secret := plan.token.Secret()
	if plan.Action == Update {
		secret.ObjectMeta = *plan.existing.ObjectMeta.DeepCopy()
		// It holds the old contents in the clear.
		delete(secret.Annotations, corev1.LastAppliedConfigAnnotation)
	}
	metav1.SetMetaDataAnnotation(&secret.ObjectMeta, token.RepairedByAnnotation, r.Actor)
	metav1.SetMetaDataAnnotation(&secret.ObjectMeta, token.RepairedAtAnnotation, r.now().UTC().Format(time.RFC3339Nano))
	return secret
}

func (r *Repairer) write(ctx context.Context, connection *live.Connection, plan *Plan) Result {
	// A write that has begun gets time to finish, however short --timeout is.
	timeout := max(r.Timeout, verifyTimeout)
	writeCtx, cancel := source.WithTimeout(ctx, timeout)
	defer cancel()
	secret := r.secretFor(plan)
	written := Result{Outcome: report.Replaced, Reason: "replaced " + plan.Secret.Full(), Undo: plan.Undo}
	if plan.Action == Create {
		written.Outcome, written.Reason = report.Created, "created "+plan.Secret.Full()
	}
	failure := secrets{connection: connection}.apply(writeCtx, plan, secret)
	if failure == nil {
		return written
	}
	// Another writer may have been first, or only the reply was lost. The Secret as it is now shows which.
	readCtx, cancelRead := source.WithTimeout(ctx, timeout)
	defer cancelRead()
	found, err := readSecret(readCtx, connection, plan.token)
	const stamp = token.RepairedAtAnnotation
	switch {
	case err != nil:
		return Result{Outcome: report.Failed, Reason: failure.Error() + "; the Secret's state is unknown, so run it again"}
	case plan.isValid(found) && found.Annotations[stamp] == secret.Annotations[stamp]:
		return written
	case plan.isValid(found):
		return writtenByAnother
	case live.HasStatus(failure, http.StatusConflict) && found != nil:
		return Refusal(fmt.Errorf("something else wrote %s with other contents during this run", plan.Secret))
	case errors.Is(failure, errCannotCreate):
		return Refusal(failure)
	}
	return Result{Outcome: report.Failed, Reason: failure.Error()}
}
