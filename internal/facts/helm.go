package facts

import (
	"slices"
	"strings"
	"time"
)

// HelmState is Helm's own record of a release, and the live state of what it lists.
type HelmState struct {
	Newest Fact[Record]
	// Deployed names the record of the last revision that worked, if there is one.
	Deployed Ref
	// Attempt is the running revision, else the one that failed last.
	Attempt Fact[Record]
	// Objects are those of the attempt's manifest that a wait can hang on.
	Objects []Object
	// RanHooks are the hooks that are running, or failed in the running or last failed revision.
	RanHooks []HookRun
	// RolledBack are the objects that failed the attempt which Flux then rolled back or uninstalled, as Events tell it.
	RolledBack []Object
	// Producers are the chart's custom resources that should have made what a Pod lacks, by the object that is lacked.
	Producers map[Ref]Object
}

// Record is one stored revision.
type Record struct {
	Ref     Ref
	Status  string
	Started time.Time
	Hooks   []Hook
}

// Pending reports whether Helm is, or believes it is, working on this revision.
func (r Record) Pending() bool { return strings.HasPrefix(r.Status, "pending-") }

// TokenHook finds the hook that writes the workers' token.
func (r Record) TokenHook() (Hook, bool) {
	return Find(r.Hooks, func(hook Hook) bool { return hook.MakesToken }).Get()
}

// InHook reports whether a hook of this revision is running.
func (r Record) InHook() bool {
	return slices.ContainsFunc(r.Hooks, func(hook Hook) bool { return hook.Phase == "Running" })
}

type Hook struct {
	Ref    Ref
	Events []string
	// Phase is empty when the hook never ran in this revision.
	Phase              string
	Started, Completed time.Time
	// MakesToken says that it is the Job that writes the workers' token into the tenant.
	MakesToken bool
	// Prepares says that its name suggests a schema migration or other first-time setup.
	Prepares bool
	// Mentions are the missing Secrets and ConfigMaps whose names occur in its commands.
	Mentions []Ref
}

// RunsAfter reports whether the hook runs at the end of the action.
func (h Hook) RunsAfter(action Action) bool {
	return action.RunsHooks && slices.Contains(h.Events, "post-"+action.Name)
}

// HookRun is a hook that started, with its Job if one is left.
type HookRun struct {
	Hook
	Record Ref
	Job    Fact[Job]
	// Problems say what is wrong with its Job or its Pods.
	Problems []*Problem
	// RunningPod is its Pod, if that runs with no fault to show.
	RunningPod Ref
	// TooEarlyFor is an object of the chart that it cannot start without, and that Helm applies only after it.
	TooEarlyFor Ref
}

// Attempt returns the running or last failed revision, or the zero one if that was not read.
func (r *Release) Attempt() Record {
	if r.Helm == nil {
		return Record{}
	}
	return r.Helm.Attempt.OrZero()
}

// CurrentAction returns the action that is running, else the one that ran last.
func (r *Release) CurrentAction() Action { return r.ActionOf(r.Attempt()) }

// ActionOf is CurrentAction for a given attempt.
func (r *Release) ActionOf(attempt Record) Action {
	upgrades := attempt.Status == "pending-upgrade" || r.LastAction == "upgrade" || r.EverDeployed
	if upgrades && attempt.Status != "pending-install" {
		return r.Upgrade
	}
	return r.Install
}

// NextAction returns the action that a retry would be. RetryOnFailure retries an install as an upgrade.
func (r *Release) NextAction() Action {
	if current := r.CurrentAction(); current.Name == "install" && !current.RetriesForever {
		return r.Install
	}
	return r.Upgrade
}

// Blockers returns what Helm's wait hangs on, or hung on when it timed out.
// It is empty when the attempts end before the wait, or the wait is off.
func (r *Release) Blockers() []Object {
	attempt := r.Attempt()
	if r.Helm == nil || r.Deleting() || r.Remediated.IsTrue() && !attempt.Pending() || !r.CurrentAction().Waits {
		return nil
	}
	reachesWait := r.WaitFailed() || attempt.Pending() && (r.Failure == nil || r.Failure.Is(FailedInPostHook))
	if !reachesWait || attempt.InHook() {
		return nil
	}
	return Filter(r.Helm.Objects, Object.Blocks)
}

// HooksBehindWait returns the hooks that have not run, and that this attempt and the next run only after a wait.
func (r *Release) HooksBehindWait() []Hook {
	current, next := r.CurrentAction(), r.NextAction()
	return slices.DeleteFunc(slices.Clone(r.Attempt().Hooks), func(hook Hook) bool {
		freedByRetry := !next.Waits && hook.RunsAfter(next)
		return !current.Waits || hook.Phase != "" || !hook.RunsAfter(current) || freedByRetry
	})
}
