package needs

import (
	"slices"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

// StillWorks is that an object which Helm has finished with still works.
var StillWorks = Key[Fault]{Aspect: "StillWorks"}

// Fault is an object that is at fault, and that Flux does not wait for.
type Fault struct {
	*facts.Problem
	Of *facts.Release
}

func (b *builder) addFaults(r *facts.Release) {
	if r.Deleting() {
		return
	}
	for _, p := range r.Faults {
		// One that a part of the cluster stands on is in the graph already, under that part's code.
		if !b.hasProblem[p.Object] {
			b.goal(report.Warning, b.stillWorks(r, p))
		}
	}
}

func (b *builder) stillWorks(r *facts.Release, p *facts.Problem) *cause.Need {
	since := p.Began()
	// Nothing dates a deletion, so it counts from when Helm last had the object.
	if p.IsMissing() {
		since = r.Ready.Since
	}
	need := unmet(b, StillWorks, p.Object, Fault{p, r}, since, facts.Evidence{})
	if api := b.clusterBehindObject(r, facts.Object{Ref: p.Object, Problem: p}); api != nil {
		need.WaitFor(api)
	} else {
		b.blame(need, p)
	}
	return need
}

// NamespaceGone is that a Namespace which is being deleted has gone.
var NamespaceGone = Key[*facts.Problem]{Aspect: "NamespaceGone"}

func (b *builder) addNamespace() {
	if p := b.Terminating; p != nil {
		need := unmet(b, NamespaceGone, p.Object, p, p.Since, facts.Evidence{})
		b.blame(need, p)
		b.goal(report.Error, need)
	}
}

// goalsOfChildren returns what must hold of an entry's child releases, and of theirs. To the entry, all are warnings.
func goalsOfChildren(entry *facts.Entry, builders map[*facts.Entry]*builder) (goals []cause.Goal) {
	seen := map[*facts.Entry]bool{entry: true}
	for queue := slices.Clone(entry.Children); len(queue) > 0; queue = queue[1:] {
		child := builders[queue[0]]
		if seen[child.Entry] {
			continue
		}
		seen[child.Entry], queue = true, append(queue, child.Children...)
		for _, goal := range child.goals {
			if goal.Severity != report.Info {
				goals = append(goals, cause.Goal{Need: goal.Need, Severity: report.Warning})
			}
		}
		if at := slices.IndexFunc(child.Unread, func(unread facts.Unread) bool { return !unread.NotChecked }); at >= 0 {
			goals = append(goals, cause.Goal{
				Need: unknown(child, read, child.Ref, child.Unread[at].Reason), Severity: report.Warning,
			})
		}
	}
	return goals
}
